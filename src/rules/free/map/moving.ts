import {
  compassText,
  inRange,
  type Overlay,
  type Play,
  type Point,
  slash,
  someNames,
  type Table,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { FreeUnit } from '../state.ts';
import { laidMap, pathSteps, stepsText, whereText } from './ground.ts';
import type { Course, GameMap } from './state.ts';

/** People often begin a path with where the unit stands. */
export const pathOf = ({ at }: Pick<FreeUnit, 'at'>, { stops }: Course): Point[] =>
  [at ?? [], stops].flat().filter((point, index, all) => index === 0 || !inRange(point, all[index - 1] ?? point, 0));

export const arrowAlong = (points: Point[]): Overlay[] =>
  points.length > 1 ? [{ kind: 'path', points, planned: true }] : [];

/** Such as `0203 → 0305 → 0405, 3 hexes, facing east`. */
export function courseText(map: GameMap, unit: Pick<FreeUnit, 'at'>, course: Course): string {
  const path = pathOf(unit, course);
  return [
    path.map((point) => whereText(map, point)).join(' → '),
    ...(path.length > 1 ? [stepsText(map, pathSteps(map, path))] : []),
    ...(course.facing === undefined ? [] : [`facing ${compassText(course.facing)}`]),
  ].join(', ');
}

/** A player who could put a lookout anywhere at once could search the whole map, so theirs are plots. */
export const mustPlot = ({ view, viewer }: Table<FreeKit>): boolean =>
  !viewer.umpire && view.map?.sighting !== undefined;

export const whenPlotsAreMade = ({ hasUmpire }: Play<FreeKit>): string =>
  hasUmpire ? 'when the umpire says' : `when every seat has used ${slash('/game done')}`;

/** One line for units that go together, and one each for those that start apart. */
export function squadronLines(
  map: GameMap,
  units: readonly FreeUnit[],
  course: Course,
  verb: (unit: FreeUnit) => [one: string, many: string],
): string[] {
  const groups = new Map<string, FreeUnit[]>();
  for (const unit of units)
    groups.set(courseText(map, unit, course), [...(groups.get(courseText(map, unit, course)) ?? []), unit]);
  return [...groups].flatMap(([text, [first, ...rest]]) =>
    first
      ? `${someNames(
          [first, ...rest].map(({ name }) => name),
          'and',
        )} ${verb(first)[rest.length > 0 ? 1 : 0]} ${text}`
      : [],
  );
}

/** Moves them, and returns that in words. */
export function follow(play: Play<FreeKit>, units: readonly FreeUnit[], course: Course): string[] {
  const lines = squadronLines(laidMap(play.state), units, course, (unit) =>
    !unit.at
      ? ['is placed at', 'are placed at']
      : pathOf(unit, course).length > 1
        ? ['moves', 'move']
        : ['stays at', 'stay at'],
  );
  for (const unit of units) {
    unit.trail = { turn: play.turn, points: structuredClone(pathOf(unit, course)) };
    unit.at = structuredClone(course.stops.at(-1));
    unit.facing = course.facing ?? unit.facing;
    unit.plot = undefined;
  }
  return lines;
}
