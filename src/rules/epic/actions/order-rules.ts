import { type Choice, does, held, optionName, refuse } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { orderOf } from '../records/detachments.ts';
import { ordersFor, whyNoOrder } from '../resolvers/movement.ts';
import { isAirborne, isFlyer, ORDER_NAMES, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { moverOf } from './moving.ts';

export const ordersOpenTo = (unit: Detachment): UnitOrder[] => ordersFor(moverOf(unit, 'advance'));

function meaningOf(unit: Detachment, order: UnitOrder): string {
  if (order === 'fall-back') return 'head for home';
  if (order === 'first-fire') return !isFlyer(unit) ? 'stay, and fire early' : isAirborne(unit) ? 'land' : 'take off';
  if (isFlyer(unit) && !isAirborne(unit)) return 'hold, and fire';
  if (order === 'advance') return isFlyer(unit) ? 'fly, and fire' : 'move, and fire late';
  return unit.kind === 'thruster' ? 'dogfight' : 'run, or close combat';
}

/** An order with what it means for this unit, such as `First Fire (land)`. */
export const orderLabel = (unit: Detachment, order: UnitOrder): string =>
  `${ORDER_NAMES[order]} (${meaningOf(unit, order)})`;

export function checkOrder(unit: Detachment, order: UnitOrder): void {
  if ((order === 'fall-back') !== (unit.nerve === 'falling-back'))
    refuse(
      order === 'fall-back'
        ? 'Fall Back comes only of a failed morale test.'
        : `${does(unit.name, 'is', 'are')} falling back, and can take no other order before rallying.`,
    );
  const why = whyNoOrder(moverOf(unit, order), order);
  if (why) refuse(why);
}

/** The order that a unit acts on: the one it was given, or, if it has none, the one typed now. `again` asks for it. */
export function actingOrder(
  table: EpicTable,
  unit: Detachment,
  input: { order?: UnitOrder },
  again: (label: string, order: UnitOrder) => Choice,
): UnitOrder {
  const given = orderOf(table.view, unit) ?? (unit.nerve === 'falling-back' ? 'fall-back' : undefined);
  if (given) return held(unit, 'order', given, input.order);
  if (!input.order) {
    const choices = ordersOpenTo(unit).map((order) => again(orderLabel(unit, order), order));
    refuse(`${does(unit.name, 'has', 'have')} no order this turn. Say which with ${optionName('order')}.`, choices);
  }
  checkOrder(unit, input.order);
  return input.order;
}
