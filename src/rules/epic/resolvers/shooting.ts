import { type Dice, fold, plural } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { Effect } from '../records/profiles.ts';
import type { Hull } from './terms.ts';

/** All the dice that one kind of weapon throws at a target. */
export interface Salvo {
  weapon: string;
  dice: number;
  needs: number;
  modifier: number;
  effect: Effect;
}

export interface Victim {
  models: number;
  /** 0 for none. */
  save: number;
  hull: Hull;
  airborne: boolean;
  /** Passengers aboard. */
  stands: number;
}

export interface Harm {
  hit: boolean;
  lost: number;
  /** The bearing on which a redirected flyer goes on. */
  redirected?: number;
}

export interface Drift {
  bearing: number;
  distance: number;
}

/** Past 6+, a 6 is rolled again: 7+ needs a 4, 8+ a 5 and 9+ another 6. */
function rollToHit({ weapon, dice: count, needs }: Salvo, options: Options, dice: Dice): number {
  const hits = dice.successes(count, 6, (face) => face >= Math.min(needs, 6), `${weapon} ${needs}+`);
  if (needs <= 6 || options['six-always-hits']) return hits;
  return dice.successes(hits, 6, (face) => face >= needs - 3, `Sixes again ${needs - 3}+`);
}

function failsSave(save: number, modifier: number, dice: Dice): boolean {
  const needs = save - modifier;
  if (save === 0 || needs > 6) return true;
  const saved = dice.successes(1, 6, (face) => face >= needs, `Save ${Math.max(needs, 1)}+`) > 0;
  dice.means(saved ? 'saved' : 'failed');
  return !saved;
}

export function airshipLocation(options: Options, dice: Dice): 'gas bag' | 'gondola' | 'engine' {
  const face = dice.roll(6, 'Airship table');
  const location =
    face <= options['gas-bag-up-to'] ? 'gas bag' : face <= options['gondola-up-to'] ? 'gondola' : 'engine';
  dice.means(location);
  return location;
}

export function hitKills({ save, hull }: Victim, modifier: number, options: Options, dice: Dice): boolean {
  const location = hull === 'airship' ? airshipLocation(options, dice) : 'gondola';
  return location === 'engine' || (location === 'gondola' && failsSave(save, modifier, dice));
}

function fireSalvo(harm: Harm, salvo: Salvo, victim: Victim, options: Options, dice: Dice): Harm {
  const hits = rollToHit(salvo, options, dice);
  dice.means(plural(hits, 'hit'));
  if (hits === 0) return harm;
  const struck = { ...harm, hit: true };
  if (salvo.effect === 'damage') {
    const key = `saves at ${salvo.modifier} of ${JSON.stringify(victim)} from ${harm.lost}`;
    const takeHit = (lost: number): number =>
      lost < victim.models && hitKills(victim, salvo.modifier, options, dice) ? lost + 1 : lost;
    return { ...struck, lost: fold(dice, key, hits, harm.lost, takeHit) };
  }
  if (!victim.airborne || salvo.effect === 'immobilise') return struck;
  if (salvo.effect === 'ground') return { ...struck, lost: Math.min(victim.models, harm.lost + hits) };
  return { ...struck, redirected: dice.scatter().bearing() };
}

/** Weapon by weapon: its dice to hit, then a save for each hit until no model is left. */
export function shoot(salvos: readonly Salvo[], victim: Victim, options: Options, dice: Dice): Harm {
  return fold<Harm>(dice, JSON.stringify([salvos, victim]), salvos.length, { hit: false, lost: 0 }, (harm, index) => {
    const salvo = salvos[index];
    return salvo && harm.lost < victim.models ? fireSalvo(harm, salvo, victim, options, dice) : harm;
  });
}

/** What follows from losing models: where an airship falls, and how many of the stands aboard die with them. */
export interface Loss {
  models: number;
  drift?: Drift;
  stands: number;
}

/** Our house rule: nobody gets out of a transport lost in the air, and each stand has a chance on the ground. */
export function lossOf(victim: Victim, models: number, options: Options, dice: Dice): Loss {
  const trapped = Math.round((victim.stands * models) / victim.models);
  const needs = options['passenger-save'];
  const saved = victim.airborne ? 0 : dice.successes(trapped, 6, (face) => face >= needs, `Passengers ${needs}+`);
  const loss = { models, stands: trapped - saved };
  if (models === 0 || victim.hull !== 'airship' || !victim.airborne) return loss;
  const bearing = dice.scatter().bearing();
  return { ...loss, drift: { bearing, distance: dice.total(options['wreck-dice'], 6, 'Wreck, in cm') } };
}
