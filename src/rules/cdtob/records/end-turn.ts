import { someNames, unitsOfKind } from '../../toolkit.ts';
import { linesDue } from '../actions/arrivals.ts';
import { button } from '../actions/inputs.ts';
import type { CdtobPlay } from '../kit.ts';
import type { State } from '../state.ts';
import { overTable } from './sorties.ts';
import { companiesToTest, has, standsInPlay } from './stands.ts';

/** Every aircraft lasts one turn, and so do smoke, suppression and the strike's effect on morale. */
export function clearTurn(state: State): void {
  for (const aircraft of unitsOfKind(state, 'aircraft')) aircraft.sortie = null;
  for (const stand of unitsOfKind(state, 'stand')) stand.marks = [];
  for (const side of state.sides) side.smoke = null;
  state.initiative = null;
  state.arrivalsRolled = false;
}

export function endTurn(play: CdtobPlay): void {
  const { state, turn } = play;
  const stands = standsInPlay(state);
  const lines: [string, string[]][] = [
    ['Leaving the table', overTable(state).map(({ name }) => name)],
    ['Morale tests left unrolled', companiesToTest(state).map(({ company }) => company)],
    ['No longer suppressed', stands.filter((stand) => has(stand, 'suppressed')).map(({ name }) => name)],
    ['No longer pinned', stands.filter(({ pinnedUntil }) => pinnedUntil === turn).map(({ name }) => name)],
    ['Pinned next turn', stands.filter(({ pinnedUntil }) => pinnedUntil > turn).map(({ name }) => name)],
    ['Smoke clears', state.sides.filter(({ smoke }) => smoke === 'marked').map(({ seat }) => `${seat}’s`)],
  ];
  clearTurn(state);
  const due = linesDue(state, turn + 1).length > 0;
  play.tell('everyone', {
    headline: 'The sky clears, and every gun has its shot again',
    reasons: lines
      .filter(([, names]) => names.length > 0)
      .map(([what, names]) => `${what}: ${someNames(names, 'and')}`),
    ...(due && { next: 'Next: arrivals', choices: [button('Roll arrivals', 'arrivals', {})] }),
  });
}
