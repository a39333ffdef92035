import { ONLOOKER } from '../../../engine/facts.ts';
import { flag, required, text, unitName } from '../../../engine/inputs.ts';
import { someNames } from '../../../engine/names.ts';
import { perform } from '../../../engine/perform.ts';
import type { Setting } from '../../../engine/table.ts';
import { findUnit } from '../../../engine/units.ts';
import { between, inRange, nearest, type Point, pointOf, range } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Choice, Report } from '../../../report/report.ts';
import { percent } from '../../../report/text.ts';
import { pointText } from '../../../tabletop/grid.ts';
import type { Overlay } from '../../../tabletop/overlays.ts';
import { scenarioOf } from '../../../tabletop/scenario.ts';
import { smokeAction } from '../actions/artillery.ts';
import { MISSION_FIELD, MISSION_TEXT } from '../actions/place.ts';
import { refuseAlternative, refuseBarred } from '../actions/redirect.ts';
import { barredBy, PATROL_RADIUS } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH, keepsPointOn } from '../resolvers/redirect.ts';
import { attacksGround, sortieOf, usualMission, whyCannotFly } from '../sorties.ts';
import { standInPlay } from '../stands.ts';
import {
  type Aircraft,
  type Cdtob,
  changeSide,
  type Decision,
  type Mission,
  move,
  type Seen,
  type Stand,
  sideOf,
} from '../state.ts';
import { aircraftDue, decisionFor } from './decisions.ts';
import {
  bearingOn,
  guideTo,
  gunsAgainst,
  patrollers,
  patrolsOver,
  type Sited,
  sitedStands,
  spotterSees,
  squareOf,
} from './field.ts';
import { type Forecast, forecaster } from './forecast.ts';
import { airOverlays, open, templateOf } from './layout.ts';
import { resolveSpotter } from './strikes.ts';

const AT = text('A unit, place or square');

const namesOf = (units: readonly { name: string }[]): string =>
  someNames([...new Set(units.map(({ name }) => name))], 'and');

function aircraftFor(table: Seen, decision: Decision, typed: string | undefined): Aircraft {
  const due = aircraftDue(table, decision);
  const named = typed === undefined ? undefined : findUnit(table, typed, 'aircraft');
  return (
    due.find(({ id }) => !named || id === named.id) ??
    refuse(`${named?.name} is not due now. This step is for ${namesOf(due)}.`)
  );
}

function forecastLines({ seat }: Aircraft, { barred, guns, targets, aborts, lost, hits }: Forecast): string[] {
  if (barred) return ['An unanswered patrol covers that point, so no attack would be made there'];
  const friends = targets.filter((target) => target.seat === seat);
  return [
    targets.length > 0
      ? `Targets: ${namesOf(targets)}. ${percent(hits)} to hit at least once, flak allowed for`
      : 'Nothing there can be hurt',
    ...(friends.length > 0 ? [`Its own side’s troops are among them: ${namesOf(friends)}`] : []),
    guns.length > 0
      ? `Flak from ${namesOf(guns)}: ${percent(aborts)} to stop it, ${percent(lost)} to shoot it down`
      : 'No flak bears',
  ];
}

function previewOf(
  table: Seen,
  headline: string,
  reasons: string[],
  at: Point,
  shown: { guns: Point[]; overlays: Overlay[] },
): Report {
  const shots = shown.guns.map((from): Overlay => ({ kind: 'arrow', from, to: at }));
  const overlays = [...airOverlays(table), ...shown.overlays, ...shots];
  return {
    headline,
    reasons,
    scene: open.picture(table, { overlays, focus: [at, ...shown.guns], caption: `Preview: ${headline}.` }),
  };
}

interface Sending {
  aircraft: Aircraft;
  mission: Mission;
  /** None for going home, or for a fighter that names its strafing point later. */
  at?: Point;
  concentrate?: boolean;
  /** What a spotter calls fire on. */
  target?: Sited<Stand>;
}

function spotterTarget(
  table: Seen,
  { seat }: Aircraft,
  at: Point,
  typed: string | undefined,
): Sited<Stand> | undefined {
  const seen = sitedStands(table.view).filter((stand) => stand.seat !== seat && spotterSees(table, at, stand));
  if (typed === undefined) return nearest(at, seen);
  const { id, name } = standInPlay(table, typed);
  const others = seen.length > 0 ? `It would see ${namesOf(seen)}.` : 'Place it closer, with a clear line of sight.';
  return (
    seen.find((stand) => stand.id === id) ??
    refuse(`${name} is not an enemy that a spotter could see from there. ${others}`)
  );
}

const sendingText = (table: Setting<Cdtob>, { aircraft, mission, at }: Sending): string =>
  `${aircraft.name} ${MISSION_TEXT[mission]}${at ? ` at ${squareOf(table, at)}` : ''}`;

function previewSending(sending: Sending, table: Seen): Report {
  const { aircraft, mission, at, target } = sending;
  const headline = sendingText(table, sending);
  if (!at)
    return {
      headline,
      reasons: mission === 'strafe' ? ['It names its target point when attack aircraft are placed'] : [],
    };
  if (mission === 'patrol') {
    const covered = sitedStands(table.view).filter((stand) => inRange(at, stand, PATROL_RADIUS));
    const rivals = patrollers(table.view).filter(
      (other) => other.seat !== aircraft.seat && inRange(at, other, 2 * PATROL_RADIUS),
    );
    const reasons = [
      `Covers ${namesOf(covered) || 'no stands'}`,
      ...(rivals.length > 0 ? [`Overlaps ${namesOf(rivals)}, which means a fight`] : []),
    ];
    return previewOf(table, headline, reasons, at, {
      guns: [],
      overlays: [{ kind: 'ring', at, radius: PATROL_RADIUS }],
    });
  }
  if (mission === 'spot') {
    const guns = bearingOn(table, gunsAgainst(table.view, aircraft.seat), at);
    const reasons = [
      target ? `Calls fire on ${target.name}` : 'It can see no enemy from there',
      `Flak: ${namesOf(guns) || 'none'}`,
    ];
    return previewOf(table, headline, reasons, at, { guns, overlays: [{ kind: 'marker', at, silhouette: 'biplane' }] });
  }
  const forecast = forecaster(table, aircraft, mission).at(at, sending.concentrate);
  const guide = guideTo(table, aircraft.seat, at);
  const keeps = `It keeps to this point on 1–${keepsPointOn(guide !== undefined)}${guide ? `, thanks to ${guide}` : ''}. If it does:`;
  const overlays = [templateOf(table, aircraft, mission === 'strafe', at)];
  return previewOf(table, headline, [keeps, ...forecastLines(aircraft, forecast)], at, {
    guns: forecast.guns,
    overlays,
  });
}

export const sendAction = move({
  name: 'send',
  description: 'Place an aircraft on the map',
  inputs: {
    at: AT,
    aircraft: unitName('The next by default', 'mine', 'aircraft'),
    mission: MISSION_FIELD,
    split: flag('False puts both attacks on the closest'),
    target: unitName('What a spotter calls fire on', 'others', 'stand'),
  },
  only: 'map',
  suggest: { at: open.suggest },
  gather(input, table): Sending {
    const decision = decisionFor(table, 'spot', 'fighters', 'attack');
    const aircraft = aircraftFor(table, decision, input.aircraft);
    const declared = aircraft.sortie?.mission;
    const mission = input.mission ?? declared ?? usualMission(aircraft.profile);
    if (declared && mission !== declared && mission !== 'home')
      refuse(`${aircraft.name} has been told to ${declared}. It can do that or go home.`);
    const fault = whyCannotFly(table.view, aircraft, mission);
    if (fault) refuse(`${fault}.`);
    if (mission === 'home') return { aircraft, mission };
    if (decision.kind === 'fighters' && mission === 'strafe') {
      if (input.at !== undefined)
        refuse('A strafer names its point once all patrols are placed. Leave at: out for now.');
      return { aircraft, mission };
    }
    const at = pointOf(
      open.find(table, input.at ?? refuse(`Say where ${aircraft.name} goes with at:, such as a unit or a square.`)),
    );
    if (attacksGround(mission)) refuseBarred(patrolsOver(table.view, aircraft.seat, at));
    const target = mission === 'spot' ? spotterTarget(table, aircraft, at, input.target) : undefined;
    return { aircraft, mission, at, concentrate: input.split === false, target };
  },
  preview: previewSending,
  apply(sending, play) {
    const { aircraft, mission, at, concentrate, target } = sending;
    play.state.orders++;
    Object.assign(
      sortieOf(play.state, aircraft.id, mission),
      { mission },
      at && { at },
      concentrate && { concentrate },
    );
    const aimedAt =
      at && attacksGround(mission)
        ? forecaster(play.seenBy(ONLOOKER), aircraft, mission).at(at, concentrate).targets
        : undefined;
    const reasons = aimedAt && [
      aimedAt.length > 0 ? `In its sights: ${namesOf(aimedAt)}` : 'Nothing there can be hurt',
    ];
    play.tell('everyone', { headline: sendingText(play, sending), reasons });
    if (mission === 'spot' && at) resolveSpotter(play, aircraft.id, at, target);
  },
});

/** The same direction, as far as the rule allows. */
function nearestAlternative({ id }: Aircraft, primary: Point, wanted: Point): Choice {
  const at = pointText(between(primary, wanted, (ALTERNATIVE_REACH - 0.02) / range(primary, wanted)));
  return { label: `Nearest legal point: ${at}`, command: 'cdtob divert', input: { at, aircraft: id } };
}

export const divertAction = move({
  name: 'divert',
  description: 'Pick the alternative point',
  inputs: { at: required(AT), aircraft: unitName('The next by default', 'others', 'aircraft') },
  only: 'map',
  suggest: { at: open.suggest },
  gather(input, table) {
    const aircraft = aircraftFor(table, decisionFor(table, 'divert'), input.aircraft);
    const at = pointOf(open.find(table, input.at));
    const primary = aircraft.sortie?.at ?? at;
    const choices = inRange(primary, at, ALTERNATIVE_REACH) ? [] : [nearestAlternative(aircraft, primary, at)];
    refuseAlternative(range(primary, at), barredBy(patrolsOver(table.view, aircraft.seat, at)), table.options, choices);
    return { aircraft, mission: aircraft.sortie?.mission ?? 'attack', at, primary };
  },
  preview({ aircraft, mission, at, primary }, table) {
    const forecast = forecaster(table, aircraft, mission).at(at, aircraft.sortie?.concentrate);
    const strays = percent(1 - keepsPointOn(guideTo(table, aircraft.seat, primary) !== undefined) / 10);
    const reasons = [`${strays} that it strays there. If it does:`, ...forecastLines(aircraft, forecast)];
    const overlays = [templateOf(table, aircraft, mission === 'strafe', at)];
    return previewOf(table, `Alternative point for ${aircraft.name}: ${squareOf(table, at)}`, reasons, at, {
      guns: forecast.guns,
      overlays,
    });
  },
  apply({ aircraft, mission, at, primary }, play) {
    play.state.orders++;
    sortieOf(play.state, aircraft.id, mission).alternative = at;
    const headline = `Alternative point for ${aircraft.name}: ${squareOf(play, at)}, ${Math.round(range(primary, at))}″ from its target`;
    play.tell('everyone', { headline }, 'routine');
  },
});

export const markAction = move({
  name: 'mark',
  description: 'Request smoke on the map',
  inputs: { at: required(AT) },
  only: 'map',
  suggest: { at: open.suggest },
  gather: (input, table) => ({ seat: decisionFor(table, 'smoke').seat, at: pointOf(open.find(table, input.at)) }),
  apply({ seat, at }, play) {
    play.state.orders++;
    changeSide(play.state, seat, { smokeAt: at });
    const dedicated = scenarioOf<Cdtob>(play).sides.some(
      ({ name, battery }) => name === seat && battery?.link === 'dedicated',
    );
    const request = { battery: dedicated ? 'dedicated' : 'supporting', caller: 'regular', suppressed: false } as const;
    const name = sideOf(play.state, seat).battery ?? 'The battery';
    perform(play, smokeAction, { ...request, seat, name, where: squareOf(play, at) });
  },
});
