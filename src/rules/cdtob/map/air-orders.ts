import type { Choice, Point, Report, Setting } from '../../toolkit.ts';
import {
  capitalised,
  inRange,
  MOST_IN_MENU,
  nearest,
  ONLOOKER,
  optionName,
  pointOf,
  pointText,
  refuse,
  refuseUnused,
  scenarioOf,
  sideNumber,
  someNames,
} from '../../toolkit.ts';
import { button, move } from '../actions/inputs.ts';
import { missionText } from '../actions/place.ts';
import { refuseBarred } from '../actions/redirect.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { attacksGround, sortieOf, usualMission, whyCannotFly } from '../records/sorties.ts';
import { standInPlay } from '../records/stands.ts';
import { weaponOf } from '../resolvers/attack.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import { keepsPointOn } from '../resolvers/redirect.ts';
import { type Aircraft, MISSIONS, type Mission, type Stand } from '../state.ts';
import { aircraftFor, forecastLines, previewOf, targetsText } from './aiming.ts';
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
import { forecaster } from './forecast.ts';
import { open, templateOf } from './layout.ts';
import { sendingPoints } from './points.ts';
import { resolveSpotter } from './strikes.ts';

interface Sending {
  aircraft: Aircraft;
  mission: Mission;
  /** None for going home, or for a fighter that names its strafing point later. */
  at?: Point;
  concentrate?: boolean;
  /** What a spotter calls fire on. */
  target?: Sited<Stand>;
}

const seenFrom = (table: CdtobTable, seat: string, at: Point): Sited<Stand>[] =>
  sitedStands(table.view).filter((stand) => stand.seat !== seat && spotterSees(table, at, stand));

function spotterTarget(
  table: CdtobTable,
  { seat }: Aircraft,
  at: Point,
  typed: string | undefined,
): Sited<Stand> | undefined {
  const seen = seenFrom(table, seat, at);
  if (typed === undefined) return nearest(at, seen);
  const { id, name } = standInPlay(table, typed);
  const others = seen.length > 0 ? `It would see ${namesOf(seen)}.` : 'Place it closer, with a clear line of sight.';
  return (
    seen.find((stand) => stand.id === id) ??
    refuse(`${name} is not an enemy that a spotter could see from there. ${others}`)
  );
}

const sendingText = (table: Setting<CdtobKit>, { aircraft, mission, at }: Sending): string =>
  `${missionText(aircraft.name, mission, at !== undefined)}${at ? ` at ${squareOf(table, at)}` : ''}`;

function previewSending(sending: Sending, table: CdtobTable): Report {
  const { aircraft, mission, at, target } = sending;
  const headline = sendingText(table, sending);
  if (!at)
    return {
      headline,
      reasons:
        mission === 'strafe'
          ? ['It names its target point when attack aircraft are placed', 'It gives up patrolling for this turn']
          : ['It does nothing more this turn'],
    };
  const side = sideNumber(scenarioOf(table), aircraft.seat);
  if (mission === 'patrol') {
    const covered = sitedStands(table.view).filter((stand) => inRange(at, stand, PATROL_RADIUS));
    const rivals = patrollers(table.view).filter(
      (other) => other.seat !== aircraft.seat && inRange(at, other, 2 * PATROL_RADIUS),
    );
    const reasons = [
      `Covers ${someNames([...new Set(covered.map(({ company }) => company))], 'and') || 'no stands'}`,
      ...(rivals.length > 0 ? [`Overlaps ${namesOf(rivals)}, which means a fight`] : []),
    ];
    return previewOf(table, headline, reasons, at, {
      guns: [],
      overlays: [
        { kind: 'ring', at, radius: PATROL_RADIUS, side },
        { kind: 'marker', at, silhouette: 'fighter', side },
      ],
    });
  }
  if (mission === 'spot') {
    const guns = bearingOn(table, gunsAgainst(table, aircraft.seat), at);
    const reasons = [
      target ? `Calls fire on ${target.name}` : 'It can see no enemy from there',
      ...(guns.length > 0 ? [`Flak from ${namesOf(guns)} fires at it first`] : []),
    ];
    return previewOf(table, headline, reasons, at, {
      guns,
      overlays: [{ kind: 'marker', at, silhouette: 'biplane', side }],
    });
  }
  const forecast = forecaster(table, aircraft, mission).at(at, sending.concentrate);
  const guide = guideTo(table, aircraft.seat, at);
  const keeps = `It keeps to this point on 1–${keepsPointOn(guide !== undefined)}${guide ? `, thanks to ${guide}` : ''}; otherwise it strays to one that the enemy picks`;
  const overlays = [templateOf(table, aircraft, mission === 'strafe', at)];
  return previewOf(table, headline, [...forecastLines(aircraft, forecast), keeps], at, {
    guns: forecast.guns,
    overlays,
  });
}

/** The same point with another mission, aim or aircraft. The engine leaves out those that the rules forbid. */
function variations(table: CdtobTable, { aircraft, mission, concentrate, target }: Sending, at: Point): Choice[] {
  const input = { aircraft: aircraft.id, mission, at: pointText(at) };
  const decision = decisionFor(table, 'spot', 'fighters', 'attack');
  const divides = attacksGround(mission) && weaponOf(aircraft.profile, mission === 'strafe', table.options).attacks > 1;
  const missions = MISSIONS.filter((other) => other !== mission).map((other) => {
    const later = other === 'home' || (other === 'strafe' && decision.kind === 'fighters');
    const label = other === 'home' ? 'Go home' : `${capitalised(other)} instead`;
    return button(label, 'send', { ...input, mission: other, at: later ? undefined : input.at });
  });
  return [
    ...missions,
    ...(divides
      ? [
          button(concentrate ? 'Split the attacks' : 'Every attack on the closest', 'send', {
            ...input,
            split: concentrate ? undefined : false,
          }),
        ]
      : []),
    ...aircraftDue(table, decision)
      .filter(({ id }) => id !== aircraft.id)
      .map(({ id, name }) => button(`Send ${name} here first`, 'send', { aircraft: id, at: input.at })),
    ...(mission === 'spot' ? seenFrom(table, aircraft.seat, at) : [])
      .filter(({ id }) => id !== target?.id)
      .map(({ id, name }) => button(`Call fire on ${name}`, 'send', { ...input, target: id })),
  ]
    .slice(0, MOST_IN_MENU)
    .map((choice) => ({ ...choice, menu: 'Change the order…' }));
}

export const sendAction = move('send', {
  description: 'Place an aircraft on the map',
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
    if (mission !== 'spot') refuseUnused(input, ['target'], 'is what a spotter calls fire on');
    if (decision.kind !== 'attack' || !attacksGround(mission))
      refuseUnused(input, ['split'], 'goes with the target point of a ground attack');
    if (mission === 'home') {
      refuseUnused(input, ['at'], 'has no use for an aircraft that goes home');
      return { aircraft, mission };
    }
    if (decision.kind === 'fighters' && mission === 'strafe') {
      if (input.at !== undefined)
        refuse(`A strafer names its point once all patrols are placed. Leave ${optionName('at')} out for now.`);
      return { aircraft, mission };
    }
    const at = pointOf(
      open.find(
        table,
        input.at ?? refuse(`Say where ${aircraft.name} goes with ${optionName('at')}, such as a unit or a square.`),
      ),
    );
    if (attacksGround(mission)) refuseBarred(patrolsOver(patrollers(table.view), aircraft.seat, at));
    const target = mission === 'spot' ? spotterTarget(table, aircraft, at, input.target) : undefined;
    return { aircraft, mission, at, concentrate: input.split === false, target };
  },
  preview(sending, table) {
    const { aircraft, mission, at, concentrate } = sending;
    const split = concentrate ? false : undefined;
    const choices = at && [...sendingPoints(table, aircraft, mission, at, split), ...variations(table, sending, at)];
    return { ...previewSending(sending, table), choices };
  },
  apply(sending, play) {
    const { aircraft, mission, at, concentrate, target } = sending;
    Object.assign(
      sortieOf(play.state, aircraft.id, mission),
      { mission },
      at && { at },
      concentrate && { concentrate },
    );
    const reasons =
      at && attacksGround(mission)
        ? [targetsText(forecaster(play.seenBy(ONLOOKER), aircraft, mission).at(at, concentrate))]
        : [];
    play.tell('everyone', { headline: sendingText(play, sending), reasons }, 'routine');
    if (mission === 'spot' && at) resolveSpotter(play, aircraft.id, at, target);
  },
});
