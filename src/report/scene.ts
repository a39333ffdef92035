/*
 * A picture as plain data. Places and radii are in world units, with x to the east and y to the south; headings are
 * degrees clockwise from north. Line widths, dashes, text and silhouettes are in pixels of a picture shown
 * PHONE_WIDTH wide, so that every crop is as legible as any other. Colours are CSS colours.
 */

export const PHONE_WIDTH = 300;
/** Discord shrinks a picture that is taller than 4:3. */
const PHONE_HEIGHT = 225;
/** The usual size of words. None are drawn smaller, whatever a shape asks for. */
export const SMALLEST_TEXT = 9;

/** The key of the map image that was uploaded with a game's scenario. */
export const SCENARIO_IMAGE = 'map';

export interface Spot {
  x: number;
  y: number;
}

/** A rectangle by its north-west corner. */
export interface Box extends Spot {
  width: number;
  height: number;
}

export type Hatch = 'diagonal' | 'cross' | 'horizontal' | 'dots';

export interface Paint {
  fill?: string;
  stroke?: string;
  /** Of the stroke; 1 unless given. */
  lineWidth?: number;
  dash?: number[];
  /** Laid over the fill, so that two things can differ by more than colour. */
  hatch?: { pattern: Hatch; colour: string };
  opacity?: number;
}

export const SILHOUETTES = [
  'bomber',
  'twin-fighter',
  'fighter',
  'biplane',
  'jet',
  'transport',
  'airship',
  'ship',
  'carrier',
  'submarine',
  'tank',
  'gun',
  'flak',
  'lorry',
  'infantry',
  'cavalry',
  'leader',
  'building',
  'factory',
  'church',
  'hospital',
  'railway',
  'flag',
  'bomb',
  'burst',
  'fire',
  'smoke',
  'wreck',
  'unknown',
] as const;
export type Silhouette = (typeof SILHOUETTES)[number];

export interface TextShape extends Spot {
  kind: 'text';
  text: string;
  colour: string;
  size?: number;
  bold?: boolean;
  /** Centred unless given. */
  align?: 'left' | 'right';
  halo?: string;
  /** Squeezed, then cut short, to fit this many pixels. */
  maxWidth?: number;
}

/** Words about a spot. They are drawn last, wherever there is room nearby, with a line to the spot if need be. */
export interface LabelShape extends Spot {
  kind: 'label';
  /** May hold several lines. */
  text: string;
  /** Used when there is no room for `text`. With no room for either, a label without a plate is left out. */
  short?: string;
  /** A last line, on amber. */
  alert?: string;
  colour: string;
  /** The plate behind the words. A plate goes as far off as it must to find room. */
  fill?: string;
  /** The plate's edge and its line to the spot; `colour` unless given. */
  stroke?: string;
  /** An outline for words without a plate. */
  halo?: string;
  size?: number;
  /** Pixels to keep clear around the spot; 8 unless given, and 0 to sit on it. */
  clear?: number;
  /** Higher is placed first; 0 unless given. */
  priority?: number;
}

export type Shape =
  | ({ kind: 'circle'; radius: number } & Spot & Paint)
  | ({ kind: 'rect' } & Box & Paint)
  /** `smooth` rounds the corners off, as for a coast or a wood. */
  | ({ kind: 'polygon'; points: Spot[]; smooth?: boolean } & Paint)
  | ({ kind: 'line'; points: Spot[]; smooth?: boolean; arrow?: boolean } & Paint)
  /** A line whose width is in world units, such as a river. Its ends and bends are round. */
  | { kind: 'strip'; points: Spot[]; width: number; colour: string }
  /** `spread` is the whole angle, half of it each side of `heading`. */
  | ({ kind: 'sector'; radius: number; heading: number; spread: number } & Spot & Paint)
  /** A colour that fades to nothing at `radius`. */
  | ({ kind: 'glow'; radius: number; colour: string; opacity?: number } & Spot)
  /** A rectangle shaded from its north edge to its south edge. */
  | ({ kind: 'gradient'; from: string; to: string } & Box)
  /** The outlines of the hexes that fill a box. One is centred on `origin`; `radius` is centre to corner. */
  | ({ kind: 'hexes'; origin: Spot; radius: number; top: 'flat' | 'pointed' } & Box & Paint)
  /** `size` is its length in pixels. Labels keep off it, or off a square `room` wide. */
  | ({ kind: 'silhouette'; name: Silhouette; size: number; room?: number; heading?: number } & Spot &
      Omit<Paint, 'hatch'>)
  | TextShape
  | LabelShape;

/** The ground and the grid of a map. */
export interface Background {
  /**
   * A user's picture, stretched over `box` beneath the shapes. Its bytes are supplied by key when it is drawn;
   * if there are none, `otherwise` is drawn in its place.
   */
  image?: { key: string; box: Box; otherwise?: Shape[] };
  shapes: Shape[];
}

export interface Scene {
  /** What the picture shows, for a reader who cannot see it. */
  alt: string;
  /** What its tags stand for, to be written beside it. */
  key?: string;
  /** The part of the world that is shown. */
  view: Box;
  /** Roughly how many real pixels wide to draw it; 780 unless given. */
  width?: number;
  /** The colour beneath everything. */
  paper: string;
  background?: Background;
  shapes: Shape[];
}

/** World units to one pixel of a view, for placing things a fixed number of pixels apart. */
export const pixelOf = (view: Box): number => view.width / PHONE_WIDTH;

export function boxAround(spots: readonly Spot[], margin = 0): Box {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of spots) {
    west = Math.min(west, x);
    east = Math.max(east, x);
    north = Math.min(north, y);
    south = Math.max(south, y);
  }
  return { x: west - margin, y: north - margin, width: east - west + 2 * margin, height: south - north + 2 * margin };
}

export const holds = (box: Box, { x, y }: Spot): boolean =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

/** Pixels along each side of a picture, for rulers and captions. */
export type Border = Record<'north' | 'east' | 'south' | 'west', number>;

/**
 * A view of the spots with a margin, or with none of the whole world: at least `least` wide, within the world as far as
 * it can be, and no taller than 4:3 with its border.
 */
export function cropTo(spots: readonly Spot[], world: Box, margin: number, least: number, border: Border): Box {
  const wanted = spots.length > 0 ? boxAround(spots, margin) : world;
  const [across, down] = [PHONE_WIDTH - border.west - border.east, PHONE_HEIGHT - border.north - border.south];
  const pixel = Math.max(
    Math.min(world.width, Math.max(wanted.width, least)) / across,
    Math.min(world.height, wanted.height) / down,
  );
  const [width, height] = [across * pixel, Math.min(world.height, down * pixel)];
  const slide = (start: number, from: number, slack: number): number =>
    slack < 0 ? from + slack / 2 : Math.max(from, Math.min(start, from + slack));
  return {
    x: slide(wanted.x + (wanted.width - width) / 2, world.x, world.width - width) - border.west * pixel,
    y: slide(wanted.y + (wanted.height - height) / 2, world.y, world.height - height) - border.north * pixel,
    width: PHONE_WIDTH * pixel,
    height: height + (border.north + border.south) * pixel,
  };
}

/** The numbers of suggested moves, from 1, each on its spot or pointing to it. */
export const numberShapes = (spots: readonly Spot[]): LabelShape[] =>
  spots.map(({ x, y }, index) => ({
    kind: 'label',
    x,
    y,
    text: `${index + 1}`,
    colour: '#ffffff',
    fill: '#0b7a3e',
    stroke: '#06371c',
    size: 11,
    clear: 0,
    priority: 5,
  }));
