import { type Dice, fold, within } from '../../toolkit.ts';
import { casualties, passes, type Victims } from './casualties.ts';
import { type Blow, combined, type Harm, harmOf, strike, UNHARMED } from './damage.ts';
import type { Band } from './flight.ts';

/** Added to every range between an aircraft and the ground. */
export const HEIGHT = 12;
export const AIRCRAFT_GUN = { range: 24, shots: 2 } as const;
export const FRONT_ARC = 45;

export const strafeNeeds = (band: Band): number => (band === 'fast' ? 6 : 5);

export function airToAirNeeds(range: number): number {
  if (within(range, 6)) return 4;
  return within(range, 12) ? 5 : 6;
}

/** A natural 1 always misses. */
export const withBonus = (needs: number, bonus: number): number => Math.max(2, needs - bonus);

export const skillNeeds = (ballisticSkill: number): number => withBonus(7, ballisticSkill);

export interface Volley {
  shots: number;
  needs: number;
  strength: number;
}

/** An aircraft takes hits on its armour, and anything else as wounds. With neither, only the hits are counted. */
export interface Target {
  airframe?: Omit<Blow, 'strength'>;
  victims?: Victims;
  /** Set when survivors of a hit must pass a test on 2d6 or be pinned. */
  leadership?: number;
}

export interface Toll {
  hits: number;
  harm?: Harm;
  lost?: number;
  pinned?: boolean;
}

function harmFrom(hits: number, blow: Blow, dice: Dice): Harm {
  const key = `blow ${blow.strength} ${blow.pilotToughness} ${blow.fast}`;
  return fold<Harm>(dice, key, hits, UNHARMED, (soFar) => {
    const effect = dice.step(key, () => strike(blow, dice));
    const after = effect === 'no-effect' ? soFar : combined(soFar, harmOf(effect));
    // Lesser damage no longer matters to an aircraft that is going down.
    return after.doom ? harmOf(after.doom) : after;
  });
}

function takeHits(hits: number, strength: number, { airframe, victims, leadership }: Target, dice: Dice): Toll {
  if (airframe) return { hits, harm: harmFrom(hits, { ...airframe, strength }, dice) };
  if (!victims) return { hits };
  const lost = casualties(hits, strength, victims, dice);
  if (leadership === undefined || hits === 0 || lost === victims.models) return { hits, lost };

  const pinned = dice.step(`pinning ${leadership}`, () => dice.total(2, 6, 'Pinning') > leadership);
  dice.means(`${pinned ? 'over' : 'within'} Leadership ${leadership}`);
  return { hits, lost, pinned };
}

/** All the shots, then what each hit does. */
export function fire({ shots, needs, strength }: Volley, target: Target, dice: Dice): Toll {
  return takeHits(passes(shots, needs, 'Hit', dice), strength, target, dice);
}

export interface Blast {
  strength: number;
  /** Models wholly and partly under the marker. */
  under: number;
  partly: number;
  partlyNeeds: number;
}

export function explode({ strength, under, partly, partlyNeeds }: Blast, target: Target, dice: Dice): Toll {
  return takeHits(under + passes(partly, partlyNeeds, 'Partly covered, hit', dice), strength, target, dice);
}
