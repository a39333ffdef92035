import type { ThrownDice } from '../../dice/thrown.ts';
import type { Choice, Report } from '../../report/report.ts';
import type { Card, CardStack } from '../cards/decks.ts';
import type { Audience, SeatId, Viewer } from '../facts.ts';
import type { Detail } from './details.ts';
import type { OptionValues } from './options.ts';
import type { Scenario } from './scenario.ts';

export interface Unit {
  /** Survives renaming, and is accepted wherever a name is: put it in buttons. */
  id: string;
  name: string;
  seat: SeatId;
  kind: string;
  /** Stored only once it no longer follows from the names: read it with `tagsOf`, and keep it in a view. */
  tag?: string;
  /** That it exists is a secret: the table is told nothing of it, and it does not bring an empty seat into play. */
  hidden?: boolean;
  /** From its roster. Whoever can see the unit can see these. */
  details?: Detail[];
  /** Those of its kills that were typed in, or scored on a target that the game does not track. */
  unearnedKills?: number;
}

/** One entry of the agenda: see `Sequence`. */
export interface Step {
  kind: string;
  seat?: SeatId;
}

/** The types that a rule set is made of. State and view are plain JSON. */
export interface Kit {
  state: { units: Unit[]; agenda?: Step[] };
  view: { units: readonly Unit[]; agenda?: readonly Step[] };
  options: OptionValues;
  scenario: Scenario;
  /** The rule set's own standing orders, by name. */
  policies?: object;
}

export type Policies<K extends Kit> = Partial<NonNullable<K['policies']>>;

/** Whose a standing order is: a unit's, or a whole seat's. */
export type Owner = SeatId | Pick<Unit, 'id' | 'seat'>;

export interface Setting<K extends Kit> {
  readonly options: K['options'];
  /** Present on the bot's table, absent on the players' own. It is public, and never changes. */
  readonly scenario: K['scenario'] | undefined;
  /** In joining order. */
  readonly seats: readonly SeatId[];
  /** Those that take part: each has a player, a bot or a unit, and has not conceded. */
  readonly playing: readonly SeatId[];
  /** The seats that bots play. */
  readonly bots: readonly SeatId[];
  readonly hasUmpire: boolean;
  /** Whether one seat's units are to be offered as the other's targets: they are neither its own nor an ally's. */
  areEnemies(one: SeatId, other: SeatId): boolean;
  /** From 1. */
  readonly turn: number;
  /** The standing orders that have been given. Those that the viewer may not know read as none. */
  standing(owner: Owner): Policies<K>;
}

/** A game as one viewer may know it. All that reads a game without changing it gets this, so it cannot leak. */
export interface Table<K extends Kit = Kit> extends Setting<K> {
  readonly viewer: Viewer;
  readonly view: K['view'];
  /** The game is over, however it ended. */
  readonly ended?: boolean;
}

export interface Score {
  seat: SeatId;
  points: number;
}

export interface Result {
  /** Several for a draw, unless they win `together`. */
  winners: SeatId[];
  together?: true;
  scores: Score[];
}

/** A game being changed. `state` is a working copy: change it in place. Nothing may be refused once dice are rolled. */
export interface Play<K extends Kit = Kit> extends Setting<K> {
  readonly state: K['state'];
  /** For throws that everyone is shown. They join the next fact told to everyone, unless it has its own `dice`. */
  readonly dice: ThrownDice;
  /** For every other chance. Show them with `secretDice.takeLine()`, in a fact for those who may know. */
  readonly secretDice: ThrownDice;
  /** See `Fact` for `as`. */
  tell(audience: Audience, report: Report, as?: 'routine' | 'unannounced'): void;
  /** Draws from one of the rule set's `decks` and discards unseen. Null only when players hold every card. */
  drawCard(role: string): Card | null;
  /** All that such a deck is made of. It may be an umpire's secret. */
  cardsOf(role: string): readonly CardStack[];
  /** Something hidden has been shown or put to the test without a die, which ends free undo. */
  reveal(): void;
  /** The working copy as a viewer sees it. */
  seenBy(viewer: Viewer): Table<K>;
  /** Gives standing orders. `undefined` or `false` ends one. */
  setStanding(owner: Owner, changes: Policies<K>): void;
  /** Shows a seat its standing orders, with the buttons that end them after any `offers`. */
  showStanding(seat: SeatId, offers?: readonly Choice[]): void;
  /** Notes the units that a public event concerns, to wake their seats' queued moves. A resolver's are noted for you. */
  involve(gathered: unknown): void;
  newUnitId(): string;
  /** Starts the next turn. In rules with no sequence of play, `/game done` does. */
  nextTurn(): void;
  /** Ends the game. Tell everyone how it ended first. */
  finish(result: Result): void;
}
