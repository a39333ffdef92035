import type { Dice } from '../../toolkit.ts';

export type Landing = { result: 'on-target' } | { result: 'scattered'; bearing: number; inches: number };
type Fall = { result: 'dud' } | Landing;

/** A grenade or a bomb. Nothing may be dropped at fast speed. */
export function drop(band: 'slow' | 'medium', dice: Dice): Fall {
  const scatter = dice.scatter();
  const distance = dice.artillery();

  if (distance === 'misfire') return { result: 'dud' };
  if (band === 'slow' && scatter.hit) return { result: 'on-target' };
  dice.means(band === 'slow' ? 'halved at slow speed' : 'in full at medium speed');
  // At medium speed even a HIT scatters, along the small arrow on that face.
  return { result: 'scattered', bearing: scatter.bearing(), inches: band === 'slow' ? distance / 2 : distance };
}

export function crash(hitFallsOnTheSpot: boolean, dice: Dice): Landing {
  const scatter = dice.scatter();
  const inches = dice.total(3, 6, 'Distance');

  if (scatter.hit && hitFallsOnTheSpot) return { result: 'on-target' };
  return { result: 'scattered', bearing: scatter.bearing(), inches };
}
