import type { Point, Sequence } from '../../toolkit.ts';
import {
  finishGame,
  homeEdge,
  march,
  ONLOOKER,
  ontoTable,
  outwardHeading,
  perform,
  scenarioOf,
  shifted,
} from '../../toolkit.ts';
import { arrivalsAction, initiativeAction, linesDue } from '../actions/arrivals.ts';
import { enemyFighterOver } from '../actions/artillery.ts';
import { moraleAction, testOf } from '../actions/morale.ts';
import type { CdtobKit, CdtobPlay, CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { clearTurn } from '../records/end-turn.ts';
import { airOrder, overTable, sortieOf, usualMission, whyCannotFly } from '../records/sorties.ts';
import { companiesToTest, has, standsInPlay } from '../records/stands.ts';
import { weaponOf } from '../resolvers/attack.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { type Decision, opponentOf, type Step } from '../state.ts';
import { decisions } from './choices.ts';
import { aircraftDue, questionsFor } from './decisions.ts';
import { cornersAbout, exposedTo, fieldOf, patrollers, patrolsOver, putStand } from './field.ts';
import { headingFor } from './marching.ts';
import { tallies } from './score.ts';
import { resolveStrikes } from './strikes.ts';

/** Nobody is asked to place an aircraft that can do nothing. */
function sendIdleHome(play: CdtobPlay): void {
  const { state } = play;
  for (const aircraft of overTable(state)) {
    const { id, name, seat, profile } = aircraft;
    const hunter = profile.role === 'spotter' && enemyFighterOver(state, seat);
    const why = hunter
      ? `It is evading ${hunter.name}, and cannot call fire`
      : whyCannotFly(state, aircraft, usualMission(profile));
    if (!why) continue;
    sortieOf(state, id, 'home');
    play.tell('everyone', { headline: `${name} turns for home`, reasons: [why] }, 'routine');
  }
}

/** Nor is anybody asked for a target point when cover and patrols leave none. */
function sendThwartedHome(play: CdtobPlay, decision: Decision): void {
  const table = play.seenBy(ONLOOKER);
  const due = aircraftDue(table, decision);
  const enemies = due.length > 0 ? exposedTo(table, decision.seat).filter(({ seat }) => seat !== decision.seat) : [];
  const fighters = patrollers(play.state);
  for (const { id, name, seat, profile } of due) {
    const weapon = weaponOf(profile, false, play.options);
    const clear = (point: Point): boolean => !barredBy(patrolsOver(fighters, seat, point));
    if (enemies.some((stand) => clear(stand) || cornersAbout(table, stand, weapon).some(clear))) continue;
    sortieOf(play.state, id, 'home').mission = 'home';
    const why = enemies.length > 0 ? 'Enemy patrols cover every target' : 'Every enemy stand is under cover';
    play.tell('everyone', { headline: `${name} turns for home`, reasons: [why] });
  }
}

function beginTurn(play: CdtobPlay): void {
  const { state, seats, turn } = play;
  play.tell('everyone', { headline: `Turn ${turn} of ${scenarioOf(play).turns}` }, 'routine');
  const lines = linesDue(state, turn);
  if (lines.length > 0) perform(play, arrivalsAction, { lines }, { routine: (came) => !came.includes(true) });
  state.arrivalsRolled = true;
  sendIdleHome(play);
  const winner = perform(play, initiativeAction, seats, { routine: true });
  const ground = [winner, opponentOf(seats, winner)];
  const air = airOrder(state, seats) ?? ground;
  const each = (order: readonly string[], ...kinds: Decision['kind'][]): Step[] =>
    order.flatMap((seat) => kinds.map((kind) => ({ kind, seat })));
  // Where the rules leave the order open, a side that has just acted goes again, which saves a wait.
  state.agenda = [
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

function fallBack(play: CdtobPlay): void {
  const field = fieldOf(play);
  const retreating = standsInPlay(play.state).filter((stand) => has(stand, 'forced-back'));
  for (const stand of retreating) {
    if (!stand.at) continue;
    const homeward = outwardHeading(homeEdge(scenarioOf(play), stand.seat));
    const goal = ontoTable(field, shifted(stand.at, homeward, play.options['forced-back']));
    putStand(play, stand, march(field, stand.at, goal).end);
  }
  const names = namesOf(retreating);
  if (names) play.tell('everyone', { headline: `Falling back: ${names}` }, 'routine');
}

/** A side whose stands have all gone, once the other has nowhere left to march to either. */
function sideGone(table: CdtobTable): string | undefined {
  const stands = standsInPlay(table.view);
  if (stands.some((stand) => headingFor(table, stand))) return undefined;
  const { companies } = scenarioOf<CdtobKit>(table);
  return companies.find(({ seat }) => !stands.some((stand) => stand.seat === seat))?.seat;
}

/** Morale, retreats and the clock. */
function commandPhase(play: CdtobPlay): void {
  const { state, turn } = play;
  for (const stand of companiesToTest(state))
    perform(play, moraleAction, testOf(state, stand, play.options), { routine: (result) => result === 'holds' });
  fallBack(play);
  clearTurn(state);
  const gone = sideGone(play.seenBy(ONLOOKER));
  if (gone || turn >= scenarioOf(play).turns) {
    finishGame(
      play,
      tallies(play.seenBy(ONLOOKER)),
      gone ? `${gone} has no stands left on the table` : `Turn ${turn} was the last`,
    );
    return;
  }
  play.nextTurn();
  state.agenda = [{ kind: 'arrivals' }];
}

export const sequence: Sequence<CdtobKit> = {
  steps: {
    arrivals: { run: beginTurn },
    spot: { asks: questionsFor },
    smoke: { asks: questionsFor },
    move: { asks: questionsFor },
    fighters: { asks: questionsFor },
    attack: { prepare: sendThwartedHome, asks: questionsFor },
    divert: { asks: questionsFor },
    strikes: { run: resolveStrikes },
    fire: { asks: questionsFor },
    command: { run: commandPhase },
  },
  decisions,
};
