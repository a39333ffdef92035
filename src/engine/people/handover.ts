import { refuse } from '../../report/refusal.ts';
import { optionName } from '../../report/text.ts';
import { UMPIRE } from '../facts.ts';
import { type Game, seatOf, type UserId } from '../game.ts';
import { findBy } from '../names.ts';
import type { Session } from '../session.ts';
import { hasConsent } from './consent.ts';
import { holdsSecrets, knowers } from './insiders.ts';
import { chiefUmpire, HOST, partyOf, playerIn, umpireIn, usersOf } from './parties.ts';
import * as powers from './powers/index.ts';
import { usersIn } from './requests.ts';
import { DM_NOTICE, standDown } from './seating.ts';

export const rolesOf = (game: Game): string[] => [...game.seats.map(({ name }) => name), HOST, UMPIRE];

function assign(game: Game, role: string, to: UserId | null): void {
  if (role === HOST) {
    game.host = to;
    return;
  }
  const holders = to === null ? [] : [to];
  const assistants = game.umpires.slice(1).filter((user) => to !== null && user !== to);
  if (to !== null) standDown(game, to);
  if (role === UMPIRE) game.umpires = [...holders, ...assistants];
  for (const seat of game.seats) if (seat.name === role) Object.assign(seat, { holders, bot: false });
}

/** Gives a seat, the host's role or the umpire's to a user who accepts it, or with no user leaves it empty. */
export function handOver(session: Session, typedRole: string, to: UserId | undefined): void {
  const { game } = session;
  const role = findBy(rolesOf(game), typedRole, 'seat or role', String);
  const holders = usersOf(role === UMPIRE ? chiefUmpire(game) : partyOf(game, role));
  const seat = game.seats.find(({ name }) => name === role);
  const what = seat ? `the seat ${role}` : `the ${role}’s role`;
  // Pinned, so that what is agreed to is what happens.
  session.order = { ...session.order, input: { role, to } };
  if (to === undefined) {
    if (holders.length === 0 || role === HOST) refuse(`Say who takes ${what}, with ${optionName('to')}.`);
    if (!hasConsent(session, powers.emptyRole(session, role), `leave ${what} empty`)) return;
    const headline = `${session.actorName} leaves ${what} empty`;
    assign(game, role, null);
    session.tell('everyone', { headline });
    return;
  }
  if (holders.includes(to)) refuse(`That user already has ${what}.`);
  const needs = seat
    ? powers.giveSeat(session, seat, to)
    : (role === HOST ? powers.giveHostsRole : powers.giveUmpiresRole)(session, to);
  const secrets = holdsSecrets(game) && (role !== HOST || game.options['one-typist']) ? ', with its secrets' : '';
  const wish = `${to === session.user ? 'take' : 'hand over'} ${what}${secrets}`;
  if (!hasConsent(session, needs, wish, { invitee: to })) return;
  const headline = `${session.actorName} ${to === session.user ? 'takes' : 'hands over'} ${what}`;
  assign(game, role, to);
  session.tell('everyone', { headline, reasons: role === HOST ? [] : [DM_NOTICE] });
}

/** Takes a user out of a game's record. The game goes on without them. */
export function forget(session: Session): void {
  const { game, user, role } = session;
  const seat = seatOf(game, user);
  if (role !== null && game.status !== 'ended')
    session.tell('everyone', { headline: `${seat ? playerIn(seat) : umpireIn(game, user)} has left` });
  standDown(game, user);
  if (game.host === user) game.host = null;
  if (game.maker === user) game.maker = null;
  // A manager must not become neutral by being forgotten.
  game.players = game.players.flatMap((player) => (player !== user ? [player] : session.manager ? [null] : []));
  for (const insider of [...knowers(game), ...(game.sitters ?? [])]) if (insider.user === user) insider.user = null;
  for (const veteran of game.veterans) if (veteran.owner === user) veteran.owner = null;
  game.commanders &&= Object.fromEntries(Object.entries(game.commanders).filter(([, given]) => given !== user));
  for (const step of game.undo) if (step.by === user) step.by = null;
  if (game.campaign?.umpires) game.campaign.umpires = game.campaign.umpires.map((one) => (one === user ? null : one));
  game.requests = game.requests.filter((request) => !usersIn(request).includes(user));
  game.mayExport = game.mayExport.filter((other) => other !== user);
}
