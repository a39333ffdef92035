import { expect } from 'vitest';
import { detailsOf, resultsOf, spanText } from '../../src/engine/charts.ts';
import { readChart } from '../../src/formats/charts/chart.ts';
import { openGrids } from '../../src/formats/grid/open.ts';
import { fileOf } from './support.ts';

/** A chart on one line: `d6 odds 1:1|2:1: 1–3 AR|EX; 4–6 EX|DR`. */
export function outline(chart) {
  const top = chart.across ? ` ${chart.across.scale} ${chart.across.columns.map(({ name }) => name).join('|')}` : '';
  const rows = chart.rows.map((row) =>
    [spanText(row), resultsOf(row).join('|'), ...detailsOf(chart, row).map((detail) => `(${detail})`)].join(' '),
  );
  return `${chart.roll}${top}: ${rows.join('; ')}`;
}

/** The chart, once it has asked the one question that `answers` answers. */
export async function answered(text, answers) {
  const [grid] = await openGrids(fileOf(text));
  expect(() => readChart(grid, {})).toThrow(
    expect.objectContaining({ question: expect.objectContaining({ id: Object.keys(answers)[0] }) }),
  );
  return readChart(grid, answers).content;
}
