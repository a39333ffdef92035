import { listed, slash } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { EpicPlay } from '../kit.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { freshDoings, isAlive, isInert, isOnTable, opponentsOf } from './detachments.ts';
import { pastThePost, scoreLine, talliesOf } from './scoring.ts';

/** A unit tests when it breaks, and again once it has spent a turn falling back. A supply dump has no nerve to lose. */
export function owesMorale(unit: Detachment, turnIsOver = unit.moved): boolean {
  const hasFled = unit.overdue || (turnIsOver && unit.order === 'fall-back');
  return isAlive(unit) && !isInert(unit) && (unit.nerve === 'shaken' || (unit.nerve === 'falling-back' && hasFled));
}

/** Clears the turn's orders and limits. A Thruster whose attackers it could not beat must wait for them to move. */
export function clearTurn(state: State): void {
  for (const unit of state.units) {
    unit.overdue = owesMorale(unit, true);
    const attackers = isFlyingThruster(unit) && isOnTable(unit) ? opponentsOf(state, unit) : [];
    unit.waitsFor = attackers.filter(({ foe, fought }) => foe === unit.id && fought).map(({ id }) => id);
  }
  for (const unit of state.units) Object.assign(unit, freshDoings(unit.nerve === 'falling-back'));
  for (const plan of state.plans) plan.orders = {};
}

const MOST_BUTTONS = 10;

/** `/game done` on the players' own table. */
export function endTurn(play: EpicPlay): void {
  const { state, options } = play;
  const idle = state.units.filter((unit) => isOnTable(unit) && isFlyingThruster(unit) && !unit.moved);
  clearTurn(state);
  const owing = state.units.filter(({ overdue }) => overdue);
  const scores = talliesOf(state, play.seats, options);
  const named = (units: readonly Detachment[], news: string): string[] =>
    units.length > 0 ? [`${news}: ${listed(units.map(({ name }) => name))}.`] : [];
  const winners = pastThePost(scores, options);
  play.tell('everyone', {
    headline: scoreLine(scores),
    reasons: [
      ...(winners.length > 0 ? [`${listed(winners)} reached the ${options['points-to-win']} points that win.`] : []),
      ...named(owing, 'Morale tests due'),
      ...named(idle, 'Thrusters must fly every turn, and no move was entered for'),
      ...named(
        state.units.filter((unit) => isAlive(unit) && unit.order === 'fall-back'),
        'Falling back',
      ),
      ...named(
        state.units.filter(({ waitsFor }) => waitsFor.length > 0),
        'Moving after their attackers',
      ),
      ...named(
        state.units.filter((unit) => isAlive(unit) && unit.reserve),
        'May come on from reserve',
      ),
    ],
    next: `Secret orders with ${slash('/epic order')}, then initiative.`,
    choices: [
      ...owing.slice(0, MOST_BUTTONS).map(({ id, name }) => button(`Morale: ${name}`, 'morale', { unit: id })),
      button('Roll initiative', 'initiative', {}),
    ],
  });
}
