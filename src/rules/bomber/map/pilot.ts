import { ahead, columnOf, type Hex, hexDistance, onGrid, readHex } from '../../toolkit.ts';
import { aspectOf } from '../actions/dodging.ts';
import type { BomberTable } from '../kit.ts';
import { type Aircraft, ability, canBomb, rivalsOf, type Seen } from '../records/aircraft.ts';
import { fuelBurnt } from '../resolvers/flying.ts';
import { GUNS, gunsThatBear } from '../resolvers/guns.ts';
import { worthFrom } from './bomb-aiming.ts';
import { havens, linedUpOn } from './chart.ts';
import { type Course, courseAlong, coursesOpen, lastResort } from './courses.ts';
import { aircraftAt, hexesOf, hexesToEdge } from './destinations.ts';
import { fitted, flyingDistance, type Position, readPath, trace } from './paths.ts';
import type { Destination, FlightPlan } from './plans.ts';
import { chartFor, cheapest, flakRisk, placeOf } from './sky.ts';

// The pilot weighs courses in points, counting each damage card that he expects as one.
const PER_HEX = 0.5;
const BOMB_RUN = 12;
const ARRIVAL = 50;
const ATTACK = 8;
const CORNERED = 6;
const UNDER_GUNS = 3;
/** Fuel for each hex of a descent to the runway, with something in hand. */
const FUEL_A_HEX = 1.5;

export const distanceTo = (from: Hex, places: readonly Hex[]): number =>
  Math.min(...places.map((place) => hexDistance(from, place)));

export function quarryOf(table: BomberTable, fighter: Seen, to: Destination): Seen | undefined {
  const gap = (rival: Seen): number =>
    hexDistance(placeOf(fighter), placeOf(rival)) + 4 * Math.abs(rival.track.height - 0.5 - fighter.track.height);
  return aircraftAt(table, to) ?? cheapest(rivalsOf(fighter, table.view.units), gap);
}

function lowOnFuel(table: BomberTable, aircraft: Aircraft): boolean {
  const { kind, track, log } = aircraft;
  const chart = chartFor(table);
  const at = placeOf(aircraft);
  const aMove = fuelBurnt(track.speed, track.height) + log.leak;
  if (kind === 'ju88') return log.fuel < (hexesToEdge(table, at) / track.speed + 3) * (aMove + 1);
  const hexes = distanceTo(at, havens(chart));
  return log.fuel < (chart.runway.length > 0 ? FUEL_A_HEX * hexes : (hexes / track.speed + 1) * aMove);
}

/** What a bot would do: bomb and go home, or hunt while the fuel lasts. */
export function missionOf(table: BomberTable, aircraft: Aircraft): Destination {
  if (lowOnFuel(table, aircraft)) return 'home';
  if (aircraft.kind === 'lancaster') return canBomb(aircraft) ? 'target' : 'home';
  return rivalsOf(aircraft, table.view.units).length > 0 ? 'hunt' : 'home';
}

/** A mission that is over, or can no longer be flown, gives way to the next. */
export function goalOf(table: BomberTable, aircraft: Aircraft, to: Destination): Destination {
  if (to === 'home' || readHex(to)) return to;
  return aircraftAt(table, to) && !lowOnFuel(table, aircraft) ? to : missionOf(table, aircraft);
}

/** How heavy the fire of one aircraft is on another, for comparing positions. */
function weightOf(firer: Seen, from: Position, target: Seen, at: Position): number {
  const aspect = aspectOf(from, firer.track.height, at, target.track.height);
  const guns = aspect ? gunsThatBear(firer.kind, aspect) : [];
  return guns.reduce((sum, gun) => sum + GUNS[gun].dice * GUNS[gun].cardsPerHit, 0);
}

/** The rivals that would be under its guns at the end of a course. */
export const attacksFrom = (table: BomberTable, aircraft: Seen, end: Position): Seen[] =>
  rivalsOf(aircraft, table.view.units).filter((rival) => weightOf(aircraft, end, rival, placeOf(rival)) > 0);

/** The rivals that could fire on it there before they move, with no chance of a dodge. */
export const threatsAt = (table: BomberTable, aircraft: Seen, end: Position): Seen[] =>
  rivalsOf(aircraft, table.view.units).filter((rival) => weightOf(rival, placeOf(rival), aircraft, end) > 0);

type Cost = (course: Course) => number;

function toTarget(table: BomberTable, aircraft: Aircraft): Cost {
  const chart = chartFor(table);
  const { speed } = aircraft.track;
  const mark = cheapest(
    chart.targets.filter(({ building }) => building === 'factory' || building === 'rail-yard'),
    (plot) => hexDistance(placeOf(aircraft), plot),
  );
  return ({ end }) => {
    if (!linedUpOn(chart, end, speed)) return PER_HEX * flyingDistance(end, mark ?? end);
    return flakRisk(table, aircraft, ahead(end, end.heading, speed)).cards - worthFrom(table, aircraft, end) - BOMB_RUN;
  };
}

function toHome(table: BomberTable, aircraft: Aircraft): Cost {
  const homes = havens(chartFor(table));
  const haven = cheapest(homes, (hex) => hexDistance(placeOf(aircraft), hex));
  return ({ end, ending, touchdown }) => {
    if (touchdown || ending === 'home' || ending === 'leaves') return -ARRIVAL;
    if (aircraft.kind === 'ju88') return hexesToEdge(table, end);
    return PER_HEX * (flyingDistance(end, haven ?? end) + distanceTo(ahead(end, end.heading), homes));
  };
}

function toQuarry(table: BomberTable, aircraft: Aircraft, goal: Destination): Cost {
  const quarry = quarryOf(table, aircraft, goal);
  const mark = quarry && ahead(placeOf(quarry), placeOf(quarry).heading, quarry.track.speed);
  const rivals = rivalsOf(aircraft, table.view.units).filter(({ id }) => goal === 'hunt' || id === goal);
  return ({ end }) => {
    const weights = rivals.map((rival) => weightOf(aircraft, end, rival, placeOf(rival)));
    return PER_HEX * flyingDistance(end, mark ?? end) - ATTACK * Math.max(0, ...weights);
  };
}

const toHex =
  (hex: Hex): Cost =>
  ({ end }) =>
    ARRIVAL * hexDistance(end, hex);

function costFor(table: BomberTable, aircraft: Aircraft, goal: Destination): Cost {
  if (goal === 'target') return toTarget(table, aircraft);
  if (goal === 'home') return toHome(table, aircraft);
  const [hex] = hexesOf(table, goal);
  return hex && readHex(goal) ? toHex(hex) : toQuarry(table, aircraft, goal);
}

/** Too near the edge that it faces to be sure of turning away in its next move. */
function isCornered(table: BomberTable, aircraft: Aircraft, end: Position): boolean {
  const chart = chartFor(table);
  const hex = ahead(end, end.heading, aircraft.log.controls || ability(aircraft, 'navigator') < 3 ? 5 : 3);
  const homeFirst = aircraft.kind === 'lancaster' && chart.runway.length === 0 && columnOf(hex) < 0;
  return !onGrid(chart, hex) && !homeFirst;
}

/** Adds to the cost of a mission the dangers that any course runs. */
function withDangers(table: BomberTable, aircraft: Aircraft, homeward: boolean, cost: Cost): Cost {
  const fighter = aircraft.kind === 'ju88';
  return (course) => {
    const { ending, end, path } = course;
    const fuss = path.replaceAll('S', '').length / 50 + (ending === 'stops-short' ? 2 : 0);
    if (ending === 'home' || ending === 'leaves') return homeward ? cost(course) + fuss : Number.MAX_SAFE_INTEGER;
    const cornered = isCornered(table, aircraft, end) && !(homeward && fighter) ? CORNERED : 0;
    const cannon = fighter ? 0 : UNDER_GUNS * threatsAt(table, aircraft, end).length;
    return cost(course) + fuss + flakRisk(table, aircraft, end).cards + cornered + cannon;
  };
}

function bestCourse(table: BomberTable, aircraft: Aircraft, homeward: boolean, cost: Cost): Course {
  const total = withDangers(table, aircraft, homeward, cost);
  return cheapest(coursesOpen(table, aircraft, homeward), total) ?? lastResort(table, aircraft);
}

/** What the best course to the target costs, or gains if it is below zero. */
export function costToTarget(table: BomberTable, aircraft: Aircraft): number {
  const cost = toTarget(table, aircraft);
  return withDangers(table, aircraft, false, cost)(bestCourse(table, aircraft, false, cost));
}

/** How a plan is flown as things now stand. A typed path that is no longer legal gives way to the nearest that is. */
export function courseFor(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): Course {
  if (plan.to !== undefined) {
    const goal = goalOf(table, aircraft, plan.to);
    return bestCourse(table, aircraft, goal === 'home', costFor(table, aircraft, goal));
  }
  const path = plan.path === undefined ? '' : readPath(plan.path);
  const course = courseAlong(table, aircraft, path);
  if (typeof course !== 'string') return course;
  const from = placeOf(aircraft);
  return bestCourse(table, aircraft, false, toHex(trace(from, fitted(path, aircraft.track.speed)).at(-1) ?? from));
}
