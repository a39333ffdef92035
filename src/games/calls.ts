import type { Board, UserId } from '../engine/game.ts';
import { viewerOf } from '../engine/game.ts';
import type { Session } from '../engine/session.ts';
import { turnReport } from '../engine/views/status.ts';
import { refuse } from '../report/refusal.ts';
import type { Order } from '../report/report.ts';
import { slash } from '../report/text.ts';
import type { Entry } from '../store/records.ts';
import { stepPrompt } from './delivery/go.ts';
import { noticeIn } from './delivery/notices.ts';
import type { Carrier, Notice, Place } from './ports.ts';
import type { Head, OpenGame } from './storage/records.ts';

/** Who gives an order, where and how. */
export interface Caller extends Place {
  /** The interaction's id. */
  id: string;
  user: UserId;
  manager: boolean;
  /** The permissions that the bot needs in this channel and has not got. */
  lacks: readonly string[];
  order: Order;
  /** The channel's newest message, or 0 if Discord did not say. */
  below: string;
  /** `press` is the same for each press of one button on one message. */
  button?: { game?: string; prompt?: string; press: string };
}

export interface Reply {
  everyone?: Notice;
  caller?: Notice;
  /** What follows `caller`, each made once the last has been sent. */
  more?: AsyncIterable<Notice>;
  /** It turned out to be a discreet command. */
  discreet?: boolean;
  /** In place of `everyone`, for what has to take its turn in the outbox. Resolves to whether the table was shown it. */
  relay?(carrier: Carrier): Promise<boolean>;
  /** Call it once the reply has been tried. What the table was not shown goes to the channel instead. */
  settle?(tableWasShown: boolean): void;
}

/** What a change may use besides its session. */
export interface ChangeContext {
  open: OpenGame;
  /** Changes to the head besides the game, and records to commit with it. */
  head: Partial<Head>;
  named: Entry[];
  snapshot(step: number): Promise<Board>;
}

export type Work = (session: Session, context: ChangeContext) => void | Promise<void>;

/** Enough of a game's id to tell it from the channel's earlier games, and short enough for a button. */
export const gameTag = (id: string): string => (BigInt(id) % 60_466_169n).toString(36);

export function refuseNoGame(): never {
  refuse(`There is no game running in this channel. Make one with ${slash('/game new')}.`);
}

export function refuseEarlierGame({ head }: OpenGame, button: Caller['button']): void {
  if (button?.game && button.game !== gameTag(head.id))
    refuse('That button belongs to an earlier game in this channel.');
}

/** The answer to a button whose game or prompt has passed, or undefined if it is good. */
export function staleReply(open: OpenGame, { button, user }: Pick<Caller, 'button' | 'user'>): Reply | undefined {
  if (!button) return undefined;
  refuseEarlierGame(open, button);
  const prompts = [...open.game.waiting.map(({ id }) => id), stepPrompt(open.head.steps?.latest)];
  const closed = button.prompt !== undefined && !prompts.includes(button.prompt);
  if (!closed && !open.head.seen.presses.includes(button.press)) return undefined;
  const stale = {
    headline: closed ? 'That button is out of date' : 'That button has been used',
    reasons: ['Nothing was changed.'],
  };
  const now = open.game.waiting.length > 0 || open.game.ending ? [turnReport(open, viewerOf(open.game, user))] : [];
  return { caller: noticeIn(open, [stale, ...now]) };
}
