import type { Background, Box, Hex, Shape, Spot } from '../../../toolkit.ts';
import {
  ahead,
  HEADINGS,
  HEX_RADIUS,
  HEX_ROW_PITCH,
  hexAt,
  hexCentre,
  SCENARIO_IMAGE,
  seededRandom,
} from '../../../toolkit.ts';
import type { Building } from '../../resolvers/bombs.ts';
import { FLAK_RANGE } from '../../resolvers/flak.ts';
import { type Chart, overEnemy } from '../chart.ts';

export const NIGHT = { paper: '#070d1a', ink: '#eef2fa', muted: '#8fa0bd', flak: '#d98fb5', amber: '#ffc55c' };

const PLOT_COLOURS: Record<Building, string> = {
  factory: '#a8661c',
  'rail-yard': '#80702a',
  housing: '#4b505e',
  church: '#4f6fae',
  hospital: '#4f6fae',
};

export const worldOf = ({ columns, rows }: Chart): Box => ({
  x: -0.7,
  y: -0.7,
  width: columns + 0.9,
  height: (rows - 1) * HEX_ROW_PITCH + 1.4,
});

export function hexOutline(hex: Hex, scale = 1): Spot[] {
  const { x, y } = hexCentre(hex);
  return HEADINGS.map((_, corner) => ({
    x: x + scale * HEX_RADIUS * Math.sin((corner * Math.PI) / 3),
    y: y - scale * HEX_RADIUS * Math.cos((corner * Math.PI) / 3),
  }));
}

function land(shore: readonly number[], inlandX: number, world: Box, fill: string): Shape[] {
  const beach = shore.map((column, row) => ({ x: hexCentre(hexAt(column, row)).x - 0.5, y: row * HEX_ROW_PITCH }));
  const [north, south] = [world.y - 3, world.y + world.height + 3];
  const edge = [{ x: beach[0]?.x ?? 0, y: north }, ...beach, { x: beach.at(-1)?.x ?? 0, y: south }];
  const corners = [south, south, north, north].map((y) => ({ x: inlandX, y }));
  return [
    { kind: 'line', points: edge, smooth: true, stroke: '#4f86c62e', lineWidth: 7 },
    { kind: 'polygon', points: [...edge, ...corners], smooth: true, fill, stroke: '#86aed6', lineWidth: 1 },
  ];
}

/** Dark woods and pale fields, the same on every drawing of a map. */
function countryside(chart: Chart): Shape[] {
  const random = seededRandom(chart.columns * chart.rows);
  return Array.from({ length: Math.round((chart.columns * chart.rows) / 14) }).flatMap((_, index): Shape[] => {
    const hex = hexAt(random(chart.columns) - 1, random(chart.rows) - 1);
    if (!overEnemy(chart, ahead(hex, 'W', 3))) return [];
    const colour = index % 3 === 0 ? '#39493a' : '#08130f';
    return [{ kind: 'glow', ...hexCentre(hex), radius: 1 + random(20) / 10, colour, opacity: 0.55 }];
  });
}

function flakZone(battery: Hex): Shape[] {
  const centre = hexCentre(battery);
  const points = HEADINGS.map((heading) => hexCentre(ahead(battery, heading, FLAK_RANGE + 0.5)));
  return [
    { kind: 'glow', ...centre, radius: FLAK_RANGE + 0.5, colour: NIGHT.flak, opacity: 0.13 },
    { kind: 'polygon', points, fill: `${NIGHT.flak}08`, stroke: `${NIGHT.flak}8c`, lineWidth: 0.6, dash: [3, 2.5] },
  ];
}

const grounds = new WeakMap<Chart, Background>();

/** All that never changes during a raid. */
export function groundShapes(chart: Chart): Background {
  const known = grounds.get(chart);
  if (known) return known;
  // Sea and land run on under the rulers, and to the sides of a map that is narrower than its picture.
  const { x, y, width, height } = worldOf(chart);
  const world = { x: x - height, y: y - width / 8, width: width + 2 * height, height: height + width / 4 };
  const grid = { x: -0.5, y: -0.5, width: chart.columns + 0.5, height: (chart.rows - 1) * HEX_ROW_PITCH + 1 };
  const otherwise: Shape[] = [
    { kind: 'gradient', ...world, from: '#0d2140', to: '#081428' },
    ...land(chart.coast, world.width + 20, world, '#17231f'),
    ...(chart.homeCoast.some((column) => column > 0) ? land(chart.homeCoast, world.x - 20, world, '#1b2c22') : []),
    ...countryside(chart),
    ...chart.rivers.map(
      (river): Shape => ({
        kind: 'line',
        points: river.map(hexCentre),
        smooth: true,
        stroke: '#35608f',
        lineWidth: 1.8,
      }),
    ),
  ];
  const shapes: Shape[] = [
    {
      kind: 'hexes',
      ...grid,
      origin: { x: 0, y: 0 },
      radius: HEX_RADIUS,
      top: 'pointed',
      stroke: '#a9c4ee24',
      lineWidth: 0.4,
    },
    ...chart.batteries.flatMap(flakZone),
    ...chart.towns.flatMap(({ plots }) =>
      plots.map(
        (plot): Shape => ({ kind: 'polygon', points: hexOutline(plot, 0.92), fill: PLOT_COLOURS[plot.building] }),
      ),
    ),
    ...chart.runway.flatMap((strip): Shape[] => [
      { kind: 'glow', ...hexCentre(strip), radius: 1.4, colour: '#9dffb8', opacity: 0.3 },
      { kind: 'polygon', points: hexOutline(strip, 0.92), fill: '#2c4a3a' },
    ]),
  ];
  if (chart.runway.length > 0)
    shapes.push({ kind: 'line', points: chart.runway.map(hexCentre), stroke: '#e6ffe9', lineWidth: 2, dash: [2, 2] });
  const ground = { image: { key: SCENARIO_IMAGE, box: grid, otherwise }, shapes };
  grounds.set(chart, ground);
  return ground;
}
