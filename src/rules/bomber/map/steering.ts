import { lowest, sixthsBetween } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import type { Aircraft } from '../records/aircraft.ts';
import { type Course, coursesOpen } from './courses.ts';
import type { Position } from './paths.ts';
import { placeOf } from './sky.ts';

/** Where a course ends, as its pilot sees it: half-hexes ahead, rows of hexes to the right, and sixths turned right. */
interface Ending {
  course: Course;
  ahead: number;
  right: number;
  facing: number;
}

function endingOf(from: Position, course: Course): Ending {
  let [q, r] = [course.end.q - from.q, course.end.r - from.r];
  for (let sixths = sixthsBetween('E', from.heading); sixths > 0; sixths--) [q, r] = [q + r, -q];
  return { course, ahead: 2 * q + r, right: r, facing: sixthsBetween(from.heading, course.end.heading) };
}

const sixthsApart = (one: number, other: number): number => Math.min((one - other + 6) % 6, (other - one + 6) % 6);

interface Nudge {
  label: string;
  /** Undefined if there is none that way. */
  course: Course | undefined;
}

/**
 * The nearest legal course each way. Left and right reach every row of hexes, further and shorter every hex of a row,
 * and the two turns every heading in a hex, so taps lead from any course to any other.
 */
export function nudgesFrom(table: BomberTable, aircraft: Aircraft, course: Course): Nudge[] {
  const from = placeOf(aircraft);
  const now = endingOf(from, course);
  const open = [
    ...coursesOpen(table, aircraft, false),
    ...(aircraft.kind === 'ju88' ? coursesOpen(table, aircraft, true) : []),
  ];
  const all = open.map((each) => endingOf(from, each));
  const row = all.filter(({ right }) => right === now.right);
  const hex = row.filter(({ ahead }) => ahead === now.ahead);
  const upheaval = ({ ahead, facing, course: { ending } }: Ending): number =>
    (ending === 'stops-short' ? 0.1 : 0) + Math.abs(ahead - now.ahead) + sixthsApart(facing, now.facing) / 4;
  const next = (label: string, among: Ending[], steps: (ending: Ending) => number): Nudge => {
    const best = lowest(
      among.filter((each) => steps(each) > 0),
      (each) => 100 * steps(each) + upheaval(each),
    );
    return { label, course: best?.course };
  };
  const turning = (label: string, way: 1 | -1): Nudge =>
    next(label, hex, ({ facing }) => {
      const sixths = (way * (facing - now.facing) + 6) % 6;
      return sixths > 3 ? 0 : sixths;
    });
  return [
    next('Left', all, ({ right }) => now.right - right),
    next('Right', all, ({ right }) => right - now.right),
    next('Further', row, ({ ahead }) => ahead - now.ahead),
    next('Shorter', row, ({ ahead }) => now.ahead - ahead),
    turning('Face left', -1),
    turning('Face right', 1),
  ];
}
