import { readFile } from 'node:fs/promises';
import type { Source } from '../src/formats/exports/parts.ts';
import { readExport } from '../src/formats/exports/reading.ts';
import { verify } from '../src/games/exports/verifying.ts';
import { refuse } from '../src/report/refusal.ts';
import { cleanText } from '../src/report/text.ts';

/** A mistyped hash is still taken for one. */
const isHash = (word: string): boolean => /^\w+$/.test(word);

const sourceAt = (name: string): Source => ({
  name,
  read: () => readFile(name).catch(() => refuse(`There is no file to read at ${name}.`)),
});

export async function verifyFiles(first: string, rest: readonly string[]): Promise<number> {
  const file = await readExport([sourceAt(first), ...rest.filter((word) => !isHash(word)).map(sourceAt)]);
  console.log(cleanText((await verify(file, rest.filter(isHash))).join('\n')));
  return 0;
}
