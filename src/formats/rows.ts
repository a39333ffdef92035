import Papa from 'papaparse';
import { refuse } from '../report/refusal.ts';
import type { Value } from '../report/report.ts';
import { cleanText } from '../report/text.ts';
import { MOST_COLUMNS, MOST_ROWS } from './limits.ts';
import { type NamedFile, unpiled } from './upload.ts';

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  cells: string[];
}

/** One way of dividing a file into cells. Blank rows are left out. */
export interface Grid {
  rows: Row[];
  /** Why this way cannot be trusted, should it be the one chosen. */
  fault?: string;
}

export const DELIMITERS = ['\t', ';', ',', '|'] as const;
export type Delimiter = (typeof DELIMITERS)[number];

// A spreadsheet would run such a cell, so it is written behind an apostrophe, which reading takes off again.
const FORMULA = /^'*[=+\-@]/;
const RULED_LINE = /^:?-{3,}:?$/;
const COLOUR_CODE = /\p{Cc}\[[\d;]{0,20}m/gu;

function cleanCell(raw: string): string {
  const cell = raw && cleanText(unpiled(raw.replace(COLOUR_CODE, '').replace(/[\u00a0\u202f]/g, ' ')));
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

export function refuseTooLarge(): never {
  return refuse(`A table can have at most ${MOST_ROWS} rows and ${MOST_COLUMNS} columns. Delete what is not needed.`);
}

export function rowsOf(table: readonly (readonly string[])[]): Row[] {
  return table
    .map((cells, index) => ({ number: index + 1, cells: cells.map(cleanCell) }))
    .filter(({ cells }) => cells.some((cell) => cell && !RULED_LINE.test(cell)));
}

function parsed(text: string, delimiter: Delimiter): Papa.ParseResult<string[]> {
  const parse = (mended: string): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(mended, { delimiter, newline: '\n', preview: MOST_ROWS + 1, fastMode: false });
  // The parser takes a quotation mark as opening a cell only when no space comes before it.
  const spacedQuote = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*){0,1000}")`, 'gm');
  const tight = text.replace(spacedQuote, '$1$2').trimEnd();
  const result = parse(tight);
  if (result.errors.length === 0 || result.errors.length > MOST_ROWS) return result;
  // A cell that begins with speech, as in "Break left!" he cried, is pasted from a spreadsheet with no quotes of its own.
  const plain = `[^"\\n${delimiter}]`;
  const speech = new RegExp(`(?<=^|[${delimiter}])"${plain}+" ${plain}+(?=[${delimiter}]|$)`, 'gm');
  return parse(tight.replace(speech, (cell) => `"${cell.replaceAll('"', '""')}"`));
}

export function splitText(text: string, delimiter: Delimiter): Grid {
  const { data, errors } = parsed(text, delimiter);
  if (data.length > MOST_ROWS) refuseTooLarge();
  const wide = data.findIndex((cells) => cells.length > MOST_COLUMNS);
  const rows = rowsOf(data.map((cells) => cells.slice(0, MOST_COLUMNS)));
  if (wide >= 0) return { rows, fault: `Row ${wide + 1} has more than ${MOST_COLUMNS} columns, which is the limit.` };
  const [error] = errors;
  if (!error) return { rows };
  return {
    rows,
    fault: `Row ${(error.row ?? 0) + 1}: a quotation mark opens a cell but does not close it. Put the whole cell in quotes, and double any inside it.`,
  };
}

export const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** The mark at the start tells Excel that the file is UTF-8. */
export function writeCsv(name: string, table: readonly (readonly Value[])[]): NamedFile {
  const text = Papa.unparse([...table], { escapeFormulae: FORMULA });
  return { name: `${fileStem(name)}.csv`, bytes: Buffer.from(`\ufeff${text}\r\n`) };
}

export function fileStem(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-') ?? 'tallyho';
}
