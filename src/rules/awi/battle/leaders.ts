import type { SeatId } from '../../../engine/facts.ts';
import { unitById, unitsOfKind } from '../../../engine/units.ts';
import { range } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { AwiTable, Leader, State, Troops } from '../state.ts';
import { leaderOf, requireTurn, sideOf } from '../troops.ts';
import { at, enemyIsClose, type Ground, groundOf } from './ground.ts';

export const anyRolled = (state: State, seat: SeatId): boolean =>
  unitsOfKind(state, 'unit').some((unit) => unit.seat === seat && unit.activated);

function rideTo({ state }: Ground, leader: Leader, unit: Troops): number {
  const from = leader.with ? at(unitById(state, leader.with, 'unit')) : leader.at;
  return from ? range(from, at(unit)) : 0;
}

export function checkRide(table: AwiTable, leader: Leader, unit: Troops): void {
  requireTurn(table, leader.seat);
  if (anyRolled(table.view, leader.seat)) refuse('Leaders move before any of their side rolls. Wait until next turn.');
  const [inches, most] = [rideTo(groundOf(table), leader, unit), table.options['leader-move']];
  if (inches > most)
    refuse(`${unit.name} is ${inches}″ from ${leader.name}, who can ride ${most}″. Choose a nearer unit.`);
}

/** The leaders who may still ride this turn. */
export function freeLeaders({ state }: Ground, seat: SeatId): Leader[] {
  return anyRolled(state, seat) ? [] : unitsOfKind(state, 'leader').filter((each) => each.seat === seat && !each.used);
}

/** How much a unit would gain from a sure action. */
export function needOf(ground: Ground, unit: Troops): number {
  const engaged = enemyIsClose(ground, unit) ? 1 : 0;
  return unit.disruption + Number(unit.disordered) + engaged + (5 - unit.quality) / 2 - (unit.arm === 'guns' ? 2 : 0);
}

/** The units that a leader could join, the neediest first. */
export function unitsToJoin(ground: Ground, leader: Leader): Troops[] {
  return sideOf(ground.state, leader.seat)
    .filter((unit) => !leaderOf(ground.state, unit) && rideTo(ground, leader, unit) <= ground.options['leader-move'])
    .sort((a, b) => needOf(ground, b) - needOf(ground, a));
}
