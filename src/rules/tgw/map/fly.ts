import { flag, hidden, type InputOf, text } from '../../../engine/contract/inputs.ts';
import { activeSeat } from '../../../engine/contract/sequence.ts';
import { ONLOOKER } from '../../../engine/facts.ts';
import { ownUnit, unitById } from '../../../engine/units.ts';
import { lengthOf, turnsIn } from '../../../geometry/paths.ts';
import { bearing, hundredths, type Pose, poseOf, range, within } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Choice } from '../../../report/report.ts';
import { capitalised, code } from '../../../report/text.ts';
import { headsInward } from '../../../tabletop/edges.ts';
import { COURSE_FIELDS, flightText } from '../../../tabletop/flight-path.ts';
import { headingText } from '../../../tabletop/grid.ts';
import type { Mark } from '../../../tabletop/landmarks.ts';
import { legsText } from '../../../tabletop/legs.ts';
import type { Limits } from '../../../tabletop/limits.ts';
import type { Goal } from '../../../tabletop/planning.ts';
import { scenarioOf } from '../../../tabletop/scenario.ts';
import { beginEvasion, limitsOf, refuseLost } from '../aircraft.ts';
import { ATTACKER_FIELDS } from '../attacker.ts';
import { requireTurn, yetToFly } from '../clock.ts';
import { move, type TgwPlay, type TgwTable } from '../kit.ts';
import { BANDS, bandOf, tryTurns } from '../resolvers/flight.ts';
import type { Aircraft } from '../state.ts';
import { enemiesOf } from './attacks.ts';
import {
  afterFlying,
  attackGoal,
  cleared,
  endsOnRunway,
  flightOf,
  nearestRunway,
  obstruction,
  type Plan,
} from './flights.ts';
import { open, placeOf } from './layout.ts';
import { AIM_SLACK } from './models.ts';
import { type FlightOrder, previewFlight } from './preview.ts';

const FLY_FIELDS = {
  aircraft: ATTACKER_FIELDS.aircraft,
  ...COURSE_FIELDS,
  distance: { ...COURSE_FIELDS.distance, description: 'Inches, 12 to 30; the best unless given' },
  heading: text('On returning or taking off'),
  land: flag('End on a runway'),
  stay: hidden(flag('Stay parked')),
};
type FlyInput = InputOf<typeof FLY_FIELDS>;

export function flyButton(
  { id, where }: Aircraft,
  { start, land }: Omit<Plan, 'legs'>,
  path: string,
  label: string,
): Choice {
  const heading = where === 'flying' ? {} : { heading: String(start.heading) };
  return { label, command: 'tgw fly', input: { aircraft: id, path, ...heading, ...(land && { land }) } };
}

export function headingToCentre(table: TgwTable, from: Pose): number {
  const { width, depth } = scenarioOf(table).table;
  return Math.round(bearing(from, { x: width / 2, y: depth / 2 })) % 360;
}

function nextToFly(table: TgwTable): Aircraft {
  const active = activeSeat(table.view) ?? '';
  return yetToFly(table.view, active)[0] ?? refuse('Every aircraft has flown this turn.');
}

/** An aircraft that returns or takes off may choose its heading. */
function startOf(table: TgwTable, aircraft: Aircraft, input: FlyInput): Pose {
  const from = placeOf(aircraft);
  if (aircraft.where === 'flying')
    return input.heading === undefined
      ? from
      : refuse(`${aircraft.name} is in flight. Turn it with path: or to:, not heading:.`);
  const facing = (heading: number): Pose => poseOf({ ...from, heading: Math.round(heading) });
  const usable = (pose: Pose): boolean => aircraft.where === 'landed' || headsInward(scenarioOf(table).table, pose);
  const usual = facing(aircraft.where === 'landed' ? from.heading : headingToCentre(table, from));
  if (input.heading !== undefined) {
    const chosen = facing(open.heading(table, from, input.heading));
    return usable(chosen)
      ? chosen
      : refuse(`${aircraft.name} must head onto the table, such as on ${headingText(usual.heading)}.`);
  }
  const direct = input.to === undefined ? usual : facing(bearing(from, open.find(table, input.to)));
  return usable(direct) ? direct : usual;
}

/** Told only to land, an aircraft makes for the nearest runway. */
function toRunway(table: TgwTable, aircraft: Aircraft, input: FlyInput): FlyInput {
  const { x, y } =
    nearestRunway(table, placeOf(aircraft)) ?? refuse('Aircraft land only on runways, and this table has none.');
  const directed = (input.to ?? input.path ?? input.distance) !== undefined;
  return directed ? input : { ...input, to: `${hundredths(x)},${hundredths(y)}` };
}

/** A run over a target is flown as slowly as will reach it: a slow drop is truer, and a fast one is barred. */
function runInLimits(limits: Limits, apart: number): Limits {
  if (!within(apart, BANDS.medium.upTo + AIM_SLACK)) return limits;
  const { upTo } = within(apart, BANDS.slow.upTo) ? BANDS.slow : BANDS.medium;
  return { ...limits, most: Math.min(limits.most, upTo) };
}

function plot(table: TgwTable, aircraft: Aircraft, typed: FlyInput): FlightOrder['flight'] {
  const { name } = aircraft;
  const { land = false } = typed;
  if (land && aircraft.where === 'landed') refuse(`${name} is already on the ground.`);
  const input = land ? toRunway(table, aircraft, typed) : typed;
  const start = startOf(table, aircraft, input);
  const offer = (path: string): Choice => flyButton(aircraft, { start, land }, path, `Fly ${path}`);
  const goal = (mark: Mark): Goal => {
    const enemy = enemiesOf(table, aircraft).find(({ id }) => id === mark.id);
    return enemy && !land ? attackGoal(aircraft, enemy) : { to: mark };
  };
  const aim = input.to !== undefined && input.distance === undefined && goal(open.find(table, input.to));
  const allowed = limitsOf(aircraft, land);
  const limits = aim && 'over' in aim ? runInLimits(allowed, range(start, aim.over)) : allowed;
  const course = open.course(table, { name, start, limits, goal, offer }, input);
  const ordered = { start, legs: course.ordered, land };
  const plan = cleared(table, aircraft, ordered);
  if (plan !== ordered && (input.path ?? input.distance) !== undefined) {
    const path = legsText(plan.legs);
    refuse(
      `${name} may not end on ${obstruction(table, aircraft, course)?.name}’s base. The nearest legal path is ${code(path)}.`,
      [offer(path)],
    );
  }
  const flight = flightOf(table, plan);
  if (land && !endsOnRunway(table, flight))
    refuse(`${name} can land only on a runway, at the end of a slow move, and that move does not end on one.`);
  return { plan, course: { ...flight, ordered: plan.legs, aim: course.aim } };
}

/** After a failed turn the later legs are flown from the heading that the aircraft really has. */
function withRudder(plan: Plan, play: TgwPlay): Plan {
  const tries = tryTurns(turnsIn(plan.legs), play.dice);
  return { ...plan, legs: plan.legs.map((leg) => (leg.turn === 0 || tries.shift() ? leg : { ...leg, turn: 0 })) };
}

function takeFlight({ aircraft: { id }, flight }: FlightOrder, play: TgwPlay): void {
  const aircraft = unitById(play.state, id, 'aircraft');
  const { name, where } = aircraft;
  if (!flight) {
    beginEvasion(aircraft);
    aircraft.thisTurn.moved = true;
    aircraft.lastFlight = undefined;
    play.tell('everyone', { headline: `${name} stays parked` }, 'routine');
    return;
  }
  const table = play.seenBy(ONLOOKER);
  const plan = aircraft.harm.rudder ? cleared(table, aircraft, withRudder(flight.plan, play)) : flight.plan;
  Object.assign(aircraft, afterFlying(table, aircraft, plan));
  const opening = where === 'landed' ? 'takes off and ' : where === 'off-table' ? 'returns and ' : '';
  const landing = aircraft.where === 'landed' ? ', and lands' : plan.land ? ', and misses the runway' : '';
  const path = turnsIn(plan.legs) > 0 ? ` · Path: ${code(legsText(plan.legs))}` : '';
  const report = {
    headline: `${name} ${opening}${flightText(scenarioOf(play).table, flightOf(table, plan))}${landing}`,
    reasons: [`${capitalised(bandOf(lengthOf(plan.legs)))} speed${path}`],
  };
  const eventful = where !== 'flying' || aircraft.where !== 'flying' || aircraft.harm.rudder;
  play.tell('everyone', report, eventful ? undefined : 'routine');
}

export const fly = move({
  name: 'fly',
  description: 'Fly an aircraft on the map',
  only: 'map',
  inputs: FLY_FIELDS,
  suggest: { to: open.suggest, heading: open.suggest },
  gather(input, table): FlightOrder {
    const aircraft = ownUnit(table, input.aircraft ?? nextToFly(table).id, 'aircraft');
    refuseLost(aircraft);
    requireTurn(table, aircraft, 'move');
    if (aircraft.thisTurn.moved) refuse(`${aircraft.name} has already flown this turn.`);
    if (!input.stay) return { aircraft, flight: plot(table, aircraft, input) };
    return aircraft.where === 'landed' ? { aircraft } : refuse(`${aircraft.name} is in the air, and must fly.`);
  },
  preview: previewFlight,
  apply: takeFlight,
});
