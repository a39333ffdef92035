// From the files that somebody hands over to the text in them.
import { createGunzip } from 'node:zlib';
import { refuse } from '../../report/refusal.ts';
import { listed, quoted } from '../../report/text.ts';
import { attempt } from '../upload.ts';
import { type Label, labelSchema } from './game-file.ts';
import { MOST_PARSED_BYTES, megabytes } from './limits.ts';

/** It is read again when its turn comes, so that only one is in memory. */
export interface Source {
  name: string;
  read(): Uint8Array | Promise<Uint8Array>;
}

const NEW_LINE = 10;
const LONGEST_LABEL = 200;
const MOST_NAMED = 10;

/** Some browsers unpack a download, so a file's name does not say whether it is compressed. */
export async function* unpacked({ name, read }: Source): AsyncGenerator<Buffer> {
  const { buffer, byteOffset, length } = await read();
  const bytes = Buffer.from(buffer, byteOffset, length);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return yield bytes;
  try {
    yield* createGunzip({ chunkSize: 2 ** 18 }).end(bytes);
  } catch {
    refuse(`${quoted(name)} is damaged or cut short. Download it again.`);
  }
}

async function labelOf(source: Source): Promise<Label | undefined> {
  for await (const chunk of unpacked(source)) {
    const [first = ''] = chunk.subarray(0, LONGEST_LABEL).toString().split('\n');
    return labelSchema.safeParse(attempt(() => JSON.parse(first), SyntaxError)).data;
  }
  return undefined;
}

function refuseMissing(labels: readonly Label[]): void {
  const highest = labels.at(-1)?.part ?? 0;
  const missing: string[] = [];
  for (let part = 1; part < highest && missing.length < MOST_NAMED; part++)
    if (!labels.some((label) => label.part === part)) missing.push(`part ${part}`);
  if (!labels.at(-1)?.last) missing.push(`part ${highest + 1}, with any that follow it`);
  if (missing.length > 0) refuse(`That export is in parts. Give them all together. Missing: ${listed(missing)}.`);
}

/** The parts of one export, in order; or undefined for a single file that is not a part. */
export async function inOrder(sources: readonly Source[]): Promise<Source[] | undefined> {
  const parts: (Source & Label)[] = [];
  for (const source of sources) {
    const label = await labelOf(source);
    if (!label && sources.length === 1) return undefined;
    if (!label) refuse(`${quoted(source.name)} is not a part of an export. Give one export at a time.`);
    const rival = parts.find((other) => other.export !== label.export || other.part === label.part);
    if (rival) {
      const both = rival.export === label.export ? `both part ${label.part}` : 'parts of different exports';
      refuse(`${quoted(rival.name)} and ${quoted(source.name)} are ${both}.`);
    }
    parts.push({ ...source, ...label });
  }
  parts.sort((one, other) => one.part - other.part);
  refuseMissing(parts);
  return parts;
}

/** Gathers text that is to be parsed in one go, and so stops a small file that unpacks to a huge one. */
class Gathering {
  #chunks: Buffer[] = [];
  #size = 0;

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    if (this.#size > MOST_PARSED_BYTES)
      refuse(`That is too big for an export, which has at most ${megabytes(MOST_PARSED_BYTES)} in one piece.`);
    this.#chunks.push(chunk);
  }

  take(): Buffer {
    this.#size = 0;
    return Buffer.concat(this.#chunks.splice(0));
  }
}

export async function wholeOf(source: Source): Promise<Buffer> {
  const whole = new Gathering();
  for await (const chunk of unpacked(source)) whole.add(chunk);
  return whole.take();
}

/** Without the parts' labels. */
export async function* linesOf(parts: readonly Source[]): AsyncGenerator<Buffer> {
  const line = new Gathering();
  for (const part of parts) {
    let labelled = false;
    for await (const chunk of unpacked(part)) {
      let from = labelled ? 0 : chunk.indexOf(NEW_LINE) + 1;
      labelled = true;
      for (let end = chunk.indexOf(NEW_LINE, from); end >= 0; end = chunk.indexOf(NEW_LINE, from)) {
        line.add(chunk.subarray(from, end));
        yield line.take();
        from = end + 1;
      }
      line.add(chunk.subarray(from));
    }
  }
}
