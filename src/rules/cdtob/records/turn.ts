import { type SeatId, someNames, unitsOfKind } from '../../toolkit.ts';
import type { Decision, State, Step } from '../state.ts';
import { overTable } from './sorties.ts';
import { has, standsInPlay } from './stands.ts';

/** A turn's steps after the arrivals, given side A and then B on the ground and in the air. */
export function stepsOfTurn(ground: readonly SeatId[], air: readonly SeatId[]): Step[] {
  const each = (order: readonly SeatId[], ...kinds: Decision['kind'][]): Step[] =>
    order.flatMap((seat) => kinds.map((kind) => ({ kind, seat })));
  // Where the rules leave the order open, a side that has just acted goes again, which saves a wait.
  return [
    ...each(ground.toReversed(), 'spot', 'smoke'),
    ...each(ground, 'move'),
    ...each(air, 'fighters'),
    ...each(air, 'attack'),
    ...each(air.toReversed(), 'divert'),
    { kind: 'strikes' },
    ...each(air, 'fire'),
    { kind: 'command' },
  ];
}

/** Every aircraft lasts one turn, and so do smoke, suppression and the strike's effect on morale. */
export function clearTurn(state: State): void {
  for (const aircraft of unitsOfKind(state, 'aircraft')) aircraft.sortie = null;
  for (const stand of unitsOfKind(state, 'stand')) stand.marks = [];
  state.sides = state.sides.map(({ passed, ...side }) => ({ ...side, smoke: null }));
  state.initiative = null;
  state.arrivalsRolled = false;
}

/** The models and counters that players have to see to as a turn ends. */
export function tidyingUp(state: State, turn: number): string[] {
  const stands = standsInPlay(state);
  const lines: [string, string[]][] = [
    ['Leaving the table', overTable(state).map(({ name }) => name)],
    ['No longer suppressed', stands.filter((stand) => has(stand, 'suppressed')).map(({ name }) => name)],
    ['No longer pinned', stands.filter(({ pinnedUntil }) => pinnedUntil === turn).map(({ name }) => name)],
    ['Pinned next turn', stands.filter(({ pinnedUntil }) => pinnedUntil > turn).map(({ name }) => name)],
    ['Smoke clears', state.sides.filter(({ smoke }) => smoke === 'marked').map(({ seat }) => `${seat}’s`)],
  ];
  return lines.filter(([, names]) => names.length > 0).map(([what, names]) => `${what}: ${someNames(names, 'and')}`);
}
