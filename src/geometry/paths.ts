import {
  between,
  closestFraction,
  distance,
  hundredths,
  normalHeading,
  type Point,
  type Pose,
  shifted,
} from './points.ts';

/** A turn on the spot, negative to the left, and then a straight run. Either may be zero. */
export interface Leg {
  turn: number;
  distance: number;
}

export const lengthOf = (legs: readonly Leg[]): number => hundredths(legs.reduce((sum, leg) => sum + leg.distance, 0));

export const turnsIn = (legs: readonly Leg[]): number => legs.filter((leg) => leg.turn !== 0).length;

export function afterLeg(from: Pose, leg: Leg): Pose {
  const heading = normalHeading(from.heading + leg.turn);
  const { x, y } = shifted(from, heading, leg.distance);
  return { x, y, heading };
}

export const endOf = (start: Pose, legs: readonly Leg[]): Pose => legs.reduce(afterLeg, start);

/** The start, and the end of each leg. */
export function waypoints(start: Pose, legs: readonly Leg[]): Pose[] {
  let pose: Pose = { x: start.x, y: start.y, heading: start.heading };
  const poses = [pose];
  for (const leg of legs) {
    pose = afterLeg(pose, leg);
    poses.push(pose);
  }
  return poses;
}

/** The first `along` of a path. A turn made at exactly that point is part of it. */
export function cutShort(legs: readonly Leg[], along: number): Leg[] {
  const kept: Leg[] = [];
  let left = hundredths(along);
  for (const leg of legs) {
    if (left < 0) break;
    kept.push({ turn: leg.turn, distance: Math.min(leg.distance, left) });
    left = hundredths(left - leg.distance);
  }
  return kept;
}

export const poseAlong = (start: Pose, legs: readonly Leg[], along: number): Pose =>
  endOf(start, cutShort(legs, along));

/** A point on a path, with the heading there and the distance flown to reach it. */
export interface Passing extends Pose {
  along: number;
}

/** Where a path comes closest to a point, and by how much it misses. The earliest, if there are several. */
export function closestPass(start: Pose, legs: readonly Leg[], point: Point): Passing & { miss: number } {
  let best = { x: start.x, y: start.y, heading: start.heading, along: 0, miss: distance(start, point) };
  let from = start;
  let flown = 0;
  for (const leg of legs) {
    const to = afterLeg(from, leg);
    const fraction = closestFraction(from, to, point);
    const { x, y } = between(from, to, fraction);
    const miss = distance({ x, y }, point);
    if (miss < best.miss - 1e-9) best = { x, y, heading: to.heading, along: flown + fraction * leg.distance, miss };
    from = to;
    flown += leg.distance;
  }
  return { ...best, along: hundredths(best.along), miss: hundredths(best.miss) };
}

/** Points along a path in order: every `step`, every corner, both ends, and each distance in `also`. */
export function stepsAlong(start: Pose, legs: readonly Leg[], step: number, also: readonly number[] = []): Passing[] {
  const length = lengthOf(legs);
  const regular = Array.from({ length: Math.ceil(length / step) }, (_, index) => index * step);
  const corners = legs.map((_, index) => lengthOf(legs.slice(0, index)));
  return [...new Set([...regular, ...corners, ...also, length].map(hundredths))]
    .filter((along) => along >= 0 && along <= length)
    .sort((a, b) => a - b)
    .map((along) => ({ ...poseAlong(start, legs, along), along }));
}
