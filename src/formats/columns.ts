import { someNames } from '../engine/names.ts';
import { lettersFor } from '../geometry/letters.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { filled, type Grid, type Row } from './grid/grid.ts';
import { type Headings, headingKey } from './grid/headings.ts';
import type { Sheet } from './sheet.ts';

export { type Headings, headingKey, headingsFor, wholeNumber } from './grid/headings.ts';

export interface Header {
  grid: Grid;
  row: Row;
  /** How many of the wanted columns it names. */
  known: number;
}

export interface Entry {
  number: number;
  /** By column. Empty cells are left out. */
  cells: ReadonlyMap<string, string>;
}

export interface Column {
  index: number;
  /** Empty cells are left out. */
  cells: string[];
}

/** A column whose heading means nothing to the reader. */
export interface Unread extends Column {
  heading: string;
}

/** A column that is needed, and how to find it when no heading names it. */
export interface Fallback {
  column: string;
  pick(unread: readonly Unread[], columns: readonly (string | undefined)[]): Unread | undefined;
}

export interface Listing {
  entries: Entry[];
  /** Each column that was found, with its heading as written. */
  headings: ReadonlyMap<string, string>;
  unread: Unread[];
  notes: string[];
}

const DEEPEST_HEADER = 20;

/** The row that names the most columns. One known word is enough only at the top of a block, beside other headings. */
export function findHeader({ grids }: Sheet, headings: Headings): Header | undefined {
  let best: Header | undefined;
  for (const grid of grids) {
    for (const [index, row] of grid.rows.slice(0, DEEPEST_HEADER).entries()) {
      const cells = filled(row);
      const known = new Set(cells.flatMap((cell) => headings(cell) ?? [])).size;
      const opensBlock = grid.rows[index - 1]?.number !== row.number - 1;
      const likely = known > 1 || (opensBlock && cells.length > 1 && cells.every((cell) => !/^\d+$/.test(cell)));
      if (likely && known > (best?.known ?? 0)) best = { grid, row, known };
    }
  }
  return best;
}

export const rowList = (numbers: readonly number[]): string =>
  `${numbers.length === 1 ? 'row' : 'rows'} ${someNames(numbers.map(String), 'and')}`;

export const rowsNote = (says: string, numbers: readonly number[]): string[] =>
  numbers.length > 0 ? [`${says}: ${rowList(numbers)}.`] : [];

const leftOut = (what: string, rows: readonly Row[]): string[] =>
  rows[0]
    ? [`Left out as ${what}: ${rowList(rows.map(({ number }) => number))}, ${quoted(filled(rows[0]).join(' '))}.`]
    : [];

export const titleNote = (rows: readonly Row[]): string[] => leftOut('a title', rows);

/** Notes are a table's text only when it has nothing better. */
export const isNotes = (heading = ''): boolean => headingKey(heading) === 'notes';

export function columnsIn(rows: readonly Row[]): Column[] {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => ({
    index,
    cells: rows.flatMap(({ cells }) => cells[index] || []),
  })).filter(({ cells }) => cells.length > 0);
}

/** Of two headings for one column, the column's own name wins. */
function columnsOf({ cells, number }: Row, headings: Headings): (string | undefined)[] {
  return cells.map((heading) => {
    const column = headings(heading);
    const rivals = cells.filter((other) => column !== undefined && headings(other) === column);
    if (column === undefined || rivals.length === 1) return column;
    const exact = rivals.filter((rival) => headingKey(rival) === headingKey(column));
    const [winner, ...more] = exact.length > 0 ? exact : rivals.filter((rival) => !isNotes(rival));
    if (winner === undefined || more.length > 0)
      refuse(`Row ${number}: ${someNames(rivals.map(quoted), 'and')} could each be the ${column} column. Keep one.`);
    return heading === winner ? column : undefined;
  });
}

/** The rows' cells under `columns`, where an unwanted column is undefined. */
export function entriesOf(rows: readonly Row[], columns: readonly (string | undefined)[]): Entry[] {
  return rows
    .map(({ number, cells }) => {
      const extra = cells.slice(columns.length).find(Boolean);
      if (extra)
        refuse(
          `Row ${number} has more cells than there are columns, from ${quoted(extra)} on. Put quotes round a cell that holds a comma or semicolon.`,
        );
      const pairs = columns.flatMap((column, index) =>
        column && cells[index] ? [[column, cells[index]] as const] : [],
      );
      return { number, cells: new Map(pairs) };
    })
    .filter(({ cells }) => cells.size > 0);
}

/** Lone cells in a table whose other rows all have several: prose set apart below it, or a line behind a #. */
function remarksIn(rows: readonly Row[]): Row[] {
  const isLone = (row: Row): boolean => filled(row).length === 1;
  const foot = rows.findLastIndex((row) => !isLone(row)) + 1;
  const gap = rows.findIndex((row, index) => row.number > (rows[index - 1]?.number ?? Infinity) + 1);
  const remarks = rows.filter(
    (row, index) =>
      isLone(row) &&
      ((gap === foot && index >= foot && /:| .+ /.test(filled(row).join())) || filled(row)[0]?.startsWith('# ')),
  );
  return foot > 0 && remarks.length === rows.filter(isLone).length ? remarks : [];
}

export function readListing({ grid, row: header }: Header, headings: Headings, fallback: Fallback): Listing {
  const columns = columnsOf(header, headings);
  const isHeaderAgain = ({ cells }: Row): boolean => header.cells.every((cell, index) => cell === (cells[index] ?? ''));
  const below = grid.rows.filter((row) => row.number > header.number && !isHeaderAgain(row));
  if (below.length === 0) refuse(`There is nothing below the headings in row ${header.number}. Add some rows.`);
  const remarks = new Set(remarksIn(below));
  const rows = below.filter((row) => !remarks.has(row));
  const unclaimed = columnsIn(rows)
    .filter(({ index }) => index < columns.length && !columns[index])
    .map((column) => ({ ...column, heading: header.cells[column.index] || `column ${lettersFor(column.index)}` }));
  const guessed = columns.includes(fallback.column) ? undefined : fallback.pick(unclaimed, columns);
  if (guessed) columns[guessed.index] = fallback.column;
  const unread = unclaimed.filter((column) => column !== guessed);
  const names = unread.map(({ heading }) => quoted(heading));
  return {
    entries: entriesOf(rows, columns),
    headings: new Map(columns.flatMap((column, index) => (column ? [[column, header.cells[index] ?? '']] : []))),
    unread,
    notes: [
      ...titleNote(grid.rows.filter(({ number }) => number < header.number)),
      ...leftOut('a remark', [...remarks]),
      ...(guessed ? [`${quoted(guessed.heading)} was read as the ${fallback.column} column.`] : []),
      ...(unread.length > 0 ? [`Columns left out: ${someNames(names, 'and')}.`] : []),
    ],
  };
}

export const renamed = ({ number, cells }: Entry, from: string, to: string): Entry => ({
  number,
  cells: new Map([...cells].map(([column, cell]) => [column === from ? to : column, cell])),
});

export const isTotal = (cell = ''): boolean =>
  /^(?:grand |sub-?)?(?:totals?|sum)(?: (?:of |in )?(?:cards|deck|units|points))?:?$/i.test(cell);

/** Whether a list's first line names it: a heading, a line set apart, or the only one without a count where even 1x is written. */
export function isTitled(lines: readonly Row[], headings: Headings): boolean {
  const [top = '', ...rest] = lines.map(({ cells: [line = ''] }) => line);
  if (rest.length === 0) return false;
  if (headings(top) === 'name' || /^#|:$/.test(top)) return true;
  if (rest.length === 1 || /\d ?[x×]|[x×] ?\d|[;|]/i.test(top)) return false;
  const gaps = lines.filter((line, index) => (lines[index + 1]?.number ?? 0) > line.number + 1);
  const counted = rest.every((line) => /^\d+ ?[x×]/i.test(line)) && rest.some((line) => /^1 ?[x×]/i.test(line));
  return counted || (gaps.length === 1 && gaps[0] === lines[0]);
}

/** Splits off the rows at the top that hold a single cell, above a table with no header. */
export function belowTitle(rows: readonly Row[]): { title: Row[]; body: Row[] } {
  const start = Math.max(
    0,
    rows.findIndex((row) => filled(row).length > 1),
  );
  return start > 3 ? { title: [], body: [...rows] } : { title: rows.slice(0, start), body: rows.slice(start) };
}
