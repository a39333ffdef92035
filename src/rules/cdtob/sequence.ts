import type { Point, Question, Sequence, StepRules } from '../toolkit.ts';
import {
  does,
  finishGame,
  homeEdge,
  march,
  ONLOOKER,
  ontoTable,
  outwardHeading,
  perform,
  scenarioOf,
  shifted,
} from '../toolkit.ts';
import { arrivalsAction, initiativeAction, rollForTurn } from './actions/arrivals.ts';
import { diceField } from './actions/chain.ts';
import { fightersAction } from './actions/fighters.ts';
import { moraleAction, testOf } from './actions/morale.ts';
import type { CdtobKit, CdtobPlay, CdtobTable } from './kit.ts';
import { mapAnswers } from './map/choices.ts';
import { aircraftDue, questionsFor } from './map/decisions.ts';
import { cornersAbout, exposedTo, fieldOf, patrollers, patrolsOver, putStand } from './map/field.ts';
import { headingFor } from './map/marching.ts';
import { tallies } from './map/score.ts';
import { resolveStrikes } from './map/strikes.ts';
import { ownAnswers } from './own-table/answers.ts';
import { passQuestion } from './own-table/passing.ts';
import { ownQuestions, ownSteps } from './own-table/waits.ts';
import { namesOf } from './records/describe.ts';
import {
  airOrder,
  enemyFighterOver,
  linesDue,
  overTable,
  sortieOf,
  usualMission,
  whyCannotFly,
} from './records/sorties.ts';
import { companiesToTest, has, standsInPlay } from './records/stands.ts';
import { clearTurn, stepsOfTurn, tidyingUp } from './records/turn.ts';
import { weaponOf } from './resolvers/attack.ts';
import { barredBy } from './resolvers/fighters.ts';
import { type Decision, opponentOf, type Step } from './state.ts';

/** Nobody is asked to place an aircraft that can do nothing. */
function sendIdleHome(play: CdtobPlay): void {
  const { state } = play;
  for (const aircraft of overTable(state).filter(({ sortie }) => !sortie?.mission)) {
    const { id, name, seat, profile } = aircraft;
    const hunter = profile.role === 'spotter' && enemyFighterOver(state, seat);
    const why = hunter
      ? `It is evading ${hunter.name}, and cannot call fire`
      : whyCannotFly(state, aircraft, usualMission(profile));
    if (!why) continue;
    sortieOf(state, id, 'home');
    play.tell('everyone', { headline: `${does(name, 'turns')} for home`, reasons: [why] }, 'routine');
  }
}

/** Nor is anybody asked for a target point when cover and patrols leave none. */
function sendThwartedHome(play: CdtobPlay, decision: Decision): void {
  if (!play.scenario) return;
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
    play.tell('everyone', { headline: `${does(name, 'turns')} for home`, reasons: [why] });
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
  state.agenda = stepsOfTurn(ground, airOrder(state, seats) ?? ground);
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

/** Patrols that were said to overlap as they were placed, and have not fought since. */
function pairedPatrolsFight(play: CdtobPlay): void {
  const patrols = overTable(play.state).filter(({ sortie }) => sortie?.mission === 'patrol');
  for (const first of patrols) {
    const second = patrols.find(({ id }) => id === first.sortie?.foe);
    if (second && !first.sortie?.end && !second.sortie?.end)
      perform(play, fightersAction, { first, second, rules: play.options });
  }
}

function endOwnTurn(play: CdtobPlay): void {
  const { state, turn } = play;
  play.tell('everyone', {
    headline: `Turn ${turn} ends, and every gun has its shot again`,
    reasons: tidyingUp(state, turn),
  });
  clearTurn(state);
  play.nextTurn();
  if (diceField(play).length === 0) rollForTurn(play);
}

/** Morale, retreats and the clock. */
function commandPhase(play: CdtobPlay): void {
  const { state } = play;
  pairedPatrolsFight(play);
  const routine = (result: string): boolean => play.scenario !== undefined && result === 'holds';
  for (const stand of companiesToTest(state))
    perform(play, moraleAction, testOf(state, stand, play.options), { routine });
  if (play.scenario) endMapTurn(play);
  else endOwnTurn(play);
}

function endMapTurn(play: CdtobPlay): void {
  const { state, turn } = play;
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

/** The turn from its first step that waits on anything. Units come and go, and are corrected, at any moment. */
function restOfOwnTurn(play: CdtobPlay): Step[] {
  const table = play.seenBy(ONLOOKER);
  const steps = ownSteps(table);
  return steps.slice(steps.findIndex((step) => step.kind === 'command' || ownQuestions(table, step).length > 0));
}

function asks(table: CdtobTable, step: Step): Question[] {
  if (!table.scenario) return ownQuestions(table, step);
  return step.seat === undefined ? [] : questionsFor(table, step);
}

const ASKED: StepRules<CdtobKit, Step> = {
  asks,
  pass(play, _step, questions) {
    for (const question of questions) passQuestion(play, question);
  },
};

export const sequence: Sequence<CdtobKit> = {
  steps: {
    arrivals: { ...ASKED, run: beginTurn },
    spot: ASKED,
    smoke: ASKED,
    move: ASKED,
    fighters: ASKED,
    attack: { ...ASKED, prepare: sendThwartedHome },
    divert: ASKED,
    strikes: { ...ASKED, run: resolveStrikes },
    fire: ASKED,
    command: { run: commandPhase },
  },
  opening: restOfOwnTurn,
  between(play) {
    if (play.scenario) return;
    sendIdleHome(play);
    play.state.agenda = restOfOwnTurn(play);
  },
  decisions: Object.fromEntries(
    Object.keys({ ...mapAnswers, ...ownAnswers }).map((kind) => [
      kind,
      (table, question) => (table.scenario ? mapAnswers : ownAnswers)[kind]?.(table, question) ?? [],
    ]),
  ),
};
