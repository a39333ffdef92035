import { inRange, meanOf, nearest, type Point, pointOf } from '../geometry/points.ts';
import { fanOut } from '../report/fan.ts';
import { type Box, pixelOf, type Shape } from '../report/scene.ts';
import type { Battlefield } from './battlefield.ts';
import { type Counter, colourOf, counterLabel, counterShapes, WINGSPAN } from './counters.ts';
import { gridReference } from './grid.ts';

/** The most plates that a map holds before it drops notes, names companies once, and counts by the square. */
const MOST = { notes: 12, companies: 12, squares: 32 };
// In pixels.
const STACKED_SIZE = 9;
const STACK_REACH = 36;

/** Counters that share one plate, such as `Panzer ×4`. */
interface Stack {
  name: string;
  members: Counter[];
}

/** Gathers the counters that have the same name by `nameOf`, the same side and the same harm, and stand together. */
function stacked(counters: readonly Counter[], reach: number, nameOf: (one: Counter) => string | undefined): Stack[] {
  const stacks: Stack[] = [];
  for (const counter of counters) {
    const name = (counter.state !== 'active' && nameOf(counter)) || '';
    const belongs = (other: Counter): boolean =>
      other.side === counter.side && other.harm === counter.harm && inRange(other, counter, reach);
    const stack = name && stacks.find((each) => each.name === name && each.members.some(belongs));
    if (stack) stack.members.push(counter);
    else stacks.push({ name, members: [counter] });
  }
  return stacks;
}

function stacksOf(table: Battlefield, counters: readonly Counter[], pixel: number): Stack[] {
  const crowded = counters.length > MOST.companies;
  const companies = stacked(counters, STACK_REACH * pixel, ({ group }) => (crowded ? group : undefined));
  if (companies.length <= MOST.squares) return companies;
  return stacked(counters, Infinity, (counter) => gridReference(table, counter));
}

/** A band that ties the members together, beneath their counters, which stay where they are. */
function stackShapes({ name, members }: Stack, pixel: number): Shape[] {
  const middle = nearest(meanOf(members), members);
  if (!middle) return [];
  const points = members.flatMap((member) => [pointOf(middle), pointOf(member)]);
  const plate = { ...middle, tag: `${name} ×${members.length}`, heading: undefined };
  return [
    { kind: 'strip', points, width: (STACKED_SIZE + 5) * pixel, colour: `${colourOf(middle.side)}50` },
    ...members.flatMap((member) => counterShapes(member, STACKED_SIZE, pixel)),
    counterLabel(plate, STACKED_SIZE, pixel, false),
  ];
}

/** From a counter that is drawn aside, to where its unit really is. */
function pin(counter: Counter, drawnAt: Point, pixel: number): Shape[] {
  if (inRange(counter, drawnAt, 3 * pixel)) return [];
  const colour = colourOf(counter.side);
  return [
    { kind: 'line', points: [drawnAt, pointOf(counter)], stroke: colour, lineWidth: 0.8 },
    { kind: 'circle', ...pointOf(counter), radius: 1.4 * pixel, fill: colour, stroke: '#ffffff', lineWidth: 0.5 },
  ];
}

/** The width of a counter in pixels, among this many. */
export const counterSize = (count: number): number => (count > 24 ? 11 : count > 10 ? 13 : 15);

/** Counters with their plates. Those that would overlap are fanned out, and a crowd is stacked with a count. */
export function crowdShapes(table: Battlefield, counters: readonly Counter[], view: Box): Shape[] {
  const pixel = pixelOf(view);
  const stacks = stacksOf(table, counters, pixel);
  const size = counterSize(stacks.length);
  const singles = stacks.flatMap(({ members }) => (members.length === 1 ? members : []));
  const places = fanOut(singles, size * (singles.some(({ flying }) => flying) ? WINGSPAN : 1.1) * pixel);
  const fanned = singles.map((counter, index) => ({ ...counter, ...places[index] }));
  const layer = ({ flying, state }: Counter): number => (state === 'active' ? 0 : 1) + (flying ? 2 : 0);
  return [
    ...stacks.flatMap((stack) => (stack.members.length > 1 ? stackShapes(stack, pixel) : [])),
    ...singles.flatMap((counter, index) => pin(counter, places[index] ?? counter, pixel)),
    ...fanned.toSorted((a, b) => layer(a) - layer(b)).flatMap((counter) => counterShapes(counter, size, pixel)),
    ...fanned.map((counter) => counterLabel(counter, size, pixel, stacks.length <= MOST.notes)),
  ];
}
