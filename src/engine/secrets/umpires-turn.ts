import { refuse } from '../../report/refusal.ts';
import { optionName } from '../../report/text.ts';
import { endTurn } from '../orders/turns.ts';
import * as powers from '../people/powers.ts';
import type { Session } from '../session.ts';
import { gameTime, lengthText, readLength, readTime } from './clock.ts';
import { deskOf } from './desk.ts';
import { sendPost } from './post.ts';
import { callForOrders } from './secret-orders.ts';

/** The table hears only that the game no longer waits, and not whether anybody was sent anything. */
export function sendReports(session: Session): void {
  powers.umpire(session, 'send the reports');
  const awaited = deskOf(session.game).orders.length > 0;
  if (awaited) session.tell('everyone', { headline: 'The umpire has been through the orders' });
  sendPost(session);
  if (session.facts.length === 0) refuse('No report is drafted, and no dispatch is due.');
}

/** `turn` is the one that a button was offered in. */
export function nextTurn(session: Session, turn = session.game.board.turn): void {
  const { game } = session;
  powers.umpire(session, 'end the turn for everybody');
  if (turn !== game.board.turn) refuse(`Turn ${turn} has already ended.`);
  endTurn(session);
  if (game.board.turn === turn) return;
  sendPost(session);
  if (!game.secretOrders && !game.ending) callForOrders(session);
}

export function setClock(session: Session, time: string, length: string | undefined): void {
  const { game } = session;
  powers.umpire(session, 'set the game’s clock');
  const desk = deskOf(game);
  if (/^(off|none)$/i.test(time)) {
    desk.clock = undefined;
    session.tell('everyone', { headline: 'The game has no clock' });
    return;
  }
  const start = readTime(time);
  const minutesATurn =
    (length === undefined ? desk.clock?.minutesATurn : readLength(length)) ??
    refuse(`Say how long a turn is in ${optionName('turn')}, such as 4 hours.`);
  desk.clock = { ...start, turn: game.board.turn, minutesATurn };
  session.tell('everyone', {
    headline: `It is ${gameTime(game)}`,
    reasons: [`A turn is ${lengthText(minutesATurn)}.`],
  });
}
