import { does, listed, refuse, unitById } from '../../toolkit.ts';
import type { EpicPlay } from '../kit.ts';
import { everyWeapon, isEngaged, isOnTable, passengersOf, requireOnTable, reveal } from '../records/detachments.ts';
import { whyNoCombat } from '../resolvers/close-combat.ts';
import type { Mover } from '../resolvers/movement.ts';
import { type Elevation, isAirborne, isFlyingThruster, ORDER_NAMES, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';

export function moverOf(unit: Detachment, order: UnitOrder): Mover {
  const { kind, elevation, spent, reserve, profile } = unit;
  return { kind, elevation, order, spent, entering: reserve, move: profile.move, transport: profile.carries > 0 };
}

/** Why a unit cannot move now, whatever its order. Everyone can see these reasons. */
export function whyStuck(state: State, unit: Detachment): string | undefined {
  if (unit.kind !== 'floater' && isEngaged(state, unit))
    return `${does(unit.name, 'is', 'are')} held in close combat this turn.`;
  if (unit.moved) return `${does(unit.name, 'has', 'have')} had a move this turn.`;
  const first = state.units.filter((other) => unit.waitsFor.includes(other.id) && isOnTable(other) && !other.moved);
  if (first.length === 0 || unit.order === 'fall-back') return undefined;
  return `After a drawn dogfight the attacker moves first: ${unit.name} must wait for ${listed(first.map(({ name }) => name))}.`;
}

/** Why a unit that ends its move at this elevation may not engage that one, if it may not. */
export function whyNoCharge(unit: Detachment, elevation: Elevation, foe: Detachment): string | undefined {
  if (foe.seat === unit.seat) return `${does(foe.name, 'is', 'are')} on the same side.`;
  if (unit.kind === 'floater' && unit.fired.length > 0) return 'A Floater that has fired cannot start a close combat.';
  return whyNoCombat({ kind: unit.kind, elevation }, foe);
}

export function checkCharge(unit: Detachment, elevation: Elevation, foe: Detachment): void {
  const why = whyNoCharge(unit, elevation, requireOnTable(foe));
  if (why) refuse(why);
}

/** The elevation from which a flyer meets its foe. */
export function chargeElevation(unit: Detachment, foe: Detachment): Elevation {
  if (!isAirborne(unit)) return 'ground';
  return isAirborne(foe) ? foe.elevation : 'low';
}

/** Contact shows the defender's order, and gives the line that says so. A Thruster that is caught loses its move and its shot. */
export function makeContact(play: EpicPlay, unit: Detachment, foeId: string): string[] {
  const { state } = play;
  const foe = unitById(state, foeId);
  unit.foe = foe.id;
  unit.moved = true;
  reveal(state, foe);
  if (foe.kind !== 'floater') foe.moved = true;
  if (isFlyingThruster(foe)) foe.fired = everyWeapon(foe);
  play.reveal();
  return foe.order ? [`${does(foe.name, 'is', 'are')} on ${ORDER_NAMES[foe.order]}`] : [];
}

/** Records a finished move. A Floater that flies or climbs out of a close combat leaves its attackers with nobody to fight. */
export function finishMove(state: State, unit: Detachment, spent: number, elevation: Elevation): void {
  for (const other of state.units.filter(({ foe }) => foe === unit.id))
    if (spent > unit.spent || whyNoCombat(other, { kind: unit.kind, elevation })) other.foe = null;
  unit.moved = true;
  unit.spent = spent;
  for (const troops of passengersOf(state, unit)) troops.spent = Math.max(troops.spent, spent);
}

export function embark(troops: Detachment, transport: Detachment): void {
  troops.carrier = transport.id;
  troops.moved = true;
  transport.spent = Math.max(transport.spent, troops.spent);
}

export function disembark(troops: Detachment, transport: Detachment): void {
  troops.carrier = null;
  troops.at = { ...transport.at };
}
