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

/** Objectives are taken before morale is tested, so it is the turn's order that counts. */
export function hindranceOf(state: State, unit: Detachment): Detachment['hindered'] {
  if (unit.order === 'fall-back') return 'falling back';
  return isEngaged(state, unit) ? 'in close combat' : undefined;
}

export function whyNoClaim(state: State, unit: Detachment, options: Options): string | undefined {
  if (!isOnTable(unit)) return `${does(unit.name, 'is', 'are')} not on the table.`;
  if (isFlyingThruster(unit) && !options['thrusters-hold-objectives'])
    return 'A flying Thruster cannot take an objective (our house rule).';
  // A claim made during the next orders is for the turn that has ended.
  const hindrance = state.agenda[0]?.kind === 'orders' ? unit.hindered : hindranceOf(state, unit);
  return hindrance && `A unit that ends the turn ${hindrance} cannot take an objective.`;
}
