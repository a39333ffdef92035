import { z } from 'zod';
import type { ScenarioSeat } from '../../toolkit.ts';
import { HEADINGS, hexName, nameSchema, onGrid, readHex, SEAT_NAMES, sameName, scenarioFields } from '../../toolkit.ts';
import { BUILDINGS } from '../resolvers/bombs.ts';
import { TYPES } from '../resolvers/flying.ts';
import { overEnemy, readChart } from './chart.ts';
import { typeFields } from './types.ts';

export const DEFENCE = 'Defence';

const hex = z
  .string()
  .regex(/^[A-Z]{1,2}[1-9]\d{0,2}$/, 'A hex is its row’s letter and its column’s number, such as K23');
const hexes = (most: number): z.ZodDefault<z.ZodArray<z.ZodString>> => z.array(hex).max(most).default([]);
const shore = z.array(z.int().min(0).max(120)).min(1).max(60);
const speed = z.int().min(4).max(11);
const height = z.int().min(1).max(11);

const town = z.strictObject({
  name: nameSchema,
  factory: hexes(12),
  'rail-yard': hexes(12),
  housing: hexes(24),
  church: hexes(6),
  hospital: hexes(6),
});

const shape = z.strictObject({
  ...scenarioFields,
  rounds: z.int().min(1).max(60).describe('The raid ends after this round at the latest'),
  defenders: z.int().min(0).max(6).default(0).describe('JU88s of a Defence seat, which a bot plays'),
  par: z.int().min(0).max(99).default(0).describe('Points that the Defence starts with'),
  start: z.strictObject({
    speed,
    height,
    heading: z.enum(HEADINGS),
    hexes: z.array(hex).min(1).max(6).describe('One for each seat'),
  }),
  cruise: z
    .strictObject({ speed, height })
    .default({ speed: 7, height: 7 })
    .describe('What bots and autopilots fly at'),
  ...typeFields,
  map: z.strictObject({
    columns: z.int().min(12).max(120),
    rows: z.int().min(7).max(60),
    coast: shore.describe('The first column of enemy territory, from north to south'),
    'home-coast': shore.optional().describe('The last column of England, from north to south'),
    runway: hexes(12).describe('With none, a Lancaster is home on reaching the sea'),
    flak: hexes(60),
    rivers: z.array(z.array(hex).min(2).max(40)).max(10).default([]),
    towns: z.array(town).min(1).max(12),
  }),
});

export type Raid = z.infer<typeof shape>;

const repeated = (names: readonly string[]): string | undefined =>
  names.find((name, index) => names.indexOf(name) < index);

function faultOf({ map, start }: Raid): string | undefined {
  const plots = map.towns.flatMap((place) => BUILDINGS.flatMap((building) => place[building]));
  const named = [...start.hexes, ...map.runway, ...map.flak, ...map.rivers.flat(), ...plots];
  const stray = named.flatMap((name) => readHex(name) ?? []).find((place) => !onGrid(map, place));
  if (stray) return `${hexName(stray)} is off a map of ${map.columns} columns and ${map.rows} rows`;
  const twice = repeated(start.hexes) ?? repeated(plots);
  if (twice) return `${twice} is used twice`;
  if (map.coast.some((column) => column < 2 || column >= map.columns))
    return `The coast must lie between columns 2 and ${map.columns - 1}`;
  const chart = readChart(map);
  const empty = chart.towns.find((place) => place.plots.length === 0);
  if (empty) return `${empty.name} needs at least one hex`;
  if (chart.targets.length === 0) return 'At least one town needs a factory or a rail-yard to bomb';
  if (chart.targets.length > 60) return 'The towns to be bombed may have 60 hexes in all';
  if (map.runway.length > 0) return undefined;
  const atSea = [...start.hexes.flatMap((name) => readHex(name) ?? []), ...chart.targets].find(
    (place) => !overEnemy(chart, place),
  );
  return atSea && `With no runway, the start and the targets must be in enemy territory, and ${hexName(atSea)} is not`;
}

export const scenarioSchema = shape.superRefine((raid, context) => {
  const message = context.issues.length === 0 && faultOf(raid);
  if (message) context.addIssue({ code: 'custom', path: ['map'], message });
  const { speed, height } = raid.start;
  const overdriven = raid.bombers?.find(
    (type) => speed > (type['top-speed'] ?? speed) || height > (type.ceiling ?? height),
  );
  const twice = (raid.fighters ?? [TYPES.ju88]).find(({ name }) =>
    (raid.bombers ?? [TYPES.lancaster]).some((type) => sameName(type.name, name)),
  );
  if (twice)
    context.addIssue({
      code: 'custom',
      path: ['fighters'],
      message: `${twice.name} names both a bomber and a fighter`,
    });
  if (overdriven)
    context.addIssue({
      code: 'custom',
      path: ['start'],
      message: `The start is above the ${overdriven.name}’s top-speed or ceiling`,
    });
});

export function seats({ start, defenders }: Raid): ScenarioSeat[] {
  const players = SEAT_NAMES.slice(0, start.hexes.length).map((name) => ({ name, optional: start.hexes.length > 1 }));
  return defenders > 0 ? [...players, { name: DEFENCE, bot: true }] : players;
}
