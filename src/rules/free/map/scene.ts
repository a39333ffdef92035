import {
  bearing,
  type Counter,
  compassText,
  type Framing,
  headingText,
  holds,
  type Overlay,
  offNoseText,
  type Point,
  pointOf,
  type Report,
  type Scene,
  type SeatId,
  SIDE_COLOURS,
  slash,
  strong,
  type Table,
  tableScene,
  tagsOf,
  unlessRefused,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { SeenUnit } from '../view.ts';
import { fieldOf, laidMap, stepsBetween, stepsText, whereText } from './ground.ts';
import { findSpot } from './locating.ts';
import type { GameMap } from './state.ts';

const SIDES = Object.keys(SIDE_COLOURS);
/** In hexes or squares: a map that is no larger is always shown whole, and a crop keeps this much round what it shows. */
const [WIDEST_WHOLE, SURROUNDINGS] = [22, 4];
const MOST_IN_KEY = 30;

/** A seat that is named for a colour has it. The others take those that are left. */
function sidesOf(seats: readonly SeatId[]): string[] {
  const others = seats.filter((seat) => !SIDES.includes(seat));
  return SIDES.slice(0, -1).map((colour) => (seats.includes(colour) ? colour : (others.shift() ?? '')));
}

function countersOf({ view }: Table<FreeKit>, sides: readonly string[]): Counter[] {
  const tags = tagsOf(view.units);
  const sideOf = (seat?: SeatId): number => (seat && sides.includes(seat) ? sides.indexOf(seat) : SIDES.length - 1);
  return [
    ...view.units.flatMap(({ id, name, seat, at, facing, symbol = 'flag', lost, hidden }): Counter[] => {
      const state = lost ? 'lost' : undefined;
      // Brackets mark a unit that the table cannot see.
      const tag = hidden ? `(${tags.get(id)})` : tags.get(id);
      return at
        ? [{ x: at.x, y: at.y, name, tag, side: sideOf(seat), silhouette: symbol, heading: facing, state }]
        : [];
    }),
    ...view.contacts.map(({ name, at, seat, symbol, number, lost }): Counter => {
      const label = seat ? name : `?${number}`;
      const silhouette = symbol ?? (seat ? 'flag' : 'unknown');
      const counter = { x: at.x, y: at.y, name, tag: label, side: sideOf(seat), silhouette };
      return lost === undefined ? counter : { ...counter, harm: `turn ${lost}`, state: 'away' };
    }),
  ];
}

/** Such as `Key: CRU Cruiser 0507 · ?1 Contact 1 0803`. A stack is drawn fanned out, so it gives the places too. */
function keyTo(map: GameMap, counters: readonly Counter[]): string | undefined {
  const living = counters.filter(({ state }) => state !== 'lost');
  const entries = living
    .slice(0, MOST_IN_KEY)
    .map(({ name, tag = name, x, y }) =>
      [strong(tag), ...(tag === name ? [] : [name]), whereText(map, { x, y })].join(' '),
    );
  const more = living.length - MOST_IN_KEY;
  const rest = more > 0 ? [`and ${more} more: zoom in with ${slash('/game map around:')}`] : [];
  return entries.length > 0 ? `Key: ${[...entries, ...rest].join(' · ')}` : undefined;
}

function pathsOf({ seat, at, trail, plot }: SeenUnit, sides: readonly string[], turn: number): Overlay[] {
  const side = sides.indexOf(seat);
  const paths: Overlay[] = [];
  if (trail && trail.turn >= turn - 1) paths.push({ kind: 'path', side, points: trail.points });
  if (plot) paths.push({ kind: 'path', side, points: [at ?? [], plot.stops].flat(), planned: true });
  return paths;
}

/** With no `focus`, the whole map. */
export function mapScene(table: Table<FreeKit>, focus: readonly Point[], overlays: readonly Overlay[] = []): Scene {
  const { view, seats, turn } = table;
  const map = laidMap(view);
  const field = fieldOf(map);
  const sides = sidesOf(seats);
  const reach = SURROUNDINGS * field.grid;
  const markers = map.marks.flatMap(({ name, at, symbol }): Overlay[] =>
    symbol ? [{ kind: 'marker', at, silhouette: symbol, label: name }] : [],
  );
  const counters = countersOf(table, sides);
  const scene = tableScene(field, {
    counters,
    sides,
    overlays: [...view.units.flatMap((unit) => pathsOf(unit, sides, turn)), ...markers, ...overlays],
    focus: focus.flatMap(({ x, y }) => [-reach, reach].map((by) => ({ x: x + by, y: y + by }))),
    caption: 'The map.',
  });
  return {
    ...scene,
    key: keyTo(
      map,
      counters.filter((counter) => holds(scene.view, counter)),
    ),
  };
}

/** A small map whole, and a big one round these points. */
export function sceneAround(table: Table<FreeKit>, points: readonly Point[], overlays?: readonly Overlay[]): Scene {
  const { width, depth, grid } = fieldOf(laidMap(table.view));
  return mapScene(table, Math.max(width, depth) <= WIDEST_WHOLE * grid ? [] : points, overlays);
}

export function scene(table: Table<FreeKit>, { whole, around }: Framing): Scene {
  const { view } = table;
  if (around !== undefined) {
    const one = unlessRefused(() => findSpot(view, around));
    return mapScene(table, one ? [one] : around.split(/ to |[:;>–-]/i).map((corner) => findSpot(view, corner.trim())));
  }
  if (whole) return mapScene(table, []);
  return sceneAround(
    table,
    [...view.units, ...view.contacts].flatMap(({ at }) => at ?? []),
  );
}

export function measure(table: Table<FreeKit>, typedFrom: string, typedTo: string): Report {
  const map = laidMap(table.view);
  const [from, to] = [findSpot(table.view, typedFrom), findSpot(table.view, typedTo)];
  const steps = stepsBetween(map, from, to);
  const length = stepsText(map, steps);
  const heading = Math.round(bearing(from, to));
  const direction = [
    `Bearing ${headingText(heading)} (${compassText(heading)})`,
    ...(from.heading === undefined
      ? []
      : [`${from.name} has it ${offNoseText({ ...from, heading: from.heading }, to)}`]),
  ];
  const places = [from, to].flatMap((mark) =>
    whereText(map, mark) === mark.name ? [] : `${mark.name}: ${whereText(map, mark)}`,
  );
  return {
    headline: `${from.name} to ${to.name}: ${length}`,
    reasons: [...(steps > 0 ? direction : []), ...places],
    scene: sceneAround(table, [from, to], [{ kind: 'arrow', from: pointOf(from), to: pointOf(to), label: length }]),
  };
}
