import { refuse } from '../report/refusal.ts';
import { hasConsent } from './consent.ts';
import { UMPIRE } from './facts.ts';
import { type Game, seatOf, type UserId } from './game.ts';
import { holdsSecrets, knowsOtherSecrets } from './insiders.ts';
import { runsGame } from './lifecycle.ts';
import { findBy } from './names.ts';
import { DM_NOTICE } from './seating.ts';
import type { Session } from './session.ts';

const HOST = 'host';

export const rolesOf = (game: Game): string[] => [...game.seats.map(({ name }) => name), HOST, UMPIRE];

function holderOfRole(game: Game, role: string): UserId | null {
  return role === HOST
    ? game.host
    : role === UMPIRE
      ? game.umpire
      : (game.seats.find(({ name }) => name === role)?.holder ?? null);
}

/** Whether the players have to agree before this user is shown what the role sees. */
function showsSecrets({ game, viewer }: Session, role: string, to: UserId): boolean {
  if (!holdsSecrets(game)) return false;
  if (role === HOST) return game.options['one-typist'] === true;
  return knowsOtherSecrets(game, to, role) || (role === UMPIRE && !viewer.umpire);
}

function assign(game: Game, role: string, to: UserId | null): void {
  if (role === HOST) {
    game.host = to;
    return;
  }
  const former = to === null ? undefined : seatOf(game, to);
  if (former) former.holder = null;
  if (role === UMPIRE || game.umpire === to) game.umpire = role === UMPIRE ? to : null;
  for (const seat of game.seats) if (seat.name === role) Object.assign(seat, { holder: to, bot: false });
}

/** Gives a seat, the host's role or the umpire's to a user who accepts it, or with no user leaves it empty. */
export function handOver(session: Session, typedRole: string, to: UserId | undefined): void {
  const { game } = session;
  const role = findBy(rolesOf(game), typedRole, 'seat or role', String);
  const holder = holderOfRole(game, role);
  const what = role === HOST || role === UMPIRE ? `the ${role}’s role` : `the seat ${role}`;
  if (holder !== session.user && !runsGame(session))
    refuse(`Only its holder, the host, the umpire or a server manager can hand over ${what}.`);
  if (to === undefined) {
    if (holder === null || role === HOST) refuse(`Say who takes ${what}, with to:.`);
    assign(game, role, null);
    session.tell('everyone', { headline: `${session.actorName} leaves ${what} empty` });
    return;
  }
  if (to === holder) refuse(`That user already has ${what}.`);
  const players = showsSecrets(session, role, to);
  const wish = `${to === session.user ? 'take' : 'hand over'} ${what}${players ? ', with secrets that its new holder has not seen' : ''}`;
  if (!hasConsent(session, wish, { invitee: to, players })) return;
  const headline = `${session.actorName} ${to === session.user ? 'takes' : 'hands over'} ${what}`;
  assign(game, role, to);
  session.tell('everyone', { headline, reasons: role === HOST ? [] : [DM_NOTICE] });
}

/** Takes a user out of a game's record. The game goes on without them. */
export function forget(session: Session): void {
  const { game, user, role } = session;
  if (role !== null && game.status !== 'ended')
    session.tell('everyone', { headline: role === UMPIRE ? 'The umpire has left' : `${role}’s player has left` });
  if (role !== null) assign(game, role, null);
  if (game.host === user) game.host = null;
  for (const insider of game.insiders) if (insider.user === user) insider.user = null;
  for (const step of game.undo) if (step.by === user) step.by = null;
  game.requests = game.requests.filter((request) => ![request.by, request.invitee, ...request.agreed].includes(user));
  game.mayExport = game.mayExport.filter((other) => other !== user);
}
