import { roleName, type SeatId, UMPIRE } from '../facts.ts';
import { type Game, holdersOf, isHeld, type Need, type Party, type Seat, type UserId } from '../game.ts';
import { answerableFor } from './insiders.ts';

export const HOST = 'host';

/** Whoever holds a seat, the umpire's role or the host's. It is a list, so that an empty role is no party. */
export function partyOf(game: Game, role: SeatId): Party[] {
  const users = role === HOST ? [game.host ?? []].flat() : holdersOf(game, role);
  return users.length > 0 ? [{ name: role === HOST ? 'the host' : roleName(role), users }] : [];
}

/** A seat's holder, or else its last player: leaving a seat does not give up its secrets or its result. */
export function stakeIn(game: Game, name: SeatId): Party[] {
  const seat = game.seats.find((each) => each.name === name);
  const last = seat && !isHeld(seat) ? answerableFor(game, seat) : null;
  return last === null ? partyOf(game, name) : [{ name: `${name}’s last player`, users: [last] }];
}

export const without = (parties: readonly Party[], user: UserId): Party[] =>
  parties.filter(({ users }) => !users.includes(user));

/** A voice for each user, for what no teammate may give away for another: a seat, its secrets or its result. */
export const oneByOne = (parties: readonly Party[]): Party[] =>
  parties.flatMap(({ name, users }) =>
    users.map((user) => ({ name: users.length > 1 ? `all of ${name}` : name, users: [user] })),
  );

/** How a fact names one of a seat's holders, at the start of a sentence. */
export const playerIn = ({ name, holders }: Seat): string =>
  holders.length > 1 ? `One of ${name}’s players` : `${name}’s player`;

export const umpireIn = ({ umpires }: Game, user: UserId): string =>
  umpires[0] === user ? 'The umpire' : 'An assistant umpire';

export const teammates = (game: Game, user: UserId): Party[] =>
  without(oneByOne(seated(game).filter(({ users }) => users.includes(user))), user);

/** The umpire without the assistants. */
export const chiefUmpire = (game: Game): Party[] =>
  partyOf(game, UMPIRE).map(({ name, users }) => ({ name, users: users.slice(0, 1) }));

export const seated = (game: Game): Party[] => game.seats.flatMap(({ name }) => partyOf(game, name));

/** Every player, those who have left included. */
export const stakeholders = (game: Game): Party[] => game.seats.flatMap(({ name }) => stakeIn(game, name));

/** The user's fellow players: those at the table, or if there are none, those who have left it. */
export function fellows(game: Game, user: UserId): Party[] {
  const present = without(seated(game), user);
  const answerable = game.seats.filter(({ bot }) => !bot || game.campaign).flatMap(({ name }) => stakeIn(game, name));
  return present.length > 0 ? present : without(answerable, user);
}

/** The consent of all the parties in any one of these groups. */
export const anyOf = (...groups: Party[][]): Need => ({ groups: groups.filter((group) => group.length > 0) });

/** The consent of each party, which is no need at all if there are none. */
export const eachOf = (parties: Party[]): Need[] => (parties.length > 0 ? [anyOf(parties)] : []);

export const usersOf = (parties: readonly Party[]): UserId[] => parties.flatMap(({ users }) => users);
