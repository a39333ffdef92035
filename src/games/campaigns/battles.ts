import type { Game, Seat, UserId } from '../../engine/game.ts';
import { survivors } from '../../engine/lifecycle/veterans.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { answerableFor, hasBeenPlayed } from '../../engine/people/insiders.ts';
import type { Battle, Campaign, Part } from './history.ts';

/** The last admitted player to have held the seat, so that handing it to an outsider dodges no loss. */
export function memberAt(game: Game, seat: Seat, { members }: Campaign): UserId | null {
  const admitted = (user: UserId | null): boolean => user === null || members.includes(user);
  const insiders = game.insiders.filter(({ user }) => admitted(user));
  return answerableFor({ ...game, insiders }, { ...seat, holders: seat.holders.filter(admitted) });
}

/** A bot that took over from a person may have been handed a lost game. */
export const hasBotOpponent = (game: Game): boolean =>
  game.seats.some((seat) => seat.bot && !hasBeenPlayed(game, seat));

/** What an ended game gives its campaign. A result needs an opponent, and only the rules award a win against bots. */
export function resultFor(loaded: Loaded, campaign: Campaign): Pick<Battle, 'parts' | 'veterans'> | undefined {
  const { game } = loaded;
  if (!game.ending?.result || game.ending.unofficial) return undefined;
  const { winners, scores } = game.ending.result;
  const forgotten = game.campaign?.forgotten ?? [];
  const parts = game.seats
    .filter((seat) => seat.bot || answerableFor(game, seat) !== null || [...winners, ...forgotten].includes(seat.name))
    .map(
      (seat): Part => ({
        seat: seat.name,
        user: memberAt(game, seat, campaign),
        outcome: !winners.includes(seat.name) ? 'lost' : winners.length > 1 ? 'drew' : 'won',
        points: scores.find((score) => score.seat === seat.name)?.points ?? null,
      }),
    );
  const [first, second] = parts.filter(({ seat, user }) => user !== null || forgotten.includes(seat));
  const againstBots = hasBotOpponent(game) && (game.ending.playedOut || first?.outcome === 'lost');
  if (!first || !(second || againstBots)) return undefined;
  return { parts, veterans: survivors(loaded, (seat) => parts.find((part) => part.seat === seat)?.user ?? null) };
}
