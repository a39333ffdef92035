import { refuse } from '../../report/refusal.ts';
import { optionName } from '../../report/text.ts';
import { umpireRunsMap } from '../orders/prompts.ts';
import { endTurn } from '../orders/turns.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { gameTime, lengthText, readLength, readTime } from './clock.ts';
import { deskOf } from './desk.ts';
import { closeTurnsRound, refuseUnplotted } from './plots.ts';
import { sendPost, turnToEnd } from './post.ts';
import { callForOrders } from './secret-orders.ts';

/** The table hears only that the game no longer waits, and not whether anybody was sent anything. */
export function sendReports(session: Session): void {
  powers.umpire(session, 'send the reports');
  const desk = deskOf(session.game);
  const { orders, drafts } = desk;
  const answered = [...new Set([...desk.answered, ...drafts.flatMap(({ to }) => to)])];
  const goesOn = orders.length > 0 && !umpireRunsMap(session);
  if (goesOn) session.tell('everyone', { headline: 'The umpire has been through the orders' });
  sendPost(session);
  // On a map the game still waits for the umpire, to end the turn.
  if (!goesOn) Object.assign(desk, { orders, answered });
  if (session.facts.length === 0) refuse('No report is drafted, and no dispatch is due.');
}

/** `turn` is the one to end. If the players have just ended it, only the rest is left to do. */
export function nextTurn(session: Session, turn = turnToEnd(session.game), anyway = false): void {
  const { game } = session;
  powers.umpire(session, 'end the turn for everybody');
  const now = game.board.turn;
  if (turn === now) {
    if (!anyway) refuseUnplotted(session, 'umpire next', { turn });
    closeTurnsRound(session);
    endTurn(session);
    if (game.board.turn === turn) return;
  } else if (turn === turnToEnd(game)) {
    session.requirePlaying();
    session.replies.push({
      headline: `The players have ended turn ${turn} already, so it is still turn ${now}`,
      choices: [{ label: `End turn ${now} too`, command: 'umpire next', input: { turn: now } }],
    });
  } else refuse(`Turn ${turn} has already ended.`);
  deskOf(game).begun = undefined;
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
