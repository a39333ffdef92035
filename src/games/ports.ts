import type { Logger } from 'pino';
import type { Random } from '../dice/dice.ts';
import type { RuleSet } from '../engine/contract/rule-set.ts';
import type { UserId } from '../engine/game.ts';
import type { Report } from '../report/report.ts';
import type { Store } from '../store/store.ts';

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

/** Something to say, in one message if it fits. */
export interface Notice {
  reports: Report[];
  /** Plain words of our own, which even a user who has turned embeds off can see. */
  line?: string;
  ping?: UserId[];
  files?: Attachment[];
  /** The server whose names its users go by. */
  guild?: string;
  /** The game that its buttons belong to. */
  game?: string;
  /** The user whom it answers, unless it is one of a game's own messages. */
  answering?: UserId;
  /** The images that its scenes name. */
  images?: ReadonlyMap<string, Uint8Array>;
  /** Reads one of the pictures that its reports name. */
  picture?(key: string): Promise<Uint8Array | undefined>;
}

export interface Place {
  guild: string;
  channel: string;
}

/**
 * `blocked` may mend, such as a missing permission or closed DMs; `gone` is a deleted channel; `refused` is a message
 * that will never be accepted. A passing failure is thrown.
 */
export type Outcome = 'sent' | 'blocked' | 'gone' | 'refused';

export interface Posted {
  outcome: Outcome;
  /** The last message that it took. */
  id?: string;
}

/** An interaction that waits for its answer, and so can carry the channel's message. Each way fails without throwing. */
export interface Carrier {
  /** As its answer or after it, unless that would show what was typed in secret. */
  post(notice: Notice): Promise<Posted | undefined>;
  /** Only as its answer, and not to a private preview, which is better cleared away. */
  reply(notice: Notice): Promise<Posted | undefined>;
  /** By editing that message, if it is the one whose button was pressed. */
  update(message: string, notice: Notice): Promise<boolean>;
}

/** Sending a notice again with the same `nonce` soon after does not show it twice. */
export interface Delivery {
  /** Whether these go in one message, with room left for the game's prompt. */
  fits(reports: readonly Report[]): boolean;
  post(channel: string, notice: Notice, nonce: string): Promise<Posted>;
  /** Resolves to whether the message was changed. */
  edit(channel: string, message: string, notice: Notice): Promise<boolean>;
  /** An edit that nobody waits for, and which gives way to those that somebody does. */
  retire(channel: string, message: string, notice: Notice): Promise<Outcome>;
  /** A DM is a copy with a link back to the game, and has no other buttons. */
  direct(user: UserId, notice: Notice, nonce: string, from: Place): Promise<Outcome>;
}

export interface Clock {
  now(): number;
  /** Returns a function that cancels the wait. */
  after(milliseconds: number, then: () => void): () => void;
}

/** The bytes that one server may store, and that one member may add to it. */
export interface Quotas {
  server: number;
  user: number;
}

/** All that games need from outside. */
export interface Ports {
  store: Store;
  quotas?: Quotas;
  ruleSets: readonly RuleSet[];
  delivery: Delivery;
  /** Whether players' orders can reach the bot. */
  isListening(): boolean;
  clock: Clock;
  /** Tells this process from others on the same database. */
  shards: string;
  log: Logger;
  /** For rolls outside any game. */
  random: Random;
  /** That many unguessable bytes, as hex. */
  entropy(bytes: number): string;
}
