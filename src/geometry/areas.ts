import { segmentsOf } from './paths.ts';
import { bearing, between, closestFraction, distance, inRange, meanOf, type Point, shifted, within } from './points.ts';

/** A circle, a polygon, or a strip such as a road. Each includes its boundary. */
export type Area = { at: Point; radius: number } | { outline: Point[] } | { line: Point[]; width: number };

/** A stretch of a line, as distances from its start. */
export interface Span {
  from: number;
  to: number;
}

const sidesOf = (outline: readonly Point[]): [Point, Point][] => segmentsOf([...outline, ...outline.slice(0, 1)]);

function distanceToSegments(segments: readonly [Point, Point][], point: Point): number {
  return segments.reduce(
    (least, [a, b]) => Math.min(least, distance(between(a, b, closestFraction(a, b, point)), point)),
    Infinity,
  );
}

/** How far inside its nearest edge a point lies; negative outside. */
export function depthIn(area: Area, point: Point): number {
  if ('radius' in area) return area.radius - distance(area.at, point);
  if ('line' in area) return area.width / 2 - distanceToSegments(segmentsOf(area.line), point);
  const sides = sidesOf(area.outline);
  const toTheEast = sides.filter(
    ([a, b]) => a.y > point.y !== b.y > point.y && point.x < between(a, b, (point.y - a.y) / (b.y - a.y)).x,
  );
  return (toTheEast.length % 2 ? 1 : -1) * distanceToSegments(sides, point);
}

export const contains = (area: Area, point: Point): boolean => within(-depthIn(area, point), 0);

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

/** Where the endless line through `a` and `b` meets the one through `c` and `d`, as a fraction of the way to `b`. */
function meetsLine(a: Point, b: Point, c: Point, d: Point): number {
  const [dx, dy] = [d.x - c.x, d.y - c.y];
  return ((c.x - a.x) * dy - (c.y - a.y) * dx) / ((b.x - a.x) * dy - (b.y - a.y) * dx);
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
  if ('outline' in area) return sidesOf(area.outline).map(([c, d]) => meetsLine(a, b, c, d));
  const half = area.width / 2;
  const banks = segmentsOf(area.line).flatMap(([c, d]) => {
    const across = bearing(c, d) + 90;
    return [half, -half].map((by) => meetsLine(a, b, shifted(c, across, by), shifted(d, across, by)));
  });
  return [...banks, ...area.line.flatMap((bend) => meetsCircle(a, b, bend, half))];
}

/** The stretches of the segment from `a` to `b` that lie in an area, in order. Touching at a point is not crossing. */
export function spansIn(area: Area, a: Point, b: Point): Span[] {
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
