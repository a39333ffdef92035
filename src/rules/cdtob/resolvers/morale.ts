import type { Dice } from '../../toolkit.ts';
import type { Options } from '../options.ts';

export const MORALE_RADIUS = 12;
export const AIR_STRIKE_MORALE = -2;

export type MoraleResult = 'holds' | 'pinned' | 'forced back' | 'routs';

/** Our stand-in for the parent game's test: a d10 at or under the rating, and worse the more it fails by. */
export function moraleTest(rating: number, rules: Options, dice: Dice): MoraleResult {
  const margin = dice.roll(10, 'Morale') - rating;
  dice.means(`holds on ${rating} or less`);
  if (margin <= 0) return 'holds';
  if (margin >= rules['rout-margin']) return 'routs';
  return margin >= rules['fall-back-margin'] ? 'forced back' : 'pinned';
}

export const USUAL_MORALE = 8;
