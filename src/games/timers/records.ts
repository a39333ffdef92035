import type { TableOptions } from '../../engine/contract/options.ts';
import type { SeatId } from '../../engine/facts.ts';
import type { UserId } from '../../engine/game.ts';

export interface Outage {
  from: number;
  to: number;
}

export interface Pulse {
  at: number;
  /** Oldest first. */
  outages: Outage[];
}

export interface Stopwatch {
  /** Its player has been pinged. Until then nothing is spent. */
  told: boolean;
  /** The three totals are right up to this moment. */
  countedTo: number;
  /** The time for which the bot was up, the channel had been told everything, and the wait was not paused. */
  waited: number;
  /** The part of that in which the player could act. */
  spent: number;
  /** The part of it that absence or quiet hours excused. */
  rested: number;
  reminders: number;
  /** What `waited` was at the last ping. */
  pingedAfter: number;
  /** Time does not run out before this, which a reminder has announced; 0 if none has. */
  promised: number;
}

/** The game waits for a seat to answer a prompt. */
export interface MoveWait extends Stopwatch {
  prompt: string;
  seat: SeatId;
  /** When its go began. */
  since: number;
  /** Those of a team who were last pinged, starting with the one whose time counts. */
  called?: UserId[];
  /** A substitute has been given fresh time in this go, and no other will be. */
  relieved?: boolean;
}

/** A request waits for a user's answer. */
export interface VoteWait extends Stopwatch {
  request: string;
  user: UserId;
  /** As it stood when they were asked. */
  pace: TableOptions['pace'];
  /** The last message to ping them. It is kept here so that the outbox names no user. */
  message?: string;
}

export type Wait = MoveWait | VoteWait;
