import { z } from 'zod';
import { checkDeployment, nameSchema, placementFields, tabletopFields } from '../../toolkit.ts';
import { ARMS } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';

const unitSchema = z.strictObject({
  ...placementFields,
  quality: z.int().min(1).max(5),
  arm: z.enum(ARMS).default('foot'),
  figures: z.int().min(1).max(100).optional(),
  brigade: nameSchema.optional(),
  disruption: z.int().min(0).max(MOST_DP).default(0),
  disordered: z.boolean().default(false),
});

const leaderSchema = z.strictObject({
  name: placementFields.name,
  seat: placementFields.seat,
  with: nameSchema.describe('The unit that he starts with'),
});

export const scenarioSchema = z
  .strictObject({
    ...tabletopFields,
    units: z.array(unitSchema).min(2).max(80),
    leaders: z.array(leaderSchema).max(20).default([]),
  })
  .superRefine((scenario, context) => {
    const { units, leaders, sides, table } = scenario;
    const complain = (message: string, ...path: (string | number)[]): void =>
      context.addIssue({ code: 'custom', message, path });
    checkDeployment(scenario, { units, leaders }, context);
    if (table.unit !== 'in') complain('These rules are measured in inches', 'table', 'unit');
    for (const { name } of sides)
      if (!units.some(({ seat }) => seat === name)) complain(`${name} has no units`, 'units');
    for (const [index, leader] of leaders.entries()) {
      if (!units.some(({ name, seat }) => name === leader.with && seat === leader.seat))
        complain(`${leader.seat} has no unit called ${leader.with}`, 'leaders', index, 'with');
      if (leaders.findIndex((other) => other.with === leader.with) < index)
        complain('A unit can have only one leader', 'leaders', index, 'with');
    }
  });

export type AwiScenario = z.infer<typeof scenarioSchema>;
