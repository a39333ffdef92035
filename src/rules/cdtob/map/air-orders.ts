import type { Point, Report, Setting } from '../../toolkit.ts';
import {
  inRange,
  nearest,
  ONLOOKER,
  optionName,
  pointOf,
  refuse,
  refuseUnused,
  scenarioOf,
  sideNumber,
  someNames,
} from '../../toolkit.ts';
import { move } from '../actions/inputs.ts';
import { MISSION_TEXT } from '../actions/place.ts';
import { refuseBarred } from '../actions/redirect.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { attacksGround, sortieOf, usualMission, whyCannotFly } from '../records/sorties.ts';
import { standInPlay } from '../records/stands.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import { keepsPointOn } from '../resolvers/redirect.ts';
import type { Aircraft, Mission, Stand } from '../state.ts';
import { aircraftFor, forecastLines, previewOf, targetsText } from './aiming.ts';
import { decisionFor } from './decisions.ts';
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

function spotterTarget(
  table: CdtobTable,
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

const sendingText = (table: Setting<CdtobKit>, { aircraft, mission, at }: Sending): string =>
  `${aircraft.name} ${at && mission === 'strafe' ? 'marks its strafing point' : MISSION_TEXT[mission]}${at ? ` at ${squareOf(table, at)}` : ''}`;

function previewSending(sending: Sending, table: CdtobTable): Report {
  const { aircraft, mission, at, target } = sending;
  const headline = sendingText(table, sending);
  if (!at)
    return {
      headline,
      reasons: mission === 'strafe' ? ['It names its target point when attack aircraft are placed'] : [],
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
      `Flak: ${namesOf(guns) || 'none'}`,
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
  preview: previewSending,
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
