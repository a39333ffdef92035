import { columnOf, type Hex, onGrid, turned } from '../../toolkit.ts';
import { landingFault } from '../actions/piloting.ts';
import type { BomberTable } from '../kit.ts';
import { type Aircraft, handlingOf, isGliding } from '../records/aircraft.ts';
import { TYPES } from '../resolvers/flying.ts';
import { onRunway, overEnemy } from './chart.ts';
import { fitted, flightsFrom, type Path, type Position, trace, turningFault, writePath } from './paths.ts';
import { chartFor, occupied, placeOf } from './sky.ts';

/** A legal move, with whatever cuts it short. */
export interface Course {
  path: Path;
  /** The path to order for it, which goes on past whatever cuts it short. */
  plotted: Path;
  end: Position;
  ending?: 'home' | 'leaves' | 'stops-short' | 'turns-about';
  /** Where it tries to land. If that fails, it flies on to the end. */
  touchdown?: Position;
}

/** What comes of flying a path of the right length, or the rule that forbids it. */
function settle(table: BomberTable, aircraft: Aircraft, path: Path, landing: boolean): Course | string {
  const chart = chartFor(table);
  const from = placeOf(aircraft);
  const hexes = trace(from, path);
  const bomber = aircraft.kind === 'lancaster';
  for (const [index, end] of hexes.entries()) {
    if (!onGrid(chart, end))
      return bomber
        ? 'That path leaves the map.'
        : { path: path.slice(0, index + 1), plotted: path, end, ending: 'leaves' };
    if (bomber && chart.runway.length === 0 && !overEnemy(chart, end))
      return { path: path.slice(0, index + 1), plotted: path, end, ending: 'home' };
  }
  const flown = hexes.findLastIndex((hex) => !occupied(table, hex, aircraft)) + 1;
  const least = Math.min(path.length, TYPES[aircraft.kind].stallingSpeed);
  if (flown < least) return 'That path ends in another aircraft’s hex, and stopping short would stall.';
  return {
    path: path.slice(0, flown),
    plotted: path,
    end: hexes[flown - 1] ?? from,
    ending: flown < path.length ? 'stops-short' : undefined,
    touchdown: landing ? hexes.find((hex) => onRunway(chart, hex)) : undefined,
  };
}

/** A Lancaster with its bombs aboard lands only when it is told to go home. */
function isLanding(aircraft: Aircraft, homeward: boolean): boolean {
  const willing = homeward || aircraft.track.bombs !== 'loaded' || isGliding(aircraft);
  return aircraft.kind === 'lancaster' && willing && !landingFault(aircraft);
}

export function courseAlong(table: BomberTable, aircraft: Aircraft, typed: Path): Course | string {
  const path = fitted(typed, aircraft.track.speed);
  if (aircraft.track.photo === 'due' && /[LR]/.test(path))
    return `${aircraft.name} must fly straight and level for the photograph.`;
  return turningFault(path, handlingOf(aircraft)) ?? settle(table, aircraft, path, isLanding(aircraft, false));
}

/** With no legal path, an aircraft flies straight as far as it can, and turns about if it has met the edge. */
export function lastResort(table: BomberTable, aircraft: Aircraft): Course {
  const chart = chartFor(table);
  const from = placeOf(aircraft);
  const hexes = trace(from, fitted('', aircraft.track.speed));
  const flown = hexes.findLastIndex((hex) => onGrid(chart, hex) && !occupied(table, hex, aircraft)) + 1;
  const end = hexes[flown - 1] ?? from;
  if (hexes.every((hex) => onGrid(chart, hex))) return { path: fitted('', flown), plotted: '', end };
  return {
    path: fitted('', flown),
    plotted: '',
    end: { ...end, heading: turned(end.heading, 3) },
    ending: 'turns-about',
  };
}

/** Whether a Lancaster that ends a course would have no legal path from there, at the same speed. */
export function isDeadEnd(table: BomberTable, aircraft: Aircraft, { end }: Course): boolean {
  if (aircraft.kind !== 'lancaster') return false;
  // A photo run and a navigation error both end with this move.
  const track = { ...aircraft.track, at: end, photo: 'none' as const };
  const next = { ...aircraft, track, log: { ...aircraft.log, offCourse: false } };
  return lastResort(table, next).ending === 'turns-about' && coursesOpen(table, next, true).length === 0;
}

/** A course as `fly` takes it. The last resort is flown by giving no path. */
export const orderedPath = ({ plotted }: Course): string | undefined => writePath(plotted) || undefined;

/** One course to each place and heading that the aircraft can reach. */
export function coursesOpen(table: BomberTable, aircraft: Aircraft, homeward: boolean): Course[] {
  const chart = chartFor(table);
  // A move is over once it reaches home or leaves the table, so it may seem to go on beyond the map.
  const open = (hex: Hex): boolean =>
    aircraft.kind === 'ju88'
      ? homeward || onGrid(chart, hex)
      : onGrid(chart, hex) || (chart.runway.length === 0 && columnOf(hex) < 0);
  const landing = isLanding(aircraft, homeward);
  const courses = flightsFrom(placeOf(aircraft), aircraft.track.speed, handlingOf(aircraft), open)
    .map(({ path }) => settle(table, aircraft, path, landing))
    .filter((course) => typeof course !== 'string');
  return courses.length > 0 || homeward || aircraft.kind === 'lancaster' ? courses : coursesOpen(table, aircraft, true);
}
