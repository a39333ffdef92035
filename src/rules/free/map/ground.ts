// The map as the tabletop's battlefield, and its distances.
import {
  type Battlefield,
  type Box,
  type Extent,
  farCorner,
  gridReference,
  hexDistance,
  hexUnder,
  hundredths,
  type Point,
  pointText,
  range,
  refuse,
  slash,
  tenths,
} from '../../toolkit.ts';
import type { GameMap, Margins } from './state.ts';

const OPEN_GRID = 6;
const STEP_NAMES = { hexes: ['hex', 'hexes'], squares: ['square', 'squares'], none: ['inch', 'inches'] } as const;

export const laidMap = ({ map }: { map?: GameMap }): GameMap =>
  map ?? refuse(`This game has no map yet. Make one with ${slash('/map new')}.`);

function pictureBox({ width: x, depth: y }: Extent, { left, top, right, bottom }: Margins): Box {
  const [width, height] = [(100 * x) / (100 - left - right), (100 * y) / (100 - top - bottom)];
  return { x: (-left * width) / 100, y: (-top * height) / 100, width, height };
}

export function scaleText({ grid, scale }: GameMap): string {
  const [one, many] = STEP_NAMES[grid];
  if (scale) return `1 ${one} = ${scale.size} ${scale.unit}`;
  return grid === 'none' ? `rulers every ${OPEN_GRID}″` : many;
}

function extentOf({ grid, hexes, columns, rows }: GameMap): Extent {
  const { x, y } = hexes ? farCorner(hexes) : { x: columns, y: rows };
  return { width: x, depth: y, unit: 'in', grid: grid === 'none' ? OPEN_GRID : 1, hexes };
}

export function fieldOf(map: GameMap): Battlefield {
  const { grid, picture, marks } = map;
  const extent = extentOf(map);
  return {
    ...extent,
    unruled: grid === 'none',
    scale: scaleText(map),
    picture: picture && { key: picture.key, box: pictureBox(extent, picture.margins) },
    terrain: [],
    places: marks.flatMap(({ name, at, symbol }) => (symbol ? [] : { name, at, objective: false })),
  };
}

/** In hexes; in squares, of which a diagonal is one; or in inches. */
export function stepsBetween({ grid, hexes }: GameMap, from: Point, to: Point): number {
  if (hexes) return hexDistance(hexUnder(hexes, from), hexUnder(hexes, to));
  return grid === 'none' ? range(from, to) : Math.round(Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)));
}

export const pathSteps = (map: GameMap, points: readonly Point[]): number =>
  points.reduce((sum, point, index) => sum + stepsBetween(map, points[index - 1] ?? point, point), 0);

export function stepsText({ grid, scale }: GameMap, steps: number): string {
  const counted = grid === 'none' ? `${tenths(steps)}″` : `${steps} ${STEP_NAMES[grid][steps === 1 ? 0 : 1]}`;
  return scale ? `${counted} (${hundredths(steps * scale.size)} ${scale.unit})` : counted;
}

/** As it can be typed. */
export const whereText = (map: GameMap, point: Point): string =>
  map.grid === 'none' ? pointText(point) : gridReference(extentOf(map), point);
