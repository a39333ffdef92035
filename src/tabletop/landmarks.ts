import { findNamed, matching, sameName, someNames } from '../engine/names.ts';
import { taggedAs } from '../engine/tags.ts';
import { UNIT_ID_MARK } from '../engine/units.ts';
import {
  bearing,
  inRange,
  meanOf,
  nearest,
  offNose,
  type Point,
  type Pose,
  range,
  tenths,
} from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import type { Battlefield, Landmark } from './battlefield.ts';
import {
  compassText,
  extentText,
  gridReference,
  headingText,
  lengthText,
  onTable,
  pointText,
  readHeading,
  readPoint,
} from './grid.ts';
import { placesOf } from './terrain.ts';

/** What an order named: a unit, which has an id, or a place or point, which has none. */
export interface Mark extends Landmark {
  id?: string;
  tag?: string;
  group?: string;
  heading?: number;
}

/** The unit, place, square or point that was typed. An exact name or a tag beats a square, and a square beats part of a name. */
export function findMark(field: Battlefield, units: readonly Mark[], typed: string): Mark {
  if (typed.startsWith(UNIT_ID_MARK)) {
    return units.find(({ id }) => id === typed) ?? refuse('That unit is not on the table.');
  }
  const named: Mark[] = [...units, ...placesOf(field)];
  const tagged = taggedAs(
    named,
    typed,
    units.flatMap(({ id, name, tag }) => (id && tag ? { id, name, tag } : [])),
  );
  if (tagged) return tagged;
  const found = matching(named, typed, ({ name }) => name);
  const exact = found.some(({ name }) => sameName(name, typed));
  const members = exact ? [] : units.filter(({ group }) => group !== undefined && sameName(group, typed));
  const middlemost = members.length > 0 && nearest(meanOf(members), members);
  if (middlemost) return middlemost;
  const point = readPoint(field, typed);
  if (point && onTable(field, point) && !exact) {
    return { name: typed.includes(',') ? pointText(point) : typed.trim().toUpperCase(), ...point };
  }
  if (found.length > 0) return findNamed(found, typed, 'unit or place');
  if (point) refuse(`${quoted(typed)} is off the table: ${extentText(field)}.`);
  const names = named.length > 0 ? `Name ${someNames(named.map(({ name }) => name))}; or give` : 'Give';
  return refuse(
    `Nothing on the table is called ${quoted(typed)}. ${names} ${field.hexes ? 'a hex' : 'a square or a point'}: ${extentText(field)}.`,
  );
}

/** Degrees, a direction such as `ne`, or the bearing of whatever else was named. */
export function findHeading(field: Battlefield, units: readonly Mark[], from: Point, typed: string): number {
  if (/^\d+°?$/.test(typed)) return readHeading(typed) ?? refuse(`A heading is from 0 to 360, not ${quoted(typed)}.`);
  const heading = readHeading(typed);
  if (heading !== undefined) return heading;
  const mark = findMark(field, units, typed);
  return inRange(from, mark, 0)
    ? refuse(`${mark.name} is on the same spot, so it cannot be faced. Give degrees, or a direction such as ne.`)
    : bearing(from, mark);
}

export function offNoseText(pose: Pose, point: Point): string {
  const off = tenths(offNose(pose, point));
  if (off === 0) return 'dead ahead';
  return Math.abs(off) === 180 ? 'dead astern' : `${Math.abs(off)}° to the ${off < 0 ? 'left' : 'right'}`;
}

/** Such as "Albatros: 7.5″, 12° to the left", for a preview. */
export function rangeLine(field: Battlefield, from: Pose, mark: Landmark): string {
  const where = inRange(from, mark, 0)
    ? 'on the same spot'
    : `${lengthText(field, range(from, mark))}, ${offNoseText(from, mark)}`;
  return `${mark.name}: ${where}`;
}

/** Such as "C4, heading 045° (north-east)". */
export const poseText = (field: Battlefield, pose: Pose): string =>
  `${gridReference(field, pose)}, heading ${headingText(pose.heading)} (${compassText(pose.heading)})`;
