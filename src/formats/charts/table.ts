import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { checkWidth, columnsOf, filled, isWide, type Row } from '../grid/grid.ts';
import { headingsFor } from '../grid/headings.ts';
import { titlesNote } from '../grid/titles.ts';
import { type Answers, ask } from '../questions.ts';
import { isRollHeading } from './dice.ts';
import { captionsOf, type Entry, type Layout, readBody } from './layout.ts';
import { rowIn } from './list.ts';
import { numbersInDate } from './mangled.ts';
import { isTotals, spansIn } from './spans.ts';

const known = headingsFor({ from: ['min', 'low', 'minimum'], to: ['max', 'high', 'maximum'], id: ['ref', 'no'] });

const cellOf = (row: Row | undefined, column: number): string => row?.cells[column] ?? '';
const isRange = (cell: string): boolean => spansIn(cell)?.some(({ low, high }) => low !== high) ?? false;

/** The column of totals, or the two that hold each row's lowest and highest. */
function totalsColumns(wide: readonly Row[]): number[] {
  const counts = columnsOf(wide).map((column) => wide.filter((row) => isTotals(row.cells[column])).length);
  const numeric = columnsOf(wide).filter((column) => (counts[column] ?? 0) * 2 >= Math.max(1, ...counts));
  const heading = (column: number): string =>
    cellOf(wide[wide.findIndex((row) => isTotals(row.cells[column])) - 1], column);
  const pair = ['from', 'to'].flatMap((end) => numeric.filter((column) => known(heading(column)) === end));
  const rolled = columnsOf(wide).find((column) => isRollHeading(heading(column)));
  if (pair.length === 2 && pair.includes(rolled ?? pair[0] ?? 0)) return pair;
  if (rolled !== undefined) return [rolled];
  const first =
    numeric.find((column) => known(heading(column)) !== 'id') ??
    numeric[0] ??
    refuse('No column holds the totals of the dice. Give each row its totals, such as 3 or 1-2.');
  if (wide.every((row) => filled(row).length > 2 && Number(row.cells[first]) <= Number(row.cells[first + 1])))
    return [first, first + 1];
  // Beside the totals and under odds, losses such as 0/1 are results.
  const isScaled = (column: number): boolean => /^\W?\d/.test(cellOf(wide[0], column));
  const rivals = numeric.filter((column) => first > 0 || isScaled(first) || !isScaled(column));
  const ranged = rivals.filter((column) => wide.slice(1).some((row) => isRange(cellOf(row, column))));
  if (ranged.length > 1)
    refuse('Several columns hold totals. Put the totals down the side, and the results under the headings.');
  return [first];
}

/** The row of headings. Of several rows of numbers, as when each terrain has a line of odds, it asks which. */
function headingRow(above: readonly Row[], answers: Answers): Row | undefined {
  const wide = above.filter(isWide);
  const scales = wide.filter((row) => new Set(row.cells.filter((cell) => /\d/.test(cell))).size > 1).slice(0, 25);
  if (scales.length < 2) return scales[0] ?? wide.at(-1);
  const options = scales.map((row) => ({ value: String(row.number), label: filled(row).join(' | ') }));
  const chosen = ask(answers, { id: 'headings', text: 'Which row of headings should the chart have?', options });
  return scales.find(({ number }) => String(number) === chosen);
}

/** `Roll, Result, Roll, Result` is one table, set in two halves to save paper. */
function stacked(rows: readonly Row[]): readonly Row[] {
  const top = rows.find(isWide);
  const [first = '', second] = top ? filled(top) : [];
  const half = top?.cells.indexOf(first, 1) ?? -1;
  if (!top || half < 0 || top.cells[0] !== first || second !== top.cells[half + 1]) return rows;
  const end = rows.findLastIndex(isWide) + 1;
  const right = rows.slice(rows.indexOf(top), end).map((row) => ({ ...row, cells: row.cells.slice(half) }));
  const left = rows.map((row) => ({ ...row, cells: row.cells.slice(0, half) }));
  return left.toSpliced(end, 0, ...stacked(right).slice(1)).filter((row) => filled(row).length > 0);
}

/** A table with its totals down a column. */
export function tableLayout(table: readonly Row[], unit: string, spaced: boolean, answers: Answers): Layout {
  const rows = stacked(table);
  const sides = totalsColumns(rows.filter(isWide));
  const totalsIn = (row: Row): string =>
    [...new Set(sides.map((column) => cellOf(row, column)))].filter(Boolean).join(' to ');
  const start = rows.findIndex((row, index) => index >= rows.findIndex(isWide) && isTotals(totalsIn(row)));
  const top = headingRow(rows.slice(0, start), answers);
  const title = rows.slice(0, start).filter((row) => row !== top);
  const body = rows.slice(start).filter((row) => row.cells.join() !== top?.cells.join());
  const numbered = body.filter((row) => isTotals(totalsIn(row)));

  const ids = columnsOf(rows).filter((column) => known(cellOf(top, column)) === 'id' && !sides.includes(column));
  const says = (column: number): boolean =>
    cellOf(top, column) === cellOf(top, sides[0] ?? 0) && top
      ? numbered.some((row) => ![totalsIn(row), ''].includes(cellOf(row, column)))
      : /\d/.test(cellOf(top, column)) || numbered.some((row) => cellOf(row, column));
  const columns = columnsOf(rows).filter((column) => ![...sides, ...ids].includes(column) && says(column));

  function partsOf(row: Row, adjoins: boolean): Partial<Entry> {
    const [totals, place] = [totalsIn(row), `${unit} ${row.number}`];
    const [spans, cells] = [spansIn(totals), columns.map((column) => cellOf(row, column))];
    if (spans && top && spaced && row.cells.length !== top.cells.length)
      refuse(
        `${place}: It has ${row.cells.length} cells under ${top.cells.length} headings. Put commas between the cells, or a dash in each empty one.`,
      );
    if (spans && top) checkWidth(row, top);
    if (spans || !adjoins) return spans ? { spans, cells } : {};
    if (isWide(row) && /^[^\p{L}*†#]*\d/u.test(totals))
      refuse(`${place}: ${quoted(totals)} is not a total or a range. Write 3, 1-2, 4+ or 2 or less.`);
    // A space may have been typed where the other rows have a tab.
    return totals ? (columns.length === 1 && rowIn(totals)) || {} : { cells };
  }
  const { entries, rest, notes } = readBody(body, partsOf, answers);
  const dated = numbered.some((row) => numbersInDate(totalsIn(row)));
  return {
    entries,
    rest,
    headings: top && columns.map((column) => cellOf(top, column) || cellOf(title.findLast(isWide), column)),
    captions: [cellOf(top, sides[0] ?? 0), ...captionsOf(title)],
    notes: [
      ...titlesNote(title),
      ...ids.map((column) => `The column ${quoted(cellOf(top, column))} was left out.`),
      ...notes,
      ...(dated ? ['A spreadsheet had made dates of some totals. They were read as ranges again.'] : []),
    ],
  };
}
