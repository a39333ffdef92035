import { lettersFor } from '../geometry/letters.ts';
import { bearing, clamp, shifted } from '../geometry/points.ts';
import { type Box, PHONE_WIDTH, pixelOf, type Shape } from '../report/scene.ts';
import type { Battlefield } from './battlefield.ts';
import { baseShape, type Counter, colourOf, counterLabel, liveryOf } from './counters.ts';
import { columnsOf, lengthText, rowsOf } from './grid.ts';

export const PAPER = '#2b2f36';
/** Pixels along the north and west of the picture for the grid's letters and numbers, and the south for the key. */
export const MARGIN = 12;
const TEXT = { kind: 'text', colour: '#e8e6dc', bold: true } as const;
const SCALE_WIDTH = 76;
const MOST_NAMED_BEYOND = 5;

/** The grid's letters and numbers, along the edges of whatever is in view. */
export function rulers(table: Battlefield, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const band = MARGIN * pixel;
  const every = Math.ceil((13 * pixel) / table.grid);
  const marks = (count: number, length: number, from: number, span: number): { index: number; at: number }[] =>
    Array.from({ length: count }, (_, index) => ({
      index,
      at: (index * table.grid + Math.min(length, (index + 1) * table.grid)) / 2,
    })).filter(({ index, at }) => index % every === 0 && at > from + band * 1.3 && at < from + span - band * 0.4);
  return [
    { kind: 'rect', ...view, height: band, fill: PAPER },
    { kind: 'rect', ...view, width: band, fill: PAPER },
    ...marks(columnsOf(table), table.width, view.x, view.width).map(({ index, at }) => ({
      ...TEXT,
      x: at,
      y: view.y + band / 2,
      text: lettersFor(index),
    })),
    ...marks(rowsOf(table), table.depth, view.y, view.height - band).map(({ index, at }) => ({
      ...TEXT,
      x: view.x + band / 2,
      y: at,
      text: `${index + 1}`,
    })),
  ];
}

/** Which side is which, and the scale, along the foot of the picture. */
export function legend(table: Battlefield, view: Box, sides: readonly string[]): Shape[] {
  const pixel = pixelOf(view);
  const height = MARGIN * pixel;
  const y = view.y + view.height - height / 2;
  const pitch = Math.min(90, (PHONE_WIDTH - SCALE_WIDTH - MARGIN) / sides.length);
  const scale = `${lengthText(table, table.grid)} squares`;
  return [
    { kind: 'rect', ...view, y: y - height / 2, height, fill: PAPER },
    ...sides.flatMap((name, side): Shape[] => {
      const x = view.x + (MARGIN + 5 + side * pitch) * pixel;
      return [
        baseShape({ x, y }, side, 3.5 * pixel, { stroke: liveryOf(side).trim }),
        { ...TEXT, x: x + 7 * pixel, y, text: name, align: 'left', maxWidth: pitch - 14 },
      ];
    }),
    { ...TEXT, x: view.x + view.width - 4 * pixel, y, text: scale, align: 'right', bold: false },
  ];
}

/** An arrow at the picture's edge for each unit beyond it, with the tags of a few. */
export function signposts(view: Box, beyond: readonly Counter[]): Shape[] {
  const pixel = pixelOf(view);
  const inset = (MARGIN + 7) * pixel;
  return beyond.flatMap((counter): Shape[] => {
    const x = clamp(counter.x, view.x + inset, view.x + view.width - 7 * pixel);
    const y = clamp(counter.y, view.y + inset, view.y + view.height - inset);
    const heading = bearing({ x, y }, counter);
    const points = [0, 130, -130].map((off) => shifted({ x, y }, heading + off, 5 * pixel));
    const arrow: Shape = { kind: 'polygon', points, fill: liveryOf(counter.side).body, stroke: colourOf(counter.side) };
    if (beyond.length > MOST_NAMED_BEYOND) return [arrow];
    return [arrow, { ...counterLabel({ ...counter, x, y, heading: undefined }, 8, pixel, false), priority: 1 }];
  });
}
