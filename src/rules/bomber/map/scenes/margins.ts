import type { Box, Hex, Shape, Spot } from '../../../toolkit.ts';
import { HEX_ROW_PITCH, hexCentre, hexDistance, PHONE_WIDTH, pixelOf, plural, rowName } from '../../../toolkit.ts';
import type { BomberTable } from '../../kit.ts';
import type { Aircraft } from '../../records/aircraft.ts';
import { faultsOf } from '../../records/effects.ts';
import type { Chart } from '../chart.ts';
import { raidOf } from '../sky.ts';
import { NIGHT } from './ground.ts';

// In pixels.
const RULER = 12;
const CAPTION = 15;
const BAND = { fill: `${NIGHT.paper}d9` };

export const shown = (view: Box, hex: Hex): boolean => {
  const { x, y } = hexCentre(hex);
  return x >= view.x && x <= view.x + view.width && y >= view.y && y <= view.y + view.height;
};

/** Row letters down the west side and column numbers along the north, so that any hex can be named. */
export function rulers(chart: Chart, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const mark = (x: number, y: number, text: string): Shape => ({
    kind: 'text',
    x,
    y,
    text,
    colour: NIGHT.muted,
    size: 8,
  });
  const [columnStep, rowStep] = [Math.ceil(13 * pixel), Math.ceil((8.5 * pixel) / HEX_ROW_PITCH)];
  const columns = Array.from({ length: chart.columns }, (_, column) => column).filter(
    (column) => (column + 1) % columnStep === 0,
  );
  const rows = Array.from({ length: chart.rows }, (_, row) => row).filter((row) => row % rowStep === 0);
  return [
    { kind: 'rect', ...view, height: RULER * pixel, ...BAND },
    { kind: 'rect', ...view, y: view.y + RULER * pixel, width: RULER * pixel, ...BAND },
    ...columns
      .filter((column) => column > view.x + 14 * pixel)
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
      const tail = tip - (16 * pixel) / Math.hypot(dx, dy);
      const along = (share: number): Spot => ({ x: start.x + share * dx, y: start.y + share * dy });
      const text = `${name}\n${plural(hexDistance(from, hex), 'hex', 'hexes')}`;
      return [
        { kind: 'line', points: [along(tail), along(tip)], stroke: colour, lineWidth: 2, arrow: true },
        { kind: 'label', ...along(tail), text, colour, halo: NIGHT.paper, size: 9, clear: 9, priority: 1 },
      ];
    });
}

/** The round and the weather along the south edge, and on a player's own map the state of their aircraft. */
export function caption(table: BomberTable, view: Box, own: Aircraft | undefined): Shape[] {
  const { wind, cloud, icing } = table.view.weather;
  const pixel = pixelOf(view);
  const top = view.y + view.height - CAPTION * pixel;
  const parts = [
    `Round ${table.turn} of ${raidOf(table).rounds}`,
    wind !== 0 && (wind > 0 ? 'Headwind' : 'Tailwind'),
    cloud && 'Cloud',
    icing && 'Icing',
    ...(own ? stateOf(table, own) : ['S speed, H height', 'Dashes: reach of flak']),
  ];
  const words = { text: parts.filter(Boolean).join(' · '), colour: NIGHT.ink, size: 8.5, maxWidth: PHONE_WIDTH - 12 };
  return [
    { kind: 'rect', ...view, y: top, height: CAPTION * pixel, fill: NIGHT.paper },
    { kind: 'text', x: view.x + 6 * pixel, y: top + (CAPTION / 2) * pixel, align: 'left', ...words },
  ];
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
