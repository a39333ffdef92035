import type { Dice } from '../../dice/dice.ts';
import type { Choice, Input, Order, Report } from '../../report/report.ts';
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
  /**
   * On the players' own table, whether the sequence of play has reached this order. If not, the engine declines the
   * seat's optional steps until it has, or refuses. Its odds and preview are free at any time.
   */
  due?(input: InputOf<Spec>, table: Table<K>): boolean;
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
export interface Resolver<K extends Kit, Spec extends Fields, Given, Gathered extends Given, Outcome>
  extends Common<K, Spec> {
  kind: 'resolver';
  /** Gathers from what is typed, under the house rules of any game in the channel. Without it, the rule needs a game. */
  quick?(input: InputOf<Spec>, options: K['options'], view?: K['view']): Given;
  /** Gathers from named units, and refuses what the rules forbid. Without it, the rule is always a quick roll. */
  gather?(input: InputOf<Spec>, table: Table<K>): Gathered;
  /** Whether to `gather`. By default, when any `unitName` option is filled in. */
  namesUnit?(input: InputOf<Spec>, table: Table<K>): boolean;
  resolve(given: Given, dice: Dice): Outcome;
  /** Facts told here follow the report. */
  apply?(outcome: Outcome, held: Gathered, play: Play<K>): Aftermath | undefined;
  /** The dice line is added for you. */
  report(outcome: Outcome, given: Given): Report;
  /** The outcome's row in the odds. Further labels are totals across rows, such as `Brought down`. */
  label(outcome: Outcome, given: Given): string | string[];
  /** Why the odds are what they are, such as `Hits on 5+ at medium speed`. */
  explain?(given: Given): string[];
  /** The seat whose secret the dice and reasons are. Everyone else gets the headline, picture and `next`. */
  secretOf?(held: Gathered): SeatId | undefined;
}

/** A change to the game that is not itself a roll: adding a unit, spending an action, flying a path. */
export interface Move<K extends Kit, Spec extends Fields, Gathered> extends Common<K, Spec> {
  kind: 'move';
  /** Allowed before the game starts, and does not start it. */
  setUp?: boolean;
  /** Refuses what the rules forbid. */
  gather(input: InputOf<Spec>, table: Table<K>): Gathered;
  /** For a result typed in with no die: the seat that suffers it, whose consent it needs. `wish` follows “Red asks to”. */
  consent?(held: Gathered): { seat: SeatId; wish: string };
  /** For a change to a map that the players lay out, which is the umpire's or else everybody's to make: the wish. */
  changesMap?(held: Gathered, table: Table<K>): string | undefined;
  /**
   * Shown privately with a Confirm button before anything changes. Bots and `confirm:true` skip it. Of its choices
   * for this same action, such as nudges, those that `gather` would refuse are left out.
   */
  preview?(held: Gathered, table: Table<K>): Report;
  /** Tells what happened with `play.tell`. `held` came from a view: find what to change in `play.state` by id. */
  apply(held: Gathered, play: Play<K>): void;
}

/** A question, answered privately, with a game or without. */
interface Query<K extends Kit, Spec extends Fields> extends Common<K, Spec> {
  kind: 'query';
  answer(input: InputOf<Spec>, table: Table<K> | undefined, options: K['options']): Report;
}

export type AnyResolver<K extends Kit = Kit> = Resolver<K, Fields, unknown, unknown, unknown>;
export type Action<K extends Kit = Kit> = AnyResolver<K> | Move<K, Fields, unknown> | Query<K, Fields>;

/** Every action's inputs, by its name. They stand apart so that any action can offer a checked button for any other. */
type Inputs = Readonly<Record<string, Fields>>;

type Defined<Whole> = Omit<Whole, 'kind' | 'name' | 'inputs'>;

/** What a button fills in: any of the inputs, and all that are required and not `Asked` for in its form. */
type Filled<Spec extends Fields, Asked> = Omit<InputOf<Spec>, Asked & string> &
  Partial<InputOf<Spec> & { odds: boolean; rolled: string; confirm: boolean }>;

export interface ActionMakers<K extends Kit, All extends Inputs> {
  resolver<Name extends keyof All & string, Given, Outcome, Gathered extends Given = Given>(
    name: Name,
    definition: Defined<Resolver<K, All[Name], Given, Gathered, Outcome>>,
  ): Resolver<K, All[Name], Given, Gathered, Outcome>;
  move<Name extends keyof All & string, Gathered>(
    name: Name,
    definition: Defined<Move<K, All[Name], Gathered>>,
  ): Move<K, All[Name], Gathered>;
  query<Name extends keyof All & string>(name: Name, definition: Defined<Query<K, All[Name]>>): Query<K, All[Name]>;
  /** An order for a bot to give. */
  orderTo<Name extends keyof All & string>(name: Name, input: Filled<All[Name], never>): Order;
  /** A button, or with `menu` an entry in one. It does not compile unless the action would take it. */
  button<Name extends keyof All & string, Asked extends (keyof All[Name] & string) | 'rolled' = never>(
    label: string,
    name: Name,
    input: NoInfer<Filled<All[Name], Asked>>,
    more?: Pick<Choice, 'style' | 'menu' | 'spot' | 'pad'> & { form?: readonly Asked[] },
  ): Choice;
}

const pathOf = (ruleSet: string | undefined, name: string): string => (ruleSet ? `${ruleSet} ${name}` : name);

/**
 * `actionsFor<MyKit>()('mine', { ...inputs })` fixes the kit first, so that the rest is inferred. A rule set with
 * `groups` gives no name.
 */
export function actionsFor<K extends Kit>(): <All extends Inputs>(
  ruleSet: string | undefined,
  all: All,
) => ActionMakers<K, All> {
  return (ruleSet, all) => ({
    resolver: (name, definition) => ({ kind: 'resolver', name, inputs: all[name], ...definition }),
    move: (name, definition) => ({ kind: 'move', name, inputs: all[name], ...definition }),
    query: (name, definition) => ({ kind: 'query', name, inputs: all[name], ...definition }),
    orderTo: (name, input) => ({ command: pathOf(ruleSet, name), input: input as Input }),
    button: (label, name, input, more) => ({ label, command: pathOf(ruleSet, name), input: input as Input, ...more }),
  });
}

/** The engine's own commands, as a rule set offers them. */
export const turnButton = (label = 'What can I do?'): Choice => ({ label, command: 'game turn', input: {} });
export const rollsButton = (unit: string): Choice => ({ label: 'Roll…', command: 'library rolls', input: { unit } });
export const doneButton = (label: string, seat?: SeatId): Choice => ({
  label,
  command: 'game done',
  input: seat === undefined ? {} : { seat },
});
