import type { InputOf } from '../engine/contract/inputs.ts';
import type { MapRules } from '../engine/contract/rule-set.ts';
import type { Table } from '../engine/contract/table.ts';
import type { SeatId } from '../engine/facts.ts';
import { tagsOf } from '../engine/tags.ts';
import type { Point, Pose } from '../geometry/points.ts';
import type { Report } from '../report/report.ts';
import type { Scene } from '../report/scene.ts';
import type { Landmark } from './battlefield.ts';
import { type Counter, isPresent } from './counters.ts';
import { type COURSE_FIELDS, type Course, courseLines, type Flyer, flightText, readCourse } from './flight-path.ts';
import { onTable } from './grid.ts';
import { findHeading, findMark, type Mark } from './landmarks.ts';
import { measurement } from './measure.ts';
import type { Overlay } from './overlays.ts';
import { scenarioOf, sideNumber, sidesByColour, type TabletopKit } from './scenario.ts';
import { actionAmong, tableScene } from './table-scene.ts';
import { objectivesOf, placesOf } from './terrain.ts';

/** A unit as it stands on the table. */
export interface Piece extends Omit<Counter, 'side'> {
  id: string;
  seat: SeatId;
}

/** All that the open table needs to know of a rule set. Each is given one viewer's view. */
export interface Layout<K extends TabletopKit> {
  /** The units that are on the table. */
  pieces(table: Table<K>): Piece[];
  /** What else is on the map, such as last moves and patrol circles. */
  overlays?(table: Table<K>): Overlay[];
  /** What the map shows when no unit is acting. Unless given, the units and the objectives. */
  focus?(table: Table<K>): Point[];
  /** Who holds an objective, with the pieces where a picture shows them. */
  holder?(table: Table<K>, objective: Landmark, pieces: readonly Piece[]): SeatId | undefined;
  /** What is never off the table, even after a correction. Unless given, the units that are present. */
  confined?(table: Table<K>): Landmark[];
  /** The rule set's own lines in `/game measure`, such as a range band. */
  measured?(table: Table<K>, from: Mark, to: Mark): string[];
  /** Whether a unit is high enough that terrain never blocks sight to or from it. Unless given, whether it is flying. */
  aboveTerrain?(table: Table<K>, piece: Piece): boolean;
}

interface Extras {
  overlays?: readonly Overlay[];
  /** Crop to these points. */
  focus?: readonly Point[];
  caption?: string;
}

/** What an order would do, before it is confirmed. */
interface Proposal extends Omit<Extras, 'caption'> {
  headline: string;
  reasons: string[];
  /** A unit that would move is drawn where it would end, with a dashed line along its track. */
  moving?: { id: string; seat: SeatId; track: Point[]; end: Pose };
}

export interface OpenTable<K extends TabletopKit> {
  /** Spread into the rule set's `map`. */
  map: Pick<MapRules<K>, 'seats' | 'scene' | 'measure' | 'places' | 'strays'>;
  pieces(table: Table<K>): Piece[];
  /** Autocomplete for an option that names a unit or a place. */
  suggest(table: Table<K> | undefined): string[];
  /** The unit, place, square or point that was typed. */
  find(table: Table<K>, typed: string): Mark;
  /** Degrees, a direction, or the bearing of something named. */
  heading(table: Table<K>, from: Point, typed: string): number;
  /** Reads `COURSE_FIELDS`. */
  course(table: Table<K>, flyer: Flyer, input: InputOf<typeof COURSE_FIELDS>): Course;
  /** The table with a report's own overlays in place of the usual ones. */
  picture(table: Table<K>, extras: Extras): Scene;
  /** Any order's preview. */
  propose(table: Table<K>, proposal: Proposal): Report;
  /** A flight's preview. `lines` are the rule set's own, such as ranges and odds. */
  preview(
    table: Table<K>,
    flyer: { id: string; name: string; seat: SeatId; start: Pose },
    course: Course,
    extras?: Extras & { lines?: readonly string[] },
  ): Report;
}

export function openTable<K extends TabletopKit>(layout: Layout<K>): OpenTable<K> {
  const fieldOf = (table: Table<K>): K['scenario']['table'] => scenarioOf(table).table;
  const piecesOf = (table: Table<K>): Piece[] => {
    const tags = tagsOf(table.view.units);
    return layout.pieces(table).map((piece) => ({
      tag: tags.get(piece.id),
      ...piece,
      ...(table.ended && piece.state === 'active' && { state: undefined }),
    }));
  };
  const onTheTable = (table: Table<K>): Piece[] => piecesOf(table).filter((piece) => piece.state !== 'lost');
  const find = (table: Table<K>, typed: string): Mark => findMark(fieldOf(table), onTheTable(table), typed);
  const places = (table: Table<K>): string[] => placesOf(fieldOf(table)).map(({ name }) => name);

  const countersOf = (table: Table<K>, pieces: readonly Piece[]): Counter[] =>
    pieces.map((piece) => ({ side: sideNumber(scenarioOf(table), piece.seat), ...piece }));

  function picture(
    table: Table<K>,
    extras: Extras & { suggested?: readonly Point[] },
    pieces = piecesOf(table),
  ): Scene {
    const scenario = scenarioOf(table);
    const counters = countersOf(table, pieces);
    const sides = sidesByColour(scenario);
    const held = objectivesOf(scenario.table).flatMap((objective): [string, number][] => {
      const seat = layout.holder?.(table, objective, pieces);
      return seat === undefined ? [] : [[objective.name, sideNumber(scenario, seat)]];
    });
    return tableScene(scenario.table, {
      caption: `${scenario.title}, turn ${table.turn}.`,
      ...extras,
      counters,
      sides,
      holders: new Map(held),
    });
  }

  function propose(table: Table<K>, { headline, reasons, moving, overlays = [], focus = [] }: Proposal): Report {
    const caption = `Preview: ${headline}.`;
    if (!moving) return { headline, reasons, scene: picture(table, { overlays, focus, caption }) };
    const { id, seat, track, end } = moving;
    const path: Overlay = { kind: 'path', points: track, planned: true, side: sideNumber(scenarioOf(table), seat) };
    const pieces = piecesOf(table).map((piece): Piece => {
      if (piece.id === id) return { ...piece, ...end, state: 'active' };
      return piece.state === 'active' ? { ...piece, state: undefined } : piece;
    });
    const extras = { overlays: [...overlays, path], focus: [...track, ...focus], caption };
    return { headline, reasons, scene: picture(table, extras, pieces) };
  }

  return {
    map: {
      seats: ({ sides }) => sides.map(({ name, bot }) => ({ name, bot })),
      places,
      strays: (table) =>
        (layout.confined?.(table) ?? piecesOf(table).filter(isPresent))
          .filter((point) => !onTable(fieldOf(table), point))
          .map(({ name }) => name),
      scene(table, whole, suggested = []) {
        const pieces = piecesOf(table);
        const everything = layout.focus?.(table) ?? [...pieces.filter(isPresent), ...objectivesOf(fieldOf(table))];
        const focus = whole ? [] : actionAmong(fieldOf(table), countersOf(table, pieces), suggested, everything);
        return picture(table, { overlays: layout.overlays?.(table), focus, suggested }, pieces);
      },
      measure(table, typedFrom, typedTo) {
        const [from, to] = [find(table, typedFrom), find(table, typedTo)];
        const ends = onTheTable(table).filter(({ id }) => id === from.id || id === to.id);
        const aloft = ends.some((piece) => layout.aboveTerrain?.(table, piece) ?? piece.flying);
        const { report, overlay } = measurement(fieldOf(table), from, to, aloft);
        return {
          ...report,
          reasons: [...report.reasons, ...(layout.measured?.(table, from, to) ?? [])],
          scene: picture(table, { overlays: [overlay], focus: [from, to], caption: `${report.headline}.` }),
        };
      },
    },
    pieces: onTheTable,
    suggest: (table) => (table?.scenario ? [...onTheTable(table).map(({ name }) => name), ...places(table)] : []),
    find,
    heading: (table, from, typed) => findHeading(fieldOf(table), onTheTable(table), from, typed),
    course: (table, flyer, input) =>
      readCourse(fieldOf(table), input.to === undefined ? [] : onTheTable(table), flyer, input),
    picture: (table, extras) => picture(table, extras),
    propose,
    preview: (table, { id, name, seat, start }, course, { lines = [], overlays, focus = [] } = {}) =>
      propose(table, {
        headline: `${name} ${flightText(fieldOf(table), course)}`,
        reasons: [...courseLines(fieldOf(table), start, course), ...lines],
        moving: { id, seat, track: course.track, end: course.end },
        overlays,
        focus: [...focus, ...(course.aim ? [course.aim.mark] : [])],
      }),
  };
}
