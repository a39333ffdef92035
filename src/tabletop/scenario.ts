import { z } from 'zod';
import { nameSchema, scenarioFields, seatSchema } from '../engine/contract/scenario.ts';
import type { Kit, Setting } from '../engine/contract/table.ts';
import type { SeatId } from '../engine/facts.ts';
import { folded, sameName } from '../engine/names.ts';
import { UNIT_ID_MARK } from '../engine/units.ts';
import { type Pose, poseOf } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import { listed, optionName, quoted } from '../report/text.ts';
import {
  battlefieldSchema,
  EDGES,
  type Edge,
  headingSchema,
  locate,
  type Position,
  positionSchema,
} from './battlefield.ts';
import { inwardHeading } from './edges.ts';

/** Spread these into a side's schema if a rule set's sides have more to them. */
export const sideFields = {
  name: seatSchema,
  edge: z.enum(EDGES).describe('Its home edge'),
  bot: z.boolean().optional().describe('Played by a bot from the outset'),
};

/** Spread these into a rule set's scenario schema, and check the whole with `checkDeployment`. */
export const tabletopFields = {
  ...scenarioFields,
  table: battlefieldSchema,
  turns: z.int().min(1).max(50).describe('The game ends after this many turns'),
  sides: z.array(z.strictObject(sideFields)).length(2),
};

/** Spread these into the schema of a unit that starts on the table. */
export const placementFields = {
  name: nameSchema,
  seat: seatSchema.describe('The name of its side'),
  at: positionSchema,
  heading: headingSchema.optional().describe('Degrees or a direction; away from its home edge unless given'),
};

export type TabletopScenario = z.infer<z.ZodObject<typeof tabletopFields>>;

export interface TabletopKit extends Kit {
  scenario: TabletopScenario;
}

interface Placement {
  name: string;
  seat: SeatId;
  /** Left out for a unit that starts off the table. */
  at?: Position;
  heading?: number;
}

/**
 * For a schema's `superRefine`: every unit has a side, a place on the table and a name of its own.
 * `lists` holds each list of units under the key that it has in the file.
 */
export function checkDeployment(
  scenario: TabletopScenario,
  lists: Readonly<Record<string, readonly Placement[]>>,
  context: z.RefinementCtx,
): void {
  const complain = (message: string, ...path: (string | number)[]): void =>
    context.addIssue({ code: 'custom', message, path });
  const sides = scenario.sides.map((side) => side.name);
  if (sameName(sides[0] ?? '', sides[1] ?? '')) complain('The two sides need different names', 'sides');

  const taken = new Set<string>();
  const claim = (name: string, ...path: (string | number)[]): void => {
    if (name.startsWith(UNIT_ID_MARK)) complain(`A name cannot start with ${UNIT_ID_MARK}`, ...path, 'name');
    if (taken.has(folded(name))) complain(`Another unit or place is called ${quoted(name)}`, ...path, 'name');
    taken.add(folded(name));
  };
  for (const [index, { name }] of scenario.table.places.entries()) claim(name, 'table', 'places', index);
  // Pieces of terrain may share a name with each other, or with a place.
  for (const { name } of scenario.table.terrain) if (name) taken.add(folded(name));
  for (const [key, units] of Object.entries(lists)) {
    for (const [index, { name, seat, at }] of units.entries()) {
      claim(name, key, index);
      if (!sides.includes(seat)) complain(`The sides are ${listed(sides)}, not ${quoted(seat)}`, key, index, 'seat');
      if (at !== undefined) locate(scenario.table, at, (message) => complain(message, key, index, 'at'));
    }
  }
}

export function scenarioOf<K extends TabletopKit>({ scenario }: Setting<K>): K['scenario'] {
  return scenario ?? refuse(`That is for games on the bot’s table, which start with a ${optionName('scenario')}.`);
}

/** The side drawn in blue, then the side drawn in red: the scenario's order, unless their names say otherwise. */
export function sidesByColour({ sides }: TabletopScenario): SeatId[] {
  const names = sides.map(({ name }) => name);
  return /^red\b/i.test(names[0] ?? '') || /^blue\b/i.test(names[1] ?? '') ? names.reverse() : names;
}

/** The `side` of a seat's counters and overlays. */
export const sideNumber = (scenario: TabletopScenario, seat: SeatId): number =>
  Math.max(0, sidesByColour(scenario).indexOf(seat));

export const homeEdge = ({ sides }: TabletopScenario, seat: SeatId): Edge =>
  sides.find((side) => side.name === seat)?.edge ?? 'south';

export const opponentOf = ({ sides }: TabletopScenario, seat: SeatId): SeatId =>
  sides.find((side) => side.name !== seat)?.name ?? seat;

/** Where a unit of a checked scenario starts. */
export function deployed(scenario: TabletopScenario, { seat, at, heading }: Placement & { at: Position }): Pose {
  const point = locate(scenario.table, at, refuse);
  return poseOf({ ...point, heading: heading ?? inwardHeading(homeEdge(scenario, seat)) });
}
