import type { Box, Hex, Shape, Spot } from '../../../toolkit.ts';
import {
  HEX_ROW_PITCH,
  hexCentre,
  hexDistance,
  holds,
  PHONE_WIDTH,
  pixelOf,
  plural,
  rowName,
} from '../../../toolkit.ts';
import type { BomberTable } from '../../kit.ts';
import type { Aircraft } from '../../records/aircraft.ts';
import { faultsOf } from '../../records/effects.ts';
import type { Chart } from '../chart.ts';
import { raidOf } from '../sky.ts';
import { NIGHT } from './ground.ts';

// In pixels.
const RULER = 12;
const CAPTION = 23;
export const BORDER = { north: RULER, west: RULER, east: 0, south: CAPTION };
const BAND = { fill: `${NIGHT.paper}d9` };

/** Whether a hex is in the picture, and not under its rulers or its caption. */
export function shown(view: Box, hex: Hex): boolean {
  const [ruler, foot] = [RULER * pixelOf(view), CAPTION * pixelOf(view)];
  const window = {
    x: view.x + ruler,
    y: view.y + ruler,
    width: view.width - ruler,
    height: view.height - ruler - foot,
  };
  return holds(window, hexCentre(hex));
}

/** Row letters down the west side and column numbers along the north, so that any hex can be named. */
export function rulers(chart: Chart, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const mark = (x: number, y: number, text: string): Shape => ({
    kind: 'text',
    x,
    y,
    text,
    colour: NIGHT.ink,
  });
  const [columnStep, rowStep] = [Math.ceil(16 * pixel), Math.ceil((9.5 * pixel) / HEX_ROW_PITCH)];
  const columns = Array.from({ length: chart.columns }, (_, column) => column).filter(
    (column) => (column + 1) % columnStep === 0,
  );
  const rows = Array.from({ length: chart.rows }, (_, row) => row).filter((row) => row % rowStep === 0);
  return [
    { kind: 'rect', ...view, height: RULER * pixel, ...BAND },
    { kind: 'rect', ...view, y: view.y + RULER * pixel, width: RULER * pixel, ...BAND },
    ...columns
      .filter((column) => column > view.x + 14 * pixel && column + 0.25 < view.x + view.width - 5 * pixel)
      .map((column) => mark(column + 0.25, view.y + 6 * pixel, `${column + 1}`)),
    ...rows
      .filter((row) => row * HEX_ROW_PITCH > view.y + 14 * pixel)
      .map((row) => mark(view.x + 6 * pixel, row * HEX_ROW_PITCH, rowName(row))),
  ];
}

export interface Sign {
  hex: Hex;
  name: string;
  colour: string;
}

/** For each thing beyond the crop, an arrow at the edge with its distance in hexes. */
export function signposts(view: Box, from: Hex, signs: readonly Sign[]): Shape[] {
  const pixel = pixelOf(view);
  const start = hexCentre(from);
  const [west, east] = [view.x + (RULER + 4) * pixel, view.x + view.width - 4 * pixel];
  const [north, south] = [view.y + (RULER + 4) * pixel, view.y + view.height - (CAPTION + 4) * pixel];
  return signs
    .filter(({ hex }) => !shown(view, hex))
    .flatMap(({ hex, name, colour }): Shape[] => {
      const end = hexCentre(hex);
      const [dx, dy] = [end.x - start.x, end.y - start.y];
      const across = dx === 0 ? 1 : ((dx > 0 ? east : west) - start.x) / dx;
      const down = dy === 0 ? 1 : ((dy > 0 ? south : north) - start.y) / dy;
      const tip = Math.min(across, down);
      const tail = tip - (12 * pixel) / Math.hypot(dx, dy);
      const along = (share: number): Spot => ({ x: start.x + share * dx, y: start.y + share * dy });
      const text = `${name}\n${plural(hexDistance(from, hex), 'hex', 'hexes')}`;
      return [
        { kind: 'line', points: [along(tail), along(tip)], stroke: colour, lineWidth: 2, arrow: true },
        { kind: 'label', ...along(tail), text, colour, halo: NIGHT.paper, clear: 6, priority: 1 },
      ];
    });
}

/** Two lines along the south edge. */
export function footer(view: Box, lines: readonly [string, string]): Shape[] {
  const pixel = pixelOf(view);
  const top = view.y + view.height - CAPTION * pixel;
  const words = { x: view.x + 4 * pixel, align: 'left', colour: NIGHT.ink, maxWidth: PHONE_WIDTH - 8 } as const;
  return [
    { kind: 'rect', ...view, y: top, height: CAPTION * pixel, fill: NIGHT.paper },
    ...lines.map((text, row): Shape => ({ kind: 'text', ...words, y: top + (6.5 + 10.5 * row) * pixel, text })),
  ];
}

/** The round and the weather, and on a player's own map the state of their aircraft. */
export function caption(table: BomberTable, view: Box, own: Aircraft | undefined): Shape[] {
  const { wind, cloud, icing } = table.view.weather;
  const parts = [
    `Round ${table.turn} of ${raidOf(table).rounds}`,
    wind !== 0 && (wind > 0 ? 'Headwind' : 'Tailwind'),
    cloud && 'Cloud',
    icing && 'Icing',
  ];
  const second = own ? stateOf(table, own) : ['7/6: speed 7, height 6', 'Pink dashes: flak'];
  return footer(view, [parts.filter(Boolean).join(' · '), second.join(' · ')]);
}

function stateOf({ options }: BomberTable, aircraft: Aircraft): string[] {
  const { kind, log } = aircraft;
  const faults = faultsOf(aircraft);
  return [
    `Fuel ${log.fuel}`,
    ...(log.structure > 0 ? [`Structure ${log.structure} of ${options[`${kind}-structure`]}`] : []),
    ...(faults.length > 1 ? [`${faults.length} faults`] : faults),
  ];
}
