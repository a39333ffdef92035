import { plural } from '../../toolkit.ts';
import { FULL_POOL, type Pool, type PoolRoll } from '../resolvers/pool.ts';

/** `lostFor` is what has shrunk the pool, such as `2 DP`. */
export function describePool({ dice, quality }: Pool, lostFor: string): string {
  const fewer = dice < FULL_POOL ? ` (${FULL_POOL - dice} fewer for ${lostFor})` : '';
  return `Quality ${quality}: ${plural(dice, 'die', 'dice')}${fewer}, passing on ${quality === 1 ? '1' : `1–${quality}`}`;
}

export function describeVerdict({ verdict, actions }: PoolRoll): string {
  if (verdict === 'more-sixes') return 'More sixes than passes';
  if (verdict === 'tie') return 'As many sixes as passes: no action at all, not even a free shot';
  if (verdict === 'free-shot') return 'No passes: no actions, but one free shot at an enemy in range to the front';
  if (actions === 3) return 'All six dice pass: three actions';
  return actions === 2 ? 'Three to five passes give two actions' : 'One or two passes give one action';
}

/** The row in the odds for a roll that does not have more sixes than passes. */
export function verdictLabel({ verdict, actions }: PoolRoll): string {
  if (verdict === 'acts') return plural(actions, 'action');
  return verdict === 'free-shot' ? 'Free shot only' : 'Frozen';
}
