import { type Dice, fold } from '../../../dice/dice.ts';
import { casualties, passes, type Victims } from './casualties.ts';
import { type Blow, combined, type Harm, harmOf, strike, UNHARMED } from './damage.ts';
import type { Band } from './flight.ts';

/** Added to every range between an aircraft and the ground. */
export const HEIGHT = 12;
export const AIRCRAFT_GUN = { range: 24, shots: 2 } as const;
export const FRONT_ARC = 45;

export const strafeNeeds = (band: Band): number => (band === 'fast' ? 6 : 5);

export function airToAirNeeds(range: number): number {
  if (range <= 6) return 4;
  return range <= 12 ? 5 : 6;
}

/** A natural 1 always misses. */
export const withBonus = (needs: number, bonus: number): number => Math.max(2, needs - bonus);

export const skillNeeds = (ballisticSkill: number): number => withBonus(7, ballisticSkill);

export interface Volley {
  shots: number;
  needs: number;
}

export interface AirResult {
  hits: number;
  harm: Harm;
}

/** Fire at an aircraft, from the ground or from the air: all the shots, then each hit in turn. */
export function fireAtAircraft({ shots, needs }: Volley, blow: Blow, dice: Dice): AirResult {
  const hits = passes(shots, needs, 'Hit', dice);
  const key = `blow ${blow.strength} ${blow.pilotToughness} ${blow.fast}`;
  const harm = fold<Harm>(dice, key, hits, UNHARMED, (soFar) => {
    const effect = dice.step(key, () => strike(blow, dice));
    const after = effect === 'no-effect' ? soFar : combined(soFar, harmOf(effect));
    // Lesser damage no longer matters to an aircraft that is going down.
    return after.doom ? harmOf(after.doom) : after;
  });
  return { hits, harm };
}

export interface GroundResult {
  hits: number;
  /** Absent when no target was described. */
  lost?: number;
}

export function fireAtGround(volley: Volley, strength: number, victims: Victims | undefined, dice: Dice): GroundResult {
  const hits = passes(volley.shots, volley.needs, 'Hit', dice);
  return victims ? { hits, lost: casualties(hits, strength, victims, dice) } : { hits };
}
