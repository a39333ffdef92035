import { chanceThat } from '../../../dice/odds.ts';
import { ahead, type Hex, hexDistance, readHex } from '../../../geometry/hex.ts';
import { attemptBy, changeFault } from '../actions/piloting.ts';
import { type Aircraft, canBomb, isStalled, rivalsOf, type Seen } from '../aircraft.ts';
import { aspectOf } from '../dodging.ts';
import { attemptChange, CHANGES, type Change, fuelBurnt, LANDING_SPEED } from '../flying.ts';
import { GUNS, gunsThatBear } from '../guns.ts';
import type { BomberTable } from '../state.ts';
import { worthFrom } from './bomb-aiming.ts';
import { flakRanges, havens, linedUpOn } from './chart.ts';
import { type Course, courseAlong, coursesOpen, lastResort } from './courses.ts';
import { aircraftAt, hexesOf, hexesToEdge } from './destinations.ts';
import { fitted, flyingDistance, type Position, readPath, trace } from './paths.ts';
import type { Cruise, Destination, Plan } from './plans.ts';
import { chartFor, cheapest, flakRisk, placeOf, raidOf } from './sky.ts';

// The pilot weighs courses in points, counting each damage card that he expects as one.
const PER_HEX = 0.5;
const BOMB_RUN = 12;
const ARRIVAL = 50;
const ATTACK = 8;
/** Fuel for each hex of a descent to the runway, with something in hand. */
const FUEL_A_HEX = 1.5;

const distanceTo = (from: Hex, places: readonly Hex[]): number =>
  Math.min(...places.map((place) => hexDistance(from, place)));

function quarryOf(table: BomberTable, fighter: Seen, to: Destination): Seen | undefined {
  const gap = (rival: Seen): number =>
    hexDistance(placeOf(fighter), placeOf(rival)) + 4 * Math.abs(rival.track.height - 0.5 - fighter.track.height);
  return aircraftAt(table, to) ?? cheapest(rivalsOf(fighter, table.view.units), gap);
}

function lowOnFuel(table: BomberTable, aircraft: Aircraft): boolean {
  const { kind, track, log } = aircraft;
  const at = placeOf(aircraft);
  if (kind === 'lancaster') return log.fuel < FUEL_A_HEX * distanceTo(at, havens(chartFor(table)));
  return log.fuel < (hexesToEdge(table, at) / track.speed + 3) * (fuelBurnt(track.speed, track.height) + log.leak + 1);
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

const towards = (current: number, wanted: number, up: Change, down: Change): Change[] =>
  current === wanted ? [] : [current < wanted ? up : down];

function bomberChanges(table: BomberTable, aircraft: Aircraft, goal: Destination, cruise: Cruise): Change[] {
  const chart = chartFor(table);
  const { speed, height } = aircraft.track;
  const at = placeOf(aircraft);
  if (goal === 'home' && chart.runway.length > 0) {
    const approach = (height + speed - LANDING_SPEED + 1) * speed;
    const underFire = flakRanges(chart, at).length > 0;
    if (distanceTo(at, chart.runway) <= approach && !underFire) return ['descend', 'slower'];
  }
  const usual = raidOf(table).cruise;
  const [wantedSpeed, wantedHeight] = [cruise.speed ?? usual.speed, cruise.height ?? usual.height];
  const changes = [
    ...towards(height, wantedHeight, 'climb', 'descend'),
    ...towards(speed, wantedSpeed, 'faster', 'slower'),
  ];
  return Math.abs(wantedSpeed - speed) > Math.abs(wantedHeight - height) ? changes.reverse() : changes;
}

function fighterChanges({ track }: Aircraft, quarry: Seen | undefined): Change[] {
  if (!quarry) return [];
  const below = quarry.track.height - track.height;
  const level = towards(track.height, quarry.track.height, 'climb', 'descend');
  const faster: Change[] = track.speed < quarry.track.speed + 2 ? ['faster'] : [];
  return below === 1 ? [...faster, ...level] : [...level, ...faster];
}

const chances = new Map<string, number>();

export function chanceOf(aircraft: Aircraft, change: Change): number {
  const attempt = attemptBy(aircraft, change);
  const key = `${attempt.type} ${change} ${attempt.current} ${attempt.pilot}`;
  const once = chances.get(key) ?? chanceThat((dice) => attemptChange(attempt, dice));
  chances.set(key, once);
  return aircraft.log.reRoll ? 1 - (1 - once) ** 2 : once;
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
  const told = readHex(goal) ? { speed: cruise.speed ?? track.speed, height: cruise.height ?? track.height } : cruise;
  const chasing = kind === 'ju88' && !readHex(goal);
  const changes = chasing
    ? fighterChanges(aircraft, goal === 'home' ? undefined : quarryOf(table, aircraft, goal))
    : bomberChanges(table, aircraft, goal, told);
  return changes.find((change) => !changeFault(aircraft, change, table) && chanceOf(aircraft, change) > 0);
}

/** The change that a plan will attempt, if it is still allowed. */
export function changeIn(table: BomberTable, aircraft: Aircraft, { change, to }: Plan): Change | undefined {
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

/** The rivals that would be under its guns at the end of a course. */
export function attacksFrom(table: BomberTable, aircraft: Seen, end: Position): { rival: Seen; weight: number }[] {
  return rivalsOf(aircraft, table.view.units).flatMap((rival) => {
    const aspect = aspectOf(end, aircraft.track.height, placeOf(rival), rival.track.height);
    const guns = aspect ? gunsThatBear(aircraft.kind, aspect) : [];
    const weight = guns.reduce((sum, gun) => sum + GUNS[gun].dice * GUNS[gun].cardsPerHit, 0);
    return weight > 0 ? [{ rival, weight }] : [];
  });
}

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
  return ({ end }) => {
    const attacks = attacksFrom(table, aircraft, end).filter(({ rival }) => goal === 'hunt' || rival.id === goal);
    return PER_HEX * flyingDistance(end, mark ?? end) - ATTACK * Math.max(0, ...attacks.map(({ weight }) => weight));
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

function bestCourse(table: BomberTable, aircraft: Aircraft, homeward: boolean, cost: Cost): Course {
  const total: Cost = (course) => {
    const { ending, end, path } = course;
    const away = ending === 'home' || ending === 'leaves';
    if (away && !homeward) return Number.MAX_SAFE_INTEGER;
    const fuss = path.replaceAll('S', '').length / 50 + (ending === 'stops-short' ? 2 : 0);
    return cost(course) + fuss + (away ? 0 : flakRisk(table, aircraft, end).cards);
  };
  return cheapest(coursesOpen(table, aircraft, homeward), total) ?? lastResort(table, aircraft);
}

/** How a plan is flown as things now stand. A typed path that is no longer legal gives way to the nearest that is. */
export function courseFor(table: BomberTable, aircraft: Aircraft, plan: Plan): Course {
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
