import { z } from 'zod';
import { type Field, type Fields, readInput } from '../../../engine/contract/inputs.ts';
import { defaultsOf } from '../../../engine/contract/options.ts';
import { nameSchema, words } from '../../../engine/contract/scenario.ts';
import { findNamed } from '../../../engine/names.ts';
import { Refusal, refuse } from '../../../report/refusal.ts';
import type { Input, Value } from '../../../report/report.ts';
import { positionSchema } from '../../../tabletop/battlefield.ts';
import { checkDeployment, deployed, placementFields, tabletopFields } from '../../../tabletop/scenario.ts';
import { PROFILE_FIELDS, profileFrom, WEAPON_FIELDS, weaponFrom } from '../actions/definitions.ts';
import { checkStart, newDetachment, whyNoRoom } from '../detachments.ts';
import { OPTIONS, type Options } from '../options.ts';
import { BOUNDS, findProfile, MOST_PROFILES, replacing } from '../profiles.ts';
import { type Board, newBoard } from '../state.ts';
import { ELEVATIONS } from '../terms.ts';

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
  board: Board,
  scenario: EpicScenario,
  options: Options,
  newId: () => string,
  attempt: Attempt = (_list, _index, work) => work(),
): void {
  for (const [index, input] of scenario.weapons.entries())
    attempt('weapons', index, () => {
      board.weapons = replacing(board.weapons, weaponFrom(readInput(WEAPON_FIELDS, input), board));
    });
  for (const [index, input] of scenario.profiles.entries())
    attempt('profiles', index, () => {
      board.profiles = replacing(board.profiles, profileFrom(readInput(PROFILE_FIELDS, input), board));
    });
  for (const [index, entry] of scenario.units.entries())
    attempt('units', index, () => {
      const { name, seat, at, aboard } = entry;
      if (at !== undefined && aboard !== undefined) refuse('Give at or aboard, not both.');
      const profile = findProfile(entry.profile, board);
      const start = { ...entry, reserve: at === undefined && aboard === undefined };
      checkStart(profile, start);
      const unit = newDetachment({ id: newId(), name, seat }, profile, start, options);
      const transport = aboard === undefined ? undefined : findNamed(board.units, aboard, 'earlier unit');
      const why = transport && whyNoRoom(board, transport, unit);
      if (why) refuse(why);
      const middle = { x: scenario.table.width / 2, y: scenario.table.depth / 2 };
      board.units.push({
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
    newBoard(),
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
