import { type Dice, signed } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { MOST_DP } from './pool.ts';

// The author gives no rules for fire or melee. All of this file is our house rules.

export const ARMS = ['foot', 'horse', 'guns'] as const;
export type Arm = (typeof ARMS)[number];

export const reachOf = (arm: Arm, options: Options): number =>
  arm === 'guns' ? options['gun-range'] : options['musket-range'];

export interface Volley {
  dice: number;
  hitOn: number;
}

export function volleyOf(figures: number | undefined, cover: boolean, options: Options): Volley {
  const perDie = options['figures-per-die'];
  return {
    dice: perDie > 0 && figures ? Math.max(1, Math.floor(figures / perDie)) : options['volley-dice'],
    hitOn: cover ? options['cover-hit-on'] : options['hit-on'],
  };
}

/** The DP that a volley gives. */
export function fire({ dice: count, hitOn }: Volley, dice: Dice): number {
  return dice.successes(count, 6, (face) => face >= hitOn, 'Volley');
}

interface Fighter {
  name: string;
  quality: number;
  disruption: number;
  disordered: boolean;
  charging?: boolean;
  flank?: boolean;
}

export interface Melee {
  attacker: Fighter;
  defender: Fighter;
  options: Options;
}

export interface MeleeResult {
  totals: [attacker: number, defender: number];
  loser: 'attacker' | 'defender' | null;
  destroyed: boolean;
}

function modifiers(fighter: Fighter, options: Options): [why: string, value: number][] {
  const all: [string, number][] = [
    ['quality', fighter.quality],
    [`for ${fighter.disruption} DP`, -Math.floor(fighter.disruption / options['dp-per-penalty'])],
    ['charging', fighter.charging ? options['charge-bonus'] : 0],
    ['flank', fighter.flank ? options['flank-bonus'] : 0],
    ['disordered', fighter.disordered ? -options['disorder-penalty'] : 0],
  ];
  return all.filter(([, value]) => value !== 0);
}

export function describeModifiers(fighter: Fighter, options: Options): string {
  const parts = modifiers(fighter, options).map(([why, value]) => `${signed(value)} ${why}`);
  return `${fighter.name}: ${parts.join(', ')}`;
}

export function fight(melee: Melee, dice: Dice): MeleeResult {
  const score = (fighter: Fighter): number =>
    modifiers(fighter, melee.options).reduce((sum, [, value]) => sum + value, dice.roll(6, fighter.name));
  const totals: MeleeResult['totals'] = [score(melee.attacker), score(melee.defender)];

  if (totals[0] === totals[1]) return { totals, loser: null, destroyed: false };
  const loser = totals[0] < totals[1] ? 'attacker' : 'defender';
  return { totals, loser, destroyed: melee[loser].disruption >= MOST_DP };
}
