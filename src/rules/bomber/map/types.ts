import { z } from 'zod';
import { words } from '../../toolkit.ts';
import { type AircraftType, TYPES } from '../resolvers/flying.ts';

/** A club's own type of aircraft. */
export interface OwnType {
  name: string;
  'top-speed'?: number;
  ceiling?: number;
  fuel?: number;
  crew?: number[];
}

function typeSchema(kind: AircraftType): z.ZodType<OwnType> {
  const { name, stallingSpeed, topSpeed, ceiling, roles } = TYPES[kind];
  return z
    .strictObject({
      name: words(16),
      'top-speed': z.int().min(stallingSpeed).max(topSpeed).optional(),
      ceiling: z.int().min(1).max(ceiling).optional(),
      fuel: z.int().min(20).max(999).optional(),
      crew: z
        .array(z.int().min(1).max(9))
        .length(roles.length)
        .optional()
        .describe(`Abilities, if not dealt: ${roles.join(', ')}`),
    })
    .describe(`It flies and fights as a ${name}, but for these`);
}

/** The seats take them in turn. */
export const typeFields = {
  bombers: z.array(typeSchema('lancaster')).min(1).max(6).optional(),
  fighters: z.array(typeSchema('ju88')).min(1).max(6).optional(),
};
