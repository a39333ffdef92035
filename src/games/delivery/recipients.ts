import type { Fact, SeatId } from '../../engine/facts.ts';
import { hears, seatViewer, UMPIRE } from '../../engine/facts.ts';
import { type Game, holdersOf, isEmpty, type UserId } from '../../engine/game.ts';
import type { OwedMessage } from '../storage/records.ts';

export function holderOf(game: Game, role: SeatId): UserId | null {
  return holdersOf(game, role)[0] ?? null;
}

/** Who is pinged for a role. For an empty seat it is the umpire, who can act for it, or else the host, who can fill it. */
export function minderOf(game: Game, role: SeatId): UserId | null {
  const empty = game.seats.some((seat) => seat.name === role && isEmpty(seat));
  return empty ? (game.umpires[0] ?? game.host) : holderOf(game, role);
}

/** A message for each seat, and the umpire, with a secret worth a DM. An umpire who gave the order is answered directly. */
export function secretMessages(game: Game, facts: readonly Fact[], by: SeatId | null, stem: string): OwedMessage[] {
  const secrets = facts.filter(({ audience, routine }) => audience !== 'everyone' && !routine);
  if (secrets.length === 0) return [];
  const open = facts.some(({ audience }) => audience === 'everyone');
  return [...game.seats.map(({ name }) => name), ...(by === UMPIRE ? [] : [UMPIRE])].flatMap((to, index) => {
    const theirs = secrets.filter(({ audience }) => hears(seatViewer(to), audience));
    if (theirs.length === 0 || holderOf(game, to) === null) return [];
    const announced = open && to !== by && to !== UMPIRE && theirs.some(({ unannounced }) => !unannounced);
    return {
      id: `${stem}.${index}`,
      to,
      facts: theirs.map(({ report }) => ({ report })),
      announced,
      fromUmpire: by === UMPIRE,
    };
  });
}
