import { HEX_RADIUS } from '../geometry/hex.ts';
import { type Background, type Paint, SCENARIO_IMAGE, type Shape } from '../report/scene.ts';
import type { Battlefield, Terrain, TerrainKind } from './battlefield.ts';
import { columnsOf, rowsOf } from './grid.ts';
import { cellCentre } from './hex-grid.ts';

export const INK = '#26241d';
export const PARCHMENT = '#f6f1de';
const GROUND = '#e2e3bf';

/** `fill` paints an area or a strip; `thread` is a line along a strip's middle. */
const STYLES: Record<TerrainKind, Paint & { fill: string; thread?: Paint }> = {
  wood: { fill: '#a3c088', stroke: '#668a55', hatch: { pattern: 'dots', colour: '#668a55' } },
  town: { fill: '#d3bda9', stroke: '#8c7261', hatch: { pattern: 'cross', colour: '#b39a86' } },
  ruins: { fill: '#cbc6bc', stroke: '#7f7a70', dash: [3, 2], hatch: { pattern: 'cross', colour: '#aca69a' } },
  hill: { fill: '#d9c897', stroke: '#a98f55', lineWidth: 1.4 },
  field: { fill: '#ece0a4', stroke: '#c6b56e', hatch: { pattern: 'horizontal', colour: '#d8c983' } },
  marsh: { fill: '#c0d6c0', stroke: '#7fa79c', dash: [2, 2], hatch: { pattern: 'horizontal', colour: '#95bab4' } },
  craters: { fill: '#cdbf9f', stroke: '#a5946f', dash: [2, 2], hatch: { pattern: 'dots', colour: '#9c8a65' } },
  water: { fill: '#8fbcdb', stroke: '#5f94ba' },
  stream: { fill: '#a9cde3', thread: { stroke: '#5f94ba', lineWidth: 0.8 } },
  road: { fill: '#faf3dc', thread: { stroke: '#b09b6c', lineWidth: 0.7, dash: [4, 3] } },
  runway: { fill: '#a9aca5', thread: { stroke: '#ffffff', dash: [5, 4] } },
  trench: { fill: '#a58d68', thread: { stroke: '#4f3e26', lineWidth: 1.6, dash: [3, 1.5] } },
  wall: { fill: '#9b978d', thread: { stroke: '#57544c', lineWidth: 1.4 } },
  hedge: { fill: '#87ab6e', thread: { stroke: '#4d733e', lineWidth: 1.8, dash: [2, 1.5] } },
  fence: { fill: '#cdbb93', thread: { stroke: '#6f5731', lineWidth: 1.2, dash: [4, 1.5, 1, 1.5] } },
};

function terrainShapes(terrain: Terrain): Shape[] {
  const { thread, ...paint } = STYLES[terrain.kind];
  if ('radius' in terrain) return [{ kind: 'circle', ...terrain.at, radius: terrain.radius, ...paint }];
  if ('outline' in terrain) return [{ kind: 'polygon', points: terrain.outline, ...paint }];
  const strip: Shape = { kind: 'strip', points: terrain.line, width: terrain.width, colour: paint.fill };
  return thread ? [strip, { kind: 'line', points: terrain.line, ...thread }] : [strip];
}

function gridLines(table: Battlefield): Shape[] {
  const { width, depth, grid, hexes, picture } = table;
  if (table.unruled) return [];
  // It has to be seen on any scan, to be fitted to it.
  const paint = { stroke: picture ? '#c2185bb0' : hexes ? '#26241d58' : '#26241d30', lineWidth: 0.5 };
  if (hexes) {
    const origin = cellCentre(hexes, { column: 0, row: 0 });
    return [{ kind: 'hexes', x: 0, y: 0, width, height: depth, origin, radius: HEX_RADIUS, top: hexes.top, ...paint }];
  }
  const rule = (x: number, y: number, toX: number, toY: number): Shape => ({
    kind: 'line',
    points: [
      { x, y },
      { x: toX, y: toY },
    ],
    ...paint,
  });
  return [
    ...Array.from({ length: columnsOf(table) }, (_, column) => rule(column * grid, 0, column * grid, depth)),
    ...Array.from({ length: rowsOf(table) }, (_, row) => rule(0, row * grid, width, row * grid)),
  ];
}

/** All of a table that never moves: the ground and its terrain, or a user's picture of them, and the grid. */
export function groundOf(table: Battlefield, paper: string): Background {
  const { width, depth } = table;
  const reach = Math.max(width, depth);
  // Terrain may overhang the edge; what is off the table is painted out.
  const surround = [
    { x: -reach, y: -reach, width: width + 2 * reach, height: reach },
    { x: -reach, y: depth, width: width + 2 * reach, height: reach },
    { x: -reach, y: -reach, width: reach, height: depth + 2 * reach },
    { x: width, y: -reach, width: reach, height: depth + 2 * reach },
  ];
  const roadsLast = table.terrain.toSorted((a, b) => Number(a.kind === 'road') - Number(b.kind === 'road'));
  const box = { x: 0, y: 0, width, height: depth };
  return {
    image: {
      key: SCENARIO_IMAGE,
      box,
      ...table.picture,
      otherwise: [{ kind: 'rect', ...box, fill: GROUND }, ...roadsLast.flatMap(terrainShapes)],
    },
    shapes: [...gridLines(table), ...surround.map((side): Shape => ({ kind: 'rect', ...side, fill: paper }))],
  };
}
