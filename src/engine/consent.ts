import { refuse } from '../report/refusal.ts';
import type { Choice, Order } from '../report/report.ts';
import { listed } from '../report/text.ts';
import { type Game, type Request, seatOf, type UserId } from './game.ts';
import type { Session } from './session.ts';

function voters(game: Game, { by, players, invitee }: Pick<Request, 'by' | 'players' | 'invitee'>): UserId[] {
  const asked = new Set([...(players ? game.seats.map(({ holder }) => holder) : []), invitee]);
  return [...asked].flatMap((user) => (user === null || user === by ? [] : user));
}

export const undecided = (game: Game, request: Request): UserId[] =>
  voters(game, request).filter((user) => !request.agreed.includes(user));

/** Who has still to agree, by seat. */
export const awaited = (game: Game, request: Request): string =>
  listed(undecided(game, request).map((user) => seatOf(game, user)?.name ?? 'the user invited'));

export function voteButtons({ id }: Request): Choice[] {
  return [
    { label: 'Agree', style: 'primary', command: 'game vote', input: { request: id, agree: true } },
    { label: 'Decline', command: 'game vote', input: { request: id, agree: false } },
  ];
}

interface Asking {
  /** The request lapses when the board changes or there is a new secret. */
  fleeting?: boolean;
  /** The user who gains by it, if not the asker. They have to accept. */
  invitee?: UserId;
  /** False when only the invitee has a say. */
  players?: boolean;
  /** What can be done instead, if there is nobody to ask. */
  wayOut?: string;
}

/** Nobody who gains by an order can be the only one to consent to it, unless nobody else has ever played. */
function requireSomebodyToAsk(game: Game, gainer: UserId, wish: string, wayOut: string | undefined): void {
  if (game.seats.some(({ holder }) => holder !== null && holder !== gainer)) return;
  if (game.seats.some(({ bot }) => bot) || game.insiders.some(({ user }) => user !== gainer))
    refuse(
      `To ${wish} takes the other players’ consent. There is no other player to ask, and bots and empty seats never consent.${wayOut ? ` ${wayOut}` : ''}`,
    );
}

/**
 * True once every other player has agreed to the session's order. Otherwise it asks them, and the order is given again
 * when they all have. `wish` completes “Red asks to …”.
 */
export function hasConsent(
  session: Session,
  wish: string,
  { fleeting = false, invitee, players = true, wayOut }: Asking = {},
): boolean {
  const { game, user: by, order, granted } = session;
  if (players) requireSomebodyToAsk(game, invitee ?? by, wish, wayOut);
  if (granted && (granted.players || !players)) return true;
  const asked = { by, players, invitee: invitee ?? null };
  if (voters(game, asked).length === 0) return true;
  const summary = `${session.actorName} asks to ${wish}`;
  const byManager = 'user' in session.actor && session.actor.manager === true;
  const request: Request = {
    ...asked,
    id: String(++game.serial.requests),
    order,
    summary,
    agreed: [],
    fleeting,
    byManager,
  };
  game.requests = [...game.requests.filter((earlier) => earlier.by !== by), request];
  session.tell('everyone', {
    headline: summary,
    next: `It needs ${awaited(game, request)} to agree.`,
    choices: voteButtons(request),
  });
  return false;
}

/** Records a vote. If it was the last one needed, the session becomes the asker's and their order is returned. */
export function vote(session: Session, id: string, agree: boolean): Order | undefined {
  const { game, user } = session;
  const request = game.requests.find((open) => open.id === id) ?? refuse('That request is closed.');
  if (!voters(game, request).includes(user) && (agree || user !== request.by))
    refuse('This request is not put to you.');
  if (agree && request.agreed.includes(user) && undecided(game, request).length > 0) refuse('You have already agreed.');
  request.agreed.push(user);
  const open = agree && undecided(game, request).length > 0;
  const voter = session.role === null && user === request.invitee ? 'The user invited' : session.actorName;
  session.tell('everyone', {
    headline: `${voter} ${agree ? 'agrees' : 'declines'}`,
    reasons: [request.summary],
    ...(open && { next: `It still needs ${awaited(game, request)} to agree.`, choices: voteButtons(request) }),
  });
  if (open) return undefined;
  game.requests = game.requests.filter((other) => other !== request);
  if (!agree) return undefined;
  session.actor = { user: request.by, manager: request.byManager };
  session.order = request.order;
  session.granted = request;
  return request.order;
}
