import { indexOfLetters, lettersFor } from '../geometry/letters.ts';
import { clamp, hundredths, normalHeading, type Point, pointOf, within } from '../geometry/points.ts';
import { cellName, cellUnder, type HexLayout, readHexCentre } from './hex-grid.ts';

/** A table's size and its grid. A1 is the north-west square; letters run east and numbers south. */
export interface Extent {
  width: number;
  depth: number;
  unit: 'in' | 'cm';
  /** The side of a grid square. */
  grid: number;
  /** In place of the squares. `grid` is then 1. */
  hexes?: HexLayout;
}

const REFERENCE = /^([a-z]{1,2}) ?(\d{1,3})(?: ?(ne|nw|se|sw))?$/;
const COORDINATES = /^\(?(-?\d{1,4}(?:\.\d+)?) ?, ?(-?\d{1,4}(?:\.\d+)?)\)?$/;
const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

const squaresIn = (length: number, grid: number): number => Math.max(1, Math.ceil(hundredths(length / grid)));
export const columnsOf = ({ width, grid, hexes }: Extent): number => hexes?.columns ?? squaresIn(width, grid);
export const rowsOf = ({ depth, grid, hexes }: Extent): number => hexes?.rows ?? squaresIn(depth, grid);

export const onTable = ({ width, depth }: Extent, { x, y }: Point): boolean =>
  within(0, x) && within(x, width) && within(0, y) && within(y, depth);

export const ontoTable = ({ width, depth }: Extent, { x, y }: Point): Point =>
  pointOf({ x: clamp(x, 0, width), y: clamp(y, 0, depth) });

/** The square or hex that a point is in, such as `C4`. */
export function gridReference(table: Extent, point: Point): string {
  if (!onTable(table, point)) return 'off the table';
  if (table.hexes) return cellName(table.hexes, cellUnder(table.hexes, point));
  const column = clamp(Math.floor(point.x / table.grid), 0, columnsOf(table) - 1);
  const row = clamp(Math.floor(point.y / table.grid), 0, rowsOf(table) - 1);
  return `${lettersFor(column)}${row + 1}`;
}

/**
 * The north-west and south-east corners of what the text names: a square (`C4`), a quarter of one (`C4 ne`), or
 * `x,y`, whose corners are the same. It may be off the table.
 */
export function readCorners(table: Extent, text: string): [Point, Point] | undefined {
  const typed = text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const [, east, south] = COORDINATES.exec(typed) ?? [];
  if (east) {
    const point = pointOf({ x: Number(east), y: Number(south) });
    return [point, point];
  }
  const [, letters, number, quarter] = REFERENCE.exec(typed) ?? [];
  if (!letters) return undefined;
  const column = indexOfLetters(letters);
  const row = Number(number) - 1;
  const side = (index: number, squares: number, length: number, half?: number): [number, number] => {
    const from = index * table.grid;
    // The table's edge may cut the last square short.
    const size = index === squares - 1 ? length - from : table.grid;
    return half === undefined ? [from, from + size] : [from + (half * size) / 2, from + ((half + 1) * size) / 2];
  };
  const [left, right] = side(column, columnsOf(table), table.width, quarter ? Number(quarter[1] === 'e') : undefined);
  const [top, bottom] = side(row, rowsOf(table), table.depth, quarter ? Number(quarter[0] === 's') : undefined);
  return [pointOf({ x: left, y: top }), pointOf({ x: right, y: bottom })];
}

/** The middle of a hex, square or quarter, or the point `x,y`. It may be off the table. */
export function readPoint(table: Extent, text: string): Point | undefined {
  if (table.hexes) return readHexCentre(table.hexes, text);
  const [a, b] = readCorners(table, text) ?? [];
  return a && b && pointOf({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
}

/** A point as `readPoint` reads it, for a button's order. */
export const pointText = ({ x, y }: Point): string => `${hundredths(x)},${hundredths(y)}`;

export const lengthText = ({ unit }: Pick<Extent, 'unit'>, length: number): string =>
  `${hundredths(length)}${unit === 'in' ? '″' : ' cm'}`;

/** What can be typed for a point on this table, to end a refusal. */
export function extentText(table: Extent): string {
  const { hexes } = table;
  if (hexes) {
    const last = { column: hexes.columns - 1, row: hexes.rows - 1 };
    return `hexes run from ${cellName(hexes, { column: 0, row: 0 })} to ${cellName(hexes, last)}`;
  }
  const corner = { x: table.width, y: table.depth };
  return `squares run from A1 to ${gridReference(table, corner)}, and x,y from 0,0 to ${pointText(corner)}`;
}

export const headingText = (heading: number): string =>
  `${String(Math.round(normalHeading(heading)) % 360).padStart(3, '0')}°`;

export const compassText = (heading: number): string => COMPASS[Math.round(normalHeading(heading) / 45) % 8] ?? '';

/** Degrees, or a point of the compass such as `ne` or `north-east`. */
export function readHeading(text: string): number | undefined {
  const typed = text.toLowerCase().replace(/[\s°]|(?<=[a-z])-/g, '');
  if (/^\d{1,3}(\.\d+)?$/.test(typed)) return Number(typed) <= 360 ? hundredths(Number(typed)) % 360 : undefined;
  const index = COMPASS.findIndex((name) => [name.replace('-', ''), name.replace(/(\w)\w+-?/g, '$1')].includes(typed));
  return index < 0 ? undefined : index * 45;
}
