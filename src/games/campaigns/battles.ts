import type { Unit } from '../../engine/contract/table.ts';
import { allianceOf, commanderOf, type Game, type Seat, type UserId } from '../../engine/game.ts';
import { isDraw } from '../../engine/lifecycle/results.ts';
import { survivors } from '../../engine/lifecycle/veterans.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { answerableFor, hasBeenPlayed, teamOf } from '../../engine/people/insiders.ts';
import type { Battle, Campaign, Part } from './history.ts';

/** The last admitted player to have held the seat, so that handing it to an outsider dodges no loss. */
function lastMemberAt(game: Game, seat: Seat, { members }: Campaign): UserId | null {
  const admitted = (user: UserId | null): boolean => user === null || members.includes(user);
  const insiders = game.insiders.filter(({ user }) => admitted(user));
  return answerableFor({ ...game, insiders }, { ...seat, holders: seat.holders.filter(admitted) });
}

/** The admitted players who share the seat's result. */
export function membersAt(game: Game, seat: Seat, campaign: Campaign): UserId[] {
  const team = teamOf(game, seat).filter((user) => campaign.members.includes(user));
  return [...new Set([...team, lastMemberAt(game, seat, campaign) ?? []].flat())];
}

/** A bot that took over from a person may have been handed a lost game. */
export const hasBotOpponent = (game: Game): boolean =>
  game.seats.some((seat) => seat.bot && !hasBeenPlayed(game, seat));

/** What an ended game gives its campaign. A result needs an opponent, and only the rules award a win against bots. */
export function resultFor(loaded: Loaded, campaign: Campaign): Pick<Battle, 'parts' | 'veterans'> | undefined {
  const { game } = loaded;
  if (!game.ending?.result || game.ending.unofficial) return undefined;
  const { result, playedOut } = game.ending;
  const { winners, scores } = result;
  const forgotten = game.campaign?.forgotten ?? [];
  const parts = game.seats
    .filter((seat) => seat.bot || answerableFor(game, seat) !== null || [...winners, ...forgotten].includes(seat.name))
    .flatMap((seat) => {
      const members = membersAt(game, seat, campaign);
      return (members.length > 0 ? members : [null]).map(
        (user): Part => ({
          seat: seat.name,
          user,
          outcome: !winners.includes(seat.name) ? 'lost' : isDraw(result) ? 'drew' : 'won',
          points: scores.find((score) => score.seat === seat.name)?.points ?? null,
        }),
      );
    });
  const [first, ...others] = parts.filter(({ seat, user }) => user !== null || forgotten.includes(seat));
  if (!first) return undefined;
  // Neither a teammate nor a fellow winner is an opponent, and a draw is not had with an ally.
  const side = first.outcome === 'won' ? winners : allianceOf(game, first.seat);
  const opposed = others.some(({ seat }) => !side.includes(seat));
  const againstBots = hasBotOpponent(game) && (playedOut || first.outcome === 'lost');
  if (!opposed && !againstBots) return undefined;
  const playerOf = (unit: Unit): UserId | null => {
    const team = parts.filter(({ seat }) => seat === unit.seat).map(({ user }) => user);
    return team.find((user) => user === commanderOf(game, unit)) ?? team[0] ?? null;
  };
  return { parts, veterans: survivors(loaded, playerOf) };
}
