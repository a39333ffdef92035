import { listed, slash } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { EpicPlay } from '../kit.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { freshDoings, isAlive, isInert, isOnTable, opponentsOf } from './detachments.ts';
import { pastThePost, scoreLine, talliesOf } from './scoring.ts';

/** A unit tests when it breaks, and again once it has spent a turn falling back. A supply dump has no nerve to lose. */
export function owesMorale(unit: Detachment): boolean {
  const hasFled = unit.overdue || (unit.moved && unit.order === 'fall-back');
  return isAlive(unit) && !isInert(unit) && (unit.nerve === 'shaken' || (unit.nerve === 'falling-back' && hasFled));
}

/** Clears the turn's orders and limits. A Thruster whose attackers it could not beat must wait for them to move. */
export function clearTurn(state: State): void {
  for (const unit of state.units) {
    const attackers = isFlyingThruster(unit) && isOnTable(unit) ? opponentsOf(state, unit) : [];
    unit.waitsFor = attackers.filter(({ foe, fought }) => foe === unit.id && fought).map(({ id }) => id);
  }
  for (const unit of state.units) Object.assign(unit, freshDoings(unit.nerve === 'falling-back'));
  for (const plan of state.plans) plan.orders = {};
}

export const named = (units: readonly Detachment[], news: string): string[] =>
  units.length > 0 ? [`${news}: ${listed(units.map(({ name }) => name))}.`] : [];

/** On the players' own table they see to the objectives, and say when the game is over. */
export function announceTurn(play: EpicPlay): void {
  const { state, options } = play;
  const scores = talliesOf(state, play.seats, options);
  const winners = pastThePost(scores, options);
  const those = (fits: (unit: Detachment) => boolean, news: string): string[] =>
    named(state.units.filter(isAlive).filter(fits), news);
  const won = `${listed(winners)} reached the ${options['points-to-win']} points that win: ${slash('/game end')} records it.`;
  play.tell('everyone', {
    headline: `Turn ${play.turn}`,
    reasons: [
      scoreLine(scores),
      ...(winners.length > 0 ? [won] : []),
      ...those(({ order }) => order === 'fall-back', 'Falling back'),
      ...those(({ waitsFor }) => waitsFor.length > 0, 'Moving after their attackers'),
      ...those(({ reserve }) => reserve, 'May come on from reserve'),
    ],
    choices: [button('Take an objective…', 'objective', {}, { form: ['name', 'unit'] })],
  });
}
