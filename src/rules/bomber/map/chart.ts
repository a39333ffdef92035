import type { Heading, Hex, HexGrid } from '../../toolkit.ts';
import { ahead, columnOf, HEADINGS, hexAt, hexDistance, onGrid, readHex, sameHex } from '../../toolkit.ts';
import { BUILDINGS, type Building } from '../resolvers/bombs.ts';
import { FLAK_RANGE } from '../resolvers/flak.ts';
import type { Position } from './paths.ts';

/** A map as a scenario writes it, with hexes by name. */
export interface MapData extends HexGrid {
  coast: number[];
  'home-coast'?: number[] | undefined;
  runway: string[];
  towns: ({ name: string } & Record<Building, string[]>)[];
  flak: string[];
  rivers: string[][];
}

interface Plot extends Hex {
  building: Building;
}

interface Town {
  name: string;
  plots: Plot[];
  /** It has a factory or a rail yard. */
  target: boolean;
}

export interface Chart extends HexGrid {
  /** For each row, the first column of enemy territory. */
  coast: number[];
  /** For each row, the first column east of England. */
  homeCoast: number[];
  runway: Hex[];
  towns: Town[];
  plots: Plot[];
  /** Every hex of every target town. */
  targets: Plot[];
  batteries: Hex[];
  rivers: Hex[][];
}

const hexesNamed = (names: readonly string[]): Hex[] => names.flatMap((name) => readHex(name) ?? []);

/** Spreads a few column numbers, north to south, over all the rows. */
function shoreline(columns: readonly number[], rows: number): number[] {
  return Array.from({ length: rows }, (_, row) => {
    const along = (row * (columns.length - 1)) / (rows - 1);
    const [north = 0, south = north] = columns.slice(Math.floor(along));
    return Math.round(north + (south - north) * (along % 1));
  });
}

export function readChart(map: MapData): Chart {
  const towns = map.towns.map((town) => ({
    name: town.name,
    plots: BUILDINGS.flatMap((building) => hexesNamed(town[building]).map((hex) => ({ ...hex, building }))),
    target: town.factory.length + town['rail-yard'].length > 0,
  }));
  return {
    columns: map.columns,
    rows: map.rows,
    coast: shoreline(map.coast, map.rows).map((column) => column - 1),
    homeCoast: shoreline(map['home-coast'] ?? [], map.rows),
    runway: hexesNamed(map.runway),
    towns,
    plots: towns.flatMap(({ plots }) => plots),
    targets: towns.flatMap(({ target, plots }) => (target ? plots : [])),
    batteries: hexesNamed(map.flak),
    rivers: map.rivers.map(hexesNamed),
  };
}

const charts = new WeakMap<MapData, Chart>();

export function chartOf(map: MapData): Chart {
  const chart = charts.get(map) ?? readChart(map);
  charts.set(map, chart);
  return chart;
}

export const overEnemy = (chart: Chart, hex: Hex): boolean => columnOf(hex) >= (chart.coast[hex.r] ?? Infinity);

export const onRunway = (chart: Chart, hex: Hex): boolean => chart.runway.some((strip) => sameHex(strip, hex));

export const flakRanges = (chart: Chart, hex: Hex): number[] =>
  chart.batteries.map((battery) => hexDistance(battery, hex)).filter((range) => range <= FLAK_RANGE);

export const buildingAt = (chart: Chart, hex: Hex): Building | undefined =>
  chart.plots.find((plot) => sameHex(plot, hex))?.building;

/** The nearest target hex straight ahead, if it is no more than a move away. */
export function linedUpOn(chart: Chart, at: Position, speed: number): Hex | undefined {
  if (!chart.targets.some((plot) => hexDistance(plot, at) <= speed)) return undefined;
  for (let hexes = 1; hexes <= speed; hexes++) {
    const hex = ahead(at, at.heading, hexes);
    if (chart.targets.some((plot) => sameHex(plot, hex))) return hex;
  }
  return undefined;
}

/** Where a Lancaster's flight ends: the runway, or with none, the sea off the enemy coast. */
export const havens = (chart: Chart): Hex[] =>
  chart.runway.length > 0 ? chart.runway : chart.coast.map((column, row) => hexAt(column - 1, row));

/** The hexes on the edge of the map in enemy territory. */
export function enemyEdge(chart: Chart): Hex[] {
  const { columns, rows, coast } = chart;
  const along = (row: number): Hex[] =>
    Array.from({ length: columns - 1 - (coast[row] ?? 0) }, (_, index) => hexAt(columns - 2 - index, row));
  return [...along(0), ...coast.map((_, row) => hexAt(columns - 1, row)), ...along(rows - 1)];
}

/** The headings that lead from an edge hex away from the edge. */
export const headingsInward = (chart: Chart, hex: Hex): Heading[] =>
  HEADINGS.filter((heading) => onGrid(chart, ahead(hex, heading, 3)) && !onGrid(chart, ahead(hex, heading, -3)));
