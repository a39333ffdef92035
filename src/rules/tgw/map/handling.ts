import { type SeatId, unitsOfKind } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { isLost } from '../records/aircraft.ts';
import type { Ground, StandingOrders } from '../state.ts';

export const troopsOf = ({ view }: TgwTable, seat: SeatId): Ground[] =>
  unitsOfKind(view, 'troops').filter((troops) => troops.seat === seat && !isLost(troops));

/** Troops fire by themselves, so that a game never waits for that alone, unless the players run a ground war. */
export function ordersOf({ standing, options, bots }: TgwTable, seat: SeatId): StandingOrders {
  if (bots.includes(seat)) return { flying: 'auto', attacks: 'auto', troops: 'auto' };
  return { flying: 'ask', attacks: 'ask', troops: options['ground-war'] ? 'ask' : 'auto', ...standing(seat) };
}

export const commandsTroops = (table: TgwTable, seat: SeatId): boolean =>
  ordersOf(table, seat).troops === 'ask' && troopsOf(table, seat).length > 0;
