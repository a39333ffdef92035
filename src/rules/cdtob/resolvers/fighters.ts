import type { Dice } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { lostToFighter, type Quality } from './hit-results.ts';

export const PATROL_RADIUS = 12;

/** The patrols whose circles cover a target point. */
export interface Patrols {
  friendly: number;
  enemy: number;
}

/** Each friendly patrol cancels one enemy patrol, and any enemy left over bars the attack. */
export const barredBy = ({ friendly, enemy }: Patrols): boolean => enemy > friendly;

export interface Duellist {
  name: string;
  pilot: Quality;
}

/** Both fire at once, so both may fall. The first fighter's two dice are thrown first. */
export function fighterCombat(
  first: Duellist,
  second: Duellist,
  rules: Options,
  dice: Dice,
): { firstLost: boolean; secondLost: boolean } {
  const secondLost = lostToFighter(second.name, second.pilot, rules, dice);
  return { firstLost: lostToFighter(first.name, first.pilot, rules, dice), secondLost };
}
