import type { Spot } from './scene.ts';

const ROUNDS = 24;
/** Successive multiples of it never line up, so things on one spot part in different directions. */
const GOLDEN_ANGLE = 2.4;

/** Where to draw things so that their centres are `gap` apart, each as near its own spot as that allows. */
export function fanOut(spots: readonly Spot[], gap: number): Spot[] {
  const places = spots.map(({ x, y }) => ({ x, y }));
  for (let round = 0, moved = true; moved && round < ROUNDS; round++) {
    moved = false;
    for (const [index, one] of places.entries()) {
      for (const other of places.slice(0, index)) {
        const apart = Math.hypot(one.x - other.x, one.y - other.y);
        if (apart >= gap * 0.98) continue;
        const angle = apart === 0 ? index * GOLDEN_ANGLE : Math.atan2(one.y - other.y, one.x - other.x);
        const [dx, dy] = [(Math.cos(angle) * (gap - apart)) / 2, (Math.sin(angle) * (gap - apart)) / 2];
        Object.assign(one, { x: one.x + dx, y: one.y + dy });
        Object.assign(other, { x: other.x - dx, y: other.y - dy });
        moved = true;
      }
    }
  }
  return places;
}
