import { LRUCache } from 'lru-cache';
import { contains, middleOf, type Span, spansIn } from '../geometry/areas.ts';
import { between, distance, hundredths, type Point, pointOf, within } from '../geometry/points.ts';
import type { Battlefield, Landmark, Terrain } from './battlefield.ts';

const COVERS = ['fortified', 'hard', 'soft'] as const;

/** A bot asks about the same few points for every move that it weighs, so the latest answers are kept. */
function remembered<Points extends Point[], Answer>(
  ask: (table: Battlefield, ...points: Points) => Answer,
): typeof ask {
  const answers = new LRUCache<number, { terrain: Terrain[]; asked: number[]; answer: Answer }>({ max: 2000 });
  return (table, ...points) => {
    const asked: number[] = [];
    for (const { x, y } of points) asked.push(x, y);
    const hash = asked.reduce((sum, each) => (Math.imul(sum, 100_003) + each * 100) | 0, 0);
    const known = answers.get(hash);
    if (known?.terrain === table.terrain && known.asked.every((each, index) => each === asked[index]))
      return known.answer;
    const answer = ask(table, ...points);
    answers.set(hash, { terrain: table.terrain, asked, answer });
    return answer;
  };
}

export const terrainAt = remembered((table, point: Point): readonly Terrain[] =>
  table.terrain.filter((terrain) => contains(terrain, point)),
);

/** The best cover at a point. */
export const coverAt = remembered(
  ({ terrain }, point: Point): Terrain['cover'] =>
    COVERS.find((cover) => terrain.some((each) => each.cover === cover && contains(each, point))) ?? 'none',
);

/** The impassable terrain at a point, unless a road crosses it there. */
export function impassableAt(table: Battlefield, point: Point): Terrain | undefined {
  const found = table.terrain.find((each) => each.impassable && contains(each, point));
  return found && !terrainAt(table, point).some(({ kind }) => kind === 'road') ? found : undefined;
}

/** Far more than any table of real scenery has. */
const MOST_PLAIN_POINTS = 2000;

/** Whether lines across it are so slow to measure that a bot should weigh fewer moves. */
export const isIntricate = ({ terrain }: Battlefield): boolean =>
  terrain.reduce((sum, each) => sum + ('radius' in each ? 1 : ('line' in each ? each.line : each.outline).length), 0) >
  MOST_PLAIN_POINTS;

export const terrainName = ({ name, kind }: Terrain): string => name ?? `the ${kind}`;

export const objectivesOf = (table: Battlefield): Landmark[] =>
  table.places.filter((place) => place.objective).map(({ name, at }) => ({ name, ...at }));

/** The named places, then the middles of named terrain. */
export function placesOf(table: Battlefield): Landmark[] {
  const places = table.places.map(({ name, at }) => ({ name, ...at }));
  for (const terrain of table.terrain) {
    const { name } = terrain;
    if (name && !places.some((place) => place.name === name)) places.push({ name, ...pointOf(middleOf(terrain)) });
  }
  return places;
}

interface Crossing extends Span {
  terrain: Terrain;
}

/** A line need be followed only a little further than anything on it can matter. */
function justPast(from: Point, to: Point, reach: number): Point {
  const length = distance(from, to);
  return length > reach + 1 ? between(from, to, (reach + 1) / length) : to;
}

/** Each stretch of a straight line that lies in one of these pieces of terrain, nearest first. */
function crossings(terrain: readonly Terrain[], from: Point, to: Point): Crossing[] {
  const found: Crossing[] = [];
  for (const each of terrain)
    for (const span of spansIn(each, from, to)) found.push({ from: span.from, to: span.to, terrain: each });
  return found.sort((a, b) => a.from - b.from);
}

/** The first terrain that blocks sight along a line, and how far off. */
function firstScreen(
  table: Battlefield,
  from: Point,
  to: Point,
  exempt: (terrain: Terrain) => boolean,
): Crossing | undefined {
  let first: Crossing | undefined;
  let horizon = to;
  for (const terrain of table.terrain) {
    if (!terrain.blocksSight) continue;
    const [span] = spansIn(terrain, from, horizon);
    if (!span || (first && span.from >= first.from) || exempt(terrain)) continue;
    first = { terrain, ...span };
    horizon = justPast(from, to, span.from);
  }
  return first;
}

/** The first terrain that blocks sight, if any. One can see into and out of a feature, but not across it. */
export const sightBlocker = remembered((table, from: Point, to: Point): Terrain | undefined => {
  return firstScreen(table, from, to, (terrain) => contains(terrain, from) || contains(terrain, to))?.terrain;
});

/** Terrain that blocks sight within `reach` of a viewer who looks toward a point, leaving out what he stands in. */
export function maskWithin(table: Battlefield, from: Point, toward: Point, reach: number): Terrain | undefined {
  const first = firstScreen(table, from, justPast(from, toward, reach), (terrain) => contains(terrain, from));
  return first && within(first.from, reach) ? first.terrain : undefined;
}

export interface March {
  end: Point;
  distance: number;
  /** The allowance used, which is more than the distance in rough ground. */
  cost: number;
  /** Whether it got to where it was going. */
  arrived: boolean;
  /** The impassable terrain that stopped it. */
  blockedBy?: Terrain;
  obstacles: Terrain[];
}

/** A unit halts this far short of impassable ground, so that it is not left standing on the boundary. */
const BANK = 0.05;

/**
 * Moves a ground unit straight toward a point for as far as its allowance and the terrain let it. A road cancels the
 * terrain beneath it, which makes a bridge or a gate. The point may be off the table, as in a retreat.
 */
export function march(table: Battlefield, from: Point, to: Point, allowance = Infinity, roughCost = 2): March {
  const length = distance(from, to);
  const relevant = table.terrain.filter(
    (each) => each.rough || each.obstacle || each.impassable || each.kind === 'road',
  );
  const crossed = crossings(relevant, from, justPast(from, to, allowance));
  const cuts = new Float64Array([
    length,
    ...crossed.map((span) => span.from),
    ...crossed.map((span) => span.to),
  ]).sort();
  // A unit that finds itself in impassable ground may always get out.
  const mired = impassableAt(table, from);
  const met = new Set<Terrain>();
  let [gone, cost, entered] = [0, 0, 0];
  let here: Crossing[] = [];
  let blockedBy: Terrain | undefined;
  for (const cut of cuts) {
    if (within(cut - gone, 0)) continue;
    if (within(allowance - cost, 0)) break;
    const middle = (gone + cut) / 2;
    for (let next = crossed[entered]; next && next.from < middle; next = crossed[++entered]) here.push(next);
    here = here.filter((span) => middle < span.to);
    const ground = here.some(({ terrain }) => terrain.kind === 'road') ? [] : here;
    blockedBy = ground.find(({ terrain }) => terrain.impassable && terrain !== mired)?.terrain;
    if (blockedBy) break;
    const rate = ground.some(({ terrain }) => terrain.rough) ? roughCost : 1;
    const step = Math.min(cut - gone, (allowance - cost) / rate);
    for (const { terrain } of ground) if (terrain.obstacle) met.add(terrain);
    gone += step;
    cost += step * rate;
  }
  const reached = (): Point => pointOf(within(length - gone, 0) ? to : between(from, to, gone / length));
  for (
    let bank = impassableAt(table, reached());
    gone > 0 && bank && bank !== mired;
    bank = impassableAt(table, reached())
  ) {
    blockedBy = bank;
    gone = Math.max(0, gone - BANK);
  }
  const [end, arrived] = [reached(), within(length - gone, 0)];
  const obstacles = [...met].filter((each) => !contains(each, from));
  return { end, distance: hundredths(gone), cost: hundredths(cost), arrived, blockedBy, obstacles };
}
