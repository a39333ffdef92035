// Consent to a complete export covers no later secret. One that the table hears of makes it lapse. But a lapse would
// give away one that the table does not hear of, so the export leaves that out instead.
import type { Game } from '../../engine/game.ts';
import { logLength } from '../storage/log.ts';
import type { Head, OpenGame } from '../storage/records.ts';

const isAsked = ({ mayExport, requests }: Game): boolean =>
  mayExport.length > 0 || requests.some(({ order }) => order.command === 'game export');

/** What the head should keep once its game has become `after`. */
export function consentedSecrets(head: Head, after: Game): Head['consented'] {
  if (!isAsked(head.game) || !isAsked(after)) return undefined;
  const { board, desk, standing, queued, secretOrders } = head.game;
  return head.consented ?? { logged: logLength(head), board, desk, standing, queued, secretOrders };
}

/** The game with its secrets as they were when the export was asked for, and how many log entries it then had. */
export function asConsented(open: OpenGame): [open: OpenGame, logged?: number] {
  if (!open.head.consented) return [open];
  const { logged, ...secrets } = open.head.consented;
  return [{ ...open, game: { ...open.game, ...secrets } }, logged];
}
