import { slash } from '../../report/text.ts';
import type { Fact } from '../facts.ts';
import { type Game, holdersOf } from '../game.ts';

/** A player who leaves a seat can still read its room, or one that it has asked for. An ended game frees its rooms for the next. */
export function closeRooms({ game, facts }: { game: Game; facts: Fact[] }, before: Game): void {
  for (const seat of game.seats) {
    const left = holdersOf(before, seat.name).some((user) => !seat.holders.includes(user));
    if (left)
      game.requests = game.requests.filter(
        ({ order }) => order.command !== 'room confirm' || order.input.seat !== seat.name,
      );
    if (!seat.room) continue;
    if (left || game.ending) seat.room = undefined;
    if (!left) continue;
    const reasons = [
      `A player has left the seat. Shut them out of the room, and then use ${slash('/room link')} there.`,
    ];
    facts.push({ audience: 'everyone', report: { headline: `${seat.name}’s secrets go by DM again`, reasons } });
  }
}
