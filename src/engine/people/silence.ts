import type { Refusal } from '../../report/refusal.ts';
import type { Order } from '../../report/report.ts';
import type { UserId } from '../game.ts';
import { concede, endGame } from '../lifecycle/ending.ts';
import type { Session } from '../session.ts';
import { takeSilence } from './consent.ts';
import { handOver } from './handover.ts';
import { seatBot } from './seating.ts';
import { removeTeammate } from './teams.ts';

type Giving = (session: Session, input: Order['input']) => void;

const giveRole: Giving = (session, { role, to }) => handOver(session, String(role), to?.toString());

/** The orders whose powers take silence for consent. */
const ORDERS: Record<string, Giving> = {
  'game handover': giveRole,
  'umpire seat': giveRole,
  'game bot': (session, { seat }) => seatBot(session, seat?.toString()),
  'team remove': (session, { user }) => removeTeammate(session, String(user)),
  'game concede': (session) => concede(session, true),
  'game end': (session, { winner }) => endGame(session, true, winner?.toString()),
};

/** Takes a user's silence for consent, and if nothing more is needed gives the request's order again. */
export function grantBySilence(session: Session, id: string, user: UserId): void {
  const order = takeSilence(session, id, user);
  if (!order) return;
  const give = ORDERS[order.command];
  if (!give) throw new Error(`Silence cannot grant ${order.command}`);
  give(session, order.input);
}

/** The game has changed since the request was made, so that its order is now refused. */
export function closeRefused(session: Session, id: string, { marked }: Refusal): void {
  const { game } = session;
  const asked = game.requests.filter((request) => request.id === id).map(({ summary }) => summary);
  game.requests = game.requests.filter((request) => request.id !== id);
  session.tell('everyone', { headline: 'A request is closed: it can no longer be done', reasons: [...asked, marked] });
}
