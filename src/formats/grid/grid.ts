import { someNames } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { cleanText, quoted } from '../../report/text.ts';
import { MOST_COLUMNS, MOST_ROWS } from '../limits.ts';
import { unpiled } from '../upload.ts';

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  cells: string[];
}

/** A table or a list, before anything is known of what it means. A list has one cell in each row. */
export interface Grid {
  /** Blank rows are left out. */
  rows: Row[];
  notes: string[];
  /** Which of a workbook's several sheets it is. */
  name?: string;
  /** The same undivided, when it came from text whose commas or semicolons may be only punctuation. */
  lines?: Row[];
  /** The row that the format itself marks as headings, as Markdown and JSON do. */
  header?: number;
  /** Each row below the header is a record, as in JSON, and never a title. */
  records?: boolean;
  /** What JSON or YAML says outside the list, such as a chart's dice. */
  captions?: string[];
}

/** The apostrophe that `writeCsv` puts before whatever a spreadsheet would work out. */
const GUARD = /(?<=^|[,;\t\n])'(?=['" ]{0,20}[=+\-@])/g;
const RULED_LINE = /^(?:[-=_*]{3,}|[-=+|: \u2500-\u257f]{5,})$/;
const COLOUR_CODE = /\p{Cc}\[[\d;]{0,20}m/gu;

function cleanCell(raw: string): string {
  const cell = raw && cleanText(unpiled(raw.replace(COLOUR_CODE, '').replace(/[\u00a0\u202f]/g, ' ')));
  return cell.replace(GUARD, '');
}

export function refuseTooLarge(): never {
  return refuse(`A table can have at most ${MOST_ROWS} rows and ${MOST_COLUMNS} columns. Delete what is not needed.`);
}

export function rowsOf(table: readonly (readonly string[])[]): Row[] {
  if (table.length > MOST_ROWS || table.some((cells) => cells.length > MOST_COLUMNS)) refuseTooLarge();
  return table
    .map((cells, index) => ({ number: index + 1, cells: cells.map(cleanCell) }))
    .filter(({ cells }) => cells.some((cell) => cell && !RULED_LINE.test(cell)));
}

export const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
/** A merged cell counts once. */
export const distinct = (row: Row): string[] => [...new Set(filled(row))];
export const columnsOf = (rows: readonly Row[]): number[] => [
  ...Array(Math.max(0, ...rows.map(({ cells }) => cells.length))).keys(),
];
export const textOf = (row: Row): string => filled(row).join(' ');

/** Not a title or remark, which has one cell, or the same words merged across several. */
export function isWide(row: Row): boolean {
  const cells = filled(row);
  return cells.length > 1 && cells.some((cell) => cell !== cells[0] || !/\p{L}{2}/u.test(cell));
}

export const rowList = (numbers: readonly number[]): string =>
  `${numbers.length === 1 ? 'row' : 'rows'} ${someNames(numbers.map(String), 'and')}`;

export const rowsNote = (says: string, numbers: readonly number[]): string[] =>
  numbers.length > 0 ? [`${says}: ${rowList(numbers)}.`] : [];

/** In text, a cell past the last heading comes of a separator that should have been in quotes. */
export function checkWidth({ number, cells }: Row, header: Row): void {
  const extra = cells.slice(header.cells.length).find(Boolean);
  if (extra)
    refuse(
      `Row ${number} has more cells than there are columns, from ${quoted(extra)} on. Put quotes round a cell that holds a comma or semicolon.`,
    );
}
