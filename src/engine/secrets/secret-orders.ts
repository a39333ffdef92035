import { refuse } from '../../report/refusal.ts';
import { listed, slash } from '../../report/text.ts';
import type { SeatId } from '../facts.ts';
import { type Game, hasUmpire, type Seat, type SecretOrders } from '../game.ts';
import { hasOwnMap, type Loaded, plotsOf } from '../loaded.ts';
import {
  awaitsPlayers,
  INBOX,
  isAnswering,
  isNextTurns,
  NO_ORDERS,
  secretOrderPrompts,
  umpireRunsMap,
  writingSeats,
} from '../orders/prompts.ts';
import { hasConsent } from '../people/consent.ts';
import { hasBeenPlayed } from '../people/insiders.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { dated } from './clock.ts';
import { deskOf, NONE_CAME_IN } from './desk.ts';
import { tellQuietly } from './post.ts';

type Readers = SecretOrders['to'];

/** Players can write ahead of the umpire. What then leaves the inbox is still in the log. */
const MOST_ROUNDS_UNANSWERED = 3;

const usualReaders = (game: Game): Readers => (hasUmpire(game) ? 'umpire' : 'everyone');

function openRound(session: Session, to: Readers): SecretOrders {
  const { game } = session;
  if (writingSeats(game).length < (to === 'umpire' ? 1 : 2))
    refuse(`Secret orders need more players. They can take a seat with ${slash('/game join')}.`);
  session.requirePlaying();
  game.secretOrders = { round: ++game.serial.orders, to, given: [] };
  return game.secretOrders;
}

const readers = ({ to }: SecretOrders): string =>
  to === 'everyone' ? 'They are revealed together when the last is in.' : 'Only the umpire reads them.';

/** What a seat has ordered: its plots, and what it wrote. */
export function ordersOf(loaded: Loaded, seat: SeatId, text: string): string[] {
  const plots = plotsOf(loaded, seat);
  if (plots.length === 0) return [text === NO_ORDERS && hasOwnMap(loaded) ? 'Holds still' : text];
  return [...plots, ...([NO_ORDERS, NONE_CAME_IN].includes(text) ? [] : [text])];
}

/** Opens a round that nobody has called for. */
export function announceRound(session: Session): void {
  const round = openRound(session, 'umpire');
  session.tell('everyone', {
    headline: dated(session.game, 'The umpire awaits your orders'),
    reasons: callLines(session, round),
  });
}

const callLines = (loaded: Loaded, round: SecretOrders): string[] => [
  ...(umpireRunsMap(loaded) ? [`Plot your moves with ${slash('/unit plot')}, then say ${slash('/game done')}.`] : []),
  readers(round),
];

/** The umpire can also change who reads a round that is already open. */
export function callForOrders(session: Session, to = usualReaders(session.game)): void {
  const { game } = session;
  const needs = powers.callForOrders(session, to);
  if (to === 'umpire' && !hasUmpire(game)) refuse('This game has no umpire to read the orders.');
  if (game.secretOrders && (game.secretOrders.to === to || !session.viewer.umpire))
    refuse('A round of secret orders is already open.');
  if (!hasConsent(session, needs, 'call for secret orders that everybody will read')) return;
  const round = Object.assign(game.secretOrders ?? openRound(session, to), { to });
  // An umpire who calls for more has done with the last.
  if (session.viewer.umpire && game.desk) Object.assign(game.desk, { orders: [], begun: undefined });
  session.tell('everyone', {
    headline: dated(game, `${session.actorName} calls for secret orders`),
    reasons: callLines(session, round),
  });
}

function putInInbox(loaded: Loaded, { round, given }: SecretOrders): void {
  const { game } = loaded;
  const desk = deskOf(game);
  const earlier = desk.orders.filter((order) => order.round > round - MOST_ROUNDS_UNANSWERED);
  const orders = writingSeats(game).map(({ name }) => ({
    round,
    seat: name,
    text:
      given.find(({ seat }) => seat === name)?.text ?? (plotsOf(loaded, name).length > 0 ? NO_ORDERS : NONE_CAME_IN),
  }));
  // The umpire may have answered the last in this same order, and is now waited on afresh.
  if (desk.orders.length === 0) game.waiting = game.waiting.filter(({ kind }) => kind !== INBOX);
  Object.assign(desk, { orders: [...earlier, ...orders], answered: [], begun: undefined, opened: game.board.turn });
}

export function closeRound(session: Session, round: SecretOrders): void {
  const sealed = round.to === 'umpire';
  const sections = round.given.map(({ seat, text }) => ({
    title: seat,
    lines: sealed ? ordersOf(session, seat, text) : [text],
  }));
  if (sections.length > 0 || !umpireRunsMap(session))
    session.tell(sealed ? [] : 'everyone', { headline: `Secret orders, round ${round.round}`, sections });
  if (sealed || umpireRunsMap(session)) putInInbox(session, round);
  else if (!hasUmpire(session.game) && session.game.desk) session.game.desk.orders = [];
  session.game.secretOrders = null;
  session.reveal();
}

function reveal(session: Session, round: SecretOrders): void {
  if (round.to === 'umpire') session.tell('everyone', { headline: 'The secret orders are with the umpire' });
  closeRound(session, round);
}

/** After every order. A round closes once it waits on nobody, whether the last seat wrote or went out of play. */
export function followRound(session: Session): void {
  const { game } = session;
  const round = game.secretOrders;
  if (!round || game.status !== 'playing' || secretOrderPrompts(game).length > 0 || isNextTurns(session)) return;
  // A player can take a seat back from a bot, and would have read the others' orders.
  const mayReturn = (seat: Seat): boolean =>
    seat.bot && hasBeenPlayed(game, seat) && round.given.every((given) => given.seat !== seat.name);
  if (!awaitsPlayers(game) && !(round.to === 'everyone' && game.seats.some(mayReturn))) reveal(session, round);
}

/** On a map, what a seat writes before the moves are made goes with this turn's plots. */
function changeOpenedOrders(session: Session, seat: SeatId, text: string): boolean {
  const { game } = session;
  const order = game.desk?.orders.findLast((each) => each.seat === seat);
  if (!order || !umpireRunsMap(session) || game.board.moved === order.round) return false;
  order.text = text;
  const headline = `${seat} has changed its orders for turn ${game.board.turn}`;
  tellQuietly(session, [seat], { headline, reasons: ordersOf(session, seat, text) }, { routine: true, kept: true });
  tellQuietly(session, [], { headline, reasons: [text] });
  return true;
}

/** A seat can change its orders until the last one is in. */
export function writeOrders(session: Session, text: string, typedSeat?: string): void {
  const { game } = session;
  const seat = actingSeat(session.table, typedSeat);
  session.requirePlaying();
  if (changeOpenedOrders(session, seat, text)) return;
  const round = game.secretOrders ?? openRound(session, usualReaders(game));
  const changed = round.given.some((given) => given.seat === seat);
  round.given = [...round.given.filter((given) => given.seat !== seat), { seat, text }];
  const report = {
    headline: `${seat}’s secret orders, round ${round.round}`,
    reasons: ordersOf(session, seat, text),
    next: readers(round),
  };
  session.facts.push({
    audience: [seat],
    report: { ...report, tone: 'secret' },
    routine: true,
    kept: true,
    unannounced: changed,
  });
  if (!changed) session.tell('everyone', { headline: `${seat}’s secret orders are in` });
  if (secretOrderPrompts(game).length === 0 && !isNextTurns(session)) reveal(session, round);
}

/** Whether a seat's `/game done` says only that its orders are in, and leaves the turn for the umpire to end. */
export function umpireEndsTurn(loaded: Loaded): boolean {
  const { game } = loaded;
  const hasRound = game.secretOrders?.to === 'umpire' || isAnswering(game);
  return umpireRunsMap(loaded) || (hasRound && hasUmpire(game) && game.options['turn-order'] !== true);
}

/** Sends in a seat's orders as they stand. */
export function sealOrders(session: Session, seat: SeatId): void {
  const { game } = session;
  session.requirePlaying();
  const round = game.secretOrders;
  const awaited = round ? round.given.every((given) => given.seat !== seat) : !isAnswering(game);
  if (awaited && !isNextTurns(session)) writeOrders(session, NO_ORDERS, seat);
  else
    session.replies.push({
      headline: `${seat} has nothing more to do in turn ${game.board.turn}`,
      reasons: plotsOf(session, seat),
      next: 'The umpire ends it, once the orders are in and answered.',
      tone: 'secret',
    });
}

/** Opens the round without waiting for everybody. */
export function revealOrders(session: Session): void {
  const round = session.game.secretOrders ?? refuse('No round of secret orders is open.');
  if (isNextTurns(session)) refuse('Those orders are for the next turn, which the umpire has yet to begin.');
  const missing = secretOrderPrompts(session.game).map(({ seat }) => seat);
  const wish = `open round ${round.round} of the secret orders${missing.length > 0 ? `, without those of ${listed(missing)}` : ''}`;
  if (hasConsent(session, powers.revealOrders(session, round), wish, { fleeting: true })) reveal(session, round);
}
