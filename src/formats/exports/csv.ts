import Papa from 'papaparse';
import type { Value } from '../../report/report.ts';
import type { NamedFile } from '../upload.ts';

// A spreadsheet that splits on another separator ignores our quotes, so a formula may start after any of them.
const FORMULA = /(?<=^|[,;\t\n])(?=['" ]{0,20}[=+\-@])/g;

/** The mark at the start tells Excel that the file is UTF-8. */
export function writeCsv(name: string, table: readonly (readonly Value[])[]): NamedFile {
  const guarded = table.map((row) => row.map((cell) => (typeof cell === 'string' ? cell.replace(FORMULA, "'") : cell)));
  const text = Papa.unparse(guarded, { quotes: (cell: unknown) => /^'|[;\t|]/.test(String(cell)) });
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
