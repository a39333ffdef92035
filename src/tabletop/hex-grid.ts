// Hexes on a table, lying and numbered as a printed map's are. Neighbouring centres are one unit apart.
import { columnOf, HEX_RADIUS, HEX_ROW_PITCH, type Hex, hexAround, hexAt, hexCentre } from '../geometry/hex.ts';
import { indexOfLetters, lettersFor } from '../geometry/letters.ts';
import { type Point, pointOf } from '../geometry/points.ts';

/** From 0, in the north-west. */
export interface Cell {
  column: number;
  row: number;
}

export interface Numbering {
  /** A name's first part is digits; or letters that go on AA, AB; or letters that go on AA, BB. */
  style: 'digits' | 'letters' | 'doubled';
  /** The first part names the row, and the second the column. */
  rowFirst: boolean;
  /** The two parts of the north-west hex's name. A counts as 1. */
  first: [number, number];
}

export interface HexLayout extends Numbering {
  columns: number;
  rows: number;
  top: 'flat' | 'pointed';
  /** Which columns of flat hexes sit lower, or rows of pointed ones further east, by their printed numbers. */
  shifted: 'even' | 'odd';
}

/** Past this, a name in digits could be read in two ways. */
export const HIGHEST_NUMBER = 100;

/** A flat grid is a pointed one with its axes exchanged. */
const upright = ({ top }: HexLayout, { x, y }: Point): Point => (top === 'flat' ? { x: y, y: x } : { x, y });

/** The grid begins on the second row of `hexAt`'s if its first line of hexes is a shifted one. */
function firstLine({ top, rowFirst, first, shifted }: HexLayout): number {
  const printed = (top === 'pointed') === rowFirst ? first[0] : first[1];
  return Number((printed % 2 === 0) === (shifted === 'even'));
}

export function cellCentre(layout: HexLayout, { column, row }: Cell): Point {
  const [cell, skipped] = [upright(layout, { x: column, y: row }), firstLine(layout)];
  const { x, y } = hexCentre(hexAt(cell.x, cell.y + skipped));
  return upright(layout, { x: x + 0.5, y: y + HEX_RADIUS - skipped * HEX_ROW_PITCH });
}

export function hexUnder(layout: HexLayout, point: Point): Hex {
  const { x, y } = upright(layout, point);
  return hexAround({ x: x - 0.5, y: y - HEX_RADIUS + firstLine(layout) * HEX_ROW_PITCH });
}

export function cellUnder(layout: HexLayout, point: Point): Cell {
  const hex = hexUnder(layout, point);
  const { x, y } = upright(layout, { x: columnOf(hex), y: hex.r - firstLine(layout) });
  return { column: x, row: y };
}

/** The south-east corner of the rectangle that holds every hex. */
export function farCorner(layout: HexLayout): Point {
  const { x, y } = upright(layout, { x: layout.columns, y: layout.rows });
  return upright(layout, { x: x + 0.5, y: (y - 1) * HEX_ROW_PITCH + 2 * HEX_RADIUS });
}

/** The part of a name that gives a column, or a row. */
export function partName({ style, rowFirst, first }: Numbering, of: keyof Cell, index: number): string {
  const leads = (of === 'row') === rowFirst;
  const number = index + first[leads ? 0 : 1];
  if (style === 'digits') return String(number).padStart(2, '0');
  if (!leads) return String(number);
  return style === 'letters' ? lettersFor(number - 1) : lettersFor((number - 1) % 26).repeat(Math.ceil(number / 26));
}

export function cellName(numbering: Numbering, { column, row }: Cell): string {
  const parts = [partName(numbering, 'column', column), partName(numbering, 'row', row)];
  return (numbering.rowFirst ? parts.reverse() : parts).join('');
}

/** A name's two parts, as numbers. A spreadsheet drops the zero from 0203. */
export function readParts(style: Numbering['style'], text: string): [number, number] | undefined {
  const typed = text.normalize('NFKC').trim().toUpperCase();
  if (style === 'digits') {
    const [, one, other] = /^(\d\d|100)\.?(\d\d|100)$/.exec(/^\d+$/.test(typed) ? typed.padStart(4, '0') : typed) ?? [];
    return one ? [Number(one), Number(other)] : undefined;
  }
  const [, letters, digits] = /^([A-Z]{1,4})[ -]?(\d{1,3})$/.exec(typed) ?? [];
  if (!letters) return undefined;
  if (style === 'letters') return letters.length > 2 ? undefined : [indexOfLetters(letters) + 1, Number(digits)];
  if (new Set(letters).size > 1) return undefined;
  return [26 * (letters.length - 1) + indexOfLetters(letters.charAt(0)) + 1, Number(digits)];
}

/** The centre of the hex that is named. One that is off the grid is put off the table. */
export function readHexCentre(layout: HexLayout, text: string): Point | undefined {
  const parts = readParts(layout.style, text);
  if (!parts) return undefined;
  const [one, other] = [parts[0] - layout.first[0], parts[1] - layout.first[1]];
  const [column, row] = layout.rowFirst ? [other, one] : [one, other];
  const inside = column >= 0 && row >= 0 && column < layout.columns && row < layout.rows;
  return inside ? pointOf(cellCentre(layout, { column, row })) : { x: -1, y: -1 };
}
