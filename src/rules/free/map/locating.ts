// What is typed for a spot, a path or a facing. Only what the viewer knows of can be named.
import {
  findHeading,
  findMark,
  folded,
  type Mark,
  onTable,
  type Point,
  pointOf,
  quoted,
  readHeading,
  readPoint,
  refuse,
  sameName,
  tagsOf,
  unlessRefused,
} from '../../toolkit.ts';
import type { View } from '../view.ts';
import { fieldOf, laidMap } from './ground.ts';
import { type Course, type GameMap, MOST_WAYPOINTS } from './state.ts';

/** The units, contacts and markers on the map. Its places are the battlefield's. */
export function marksIn({ units, contacts, map }: View): Mark[] {
  const tags = tagsOf(units);
  return [
    ...units.flatMap(({ id, name, at, facing }) => (at ? { id, name, tag: tags.get(id), heading: facing, ...at } : [])),
    ...contacts.map(({ name, at }) => ({ name, ...at })),
    ...(map?.marks ?? []).flatMap(({ name, at, symbol }) => (symbol ? { name, ...at } : [])),
  ];
}

export const placeNames = ({ contacts, map }: View): string[] =>
  [...contacts, ...(map?.marks ?? [])].map(({ name }) => name);

/** On squares, everything stands in the middle of one. */
export function snapped({ grid, columns, rows }: GameMap, { x, y }: Point): Point {
  if (grid !== 'squares') return pointOf({ x, y });
  return { x: Math.min(Math.floor(x), columns - 1) + 0.5, y: Math.min(Math.floor(y), rows - 1) + 0.5 };
}

/** For many spots in one view, which must not change meanwhile. */
function spotFinder(view: View): (typed: string) => Mark {
  const map = laidMap(view);
  const field = fieldOf(map);
  const names = new Set([...view.units.map(({ name }) => name), ...placeNames(view)].map(folded));
  let marks: Mark[] | undefined;
  return (typed) => {
    if (map.grid !== 'none' && /^\(?[\d.]+ ?, ?[\d.]+\)?$/.test(typed))
      refuse(`On ${map.grid}, name one of them, and not a point such as ${quoted(typed)}.`);
    const point = readPoint(field, typed);
    let mark: Mark;
    // A reference needs no search, unless it is also a name.
    if (point && onTable(field, point) && !names.has(folded(typed)))
      mark = findMark({ ...field, places: [] }, [], typed);
    else if (point && !view.units.some(({ name }) => sameName(name, typed)))
      mark = findMark(field, marksIn({ ...view, units: [] }), typed);
    else {
      marks ??= marksIn(view);
      mark = findMark(field, marks, typed);
    }
    return { ...mark, ...snapped(map, mark) };
  };
}

export const findSpot = (view: View, typed: string): Mark => spotFinder(view)(typed);

/** Stops may be parted by `;`, `>`, `then` or commas, and references by spaces too. */
function findStops(view: View, typed: string): Mark[] {
  const named = [...view.units.map(({ name }) => name), ...placeNames(view)];
  const tidy = laidMap(view).grid === 'none' ? typed.replace(/(?<=(?:^|[\s;>(])[\d.]+) ?, (?=\d)/g, ',') : typed;
  const separator = laidMap(view).grid === 'none' ? /-?[;>→]| then |,(?!\d)/i : /-?[;>→,]| then /i;
  const pieces = named.some((name) => sameName(name, typed)) ? [typed] : tidy.split(separator);
  const find = spotFinder(view);
  const stops = pieces.flatMap((raw) => {
    const piece = raw.trim();
    if (!piece) return [];
    const words = piece.split(/[\s-]+/);
    const isList = words.every((word) => /\d/.test(word)) && !unlessRefused(() => find(piece));
    return isList ? words : [piece];
  });
  if (stops.length === 0) refuse('Say where it goes.');
  if (stops.length > MOST_WAYPOINTS) refuse(`A path can have at most ${MOST_WAYPOINTS} stops.`);
  return stops.map(find);
}

/** Degrees or a direction; or, from a spot on the map, something to face. */
export function findFacing(view: View, from: Point | undefined, typed: string): number {
  const heading = /^0\d{3}$/.test(typed) ? undefined : readHeading(typed);
  if (heading !== undefined) return heading;
  if (!from || !view.map) refuse(`${quoted(typed)} is not a facing. Give degrees, or a direction such as ne.`);
  const field = fieldOf(view.map);
  const hex = field.hexes && /^\d{4,}$/.test(typed) ? [findSpot(view, typed)] : [];
  // `findHeading` would take a hex's number for degrees.
  const named = hex.map((mark) => ({ ...mark, name: `Hex ${mark.name}` }));
  return Math.round(findHeading(field, [...named, ...marksIn(view)], from, named[0]?.name ?? typed)) % 360;
}

export function findCourse(view: View, to: string, facing: string | undefined): Course {
  const stops = findStops(view, to).map(pointOf);
  return { stops, ...(facing !== undefined && { facing: findFacing(view, stops.at(-1), facing) }) };
}
