import { z } from 'zod';
import { refuse } from '../../report/refusal.ts';
import { slash } from '../../report/text.ts';
import { decode } from '../upload.ts';
import { checked } from './checking.ts';
import { Checksum, entrySchema, FORMAT, type Heading, headingSchema, type Piece, pictureSchema } from './game-file.ts';
import { inOrder, linesOf, type Source, wholeOf } from './parts.ts';

const DEEPEST = 40;
/** Lists and objects. A plain file that is all dice has fewer, and each takes far more memory than it does text. */
const MOST_BRACKETS = 2_000_000;

export interface Export extends Heading {
  /** To be read once. It ends by saying whether the export is as it was made. */
  pieces: AsyncIterable<Piece | { intact: boolean }>;
}

type Json = Record<string, unknown>;

function checkDepth(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > DEEPEST) refuse(`The file is nested more than ${DEEPEST} deep, which no export is.`);
  for (const part of Array.isArray(value) ? value : Object.values(value)) checkDepth(part, depth + 1);
}

function checkBrackets(bytes: Buffer): void {
  let count = 0;
  for (const bracket of bytes.length > MOST_BRACKETS ? Buffer.from('[{') : [])
    for (let at = bytes.indexOf(bracket); at >= 0; at = bytes.indexOf(bracket, at + 1))
      if (++count > MOST_BRACKETS) refuse('The file has over two million lists in one piece, which no export has.');
}

function refuseCutShort(): never {
  refuse(
    `That is not a game’s .json file, or it has been cut short. ${slash('/game export')} gives one beside the battle report.`,
  );
}

function parsed(bytes: Buffer): Json {
  checkBrackets(bytes);
  const text = decode(bytes, `Use the .json file just as ${slash('/game export')} gave it.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    refuseCutShort();
  }
  checkDepth(value, 0);
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

function headingOf(heading: unknown): Heading {
  const { tallyho } = Object(heading);
  if (typeof tallyho !== 'number') refuse('That JSON file is not a Tallyho export.');
  if (tallyho > FORMAT) refuse('A newer Tallyho made that export. Update this one to read it.');
  return checked(headingSchema, heading);
}

async function* piecesOf(heading: unknown, lines: AsyncIterable<Json> | Json[], intact = false): Export['pieces'] {
  const sum = new Checksum().add(heading);
  let [pictures, entries] = [0, 0];
  for await (const line of lines) {
    if ('checksum' in line) return yield { intact: intact || line.checksum === sum.finish() };
    if ('picture' in line) yield { picture: checked(pictureSchema, line.picture, 'pictures', pictures++) };
    else yield { entry: checked(entrySchema, line.entry, 'log', entries++) };
    sum.add(line.picture ?? line.entry);
  }
  refuseCutShort();
}

function fromOneObject({ checksum, ...content }: Json): Export {
  const { pictures = [], log, ...heading } = content;
  const list = z.array(z.unknown());
  return {
    ...headingOf(heading),
    pieces: piecesOf(
      heading,
      [
        ...checked(list, pictures, 'pictures').map((picture) => ({ picture })),
        ...checked(list, log, 'log').map((entry) => ({ entry })),
        { checksum },
      ],
      // Format 1 took its checksum of the whole at once.
      heading.tallyho === 1 && checksum === new Checksum().add(content).finish(),
    ),
  };
}

async function* parsedLines(parts: readonly Source[]): AsyncGenerator<Json> {
  for await (const line of linesOf(parts)) yield parsed(line);
}

/** One file, or every part of a big export in any order. */
export async function readExport(sources: readonly [Source, ...Source[]]): Promise<Export> {
  const parts = await inOrder(sources);
  if (!parts) return fromOneObject(parsed(await wholeOf(sources[0])));
  const lines = parsedLines(parts);
  const { heading } = (await lines.next()).value ?? refuseCutShort();
  return { ...headingOf(heading), pieces: piecesOf(heading, lines) };
}
