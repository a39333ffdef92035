import { findNamed, LONGEST_NAME, someNames } from '../engine/names.ts';
import { refuse } from '../report/refusal.ts';
import { cleanText, clip, quoted } from '../report/text.ts';
import { checkSize, MOST_SHEET_BYTES } from './limits.ts';
import { DELIMITERS, type Grid, type Row, rowsOf, splitText } from './rows.ts';
import { decode, type NamedFile, tidyLines } from './upload.ts';

/** A table or a list, before anything is known of what it means. */
export interface Sheet {
  /** Each way that it might divide into cells. */
  grids: Grid[];
  /** The same undivided, a line in each row's only cell. A workbook with several columns has none. */
  lines: Row[];
  /** Which of a workbook's several sheets it is. */
  name?: string;
}

const BULLET_AND_TAB = /^(?:[•·▪◦*]|(\d{1,4}[.)]))\t/gm;

/** A word processor puts a tab after each bullet, which does not make its list a table. */
function withPlainBullets(text: string): string {
  const list = text.replace(BULLET_AND_TAB, (_, number = '•') => `${number} `);
  return list.includes('\t') ? text : list;
}

export function sheetOfText(raw: string): Sheet {
  const text = withPlainBullets(tidyLines(raw));
  const grids = DELIMITERS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) =>
    splitText(text, delimiter),
  );
  const lines = rowsOf(
    text
      .trimEnd()
      .split('\n', 2 ** 15)
      .map((line) => [line]),
  );
  if (lines.length === 0) refuse('There is nothing in it. Check that it was saved, and send it again.');
  return { grids, lines };
}

function sheetOfCells(rows: Row[], name: string | undefined): Sheet {
  const used = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  const lines = used.size > 1 ? [] : rows.map(({ number, cells }) => ({ number, cells: [cells.join('')] }));
  return { grids: [{ rows }], lines, name };
}

/** A text file is one sheet; a workbook may be several. */
export async function sheetsOf({ bytes }: NamedFile): Promise<Sheet[]> {
  checkSize('The file', bytes.length, MOST_SHEET_BYTES);
  if (!Buffer.from('PK\x03\x04').equals(bytes.subarray(0, 4)))
    return [sheetOfText(decode(bytes, 'Save it as CSV UTF-8, or send the .xlsx workbook.'))];
  const { readWorksheets } = await import('./workbook.ts');
  const sheets = await readWorksheets(bytes);
  if (sheets.length === 0) refuse('The workbook is empty. Check that it was saved, and send it again.');
  return sheets.map(({ rows, name }) =>
    sheetOfCells(rows, sheets.length > 1 ? cleanText(clip(name, LONGEST_NAME)) : undefined),
  );
}

/** The sheet that was asked for, or else the only one that `fits`. */
export function chooseSheet(
  sheets: readonly Sheet[],
  wanted: string | undefined,
  fits: (sheet: Sheet) => boolean,
): Sheet {
  const [first] = sheets;
  if (first && sheets.length === 1) return first;
  const named = sheets.map((sheet) => ({ name: sheet.name ?? '', sheet }));
  if (wanted !== undefined) return findNamed(named, wanted, 'sheet').sheet;
  const [only, ...others] = sheets.filter(fits);
  if (only && others.length === 0) return only;
  return refuse(
    `The workbook has several sheets. Say which with sheet: (${someNames(named.map(({ name }) => quoted(name)))}).`,
  );
}
