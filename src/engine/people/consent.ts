import { refuse } from '../../report/refusal.ts';
import type { Order } from '../../report/report.ts';
import { capitalised } from '../../report/text.ts';
import { type Game, type Need, type Party, type Request, seatOf, type UserId } from '../game.ts';
import type { Session } from '../session.ts';
import { anyOf, playerIn } from './parties.ts';
import { isNeutral } from './powers/index.ts';
import { awaited, silenceAwaited, unmet, voteButtons, wanted } from './requests.ts';

const MOST_REQUESTS = 40;

interface Asking {
  /** The request lapses when the board changes or there is a new secret. */
  fleeting?: boolean;
  /** The asker's other requests by the same command stand, where otherwise this would replace them. */
  oneOfMany?: boolean;
  /** The user who gains by it, if not the asker. They have to accept. */
  invitee?: UserId;
  /** What can be done instead, if there is nobody to ask. */
  wayOut?: string;
}

function refuseNobodyToAsk(wish: string, { neutral }: Need, wayOut: string | undefined): never {
  const instead = wayOut ?? (neutral ? 'A server manager who has not played can arrange it.' : undefined);
  refuse(
    `To ${wish} takes the other players’ consent. There is no other player to ask, and bots and empty seats never consent.${instead ? ` ${instead}` : ''}`,
  );
}

/**
 * True once the session's order has the consent that its power `needs`. Otherwise it asks, and the order is given again
 * when all have agreed; whoever has gained a stake by then is asked too. `wish` completes “Red asks to …”.
 */
export function hasConsent(session: Session, needs: readonly Need[], wish: string, asking: Asking = {}): boolean {
  const { game, user: by, manager: byManager, order, granted } = session;
  const { fleeting = false, invitee = null } = asking;
  const { agreed = [by], silent = [], neutral = false } = granted ?? {};
  const answers = { agreed, silent, neutral, declined: [] };
  const acceptance = invitee === null ? [] : [anyOf([{ name: 'the user invited', users: [invitee] }])];
  const left = unmet([...needs, ...acceptance], answers);
  if (left.length === 0) return true;
  for (const need of left) if (need.groups.length === 0) refuseNobodyToAsk(wish, need, asking.wayOut);

  const summary = `${session.actorName} asks to ${wish}`;
  const id = String(++game.serial.requests);
  const request: Request = { id, by, byManager, order, summary, invitee, needs: left, fleeting, ...answers };
  const others = game.requests.filter(
    (old) =>
      old.by !== by ||
      old.order.command !== order.command ||
      old.invitee !== invitee ||
      (asking.oneOfMany && old.summary !== summary),
  );
  // The oldest gives way, so that strangers asking to join cannot shut out the players' own requests.
  game.requests = [...others.slice(1 - MOST_REQUESTS), request];
  const wait = game.options.pace === 'live' ? 'fifteen minutes' : 'three days';
  session.tell('everyone', {
    headline: summary,
    next: `It needs ${awaited(request)} to agree.${silenceAwaited(request).length > 0 ? ` A player who neither answers nor plays for ${wait} is taken to agree.` : ''}`,
    choices: voteButtons(request),
  });
  return false;
}

/** Tells an answer. If it was the last one needed, the session becomes the asker's and their order is returned. */
function settle(session: Session, request: Request, headline: string, closed = false): Order | undefined {
  const { game } = session;
  const left = wanted(request);
  const open = !closed && left.length > 0 && left.every((groups) => groups.length > 0);
  session.tell('everyone', {
    headline,
    reasons: [request.summary],
    ...(open && { next: `It still needs ${awaited(request)} to agree.`, choices: voteButtons(request) }),
  });
  if (!open) game.requests = game.requests.filter((other) => other !== request);
  if (closed || left.length > 0) return undefined;
  session.actor = { user: request.by, manager: request.byManager };
  session.order = request.order;
  session.granted = request;
  return request.order;
}

const requestIn = ({ requests }: Game, id: string): Request =>
  requests.find((open) => open.id === id) ?? refuse('That request is closed.');

const partyIn = ({ needs }: Request, user: UserId): Party | undefined =>
  needs.flatMap(({ groups }) => groups.flat()).find(({ users }) => users.includes(user));

export function vote(session: Session, id: string, agree: boolean): Order | undefined {
  const { game, user } = session;
  const request = requestIn(game, id);
  const withdraws = user === request.by && !agree;
  const neutral =
    isNeutral(session) &&
    ![request.by, request.invitee].includes(user) &&
    unmet(request.needs, request).some((need) => need.neutral && !need.interested?.includes(user));
  const party = partyIn(request, user);
  if (!party && !neutral && !withdraws) refuse('This request is not put to you.');
  if (agree && !neutral && request.agreed.includes(user) && wanted(request).length > 0)
    refuse('You have already agreed.');
  if (party) {
    request.declined = request.declined.filter((other) => other !== user);
    (agree ? request.agreed : request.declined).push(user);
  }
  request.neutral ||= neutral && agree;
  const voter = session.role === null && party ? capitalised(party.name) : session.actorName;
  // An umpire's no is final, even where the players could have agreed among themselves.
  const closed = withdraws || (!agree && (neutral || session.viewer.umpire));
  return settle(session, request, `${voter} ${agree ? 'agrees' : withdraws ? 'withdraws' : 'declines'}`, closed);
}

/** The time in which a user could object has passed. */
export function takeSilence(session: Session, id: string, user: UserId): Order | undefined {
  const request = requestIn(session.game, id);
  request.silent.push(user);
  const seat = seatOf(session.game, user);
  const who =
    seat && seat.holders.length > 1 ? playerIn(seat) : capitalised(partyIn(request, user)?.name ?? 'a player');
  return settle(session, request, `${who} has not objected`);
}
