import { someNames } from '../engine/names.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { filled, type Grid, type Row } from './rows.ts';
import type { Sheet } from './sheet.ts';

/** The column that a heading stands for, if it is one that is wanted. */
export type Headings = (heading: string) => string | undefined;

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

export interface Listing {
  entries: Entry[];
  /** Each column that was found, with its heading as written. */
  headings: ReadonlyMap<string, string>;
  unread: { heading: string; cells: string[] }[];
  notes: string[];
}

export const COUNT_HEADINGS = ['qty', 'quantity', 'copies', 'amount', 'how many'];
const DEEPEST_HEADER = 20;
const LONGEST_HEADING = 80;

export function headingKey(heading: string): string {
  return heading
    .slice(0, LONGEST_HEADING)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** `names` gives each column's other headings. What follows in brackets, as in `Range (cm)`, makes no difference. */
export function headingsFor(names: Readonly<Record<string, readonly string[]>>): Headings {
  const others = Object.entries(names).flatMap(([column, all]) => all.map((name) => [name, column] as const));
  const own = Object.keys(names).map((column) => [column, column] as const);
  const columns = new Map([...others, ...own].map(([name, column]) => [headingKey(name), column]));
  return (heading) => columns.get(headingKey(heading)) ?? columns.get(headingKey(heading.split(/[([]/, 1)[0] ?? ''));
}

/** A whole number however a spreadsheet shows it: `3`, `3.0`, `3,00`, `3.00E+00`. Not `1,000`, which has two readings. */
export function wholeNumber(cell: string): number | undefined {
  const text = cell.normalize('NFKC');
  if (!/^\+?\d{1,15}(?:[.,](?!\d{3}$)\d{1,20})?(?:e[+-]?\d{1,3})?$/i.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  return Number.isInteger(value) ? value : undefined;
}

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

export const titleNote = (rows: readonly Row[]): string[] =>
  rows[0]
    ? [`Left out as a title: ${rowList(rows.map(({ number }) => number))}, ${quoted(filled(rows[0]).join(' '))}.`]
    : [];

export function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** Of two headings for one column, the column's own name wins. */
function columnsOf({ cells, number }: Row, headings: Headings): (string | undefined)[] {
  return cells.map((heading) => {
    const column = headings(heading);
    const rivals = cells.filter((other) => column !== undefined && headings(other) === column);
    if (column === undefined || rivals.length === 1) return column;
    const [exact, ...more] = rivals.filter((rival) => headingKey(rival) === headingKey(column));
    if (exact === undefined || more.length > 0)
      refuse(`Row ${number}: ${someNames(rivals.map(quoted), 'and')} could each be the ${column} column. Keep one.`);
    return heading === exact ? column : undefined;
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

export function readListing({ grid, row: header }: Header, headings: Headings): Listing {
  if (grid.fault) refuse(grid.fault);
  const columns = columnsOf(header, headings);
  const isHeaderAgain = ({ cells }: Row): boolean => header.cells.every((cell, index) => cell === (cells[index] ?? ''));
  const rows = grid.rows.filter((row) => row.number > header.number && !isHeaderAgain(row));
  if (rows.length === 0) refuse(`There is nothing below the headings in row ${header.number}. Add some rows.`);
  const unread = header.cells
    .map((heading, index) => ({
      heading: heading || `column ${columnName(index)}`,
      cells: columns[index] ? [] : rows.flatMap(({ cells }) => cells[index] || []),
    }))
    .filter(({ cells }) => cells.length > 0);
  const names = unread.map(({ heading }) => quoted(heading));
  return {
    entries: entriesOf(rows, columns),
    headings: new Map(columns.flatMap((column, index) => (column ? [[column, header.cells[index] ?? '']] : []))),
    unread,
    notes: [
      ...titleNote(grid.rows.filter(({ number }) => number < header.number)),
      ...(unread.length > 0 ? [`Columns left out: ${someNames(names, 'and')}.`] : []),
    ],
  };
}

export const isTotal = (cell = ''): boolean => /^(?:grand |sub-?)?(?:totals?|sum):?$/i.test(cell);

/** Splits off the rows at the top that hold a single cell, above a table with no header. */
export function belowTitle(rows: readonly Row[]): { title: Row[]; body: Row[] } {
  const start = Math.max(
    0,
    rows.findIndex((row) => filled(row).length > 1),
  );
  return start > 3 ? { title: [], body: [...rows] } : { title: rows.slice(0, start), body: rows.slice(start) };
}
