import type { Value } from '../../report/report.ts';
import { decimal, type Field, flag, oneOf } from './inputs.ts';

/** One line of `/game options`. */
export interface Option<Of extends Value = Value> {
  field: Field<Of>;
  default: Of;
  /** Whose idea it is: a choice that the author leaves open, our ruling, or our house rule or stand-in number. */
  source: 'author' | 'ruling' | 'house' | 'table';
}

/** Keyed by the name that users type, such as `flak-cap`. */
export type Options = Readonly<Record<string, Option>>;
export type OptionValues = Readonly<Record<string, Value>>;
export type ValuesOf<Spec extends Options> = { readonly [Name in keyof Spec]: Spec[Name]['default'] };

export function option<Of extends Value>(source: Option['source'], initial: NoInfer<Of>, field: Field<Of>): Option<Of> {
  return { field, default: initial, source };
}

export function defaultsOf<Spec extends Options>(spec: Spec): ValuesOf<Spec>;
export function defaultsOf(spec: Options): OptionValues {
  return Object.fromEntries(Object.entries(spec).map(([name, { default: value }]) => [name, value]));
}

/** The options that every game has, whatever its rules. */
export const TABLE_OPTIONS = {
  'real-dice': option('table', false, flag('Players may enter dice from a real table with rolled:')),
  'one-typist': option('table', false, flag('The host acts for every seat, and so sees every seat’s secrets')),
  'turn-order': option(
    'table',
    false,
    flag('Where the rules have no sequence of play, seats take turns in order and are told when'),
  ),
  pace: option('table', 'post', oneOf('Live games remind in minutes, games by post in days', ['live', 'post'])),
  deadline: option('table', 0, decimal('Hours until a decision’s default is played; 0 for never', 0, 720)),
};
export type TableOptions = ValuesOf<typeof TABLE_OPTIONS>;
