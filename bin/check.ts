import { createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { findBy } from '../src/engine/names.ts';
import { KINDS, outlineOf } from '../src/formats/content.ts';
import { MOST_IMAGE_BYTES } from '../src/formats/limits.ts';
import { ifUnanswered } from '../src/formats/questions.ts';
import { readUpload } from '../src/formats/read.ts';
import { readMapImage } from '../src/formats/scenarios/map-image.ts';
import { attempt, type NamedFile } from '../src/formats/upload.ts';
import { plainText } from '../src/report/text.ts';
import { ruleSets } from '../src/rules/index.ts';
import { messageOf } from '../src/store/errors.ts';
import { SetUpError } from './settings.ts';

const USAGE = `Usage: tallyho check FILE [--as ${KINDS.join('|')}] [--rules NAME] [--roll DICE] [--sheet NAME] [--image FILE] [--answer QUESTION=ANSWER]…`;
const TEXT = { type: 'string' } as const;
const OPTIONS = {
  as: TEXT,
  rules: TEXT,
  roll: TEXT,
  sheet: TEXT,
  image: TEXT,
  answer: { ...TEXT, multiple: true },
} as const;

const answerFlag = (answer: string): string => `--answer ${/^[\w=-]+$/.test(answer) ? answer : JSON.stringify(answer)}`;

/** It reads one byte past the largest limit, which is enough for the file to be refused. */
async function open(file: string): Promise<NamedFile> {
  const bytes = await buffer(createReadStream(file, { end: MOST_IMAGE_BYTES })).catch((error: unknown) => {
    throw new SetUpError(`${file} cannot be read: ${messageOf(error)}`);
  });
  return { name: path.basename(file), bytes };
}

/** Reads a file as the bot would. What it holds goes to standard output, and remarks on the reading to standard error. */
export async function check(args: string[]): Promise<number> {
  const parsed = attempt(() => parseArgs({ args, options: OPTIONS, allowPositionals: true }), TypeError);
  const [file, ...extra] = 'positionals' in parsed ? parsed.positionals : [];
  if (!('values' in parsed) || file === undefined || extra.length > 0) throw new SetUpError(USAGE);
  const { as, image, answer = [], ...hints } = parsed.values;
  if (!answer.every((each) => each.includes('='))) throw new SetUpError(USAGE);
  const reading = await readUpload(
    {
      ...hints,
      answers: Object.fromEntries(answer.map((each) => each.split(/=(.*)/s))),
      source: await open(file),
      kind: as === undefined ? undefined : findBy(KINDS, as, 'kind of file', String),
      image: image === undefined ? undefined : await readMapImage((await open(image)).bytes),
    },
    ruleSets,
  ).catch(ifUnanswered);
  if ('options' in reading) {
    const flags = reading.options.map(({ value, label }) => `  ${answerFlag(`${reading.id}=${value}`)}  ${label}`);
    console.error(plainText([reading.text, ...flags].join('\n')));
    return 1;
  }
  const { content, notes } = reading;
  const { headline, reasons = [], sections = [] } = outlineOf(content, ruleSets).report;
  const body = sections.flatMap(({ title, lines }) => ['', title, ...lines.map((line) => `  ${line}`)]);
  console.log(plainText([headline, ...reasons, ...body].join('\n')));
  for (const note of notes) console.error(plainText(note));
  return 0;
}
