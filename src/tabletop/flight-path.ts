import { decimal, type InputOf, text } from '../engine/contract/inputs.ts';
import { closestPass, type Leg } from '../geometry/paths.ts';
import { hundredths, type Pose, range, within } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import type { Choice } from '../report/report.ts';
import { code, optionName } from '../report/text.ts';
import type { Battlefield } from './battlefield.ts';
import { type Flight, fly } from './edges.ts';
import { gridReference, lengthText } from './grid.ts';
import { findMark, type Mark, poseText, rangeLine } from './landmarks.ts';
import { legsText, readLegs } from './legs.ts';
import { checkPath, type Limits } from './limits.ts';
import { type Goal, planPath } from './planning.ts';

/** The options of an order to fly. With none of them, the aircraft flies straight on as slowly as it may. */
export const COURSE_FIELDS = {
  to: text('A unit, place or square (C4) to head for'),
  path: text('Or distances and turns: 8 L45 6'),
  distance: decimal('How far to fly', 0, 1000),
};

export interface Flyer {
  name: string;
  start: Pose;
  limits: Limits;
  /** What `to:` means for this mark: to line up on an enemy, say. Unless given, to end on it. */
  goal?(mark: Mark): Goal;
  /** The button that flies a path, offered with a refusal. */
  offer?(path: string): Choice;
}

export interface Course extends Flight {
  /** The whole path, including any part beyond the table's edge. */
  ordered: Leg[];
  /** What `to:` named, and what was made of it. */
  aim?: { mark: Mark; goal: Goal };
}

function orderedPath(
  field: Battlefield,
  units: readonly Mark[],
  flyer: Flyer,
  { to, path, distance }: InputOf<typeof COURSE_FIELDS>,
): Pick<Course, 'ordered' | 'aim'> {
  const { name, start, limits, offer } = flyer;
  const checked = (legs: Leg[]): Leg[] => {
    checkPath(field, name, limits, legs, offer);
    return legs;
  };
  if (path !== undefined) {
    if (to !== undefined || distance !== undefined)
      refuse(
        `${optionName('path')} gives the whole move. Leave out ${optionName('to')} and ${optionName('distance')}, or leave out ${optionName('path')}.`,
      );
    return { ordered: checked(readLegs(field, path)) };
  }
  const straight = checked([{ turn: 0, distance: hundredths(distance ?? Math.min(limits.least, limits.most)) }]);
  if (to === undefined) return { ordered: straight };
  const mark = findMark(field, units, to);
  const goal = flyer.goal?.(mark) ?? { to: mark };
  const narrowed = distance === undefined ? limits : { ...limits, least: distance, most: distance };
  return { ordered: planPath(field, start, narrowed, goal), aim: { mark, goal } };
}

/** Reads an order to fly, or refuses it with the rule and the nearest legal path. */
export function readCourse(
  field: Battlefield,
  units: readonly Mark[],
  flyer: Flyer,
  input: InputOf<typeof COURSE_FIELDS>,
): Course {
  const order = orderedPath(field, units, flyer, input);
  return { ...order, ...fly(field, flyer.start, order.ordered) };
}

/** Such as "flies 18″ to C4, heading 045° (north-east)", to follow a name. */
export function flightText(field: Battlefield, { distance, end, leaves }: Flight): string {
  const flies = `flies ${lengthText(field, distance)}`;
  if (leaves) return `${flies} and leaves by the ${leaves} edge at ${gridReference(field, end)}`;
  return `${flies} to ${poseText(field, end)}`;
}

/** The path, and how well it does what was asked. */
export function courseLines(field: Battlefield, start: Pose, course: Course): string[] {
  const lines = [`Path: ${code(legsText(course.ordered))}`];
  if (!course.aim) return lines;
  const { mark, goal } = course.aim;
  if ('lineUp' in goal) return [...lines, rangeLine(field, course.end, mark)];
  const miss = 'over' in goal ? closestPass(start, course.legs, goal.over).miss : range(course.end, goal.to);
  const verb = 'over' in goal ? 'Passes' : 'Ends';
  return [...lines, `${verb} ${within(miss, 0.1) ? 'over' : `${lengthText(field, miss)} from`} ${mark.name}`];
}
