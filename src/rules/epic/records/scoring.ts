import { does, pointsOf, type SeatId, type Tally } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { isBroken } from '../resolvers/morale.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { isEngaged, isOnTable } from './detachments.ts';

export function talliesOf(state: State, seats: readonly SeatId[], options: Options): Tally[] {
  return seats.map((seat) => {
    const objectives = state.objectives.filter((objective) => objective.seat === seat).length;
    const broken = state.units.filter((unit) => unit.seat !== seat && isBroken(unit, options));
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

export function whyNoClaim(state: State, unit: Detachment, options: Options): string | undefined {
  if (!isOnTable(unit)) return `${does(unit.name, 'is', 'are')} not on the table.`;
  if (isFlyingThruster(unit) && !options['thrusters-hold-objectives'])
    return 'A flying Thruster cannot take an objective (our house rule).';
  if (unit.nerve === 'falling-back') return 'A unit that is falling back cannot take an objective.';
  return isEngaged(state, unit) ? 'A unit in close combat cannot take an objective.' : undefined;
}
