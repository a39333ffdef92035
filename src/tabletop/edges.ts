import { afterLeg, cutShort, type Leg, lengthOf, waypoints } from '../geometry/paths.ts';
import { type Point, type Pose, pointOf, poseOf, turnBetween, within } from '../geometry/points.ts';
import { EDGES, type Edge } from './battlefield.ts';
import { type Extent, onTable, ontoTable } from './grid.ts';

/** The heading that leads straight onto the table from an edge. */
export const inwardHeading = (edge: Edge): number => (EDGES.indexOf(edge) * 90 + 180) % 360;

export const outwardHeading = (edge: Edge): number => EDGES.indexOf(edge) * 90;

/** Negative beyond the edge. */
export function distanceToEdge({ width, depth }: Extent, edge: Edge, { x, y }: Point): number {
  return { north: y, east: width - x, south: depth - y, west: x }[edge];
}

/** The point on an edge nearest to another point, facing onto the table. */
export function onEdge(table: Extent, edge: Edge, near: Point): Pose {
  const line = { north: { y: 0 }, east: { x: table.width }, south: { y: table.depth }, west: { x: 0 } }[edge];
  return { ...ontoTable(table, { ...near, ...line }), heading: inwardHeading(edge) };
}

/** Where one of `count` units stands when they are spaced evenly along an edge, facing onto the table. */
export function alongEdge(table: Extent, edge: Edge, index: number, count: number): Pose {
  const share = (index + 1) / (count + 1);
  return onEdge(table, edge, { x: table.width * share, y: table.depth * share });
}

/** Whether a heading leads away from every edge that the point is on. */
export function headsInward(table: Extent, pose: Pose): boolean {
  return EDGES.filter((edge) => within(distanceToEdge(table, edge, pose), 0)).every(
    (edge) => !within(90, Math.abs(turnBetween(inwardHeading(edge), pose.heading))),
  );
}

/** A path as it is flown on a table. */
export interface Flight {
  /** As far as the table's edge, if it leaves. */
  legs: Leg[];
  distance: number;
  /** The start and each corner, to the end. */
  track: Point[];
  /** Where it stops, or crosses the edge. */
  end: Pose;
  leaves?: Edge;
}

function exitOf(table: Extent, start: Pose, legs: readonly Leg[]): { edge: Edge; legs: Leg[] } | undefined {
  let from = start;
  for (const [index, leg] of legs.entries()) {
    const to = afterLeg(from, leg);
    if (!onTable(table, to)) {
      let first = { edge: EDGES[0] as Edge, fraction: Infinity };
      for (const edge of EDGES) {
        const [before, after] = [distanceToEdge(table, edge, from), distanceToEdge(table, edge, to)];
        const fraction = before <= 0 ? 0 : before / (before - after);
        if (!within(0, after) && fraction < first.fraction) first = { edge, fraction };
      }
      const last = cutShort([leg], Math.min(1, first.fraction) * leg.distance);
      return { edge: first.edge, legs: [...legs.slice(0, index), ...last] };
    }
    from = to;
  }
  return undefined;
}

/** Follows a path until it ends or first leaves the table. To end on the very edge is to stay on. */
export function fly(table: Extent, start: Pose, legs: readonly Leg[]): Flight {
  const exit = exitOf(table, start, legs);
  const flown = exit?.legs ?? [...legs];
  const poses = waypoints(start, flown);
  const last = poses.at(-1) ?? start;
  const end = poseOf({ ...(exit ? onEdge(table, exit.edge, last) : ontoTable(table, last)), heading: last.heading });
  const track = [...poses.slice(0, -1), end].map(pointOf);
  return { legs: flown, distance: lengthOf(flown), track, end, ...(exit && { leaves: exit.edge }) };
}
