import { z } from 'zod';
import type { Field, Fields, Input, Value } from '../../toolkit.ts';
import {
  checkDeployment,
  defaultsOf,
  deployed,
  findNamed,
  nameSchema,
  placementFields,
  positionSchema,
  Refusal,
  readInput,
  refuse,
  tabletopFields,
  words,
} from '../../toolkit.ts';
import { PROFILE_FIELDS, profileFrom, WEAPON_FIELDS, weaponFrom } from '../actions/definitions.ts';
import { OPTIONS, type Options } from '../options.ts';
import { checkStart, newDetachment, whyNoRoom } from '../records/detachments.ts';
import { BOUNDS, findProfile, MOST_PROFILES, replacing } from '../records/profiles.ts';
import { ELEVATIONS } from '../resolvers/terms.ts';
import { newState, type State } from '../state.ts';

const MOST_UNITS = 60;

function valueSchema({ type, choices, least = 0, most = 0 }: Field): z.ZodType<Value> {
  if (choices) return z.enum(choices.map(String));
  if (type === 'flag') return z.boolean();
  return type === 'text' ? words(most) : z.int().min(least).max(most);
}

/** A list whose entries are a command's options. */
function definitions(fields: Fields): z.ZodDefault<z.ZodArray<z.ZodType<Input>>> {
  const shape = Object.entries(fields).map(([name, field]): [string, z.ZodType<Value | undefined>] => {
    const value = valueSchema(field).describe(field.description);
    return [name, field.required ? value : value.optional()];
  });
  const entry: z.ZodType<Input> = z.strictObject(Object.fromEntries(shape));
  return z.array(entry).max(MOST_PROFILES).default([]);
}

const unitSchema = z.strictObject({
  ...placementFields,
  at: positionSchema.optional().describe('Left out for a Thruster in reserve, or troops aboard a transport'),
  profile: nameSchema.describe('A stock profile, or one from profiles'),
  models: z.int().min(BOUNDS.models[0]).max(BOUNDS.models[1]).optional(),
  elevation: z.enum(ELEVATIONS).optional().describe('A flyer starts high unless given'),
  aboard: nameSchema.optional().describe('A transport listed before it'),
});

const fileSchema = z.strictObject({
  ...tabletopFields,
  weapons: definitions(WEAPON_FIELDS),
  profiles: definitions(PROFILE_FIELDS),
  units: z.array(unitSchema).min(2).max(MOST_UNITS),
});
export type EpicScenario = z.infer<typeof fileSchema>;

type Attempt = (list: string, index: number, work: () => void) => void;

/** Puts a scenario's forces on a board. The schema makes the same deployment first, to find what the rules forbid. */
export function deploy(
  state: State,
  scenario: EpicScenario,
  options: Options,
  newId: () => string,
  attempt: Attempt = (_list, _index, work) => work(),
): void {
  for (const [index, input] of scenario.weapons.entries())
    attempt('weapons', index, () => {
      state.weapons = replacing(state.weapons, weaponFrom(readInput(WEAPON_FIELDS, input), state));
    });
  for (const [index, input] of scenario.profiles.entries())
    attempt('profiles', index, () => {
      state.profiles = replacing(state.profiles, profileFrom(readInput(PROFILE_FIELDS, input), state));
    });
  for (const [index, entry] of scenario.units.entries())
    attempt('units', index, () => {
      const { name, seat, at, aboard } = entry;
      if (at !== undefined && aboard !== undefined) refuse('Give at or aboard, not both.');
      const profile = findProfile(entry.profile, state);
      const start = { ...entry, reserve: at === undefined && aboard === undefined };
      checkStart(profile, start);
      const unit = newDetachment({ id: newId(), name, seat }, profile, start, options);
      const transport = aboard === undefined ? undefined : findNamed(state.units, aboard, 'earlier unit');
      const why = transport && whyNoRoom(state, transport, unit);
      if (why) refuse(why);
      const middle = { x: scenario.table.width / 2, y: scenario.table.depth / 2 };
      state.units.push({
        ...unit,
        carrier: transport?.id ?? null,
        at: deployed(scenario, { ...entry, at: at ?? middle }),
      });
    });
}

export const scenarioSchema = fileSchema.superRefine((scenario, context) => {
  const complain = (message: string, ...path: (string | number)[]): void =>
    context.addIssue({ code: 'custom', message, path });
  if (scenario.table.unit !== 'cm')
    complain('These rules are measured in centimetres: set unit to cm', 'table', 'unit');
  checkDeployment(scenario, { units: scenario.units }, context);
  if (context.issues.length > 0) return;
  let ids = 0;
  deploy(
    newState(),
    scenario,
    defaultsOf(OPTIONS),
    () => String(ids++),
    (list, index, work) => {
      try {
        work();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        complain(error.message, list, index);
      }
    },
  );
});
