import type { Spot } from '../report/scene.ts';
import { indexOfLetters, lettersFor } from './letters.ts';

/** A hex of a grid whose rows run west to east, in axial coordinates. Neighbouring centres are one unit apart. */
export interface Hex {
  q: number;
  r: number;
}

/** Clockwise. */
export const HEADINGS = ['NE', 'E', 'SE', 'SW', 'W', 'NW'] as const;
export type Heading = (typeof HEADINGS)[number];

export interface HexGrid {
  columns: number;
  rows: number;
}

const STEPS: Record<Heading, Hex> = {
  NE: { q: 1, r: -1 },
  E: { q: 1, r: 0 },
  SE: { q: 0, r: 1 },
  SW: { q: -1, r: 1 },
  W: { q: -1, r: 0 },
  NW: { q: 0, r: -1 },
};

export const HEX_ROW_PITCH = Math.sqrt(3) / 2;
export const HEX_RADIUS = 1 / Math.sqrt(3);

/** Turns clockwise by sixths of a circle; a negative number turns left. */
export const turned = (heading: Heading, sixths: number): Heading =>
  HEADINGS[(((HEADINGS.indexOf(heading) + sixths) % 6) + 6) % 6] ?? heading;

/** Sixths of a circle clockwise from one heading to another, 0 to 5. */
export const sixthsBetween = (from: Heading, to: Heading): number =>
  (HEADINGS.indexOf(to) - HEADINGS.indexOf(from) + 6) % 6;

export const degreesOf = (heading: Heading): number => 30 + 60 * HEADINGS.indexOf(heading);

export const ahead = ({ q, r }: Hex, heading: Heading, hexes = 1): Hex => ({
  q: q + STEPS[heading].q * hexes,
  r: r + STEPS[heading].r * hexes,
});

export const sameHex = (a: Hex, b: Hex): boolean => a.q === b.q && a.r === b.r;

export function hexDistance(a: Hex, b: Hex): number {
  const q = a.q - b.q;
  const r = a.r - b.r;
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** The heading that leads straight from one hex to another, if they lie on one line. */
export function headingAlong(from: Hex, to: Hex): Heading | undefined {
  const hexes = hexDistance(from, to);
  return hexes === 0 ? undefined : HEADINGS.find((heading) => sameHex(ahead(from, heading, hexes), to));
}

/** The hexes at exactly this distance, clockwise from the north-east. */
export function hexRing(centre: Hex, radius: number): Hex[] {
  if (radius === 0) return [centre];
  return HEADINGS.flatMap((heading) =>
    Array.from({ length: radius }, (_, along) => ahead(ahead(centre, heading, radius), turned(heading, 2), along)),
  );
}

export const hexCentre = ({ q, r }: Hex): Spot => ({ x: q + r / 2, y: r * HEX_ROW_PITCH });

/** The hex that a spot lies in. */
export function hexAround({ x, y }: Spot): Hex {
  const exactR = y / HEX_ROW_PITCH;
  const exactQ = x - exactR / 2;
  const [q, r] = [Math.round(exactQ), Math.round(exactR)];
  const [offQ, offR] = [exactQ - q, exactR - r];
  return Math.abs(offQ) >= Math.abs(offR)
    ? { q: q + Math.round(offQ + offR / 2), r }
    : { q, r: r + Math.round(offR + offQ / 2) };
}

/** Columns and rows count from 0 in the north-west. Odd rows sit half a hex to the east. */
export const hexAt = (column: number, row: number): Hex => ({ q: column - Math.floor(row / 2), r: row });
export const columnOf = ({ q, r }: Hex): number => q + Math.floor(r / 2);

export function onGrid({ columns, rows }: HexGrid, hex: Hex): boolean {
  const column = columnOf(hex);
  return hex.r >= 0 && hex.r < rows && column >= 0 && column < columns;
}

export const rowName = lettersFor;

/** The row's letter and the column's number, such as K23. */
export const hexName = (hex: Hex): string => `${rowName(hex.r)}${columnOf(hex) + 1}`;

export function readHex(name: string): Hex | undefined {
  const [, letters, digits] = /^([A-Z]{1,2}) ?(\d{1,3})$/.exec(name.trim().toUpperCase()) ?? [];
  if (!letters) return undefined;
  return hexAt(Number(digits) - 1, indexOfLetters(letters));
}
