import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { contentFiles } from '../../src/formats/content.ts';
import { ifUnanswered } from '../../src/formats/questions.ts';
import { readUpload } from '../../src/formats/read.ts';
import { ruleSets } from '../../src/rules/index.ts';

export const fileOf = (content, name = 'upload.csv') => ({ name, bytes: Buffer.from(content) });

/** Reads text or bytes as an uploaded file of that kind. */
export const read = (kind, content, hints = {}) =>
  readUpload({ source: fileOf(content, kind === 'scenario' ? 'upload.yaml' : 'upload.csv'), kind, ...hints }, ruleSets);

/** The question that a file raises, and what it holds once that is answered. */
export async function answered(kind, content, answer, hints = {}) {
  const { id, text } = await read(kind, content, hints).catch(ifUnanswered);
  return { question: text, ...(await read(kind, content, { ...hints, answers: { [id]: answer } })) };
}

/** A workbook of one sheet, with its XML edited. */
export async function doctored(rows, edit) {
  const [parts, sheet] = [unzipSync(await workbook({ Sheet1: rows })), 'xl/worksheets/sheet1.xml'];
  return Buffer.from(zipSync({ ...parts, [sheet]: strToU8(edit(strFromU8(parts[sheet]))) }, { level: 1 }));
}
export const merged = (rows, ...ranges) =>
  doctored(rows, (xml) =>
    xml.replace(
      '</sheetData>',
      `$&<mergeCells>${ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`,
    ),
  );

export const written = (content) => contentFiles('Example', content, ruleSets)[0].bytes;

/** An .xlsx file, from each sheet's name and rows. */
export function workbook(sheets) {
  const cell = (value) => (value instanceof Date ? { value, format: 'd-mmm' } : value);
  return writeWorkbook(
    Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cell)) })),
  ).toBuffer();
}

const quote = (cell, delimiter) =>
  String(cell).includes(delimiter) || /["\n]/.test(cell) ? `"${String(cell).replaceAll('"', '""')}"` : cell;
export const delimited = (rows, delimiter = ',', gap = '') =>
  rows.map((row) => row.map((cell) => quote(cell, delimiter)).join(delimiter + gap)).join('\n');

/** The ways that people and spreadsheets save one table, whose first row is its header. */
export const SAVED_AS = {
  commas: (rows) => delimited(rows),
  semicolons: (rows) => delimited(rows, ';'),
  tabs: (rows) => delimited(rows, '\t'),
  'a byte-order mark and CRLF': (rows) => `\ufeff${delimited(rows).replaceAll('\n', '\r\n')}\r\n`,
  'old Mac line ends': (rows) => delimited(rows).replaceAll('\n', '\r'),
  'spaces after commas': (rows) => delimited(rows, ',', ' '),
  'a title and blank rows': ([head, ...rest]) =>
    delimited([['Club night, 2027'], [], head, [], ...rest, ['', '']], ';'),
  'a sep= line': (rows) => `sep=;\n${delimited(rows, ';')}`,
  'shouted, padded headings': ([head, ...rest]) => delimited([head.map((cell) => ` ${cell.toUpperCase()} `), ...rest]),
  'reversed columns': (rows) => delimited(rows.map((row) => row.toReversed())),
  'decimal commas': (rows) =>
    delimited(
      rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell.toFixed(2).replace('.', ',') : cell))),
      ';',
    ),
  'decomposed accents': (rows) => delimited(rows).normalize('NFD'),
  'a code fence': (rows) => `\`\`\`csv\n${delimited(rows)}\n\`\`\``,
  'a Markdown table': ([head, ...rest]) =>
    [head, head.map(() => '---'), ...rest].map((row) => `| ${row.join(' | ')} |`).join('\n'),
  'a workbook': (rows) => workbook({ Sheet1: rows }),
  'a workbook with a title and a sheet of notes': (rows) =>
    workbook({ Notes: [['Read me first']], Mine: [['Club night'], [], ...rows.map((row) => [null, ...row])] }),
};
