import { segmentsOf } from './paths.ts';
import { bearing, between, closestFraction, distance, inRange, meanOf, type Point, shifted, within } from './points.ts';

/** A circle, a polygon, or a strip such as a road. Each includes its boundary. */
export type Area = { at: Point; radius: number } | { outline: Point[] } | { line: Point[]; width: number };

/** A stretch of a line, as distances from its start. */
export interface Span {
  from: number;
  to: number;
}

interface Frame {
  /** An outline's sides, or the stretches of a strip's middle. */
  segments: [Point, Point][];
  /** The north-west and south-east corners of a box that holds the area, with room to spare. */
  least: Point;
  most: Point;
}

// Terrain never changes, and one turn of a bot asks about each piece thousands of times.
const frames = new WeakMap<Area, Frame>();

function frameFor(points: readonly Point[], margin: number): Frame {
  const [xs, ys, spare] = [points.map(({ x }) => x), points.map(({ y }) => y), margin + 0.01];
  return {
    segments: segmentsOf(points),
    least: { x: Math.min(...xs) - spare, y: Math.min(...ys) - spare },
    most: { x: Math.max(...xs) + spare, y: Math.max(...ys) + spare },
  };
}

function frameOf(area: Exclude<Area, { radius: number }>): Frame {
  let frame = frames.get(area);
  if (!frame) {
    frame =
      'line' in area
        ? frameFor(area.line, area.width / 2)
        : frameFor([...area.outline, ...area.outline.slice(0, 1)], 0);
    frames.set(area, frame);
  }
  return frame;
}

/** A quick test that passes every segment that touches an area, and few that do not. */
function mayTouch(area: Area, a: Point, b: Point): boolean {
  if ('radius' in area) return distanceToSegment(a, b, area.at) <= area.radius + 0.01;
  const { least, most } = frameOf(area);
  return (
    Math.max(a.x, b.x) >= least.x &&
    Math.min(a.x, b.x) <= most.x &&
    Math.max(a.y, b.y) >= least.y &&
    Math.min(a.y, b.y) <= most.y
  );
}

const distanceToSegment = (a: Point, b: Point, point: Point): number =>
  distance(between(a, b, closestFraction(a, b, point)), point);

function distanceToSegments(segments: readonly [Point, Point][], point: Point): number {
  let least = Infinity;
  for (const [a, b] of segments) least = Math.min(least, distanceToSegment(a, b, point));
  return least;
}

/** How far inside its nearest edge a point lies; negative outside. */
export function depthIn(area: Area, point: Point): number {
  if ('radius' in area) return area.radius - distance(area.at, point);
  const { segments } = frameOf(area);
  if ('line' in area) return area.width / 2 - distanceToSegments(segments, point);
  const toTheEast = segments.filter(
    ([a, b]) => a.y > point.y !== b.y > point.y && point.x < between(a, b, (point.y - a.y) / (b.y - a.y)).x,
  );
  return (toTheEast.length % 2 ? 1 : -1) * distanceToSegments(segments, point);
}

export const contains = (area: Area, point: Point): boolean =>
  mayTouch(area, point, point) && within(-depthIn(area, point), 0);

/** A point that is surely in the area, and near its middle. */
export function middleOf(area: Area): Point {
  if ('radius' in area) return area.at;
  if ('line' in area) {
    const half = (area.line.length - 1) / 2;
    const [a = { x: 0, y: 0 }, b = a] = area.line.slice(Math.floor(half));
    return between(a, b, half % 1);
  }
  const mean = meanOf(area.outline);
  return [mean, ...area.outline].find((point) => contains(area, point)) ?? mean;
}

/** Where the endless line through `a` and `b` meets the side from `c` to `d`, as a fraction of the way to `b`. */
function meetsSide(a: Point, b: Point, c: Point, d: Point): number {
  const [dx, dy] = [d.x - c.x, d.y - c.y];
  const cross = (b.x - a.x) * dy - (b.y - a.y) * dx;
  const alongSide = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / cross;
  return alongSide > -1e-6 && alongSide < 1 + 1e-6 ? ((c.x - a.x) * dy - (c.y - a.y) * dx) / cross : Number.NaN;
}

function meetsCircle(a: Point, b: Point, centre: Point, radius: number): number[] {
  const length = distance(a, b);
  const abeam = ((centre.x - a.x) * (b.x - a.x) + (centre.y - a.y) * (b.y - a.y)) / length ** 2;
  const half = Math.sqrt(radius ** 2 - distance(between(a, b, abeam), centre) ** 2) / length;
  return [abeam - half, abeam + half];
}

/** Every fraction at which the line might pass in or out. Some are neither, and a miss gives NaN. */
function boundaries(area: Area, a: Point, b: Point): number[] {
  if ('radius' in area) return meetsCircle(a, b, area.at, area.radius);
  const { segments } = frameOf(area);
  if ('outline' in area) return segments.map(([c, d]) => meetsSide(a, b, c, d));
  const half = area.width / 2;
  const banks = segments.flatMap(([c, d]) => {
    const across = bearing(c, d) + 90;
    return [half, -half].map((by) => meetsSide(a, b, shifted(c, across, by), shifted(d, across, by)));
  });
  return [...banks, ...area.line.flatMap((bend) => meetsCircle(a, b, bend, half))];
}

/** The stretches of the segment from `a` to `b` that lie in an area, in order. Touching at a point is not crossing. */
export function spansIn(area: Area, a: Point, b: Point): Span[] {
  if (!mayTouch(area, a, b)) return [];
  const length = distance(a, b);
  const cuts = boundaries(area, a, b).filter((fraction) => fraction > 0 && fraction < 1);
  const spans: Span[] = [];
  let from = 0;
  for (const fraction of [...cuts.sort((p, q) => p - q), 1]) {
    const to = fraction * length;
    if (to > from && depthIn(area, between(a, b, (from + to) / 2 / length)) > -1e-9) {
      const last = spans.at(-1);
      if (last?.to === from) last.to = to;
      else spans.push({ from, to });
    }
    from = to;
  }
  return spans.filter((span) => !within(span.to - span.from, 0));
}

/** The things whose centres are under a square template, laid square to the table. */
export const underSquare = <T extends Point>(things: readonly T[], centre: Point, side: number): T[] =>
  things.filter(({ x, y }) => within(Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)), side / 2));

/** How much of a round base lies under a round template. */
export function coverage(
  centre: Point,
  diameter: number,
  base: Point,
  baseDiameter: number,
): 'whole' | 'part' | 'none' {
  if (inRange(centre, base, (diameter - baseDiameter) / 2)) return 'whole';
  return inRange(centre, base, (diameter + baseDiameter) / 2) ? 'part' : 'none';
}
