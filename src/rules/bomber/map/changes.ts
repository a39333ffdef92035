import { ahead, chanceThat, readHex } from '../../toolkit.ts';
import { approachOf, attemptBy, changeFault } from '../actions/piloting.ts';
import type { BomberTable } from '../kit.ts';
import { type Aircraft, isStalled, type Seen } from '../records/aircraft.ts';
import { attemptChange, CHANGE_NAMES, CHANGES, type Change, LANDING_SPEED, touchDown } from '../resolvers/flying.ts';
import { flakRanges } from './chart.ts';
import { costToTarget, courseFor, distanceTo, goalOf, quarryOf } from './pilot.ts';
import type { Cruise, Destination, FlightPlan } from './plans.ts';
import { chartFor, cheapest, flakRisk, placeOf, raidOf } from './sky.ts';

/** Points that a change must gain on the bomb run, to make up for the cruise that it spoils. */
const WORTH_A_CHANGE = { faster: 0.5, slower: 1.5, climb: 0.5, descend: 2 };

const towards = (current: number, wanted: number, up: Change, down: Change): Change[] =>
  current === wanted ? [] : [current < wanted ? up : down];

/** Bound for the runway, and clear of flak: height goes first, as it saves fuel, unless that would overshoot. */
function approachChanges(table: BomberTable, aircraft: Aircraft): Change[] | undefined {
  const chart = chartFor(table);
  const { speed, height } = aircraft.track;
  const at = placeOf(aircraft);
  const slowing = ((speed - LANDING_SPEED) * (speed + LANDING_SPEED - 1)) / 2;
  const spare = distanceTo(at, chart.runway) - (height - 1) * speed - slowing;
  const underFire = [at, ahead(at, 'W', speed)].some((hex) => flakRanges(chart, hex).length > 0);
  if (underFire || spare > 4 * speed) return undefined;
  if (spare > speed) return [];
  return spare < 0 ? ['slower', 'descend'] : ['descend', 'slower'];
}

/** Whether its next move toward home ends where flak can hurt it. */
const meetsFlak = (table: BomberTable, aircraft: Aircraft): boolean =>
  flakRisk(table, aircraft, courseFor(table, aircraft, { to: 'home' }).end).chance > 0;

function bomberChanges(table: BomberTable, aircraft: Aircraft, goal: Destination, cruise: Cruise): Change[] {
  const { speed, height } = aircraft.track;
  const approach = goal === 'home' && chartFor(table).runway.length > 0 && approachChanges(table, aircraft);
  if (approach) return approach;
  const usual = raidOf(table).cruise;
  // Speed costs less fuel for each hex, so a bomber on its way home gives none of it up until it must.
  const usualSpeed = goal === 'home' ? Math.max(speed, usual.speed) : usual.speed;
  const keepsHeight = goal === 'home' && height > usual.height && meetsFlak(table, changed(aircraft, 'descend'));
  const [wantedSpeed, wantedHeight] = [
    cruise.speed ?? usualSpeed,
    cruise.height ?? (keepsHeight ? height : usual.height),
  ];
  return [...towards(height, wantedHeight, 'climb', 'descend'), ...towards(speed, wantedSpeed, 'faster', 'slower')];
}

function fighterChanges({ track }: Aircraft, quarry: Seen | undefined): Change[] {
  if (!quarry) return [];
  const below = quarry.track.height - track.height;
  const level = towards(track.height, quarry.track.height, 'climb', 'descend');
  const faster: Change[] = track.speed < quarry.track.speed + 2 ? ['faster'] : [];
  return below === 1 ? [...faster, ...level] : [...level, ...faster];
}

const withReRoll = ({ log }: Aircraft, once: number): number => (log.reRoll ? 1 - (1 - once) ** 2 : once);

const chances = new Map<string, number>();

export function chanceOf(aircraft: Aircraft, change: Change): number {
  const attempt = attemptBy(aircraft, change);
  const key = `${attempt.type} ${change} ${attempt.current} ${attempt.pilot}`;
  const once = chances.get(key) ?? chanceThat((dice) => attemptChange(attempt, dice));
  chances.set(key, once);
  return withReRoll(aircraft, once);
}

export function chanceOfLanding({ options }: BomberTable, aircraft: Aircraft): number {
  const { pilot } = approachOf(aircraft, options);
  return withReRoll(
    aircraft,
    chanceThat((dice) => touchDown(pilot, dice)),
  );
}

export const changesOpen = (table: BomberTable, aircraft: Aircraft): Change[] =>
  aircraft.track.go.changed ? [] : CHANGE_NAMES.filter((change) => !changeFault(aircraft, change, table));

/** Whether it could be lined up on a target by the end of this move. */
export const nearTarget = (table: BomberTable, aircraft: Seen): boolean =>
  distanceTo(placeOf(aircraft), chartFor(table).targets) <= 2 * aircraft.track.speed + 2;

/** On the bomb run, speed and height move the launch point, so each change is weighed against the flak. */
function changeForBombing(table: BomberTable, aircraft: Aircraft): Change | undefined {
  const steady = costToTarget(table, aircraft);
  const cost = (change: Change | undefined): number =>
    change
      ? chanceOf(aircraft, change) * (costToTarget(table, changed(aircraft, change)) - steady + WORTH_A_CHANGE[change])
      : 0;
  return cheapest([undefined, ...changesOpen(table, aircraft)], cost);
}

/** The change that suits a destination. Bound for a mere hex, the pilot changes only what he is told to. */
export function chooseChange(
  table: BomberTable,
  aircraft: Aircraft,
  to: Destination,
  cruise: Cruise = {},
): Change | undefined {
  const { kind, track } = aircraft;
  if (track.go.changed) return undefined;
  const goal = goalOf(table, aircraft, to);
  const free = !cruise.speed && !cruise.height && track.height >= raidOf(table).cruise.height;
  if (goal === 'target' && free && nearTarget(table, aircraft)) return changeForBombing(table, aircraft);
  const told = readHex(goal) ? { speed: cruise.speed ?? track.speed, height: cruise.height ?? track.height } : cruise;
  const chasing = kind === 'ju88' && !readHex(goal);
  const changes = chasing
    ? fighterChanges(aircraft, goal === 'home' ? undefined : quarryOf(table, aircraft, goal))
    : bomberChanges(table, aircraft, goal, told);
  return changes.find((change) => !changeFault(aircraft, change, table) && chanceOf(aircraft, change) > 0);
}

/** The change that a plan will attempt, if it is still allowed. */
export function changeIn(table: BomberTable, aircraft: Aircraft, { change, to }: FlightPlan): Change | undefined {
  if (change === 'none' || aircraft.track.go.changed) return undefined;
  if (change) return changeFault(aircraft, change, table) ? undefined : change;
  return to === undefined ? undefined : chooseChange(table, aircraft, to);
}

/** The aircraft as it will be if the pilot’s roll succeeds, whether for a change or to pull out of a stall. */
export function changed(aircraft: Aircraft, change: Change | undefined): Aircraft {
  const { track } = aircraft;
  const roll = isStalled(aircraft) ? 'faster' : change;
  if (!roll) return aircraft;
  const { factor, by } = CHANGES[roll];
  return { ...aircraft, track: { ...track, [factor]: track[factor] + by, go: { ...track.go, changed: true } } };
}
