import type { Fact, SeatId } from '../../engine/facts.ts';
import { hears, seatViewer, UMPIRE } from '../../engine/facts.ts';
import {
  type Game,
  hasUmpire,
  holdersOf,
  isEmpty,
  isTypist,
  isUmpire,
  seatOf,
  type UserId,
} from '../../engine/game.ts';
import type { Head, OwedMessage } from '../storage/records.ts';

/**
 * Who answers for a role. For an empty one it is the umpire, who can act for it; or else the host, who can fill it; or
 * if the host has gone too, the players.
 */
export function mindersOf(game: Game, role: SeatId): UserId[] {
  const { host, umpires, seats, insiders } = game;
  const empty = role === UMPIRE ? !hasUmpire(game) : seats.some((seat) => seat.name === role && isEmpty(seat));
  if (!empty) return holdersOf(game, role);
  if (hasUmpire(game)) return umpires.slice(0, 1);
  const players = seats.flatMap(({ holders, conceded }) => (conceded ? [] : holders));
  if (host === null) return players;
  const hasLeft = insiders.some(({ user }) => user === host) && !seatOf(game, host) && !isTypist(game, host);
  return hasLeft && players.length > 0 ? players : [host];
}

/** Who is pinged for a role: of a team, those whom its waits have called on. */
export function pingedFor({ game, waits }: Head, role: SeatId): UserId[] {
  const called = waits.flatMap((wait) => ('seat' in wait && wait.seat === role && wait.called) || []);
  return called.length > 0 ? called : mindersOf(game, role);
}

/** What is still owed must not name somebody who has left, and may have asked to be forgotten. */
export function withoutLeavers(game: Game, message: OwedMessage): OwedMessage {
  const { unseated, only } = message;
  return {
    ...message,
    ...(unseated && { unseated: unseated.filter((user) => game.players.includes(user)) }),
    ...(only && { only: only.filter((user) => seatOf(game, user) || isUmpire(game, user)) }),
  };
}

/** A message for each seat, and the umpire, with a secret worth a DM. A lone umpire who gave the order is answered directly. */
export function secretMessages(game: Game, facts: readonly Fact[], by: SeatId | null, stem: string): OwedMessage[] {
  const secrets = facts.filter(({ audience, routine }) => audience !== 'everyone' && !routine);
  if (secrets.length === 0) return [];
  const open = facts.some(({ audience }) => audience === 'everyone');
  return [...game.seats.map(({ name }) => name), ...(by === UMPIRE && game.umpires.length < 2 ? [] : [UMPIRE])].flatMap(
    (to, index) => {
      const theirs = secrets.filter(({ audience }) => hears(seatViewer(to), audience));
      if (theirs.length === 0 || holdersOf(game, to).length === 0) return [];
      const announced = open && to !== by && to !== UMPIRE && theirs.some(({ unannounced }) => !unannounced);
      return {
        id: `${stem}.${index}`,
        to,
        facts: theirs.map(({ report }) => ({ report })),
        announced,
        fromUmpire: by === UMPIRE || (hasUmpire(game) && to !== by && theirs.some(({ kept }) => kept)),
      };
    },
  );
}
