import type { SeatId } from '../../engine/facts.ts';
import { pointsOf, type Tally } from '../../tabletop/scoring.ts';
import { isEngaged, isOnTable } from './detachments.ts';
import { isBroken } from './morale.ts';
import type { Options } from './options.ts';
import type { Board, Detachment } from './state.ts';
import { isFlyingThruster } from './terms.ts';

export function talliesOf(board: Board, seats: readonly SeatId[], options: Options): Tally[] {
  return seats.map((seat) => {
    const objectives = board.objectives.filter((objective) => objective.seat === seat).length;
    const broken = board.units.filter((unit) => unit.seat !== seat && isBroken(unit, options));
    const items = [
      { what: 'Objectives', count: objectives, each: options['objective-points'] },
      { what: 'Value of enemy units broken', count: broken.reduce((sum, unit) => sum + unit.profile.points, 0) },
    ];
    return { seat, items };
  });
}

export const scoreLine = (tallies: readonly Tally[]): string =>
  `Victory points: ${tallies.map((tally) => `${tally.seat} ${pointsOf(tally)}`).join(', ')}`;

export const pastThePost = (tallies: readonly Tally[], options: Options): SeatId[] =>
  tallies.filter((tally) => pointsOf(tally) >= options['points-to-win']).map(({ seat }) => seat);

export function whyNoClaim(board: Board, unit: Detachment, options: Options): string | undefined {
  if (!isOnTable(unit)) return `${unit.name} is not on the table.`;
  if (isFlyingThruster(unit) && !options['thrusters-hold-objectives'])
    return 'A flying Thruster cannot take an objective (our house rule).';
  if (unit.nerve === 'falling-back') return 'A unit that is falling back cannot take an objective.';
  return isEngaged(board, unit) ? 'A unit in close combat cannot take an objective.' : undefined;
}
