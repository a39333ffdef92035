import { refuse } from '../../report/refusal.ts';
import type { Input, Value } from '../../report/report.ts';
import { cleanText, optionName, quoted } from '../../report/text.ts';
import { findBy } from '../names.ts';

/** One option of a command. The same definition checks slash commands, buttons, forms and spreadsheet cells. */
export interface Field<Of extends Value = Value> {
  type: 'text' | 'integer' | 'number' | 'flag' | 'user' | 'file';
  description: string;
  required?: boolean;
  /** Only buttons set it; it is not offered in Discord. */
  hidden?: boolean;
  least?: number;
  /** The largest number, or the longest text. */
  most?: number;
  /** What a number is measured in. */
  measure?: Measure;
  choices?: readonly Of[];
  /** Offered by autocomplete; other text is accepted too. */
  suggestions?: readonly string[];
  /** It takes nothing but what autocomplete offers, so a form shows it as a menu. Units, seats and choices always do. */
  onlySuggested?: boolean;
  /** It names a unit in the game, and autocompletes. */
  unit?: UnitFilter;
  /** It names a seat in the game, and autocompletes. */
  seat?: boolean;
}

export type Measure = 'inches' | 'cm' | 'mm' | 'lb';

export interface UnitFilter {
  whose: 'mine' | 'others' | 'any';
  kinds: readonly string[];
}

export type Fields = Readonly<Record<string, Field>>;

type ValueOf<Some> = Some extends Field<infer Of> ? Of : never;
export type InputOf<Spec extends Fields> = {
  readonly [Name in keyof Spec as Spec[Name] extends { required: true } ? Name : never]: ValueOf<Spec[Name]>;
} & {
  readonly [Name in keyof Spec as Spec[Name] extends { required: true } ? never : Name]?: ValueOf<Spec[Name]>;
};

export function text(description: string, more: Pick<Field, 'most' | 'suggestions'> = {}): Field<string> {
  return { type: 'text', description, most: 200, ...more };
}

export function integer(description: string, least: number, most: number): Field<number> {
  return { type: 'integer', description, least, most };
}

export function decimal(description: string, least: number, most: number): Field<number> {
  return { type: 'number', description, least, most };
}

export const measured = (measure: Measure, field: Field<number>): Field<number> => ({ ...field, measure });

export const flag = (description: string): Field<boolean> => ({ type: 'flag', description });

/** Its value is the user's id. */
export const user = (description: string): Field<string> => ({ type: 'user', description });

/** Its value is the upload's file name. */
export const file = (description: string): Field<string> => ({ type: 'file', description });

/** The options of an action that takes a picture. Once it is kept, `image` is its key and `aspect` its width to its height. */
export function pictureFields(description: string): { image: Field<string>; aspect: Field<number> } {
  return { image: file(description), aspect: hidden(decimal('The picture’s width to its height', 0, 10_000)) };
}

export function oneOf<const Name extends string>(description: string, choices: readonly Name[]): Field<Name> {
  return { type: 'text', description, choices };
}

/** With no `kinds`, a unit of any kind. */
export function unitName(description: string, whose: UnitFilter['whose'], ...kinds: string[]): Field<string> {
  return { ...text(description), unit: { whose, kinds } };
}

export const seatName = (description: string): Field<string> => ({ ...text(description), seat: true });

export function required<Of extends Value>(field: Field<Of>): Field<Of> & { required: true } {
  return { ...field, required: true };
}

export function hidden<Of extends Value>(field: Field<Of>): Field<Of> {
  return { ...field, hidden: true };
}

const YES = /^(true|yes|y|on|1|x)$/i;
const NO = /^(false|no|n|off|0)$/i;
// A decimal comma is accepted, except before exactly three digits, where it may as well mark thousands.
const NUMBER = /^([+\-−–]?\d+(?:\.\d+|,(?!\d{3}\b)\d+)?)\s*(?:\+|"|″|”|in|cm)?$/;

function readNumber(name: string, field: Field, given: Value): number {
  const digits = NUMBER.exec(String(given).trim())?.[1];
  const value = typeof given === 'number' ? given : Number(digits?.replace(/[−–]/, '-').replace(',', '.'));
  const { least = -Infinity, most = Infinity } = field;
  if (value >= least && value <= most && (field.type === 'number' || Number.isInteger(value))) return value;
  const kind = field.type === 'integer' ? 'a whole number' : 'a number';
  return refuse(`${name} must be ${kind} from ${least} to ${most}, not ${quoted(String(given))}.`);
}

/** Checks a value, which may have been typed as text, against its field. */
export function readValue<Of extends Value>(name: string, field: Field<Of>, given: Value): Of;
export function readValue(name: string, field: Field, given: Value): Value {
  if (field.type === 'integer' || field.type === 'number') return readNumber(name, field, given);
  const typed = cleanText(String(given));
  if (field.type === 'flag')
    return YES.test(typed) || (!NO.test(typed) && refuse(`${name} must be yes or no, not ${quoted(typed)}.`));
  if (field.choices) return findBy(field.choices, typed, name, String);
  if (typed.length > (field.most ?? Infinity)) refuse(`${name} is too long: the limit is ${field.most} characters.`);
  return typed || refuse(`${name} is empty. Type something, or leave it out.`);
}

/** Reads an order's options, and refuses one that the command does not take. */
export function readInput<Spec extends Fields>(spec: Spec, given: Input): InputOf<Spec> & Input;
export function readInput(spec: Fields, given: Input): Input {
  for (const name in given)
    if (given[name] !== undefined && !Object.hasOwn(spec, name))
      refuse(`This command has no option ${quoted(name)}. Leave it out.`);
  const input: Record<string, Value> = {};
  for (const [name, field] of Object.entries(spec)) {
    const value = given[name];
    if (value !== undefined) input[name] = readValue(name, field, value);
    else if (field.required) refuse(`${name} is missing: ${field.description}.`);
  }
  return input;
}

/** Refuses options that the command takes, but has no use for in this case. `why` follows the option's name. */
export function refuseUnused<Given extends object>(
  input: Given,
  names: readonly (keyof Given & string)[],
  why: string,
): void {
  const typed = names.find((name) => input[name] !== undefined);
  if (typed) refuse(`${optionName(typed)} ${why}. Leave it out.`);
}

export const shownValue = (value: Value): string =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);

/** For autocomplete, where a value is typed as text whatever its field. */
export function suggestedValues({
  type,
  choices,
  suggestions = [],
  least = 0,
  most = Infinity,
}: Field): readonly string[] {
  if (type === 'flag') return ['yes', 'no'];
  if (type === 'integer' && most - least < 25)
    return Array.from({ length: most - least + 1 }, (_, index) => String(least + index));
  return choices?.map(String) ?? suggestions;
}
