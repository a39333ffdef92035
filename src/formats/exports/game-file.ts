import { hash } from 'node:crypto';
import { z } from 'zod';
import { pictureKey } from '../../engine/secrets/desk.ts';
import { refuse } from '../../report/refusal.ts';
import { slash } from '../../report/text.ts';
import { decode, type NamedFile } from '../upload.ts';
import { unpacked } from './packing.ts';

const FORMAT = 2;
const DEEPEST = 40;

const whole = z.int().min(0);
const hex = z.string().regex(/^[0-9a-f]{32}$/);
const keySchema = z.object({ hash: hex, key: z.string().max(200).optional(), rolled: whole.optional() });
const isDie = (die: unknown): boolean =>
  Array.isArray(die) && die.length === 2 && die.every(Number.isSafeInteger) && die[0] >= 1;
// A game can hold millions of dice, and a schema of tuples would copy each.
const diceSchema = z.custom<[sides: number, face: number][]>((dice) => Array.isArray(dice) && dice.every(isDie));
const rollsSchema = z.object({ first: whole, dice: diceSchema });
const lines = z.array(z.string());

const reportSchema = z.object({
  headline: z.string(),
  dice: z.string().optional(),
  reasons: lines.optional(),
  sections: z.array(z.object({ title: z.string(), lines })).optional(),
  pictures: z.array(pictureKey).max(1).optional(),
  next: z.string().optional(),
  footnote: z.string().optional(),
  tone: z.enum(['good', 'bad', 'secret', 'refusal']).optional(),
});

const entrySchema = z.object({
  at: whole.max(8e15),
  turn: whole,
  by: z.string().nullable(),
  automatic: z.boolean().optional(),
  setUp: z.boolean().optional(),
  facts: z.array(
    z.object({
      audience: z.union([z.literal('everyone'), lines.readonly()]),
      report: reportSchema,
      routine: z.boolean().optional(),
      kept: z.boolean().optional(),
    }),
  ),
  rolls: z.object({ nonce: z.string(), open: rollsSchema.optional(), secret: rollsSchema.optional() }).optional(),
});

const fileSchema = z.object({
  tallyho: z.int().min(1).max(FORMAT),
  title: z.string(),
  rules: z.string(),
  /** One for the game's first keys, and one more for each reopening. A key is there only once it is public. */
  keys: z.array(z.object({ open: keySchema, secret: keySchema })).min(1),
  seal: z.string(),
  log: z.array(entrySchema),
  /** What the caller could see of the game, in an export that is not complete. */
  view: z.unknown().optional(),
  /** The whole game, in one that is. */
  game: z.unknown().optional(),
});

export type GameFile = z.infer<typeof fileSchema>;

/** The same for any spacing or order of keys, so a file that an editor has saved again still matches. */
function checksum(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => (one < other ? -1 : 1)))
      : part;
  return hash('sha256', JSON.stringify(value, sorted));
}

export function writeGameFile(file: Omit<GameFile, 'tallyho'>): Uint8Array {
  const content = { tallyho: FORMAT, ...file };
  return Buffer.from(JSON.stringify({ ...content, checksum: checksum(content) }));
}

function checkDepth(value: unknown, depth: number): void {
  if (depth > DEEPEST) refuse(`The file is nested more than ${DEEPEST} deep, which no export is.`);
  if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) checkDepth(part, depth + 1);
}

function parsed(bytes: Uint8Array): Record<string, unknown> {
  const text = decode(bytes, `Use the .json file just as ${slash('/game export')} gave it.`);
  try {
    return { ...JSON.parse(text) };
  } catch {
    return refuse(
      `That is not a game’s .json file, or it has been cut short. ${slash('/game export')} gives one beside the battle report.`,
    );
  }
}

/** `intact` is whether the file is as it was exported. */
export function readGameFile(named: NamedFile, mostUnpacked?: number): GameFile & { intact: boolean } {
  const { checksum: stated, ...content } = parsed(unpacked(named, mostUnpacked));
  if (typeof content.tallyho !== 'number') refuse('That JSON file is not a Tallyho export.');
  if (content.tallyho > FORMAT) refuse('A newer Tallyho made that export. Update this one to read it.');
  checkDepth(content, 0);
  const { data, error } = fileSchema.safeParse(content);
  if (!data) refuse(`The export is damaged, at ${error.issues[0]?.path.join(' › ')}.`);
  return { ...data, intact: stated === checksum(content) };
}
