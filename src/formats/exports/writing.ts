import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { NamedFile } from '../upload.ts';
import { Checksum, FORMAT, type Heading, type Label, type Piece } from './game-file.ts';
import { MOST_EXPORT_BYTES } from './limits.ts';

/** Compressed by itself, so that a part can end after any of them. */
const SLAB_BYTES = 1_000_000;
const LABEL_BYTES = 200;
const BETWEEN = Buffer.from(',\n');

const compressed = promisify(gzip);

/** A piece as JSON. */
interface Written {
  kind: 'heading' | 'picture' | 'entry' | 'checksum';
  json: Buffer;
}

async function* written(heading: Heading, pieces: AsyncIterable<Piece>): AsyncGenerator<Written> {
  const checksum = new Checksum();
  const write = (kind: Written['kind'], value: unknown): Written => ({
    kind,
    json: Buffer.from(JSON.stringify(value)),
  });
  // The largest position takes a while to go through, so others are let in between the two passes.
  await nextTurn();
  checksum.add(heading);
  await nextTurn();
  yield write('heading', heading);
  for await (const piece of pieces) {
    const [kind, value] = 'entry' in piece ? (['entry', piece.entry] as const) : (['picture', piece.picture] as const);
    checksum.add(value);
    yield write(kind, value);
  }
  yield write('checksum', checksum.finish());
}

function oneObject(pieces: readonly Written[]): Buffer {
  const all = (wanted: Written['kind']): Buffer[] =>
    pieces.flatMap(({ kind, json }) => (kind === wanted ? [BETWEEN, json] : [])).slice(1);
  return Buffer.concat([
    ...all('heading').map((json) => json.subarray(0, -1)),
    Buffer.from(',\n"pictures":['),
    ...all('picture'),
    Buffer.from('],\n"log":[\n'),
    ...all('entry'),
    Buffer.from('\n],\n"checksum":'),
    ...all('checksum'),
    Buffer.from('}\n'),
  ]);
}

async function* slabsOf(first: Written[], rest: AsyncIterable<Written>): AsyncGenerator<Buffer> {
  let [held, size]: [Buffer[], number] = [[], 0];
  for (const pieces of [first.splice(0), rest]) {
    for await (const { kind, json } of pieces) {
      held.push(Buffer.from(`{"${kind}":`), json, Buffer.from('}\n'));
      size += json.length;
      if (size < SLAB_BYTES && kind !== 'checksum') continue;
      const text = Buffer.concat(held);
      [held, size] = [[], 0];
      for (let at = 0; at < text.length; at += SLAB_BYTES) yield await compressed(text.subarray(at, at + SLAB_BYTES));
    }
  }
}

async function* inParts(stem: string, id: string, slabs: AsyncIterable<Buffer>): AsyncGenerator<NamedFile> {
  let [held, size, part]: [Buffer[], number, number] = [[], 0, 0];
  async function close(last: boolean): Promise<NamedFile> {
    const label: Label = { tallyho: FORMAT, export: id, part: ++part, last };
    const bytes = Buffer.concat([await compressed(`${JSON.stringify(label)}\n`), ...held]);
    [held, size] = [[], 0];
    return { name: `${stem}${last && part === 1 ? '' : `-part-${part}`}.jsonl.gz`, bytes };
  }
  for await (const slab of slabs) {
    if (LABEL_BYTES + size + slab.length > MOST_EXPORT_BYTES) yield await close(false);
    held.push(slab);
    size += slab.length;
  }
  yield await close(true);
}

/** One plain file if Discord will take it. Otherwise it is compressed, in as many parts as it needs, marked with `id`. */
export async function* gameFiles(
  stem: string,
  id: string,
  heading: Omit<Heading, 'tallyho'>,
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<NamedFile> {
  const rest = written({ tallyho: FORMAT, ...heading }, pieces);
  const first: Written[] = [];
  for (let size = LABEL_BYTES; size <= MOST_EXPORT_BYTES; ) {
    const { done, value } = await rest.next();
    if (done) return yield { name: `${stem}.json`, bytes: oneObject(first) };
    first.push(value);
    size += value.json.length + BETWEEN.length;
  }
  yield* inParts(stem, id, slabsOf(first, rest));
}
