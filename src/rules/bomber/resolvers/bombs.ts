import type { Dice } from '../../toolkit.ts';

export const STICKS = 7;

export const BUILDINGS = ['factory', 'rail-yard', 'housing', 'church', 'hospital'] as const;
export type Building = (typeof BUILDINGS)[number];

/** Hexes ahead of the aircraft; negative when it lies behind. */
export const launchOffset = (speed: number, height: number): number => speed - height;

/** How far the tiddlywinks would have to be flicked. Height keeps it long, however near the aim. */
export const flickLength = (distance: number, height: number): number => Math.max(distance, Math.ceil(height / 2));

export const missBy = (face: number, flick: number, divisor: number): number => Math.floor((face * flick) / divisor);

/** How many hexes each stick falls from the aim, nearest first. */
export function stickMisses(flick: number, divisor: number, dice: Dice): number[] {
  const misses = dice.pool(STICKS, 6, 'Sticks').map((face) => missBy(face, flick, divisor));
  dice.means(`each × ${flick} ÷ ${divisor}, rounded down`);
  return misses;
}

/** Which hex of its ring a stick falls in, counted clockwise from 0. */
export const placeInRing = (miss: number, dice: Dice): number =>
  miss === 0 ? 0 : dice.roll(6 * miss, `Direction D${6 * miss}`) - 1;
