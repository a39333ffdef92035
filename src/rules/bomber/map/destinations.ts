import type { Hex, Report } from '../../toolkit.ts';
import {
  columnOf,
  findNamed,
  findUnit,
  hexDistance,
  hexName,
  listed,
  onGrid,
  plural,
  readHex,
  refuse,
  sameName,
  taggedAs,
  UNIT_ID_MARK,
} from '../../toolkit.ts';
import { aspectBetween } from '../actions/dodging.ts';
import { airborne } from '../actions/lookup.ts';
import type { BomberTable } from '../kit.ts';
import { isFlying, type Seen } from '../records/aircraft.ts';
import { GUNS, gunsThatBear } from '../resolvers/guns.ts';
import { flakRanges, havens } from './chart.ts';
import type { Destination } from './plans.ts';
import { chartFor, cheapest, hexOn, placeOf } from './sky.ts';

const WORDS = ['target', 'home', 'hunt'];

export const places = (table: BomberTable): string[] => [
  'target',
  'home',
  ...chartFor(table).towns.map(({ name }) => name),
];

export const strays = (table: BomberTable): string[] =>
  table.view.units.filter((unit) => isFlying(unit) && !onGrid(chartFor(table), placeOf(unit))).map(({ name }) => name);

export const destinations = (table: BomberTable | undefined): string[] =>
  table?.scenario ? [...places(table), 'hunt', ...table.view.units.filter(isFlying).map(({ name }) => name)] : [];

/** The one target town means its bomb run, unless the `flier` has no bombs to drop. */
export function readDestination(table: BomberTable, typed: string, flier?: Seen): Destination {
  const chart = chartFor(table);
  if (typed.startsWith(UNIT_ID_MARK)) return airborne(findUnit(table, typed)).id;
  const bombing =
    (flier?.track.bombs ?? 'loaded') === 'loaded' && chart.towns.filter(({ target }) => target).length === 1;
  const named = [
    ...WORDS.map((word) => ({ name: word, to: word })),
    ...(chart.runway.length > 0 ? [{ name: 'runway', to: 'home' }] : []),
    ...chart.towns.map(({ name, target, plots: [first] }) => ({
      name,
      to: (target && bombing) || !first ? 'target' : hexName(first),
    })),
    ...table.view.units.filter(isFlying).map(({ name, id }) => ({ name, id, to: id })),
  ];
  if (readHex(typed) && !named.some(({ name }) => sameName(name, typed))) return hexName(hexOn(chart, typed));
  return (taggedAs(named, typed, table.view.units) ?? findNamed(named, typed, 'hex, place or aircraft')).to;
}

export const aircraftAt = ({ view }: BomberTable, to: Destination): Seen | undefined =>
  view.units.find((unit) => unit.id === to && isFlying(unit));

export function destinationName(table: BomberTable, to: Destination): string {
  if (to === 'target')
    return listed(
      chartFor(table).towns.flatMap(({ name, target }) => (target ? [name] : [])),
      'or',
    );
  if (to === 'hunt') return 'the nearest rival';
  return table.view.units.find(({ id }) => id === to)?.name ?? (to.startsWith(UNIT_ID_MARK) ? 'the nearest rival' : to);
}

export function hexesOf(table: BomberTable, to: Destination): Hex[] {
  const chart = chartFor(table);
  const aircraft = aircraftAt(table, to);
  const hex = aircraft ? placeOf(aircraft) : readHex(to);
  if (hex) return [hex];
  return to === 'home' ? havens(chart) : chart.targets;
}

export function hexesToEdge(table: BomberTable, hex: Hex): number {
  const { columns, rows } = chartFor(table);
  return 1 + Math.min(hex.r, rows - 1 - hex.r, columnOf(hex), columns - 1 - columnOf(hex));
}

export function measure(table: BomberTable, fromName: string, toName: string): Report {
  const [from, to] = [readDestination(table, fromName), readDestination(table, toName)];
  if (from === 'hunt' || to === 'hunt') refuse('Name a hex, a place or an aircraft.');
  const pairs = hexesOf(table, from).flatMap((start) => hexesOf(table, to).map((end) => [start, end] as const));
  const [start, end] = cheapest(pairs, (pair) => hexDistance(...pair)) ?? refuse('There is nothing there to measure.');
  const [firer, target] = [aircraftAt(table, from), aircraftAt(table, to)];
  const aspect = firer && target && aspectBetween(firer, target);
  const guns = aspect ? gunsThatBear(firer.kind, aspect).map((gun) => GUNS[gun].name.toLowerCase()) : [];
  const ranges = flakRanges(chartFor(table), end).sort();
  return {
    headline: `${plural(hexDistance(start, end), 'hex', 'hexes')} from ${hexName(start)} to ${hexName(end)}`,
    reasons: [
      ranges.length > 0
        ? `Flak reaches ${hexName(end)} at range ${listed(ranges.map(String))}`
        : `No flak reaches ${hexName(end)}`,
      ...(firer && target
        ? [guns.length > 0 ? `Guns that bear: ${listed(guns)}` : `No gun of ${firer.name} bears`]
        : []),
    ],
  };
}
