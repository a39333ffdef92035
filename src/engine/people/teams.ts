import { refuse } from '../../report/refusal.ts';
import type { Report } from '../../report/report.ts';
import { listed, optionName, plural, slash, userMention } from '../../report/text.ts';
import type { Unit } from '../contract/table.ts';
import { ONLOOKER, speaksFor, UMPIRE, type Viewer } from '../facts.ts';
import { commanderOf, hasUmpire, isHeld, isUmpire, seatOf, type UserId } from '../game.ts';
import { type Loaded, tableOf } from '../loaded.ts';
import { findBy } from '../names.ts';
import type { Session } from '../session.ts';
import { ownUnit } from '../units.ts';
import { hasConsent } from './consent.ts';
import { playerIn } from './parties.ts';
import * as powers from './powers/index.ts';
import { DM_NOTICE, joinTeam, refuseFullTeam, standDown } from './seating.ts';

function addAssistant(session: Session, user: UserId): void {
  const { game } = session;
  if (!hasUmpire(game)) refuse(`This game has no umpire to assist. Appoint one with ${slash('/game handover')}.`);
  if (isUmpire(game, user)) refuse('That user already umpires this game.');
  refuseFullTeam(game.umpires);
  const wish = 'appoint an assistant umpire, who will see every secret';
  if (!hasConsent(session, powers.addAssistant(session, user), wish, { invitee: user })) return;
  standDown(game, user);
  game.umpires.push(user);
  session.tell('everyone', { headline: 'The umpire has a new assistant', reasons: [DM_NOTICE] });
}

/** Invites a user to share a seat, or to assist the umpire. By default it is the caller's own role. */
export function addTeammate(session: Session, user: UserId, typedRole: string | undefined): void {
  const { game } = session;
  const role =
    typedRole === undefined
      ? (session.role ?? refuse(`You have no seat. Say whose team with ${optionName('role')}.`))
      : findBy([...game.seats.map(({ name }) => name), UMPIRE], typedRole, 'seat or role', String);
  // Pinned, so that what is agreed to is what happens.
  session.order = { ...session.order, input: { user, role } };
  const seat = game.seats.find(({ name }) => name === role);
  if (seat?.holders.includes(user)) refuse(`That user already plays ${role}.`);
  if (seat && !isHeld(seat))
    refuse(`${role} has no player to team up with. Give it one with ${slash('/game handover')}.`);
  if (seat) joinTeam(session, seat, user);
  else addAssistant(session, user);
}

export function removeTeammate(session: Session, user: UserId): void {
  const { game } = session;
  const seat = seatOf(game, user);
  if (!seat && !isUmpire(game, user)) refuse('That user has no seat in this game, and does not umpire it.');
  if (seat ? seat.holders.length === 1 : game.umpires[0] === user)
    refuse(`That user is ${seat ? `${seat.name}’s only player` : 'the umpire'}. Use ${slash('/game handover')}.`);
  const name = seat ? `that player of ${seat.name}` : 'that assistant';
  const wish = `remove ${seat ? `one of ${seat.name}’s players` : 'an assistant umpire'}`;
  if (!hasConsent(session, powers.dismiss(session, { name, users: [user] }), wish)) return;
  session.tell('everyone', { headline: `${seat ? playerIn(seat) : 'An assistant umpire'} is removed` });
  standDown(game, user);
}

/** Gives units to one of their seat's holders, or with no user back to the whole team. */
export function giveUnits(session: Session, typed: string, to: UserId | undefined): void {
  const { game, table } = session;
  const names = typed.split(';').filter((name) => name.trim());
  const units = [...new Set(names.map((name) => ownUnit(table, name.trim())))];
  const seat = game.seats.find(({ name }) => name === units[0]?.seat) ?? refuse('Name a unit.');
  if (units.some((unit) => unit.seat !== seat.name)) refuse('Give the units of one seat at a time.');
  if (to !== undefined && !seat.holders.includes(to))
    refuse(`That user does not play ${seat.name}. Invite them with ${slash('/team add')}.`);
  const onShow = tableOf(session, ONLOOKER).view.units.filter(({ id }) => units.some((unit) => unit.id === id));
  const given = (some: readonly Unit[]): string =>
    `${listed(some.map(({ name }) => name)) || 'units'} to ${to ? 'one of its players' : 'the whole team'}`;
  const owners = units.flatMap((unit) => commanderOf(game, unit) ?? seat.holders.slice(0, 1));
  const needs = powers.giveUnits(
    session,
    seat,
    owners.filter((owner) => owner !== to && owner !== session.user),
  );
  const invitee = needs.length > 0 ? to : undefined;
  if (!hasConsent(session, needs, `give ${given(onShow)}`, { invitee, oneOfMany: true })) return;

  game.commanders ??= {};
  for (const { id } of units)
    if (to === undefined) delete game.commanders[id];
    else game.commanders[id] = to;
  if (onShow.length > 0) session.tell('everyone', { headline: `${seat.name} gives ${given(onShow)}` });
  session.replies.push(teamsReport(session, session.viewer));
}

/** Who plays what. Only a team, and the umpire, see how it has shared out its units. */
export function teamsReport(loaded: Loaded, viewer: Viewer): Report {
  const { game } = loaded;
  const { units } = tableOf(loaded, viewer).view;
  const sections = game.seats.filter(isHeld).map(({ name, holders }) => {
    const known = units.filter(({ seat }) => seat === name && speaksFor(viewer, name));
    const unitsOf = (user: UserId | undefined): string =>
      listed(known.filter((unit) => commanderOf(game, unit) === user).map((unit) => unit.name));
    const shared = holders.length > 1 ? unitsOf(undefined) : '';
    return {
      title: `${name}: ${plural(holders.length, 'player')}`,
      lines: [
        ...holders.map((user) => [userMention(user), unitsOf(user)].filter(Boolean).join(': ')),
        ...(shared ? [`Shared: ${shared}`] : []),
      ],
    };
  });
  return {
    headline: 'Teams',
    reasons: [
      ...(game.alliances ?? []).map((allies) => `Allies: ${listed(allies)}`),
      ...(hasUmpire(game) ? [`Umpired by ${listed(game.umpires.map(userMention))}`] : []),
    ],
    sections,
  };
}
