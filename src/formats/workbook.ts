import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { indexOfLetters } from '../geometry/letters.ts';
import { Refusal, refuse } from '../report/refusal.ts';
import { MOST_COLUMNS, MOST_ROWS, MOST_UNZIPPED_BYTES, sizeText } from './limits.ts';
import { type Row, refuseTooLarge, rowsOf } from './rows.ts';

export interface Worksheet {
  name: string;
  rows: Row[];
}

const MOST_PARTS = 500;
const MOST_SHEETS = 50;
/** Deflate expands at most about a thousandfold, so the limit is never overshot by more than a megabyte or two. */
const SIP = 2048;
const WANTED_PART = /^xl\/.*\.xml(\.rels)?$/;
const BLANK_CELL_OR_ROW = /<(?:c|row)\s[^<>]*\/>|<row\s[^<>]*><\/row>/g;
const ROW_START = /[<:]row[\s/>](?<!<\/\w{1,20}:row>)/;
const ADDRESS = /(?<!xmlns:)\br\s*=\s*["']([^"']{0,20})/g;

function refuseTooBig(): never {
  refuse(
    `This workbook is too big when unzipped: the limit is ${sizeText(MOST_UNZIPPED_BYTES)} in ${MOST_PARTS} parts. Save the one sheet as CSV UTF-8.`,
  );
}

/** Counts the bytes as they come out, since the sizes that an archive declares may be false. */
function unzipParts(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const parts = new Map<string, Uint8Array[]>();
  let [entries, unzipped] = [0, 0];
  const archive = new Unzip((part) => {
    entries++;
    if (!WANTED_PART.test(part.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(part.name, chunks);
    part.ondata = (error, chunk) => {
      if (error) throw error;
      unzipped += chunk.length;
      chunks.push(chunk);
    };
    part.start();
  });
  archive.register(UnzipInflate);
  for (let from = 0; from < bytes.length; from += SIP) {
    archive.push(bytes.subarray(from, from + SIP), from + SIP >= bytes.length);
    if (unzipped > MOST_UNZIPPED_BYTES || entries > MOST_PARTS) refuseTooBig();
  }
  return parts;
}

/** The reader fills in every cell up to the furthest address, so that area is what a sheet costs. */
function areaOf(xml: string): number {
  let [rows, columns] = [xml.split(ROW_START, MOST_ROWS + 2).length - 1, 1];
  for (const [, address = ''] of xml.matchAll(ADDRESS)) {
    const [, letters = '', digits] = /^([A-Z]*)(\d+)$/.exec(address) ?? refuseTooLarge();
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, indexOfLetters(letters) + 1);
  }
  return rows > MOST_ROWS || columns > MOST_COLUMNS ? refuseTooLarge() : rows * columns;
}

/** The same workbook, known to be within the limits. */
function bounded(bytes: Uint8Array): Uint8Array {
  let area = 0;
  const parts = [...unzipParts(bytes)].map(([name, chunks]): [string, Uint8Array] => {
    const part = Buffer.concat(chunks);
    if (!part.includes('sheetData')) return [name, part];
    // Blank cells that are merely formatted can run to the sheet's end. An error, such as #REF!, would read as blank.
    const xml = strFromU8(part)
      .replace(BLANK_CELL_OR_ROW, '')
      .replace(BLANK_CELL_OR_ROW, '')
      .replaceAll(' t="e"', ' t="str"');
    area += areaOf(xml);
    if (area > MOST_ROWS * MOST_COLUMNS) refuseTooLarge();
    return [name, strToU8(xml)];
  });
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

const cellText = (value: unknown): string =>
  value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? '');

/** Many cells can share one long text, and many sheets one part, so a small archive may still hold too much. */
function checkBulk(sheets: readonly (readonly unknown[][])[]): void {
  let [cells, characters] = [0, 0];
  for (const row of sheets.flat()) {
    cells += row.length;
    for (const value of row) if (typeof value === 'string') characters += value.length;
    if (cells > MOST_ROWS * MOST_COLUMNS) refuseTooLarge();
    if (characters > MOST_UNZIPPED_BYTES) refuseTooBig();
  }
}

/** The sheets that hold anything. */
export async function readWorksheets(bytes: Uint8Array): Promise<Worksheet[]> {
  try {
    const sheets = await readWorkbook(bounded(bytes), { trim: false });
    if (sheets.length > MOST_SHEETS) refuse(`A workbook can have at most ${MOST_SHEETS} sheets.`);
    checkBulk(sheets.map(({ data }) => data));
    return sheets
      .map(({ sheet, data }) => ({ name: sheet, rows: rowsOf(data.map((cells) => cells.map(cellText))) }))
      .filter(({ rows }) => rows.length > 0);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('This file is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or as CSV UTF-8.');
  }
}
