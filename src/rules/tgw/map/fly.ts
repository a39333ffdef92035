import type { Choice, Goal, InputOf, Limits, Mark, Pose } from '../../toolkit.ts';
import {
  activeSeat,
  bearing,
  capitalised,
  code,
  flightText,
  headingText,
  headsInward,
  hundredths,
  legsText,
  lengthOf,
  ONLOOKER,
  optionName,
  ownUnit,
  poseOf,
  range,
  refuse,
  scenarioOf,
  turnsIn,
  unitById,
  within,
} from '../../toolkit.ts';
import type { FLY_FIELDS } from '../actions/inputs.ts';
import { move } from '../actions/inputs.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { beginEvasion, enemiesOf, limitsOf, refuseLost } from '../records/aircraft.ts';
import { requireTurn, yetToFly } from '../records/turn.ts';
import { BANDS, bandOf, tryTurns } from '../resolvers/flight.ts';
import type { Aircraft } from '../state.ts';
import {
  afterFlying,
  attackGoal,
  cleared,
  endsOnRunway,
  flightOf,
  nearestRunway,
  obstruction,
  type Route,
} from './flights.ts';
import { open, placeOf } from './layout.ts';
import { AIM_SLACK } from './models.ts';
import { type FlightOrder, previewFlight } from './preview.ts';
import { flyOrder } from './steering.ts';

type FlyInput = InputOf<typeof FLY_FIELDS>;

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
      : refuse(
          `${aircraft.name} is in flight. Turn it with ${optionName('path')} or ${optionName('to')}, not ${optionName('heading')}.`,
        );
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
  const offer = (path: string): Choice => ({ ...flyOrder(aircraft, { start, land }, path), label: `Fly ${path}` });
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
function withRudder(plan: Route, play: TgwPlay): Route {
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

export const fly = move('fly', {
  description: 'Fly an aircraft on the map',
  only: 'map',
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
