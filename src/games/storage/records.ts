import type { Scenario } from '../../engine/contract/scenario.ts';
import type { Fact, SeatId } from '../../engine/facts.ts';
import type { Game, UserId } from '../../engine/game.ts';
import type { Loaded } from '../../engine/loaded.ts';
import type { Change } from '../../engine/session.ts';
import { recordKind } from '../../store/store.ts';
import { entriesFromFormat1 } from '../format-1/log.ts';
import type { Luck } from '../members/luck.ts';
import type { Place } from '../ports.ts';
import type { Wait } from '../timers/records.ts';

/** What one command added to the log. */
export interface LogEntry {
  at: number;
  turn: number;
  by: SeatId | null;
  /** A bot, a standing order or a deadline acted for the seat. */
  automatic?: boolean;
  /** The game had yet to start. */
  setUp?: boolean;
  facts: Fact[];
  /** With the nonce that they were derived from. */
  rolls?: Change['rolls'] & { nonce: string };
}

/** A message that is owed. */
export interface OwedMessage {
  id: string;
  /** A seat or `UMPIRE`, whose holders are looked up at each try; or null for the channel. */
  to: SeatId | null;
  facts: Pick<Fact, 'report' | 'routine'>[];
  ping?: SeatId[];
  /** Of a team, only these are sent it, or pinged by it. */
  only?: UserId[];
  /** The players who lose their seats by it, and are pinged too. */
  unseated?: UserId[];
  /** The request for consent that it tells of. */
  request?: string;
  /** A DM that its user asked for, whether or not they take cards by DM. */
  asked?: boolean;
  /** What follows the facts, made when it is sent. */
  closing?: 'lobby' | 'waiting';
  /** The channel knows that this seat was sent something, so it may be told if the DM fails. */
  announced?: boolean;
  /** Failing that, the umpire who sent it is told. */
  fromUmpire?: boolean;
  /** It belongs in the message of a go. `step` numbers it, and `below` was the channel's newest message at its order. */
  go?: { step?: number; below?: string };
}

/** The channel's message that has the game's buttons, and how the game stood when it was last written. */
export interface LiveMessage {
  id: string;
  steps: OwedMessage[];
  ping: SeatId[];
  status: Game['status'];
  turn: number;
  awaited: SeatId[];
}

/** A message that was live, and has yet to lose its buttons. */
export type PastMessage = Pick<LiveMessage, 'id' | 'steps'>;

/** A game's secrets as they stood when a complete export was asked for. */
export interface Consented extends Pick<Game, 'board' | 'desk' | 'standing' | 'queued' | 'secretOrders'> {
  /** The number of entries in its log, and of its secret rolls. */
  logged: number;
  rolled: number;
}

/** A game with its bookkeeping. Writing it is the commit. */
export interface Head extends Place {
  id: string;
  revision: number;
  game: Game;
  /** Where its board is stored, and each undo step's. */
  places: { board: number; undo: number[] };
  /** The number of sealed pages, and the entries since. */
  log: { pages: number; tail: LogEntry[] };
  outbox: OwedMessage[];
  live?: LiveMessage;
  past?: PastMessage[];
  /** Steps are the log entries that everybody sees, so their numbers give no secret away. `latest` is a go's. */
  steps?: { count: number; latest?: number };
  /** Its newest interaction, the run of the bot that took it, and its newest before that run. */
  seen: { newest: string; run: string; floor: string; presses: string[] };
  waits: Wait[];
  /** The last turn in which the table saw a person give an order. */
  attended: number;
  /** For each user who has asked for a complete export. */
  consented?: Record<UserId, Consented>;
  /** The running hash of the open rolls. */
  seal: string;
  luck: Luck[];
  /** When a campaign's game started, and so took its veterans. */
  began?: number;
  /** Its campaign has yet to hear that it ended or reopened. */
  owesCampaign: boolean;
  /** The keys of the uploads that its maps are drawn on. */
  pictures?: string[];
  /** Once anybody has been forgotten, those who were in it before, and so cannot be that member again. */
  stayed?: UserId[];
  /** Its channel has been deleted. */
  gone: boolean;
}

export interface ScenarioRecord {
  scenario: Scenario;
  images: { key: string; base64: string }[];
}

/** A committed game, ready to read. It is never changed in place. */
export interface OpenGame extends Loaded {
  readonly head: Head;
  readonly images: ReadonlyMap<string, Uint8Array>;
  /** Reads one of its reports' pictures. */
  picture(key: string): Promise<Uint8Array | undefined>;
}

/** A picture is named by its hash. Format 1 holds its own copy, which still reads. */
type StoredImage = { key: string } & ({ hash: string } | { base64: string });

export const scenarios = recordKind<{ scenario: Scenario; images: StoredImage[] }>({
  name: 'scenario',
  migrations: [(record: ScenarioRecord) => record],
});
export const logPages = recordKind<LogEntry[]>({ name: 'log', migrations: [entriesFromFormat1] });
/** A channel's latest game, running or ended, or the one that claimed it as a room. */
export const channels = recordKind<{ game: string }>({ name: 'channel', migrations: [] });

export const PLACES_A_RUN = 16;
/** Those before it are format 1's, each a whole board. */
export const FIRST_PLACE = PLACES_A_RUN;

export function newHead(identity: Pick<Head, 'id' | 'guild' | 'channel'>, game: Game): Head {
  return {
    ...identity,
    revision: 0,
    game,
    places: { board: FIRST_PLACE, undo: [] },
    log: { pages: 0, tail: [] },
    outbox: [],
    seen: { newest: '', run: '', floor: '', presses: [] },
    waits: [],
    attended: game.board.turn,
    seal: '',
    luck: [],
    owesCampaign: false,
    gone: false,
  };
}
