import { type Game, type UserId, viewerOf } from '../../engine/game.ts';
import { sizeText } from '../../formats/limits.ts';
import { refuse } from '../../report/refusal.ts';
import type { Order } from '../../report/report.ts';
import { slash } from '../../report/text.ts';
import type { Quotas } from '../ports.ts';
import { type Account, type Holding, NOBODY, type Owner } from './accounts.ts';
import type { OpenGame } from './records.ts';

/** A game can always be left, ended and exported. */
const WAYS_OUT = ['game end', 'game concede', 'game leave', 'game bot', 'game export', 'game open', 'me forget'];
const GENERAL_ANSWERS = ['game done', 'game wave', 'orders secret', 'umpire send', 'umpire next'];
/** No ordinary game comes near this share of a member's quota. */
const ORDINARY = 1 / 10;

export const REMEDY = `Make room with ${slash('/library remove')}, or ask a server manager to delete finished games with ${slash('/game delete')}.`;

const memberIsFull = ({ user }: Quotas): string => `You have used your ${sizeText(user)} of storage in this server.`;
const serverIsFull = ({ server }: Quotas): string => `This server has used its ${sizeText(server)} of storage.`;

/** For a new game, an upload or a picture. */
export function requireRoom(
  quotas: Quotas | undefined,
  { total, bytes }: Account,
  owner: Owner,
  outcome: string,
): void {
  if (!quotas) return;
  if ((bytes[owner] ?? 0) >= quotas.user) refuse(`${memberIsFull(quotas)} ${outcome} ${REMEDY}`);
  if (total >= quotas.server) refuse(`${serverIsFull(quotas)} ${outcome} ${REMEDY}`);
}

/** Only then is there any need to ask `requireRoomToPlay`. */
export const isOver = ({ user, server }: Quotas, { total, bytes }: Account, member: UserId): boolean =>
  (bytes[member] ?? 0) >= user || total >= 2 * server;

export const takingPart = ({ umpires, seats }: Game): UserId[] => [
  ...umpires,
  ...seats.flatMap(({ holders }) => holders),
];

function isAnswer({ game, rules }: OpenGame, user: UserId, { command }: Order): boolean {
  const { seats, umpire } = viewerOf(game, user);
  const awaited = game.waiting.some(({ seat }) => umpire || seats.includes(seat));
  return awaited && (rules.commands.has(command) || GENERAL_ANSWERS.includes(command));
}

/**
 * For an order in a game, before any die is rolled. A member over their quota plays on, except in a game that they have
 * flooded, where they can still answer what it waits on. At twice the quota they can only answer other people's
 * ordinary games.
 */
export function requireRoomToPlay(
  quotas: Quotas,
  { total, bytes }: Account,
  holding: Holding | undefined,
  open: OpenGame,
  { user, order }: { user: UserId; order: Order },
): void {
  const { game } = open;
  const askedAlready = game.requests.some(({ by, order: asked }) => by === user && asked.command === order.command);
  if (order.command === 'game vote' || (WAYS_OUT.includes(order.command) && !askedAlready)) return;
  const flooded = (owner: Owner): boolean => (holding?.bytes[owner] ?? 0) >= ORDINARY * quotas.user;
  const answer = isAnswer(open, user, order);
  const others = takingPart(game).some((other) => other !== user);
  const outcome = 'Nothing was rolled or changed. You can still end, leave or export this game.';
  const used = (bytes[user] ?? 0) / quotas.user;
  if (used >= 2 ? !(answer && others) || flooded(user) : used >= 1 && flooded(user) && !answer)
    refuse(`${memberIsFull(quotas)} ${outcome} ${REMEDY}`);
  // Being forgotten clears a member's count, which must not let them flood a game again and again.
  const mayBeBack = open.head.stayed?.includes(user) === false;
  if (total >= 2 * quotas.server && flooded(NOBODY) && mayBeBack && !(answer && others))
    refuse(`${serverIsFull(quotas)} ${outcome} ${REMEDY}`);
}
