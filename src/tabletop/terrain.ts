import { contains, middleOf, type Span, spansIn } from '../geometry/areas.ts';
import { between, distance, hundredths, type Point, pointOf, within } from '../geometry/points.ts';
import type { Battlefield, Landmark, Terrain } from './battlefield.ts';

const COVERS = ['none', 'soft', 'hard', 'fortified'] as const;

export const terrainAt = (table: Battlefield, point: Point): Terrain[] =>
  table.terrain.filter((terrain) => contains(terrain, point));

/** The best cover at a point. */
export function coverAt(table: Battlefield, point: Point): Terrain['cover'] {
  const here = terrainAt(table, point);
  return COVERS.findLast((cover) => here.some((terrain) => terrain.cover === cover)) ?? 'none';
}

/** The impassable terrain at a point, unless a road crosses it there. */
export function impassableAt(table: Battlefield, point: Point): Terrain | undefined {
  const here = terrainAt(table, point);
  return here.some(({ kind }) => kind === 'road') ? undefined : here.find(({ impassable }) => impassable);
}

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

/** Each stretch of a straight line that lies in one of these pieces of terrain, nearest first. */
function crossings(terrain: readonly Terrain[], from: Point, to: Point): Crossing[] {
  return terrain
    .flatMap((each) => spansIn(each, from, to).map((span) => ({ ...span, terrain: each })))
    .sort((a, b) => a.from - b.from);
}

/** The first terrain that blocks sight, if any. One can see into and out of a feature, but not across it. */
export function sightBlocker(table: Battlefield, from: Point, to: Point): Terrain | undefined {
  const screens = table.terrain.filter(({ blocksSight }) => blocksSight);
  return crossings(screens, from, to).find(({ terrain }) => !contains(terrain, from) && !contains(terrain, to))
    ?.terrain;
}

/** Terrain that blocks sight within `reach` of a viewer who looks toward a point, leaving out what he stands in. */
export function maskWithin(table: Battlefield, from: Point, toward: Point, reach: number): Terrain | undefined {
  const screens = table.terrain.filter((each) => each.blocksSight && !contains(each, from));
  return crossings(screens, from, toward).find((crossing) => within(crossing.from, reach))?.terrain;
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
  const horizon = length > allowance + 1 ? between(from, to, (allowance + 1) / length) : to;
  const crossed = crossings(relevant, from, horizon);
  const cuts = [...new Set([...crossed.flatMap((span) => [span.from, span.to]), length])].sort((a, b) => a - b);
  // A unit that finds itself in impassable ground may always get out.
  const mired = impassableAt(table, from);
  const obstacles = new Set<Terrain>();
  let [gone, cost] = [0, 0];
  let blockedBy: Terrain | undefined;
  for (const cut of cuts) {
    if (within(cut - gone, 0)) continue;
    if (within(allowance - cost, 0)) break;
    const middle = (gone + cut) / 2;
    const here = crossed.filter((span) => span.from < middle && middle < span.to).map((span) => span.terrain);
    const ground = here.some((each) => each.kind === 'road') ? [] : here;
    blockedBy = ground.find((each) => each.impassable && each !== mired);
    if (blockedBy) break;
    const rate = ground.some((each) => each.rough) ? roughCost : 1;
    const step = Math.min(cut - gone, (allowance - cost) / rate);
    for (const each of ground) if (each.obstacle && !contains(each, from)) obstacles.add(each);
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
  return { end, distance: hundredths(gone), cost: hundredths(cost), arrived, blockedBy, obstacles: [...obstacles] };
}
