import { listed } from '../../report/text.ts';
import type { Result } from '../contract/table.ts';
import type { SeatId } from '../facts.ts';
import { allianceOf, type Game } from '../game.ts';

export type Winners = Pick<Result, 'winners' | 'together'>;

export const isDraw = ({ winners, together }: Winners): boolean => winners.length > 1 && !together;

/** Allies share what any of them gets, unless they have conceded. Leaders draw unless they are allies, or `agreed` to share. */
export function withAllies(game: Game, leaders: readonly SeatId[], as?: 'agreed'): Winners {
  const playsOn = (seat: SeatId): boolean => game.seats.some(({ name, conceded }) => name === seat && !conceded);
  const winners = [...new Set([...leaders, ...leaders.flatMap((seat) => allianceOf(game, seat)).filter(playsOn)])];
  const oneSide = winners.every((seat) => allianceOf(game, seat).includes(winners[0] ?? seat));
  return winners.length > 1 && (as === 'agreed' || oneSide) ? { winners, together: true } : { winners };
}

/** Such as `Red and Blue win together`. */
export const verdict = (result: Winners): string =>
  `${listed(result.winners)} ${isDraw(result) ? 'draw' : result.together ? 'win together' : 'wins'}`;
