// Buttons that change a previewed order a little, so that any move can be made without typing. Each gives a whole
// order, which is previewed in its turn. The engine leaves out those that the rules would refuse.

import { type Leg, lengthOf } from '../geometry/paths.ts';
import {
  bearing,
  clamp,
  distance,
  hundredths,
  inRange,
  normalHeading,
  type Point,
  shifted,
} from '../geometry/points.ts';
import { asPad, type Choice, MOST_IN_MENU, type Order } from '../report/report.ts';
import { capitalised } from '../report/text.ts';
import { compassText, type Extent, lengthText, ontoTable, pointText } from './grid.ts';
import type { Mark } from './landmarks.ts';
import { legsText } from './legs.ts';
import { bandsOf, type Limits, pathFault } from './limits.ts';

/** The coarse step, then the fine one. */
type Steps = readonly [number, number];

const LENGTH_STEPS: Record<Extent['unit'], Steps> = { in: [3, 0.5], cm: [10, 1] };
const ANGLE_STEPS: Steps = [15, 3];
const SIDES = [-1, 1];
const COMPASS = [0, 45, 90, 135, 180, 225, 270, 315];
const ARROWS = { 270: '←', 90: '→', 0: '↑', 180: '↓' };
/** The most that one tap swings a short move, in degrees. */
const WIDEST_SWING = 45;

/** A nudge that a limit cuts to less than this share of the fine step is not worth a button. */
const LEAST_SHARE = 0.5;

const worthwhile = (by: number, [, fine]: Steps): boolean => Math.abs(hundredths(by)) >= fine * LEAST_SHARE;

const sideOf = (angle: number): string => (angle < 0 ? 'left' : 'right');
const turnText = (angle: number): string => `${sideOf(angle)} ${Math.abs(hundredths(angle))}°`;

/** A turn, `at` so far along a path. */
interface Turn {
  at: number;
  angle: number;
}

/** A path in the form that is easy to change. */
interface Shape {
  length: number;
  turns: readonly Turn[];
}

type Reshaped = Shape & { label: string };

function shapeOf(legs: readonly Leg[]): Shape {
  const turns = legs.map(({ turn }, index) => ({ at: lengthOf(legs.slice(0, index)), angle: turn }));
  return { length: lengthOf(legs), turns: turns.filter(({ angle }) => angle !== 0) };
}

function legsOf({ length, turns }: Shape): Leg[] {
  const made = turns
    .map(({ at, angle }) => ({ at: clamp(at, 0, length), angle: hundredths(angle) }))
    .filter(({ angle }) => angle !== 0)
    .sort((a, b) => a.at - b.at);
  return [{ at: 0, angle: 0 }, ...made]
    .map(({ at, angle }, index) => ({ turn: angle, distance: hundredths((made[index]?.at ?? length) - at) }))
    .filter((leg) => leg.turn !== 0 || leg.distance > 0);
}

/** The same path with its end moved. Turns beyond the new end are made there. */
export const stretchedTo = (legs: readonly Leg[], length: number): Leg[] => legsOf({ ...shapeOf(legs), length });

/** Changes the last turn or, if that is as sharp as it may be, makes another as soon after it as is allowed. */
function steered({ length, turns }: Shape, { turnAngle, spacing = 0 }: Limits, by: number): Reshaped {
  const last = turns.at(-1);
  const change = last ? hundredths(clamp(last.angle + by, -turnAngle, turnAngle) - last.angle) : 0;
  if (last && worthwhile(change, ANGLE_STEPS))
    return { label: turnText(change), length, turns: turns.with(-1, { ...last, angle: last.angle + change }) };
  const added = { at: last ? last.at + spacing : 0, angle: clamp(by, -turnAngle, turnAngle) };
  return { label: turnText(added.angle), length, turns: [...turns, added] };
}

/** Lengthens or shortens the end of a path, as far as its turns allow. */
function stretched(field: Extent, { length, turns }: Shape, limits: Limits, by: number): Reshaped {
  const bands = bandsOf(limits).filter((band) => band.turns >= turns.length);
  const limited = clamp(length + by, bands[0]?.least ?? length, bands.at(-1)?.most ?? length);
  const to = worthwhile(limited - length, LENGTH_STEPS[field.unit]) ? limited : length;
  const change = lengthText(field, Math.abs(hundredths(to - length) || by));
  return { label: `${by > 0 ? 'further' : 'shorter'} ${change}`, length: to, turns };
}

function turnChanges(field: Extent, { length, turns }: Shape, { turnAngle }: Limits): Reshaped[] {
  const [coarse, fine] = LENGTH_STEPS[field.unit];
  const added = Object.entries({ 'at the start': 0, halfway: Math.round(length / 2), 'at the end': length }).flatMap(
    ([where, at]) =>
      SIDES.map((side) => {
        const angle = side * Math.min(turnAngle, WIDEST_SWING);
        return { label: `Add a turn ${where}: ${turnText(angle)}`, length, turns: [...turns, { at, angle }] };
      }),
  );
  const changed = turns.map((turn, index) => {
    const name = turns.length === 1 ? 'The turn' : `Turn ${index + 1}`;
    const change = (what: string, to: Partial<Turn>): Reshaped => ({
      label: `${name}: ${what}`,
      length,
      turns: turns.with(index, { ...turn, ...to }),
    });
    // The buttons steer the last turn, so the menu need only trim it.
    const isLast = index === turns.length - 1;
    const shifts = (isLast ? [coarse, fine] : [coarse]).flatMap((step) =>
      SIDES.map((side) => clamp(turn.at + side * step, 0, length) - turn.at),
    );
    const angles = SIDES.map((side) => side * (isLast ? 1 : ANGLE_STEPS[0]));
    return [
      ...shifts
        .filter((by) => worthwhile(by, [coarse, fine]))
        .map((by) =>
          change(`${lengthText(field, Math.abs(by))} ${by < 0 ? 'earlier' : 'later'}`, { at: turn.at + by }),
        ),
      ...angles.map((by) => change(turnText(by), { angle: turn.angle + by })),
      change('leave it out', { angle: 0 }),
    ];
  });
  return [...added, ...changed.reverse().flat()];
}

/** Keeps the first choice of each value, and none that would change nothing. */
function offered<Nudge extends { label: string; value: string }>(present: string, nudges: readonly Nudge[]): Nudge[] {
  const seen = new Set([present]);
  return nudges.filter(({ value }) => !seen.has(value) && seen.add(value));
}

/** Eight buttons to steer and stretch a flight path, and a menu for its turns. `order` flies a path such as `8 L45 6`. */
export function pathNudges(
  field: Extent,
  limits: Limits,
  legs: readonly Leg[],
  order: (path: string) => Order,
): Choice[] {
  const shape = shapeOf(legs);
  const buttons = ([0, 1] as const).flatMap((grade) => [
    ...SIDES.map((side) => steered(shape, limits, side * ANGLE_STEPS[grade])),
    ...SIDES.map((side) => stretched(field, shape, limits, -side * LENGTH_STEPS[field.unit][grade])),
  ]);
  const changes: (Reshaped & Pick<Choice, 'pad'>)[] = [
    ...asPad(buttons.map((each) => ({ ...each, label: capitalised(each.label) }))),
    ...turnChanges(field, shape, limits),
  ];
  const legal = changes
    .filter((each) => !pathFault(field, limits, legsOf(each)))
    .map((each) => ({ ...each, value: legsText(legsOf(each)) }));
  const choices = offered(legsText(legsOf(shape)), legal).map(
    ({ label, value, pad }): Choice => ({
      ...order(value),
      label,
      ...(pad ? { pad } : { menu: 'Add or move a turn…' }),
    }),
  );
  return choices.slice(0, choices.filter(({ menu }) => !menu).length + MOST_IN_MENU);
}

export interface Placing {
  /** Where the previewed order ends. */
  at: Point;
  /** Where a move begins. Nudges are then left, right, further and shorter; otherwise they are the map's arrows. */
  from?: Point;
  /** Where an order for this goal would really end, if an allowance or terrain can stop it short. */
  reach?(goal: Point): Point;
  /** In place of 3″ and ½″, or 10 cm and 1 cm. */
  steps?: Steps;
}

interface Shift {
  way: string;
  by: number;
  goal: Point;
}

function goalsAround({ at, from }: Placing, by: number): Shift[] {
  if (!from || inRange(from, at, 0))
    return Object.entries(ARROWS).map(([heading, way]) => ({ way, by, goal: shifted(at, +heading, by) }));
  const [heading, far] = [bearing(from, at), distance(from, at)];
  const swing = Math.min(WIDEST_SWING, ((by / far) * 180) / Math.PI);
  return [
    { way: 'Left', by, goal: shifted(from, heading - swing, far) },
    { way: 'Right', by, goal: shifted(from, heading + swing, far) },
    { way: 'Further', by, goal: shifted(from, heading, far + by) },
    { way: 'Shorter', by, goal: shifted(from, heading, Math.max(0, far - by)) },
  ];
}

/** Eight buttons to shift a point. One that is stopped short says how far it goes. `order` is given `x,y`. */
export function pointNudges(field: Extent, placing: Placing, order: (to: string) => Order): Choice[] {
  const { at, steps = LENGTH_STEPS[field.unit], reach = (goal) => goal } = placing;
  // Rounding alone can shorten a step.
  const slack = steps[1] / 10;
  const keys = [...new Set(steps)]
    .flatMap((step) => goalsAround(placing, step))
    .map((shift) => ({ ...shift, label: `${shift.way} ${lengthText(field, shift.by)}` }));
  const nudges = asPad(keys).flatMap(({ way, by, goal, label, pad }) => {
    const end = reach(ontoTable(field, goal));
    const moved = distance(at, end);
    if (!worthwhile(moved, steps)) return [];
    // A swing is measured along its arc, which is a little longer.
    const isShort = moved < by * 0.97 - slack;
    return { label: isShort ? `${way} ${lengthText(field, moved)}` : label, pad, value: pointText(end) };
  });
  return offered(pointText(at), nudges)
    .filter(({ label }, index, all) => all.findLastIndex((other) => other.label === label) === index)
    .map(({ value, ...key }) => ({ ...order(value), ...key }));
}

/** A menu to turn on the spot. `order` is given the heading in degrees. */
export function facingNudges(heading: number, order: (facing: string) => Order, menu = 'Face…'): Choice[] {
  const degrees = (to: number): string => String(Math.round(normalHeading(to)) % 360);
  const turns = [...ANGLE_STEPS, 1].flatMap((step) => SIDES.map((side) => side * step));
  return offered(degrees(heading), [
    ...COMPASS.map((to) => ({ label: `Face ${compassText(to)}`, value: degrees(to) })),
    ...turns.map((by) => ({ label: `Turn ${turnText(by)}`, value: degrees(heading + by) })),
  ]).map(({ label, value }) => ({ ...order(value), label, menu }));
}

/** Four buttons to do something earlier or later along a path of this `length`: “Fire 3″ earlier”. */
export function alongNudges(
  field: Extent,
  { verb, along, length }: { verb: string; along: number; length: number },
  order: (along: number) => Order,
): Choice[] {
  const nudges = LENGTH_STEPS[field.unit].flatMap((step) =>
    SIDES.map((side) => {
      const limited = clamp(along + side * step, 0, length);
      const to = hundredths(worthwhile(limited - along, LENGTH_STEPS[field.unit]) ? limited : along);
      const label = `${verb} ${lengthText(field, Math.abs(hundredths(to - along) || step))} ${side < 0 ? 'earlier' : 'later'}`;
      return { label, value: String(to) };
    }),
  );
  return offered(String(hundredths(along)), asPad(nudges)).map(({ value, ...key }) => ({
    ...order(Number(value)),
    ...key,
  }));
}

/** A menu of the nearest units and places to head for, after any `first` entries. `order` is given an id or a name. */
export function goalChoices(
  from: Point,
  marks: readonly Mark[],
  order: (to: string) => Order,
  first: readonly Choice[] = [],
  menu = 'Head for…',
): Choice[] {
  const goals = marks
    .toSorted((a, b) => distance(from, a) - distance(from, b))
    .map(({ id, name }) => ({ ...order(id ?? name), label: `Head for ${name}` }));
  return [...first, ...goals].slice(0, MOST_IN_MENU).map((choice) => ({ ...choice, menu }));
}
