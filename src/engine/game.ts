import type { Order } from '../report/report.ts';
import type { Deck } from './cards/decks.ts';
import type { KeptChart } from './charts/charts.ts';
import type { OptionValues } from './contract/options.ts';
import type { Question } from './contract/sequence.ts';
import type { Kit, Result, Unit } from './contract/table.ts';
import { type SeatId, UMPIRE, type Viewer } from './facts.ts';
import type { Edit } from './orders/edits.ts';
import type { Desk } from './secrets/desk.ts';

export type UserId = string;

export interface Seat {
  name: SeatId;
  /** In joining order. Any of them acts for it. */
  holders: UserId[];
  bot: boolean;
  /** It has given up, and cannot win. */
  conceded?: boolean;
  /** The private channel where its commands work and its secrets are posted. */
  room?: string;
}

/** All that undo restores. */
export interface Board {
  state: Kit['state'];
  decks: Deck[];
  charts?: KeptChart[];
  turn: number;
  /** The seats that have ended this turn. */
  done: SeatId[];
  /** The round of orders whose plots have been made in this turn. */
  moved?: number;
}

/** A question that the game is waiting on. */
export interface Prompt extends Question {
  /** Different for each decision in the game, so that an old button is known to be stale. */
  id: string;
  /** The engine's own, not the rule set's. */
  general?: boolean;
}

/** A secret key, and how many dice it has rolled. */
export interface DiceKey {
  key: string;
  rolled: number;
}

/** The open key rolls what everyone sees, and the secret key all else. */
export interface DiceKeys {
  open: DiceKey;
  secret: DiceKey;
}

/** How a seat's decisions of one kind are answered without asking. */
export interface DecisionOrder {
  seat: SeatId;
  /** A prompt's kind, or `any`. */
  kind: string;
  unit?: string;
  answer: 'default' | 'bot';
}

/** One of a rule set's own standing orders, such as which way to dodge. */
export interface PolicyOrder {
  seat: SeatId;
  unit?: string;
  /** A name in the kit's `policies`, which gives the value's type. */
  policy: string;
  value: unknown;
}

export interface PolicyChange {
  ended: PolicyOrder[];
  given: PolicyOrder[];
}

export type StandingOrder = DecisionOrder | PolicyOrder;

/** A move given in advance. */
export interface QueuedOrder {
  seat: SeatId;
  order: Order;
  /** What cancels the seat's queue, besides the move having become illegal. */
  wake: 'involved' | 'any-move' | 'never';
}

/** A round of written orders, which are revealed when the last one is in. */
export interface SecretOrders {
  round: number;
  to: 'everyone' | 'umpire';
  given: { seat: SeatId; text: string }[];
}

interface Ending {
  /** The rules ended it, so it cannot go on from where it stands. */
  playedOut: boolean;
  /** It was ended during set-up. */
  unstarted: boolean;
  result: Result | null;
  /** Its secrets and secret keys have been published, so it cannot reopen. */
  opened: boolean;
  /** It was umpired or decided by somebody outside its campaign, and so does not count there. */
  unofficial?: boolean;
}

export interface UndoStep {
  /** Names the snapshot of the board before this step. */
  id: number;
  by: UserId | null;
  label: string;
  /** No die, reveal or hand-over has come since. */
  free: boolean;
  /** The table heard nothing of it, and only these seats and the umpire did. Others' undo leaves it standing. */
  secret?: { seats: SeatId[]; edits: Edit[]; policies?: PolicyChange };
  /** As they stood before this open step, if they changed before the next. */
  policies?: PolicyOrder[];
}

/** One voice in a decision. Any of its users speaks for it. */
export interface Party {
  /** Such as `Red` or `the host`. */
  name: string;
  users: UserId[];
}

/** Consent that an order needs: that of all the parties in any one group. */
export interface Need {
  groups: Party[][];
  /** Somebody neutral can give it instead. */
  neutral?: boolean;
  /** These are too close to it to count as neutral. */
  interested?: UserId[];
  /** These users agree if they do not object in time. */
  silence?: UserId[];
}

/** An order that waits for consent. Who is asked is fixed when it is made, so leaving is not agreeing. */
export interface Request {
  id: string;
  by: UserId;
  order: Order;
  byManager: boolean;
  summary: string;
  /** The user who gains by it, if not the asker. */
  invitee: UserId | null;
  needs: Need[];
  agreed: UserId[];
  declined: UserId[];
  /** Their time to object has passed. */
  silent: UserId[];
  /** Somebody neutral has agreed. */
  neutral: boolean;
  /** It lapses when the board changes or the table hears of a new secret. */
  fleeting: boolean;
}

interface Insider {
  user: UserId | null;
  role: SeatId;
  /** They have played in a team, whose result stays theirs if they leave it. */
  teamed?: true;
}

/** A veteran that a player brought. */
export interface Enlisted {
  /** Null once they have asked to be forgotten. */
  owner: UserId | null;
  /** What its campaign calls it, whatever this game does. */
  name: string;
  /** Its unit's id, or null if it sits the game out. */
  unit: string | null;
}

/** A game, as plain JSON. It is the authority: loading one runs no rules. */
export interface Game {
  rules: string;
  /** The scenario's title on the bot's table, or null on the players' own. */
  scenario: string | null;
  /** The scenario came from the server's library. */
  ownScenario?: boolean;
  status: 'setup' | 'playing' | 'paused' | 'ended';
  /** The role that paused it. */
  pausedBy?: SeatId;
  /** The roles whose pause somebody else has ended, until they have moved. */
  overruled?: SeatId[];
  /** Who made it. Unlike the host's role, this cannot be handed on. */
  maker: UserId | null;
  host: UserId | null;
  /** The umpire, and then any assistants. */
  umpires: UserId[];
  seats: Seat[];
  /** Seats that win together. */
  alliances?: SeatId[][];
  /** Which of a team has been given a unit, by its id. Read it with `commanderOf`. */
  commanders?: Record<string, UserId>;
  /** Everybody who has ever held a seat. Null is a server manager who has asked to be forgotten. */
  players: (UserId | null)[];
  /** Play has started or the table knows of a secret, so that changing roles could reveal something. */
  begun: boolean;
  /** The roles that were told something before that, without the table's knowing. */
  briefed?: SeatId[];
  /** Who held those roles. They are kept apart from the insiders, of whom the table can tell. */
  readers?: Insider[];
  /** Who sat where under an umpire before that, and so may have been briefed for all that the table knows. */
  sitters?: Insider[];
  /** Who has held which seat, or umpired, while it had secrets. One who has asked to be forgotten could be anybody. */
  insiders: Insider[];
  /** Only those that differ from the defaults. */
  options: OptionValues;
  board: Board;
  dice: DiceKeys;
  /** The keys from before each reopening. Roll numbers run on from one to the next. */
  retiredDice: DiceKeys[];
  /** Numbers units, requests, rounds of secret orders and prompts. It only rises. */
  serial: { units: number; requests: number; orders: number; prompts: number };
  undo: UndoStep[];
  /** How many steps a lone player has taken back against bots, past dice or secrets. */
  rewound: number;
  requests: Request[];
  waiting: Prompt[];
  standing: StandingOrder[];
  queued: QueuedOrder[];
  secretOrders: SecretOrders | null;
  desk?: Desk;
  /** Who may take a complete export, until the board changes or the table hears of a new secret. */
  mayExport: UserId[];
  campaign: {
    id: string;
    name: string;
    /** The seats whose admitted player has asked to be forgotten, and still counts as an opponent. */
    forgotten?: SeatId[];
    /** Those who have umpired, and are not known to be admitted. Null has asked to be forgotten. */
    umpires?: (UserId | null)[];
  } | null;
  veterans: Enlisted[];
  imported: boolean;
  ending: Ending | null;
}

export const seatOf = (game: Game, user: UserId): Seat | undefined =>
  game.seats.find(({ holders }) => holders.includes(user));

/** The users who hold a seat, or `UMPIRE`. */
export function holdersOf(game: Game, role: SeatId): UserId[] {
  return role === UMPIRE ? game.umpires : (game.seats.find(({ name }) => name === role)?.holders ?? []);
}

export const isHeld = ({ holders }: Seat): boolean => holders.length > 0;

export const isEmpty = (seat: Seat): boolean => !isHeld(seat) && !seat.bot;

export const hasUmpire = ({ umpires }: Game): boolean => umpires.length > 0;

export const isUmpire = ({ umpires }: Game, user: UserId): boolean => umpires.includes(user);

export const playerSeats = (game: Game): Seat[] => game.seats.filter(isHeld);

/** A seat, and its allies. */
export const allianceOf = ({ alliances = [] }: Game, seat: SeatId): SeatId[] =>
  alliances.find((seats) => seats.includes(seat)) ?? [seat];

/** On the bot's table the scenario says who fights whom, and allies only share a win. */
export const areEnemies = (game: Game, one: SeatId, other: SeatId): boolean =>
  game.scenario === null ? !allianceOf(game, one).includes(other) : one !== other;

/** The holder of its seat who has been given a unit, or who brought it as a veteran. */
export function commanderOf(game: Game, { id, seat }: Pick<Unit, 'id' | 'seat'>): UserId | undefined {
  const user = game.commanders?.[id] ?? game.veterans.find(({ unit }) => unit === id)?.owner;
  return holdersOf(game, seat).find((holder) => holder === user);
}

export const isTypist = (game: Game, user: UserId): boolean =>
  game.options['one-typist'] === true && game.host === user;

export function viewerOf(game: Game, user: UserId): Viewer {
  if (isUmpire(game, user) || game.ending?.opened) return { seats: [], umpire: true };
  const own = game.seats.filter(({ holders }) => holders.includes(user));
  const typedFor = isTypist(game, user) ? game.seats.filter((seat) => !own.includes(seat) && !seat.bot) : [];
  return { seats: [...own, ...typedFor].map(({ name }) => name), umpire: false };
}

/** The seats that take part: those with a player, a bot or a unit that is not hidden. */
export const activeSeats = ({ seats, board }: Game): Seat[] =>
  seats.filter((each) => !isEmpty(each) || board.state.units.some(({ seat, hidden }) => seat === each.name && !hidden));

export const playingSeats = (game: Game): Seat[] => activeSeats(game).filter(({ conceded }) => !conceded);
