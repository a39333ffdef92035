/** x runs east from the table's west edge, and y south from its north edge. */
export interface Point {
  x: number;
  y: number;
}

/** A place and a heading, in degrees clockwise from north. */
export interface Pose extends Point {
  heading: number;
}

const RADIANS = Math.PI / 180;

/** Distances and angles are compared to 0.01. Adding zero turns −0, which JSON cannot hold, into 0. */
export const hundredths = (value: number): number => Math.round(value * 100) / 100 + 0;

/** For what people read and type: planned orders, and how far a unit went. */
export const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;

/** "Within" includes the boundary. */
export const within = (measured: number, limit: number): boolean => hundredths(measured) <= hundredths(limit);

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

export const distance = (a: Point, b: Point): number => Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);

/** What the tape says: the distance to 0.01. */
export const range = (a: Point, b: Point): number => hundredths(distance(a, b));

export const inRange = (a: Point, b: Point, limit: number): boolean => within(distance(a, b), limit);

/** From 0 up to, but not including, 360. */
export const normalHeading = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** The shorter turn from one heading to another: negative to the left, up to 180 to the right. */
export const turnBetween = (from: number, to: number): number => 180 - normalHeading(from - to + 180);

/** North when the two points are the same. */
export const bearing = (from: Point, to: Point): number =>
  normalHeading(Math.atan2(to.x - from.x, from.y - to.y) / RADIANS);

/** How far a point lies off the nose: negative to the left. A point directly beneath counts as dead ahead. */
export const offNose = (pose: Pose, point: Point): number =>
  inRange(pose, point, 0) ? 0 : turnBetween(pose.heading, bearing(pose, point));

/** Whether a point is in an arc `spread` degrees wide in all, centred `centre` degrees clockwise from the nose. */
export function inArc(pose: Pose, point: Point, spread: number, centre = 0): boolean {
  return inRange(pose, point, 0) || within(Math.abs(turnBetween(centre, offNose(pose, point))), spread / 2);
}

export const shifted = (from: Point, heading: number, by: number): Point => ({
  x: from.x + by * Math.sin(heading * RADIANS),
  y: from.y - by * Math.cos(heading * RADIANS),
});

export const between = (a: Point, b: Point, fraction: number): Point => ({
  x: a.x + (b.x - a.x) * fraction,
  y: a.y + (b.y - a.y) * fraction,
});

/** The average of one or more points. */
export const meanOf = (points: readonly Point[]): Point =>
  points.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));

/** How far along the segment from `a` to `b`, from 0 to 1, it comes closest to a point. */
export function closestFraction(a: Point, b: Point, point: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const squared = dx * dx + dy * dy;
  return squared === 0 ? 0 : clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / squared, 0, 1);
}

/** A bare point, to 0.01, fit to keep in a game's state. */
export const pointOf = ({ x, y }: Point): Point => ({ x: hundredths(x), y: hundredths(y) });

export const poseOf = (pose: Pose): Pose => ({
  ...pointOf(pose),
  heading: hundredths(normalHeading(pose.heading)) % 360,
});

/** The item with the lowest score; the first of those that tie. */
export function lowest<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = score(item);
    if (best === undefined || value < least) [best, least] = [item, value];
  }
  return best;
}

export const nearest = <T extends Point>(from: Point, things: readonly T[]): T | undefined =>
  lowest(things, (thing) => range(from, thing));

/** Nearest first, in groups that are equally near, for rules that break ties. */
export function byNearness<T extends Point>(from: Point, things: readonly T[]): T[][] {
  const ranges = [...new Set(things.map((thing) => range(from, thing)))].sort((a, b) => a - b);
  return ranges.map((each) => things.filter((thing) => range(from, thing) === each));
}
