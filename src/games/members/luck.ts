import type { UserId } from '../../engine/game.ts';
import type { Rolls } from '../../engine/numbered-dice.ts';
import type { Report } from '../../report/report.ts';
import { plural, strong } from '../../report/text.ts';

/** A user's open rolls of one size of die, in one game. */
export interface Luck {
  user: UserId;
  sides: number;
  count: number;
  sum: number;
}

/** Bearings and stranger dice have no good or bad end. */
const COUNTED = [4, 6, 8, 10, 12, 20, 100];

export function withRolls(luck: readonly Luck[], user: UserId, { dice }: Rolls): Luck[] {
  const tallies = luck.map((tally) => ({ ...tally }));
  for (const [sides, face] of dice.filter(([size]) => COUNTED.includes(size))) {
    const tally = tallies.find((known) => known.user === user && known.sides === sides);
    if (tally) Object.assign(tally, { count: tally.count + 1, sum: tally.sum + face });
    else tallies.push({ user, sides, count: 1, sum: face });
  }
  return tallies;
}

export function luckReport(tallies: readonly Luck[], games: number): Report {
  const lines = COUNTED.flatMap((sides) => {
    const same = tallies.filter((tally) => tally.sides === sides);
    const count = same.reduce((total, tally) => total + tally.count, 0);
    if (count === 0) return [];
    const mean = same.reduce((total, tally) => total + tally.sum, 0) / count;
    const expected = (sides + 1) / 2;
    const spread = 1.96 * Math.sqrt((sides ** 2 - 1) / 12 / count);
    const range = [Math.max(1, expected - spread), Math.min(sides, expected + spread)]
      .map((end) => end.toFixed(2))
      .join(' to ');
    return `${strong(`d${sides}`)}: ${plural(count, 'roll')} averaging ${strong(mean.toFixed(2))}, against ${expected} expected. Fair dice average ${range} about 19 times in 20.`;
  });
  return {
    headline: lines.length > 0 ? 'Your luck' : 'You have rolled no open dice in a game here yet',
    reasons: lines,
    footnote: `The open dice that your own commands rolled, in your last ${plural(games, 'game')} on this server. Quick rolls are not kept`,
  };
}
