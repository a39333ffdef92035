import { refuse } from '../../report/refusal.ts';
import { checkSize, MOST_SHEET_BYTES } from '../limits.ts';
import { decode, type NamedFile, tidyLines } from '../upload.ts';
import type { Grid } from './grid.ts';
import { gridsOfData } from './listed.ts';
import { gridOfText } from './text.ts';
import { readYaml } from './yaml.ts';

const OPENS_AS_DATA = /^\s*(?:\[\s*[{["]|\{\s*"|(?:\w+:\s+)?- name: )/;

export const isDataFile = ({ name }: NamedFile): boolean => /\.(?:ya?ml|json)$/i.test(name);

const gridsOfText = (text: string, data: boolean): Grid[] =>
  data || OPENS_AS_DATA.test(text) ? gridsOfData(readYaml(text.replace(/^\/\//gm, '#')).data) : [gridOfText(text)];

async function gridsOfFile(file: NamedFile): Promise<Grid[]> {
  checkSize('The file', file.bytes.length, MOST_SHEET_BYTES);
  if (Buffer.from('PK\x03\x04').equals(file.bytes.subarray(0, 4)))
    return (await import('./workbook.ts')).gridsOfWorkbook(file.bytes);
  return gridsOfText(decode(file.bytes, 'Save it as CSV UTF-8, or send the .xlsx workbook.'), isDataFile(file));
}

/** A file, or what was typed. Most give one grid; a workbook gives one for each sheet that holds anything. */
export async function openGrids(source: NamedFile | string): Promise<[Grid, ...Grid[]]> {
  const grids = typeof source === 'string' ? gridsOfText(tidyLines(source), false) : await gridsOfFile(source);
  const [first, ...others] = grids.filter(({ rows }) => rows.length > 0);
  return first ? [first, ...others] : refuse('There is nothing in it. Check that it was saved, and send it again.');
}
