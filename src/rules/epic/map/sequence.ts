import type { SeatId } from '../../../engine/facts.ts';
import { perform } from '../../../engine/perform.ts';
import { onEdge } from '../../../tabletop/edges.ts';
import { pointText } from '../../../tabletop/grid.ts';
import { homeEdge, opponentOf, scenarioOf } from '../../../tabletop/scenario.ts';
import { finishGame, holderOf } from '../../../tabletop/scoring.ts';
import { objectivesOf } from '../../../tabletop/terrain.ts';
import { combat, dogfight, meleeOf } from '../actions/combat.ts';
import { initiative, morale, moraleTestOf } from '../actions/end-phase.ts';
import { clearTurn, owesMorale } from '../clock.ts';
import { isOnTable, reveal, unitsOf } from '../detachments.ts';
import { type EpicPlay, wholeTable } from '../kit.ts';
import { replacing } from '../profiles.ts';
import { pastThePost, scoreLine, talliesOf, whyNoClaim } from '../scoring.ts';
import type { Phase } from '../state.ts';
import { isAirborne, ORDER_NAMES } from '../terms.ts';
import { activate, activationOf } from './activation.ts';
import { shotsFor } from './shots.ts';
import { unmoved } from './turn-order.ts';

function enter({ state: { sequence } }: EpicPlay, phase: Phase): void {
  Object.assign(sequence, { phase, active: sequence.first, done: [], step: sequence.step + 1 });
}

/** Units that are falling back move before any other. A landed Floater takes off to do so. */
export function beginMovement(play: EpicPlay, first: SeatId): void {
  const scenario = scenarioOf(play);
  play.state.sequence.first = first;
  enter(play, 'movement');
  play.tell('everyone', { headline: `${first} moves first` }, 'routine');
  for (const unit of play.state.units.filter(({ order }) => order === 'fall-back')) {
    if (isOnTable(unit)) {
      const home = pointText(onEdge(scenario.table, homeEdge(scenario, unit.seat), unit.at));
      const to = unit.profile.move > 0 ? home : undefined;
      const elevation = unit.kind === 'floater' && !isAirborne(unit) ? 'low' : undefined;
      activate(play, activationOf(wholeTable(play), unit, 'fall-back', { unit: unit.id, to, elevation }));
    }
    unit.moved = true;
  }
}

function rollInitiative(play: EpicPlay): void {
  const winner = perform(play, initiative, play.seats, { routine: true });
  const choice = play.standing(winner).initiative ?? 'first';
  play.state.sequence.first = winner;
  if (choice === 'ask') enter(play, 'initiative');
  else beginMovement(play, choice === 'first' ? winner : opponentOf(scenarioOf(play), winner));
}

function beginFire(play: EpicPlay): void {
  const hidden = play.state.units.filter((unit) => unit.ordered && unit.order === null);
  for (const unit of hidden) reveal(play.state, unit);
  if (hidden.length > 0) play.reveal();
  const reasons = hidden
    .filter(isOnTable)
    .flatMap(({ name, order }) => (order ? [`${name}: ${ORDER_NAMES[order]}`] : []));
  if (reasons.length > 0) play.tell('everyone', { headline: 'The remaining orders are revealed', reasons }, 'routine');
  enter(play, 'first-fire');
}

function fightCombats(play: EpicPlay): void {
  const { state, options } = play;
  for (const unit of state.units) {
    const foe = state.units.find(({ id }) => id === unit.foe);
    if (!foe || !isOnTable(unit) || !isOnTable(foe)) continue;
    const melee = meleeOf(state, unit, foe, options);
    if (melee.dogfight) perform(play, dogfight, melee);
    else perform(play, combat, melee);
  }
  enter(play, 'advance');
}

function claimObjectives(play: EpicPlay): void {
  const { state, options } = play;
  const claimants = state.units
    .filter((unit) => !whyNoClaim(state, unit, options))
    .map(({ at, seat }) => ({ ...at, seat }));
  for (const { name, ...at } of objectivesOf(scenarioOf(play).table)) {
    const seat = holderOf(at, claimants, options['objective-range']);
    if (seat === undefined || state.objectives.some((held) => held.name === name && held.seat === seat)) continue;
    state.objectives = replacing(state.objectives, { name, seat });
    play.tell('everyone', { headline: `${seat} takes ${name}` });
  }
}

/** Returns whether the game goes on. */
function endTurn(play: EpicPlay): boolean {
  const { state, options, seats } = play;
  claimObjectives(play);
  for (const unit of state.units)
    if (owesMorale(unit)) perform(play, morale, moraleTestOf(unit), { routine: (result) => result === 'holds' });
  const tallies = talliesOf(state, seats, options);
  const endings = [
    pastThePost(tallies, options).length > 0 && `A side has reached ${options['points-to-win']} victory points.`,
    seats.some((seat) => unitsOf(state, seat).length === 0) && 'A side has no units left.',
    play.turn >= scenarioOf(play).turns && 'That was the last turn.',
  ];
  const why = endings.find(Boolean);
  if (why) {
    finishGame(play, tallies, why);
    return false;
  }
  clearTurn(state);
  play.nextTurn();
  play.tell('everyone', { headline: `Turn ${play.turn} of ${scenarioOf(play).turns}`, reasons: [scoreLine(tallies)] });
  enter(play, 'orders');
  return true;
}

/** Gives the go to a side that has something to do in this phase, if either has. */
function findGo(play: EpicPlay, hasWork: (seat: SeatId) => boolean): boolean {
  const { sequence } = play.state;
  const next = [sequence.active, opponentOf(scenarioOf(play), sequence.active)].find(
    (seat) => !sequence.done.includes(seat) && hasWork(seat),
  );
  if (next !== undefined) sequence.active = next;
  return next !== undefined;
}

export function advance(play: EpicPlay): void {
  const { state } = play;
  const mayShoot = (seat: SeatId): boolean => shotsFor(wholeTable(play), seat).length > 0;
  while (!state.units.some(({ doomed }) => doomed)) {
    const { phase, done } = state.sequence;
    if (phase === 'initiative' || (phase === 'orders' && done.length < play.seats.length)) return;
    if (phase === 'orders') rollInitiative(play);
    else if (findGo(play, phase === 'movement' ? (seat) => unmoved(state, seat).length > 0 : mayShoot)) return;
    else if (phase === 'movement') beginFire(play);
    else if (phase === 'first-fire') fightCombats(play);
    else if (!endTurn(play)) return;
  }
}
