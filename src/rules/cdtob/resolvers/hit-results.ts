import { type Dice, signed } from '../../toolkit.ts';
import type { Options } from '../options.ts';

export const QUALITIES = ['green', 'trained', 'regular', 'experienced', 'veteran', 'elite'] as const;
export type Quality = (typeof QUALITIES)[number];

/** Mildest first. */
export const HIT_RESULTS = ['no effect', 'forced back', 'eliminated'] as const;
export type HitResult = (typeof HIT_RESULTS)[number];

/** One roll on the parent game's hit results table. `modifier` is penetration less armour. */
export function hitResult(quality: Quality, modifier: number, rules: Options, dice: Dice, stand?: string): HitResult {
  return dice.step(`result ${quality} ${modifier}`, () => {
    const face = dice.roll(10, stand ? `Result on ${stand}` : 'Result');
    const result = readTable(face, modifier, quality, rules);
    if (modifier !== 0) dice.means(`${signed(modifier)} for penetration against armour`);
    dice.means(whyResult(result, face + modifier, quality, rules));
    return result;
  });
}

function whyResult(result: HitResult, total: number, quality: Quality, rules: Options): string {
  const [back, eliminated] = [rules[`${quality}-forced-back`], rules[`${quality}-eliminated`]];
  if (result === 'eliminated') return total >= eliminated ? `eliminated on ${eliminated}+` : 'a 10 always eliminates';
  if (result === 'forced back') return `forced back on ${back}+, short of ${eliminated}`;
  return total < back ? `no effect under ${back}` : 'a 1 never has any effect';
}

function readTable(face: number, modifier: number, quality: Quality, rules: Options): HitResult {
  if (face === 1 && rules['result-1-harmless']) return 'no effect';
  if (face === 10 && rules['result-10-eliminates']) return 'eliminated';
  if (face + modifier >= rules[`${quality}-eliminated`]) return 'eliminated';
  return face + modifier >= rules[`${quality}-forced-back`] ? 'forced back' : 'no effect';
}

/** After an unsaved 10 from flak. */
export function lostToFlak(pilot: Quality, rules: Options, dice: Dice): boolean {
  return shotDown(dice.roll(10, 'Loss'), pilot, rules, dice);
}

/** The lower of an enemy fighter's two dice, read on this pilot's row. */
export function lostToFighter(name: string, pilot: Quality, rules: Options, dice: Dice): boolean {
  return dice.step(`duel ${pilot}`, () => shotDown(Math.min(...dice.pool(2, 10, `At ${name}`)), pilot, rules, dice));
}

function shotDown(face: number, pilot: Quality, rules: Options, dice: Dice): boolean {
  const lost = readTable(face, 0, pilot, rules) === 'eliminated';
  dice.means(lost ? 'shot down' : 'survives');
  return lost;
}
