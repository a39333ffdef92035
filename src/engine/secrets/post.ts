// How reports and dispatches reach a seat. The table is told nothing: in a double-blind game, that there was a report
// gives away a contact.
import type { Report } from '../../report/report.ts';
import { type Fact, type SeatId, UMPIRE } from '../facts.ts';
import { type Game, hasUmpire } from '../game.ts';
import { dated, gameTime } from './clock.ts';
import { type Dispatch, type Draft, deskOf } from './desk.ts';

/** The parts of a session that the post reads and changes. */
interface Posting {
  readonly game: Game;
  readonly facts: Fact[];
}

export function tellQuietly({ facts }: Posting, audience: SeatId[], report: Report, as: Partial<Fact> = {}): void {
  facts.push({ audience, report: { ...report, tone: 'secret' }, unannounced: true, ...as });
}

/** Each seat gets a copy of its own, which does not say who else did. */
export function sendReport(session: Posting, { to, text, picture }: Omit<Draft, 'id'>, wording: string): void {
  for (const seat of to) {
    const report = { headline: dated(session.game, `${wording} ${seat}`), reasons: [text] };
    tellQuietly(session, [seat], picture ? { ...report, pictures: [picture] } : report, { kept: true });
  }
}

export const writtenAt = (game: Game, { sent }: Dispatch): string => gameTime(game, sent) ?? `turn ${sent}`;

/** To its addressee, or to whoever has caught the messenger. */
export function deliver(session: Posting, dispatch: Dispatch, reader: SeatId): void {
  const { game } = session;
  const { from, to, text } = dispatch;
  const headline = dated(game, `${reader === to ? 'A' : 'Intercepted: a'} dispatch from ${from} to ${to}`);
  const report = { headline, reasons: [text], footnote: `Written: ${writtenAt(game, dispatch)}` };
  tellQuietly(session, [reader], report, { kept: true });
}

/** The turn that the umpire means to end: the last, if the players have ended it and none has yet ended the new one. */
export const turnToEnd = ({ desk, board }: Game): number =>
  desk?.begun === board.turn && board.done.length === 0 ? board.turn - 1 : board.turn;

/** Sends the drafted reports and the dispatches that are due. The orders count as answered. */
export function sendPost(session: Posting): void {
  const { game } = session;
  const desk = deskOf(game);
  // An umpire who has left may not have finished them, so they wait for the next.
  if (hasUmpire(game)) for (const draft of desk.drafts.splice(0)) sendReport(session, draft, 'The umpire’s report to');
  const isDue = ({ due, to }: Dispatch): boolean =>
    due === undefined ? to !== null && !hasUmpire(game) : due <= game.board.turn;
  const arrived = desk.dispatches.filter(isDue);
  for (const dispatch of arrived) if (dispatch.to !== null) deliver(session, dispatch, dispatch.to);
  desk.dispatches = desk.dispatches.filter((dispatch) => !arrived.includes(dispatch));
  desk.orders = [];
}

/**
 * The post goes as a turn ends. But no player can hurry it: by ending turn after turn alone, or by ending one whose
 * orders are the umpire's to answer.
 */
export function postAtTurnEnd(session: Posting, before: Game, by: SeatId | null): void {
  const { game } = session;
  if (game.board.turn <= before.board.turn) return;
  if (hasUmpire(game) && game.scenario === null && by !== UMPIRE) deskOf(game).begun = game.board.turn;
  const { desk, board, secretOrders } = game;
  if (!desk) return;
  const umpires = hasUmpire(game) && (desk.orders.length > 0 || secretOrders?.to === 'umpire');
  if (by === UMPIRE || !(umpires || board.done.length > 0)) sendPost(session);
}
