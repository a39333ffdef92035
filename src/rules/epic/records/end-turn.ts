import { listed, slash } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { EpicPlay } from '../kit.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { freshDoings, isAlive, isInert, isOnTable, opponentsOf } from './detachments.ts';
import { hindranceOf, pastThePost, scoreLine, talliesOf } from './scoring.ts';

/** A unit tests when it breaks, and again once it has spent a turn falling back. A supply dump has no nerve to lose. */
export function owesMorale(unit: Detachment): boolean {
  const hasFled = unit.overdue || (unit.moved && unit.order === 'fall-back');
  return isAlive(unit) && !isInert(unit) && (unit.nerve === 'shaken' || (unit.nerve === 'falling-back' && hasFled));
}

/** Clears the turn's orders and limits. A Thruster whose attackers it could not beat must wait for them to move. */
export function clearTurn(state: State): void {
  for (const unit of state.units) {
    unit.hindered = hindranceOf(state, unit);
    const attackers = isFlyingThruster(unit) && isOnTable(unit) ? opponentsOf(state, unit) : [];
    unit.waitsFor = attackers.filter(({ foe, fought }) => foe === unit.id && fought).map(({ id }) => id);
  }
  for (const unit of state.units) Object.assign(unit, freshDoings(unit.nerve === 'falling-back'));
  for (const plan of state.plans) plan.orders = {};
}

export const named = (units: readonly Detachment[], news: string): string[] =>
  units.length > 0 ? [`${news}: ${listed(units.map(({ name }) => name))}.`] : [];

/** The score, and whether it wins. On their own table the players say when the game is over. */
export function standings({ state, seats, options }: EpicPlay): string[] {
  const scores = talliesOf(state, seats, options);
  const winners = pastThePost(scores, options);
  const won = `${listed(winners)} reached the ${options['points-to-win']} points that win: ${slash('/game end')} records it.`;
  return [scoreLine(scores), ...(winners.length > 0 ? [won] : [])];
}

export function announceTurn(play: EpicPlay): void {
  const { state } = play;
  const those = (fits: (unit: Detachment) => boolean, news: string): string[] =>
    named(state.units.filter(isAlive).filter(fits), news);
  play.tell('everyone', {
    headline: `Turn ${play.turn}`,
    reasons: [
      ...standings(play),
      ...those(({ order }) => order === 'fall-back', 'Falling back'),
      ...those(({ waitsFor }) => waitsFor.length > 0, 'Moving after their attackers'),
      ...those(({ reserve }) => reserve, 'May come on from reserve'),
    ],
    choices: [button('Take an objective…', 'objective', {}, { form: ['name', 'unit'] })],
  });
}
