// Consent to a complete export covers no later secret. One that the table hears of makes it lapse. But a lapse would
// give away one that the table does not hear of, so the export leaves that out instead.
import type { Game, Request, UserId } from '../../engine/game.ts';
import { logLength } from '../storage/log.ts';
import type { Consented, Head, OpenGame } from '../storage/records.ts';

const exportRequests = ({ requests }: Game): Request[] =>
  requests.filter(({ order }) => order.command === 'game export');

const askersIn = (game: Game): UserId[] => [...game.mayExport, ...exportRequests(game).map(({ by }) => by)];

function secretsIn(head: Head): Consented {
  const { board, desk, standing, queued, secretOrders, dice } = head.game;
  return { logged: logLength(head), rolled: dice.secret.rolled, board, desk, standing, queued, secretOrders };
}

/** What the head should keep once its game has become `after`. */
export function consentedSecrets(head: Head, after: Game): Head['consented'] {
  const askingAfresh = exportRequests(after)
    .filter(({ id, agreed }) => agreed.length === 1 && !head.game.requests.some((old) => old.id === id))
    .map(({ by }) => by);
  const askers = askersIn(head.game).filter((user) => askersIn(after).includes(user) && !askingAfresh.includes(user));
  if (askers.length === 0) return undefined;
  return Object.fromEntries(askers.map((user) => [user, head.consented?.[user] ?? secretsIn(head)]));
}

/** The game with its secrets as they were when the user asked for the export, and how many log entries it then had. */
export function asConsented(open: OpenGame, user: UserId): [open: OpenGame, logged?: number] {
  const consented = open.head.consented?.[user];
  if (!consented) return [open];
  // A game may have had no desk, and JSON then keeps no such key to put in place of today's.
  const { logged, rolled, desk, ...secrets } = consented;
  const dice = { ...open.game.dice, secret: { ...open.game.dice.secret, rolled } };
  return [{ ...open, game: { ...open.game, ...secrets, desk, dice } }, logged];
}
