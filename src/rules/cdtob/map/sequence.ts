import { ONLOOKER } from '../../../engine/facts.ts';
import { perform } from '../../../engine/perform.ts';
import { type Point, shifted } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import { locate } from '../../../tabletop/battlefield.ts';
import { outwardHeading } from '../../../tabletop/edges.ts';
import { ontoTable } from '../../../tabletop/grid.ts';
import { deployed, homeEdge, scenarioOf } from '../../../tabletop/scenario.ts';
import { finishGame } from '../../../tabletop/scoring.ts';
import { march } from '../../../tabletop/terrain.ts';
import { arrivalsAction, initiativeAction, linesDue } from '../actions/arrivals.ts';
import { enemyFighterOver } from '../actions/artillery.ts';
import { moraleAction, testOf } from '../actions/morale.ts';
import { profileFrom } from '../actions/profiles.ts';
import { flakGun, newAircraft } from '../actions/roster.ts';
import { clearTurn } from '../clock.ts';
import { LAST_TURN, namesOf } from '../describe.ts';
import { weaponOf } from '../resolvers/attack.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { airOrder, findProfile, overTable, sortieOf, usualMission, whyCannotFly } from '../sorties.ts';
import { companiesToTest, has, newStand, standsInPlay } from '../stands.ts';
import { type Cdtob, changeSide, type Decision, opponentOf, type Playing, type Seen, type Step } from '../state.ts';
import { aircraftDue, isDecision, isPending } from './decisions.ts';
import { cornersAbout, exposedTo, fieldOf, patrollers, patrolsOver, putStand } from './field.ts';
import { headingFor } from './marching.ts';
import { type Company, type Scenario, standNames } from './scenario.ts';
import { tallies } from './score.ts';
import { resolveStrikes } from './strikes.ts';

/** Ranks form up behind the company's position, and keep their places at its goal. */
function deploy(play: Playing, scenario: Scenario, company: Company): void {
  const { count, spacing, speed, exit } = company;
  const front = deployed(scenario, company);
  const abreast = Math.min(company.abreast, count);
  const gun = company.gun ? flakGun({ view: play.state }, company.gun) : null;
  for (const [index, name] of standNames(company).entries()) {
    const inPlace = (centre: Point): Point => {
      const across = shifted(centre, front.heading + 90, ((index % abreast) - (abreast - 1) / 2) * spacing);
      return ontoTable(scenario.table, shifted(across, front.heading + 180, Math.floor(index / abreast) * spacing));
    };
    const stand = newStand({ ...company, at: undefined, id: play.newUnitId(), name, company: company.name, gun });
    stand.march = { speed, exit, goal: company.goal ? inPlace(locate(scenario.table, company.goal, refuse)) : null };
    putStand(play, stand, inPlace(front));
    play.state.units.push(stand);
  }
}

export function setUp(play: Playing, scenario: Scenario): void {
  const { state } = play;
  state.profiles = scenario.types.map(profileFrom);
  state.visibility = scenario.visibility ?? null;
  state.superiority = scenario.superiority ?? null;
  for (const { name, battery } of scenario.sides)
    changeSide(state, name, { battery: battery?.smoke ? battery.name : null });
  for (const { name, seat, type = name, pilot, arrives: on, from, until = LAST_TURN } of scenario.aircraft) {
    const profile = findProfile(state, type);
    state.units.push(newAircraft({ id: play.newUnitId(), name, seat, profile, pilot, arrival: { on, from, until } }));
  }
  for (const company of scenario.companies) deploy(play, scenario, company);
  state.agenda = [{ kind: 'arrivals' }];
}

/** Nobody is asked to place an aircraft that can do nothing. */
function sendIdleHome(play: Playing): void {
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
function sendThwartedHome(play: Playing, decision: Decision): void {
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

function beginTurn(play: Playing): void {
  const { state, seats, turn } = play;
  play.tell('everyone', { headline: `Turn ${turn} of ${scenarioOf(play).turns}` }, 'routine');
  const lines = linesDue(state, turn);
  if (lines.length > 0) perform(play, arrivalsAction, { lines });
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

function fallBack(play: Playing): void {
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
function sideGone(table: Seen): string | undefined {
  const stands = standsInPlay(table.view);
  if (stands.some((stand) => headingFor(table, stand))) return undefined;
  const { companies } = scenarioOf<Cdtob>(table);
  return companies.find(({ seat }) => !stands.some((stand) => stand.seat === seat))?.seat;
}

/** Morale, retreats and the clock. */
function commandPhase(play: Playing): void {
  const { state, turn } = play;
  for (const stand of companiesToTest(state)) perform(play, moraleAction, testOf(state, stand, play.options));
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

const AUTOMATIC = { arrivals: beginTurn, strikes: resolveStrikes, command: commandPhase };

export function advance(play: Playing): void {
  for (let [step] = play.state.agenda; step; [step] = play.state.agenda) {
    if (step.kind === 'attack') sendThwartedHome(play, step);
    if (isDecision(step) && isPending(play.seenBy(ONLOOKER), step)) return;
    play.state.agenda.shift();
    if (!isDecision(step)) AUTOMATIC[step.kind](play);
  }
}
