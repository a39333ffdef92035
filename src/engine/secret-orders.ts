import { refuse } from '../report/refusal.ts';
import { listed } from '../report/text.ts';
import { playerSeats, type SecretOrders } from './game.ts';
import { requireParticipant } from './lifecycle.ts';
import { secretOrderPrompts } from './prompts.ts';
import type { Session } from './session.ts';
import { actingSeat } from './units.ts';

function openRound(session: Session, to: SecretOrders['to']): SecretOrders {
  const { game } = session;
  if (to === 'umpire' && game.umpire === null) refuse('This game has no umpire to read the orders.');
  if (playerSeats(game).length < (to === 'umpire' ? 1 : 2))
    refuse('Secret orders need more players. They can take a seat with /game join.');
  session.requirePlaying();
  game.secretOrders = { round: ++game.serial.orders, to, given: [] };
  return game.secretOrders;
}

const readers = ({ to }: SecretOrders): string =>
  to === 'everyone' ? 'They are revealed together when the last is in.' : 'Only the umpire reads them.';

export function callForOrders(session: Session, to: SecretOrders['to']): void {
  requireParticipant(session, 'call for orders');
  if (session.game.secretOrders) refuse('A round of secret orders is already open.');
  const round = openRound(session, to);
  session.tell('everyone', { headline: `${session.actorName} calls for secret orders`, reasons: [readers(round)] });
}

function reveal(session: Session, round: SecretOrders): void {
  const sections = round.given.map(({ seat, text }) => ({ title: seat, lines: [text] }));
  const report = { headline: `Secret orders, round ${round.round}`, sections };
  if (round.to === 'umpire') session.tell('everyone', { headline: 'The secret orders are with the umpire' });
  session.tell(round.to === 'umpire' ? [] : 'everyone', report);
  session.game.secretOrders = null;
  session.reveal();
}

/** A seat can change its orders until the last one is in. */
export function writeOrders(session: Session, text: string, typedSeat?: string): void {
  const seat = actingSeat(session.table, typedSeat);
  session.requirePlaying();
  const round = session.game.secretOrders ?? openRound(session, 'everyone');
  const changed = round.given.some((given) => given.seat === seat);
  round.given = [...round.given.filter((given) => given.seat !== seat), { seat, text }];
  session.tell(
    [seat],
    { headline: `${seat}’s secret orders`, reasons: [text], next: readers(round), tone: 'secret' },
    'routine',
  );
  if (!changed) session.tell('everyone', { headline: `${seat}’s secret orders are in` });
  if (secretOrderPrompts(session.game).length === 0) reveal(session, round);
}

/** The umpire need not wait for everybody. */
export function revealOrders(session: Session): void {
  requireParticipant(session, 'reveal the orders');
  const round = session.game.secretOrders ?? refuse('No round of secret orders is open.');
  const missing = secretOrderPrompts(session.game).map(({ seat }) => seat);
  if (missing.length > 0 && !session.viewer.umpire)
    refuse(`The orders of ${listed(missing)} are not in yet. Only the umpire can go on without them.`);
  reveal(session, round);
}
