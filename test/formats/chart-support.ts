import { detailsOf, resultsOf, spanText } from '../../src/engine/charts/charts.ts';

/** A chart on one line: `d6 odds 1:1|2:1: 1–3 AR|EX; 4–6 EX|DR`. */
export function outline(chart) {
  const top = chart.across ? ` ${chart.across.scale} ${chart.across.columns.map(({ name }) => name).join('|')}` : '';
  const rows = chart.rows.map((row) =>
    [spanText(row), resultsOf(row).join('|'), ...detailsOf(chart, row).map((detail) => `(${detail})`)].join(' '),
  );
  return `${chart.roll}${top}: ${rows.join('; ')}`;
}
