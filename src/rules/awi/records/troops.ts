import {
  activeSeat,
  actor,
  agreeing,
  type Choice,
  does,
  refuse,
  type SeatId,
  slash,
  unitsOfKind,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { AwiTable } from '../kit.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import { type Command, FRESH_TURN, type Leader, type State, type Troops } from '../state.ts';

export const livingTroops = (state: State): Troops[] => unitsOfKind(state, 'unit').filter(({ lost }) => !lost);
export const troopsOf = (state: State, seat: SeatId): Troops[] =>
  livingTroops(state).filter((unit) => unit.seat === seat);

export const troopsAgainst = (table: AwiTable, seat: SeatId): Troops[] =>
  livingTroops(table.view).filter((unit) => table.areEnemies(unit.seat, seat));

export function leaderOf(state: State, { id }: Troops): Leader | undefined {
  return unitsOfKind(state, 'leader').find((leader) => leader.with === id);
}

export function inPlay(unit: Troops): Troops {
  return unit.lost
    ? refuse(`${does(unit.name, 'has', 'have')} been destroyed, and ${agreeing(unit.name, 'takes')} no further part.`)
    : unit;
}

export const ownTroops = (table: AwiTable, typed: string | undefined): Troops =>
  inPlay(actor(table, typed, 'unit', 'unit'));

export function requireTurn({ view, scenario }: AwiTable, seat: SeatId): void {
  const active = activeSeat(view);
  if (active !== undefined && active !== seat)
    refuse(`It is ${active}’s turn.${scenario ? ` ${slash('/awi standing')} leaves orders for yours.` : ''}`);
}

/** Gives DP, and says where that leaves the unit. */
export function disrupt(unit: Troops, points: number): string {
  unit.disruption = Math.min(MOST_DP, unit.disruption + points);
  const warning = unit.disruption === MOST_DP ? ': more sixes than passes, or a lost melee, will destroy it' : '';
  return `${unit.name} now ${agreeing(unit.name, 'has', 'have')} ${unit.disruption} DP${warning}`;
}

export function releaseLeader(state: State, unit: Troops): void {
  const leader = leaderOf(state, unit);
  if (leader) Object.assign(leader, { with: null, at: unit.at });
}

export function destroy(state: State, unit: Troops): void {
  Object.assign(unit, FRESH_TURN, { lost: true, contact: undefined });
  releaseLeader(state, unit);
}

/** The units that have yet to roll this turn, those of the same brigade first. */
export function stillToRoll(state: State, { seat, brigade }: Pick<Troops, 'seat' | 'brigade'>): Troops[] {
  return troopsOf(state, seat)
    .filter(({ activated }) => !activated)
    .sort((a, b) => Number(b.brigade === brigade) - Number(a.brigade === brigade));
}

export const rollChoice = ({ id, name }: Troops): Choice => button(`Roll for ${name}`, 'activate', { unit: id });

/** A side's units and commands that are still in the game. */
export const forcesOf = (state: State, seat: SeatId): (Troops | Command)[] => [
  ...troopsOf(state, seat),
  ...unitsOfKind(state, 'command').filter((command) => command.seat === seat && command.losses < command.size),
];

export const unrolled = (state: State, seat: SeatId): (Troops | Command)[] =>
  forcesOf(state, seat).filter(({ activated }) => !activated);
