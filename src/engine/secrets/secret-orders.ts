import { refuse } from '../../report/refusal.ts';
import { listed, slash } from '../../report/text.ts';
import { type Game, hasUmpire, type SecretOrders } from '../game.ts';
import { secretOrderPrompts, writingSeats } from '../orders/prompts.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { dated } from './clock.ts';
import { deskOf } from './desk.ts';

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
  if (session.viewer.umpire && game.desk) game.desk.orders = [];
  session.tell('everyone', {
    headline: dated(game, `${session.actorName} calls for secret orders`),
    reasons: [readers(round)],
  });
}

function putInInbox(game: Game, { round, given }: SecretOrders): void {
  const desk = deskOf(game);
  const earlier = desk.orders.filter((order) => order.round > round - MOST_ROUNDS_UNANSWERED);
  const orders = writingSeats(game).map(({ name }) => ({
    round,
    seat: name,
    text: given.find(({ seat }) => seat === name)?.text ?? '(None came in.)',
  }));
  Object.assign(desk, { orders: [...earlier, ...orders], answered: [] });
}

function reveal(session: Session, round: SecretOrders): void {
  const sections = round.given.map(({ seat, text }) => ({ title: seat, lines: [text] }));
  const report = { headline: `Secret orders, round ${round.round}`, sections };
  if (round.to === 'umpire') session.tell('everyone', { headline: 'The secret orders are with the umpire' });
  session.tell(round.to === 'umpire' ? [] : 'everyone', report);
  if (round.to === 'umpire') putInInbox(session.game, round);
  session.game.secretOrders = null;
  session.reveal();
}

/** A seat can change its orders until the last one is in. */
export function writeOrders(session: Session, text: string, typedSeat?: string): void {
  const { game } = session;
  const seat = actingSeat(session.table, typedSeat);
  session.requirePlaying();
  const round = game.secretOrders ?? openRound(session, usualReaders(game));
  const changed = round.given.some((given) => given.seat === seat);
  round.given = [...round.given.filter((given) => given.seat !== seat), { seat, text }];
  const report = { headline: `${seat}’s secret orders, round ${round.round}`, reasons: [text], next: readers(round) };
  session.facts.push({
    audience: [seat],
    report: { ...report, tone: 'secret' },
    routine: true,
    kept: true,
    unannounced: changed,
  });
  if (!changed) session.tell('everyone', { headline: `${seat}’s secret orders are in` });
  if (secretOrderPrompts(game).length === 0) reveal(session, round);
}

/** Opens the round without waiting for everybody. */
export function revealOrders(session: Session): void {
  const round = session.game.secretOrders ?? refuse('No round of secret orders is open.');
  const missing = secretOrderPrompts(session.game).map(({ seat }) => seat);
  const wish = `open round ${round.round} of the secret orders${missing.length > 0 ? `, without those of ${listed(missing)}` : ''}`;
  if (hasConsent(session, powers.revealOrders(session, round), wish, { fleeting: true })) reveal(session, round);
}
