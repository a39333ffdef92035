import type { HexLayout, Point, SeatId, Silhouette } from '../../toolkit.ts';

export const MOST_CELLS = 100;
export const LONGEST_OPEN_SIDE = 600;
export const MOST_MARKS = 100;
export const MOST_WAYPOINTS = 60;
/** For each seat. The oldest give way. */
export const MOST_LOST_CONTACTS = 30;

/** How far in from each edge of a picture the grid lies, in hundredths of the picture. */
export type Margins = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A named place, or with a symbol a marker. */
export interface MapMark {
  name: string;
  at: Point;
  symbol?: Silhouette;
}

export interface GameMap {
  grid: 'hexes' | 'squares' | 'none';
  /** Of an open table, its width and depth in inches. */
  columns: number;
  rows: number;
  hexes?: HexLayout;
  /** What one hex, square or inch stands for. */
  scale?: { size: number; unit: string };
  picture?: { key: string; margins: Margins };
  marks: MapMark[];
  /** In hexes, squares or inches. */
  sighting?: { range: number; identify: number };
}

export interface Course {
  /** The points that it goes by, to where it stops. */
  stops: Point[];
  facing?: number;
}

export type Recognition = 'identified' | 'unidentified';

/** A unit's counter. */
export interface Placing {
  at?: Point;
  /** Where it was said to be before there was a map. */
  start?: string;
  facing?: number;
  symbol?: Silhouette;
  /** Its last move, from where that began. */
  trail?: { turn: number; points: Point[] };
  plot?: Course;
  /** The seats that a hidden unit has been shown to. */
  shown?: Record<SeatId, Recognition>;
}

/** What has been seen of a hidden unit. */
export interface Contact {
  /** Whose it is. Without one it is everybody's: the unit was in plain view. */
  seat?: SeatId;
  /** The unit's id. An unidentified contact loses it with the unit, so that the next cannot be known for the same. */
  unit?: string;
  /** Counts that seat's unidentified contacts. */
  number?: number;
  known?: { name: string; seat: SeatId; symbol?: Silhouette };
  at?: Point;
  /** The turn in which it was lost. */
  lost?: number;
}
