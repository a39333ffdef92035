import type { z } from 'zod';
import type { Random } from '../../dice/dice.ts';
import type { Input, Order, Report, Section, Value } from '../../report/report.ts';
import type { Scene, Spot } from '../../report/scene.ts';
import type { Card } from '../cards/decks.ts';
import type { SeatId, Viewer } from '../facts.ts';
import type { Action } from './actions.ts';
import type { ChartRules } from './charts.ts';
import type { Detail } from './details.ts';
import { type Field, type Fields, flag, text } from './inputs.ts';
import { defaultsOf, type Options, type OptionValues, TABLE_OPTIONS } from './options.ts';
import type { OwnMapRules } from './own-map.ts';
import type { StandingRules } from './policies.ts';
import type { Question, Sequence } from './sequence.ts';
import type { Shapes } from './shapes.ts';
import type { Kit, Play, Table } from './table.ts';
import type { TrackRules } from './tracks.ts';
import type { VeteranRules } from './veterans.ts';

/** A tracked value that `/umpire set` corrects. */
export interface Correction<K extends Kit = Kit> {
  name: string;
  field: Field;
  /** The kinds of unit that have it. Without them, it belongs to the game. */
  kinds?: readonly string[];
  /** Only the unit's seat and the umpire may know the value. */
  secret?: boolean;
  set(value: Value, unit: K['state']['units'][number] | undefined, play: Play<K>): void;
}

export interface ScenarioSeat {
  name: SeatId;
  /** Dropped if it is still empty at the start. */
  optional?: boolean;
  /** Played by a bot from the outset. */
  bot?: boolean;
}

/** Playing on the bot's table. */
export interface MapRules<K extends Kit> {
  /** Checks a scenario file. It spreads `scenarioFields`. */
  schema: z.ZodType<K['scenario']>;
  /** Scenario files' text by name, for a rule set with no folder in `scenarios/`. */
  scenarios?: Readonly<Record<string, string>>;
  seats(scenario: K['scenario']): ScenarioSeat[];
  /** Deploys the scenario into a fresh state, for the seats in `play.seats`, and begins the agenda. */
  setUp(play: Play<K>, scenario: K['scenario']): void;
  /** Cropped to the action, unless `whole`. The spots of the `suggested` moves are numbered from 1. */
  scene(table: Table<K>, whole: boolean, suggested?: readonly Spot[]): Scene;
  /** `/game measure`. */
  measure(table: Table<K>, from: string, to: string): Report;
  /** The names of places, for autocomplete beside the units. */
  places(table: Table<K>): string[];
  /** The names of whatever is off the table, where play cannot have put it. An import with any is refused. */
  strays(table: Table<K>): string[];
  /** A bot's answer from that seat's view, where it is not the first choice. */
  bot?(table: Table<K>, question: Question, random: Random): Order | undefined;
  standing?: StandingRules<K>;
  /** The order that `/game done` stands for, where a player says when their go is over. Its one option is `seat`. */
  done?: Order;
}

/** What is kept about units: describing them, correcting them, rosters, campaigns and the end of a turn. */
export interface Records<K extends Kit> {
  /** One line of `/game status` for a unit, without its name. It is given an onlooker's view. */
  describe(unit: K['view']['units'][number], table: Table<K>): string;
  /** The rest of `/game status`, such as weather and score. */
  status?(table: Table<K>): Section[];
  /** `/hand`: what is secret to the viewer. */
  secrets?(table: Table<K>): Report[];
  corrections: readonly Correction<K>[];
  /** Forgets whatever refers to a unit that has just been taken out of `state.units`. */
  onRemove?(play: Play<K>, unit: K['state']['units'][number]): void;
  /** A roster file's rows are these `setUp` moves, with columns as their options. `kind` is what a row calls itself. */
  roster?: {
    kinds: readonly { kind: string; action: string }[];
    rows(table: Table<K>): { kind: string; input: Input }[];
    /** For rules that have a use for any column: it turns the cells that no option has claimed into options and notes. */
    readColumns?(cells: readonly Detail[]): { input: Input; notes: Detail[] };
    /** A roster that fills in any of these is its author's secret. */
    secretOptions?: readonly string[];
  };
  tracks?: TrackRules<K>;
  veterans?: VeteranRules<K>;
  /** For rules whose sequence has no `opening`: `/game done` has ended these seats' turn. Tell what falls due. */
  endTurn?(play: Play<K>, seats: readonly SeatId[]): void;
  /** Everybody has ended the turn, and none was left behind. */
  closeTurn?(play: Play<K>): void;
}

/** Decks that the rules draw from. Ours are `scenarios/<rule set>/<role>.csv`. */
interface DeckRules<K extends Kit> {
  roles: readonly string[];
  /** Refuses an effect that is not in the vocabulary. */
  checkEffect(role: string, effect: string): void;
  /** A card dealt to a unit by hand, with `/deck deal` or `/umpire deal`. Apply it, and tell the unit's seat. */
  onCard(play: Play<K>, role: string, card: Card, unit: K['state']['units'][number]): void;
}

export interface RuleSetDefinition<K extends Kit> {
  /** The slash command, and the value of `/game new rules:`. */
  name: string;
  title: string;
  /** At most 100 characters. */
  description: string;
  /**
   * The slash commands that its actions join, with their descriptions, in place of one of its own. An action's name is
   * then its whole path, such as `unit add`.
   */
  groups?: Readonly<Record<string, string>>;
  /** A quick roll for `/help` to show a newcomer, as it is typed after the slash. */
  example?: string;
  /** Its page in `docs/help/`, if it has none in `docs/rules/`. */
  manual?: string;
  /** What the rules call a turn, if not that. */
  turnName?: string;
  /** The two sides of a game that has exactly two on the players' own table. Otherwise seats are added as people join. */
  sides?: readonly [SeatId, SeatId];
  options: { readonly [Name in keyof K['options']]: Options[string] };
  newState(): K['state'];
  /** What the state may hold, within the limits that play keeps to. `/game import` refuses anything else. */
  shapes: Shapes<K>;
  /** Built up from nothing: only what this viewer may know (see `speaksFor`). It may share objects with the state. */
  view(state: K['state'], viewer: Viewer): K['view'];
  actions: readonly Action<K>[];
  records: Records<K>;
  decks?: DeckRules<K>;
  charts?: ChartRules<K>;
  sequence?: Sequence<K>;
  map?: MapRules<K>;
  ownMap?: OwnMapRules<K>;
}

export interface RuleSet extends RuleSetDefinition<Kit> {
  /** The rule set's own options and the table's. */
  options: Options;
  turnName: string;
  defaults: OptionValues;
  /** By command, such as `tgw drop`, with the options that the engine adds. */
  commands: ReadonlyMap<string, Action>;
}

const ODDS_AND_ROLLED = {
  odds: flag('Show the odds; roll nothing'),
  rolled: text('Real dice, in order: 4 2 6', { most: 1000 }),
};
const CONFIRM = { confirm: flag('Skip the preview') };

function addedInputs(action: Action): Fields {
  if (action.kind === 'resolver') return ODDS_AND_ROLLED;
  return action.kind === 'move' && action.preview ? CONFIRM : {};
}

export const commandFor = ({ name, groups }: Pick<RuleSet, 'name' | 'groups'>, action: string): string =>
  groups ? action : `${name} ${action}`;

export function defineRuleSet<K extends Kit>(definition: RuleSetDefinition<K>): RuleSet {
  // The engine only ever hands a rule set its own state, view, options and scenario, so it can forget their types.
  const rules = definition as unknown as RuleSetDefinition<Kit>;
  const options = { ...TABLE_OPTIONS, ...rules.options };
  const commands = rules.actions.map((action): [string, Action] => [
    commandFor(rules, action.name),
    { ...action, inputs: { ...action.inputs, ...addedInputs(action) } },
  ]);
  return { turnName: 'turn', ...rules, options, defaults: defaultsOf(options), commands: new Map(commands) };
}
