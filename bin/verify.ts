import { constants } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { readGameFile } from '../src/formats/exports/game-file.ts';
import { verify } from '../src/games/exports/verifying.ts';
import { refuse } from '../src/report/refusal.ts';
import { cleanText } from '../src/report/text.ts';

export async function verifyFile(name: string, hashes: readonly string[]): Promise<number> {
  const bytes = await readFile(name).catch(() => refuse(`There is no file to read at ${name}.`));
  console.log(cleanText(verify(readGameFile({ name, bytes }, constants.MAX_STRING_LENGTH), hashes).join('\n')));
  return 0;
}
