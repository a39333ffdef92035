// Whether the sequence of play has reached an order.
import { type SeatId, speaksFor, unitById } from '../../toolkit.ts';
import type { Gunner } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { segmentOf } from '../resolvers/targeting.ts';
import type { Body } from '../resolvers/terms.ts';
import { type Detachment, phaseOf, stepOf } from '../state.ts';
import { firesNow, hasGo, isFirePhase } from '../turn-order.ts';
import { fleeing } from './work.ts';

/** Loading and unloading are part of a seat's movement, and take no go of their own. */
export const isMoving = ({ view }: EpicTable, seat: SeatId): boolean =>
  stepOf(view)?.kind === 'movement' && !phaseOf(view).done.includes(seat) && fleeing(view).length === 0;

export function moveIsDue(table: EpicTable, unit: Detachment): boolean {
  if (stepOf(table.view)?.kind === 'movement' && fleeing(table.view).includes(unit)) return true;
  return isMoving(table, unit.seat) && hasGo(table, unit.seat);
}

/** The End phase may pass unasked, so its claims stay open during the next orders. Only a rival can lose by an early one. */
export function mayClaimNow({ view, viewer, playing, turn }: EpicTable, seat: SeatId): boolean {
  const kind = stepOf(view)?.kind;
  if (kind === 'end' || kind === 'morale' || (kind === 'orders' && turn > 1)) return true;
  return playing.every((side) => side === seat || speaksFor(viewer, side));
}

/** A firer that the game does not track has no place in the sequence, and fires when its target's seat says. */
export function shotIsDue(table: EpicTable, gunner: Gunner, target: Body & { id?: string }, snap: boolean): boolean {
  if (gunner.id === undefined) return true;
  const { view } = table;
  const step = stepOf(view);
  if (snap && step?.kind === 'snap') return step.unit === target.id;
  if (snap) {
    // The moves of all but Thrusters need not be entered, and snap fire at a ground unit is asked about only if it charges.
    const mover = view.units.find(({ id }) => id === target.id);
    const mayBeMoving = !mover || (mover.kind !== 'thruster' && !(mover.kind === 'floater' && mover.moved));
    return step?.kind === 'movement' && mayBeMoving;
  }
  if (segmentOf(gunner) === 'flight') return step?.kind === 'strafe' && step.unit === gunner.id;
  return isFirePhase(view) && firesNow(view, gunner, target) && hasGo(table, unitById(view, gunner.id).seat);
}
