import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { LONGEST_NAME } from '../../engine/names.ts';
import { indexOfLetters } from '../../geometry/letters.ts';
import { Refusal, refuse } from '../../report/refusal.ts';
import { cleanText, clip } from '../../report/text.ts';
import { MOST_COLUMNS, MOST_ROWS, MOST_UNZIPPED_BYTES, sizeText } from '../limits.ts';
import { type Grid, refuseTooLarge, rowsNote, rowsOf } from './grid.ts';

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

/** The workbook's parts, known to be within the limits. */
function bounded(bytes: Uint8Array): Record<string, Uint8Array> {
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
  return Object.fromEntries(parts);
}

/** A time, which a spreadsheet keeps as a date in 1899, is written `2:01`; a date is written `2027-01-02`. */
function cellText(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? '');
  const minutes = Math.round((value.getTime() - Date.UTC(1899, 11, 30)) / 60_000);
  if (value.getUTCFullYear() > 1900) return value.toISOString().slice(0, 10);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

const tagsIn = (xml: string, name: string): string[] =>
  xml.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<>]*>`, 'g')) ?? [];
const attribute = (tag: string, name: string): string => new RegExp(`[\\s:]${name}="([^"]*)"`).exec(tag)?.[1] ?? '';

/** Each sheet's XML, in order, for what the reader does not tell: merged cells and hidden rows. */
function sheetXml(parts: Record<string, Uint8Array>, index: number): string {
  const text = (name: string): string => strFromU8(parts[`xl/${name}`] ?? new Uint8Array());
  const id = attribute(tagsIn(text('workbook.xml'), 'sheet')[index] ?? '', 'id');
  const link = tagsIn(text('_rels/workbook.xml.rels'), 'Relationship').find((tag) => attribute(tag, 'Id') === id);
  return text(attribute(link ?? '', 'Target').replace(/^\/xl\//, ''));
}

/** A merged cell's value belongs to every cell that it covers, unless it is alone in its row, as a title is. */
function fillMerged(table: unknown[][], xml: string): void {
  let budget = MOST_ROWS * MOST_COLUMNS;
  for (const tag of tagsIn(xml, 'mergeCell')) {
    const [, from = 'A', top, to = 'A', bottom] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/.exec(attribute(tag, 'ref')) ?? [];
    const [left, right] = [indexOfLetters(from), indexOfLetters(to)];
    const rows = table.slice(Number(top) - 1, Number(bottom));
    budget -= rows.length * (rows[0]?.length ?? 0);
    if (budget < 0) refuseTooLarge();
    const [value, alone] = [rows[0]?.[left], rows[0]?.filter((cell) => cell !== null).length === 1];
    if (!alone || left === right) for (const row of rows) row.fill(value, left, right + 1);
  }
}

function gridOfSheet(table: readonly unknown[][], xml: string): Grid {
  const tags = tagsIn(xml, 'row').filter((tag) => /^(?:1|true)$/.test(attribute(tag, 'hidden')));
  const hidden = new Set(tags.map((tag) => Number(attribute(tag, 'r'))));
  const rows = rowsOf(table.map((cells) => cells.map(cellText)));
  const unseen = rows.map(({ number }) => number).filter((number) => hidden.has(number));
  return { rows: rows.filter(({ number }) => !hidden.has(number)), notes: rowsNote('Left out, being hidden', unseen) };
}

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

export async function gridsOfWorkbook(bytes: Uint8Array): Promise<Grid[]> {
  try {
    const parts = bounded(bytes);
    const sheets = await readWorkbook(zipSync(parts, { level: 0 }), { trim: false });
    if (sheets.length > MOST_SHEETS) refuse(`A workbook can have at most ${MOST_SHEETS} sheets.`);
    const xml = sheets.map((_, index) => sheetXml(parts, index));
    for (const [index, { data }] of sheets.entries()) fillMerged(data, xml[index] ?? '');
    checkBulk(sheets.map(({ data }) => data));
    return sheets.map(({ sheet, data }, index) => ({
      ...gridOfSheet(data, xml[index] ?? ''),
      ...(sheets.length > 1 && { name: cleanText(clip(sheet, LONGEST_NAME)) }),
    }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('This file is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or as CSV UTF-8.');
  }
}
