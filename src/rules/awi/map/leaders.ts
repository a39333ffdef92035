import { does, range, refuse, type SeatId, unitById, unitsOfKind } from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { leaderOf, requireTurn, troopsOf } from '../records/troops.ts';
import type { Leader, State, Troops } from '../state.ts';
import { at, type Battle, battleOf, enemyIsClose } from './ground.ts';

export const anyRolled = (state: State, seat: SeatId): boolean =>
  unitsOfKind(state, 'unit').some((unit) => unit.seat === seat && unit.activated);

function rideTo({ state }: Battle, leader: Leader, unit: Troops): number {
  const from = leader.with ? at(unitById(state, leader.with, 'unit')) : leader.at;
  return from ? range(from, at(unit)) : 0;
}

export function checkRide(table: AwiTable, leader: Leader, unit: Troops): void {
  requireTurn(table, leader.seat);
  if (anyRolled(table.view, leader.seat)) refuse('Leaders move before any of their side rolls. Wait until next turn.');
  const [inches, most] = [rideTo(battleOf(table), leader, unit), table.options['leader-move']];
  if (inches > most)
    refuse(
      `${does(unit.name, 'is', 'are')} ${inches}″ from ${leader.name}, who can ride ${most}″. Choose a nearer unit.`,
    );
}

/** The leaders who may still ride this turn. */
export function freeLeaders({ state }: Battle, seat: SeatId): Leader[] {
  return anyRolled(state, seat) ? [] : unitsOfKind(state, 'leader').filter((each) => each.seat === seat && !each.used);
}

/** How much a unit would gain from a sure action. */
export function needOf(battle: Battle, unit: Troops): number {
  const engaged = enemyIsClose(battle, unit) ? 1 : 0;
  return unit.disruption + Number(unit.disordered) + engaged + (5 - unit.quality) / 2 - (unit.arm === 'guns' ? 2 : 0);
}

/** The units that a leader could join, the neediest first. */
export function unitsToJoin(battle: Battle, leader: Leader): Troops[] {
  return troopsOf(battle.state, leader.seat)
    .filter((unit) => !leaderOf(battle.state, unit) && rideTo(battle, leader, unit) <= battle.options['leader-move'])
    .sort((a, b) => needOf(battle, b) - needOf(battle, a));
}
