import { refuse } from '../../report/refusal.ts';
import { checkSize, MOST_SHEET_BYTES } from '../limits.ts';
import type { Answers } from '../questions.ts';
import { decode, type NamedFile, tidyLines } from '../upload.ts';
import type { Grid } from './grid.ts';
import { gridsOfData } from './listed.ts';
import { gridOfText } from './text.ts';
import { readYaml } from './yaml.ts';

const OPENS_AS_DATA = /^\s*(?:\[\s*[{["]|\{\s*"|(?:\w+:\s+)?- name: )/;

export const isDataFile = ({ name }: NamedFile): boolean => /\.(?:ya?ml|json)$/i.test(name);

async function gridsOf(source: NamedFile | string, answers: Answers): Promise<Grid[]> {
  const typed = typeof source === 'string';
  if (!typed) checkSize('The file', source.bytes.length, MOST_SHEET_BYTES);
  if (!typed && Buffer.from('PK\x03\x04').equals(source.bytes.subarray(0, 4)))
    return (await import('./workbook.ts')).gridsOfWorkbook(source.bytes);
  const text = typed ? tidyLines(source) : decode(source.bytes, 'Save it as CSV UTF-8, or send the .xlsx workbook.');
  const isData = (!typed && isDataFile(source)) || OPENS_AS_DATA.test(text);
  return isData ? gridsOfData(readYaml(text.replace(/^\/\//gm, '#')).data, answers) : [gridOfText(text)];
}

/** A file, or what was typed. Most give one grid; a workbook gives one for each sheet that holds anything. */
export async function openGrids(source: NamedFile | string, answers: Answers): Promise<[Grid, ...Grid[]]> {
  const grids = await gridsOf(source, answers);
  const [first, ...others] = grids.filter(({ rows }) => rows.length > 0);
  return first ? [first, ...others] : refuse('There is nothing in it. Check that it was saved, and send it again.');
}
