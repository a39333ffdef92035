import type { Question, SeatId, Sequence, StepRules } from '../../toolkit.ts';
import {
  finishGame,
  holderOf,
  homeEdge,
  objectivesOf,
  onEdge,
  opponentOf,
  perform,
  pointText,
  scenarioOf,
} from '../../toolkit.ts';
import { combat, dogfight, meleeOf } from '../actions/combat.ts';
import { initiative, morale, moraleTestOf } from '../actions/end-phase.ts';
import type { EpicKit, EpicPlay, EpicTable } from '../kit.ts';
import { isOnTable, reveal, unitsOf } from '../records/detachments.ts';
import { clearTurn, owesMorale } from '../records/end-turn.ts';
import { replacing } from '../records/profiles.ts';
import { pastThePost, scoreLine, talliesOf, whyNoClaim } from '../records/scoring.ts';
import { isAirborne, ORDER_NAMES } from '../resolvers/terms.ts';
import type { Phase, State } from '../state.ts';
import { newPhase } from '../state.ts';
import { activate, activationOf } from './activation.ts';
import { decisions } from './choices.ts';
import { shotsFor } from './shots.ts';
import { PHASE_NAMES, unmoved } from './turn-order.ts';
import { wholeTable } from './viewpoints.ts';

export function beginTurn(state: State): void {
  state.agenda = [newPhase('orders'), { kind: 'roll-initiative' }];
}

/** Units that are falling back move before any other. A landed Floater takes off to do so. */
export function beginMovement(play: EpicPlay, first: SeatId): void {
  const scenario = scenarioOf(play);
  play.state.agenda = [
    newPhase('movement', first),
    { kind: 'reveal' },
    newPhase('first-fire', first),
    { kind: 'combat' },
    newPhase('advance', first),
    { kind: 'end' },
  ];
  for (const unit of play.state.units.filter(({ order }) => order === 'fall-back')) {
    if (isOnTable(unit)) {
      const home = pointText(onEdge(scenario.table, homeEdge(scenario, unit.seat), unit.at));
      const to = unit.profile.move > 0 ? home : undefined;
      const elevation = unit.kind === 'floater' && !isAirborne(unit) ? 'low' : undefined;
      activate(play, activationOf(wholeTable(play), unit, 'fall-back', { unit: unit.id, to, elevation }));
    }
    unit.moved = true;
  }
  play.tell('everyone', { headline: `${first} moves first` }, 'routine');
}

function rollInitiative(play: EpicPlay): void {
  const winner = perform(play, initiative, play.seats, { routine: true });
  const choice = play.standing(winner).initiative ?? 'first';
  if (choice === 'ask') play.state.agenda = [newPhase('initiative', winner)];
  else beginMovement(play, choice === 'first' ? winner : opponentOf(scenarioOf(play), winner));
}

function revealTheRest(play: EpicPlay): void {
  const hidden = play.state.units.filter((unit) => unit.ordered && unit.order === null);
  for (const unit of hidden) reveal(play.state, unit);
  if (hidden.length > 0) play.reveal();
  const reasons = hidden
    .filter(isOnTable)
    .flatMap(({ name, order }) => (order ? [`${name}: ${ORDER_NAMES[order]}`] : []));
  if (reasons.length > 0) play.tell('everyone', { headline: 'The remaining orders are revealed', reasons }, 'routine');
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

function endPhase(play: EpicPlay): void {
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
    return;
  }
  clearTurn(state);
  play.nextTurn();
  play.tell('everyone', { headline: `Turn ${play.turn} of ${scenarioOf(play).turns}`, reasons: [scoreLine(tallies)] });
  beginTurn(state);
}

/** The sides take goes in turn, for as long as either has something to do. */
function inGoes(
  hasWork: (play: EpicPlay, seat: SeatId) => boolean,
  ask: (table: EpicTable, phase: Phase) => Question,
): StepRules<EpicKit, Phase> {
  return {
    prepare(play, phase) {
      const sides = [phase.seat, opponentOf(scenarioOf(play), phase.seat)];
      const next = sides.find((seat) => !phase.done.includes(seat) && hasWork(play, seat));
      if (next === undefined) play.state.agenda.shift();
      else phase.seat = next;
    },
    asks: (table, phase) => [ask(table, phase)],
  };
}

const shooting = inGoes(
  (play, seat) => shotsFor(wholeTable(play), seat).length > 0,
  (_table, { kind, seat }) => ({ seat, kind: 'fire', question: `shoot, in ${PHASE_NAMES[kind]}`, open: true }),
);

export const sequence: Sequence<EpicKit> = {
  steps: {
    orders: {
      asks: ({ seats, turn }, { done }) =>
        seats
          .filter((seat) => !done.includes(seat))
          .map((seat) => ({
            seat,
            kind: 'orders',
            question: `give secret orders for turn ${turn}`,
            lasting: true,
            open: true,
          })),
    },
    'roll-initiative': { run: rollInitiative },
    initiative: {
      asks: (_table, { seat }) => [{ seat, kind: 'initiative', question: 'choose who moves first', open: true }],
    },
    movement: inGoes(
      ({ state }, seat) => unmoved(state, seat).length > 0,
      ({ view }, { seat }) => ({ seat, kind: 'move', question: `move a unit (${unmoved(view, seat).length} left)` }),
    ),
    reveal: { run: revealTheRest },
    'first-fire': shooting,
    combat: { run: fightCombats },
    advance: shooting,
    end: { run: endPhase },
  },
  interruptions: ({ view }) =>
    view.units
      .filter(({ doomed }) => doomed)
      .map(({ id, name, seat }) => ({
        seat,
        kind: 'chaos-card',
        question: `decide the fate of ${name}`,
        unit: id,
        open: true,
      })),
  decisions,
};
