import { refuse } from '../report/refusal.ts';
import type { Choice, Order } from '../report/report.ts';
import { listed } from '../report/text.ts';
import type { Game, Request, Seat, UserId } from './game.ts';
import type { Session } from './session.ts';

/** The seats whose players have still to agree. */
export function undecided(game: Game, { by, agreed }: Pick<Request, 'by' | 'agreed'>): Seat[] {
  return game.seats.filter(({ holder }) => holder !== null && holder !== by && !agreed.includes(holder));
}

export function voteButtons({ id }: Request): Choice[] {
  return [
    { label: 'Agree', style: 'primary', command: 'game vote', input: { request: id, agree: true } },
    { label: 'Decline', command: 'game vote', input: { request: id, agree: false } },
  ];
}

const hasHadCompany = (game: Game, user: UserId): boolean =>
  game.seats.some(({ bot }) => bot) || game.insiders.some((insider) => insider.user !== user);

/**
 * True once every other player has agreed to the session's order. Otherwise it asks them, and the order is given again
 * when they all have. `wish` completes “Red asks to …”. A `fleeting` request lapses when the board changes.
 */
export function hasConsent(session: Session, wish: string, lasts: 'fleeting' | 'lasting'): boolean {
  if (session.consented) return true;
  const { game, user: by, order } = session;
  const voters = undecided(game, { by, agreed: [] }).map(({ name }) => name);
  if (voters.length === 0)
    return (
      !hasHadCompany(game, by) ||
      refuse(
        `To ${wish} takes the other players’ consent. There is no other player to ask, and bots and empty seats never consent.`,
      )
    );
  const summary = `${session.actorName} asks to ${wish}`;
  const request = {
    id: String(++game.serial.requests),
    by,
    order,
    summary,
    agreed: [],
    fleeting: lasts === 'fleeting',
  };
  game.requests = [...game.requests.filter((earlier) => earlier.by !== by), request];
  session.tell('everyone', {
    headline: summary,
    next: `It needs ${listed(voters)} to agree.`,
    choices: voteButtons(request),
  });
  return false;
}

/** Records a vote. If it was the last one needed, the session becomes the asker's and their order is returned. */
export function vote(session: Session, id: string, agree: boolean): Order | undefined {
  const { game, user } = session;
  const request = game.requests.find((open) => open.id === id) ?? refuse('That request is closed.');
  const isVoter = undecided(game, { ...request, agreed: agree ? request.agreed : [] }).some(
    ({ holder }) => holder === user,
  );
  if (!isVoter && (agree || user !== request.by))
    refuse(request.agreed.includes(user) ? 'You have already agreed.' : 'Only the other players have a say in this.');
  request.agreed.push(user);
  const waiting = undecided(game, request).map(({ name }) => name);
  const open = agree && waiting.length > 0;
  session.tell('everyone', {
    headline: `${session.actorName} ${agree ? 'agrees' : 'declines'}`,
    reasons: [request.summary],
    ...(open && { next: `It still needs ${listed(waiting)} to agree.`, choices: voteButtons(request) }),
  });
  if (open) return undefined;
  game.requests = game.requests.filter((other) => other !== request);
  if (!agree) return undefined;
  session.actor = { user: request.by };
  session.order = request.order;
  session.consented = true;
  return request.order;
}
