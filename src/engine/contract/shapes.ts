// The parts from which a rule set says what its state may hold. An imported game is checked against that.
import { z } from 'zod';
import { cleanText } from '../../report/text.ts';
import { type Detail, detailsText, LONGEST_DETAILS } from './details.ts';
import type { Field } from './inputs.ts';
import { nameSchema, seatSchema } from './scenario.ts';
import type { Kit, Policies, Unit } from './table.ts';

export type Shape<Of> = z.ZodType<Of> & z.core.$ZodTypeDiscriminable;

/** Every member of the type, so that one which is added to it cannot be forgotten here. */
export type Parts<Of> = {
  [Name in keyof Of & string]: undefined extends Of[Name] ? z.ZodOptional<z.ZodType<Of[Name]>> : z.ZodType<Of[Name]>;
};

export interface Shapes<K extends Kit> {
  state: z.ZodType<K['state']>;
  /** The value of each of its standing orders. */
  policies?: { [Name in keyof Policies<K>]-?: z.ZodType<NonNullable<Policies<K>[Name]>> };
}

export function of<Of>(parts: Parts<Of>): Shape<Of>;
export function of(parts: z.ZodRawShape): z.ZodType {
  return z.object(parts);
}

/** The numbers that a command's option or a correction takes, so that a limit is written once. */
export const within = ({ type, least = 0, most = 0 }: Field): z.ZodNumber =>
  (type === 'integer' ? z.int() : z.number()).min(least).max(most);

export const whole = (least: number, most: number): z.ZodNumber => z.int().min(least).max(most);
/** For what play adds to without a limit. It never decides how many dice are thrown. */
export const tally = whole(0, 1e9);
export const score = whole(-1e9, 1e9);
export const yesOrNo = z.boolean();
export const maybe = yesOrNo.optional();
export const text = (most: number): z.ZodString => z.string().overwrite(cleanText).max(most);
export const name = nameSchema;
export const seat = seatSchema;
export const unitId = z.string().regex(/^~[\da-f]{1,9}$/, 'This is not a unit’s id');

/** More than an agenda holds, unless it has steps for each unit. */
export const STEPS_IN_A_TURN = 50;
/** For a list that the rules keep short by themselves. */
const LONGEST_LIST = 1000;
export const list = <Item>(item: z.ZodType<Item>, most = LONGEST_LIST): z.ZodArray<z.ZodType<Item>> =>
  z.array(item).max(most);

/** Further than an order can take a unit from the largest table. */
export const coordinate = z.number().min(-5000).max(5000);
export const degrees = z.number().min(-360).max(360);
export const point = z.object({ x: coordinate, y: coordinate });
export const pose = point.extend({ heading: degrees });

export const details = list(of<Detail>({ label: text(LONGEST_DETAILS), value: text(LONGEST_DETAILS) })).refine(
  (each) => detailsText(each).length <= LONGEST_DETAILS,
  `The most allowed is ${LONGEST_DETAILS} characters`,
);

/** Spread these into each kind of unit. */
export const unit: Parts<Omit<Unit, 'kind'>> = {
  id: unitId,
  name,
  seat,
  tag: name.optional(),
  hidden: maybe,
  details: details.optional(),
  unearnedKills: tally.optional(),
};
