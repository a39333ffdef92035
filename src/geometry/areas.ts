import { between, distance, inRange, meanOf, type Point, within } from './points.ts';

/** A circle, a polygon, or a strip such as a road. Each includes its boundary. */
export type Area = { at: Point; radius: number } | { outline: Point[] } | { line: Point[]; width: number };

/** A stretch of a line, as distances from its start. */
export interface Span {
  from: number;
  to: number;
}

/** Any area is all that lies within `margin` of its sides, and what they enclose if it is `filled`. */
interface Frame {
  sides: Side[];
  margin: number;
  filled: boolean;
  /** A box that holds the area, with room to spare. */
  west: number;
  east: number;
  north: number;
  south: number;
}

/** From `x, y` to `toX, toY`. Flat numbers, since a bot's move may look at millions. */
interface Side extends Point {
  toX: number;
  toY: number;
  length: number;
}

/** More than is lost in rounding a distance. */
const SPARE = 0.01;
/** Less than this is an error of arithmetic. */
const HAIR = 1e-9;

const sideOf = (a: Point, b: Point): Side => ({ x: a.x, y: a.y, toX: b.x, toY: b.y, length: distance(a, b) });

function frameFor(points: readonly Point[], margin: number, filled = false): Frame {
  const [xs, ys, spare] = [points.map(({ x }) => x), points.map(({ y }) => y), margin + SPARE];
  return {
    sides: points.slice(1).map((point, index) => sideOf(points[index] ?? point, point)),
    margin,
    filled,
    west: Math.min(...xs) - spare,
    east: Math.max(...xs) + spare,
    north: Math.min(...ys) - spare,
    south: Math.max(...ys) + spare,
  };
}

// Terrain never changes, and one turn of a bot asks about each piece thousands of times.
const frames = new WeakMap<Area, Frame>();

function frameOf(area: Area): Frame {
  let frame = frames.get(area);
  if (!frame) {
    if ('radius' in area) frame = frameFor([area.at, area.at], area.radius);
    else if ('line' in area) frame = frameFor(area.line, area.width / 2);
    else frame = frameFor([...area.outline, ...area.outline.slice(0, 1)], 0, true);
    frames.set(area, frame);
  }
  return frame;
}

/** A quick test that passes every segment that touches an area, and few that do not. */
const mayTouch = ({ west, east, north, south }: Frame, a: Point, b: Point, reach = 0): boolean =>
  Math.max(a.x, b.x) + reach >= west &&
  Math.min(a.x, b.x) - reach <= east &&
  Math.max(a.y, b.y) + reach >= north &&
  Math.min(a.y, b.y) - reach <= south;

function distanceTo({ x, y, toX, toY, length }: Side, point: Point): number {
  const along = length === 0 ? 0 : ((point.x - x) * (toX - x) + (point.y - y) * (toY - y)) / length ** 2;
  const fraction = Math.max(0, Math.min(along, 1));
  return Math.sqrt((x + (toX - x) * fraction - point.x) ** 2 + (y + (toY - y) * fraction - point.y) ** 2);
}

/** Whether an odd number of sides pass to the east of a point. */
function encloses(sides: readonly Side[], { x: pointX, y: pointY }: Point): boolean {
  let inside = false;
  for (const { x, y, toX, toY } of sides)
    if (y > pointY !== toY > pointY && pointX < x + ((toX - x) * (pointY - y)) / (toY - y)) inside = !inside;
  return inside;
}

/** How far inside its nearest edge a point lies; negative outside. */
export function depthIn(area: Area, point: Point): number {
  const { sides, margin, filled } = frameOf(area);
  let nearest = Infinity;
  for (const side of sides) nearest = Math.min(nearest, distanceTo(side, point));
  return filled && encloses(sides, point) ? nearest : margin - nearest;
}

/** Whether a point is in an area, or within `reach` of it. */
export function contains(area: Area, point: Point, reach = 0): boolean {
  const frame = frameOf(area);
  if (!mayTouch(frame, point, point, reach)) return false;
  const { sides, margin, filled } = frame;
  if (filled && encloses(sides, point)) return true;
  for (const side of sides) {
    const { x, y, toX, toY, length } = side;
    const abreast =
      Math.abs((point.x - x) * (toY - y) - (point.y - y) * (toX - x)) <= (margin + reach + SPARE) * length;
    if (abreast && within(distanceTo(side, point) - margin, reach)) return true;
  }
  return false;
}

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

/** Where a line is within `radius` of a point that lies so far along it, and so far to one side. */
function chord(along: number, aside: number, radius: number): Span {
  if (Math.abs(aside) > radius + HAIR) return { from: Infinity, to: -Infinity };
  const half = Math.sqrt(Math.max(0, radius ** 2 - aside ** 2));
  return { from: along - half, to: along + half };
}

/** Where a line is within `margin` of a side. The side's x is along the line, and its y to one side. */
function alongside({ x, y, toX, toY, length }: Side, margin: number): Span {
  const start = chord(x, y, margin);
  const end = chord(toX, toY, margin);
  const span = { from: Math.min(start.from, end.from), to: Math.max(start.to, end.to) };
  if (Math.abs(toY - y) < HAIR) return span;
  for (let bank = -1; bank <= 1; bank += 2) {
    const share = (bank * margin) / length;
    const fraction = (y + share * (toX - x)) / (y - toY);
    if (fraction < 0 || fraction > 1) continue;
    const meets = x - share * (toY - y) + fraction * (toX - x);
    span.from = Math.min(span.from, meets);
    span.to = Math.max(span.to, meets);
  }
  return span;
}

/** The stretches of the segment from `a` to `b` that lie in an area, in order. Touching at a point is not crossing. */
export function spansIn(area: Area, a: Point, b: Point): Span[] {
  const frame = frameOf(area);
  const length = distance(a, b);
  if (length === 0 || !mayTouch(frame, a, b)) return [];
  const { sides, margin, filled } = frame;
  const dx = (b.x - a.x) / length;
  const dy = (b.y - a.y) / length;
  const along = (x: number, y: number): number => (x - a.x) * dx + (y - a.y) * dy;
  const aside = (x: number, y: number): number => (y - a.y) * dx - (x - a.x) * dy;
  const reach = margin + HAIR;

  const found: Span[] = [];
  /** Where the line passes in or out of an outline. Of those behind its start, only the number matters. */
  const gates: number[] = [];
  let startsInside = false;
  for (const side of sides) {
    const y = aside(side.x, side.y);
    const toY = aside(side.toX, side.toY);
    if ((y > reach && toY > reach) || (y < -reach && toY < -reach)) continue;
    const x = along(side.x, side.y);
    const toX = along(side.toX, side.toY);
    if (filled && y > HAIR !== toY > HAIR) {
      const gate = x + ((toX - x) * y) / (y - toY);
      if (gate <= 0) startsInside = !startsInside;
      else if (gate < length) gates.push(gate);
    } else if (!filled || (Math.abs(y) <= HAIR && Math.abs(toY) <= HAIR)) {
      // How far each end of the segment is from the side's own line, times the side's length.
      const first = x * toY - y * toX;
      const last = first - length * (toY - y);
      if (Math.min(first, last) > reach * side.length || Math.max(first, last) < -reach * side.length) continue;
      const { from, to } = alongside({ x, y, toX, toY, length: side.length }, margin);
      if (to > 0 && from < length) found.push({ from: Math.max(0, from), to: Math.min(to, length) });
    }
  }
  if (startsInside) gates.push(0);
  if (gates.length + found.length === 0) return found;
  gates.sort((p, q) => p - q);
  for (let index = 0; index < gates.length; index += 2)
    found.push({ from: gates[index] ?? 0, to: gates[index + 1] ?? length });
  return joined(found).filter(({ from, to }) => !within(to - from, 0));
}

function joined(spans: Span[]): Span[] {
  const whole: Span[] = [];
  for (const span of spans.sort((p, q) => p.from - q.from)) {
    const last = whole.at(-1);
    if (last && span.from <= last.to + HAIR) last.to = Math.max(last.to, span.to);
    else whole.push(span);
  }
  return whole;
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
