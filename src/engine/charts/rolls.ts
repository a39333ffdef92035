import type { Random } from '../../dice/dice.ts';
import { parseNumericRoll } from '../../dice/notation/numeric.ts';
import type { Choice, Report, Section } from '../../report/report.ts';
import { clip, quoted, signed, strong } from '../../report/text.ts';
import {
  chancesOf,
  covers,
  detailsOf,
  isEffectHeading,
  type NamedChart,
  resultsOf,
  rowFor,
  spanText,
} from './charts.ts';
import type { ColumnFound } from './columns.ts';
import { linkedTo, replaceMarks } from './marks.ts';

export interface ChartRoll {
  chart: NamedChart;
  column: ColumnFound;
  modifier: number;
  secret: boolean;
  /** The charts that its results may lead to. */
  linked: readonly NamedChart[];
  /** The id of the unit that the result is for. */
  unit?: string;
}

/** One roll on one chart. */
interface Cell {
  result: string;
  dice: string;
  /** Why it is this row, and what else the chart says of it. */
  lines: string[];
  links: string[];
  /** The result, and what a column headed Effect adds. */
  effects: string[];
}

const LONGEST_HEADLINE = 150;
const MOST_FOLLOWED = 10;

/** The footnotes that explain a result's codes, such as “DR = Defender retreats”. */
function keyTo({ footnotes = [] }: NamedChart, result: string): string[] {
  const codes = [result, ...result.split(/[\s/,+]+/)];
  return footnotes.filter((line) => codes.includes(line.split(/ ?[=:] ?| [-–—] /, 1)[0] ?? ''));
}

function rollCell(chart: NamedChart, column: number, modifier: number, random: Random): Cell {
  const { total: thrown, line } = parseNumericRoll(chart.roll).roll(random);
  const total = thrown + modifier;
  const row = rowFor(chart, total);
  if (!row) throw new RangeError(`The chart ${quoted(chart.name)} has a gap`);
  const dice = [line, `${modifier ? `${signed(modifier)} makes` : 'total'} ${strong(total)}`];
  const links: string[] = [];
  const resolved = (text: string): string =>
    replaceMarks(text, (mark) => {
      if ('chart' in mark) {
        links.push(mark.chart);
        return `roll on ${mark.chart}`;
      }
      const own = parseNumericRoll(mark.dice).roll(random);
      dice.push(`then ${own.line}`);
      return `${own.total} (${mark.dice})`;
    });
  const written = resultsOf(row)[column] ?? '';
  const result = resolved(written);
  const details = detailsOf(chart, row).map(resolved);
  const headings = (chart.details ?? []).filter((_, index) => row.details?.[index]);
  const effects = details.filter((_, index) => isEffectHeading(headings[index] ?? ''));
  const lines = [
    ...details,
    ...keyTo(chart, written),
    ...(covers(row, total) || chart.secret ? [] : [`${total} is off the chart, and counts as ${spanText(row)}`]),
  ];
  return { result, dice: dice.join(' · '), lines, links, effects: [result, ...effects] };
}

export function rollOnChart(
  { chart, column, modifier, secret, linked, unit }: ChartRoll,
  random: Random,
  title = chart.name,
): { report: Report; effects: string[] } {
  if (modifier !== 0) chancesOf(chart, modifier);
  const columnName = chart.across?.columns[column.index]?.name;
  const sections: Section[] = [];
  const choices: Choice[] = [];
  const effects: string[] = [];

  /** A chart with columns is read in the column of the same name. What cannot be followed is left as a button. */
  function follow(from: Cell, trail: readonly NamedChart[]): void {
    effects.push(...from.effects);
    for (const link of from.links) {
      const next = linkedTo([chart, ...linked], link);
      const index = next?.across?.columns.findIndex(({ name }) => name === columnName) ?? 0;
      if (!next || index < 0 || trail.includes(next) || sections.length >= MOST_FOLLOWED) {
        const input = { chart: next?.name ?? link, secret: secret || undefined, unit };
        choices.push({ label: `Roll on ${input.chart}`, command: 'chart roll', input });
        continue;
      }
      const cell = rollCell(next, index, 0, random);
      sections.push({
        title: `Then ${next.name}${next.across ? `, column ${columnName}` : ''}`,
        lines: [cell.result, `🎲 ${cell.dice}`, ...cell.lines],
      });
      follow(cell, [...trail, next]);
    }
  }

  const first = rollCell(chart, column.index, modifier, random);
  follow(first, [chart]);
  const headline = clip(first.result.split('\n', 1)[0] ?? '', LONGEST_HEADLINE);
  // The working would tell the table of a secret chart's other columns.
  const steps = chart.secret && !secret && columnName ? [`Column ${columnName}`] : column.steps;
  const report = {
    headline: `${title}: ${headline}`,
    dice: first.dice,
    reasons: [...(headline === first.result ? [] : [first.result]), ...first.lines, ...steps],
    ...(sections.length > 0 && { sections }),
    ...(choices.length > 0 && { choices }),
  };
  return { report, effects };
}
