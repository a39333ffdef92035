import type { Flight, Goal, Leg, Point, Pose, SeatId } from '../../toolkit.ts';
import {
  distanceToEdge,
  fly,
  homeEdge,
  lengthOf,
  lowest,
  middleOf,
  pathFault,
  range,
  scenarioOf,
  stretchedTo,
  turnsIn,
  unitsOfKind,
} from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { limitsOf, onTheGround, recordMove } from '../records/aircraft.ts';
import { HEIGHT } from '../resolvers/shooting.ts';
import { type Aircraft, MUNITIONS, type TgwUnit } from '../state.ts';
import { placeOf } from './layout.ts';
import { onRunway } from './scenario.ts';

/** A move as it is ordered. `start` differs from the aircraft's pose only in a heading that it was free to choose. */
export interface Route {
  start: Pose;
  legs: Leg[];
  land: boolean;
}

/** Just inside the range at which guns hit an aircraft best. */
const POINT_BLANK = 5;
const STRETCHES = Array.from({ length: 24 }, (_, index) => [(index + 1) / 4, -(index + 1) / 4]).flat();

export const carriesLoad = ({ left }: Aircraft): boolean => MUNITIONS.some((kind) => left[kind] > 0);

/** To head for an enemy is to line the guns up on it, or to pass over it with something to drop. */
export function attackGoal(aircraft: Aircraft, target: TgwUnit): Goal {
  const point = placeOf(target);
  if (!onTheGround(target)) return { lineUp: point, range: POINT_BLANK };
  return carriesLoad(aircraft) ? { over: point } : { lineUp: point, range: HEIGHT - 2 };
}

export const flightOf = (table: TgwTable, { start, legs }: Route): Flight => fly(scenarioOf(table).table, start, legs);

/** The aircraft whose base a flight would end on, or that it would end within `room` of. */
export function obstruction(
  { view, options }: TgwTable,
  aircraft: Aircraft,
  { end, leaves }: Flight,
  room = options.base,
): Aircraft | undefined {
  if (leaves) return undefined;
  return unitsOfKind(view, 'aircraft').find(
    (other) =>
      other.id !== aircraft.id && ['flying', 'landed'].includes(other.where) && range(end, placeOf(other)) < room,
  );
}

/** The nearest legal path that ends clear of other bases. Hemmed in altogether, an aircraft flies as ordered. */
export function cleared(table: TgwTable, aircraft: Aircraft, plan: Route, room?: number): Route {
  const aloft = { ...table, view: { ...table.view, units: unitsOfKind(table.view, 'aircraft') } };
  const blocked = (legs: Leg[]): boolean =>
    obstruction(aloft, aircraft, flightOf(table, { ...plan, legs }), room) !== undefined;
  if (!blocked(plan.legs)) return plan;
  const limits = limitsOf(aircraft, plan.land);
  for (const by of STRETCHES) {
    const legs = stretchedTo(plan.legs, lengthOf(plan.legs) + by);
    if (!pathFault(scenarioOf(table).table, limits, legs) && !blocked(legs)) return { ...plan, legs };
  }
  return plan;
}

/** Whether no enemy's home edge is nearer to a point than a friend's. */
function isBehindLines(table: TgwTable, seat: SeatId, point: Point): boolean {
  const { table: field, sides } = scenarioOf(table);
  const depth = (hostile: boolean): number =>
    Math.min(
      ...sides
        .filter(({ name }) => table.areEnemies(name, seat) === hostile)
        .map(({ name }) => distanceToEdge(field, homeEdge(scenarioOf(table), name), point)),
    );
  return depth(false) <= depth(true);
}

/** The middle of the nearest runway, or with a seat, of the nearest on its side of the table. */
export function nearestRunway(table: TgwTable, from: Point, seat?: SeatId): Point | undefined {
  const runways = scenarioOf(table).table.terrain.filter(({ kind }) => kind === 'runway');
  const middles = runways.map(middleOf).filter((middle) => seat === undefined || isBehindLines(table, seat, middle));
  return lowest(middles, (middle) => range(from, middle));
}

export const endsOnRunway = (table: TgwTable, { end, leaves }: Flight): boolean =>
  !leaves && onRunway(scenarioOf(table).table, end);

/** The aircraft as it would stand after a move. Its band comes from the distance ordered, even if it leaves the table. */
export function afterFlying(table: TgwTable, aircraft: Aircraft, plan: Route): Aircraft {
  const flight = flightOf(table, plan);
  const flown = {
    ...aircraft,
    harm: { ...aircraft.harm },
    pose: flight.end,
    lastFlight: { start: plan.start, legs: flight.legs },
  };
  const ends = flight.leaves ? 'off-table' : plan.land && endsOnRunway(table, flight) ? 'landed' : 'flying';
  recordMove(flown, { speed: lengthOf(plan.legs), turns: turnsIn(plan.legs), ends });
  return flown;
}
