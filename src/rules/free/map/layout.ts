// Reads /map new, and writes a map back as its options.
import {
  cellName,
  clamp,
  HEX_ROW_PITCH,
  type HexLayout,
  HIGHEST_NUMBER,
  type Input,
  type InputOf,
  optionName,
  quoted,
  readParts,
  refuse,
  refuseUnused,
} from '../../toolkit.ts';
import type { MAP_FIELDS } from '../actions/inputs.ts';
import { type GameMap, LONGEST_OPEN_SIDE, MOST_CELLS } from './state.ts';

type Asked = InputOf<typeof MAP_FIELDS>;

const USUAL_SIZES = { hexes: [20, 14], squares: [12, 9], none: [72, 48] } as const;
const HEX_OPTIONS = ['top', 'shifted', 'first', 'row-first', 'doubled'] as const;

/** A picture's shape gives whichever of the two is left out. */
function sizeOf({ grid, columns, rows, aspect, top }: Asked): { columns: number; rows: number } {
  const most = grid === 'none' ? LONGEST_OPEN_SIDE : MOST_CELLS;
  if (Math.max(columns ?? 0, rows ?? 0) > most) refuse(`A map of ${grid} can be at most ${most} by ${most}.`);
  const [across, down] = USUAL_SIZES[grid];
  if (!aspect) return { columns: columns ?? across, rows: rows ?? down };
  const ratio = aspect * (grid === 'hexes' ? HEX_ROW_PITCH ** (top === 'pointed' ? 1 : -1) : 1);
  const fitted = (count: number): number => clamp(Math.round(count), 2, most);
  const width = columns ?? (rows === undefined ? across : fitted(rows * ratio));
  return { columns: width, rows: rows ?? fitted(width / ratio) };
}

function hexesOf(asked: Asked, size: { columns: number; rows: number }): HexLayout {
  const { top = 'flat', shifted = 'even', doubled = false, 'row-first': rowFirst = false } = asked;
  const name = asked.first ?? (doubled ? 'A1' : '0101');
  const lettered = /^\p{L}/u.test(name);
  if (doubled && !lettered) refuse(`${optionName('doubled')} is for hexes with letters, such as first:A1.`);
  const style = doubled ? 'doubled' : lettered ? 'letters' : 'digits';
  const first = readParts(style, name) ?? refuse(`${quoted(name)} is not a hex’s name. Give one such as 0101 or A1.`);
  const counts = rowFirst ? [size.rows, size.columns] : [size.columns, size.rows];
  if (first.some((from, part) => from + (counts[part] ?? 0) - 1 > HIGHEST_NUMBER))
    refuse(`From ${name}, the hexes would be numbered past ${HIGHEST_NUMBER}, which is the limit. Give fewer.`);
  return { ...size, top, shifted, style, rowFirst, first };
}

function readScale(typed: string): GameMap['scale'] {
  const [, size, unit] = /^(\d{1,6}(?:\.\d{1,4})?) ?(\p{L}[\p{L} ]{0,15})$/u.exec(typed) ?? [];
  if (unit && Number(size) > 0) return { size: Number(size), unit };
  return refuse(`${quoted(typed)} is not a scale. Say what one hex, square or inch stands for, such as 5 nm.`);
}

export function readMap(asked: Asked): GameMap {
  const { grid, image, scale, sighting } = asked;
  if (grid !== 'hexes') refuseUnused(asked, HEX_OPTIONS, 'is for hexes');
  const size = sizeOf(asked);
  return {
    grid,
    ...size,
    ...(grid === 'hexes' && { hexes: hexesOf(asked, size) }),
    ...(scale && { scale: readScale(scale) }),
    ...(image && { picture: { key: image, margins: { left: 0, top: 0, right: 0, bottom: 0 } } }),
    ...(sighting !== undefined && { sighting: { range: sighting, identify: sighting } }),
    marks: [],
  };
}

export function mapOptions({ grid, columns, rows, hexes, scale }: GameMap): Input {
  return {
    grid,
    columns,
    rows,
    top: hexes?.top,
    shifted: hexes?.shifted,
    first: hexes && cellName(hexes, { column: 0, row: 0 }),
    'row-first': hexes?.rowFirst || undefined,
    doubled: hexes?.style === 'doubled' || undefined,
    scale: scale && `${scale.size} ${scale.unit}`,
  };
}
