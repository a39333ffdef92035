import type { Kit, Play } from '../engine/contract/table.ts';
import type { SeatId } from '../engine/facts.ts';
import { byNearness, inRange, type Point } from '../geometry/points.ts';
import type { Section } from '../report/report.ts';
import { plural, strong } from '../report/text.ts';

export interface Tally {
  seat: SeatId;
  /** `what` is plural, such as "Objectives held". Each is worth 1 unless `each` says otherwise. */
  items: readonly { what: string; count: number; each?: number }[];
}

export const pointsOf = ({ items }: Tally): number => items.reduce((sum, { count, each = 1 }) => sum + count * each, 0);

/** The side with the unit nearest to an objective and within reach of it. A tie between sides leaves it unheld. */
export function holderOf(
  objective: Point,
  units: readonly (Point & { seat: SeatId })[],
  reach: number,
): SeatId | undefined {
  const [closest = []] = byNearness(
    objective,
    units.filter((unit) => inRange(objective, unit, reach)),
  );
  const seat = closest[0]?.seat;
  return closest.every((unit) => unit.seat === seat) ? seat : undefined;
}

/** The score, for `/game status` and the result. */
export function scoreSection(tallies: readonly Tally[]): Section {
  const lines = tallies.map((tally) => {
    const items = tally.items
      .filter(({ count }) => count !== 0)
      .map(({ what, count, each = 1 }) => `${what}: ${count}${each === 1 ? '' : ` × ${each}`}`);
    return [`${strong(tally.seat)}: ${plural(pointsOf(tally), 'point')}`, ...items].join(' · ');
  });
  return { title: 'Score', lines };
}

/** Tells everyone the result and ends the game. The most points win, unless the rules name a `winner`. */
export function finishGame<K extends Kit>(
  play: Play<K>,
  tallies: readonly Tally[],
  why: string,
  winner?: SeatId,
): void {
  const scores = tallies.map((tally) => ({ seat: tally.seat, points: pointsOf(tally) }));
  const points = scores.map((score) => score.points).sort((a, b) => b - a);
  const winners = winner ? [winner] : scores.filter((score) => score.points === points[0]).map(({ seat }) => seat);
  const onPoints = winners.length > 1 ? `A draw at ${points[0]} each` : `${winners[0]} wins by ${points.join(' to ')}`;
  play.tell('everyone', {
    headline: winner ? `${winner} wins` : onPoints,
    reasons: [why],
    sections: [scoreSection(tallies)],
    tone: 'good',
  });
  play.finish({ winners, scores });
}
