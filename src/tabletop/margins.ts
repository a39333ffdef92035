import { lettersFor } from '../geometry/letters.ts';
import { bearing, clamp, distance, inRange, meanOf, type Point, shifted } from '../geometry/points.ts';
import { type Box, PHONE_WIDTH, pixelOf, type Shape } from '../report/scene.ts';
import type { Battlefield } from './battlefield.ts';
import { baseShape, type Counter, colourOf, counterLabel, liveryOf } from './counters.ts';
import { columnsOf, lengthText, rowsOf } from './grid.ts';
import { type Cell, cellCentre, cellName, cellUnder, partName } from './hex-grid.ts';

export const PAPER = '#2b2f36';
/** Pixels along the north and west of the picture for the grid's letters and numbers, and the south for the key. */
export const MARGIN = 12;
const TEXT = { kind: 'text', colour: '#e8e6dc', bold: true } as const;
const SCALE_WIDTH = 76;
const MOST_NAMED_BEYOND = 5;
/** In pixels: how far an arrow keeps from another and from a counter, and where along the edge it looks for that. */
const [ARROW_ROOM, COUNTER_ROOM] = [11, 16];
const SLIDES = Array.from({ length: 31 }, (_, index) => Math.ceil(index / 2) * (index % 2 ? 4 : -4));
const NARROWEST_NAMED_HEX = 25;

/** Each column's or row's name, and how far along its middle lies. */
function rulings(table: Battlefield, of: keyof Cell): { text: string; at: number }[] {
  const { hexes, grid } = table;
  const [count, length] = of === 'column' ? [columnsOf(table), table.width] : [rowsOf(table), table.depth];
  return Array.from({ length: count }, (_, index) => {
    if (hexes) {
      // Midway between the hexes that are shifted and those that are not.
      const centres = [0, 1].map((other) => cellCentre(hexes, { column: other, row: other, [of]: index }));
      return { text: partName(hexes, of, index), at: meanOf(centres)[of === 'column' ? 'x' : 'y'] };
    }
    const at = (index * grid + Math.min(length, (index + 1) * grid)) / 2;
    return { text: of === 'column' ? lettersFor(index) : `${index + 1}`, at };
  });
}

/** The grid's letters and numbers, along the edges of whatever is in view. */
export function rulers(table: Battlefield, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const band = MARGIN * pixel;
  const marks = (of: keyof Cell, from: number, span: number): { text: string; at: number }[] => {
    const all = rulings(table, of);
    const wide = of === 'column' && all.some(({ text }) => text.length > 1);
    const every = Math.ceil(((wide ? 19 : 13) * pixel) / table.grid);
    return all.filter(
      ({ at }, index) => index % every === 0 && at > from + band * 1.3 && at < from + span - band * 0.4,
    );
  };
  return [
    { kind: 'rect', ...view, height: band, fill: PAPER },
    { kind: 'rect', ...view, width: band, fill: PAPER },
    ...marks('column', view.x, view.width).map(({ text, at }) => ({ ...TEXT, x: at, y: view.y + band / 2, text })),
    ...marks('row', view.y, view.height - band).map(({ text, at }) => ({ ...TEXT, x: view.x + band / 2, y: at, text })),
  ];
}

/** Each hex's name, where they are large enough and no scan has its own. They give way to everything else. */
export function hexNames({ hexes, picture }: Battlefield, view: Box): Shape[] {
  if (!hexes || picture || 1 / pixelOf(view) < NARROWEST_NAMED_HEX) return [];
  const from = cellUnder(hexes, view);
  const to = cellUnder(hexes, { x: view.x + view.width, y: view.y + view.height });
  const names: Shape[] = [];
  for (let column = Math.max(0, from.column); column <= Math.min(to.column, hexes.columns - 1); column++)
    for (let row = Math.max(0, from.row); row <= Math.min(to.row, hexes.rows - 1); row++) {
      const text = cellName(hexes, { column, row });
      names.push({ kind: 'text', ...cellCentre(hexes, { column, row }), text, colour: '#26241d50' });
    }
  return names;
}

/** Which side is which, and the scale, along the foot of the picture. A side with no name is left out. */
export function legend(table: Battlefield, view: Box, sides: readonly string[]): Shape[] {
  const pixel = pixelOf(view);
  const height = MARGIN * pixel;
  const y = view.y + view.height - height / 2;
  const named = sides.flatMap((name, side) => (name ? { name, side } : []));
  const pitch = Math.min(90, (PHONE_WIDTH - SCALE_WIDTH - MARGIN) / named.length);
  const scale = table.scale ?? `${lengthText(table, table.grid)} squares`;
  return [
    { kind: 'rect', ...view, y: y - height / 2, height, fill: PAPER },
    ...named.flatMap(({ name, side }, index): Shape[] => {
      const x = view.x + (MARGIN + 5 + index * pitch) * pixel;
      return [
        baseShape({ x, y }, side, 3.5 * pixel, { stroke: liveryOf(side).trim }),
        { ...TEXT, x: x + 7 * pixel, y, text: name, align: 'left', maxWidth: pitch - 14 },
      ];
    }),
    { ...TEXT, x: view.x + view.width - 4 * pixel, y, text: scale, align: 'right', bold: false },
  ];
}

/**
 * An arrow at the picture's edge for each unit beyond it. The nearest few have their tags, and move along the edge to
 * keep off each other and the counters that are `shown`.
 */
export function signposts(view: Box, beyond: readonly Counter[], shown: readonly Point[]): Shape[] {
  const pixel = pixelOf(view);
  const inset = (MARGIN + 7) * pixel;
  const [north, south] = [view.y + inset, view.y + view.height - inset];
  const inView = ({ x, y }: Point): Point => ({
    x: clamp(x, view.x + inset, view.x + view.width - 7 * pixel),
    y: clamp(y, north, south),
  });
  const named: Point[] = [];
  const isClear = (at: Point): boolean =>
    !named.some((other) => inRange(at, other, ARROW_ROOM * pixel)) &&
    !shown.some((other) => inRange(at, other, COUNTER_ROOM * pixel));
  const clearOf = (at: Point): Point => {
    const along = at.y === north || at.y === south ? 90 : 0;
    return SLIDES.map((slide) => inView(shifted(at, along, slide * pixel))).find(isClear) ?? at;
  };
  const drawn = new Set<string>();
  return beyond
    .map((counter) => ({ counter, edge: inView(counter) }))
    .sort((a, b) => distance(a.counter, a.edge) - distance(b.counter, b.edge))
    .flatMap(({ counter, edge }, index): Shape[] => {
      const isNamed = index < MOST_NAMED_BEYOND;
      const at = isNamed ? clearOf(edge) : edge;
      // A crowd beyond one corner needs only one arrow for each side.
      const place = [counter.side, ...[at.x, at.y].map((along) => Math.round(along / (8 * pixel)))].join();
      if (!isNamed && (drawn.has(place) || named.some((other) => inRange(at, other, ARROW_ROOM * pixel)))) return [];
      drawn.add(place);
      const points = [0, 130, -130].map((off) => shifted(at, bearing(edge, counter) + off, 5 * pixel));
      const arrow: Shape = {
        kind: 'polygon',
        points,
        fill: liveryOf(counter.side).body,
        stroke: colourOf(counter.side),
      };
      if (!isNamed) return [arrow];
      named.push(at);
      return [arrow, { ...counterLabel({ ...counter, ...at, heading: undefined }, 8, pixel, false), priority: 1 }];
    });
}
