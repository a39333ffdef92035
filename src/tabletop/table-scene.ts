import { lettersFor } from '../geometry/letters.ts';
import { inRange, nearest, type Point, shifted } from '../geometry/points.ts';
import { type Box, cropTo, PHONE_WIDTH, pixelOf, type Scene, type Shape } from '../report/scene.ts';
import { clip } from '../report/text.ts';
import type { Battlefield } from './battlefield.ts';
import { baseShape, type Counter, counterLabel, counterShapes, liveryOf } from './counters.ts';
import { columnsOf, compassText, gridReference, lengthText, rowsOf } from './grid.ts';
import { type Overlay, overlayShapes } from './overlays.ts';
import { objectivesOf, placesOf } from './terrain.ts';
import { groundOf, INK, PARCHMENT } from './terrain-shapes.ts';

export interface TablePicture {
  counters: readonly Counter[];
  /** The sides' names, for the key. */
  sides: readonly string[];
  overlays?: readonly Overlay[];
  /** The picture is cropped to these points. The whole table without them. */
  focus?: readonly Point[];
  /** The first sentence of the alt text; the counters' places are added to it. */
  caption?: string;
}

const PAPER = '#2b2f36';
/** Pixels along the north and west of the picture, for the grid's letters and numbers. */
const MARGIN = 13;
const MARGIN_TEXT = { kind: 'text', colour: '#e8e6dc', size: 8.5, bold: true } as const;
const LONGEST_ALT = 1000;

/** `width` is a counter's, on the table. A flag that one would hide is flown beside it. */
function placeShapes(table: Battlefield, counters: readonly Counter[], width: number): Shape[] {
  const flagAt = (at: Point): Point => {
    const above = nearest(at, counters);
    return above && inRange(at, above, width * 0.7) ? shifted(above, 40, width * 0.85) : at;
  };
  const objectives = objectivesOf(table);
  return [
    ...table.places.map(
      ({ at, objective }): Shape =>
        objective
          ? { kind: 'silhouette', name: 'flag', ...flagAt(at), size: 14, fill: '#f2b705', stroke: INK, lineWidth: 0.6 }
          : { kind: 'silhouette', name: 'building', ...at, size: 7, fill: INK, opacity: 0.7 },
    ),
    ...placesOf(table).map(({ name, x, y }, index): Shape => {
      const priority = objectives.some((objective) => objective.name === name) ? 2.5 : 0;
      const clear = index < table.places.length ? 7 : 0;
      return { kind: 'label', x, y, text: name, colour: '#4a4431', halo: `${PARCHMENT}cc`, size: 8, clear, priority };
    }),
  ];
}

/** The grid's letters and numbers, along the edges of whatever is in view. */
function margins(table: Battlefield, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const band = MARGIN * pixel;
  const every = Math.ceil((14 * pixel) / table.grid);
  const marks = (count: number, length: number, from: number, span: number): { index: number; at: number }[] =>
    Array.from({ length: count }, (_, index) => ({
      index,
      at: (index * table.grid + Math.min(length, (index + 1) * table.grid)) / 2,
    })).filter(({ index, at }) => index % every === 0 && at > from + band * 1.3 && at < from + span - band * 0.3);
  return [
    { kind: 'rect', ...view, height: band, fill: PAPER },
    { kind: 'rect', ...view, width: band, fill: PAPER },
    ...marks(columnsOf(table), table.width, view.x, view.width).map(({ index, at }) => ({
      ...MARGIN_TEXT,
      x: at,
      y: view.y + band / 2,
      text: lettersFor(index),
    })),
    ...marks(rowsOf(table), table.depth, view.y, view.height - band).map(({ index, at }) => ({
      ...MARGIN_TEXT,
      x: view.x + band / 2,
      y: at,
      text: `${index + 1}`,
    })),
  ];
}

/** Which side is which, and the scale, along the foot of the picture. */
function legend(table: Battlefield, view: Box, sides: readonly string[]): Shape[] {
  const pixel = pixelOf(view);
  const height = MARGIN * pixel;
  const y = view.y + view.height - height / 2;
  const scale = `squares are ${lengthText(table, table.grid)}`;
  return [
    { kind: 'rect', ...view, y: y - height / 2, height, fill: PAPER },
    ...sides.flatMap((name, side): Shape[] => {
      const x = view.x + (24 + side * 120) * pixel;
      return [
        baseShape({ x, y }, side, 4 * pixel, { stroke: liveryOf(side).trim }),
        { ...MARGIN_TEXT, x: x + 8 * pixel, y, text: name, align: 'left', maxWidth: 100 },
      ];
    }),
    { ...MARGIN_TEXT, x: view.x + view.width - 7 * pixel, y, text: scale, align: 'right', bold: false },
  ];
}

function viewOf(table: Battlefield, focus: readonly Point[]): Box {
  const world = { x: 0, y: 0, width: table.width, height: table.depth };
  const crop = cropTo(focus, world, table.grid, 5 * table.grid);
  // A rim all round leaves room for a counter that stands on the very edge.
  const rim = 11;
  const pixel = crop.width / (PHONE_WIDTH - MARGIN - 2 * rim);
  const [before, extra] = [(MARGIN + rim) * pixel, (MARGIN + 2 * rim) * pixel];
  return {
    x: crop.x - before,
    y: crop.y - before,
    width: crop.width + extra,
    height: crop.height + extra + MARGIN * pixel,
  };
}

function altText(table: Battlefield, caption: string, counters: readonly Counter[]): string {
  const places = counters.map(({ name, heading, note, ...point }) => {
    const facing = heading === undefined ? '' : ` facing ${compassText(heading)}`;
    return `${name} at ${gridReference(table, point)}${facing}${note ? ` (${note})` : ''}`;
  });
  return clip(`${caption} ${places.join('; ')}`.trim(), LONGEST_ALT);
}

/** The table from above. Give it only what its viewer may see. */
export function tableScene(table: Battlefield, picture: TablePicture): Scene {
  const { overlays = [], focus = [], caption = 'The table from above.' } = picture;
  const view = viewOf(table, focus);
  const inView = ({ x, y }: Point): boolean =>
    x >= view.x && y >= view.y && x <= view.x + view.width && y <= view.y + view.height;
  const layer = ({ flying, state }: Counter): number => (state === 'lost' ? 0 : flying ? 2 : 1);
  const counters = picture.counters.filter(inView).sort((a, b) => layer(a) - layer(b));
  const standing = counters.filter((counter) => counter.state !== 'lost');
  const crowded = standing.length > 24;
  const size = crowded ? 12 : standing.length > 10 ? 15 : 18;
  const drawn = (overlay: Overlay): Shape[] =>
    overlayShapes(overlay, { x: view.x + view.width / 2, y: view.y + view.height / 2 });
  const isMarker = (overlay: Overlay): boolean => overlay.kind === 'marker' || overlay.kind === 'arrow';
  return {
    alt: altText(table, caption, standing.toReversed()),
    view,
    paper: PAPER,
    background: groundOf(table, PAPER),
    shapes: [
      ...placeShapes(table, standing, size * pixelOf(view)),
      ...overlays.filter((overlay) => !isMarker(overlay)).flatMap(drawn),
      ...counters.flatMap((counter) => counterShapes(counter, size, pixelOf(view))),
      ...overlays.filter(isMarker).flatMap(drawn),
      ...standing.map((counter) => counterLabel(counter, size, pixelOf(view), crowded)),
      ...margins(table, view),
      ...legend(table, view, picture.sides),
    ],
  };
}
