import { z } from 'zod';
import { cleanText } from '../../report/text.ts';
import { LONGEST_NAME } from '../names.ts';

export const SEAT_NAME = /^[\p{Lu}\p{Lo}\p{N}][\p{L}\p{M}\p{N} '’.-]{0,19}$/u;

/** Users' words in a scenario file. */
export const words = (most: number): z.ZodString => z.string().overwrite(cleanText).min(1).max(most);
export const nameSchema = words(LONGEST_NAME);
export const seatSchema = z.string().regex(SEAT_NAME, 'A seat’s name starts with a capital and has at most 20 letters');

/** Spread these into a rule set's scenario schema. */
export const scenarioFields = {
  rules: words(20).describe('The rule set, such as bomber'),
  title: words(80),
  summary: words(600).default('There is no briefing.').describe('The briefing that players see'),
  options: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe('Starting values for /game options'),
};

export type Scenario = z.infer<z.ZodObject<typeof scenarioFields>>;
