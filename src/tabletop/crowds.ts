import { inRange, meanOf, nearest, type Point, pointOf, shifted } from '../geometry/points.ts';
import { fanOut } from '../report/fan.ts';
import { type Box, holds, PHONE_WIDTH, pixelOf, type Shape } from '../report/scene.ts';
import type { Battlefield } from './battlefield.ts';
import { type Counter, colourOf, counterLabel, counterShapes, WINGSPAN } from './counters.ts';
import { gridReference } from './grid.ts';
import { MARGIN } from './margins.ts';

/** The most units in view before a map drops notes and names companies once, and the most plates that it holds. */
const [MOST_WITH_ROOM, MOST_PLATES] = [12, 28];
// In pixels.
const STACKED_SIZE = 9;
const STACK_REACH = 36;

/** Counters that share one plate. */
type Stack = Counter[];

/** Gathers those that are `alike` and of one side. The acting unit always stands alone. It gives up past `most` stacks. */
function stacked(counters: readonly Counter[], alike: (one: Counter, stack: Stack) => boolean, most: number): Stack[] {
  const stacks: Stack[] = [];
  for (const counter of counters) {
    const joins = (stack: Stack): boolean =>
      stack[0]?.side === counter.side && stack[0].state !== 'active' && alike(counter, stack);
    const stack = counter.state !== 'active' && stacks.find(joins);
    if (stack) stack.push(counter);
    else stacks.push([counter]);
    if (stacks.length > most) break;
  }
  return stacks;
}

function stacksOf(counters: readonly Counter[], pixel: number): Stack[] {
  if (counters.length <= MOST_WITH_ROOM) return counters.map((counter) => [counter]);
  const comrades = (one: Counter, other: Counter): boolean =>
    !!one.group && one.group === other.group && one.harm === other.harm && inRange(one, other, STACK_REACH * pixel);
  let stacks = stacked(counters, (one, stack) => stack.some((other) => comrades(one, other)), MOST_PLATES);
  for (let reach = STACKED_SIZE * pixel; stacks.length > MOST_PLATES; reach *= 1.3) {
    const isLast = reach * 1.3 >= 2 * PHONE_WIDTH * pixel;
    stacks = stacked(
      counters,
      (one, [first]) => first !== undefined && inRange(one, first, reach),
      isLast ? Infinity : MOST_PLATES,
    );
    if (isLast) break;
  }
  return stacks;
}

/** A company stands on a band, as `Panzer ×4`. Other stacks are dots round one counter, named for its square. */
function stackShapes(table: Battlefield, stack: Stack, pixel: number): Shape[] {
  const middle = nearest(meanOf(stack), stack);
  if (!middle) return [];
  const company = stack.every(({ group }) => group === middle.group) ? middle.group : undefined;
  const harmed = stack.filter(({ harm }) => harm).length;
  const plate = {
    ...middle,
    heading: undefined,
    tag: `${company ?? gridReference(table, middle)} ×${stack.length}`,
    harm: stack.every(({ harm }) => harm === middle.harm) ? middle.harm : `${harmed} harmed`,
  };
  const colour = colourOf(middle.side);
  const points = stack.flatMap((member) => [pointOf(middle), pointOf(member)]);
  const dots = stack.map(
    (member): Shape => ({ kind: 'circle', ...pointOf(member), radius: 1.5 * pixel, fill: colour }),
  );
  return [
    { kind: 'strip', points, width: (company ? STACKED_SIZE + 5 : 5) * pixel, colour: `${colour}50` },
    ...(company ? [] : dots),
    ...(company ? stack : [middle]).flatMap((member) => counterShapes(member, STACKED_SIZE, pixel)),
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

/** Degrees from an aircraft's heading, so that one drawn aside is seen to be flying in. */
const ASIDE = [180, 150, 210, 120, 240, 90, 270, 60, 300, 30, 330, 0];
/** In pixels. */
const SIDESTEPS = [6, 12, 18, 24, 30, 36, 42];

/** Moves each aircraft that would hide a stacked stand to the nearest clear spot, if there is one in view. */
function clearOfStacks(fanned: readonly Counter[], stands: readonly Point[], size: number, view: Box): Counter[] {
  const pixel = pixelOf(view);
  const span = size * WINGSPAN * pixel;
  const inset = MARGIN * pixel + span / 2;
  const room = {
    x: view.x + inset,
    y: view.y + inset,
    width: view.width - inset - span / 2,
    height: view.height - 2 * inset,
  };
  const hides = (at: Point): boolean => stands.some((stand) => inRange(at, stand, (span + STACKED_SIZE * pixel) / 2));
  const drawn = [...fanned];
  for (const [index, counter] of fanned.entries()) {
    if (!counter.flying || !hides(counter)) continue;
    const spot = SIDESTEPS.flatMap((far) =>
      ASIDE.map((off) => shifted(counter, (counter.heading ?? 0) + off, far * pixel)),
    ).find(
      (at) => holds(room, at) && !hides(at) && drawn.every((other) => other === counter || !inRange(at, other, span)),
    );
    drawn[index] = { ...counter, ...(spot && pointOf(spot)) };
  }
  return drawn;
}

/** The width of a counter in pixels, among this many. */
export const counterSize = (count: number): number => (count > 24 ? 11 : count > 10 ? 13 : 15);

/** Counters with their plates. Those that would overlap are fanned out, and a crowd is stacked with a count. */
export function crowdShapes(table: Battlefield, counters: readonly Counter[], view: Box): Shape[] {
  const pixel = pixelOf(view);
  const stacks = stacksOf(counters, pixel);
  const size = counterSize(stacks.length);
  const singles = stacks.flatMap((stack) => (stack.length === 1 ? stack : []));
  const places = fanOut(singles, size * (singles.some(({ flying }) => flying) ? WINGSPAN : 1.1) * pixel);
  const fanned = clearOfStacks(
    singles.map((counter, index) => ({ ...counter, ...places[index] })),
    stacks.filter((stack) => stack.length > 1).flat(),
    size,
    view,
  );
  const layer = ({ flying, state }: Counter): number => (state === 'active' ? 0 : 1) + (flying ? 2 : 0);
  return [
    ...stacks.flatMap((stack) => (stack.length > 1 ? stackShapes(table, stack, pixel) : [])),
    ...singles.flatMap((counter, index) => pin(counter, pointOf(fanned[index] ?? counter), pixel)),
    ...fanned.toSorted((a, b) => layer(a) - layer(b)).flatMap((counter) => counterShapes(counter, size, pixel)),
    ...fanned.map((counter) => counterLabel(counter, size, pixel, stacks.length <= MOST_WITH_ROOM)),
  ];
}
