import type { Dice } from '../../dice/dice.ts';
import type { Choice, Report } from '../../report/report.ts';
import type { SeatId } from '../facts.ts';
import type { Fields, InputOf } from './inputs.ts';
import type { Kit, Play, Table } from './table.ts';

interface Common<K extends Kit, Spec extends Fields> {
  /** The subcommand. Two words, such as `add aircraft`, make a group. */
  name: string;
  description: string;
  inputs: Spec;
  /** Only buttons give it; it does not count towards Discord's limits. */
  hidden?: boolean;
  /** In a game, it belongs to the players' own table alone, or to the bot's alone. */
  only?: 'own' | 'map';
  /** What was typed is secret. Discord shows a command's options with its reply, so that reply is private. */
  discreet?: boolean;
  /** Autocomplete for options that are not simply a unit, a seat or a fixed list. The engine filters by what is typed. */
  suggest?: { [Name in keyof Spec]?: Suggester<K> };
}

type Suggester<K extends Kit> = {
  bivariant(table: Table<K> | undefined, typed: Typed): readonly string[];
}['bivariant'];
/** The options filled in so far, unchecked. */
type Typed = Readonly<Record<string, string | undefined>>;

/** What applying an outcome adds to its report, such as the bombs left and a button for the next step. */
export interface Aftermath {
  reasons?: string[];
  next?: string;
  choices?: Choice[];
}

/** A rule with dice, written once for quick rolls, games, `odds:` and `rolled:`. */
export interface Resolver<K extends Kit, Spec extends Fields, Given, Held extends Given, Outcome>
  extends Common<K, Spec> {
  kind: 'resolver';
  /** Gathers from what is typed alone. Without it, the rule needs a game. */
  quick?(input: InputOf<Spec>, options: K['options']): Given;
  /** Gathers from named units, and refuses what the rules forbid. Without it, the rule is always a quick roll. */
  gather?(input: InputOf<Spec>, table: Table<K>): Held;
  /** Whether to `gather`. By default, when any `unitName` option is filled in. */
  namesUnit?(input: InputOf<Spec>, table: Table<K>): boolean;
  resolve(given: Given, dice: Dice): Outcome;
  /** Facts told here follow the report. */
  apply?(outcome: Outcome, held: Held, play: Play<K>): Aftermath | undefined;
  /** The dice line is added for you. */
  report(outcome: Outcome, given: Given): Report;
  /** The outcome's row in the odds. Further labels are totals across rows, such as `Brought down`. */
  label(outcome: Outcome, given: Given): string | string[];
  /** Why the odds are what they are, such as `Hits on 5+ at medium speed`. */
  explain?(given: Given): string[];
  /** The seat whose secret the dice and reasons are. Everyone else gets the headline, picture and `next`. */
  secretOf?(held: Held): SeatId | undefined;
}

/** A change to the game that is not itself a roll: adding a unit, spending an action, flying a path. */
export interface Move<K extends Kit, Spec extends Fields, Held> extends Common<K, Spec> {
  kind: 'move';
  /** Allowed before the game starts, and does not start it. */
  setUp?: boolean;
  /** Refuses what the rules forbid. */
  gather(input: InputOf<Spec>, table: Table<K>): Held;
  /** Shown privately with a Confirm button before anything changes. Bots and `confirm:true` skip it. */
  preview?(held: Held, table: Table<K>): Report;
  /** Tells what happened with `play.tell`. `held` came from a view: find what to change in `play.state` by id. */
  apply(held: Held, play: Play<K>): void;
}

/** A question, answered privately, with a game or without. */
export interface Query<K extends Kit, Spec extends Fields> extends Common<K, Spec> {
  kind: 'query';
  answer(input: InputOf<Spec>, table: Table<K> | undefined, options: K['options']): Report;
}

export type AnyResolver<K extends Kit = Kit> = Resolver<K, Fields, unknown, unknown, unknown>;
export type Action<K extends Kit = Kit> = AnyResolver<K> | Move<K, Fields, unknown> | Query<K, Fields>;

export interface ActionMakers<K extends Kit> {
  resolver<Spec extends Fields, Given, Outcome, Held extends Given = Given>(
    definition: Omit<Resolver<K, Spec, Given, Held, Outcome>, 'kind'>,
  ): Resolver<K, Spec, Given, Held, Outcome>;
  move<Spec extends Fields, Held>(definition: Omit<Move<K, Spec, Held>, 'kind'>): Move<K, Spec, Held>;
  query<Spec extends Fields>(definition: Omit<Query<K, Spec>, 'kind'>): Query<K, Spec>;
}

/** `export const { resolver, move, query } = actionsFor<MyKit>()` fixes the kit, so that the rest is inferred. */
export function actionsFor<K extends Kit>(): ActionMakers<K> {
  return {
    resolver: (definition) => ({ kind: 'resolver', ...definition }),
    move: (definition) => ({ kind: 'move', ...definition }),
    query: (definition) => ({ kind: 'query', ...definition }),
  };
}
