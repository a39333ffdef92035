import type { Report, Section } from '../../report/report.ts';
import { percent, plural, signed, strong } from '../../report/text.ts';
import {
  type Chart,
  chancesOf,
  detailsOf,
  type NamedChart,
  resultsOf,
  type Scale,
  type Span,
  spanText,
} from './charts.ts';
import type { ColumnFound } from './columns.ts';

const COLUMNS_ARE: Record<Scale, string> = {
  odds: 'Columns, by odds',
  difference: 'Columns, by the difference in strength',
  number: 'Columns, by number',
  name: 'Columns',
};

const keyOf = ({ footnotes }: Chart): Section[] => (footnotes ? [{ title: 'Under the table', lines: footnotes }] : []);

function rowLines(chart: Chart, modifier: number): string[] {
  return [...chancesOf(chart, modifier)].map(([row, chance]) =>
    [`${strong(spanText(row))} ${resultsOf(row).join(' | ')}`, ...detailsOf(chart, row), percent(chance)].join(' · '),
  );
}

/** A column repeats its results, so each is given once, with all the totals that lead to it. */
function columnLines(chart: Chart, column: number, modifier: number): string[] {
  const results = new Map<string, { spans: Span[]; chance: number }>();
  for (const [row, chance] of chancesOf(chart, modifier)) {
    const result = resultsOf(row)[column] ?? '';
    const { spans, chance: before } = results.get(result) ?? { spans: [], chance: 0 };
    const last = spans.at(-1);
    const joins = last && row.low !== null && last.high === row.low - 1;
    results.set(result, {
      spans: joins ? spans.with(-1, { low: last.low, high: row.high }) : [...spans, row],
      chance: before + chance,
    });
  }
  return [...results].map(
    ([result, { spans, chance }]) =>
      `${strong(spans.map((span) => spanText(span)).join(', '))} ${result} · ${percent(chance)}`,
  );
}

/** All of it, with the chance of each row. */
export function chartReport(chart: Chart, modifier = 0): Report {
  const { roll, across } = chart;
  const top = across
    ? [{ title: COLUMNS_ARE[across.scale], lines: [across.columns.map(({ name }) => name).join(' | ')] }]
    : [];
  return {
    headline: `A chart rolled on ${roll}${modifier ? ` ${signed(modifier)}` : ''}${across ? `, with ${plural(across.columns.length, 'column')}` : ''}`,
    sections: [...top, { title: 'Rows', lines: rowLines(chart, modifier) }, ...keyOf(chart)],
  };
}

export function chartOdds(chart: NamedChart, { index, steps }: ColumnFound, modifier: number): Report {
  return {
    headline: `Odds: ${chart.name}, on ${chart.roll}${modifier ? ` ${signed(modifier)}` : ''}`,
    reasons: [...steps, ...(chart.across ? columnLines(chart, index, modifier) : rowLines(chart, modifier))],
    sections: keyOf(chart),
    footnote: 'Exact. No dice were rolled',
  };
}
