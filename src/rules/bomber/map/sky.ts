import type { Hex, Setting } from '../../toolkit.ts';
import { hexAt, hexName, oddsOf, onGrid, quoted, readHex, refuse, sameHex } from '../../toolkit.ts';
import type { BomberKit, BomberTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isFlying, type Seen } from '../records/aircraft.ts';
import { type Barrage, flak } from '../resolvers/flak.ts';
import type { Weather } from '../state.ts';
import { type Chart, chartOf, flakRanges } from './chart.ts';
import type { Position } from './paths.ts';
import type { Raid } from './scenario.ts';

export function raidOf({ scenario }: Setting<BomberKit>): Raid {
  if (!scenario) throw new Error('There is no map on the players’ own table');
  return scenario;
}

export const chartFor = (setting: Setting<BomberKit>): Chart => chartOf(raidOf(setting).map);

export function placeOf({ name, track }: Seen): Position {
  if (!track.at) throw new Error(`${name} is not on the map`);
  return track.at;
}

export const occupied = ({ view }: BomberTable, hex: Hex, except?: Seen): boolean =>
  view.units.some((unit) => unit.id !== except?.id && isFlying(unit) && sameHex(placeOf(unit), hex));

export function hexOn(chart: Chart, typed: string): Hex {
  const hex = readHex(typed);
  const last = hexName(hexAt(chart.columns - 1, chart.rows - 1));
  return hex && onGrid(chart, hex)
    ? hex
    : refuse(`${quoted(typed)} is not a hex of this map, which runs from A1 to ${last}.`);
}

export function barrageOn(
  { kind, track }: Seen,
  ranges: readonly number[],
  options: Options,
  { cloud }: Weather,
): Barrage {
  return {
    ranges,
    height: track.height,
    friendly: kind === 'ju88',
    cover: cloud ? options['cloud-flak'] : 0,
    cap: options['flak-cap'],
  };
}

export const barrageAt = (table: BomberTable, aircraft: Seen, hex: Hex): Barrage =>
  barrageOn(aircraft, flakRanges(chartFor(table), hex), table.options, table.view.weather);

export interface Risk {
  /** Of any damage. */
  chance: number;
  /** On average. */
  cards: number;
}

// There are few enough ranges, heights and options to keep them all.
const batteryRisks = new Map<string, Risk>();

function batteryRisk(range: number, barrage: Barrage): Risk {
  const key = `${range} ${barrage.height} ${barrage.friendly} ${barrage.cover} ${barrage.cap}`;
  const known = batteryRisks.get(key);
  if (known) return known;
  const hits = oddsOf((dice) => flak({ ...barrage, ranges: [range] }, dice).cards).chances.filter(
    ({ outcome }) => outcome > 0,
  );
  const risk = {
    chance: hits.reduce((sum, { chance }) => sum + chance, 0),
    cards: hits.reduce((sum, { chance, outcome }) => sum + chance * outcome, 0),
  };
  batteryRisks.set(key, risk);
  return risk;
}

/** The flak that an aircraft would meet if it ended a move in this hex. */
export function flakRisk(table: BomberTable, aircraft: Seen, hex: Hex): Risk {
  const barrage = barrageAt(table, aircraft, hex);
  let [unhurt, cards] = [1, 0];
  for (const range of barrage.ranges) {
    const risk = batteryRisk(range, barrage);
    unhurt *= 1 - risk.chance;
    cards += risk.cards;
  }
  return { chance: 1 - unhurt, cards };
}

export function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}
