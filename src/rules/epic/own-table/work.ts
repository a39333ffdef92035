// What a seat may still have to do. It is all judged from what the table can see, so being asked gives nothing away.
import type { SeatId } from '../../toolkit.ts';
import { gunnerOf } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { carrierOf, enemiesOf, isEngaged, isInert, isOnTable, unitsOf, whyNoRoom } from '../records/detachments.ts';
import { ordersFor } from '../resolvers/movement.ts';
import { segmentOf, whySilent } from '../resolvers/targeting.ts';
import { isAirborne, isFlyer, isLandedThruster } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { phaseOf } from '../state.ts';
import { threatens } from './flight.ts';

export const canFlee = (unit: Detachment): boolean =>
  isOnTable(unit) && unit.profile.move > 0 && !isLandedThruster(unit);

/** The units that have yet to fall back, which they do before any other moves. */
export const fleeing = ({ units }: State): Detachment[] =>
  units.filter((unit) => unit.order === 'fall-back' && !unit.moved && canFlee(unit));

export function mayUnload(state: State, seat: SeatId): Detachment[] {
  return unitsOf(state, seat).filter((troops) => {
    const transport = carrierOf(state, troops);
    if (!transport || !isOnTable(transport) || troops.moved) return false;
    return !isAirborne(transport) || troops.kind === 'jump-troops';
  });
}

export function mayBoard(state: State, seat: SeatId): { troops: Detachment; transport: Detachment }[] {
  const units = unitsOf(state, seat).filter(isOnTable);
  return units
    .filter((transport) => transport.profile.carries > 0 && !isAirborne(transport))
    .flatMap((transport) =>
      units
        .filter((troops) => !whyNoRoom(state, transport, troops) && !isEngaged(state, troops))
        .map((troops) => ({ troops, transport })),
    );
}

/** The units that may shoot in this segment. Their target may be one that the game does not track. */
export function mayShoot(table: EpicTable, seat: SeatId): Detachment[] {
  const { view, options } = table;
  const { kind: segment } = phaseOf(view);
  const flyers = enemiesOf(view, seat).filter(isFlyer);
  return unitsOf(view, seat).filter((unit) => {
    // An unarmed unit may have a special attack.
    if (!isOnTable(unit) || isInert(unit) || unit.fired.length >= Math.max(1, unit.profile.weapons.length))
      return false;
    if (unit.kind === 'thruster' && isAirborne(unit) && unit.order !== 'first-fire') return false;
    const orders = unit.order ? [unit.order] : ordersFor({ ...unit, transport: unit.profile.carries > 0 });
    const segments = orders
      .map((order) => gunnerOf(unit, order))
      .filter((gunner) => !whySilent(gunner, options))
      .map(segmentOf);
    if (segments.some((own) => own === segment)) return true;
    return segments.includes('first-fire') && flyers.some((flyer) => threatens(table, unit, flyer, false));
  });
}
