// An export is a heading, its pictures, its log and a checksum. One that fits in a file is a single JSON object. A
// bigger one has a line of JSON for each of those pieces, so that it is written and read a piece at a time.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { seatSchema } from '../../engine/contract/scenario.ts';
import { UMPIRE } from '../../engine/facts.ts';
import { pictureKey } from '../../engine/secrets/desk.ts';
import { hasSoundMarks } from '../../report/text.ts';

export const FORMAT = 2;

const whole = z.int().min(0);
const hex = z.string().regex(/^[0-9a-f]{32}$/);
const keySchema = z.object({ hash: hex, key: z.string().max(200).optional(), rolled: whole.optional() });
const isDie = (die: unknown): boolean =>
  Array.isArray(die) && die.length === 2 && die.every(Number.isSafeInteger) && die[0] >= 1;
// A game can hold millions of dice, and a schema of tuples would copy each.
const diceSchema = z.custom<[sides: number, face: number][]>((dice) => Array.isArray(dice) && dice.every(isDie));
const rollsSchema = z.object({ first: whole, dice: diceSchema });
/** Longer than any line that play writes. */
const LONGEST_LINE = 200_000;
const line = z.string().max(LONGEST_LINE).refine(hasSoundMarks, 'This text is garbled');
const lines = z.array(line);

const reportSchema = z.object({
  headline: line.min(1),
  dice: line.optional(),
  reasons: lines.optional(),
  sections: z.array(z.object({ title: line, lines })).optional(),
  pictures: z.array(pictureKey).max(1).optional(),
  next: line.optional(),
  footnote: line.optional(),
  tone: z.enum(['good', 'bad', 'secret', 'refusal']).optional(),
});

const role = z.union([seatSchema, z.literal(UMPIRE)]);

export const entrySchema = z.object({
  at: whole.max(8e15),
  turn: whole,
  by: role.nullable(),
  automatic: z.boolean().optional(),
  setUp: z.boolean().optional(),
  facts: z.array(
    z.object({
      audience: z.union([z.literal('everyone'), z.array(role).readonly()]),
      report: reportSchema,
      routine: z.boolean().optional(),
      kept: z.boolean().optional(),
    }),
  ),
  rolls: z.object({ nonce: z.string(), open: rollsSchema.optional(), secret: rollsSchema.optional() }).optional(),
});

export const pictureSchema = z.object({ of: z.enum(['map', 'report']), base64: z.base64() });

export const headingSchema = z.object({
  tallyho: z.int().min(1).max(FORMAT),
  title: z.string(),
  rules: z.string().max(200),
  /** One for the game's first keys, and one more for each reopening. A key is there only once it is public. */
  keys: z.array(z.object({ open: keySchema, secret: keySchema })).min(1),
  seal: z.string(),
  /** What the caller could see of the game, in an export that is not complete. */
  view: z.unknown().optional(),
  /** The whole game, in one that is. */
  game: z.unknown().optional(),
});

/** The first line of each part of a big export. The lines that follow it run on from one part to the next. */
export const labelSchema = z.object({ tallyho: z.int(), export: z.string(), part: z.int().min(1), last: z.boolean() });

export type Heading = z.infer<typeof headingSchema>;
export type Label = z.infer<typeof labelSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Picture = z.infer<typeof pictureSchema>;
/** The pictures come first. */
export type Piece = { picture: Picture } | { entry: Entry };

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function sorted(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.some(isObject) ? value.map(sorted) : value;
  const members = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
  return Object.fromEntries(members.map(([name, part]) => [name, sorted(part)]));
}

/** The same for any spacing or order of keys, so a file that an editor has saved again still matches. */
export class Checksum {
  readonly #hash = createHash('sha256');

  add(value: unknown): this {
    this.#hash.update(JSON.stringify(sorted(value)));
    return this;
  }

  finish(): string {
    return this.#hash.digest('hex');
  }
}
