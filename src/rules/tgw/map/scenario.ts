import { z } from 'zod';
import type { Field, Fields, InputOf, Point } from '../../toolkit.ts';
import {
  checkDeployment,
  defaultsOf,
  deployed,
  nameSchema,
  placementFields,
  Refusal,
  seatSchema,
  tabletopFields,
  terrainAt,
} from '../../toolkit.ts';
import { OPTIONS } from '../options.ts';
import {
  AIRCRAFT_FIELDS,
  FIT_FIELDS,
  fitted,
  newAircraft,
  newTroops,
  TARGET_FIELDS,
  TROOPS_FIELDS,
} from '../records/muster.ts';
import { type Armoury, MOST, UNARMED, WEAPON_TYPES, withNamed } from '../records/profiles.ts';

const MOST_AIRCRAFT = 24;
const MOST_ON_THE_GROUND = 60;

function schemaOf({ type, description, least = 0, most = 0 }: Field): z.ZodType {
  if (type === 'flag') return z.boolean().describe(description);
  return (type === 'text' ? nameSchema : z.int().min(least).max(most)).describe(description);
}

/** A unit in a scenario takes the same options, within the same bounds, as the command that adds one. */
function optional<Spec extends Fields>(
  spec: Spec,
): { [Name in keyof InputOf<Spec>]-?: z.ZodOptional<z.ZodType<NonNullable<InputOf<Spec>[Name]>>> };
function optional(spec: Fields): Record<string, z.ZodType> {
  return Object.fromEntries(Object.entries(spec).map(([name, field]) => [name, schemaOf(field).optional()]));
}

const weaponSchema = z.strictObject({
  name: nameSchema,
  type: z.enum(WEAPON_TYPES).default('small-arm'),
  range: z.number().min(0).max(200),
  strength: z.int().min(1).max(10),
  shots: z.int().min(1).max(10).default(1),
});

const aircraftSchema = z.strictObject({
  ...placementFields,
  at: placementFields.at.optional().describe('Where it starts; on its home edge unless given'),
  landed: z.boolean().optional().describe('It starts parked on a runway'),
  ...optional(AIRCRAFT_FIELDS),
});

const fileSchema = z.strictObject({
  ...tabletopFields,
  first: seatSchema.optional().describe('The side that moves first; rolled for unless given'),
  weapons: z.array(weaponSchema).max(MOST.profiles).default([]),
  profiles: z
    .array(z.strictObject({ name: nameSchema, ...optional(FIT_FIELDS) }))
    .max(MOST.profiles)
    .default([]),
  aircraft: z.array(aircraftSchema).min(1).max(MOST_AIRCRAFT),
  troops: z
    .array(z.strictObject({ ...placementFields, ...optional(TROOPS_FIELDS) }))
    .max(MOST_ON_THE_GROUND)
    .default([]),
  targets: z
    .array(z.strictObject({ ...placementFields, ...optional(TARGET_FIELDS) }))
    .max(MOST_ON_THE_GROUND)
    .default([]),
});

export type TgwScenario = z.infer<typeof fileSchema>;

const STOCK = defaultsOf(OPTIONS);

/** A later definition replaces an earlier one of the same name. */
const lastOfEach = <Item extends { name: string }>(items: readonly Item[]): Item[] =>
  items.reduce<Item[]>((kept, item) => withNamed(kept, [item]), []);

export function armouryOf(scenario: TgwScenario): Armoury {
  const weapons = lastOfEach(scenario.weapons);
  const profiles = scenario.profiles.map((each) => ({
    ...fitted(UNARMED, each, STOCK, { weapons, profiles: [] }),
    name: each.name,
  }));
  return { weapons, profiles: lastOfEach(profiles) };
}

function checkForces(scenario: TgwScenario, context: z.RefinementCtx): void {
  const { aircraft, troops, targets, table, sides, first } = scenario;
  const complain = (message: string, ...path: (string | number)[]): void =>
    context.addIssue({ code: 'custom', message, path });
  const attempt = <Made>(make: () => Made, ...path: (string | number)[]): Made | undefined => {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(error.message, ...path);
      return undefined;
    }
  };
  if (table.unit !== 'in') complain('These rules are played in inches', 'table', 'unit');
  if (first !== undefined && !sides.some(({ name }) => name === first))
    complain('That is not one of the sides', 'first');
  for (const [index, { name }] of sides.entries())
    if (![...aircraft, ...troops, ...targets].some(({ seat }) => seat === name))
      complain(`${name} has no units`, 'sides', index);

  const armoury = attempt(() => armouryOf(scenario), 'profiles');
  if (!armoury) return;
  for (const [index, unit] of troops.entries()) attempt(() => newTroops(unit, STOCK, armoury), 'troops', index);
  for (const [index, unit] of aircraft.entries()) {
    attempt(() => newAircraft(unit, STOCK, armoury), 'aircraft', index);
    const { at, landed } = unit;
    const pose =
      landed && at !== undefined ? attempt(() => deployed(scenario, { ...unit, at }), 'aircraft', index) : undefined;
    if (landed && !(pose && onRunway(table, pose)))
      complain('A landed aircraft must be at a point on a runway', 'aircraft', index);
  }
}

export const onRunway = (table: TgwScenario['table'], point: Point): boolean =>
  terrainAt(table, point).some(({ kind }) => kind === 'runway');

export const scenarioSchema = fileSchema.superRefine((scenario, context) => {
  const { aircraft, troops, targets } = scenario;
  checkDeployment(scenario, { aircraft, troops, targets }, context);
  checkForces(scenario, context);
});
