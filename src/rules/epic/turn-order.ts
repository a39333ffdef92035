import { listed, optionName, refuse, type SeatId, slash, speaksFor, unitById } from '../toolkit.ts';
import { whyStuck } from './actions/moving.ts';
import type { EpicPlay, EpicTable } from './kit.ts';
import { carrierOf, isOnTable, orderOf, unitsOf } from './records/detachments.ts';
import { type Firer, segmentOf } from './resolvers/targeting.ts';
import { type Body, isAirborne, isFlyer, isFlyingThruster, isLandedThruster } from './resolvers/terms.ts';
import type { Detachment, State, Step } from './state.ts';
import { phaseOf } from './state.ts';

export const PHASE_NAMES: Record<Step['kind'], string> = {
  orders: 'Orders',
  initiative: 'Initiative',
  'roll-initiative': 'Initiative',
  movement: 'Movement',
  snap: 'Movement',
  strafe: 'Movement',
  arrive: 'Movement',
  reveal: 'Movement',
  'first-fire': 'First Fire',
  combat: 'Close combat',
  advance: 'Advance Fire',
  morale: 'End phase',
  end: 'End phase',
};

export const isFirePhase = ({ agenda }: State): boolean => ['first-fire', 'advance'].includes(agenda[0]?.kind ?? '');

export const rivalOf = ({ seats }: Pick<EpicTable, 'seats'>, seat: SeatId): SeatId =>
  seats.find((other) => other !== seat) ?? seat;

/** On the players' own table, somebody who types for both sides may enter their goes in any order. */
export function hasGo({ view, viewer, scenario }: EpicTable, seat: SeatId): boolean {
  const { seat: active, done } = phaseOf(view);
  return !done.includes(seat) && (active === seat || (!scenario && speaksFor(viewer, active)));
}

export function requireGo(table: EpicTable, seat: SeatId): void {
  const doomed = table.view.units.find((unit) => unit.doomed);
  if (doomed) refuse(`The game waits for ${doomed.seat} to decide the fate of ${doomed.name}.`);
  const later = table.scenario ? ` To leave a move for later, use ${slash('/orders queue')}.` : '';
  if (!hasGo(table, seat)) refuse(`It is ${phaseOf(table.view).seat}’s go.${later}`);
}

/** A seat has made one decision, and the other side has the next. */
export function handOver(play: EpicPlay, seat: SeatId): void {
  phaseOf(play.state).seat = rivalOf(play, seat);
}

export function finishPhase(play: EpicPlay, seat: SeatId, what: string): void {
  phaseOf(play.state).done.push(seat);
  play.tell('everyone', { headline: `${seat} has finished ${what}` }, 'routine');
}

export function shotTaken(play: EpicPlay, firer: Detachment | undefined): void {
  if (firer && isFirePhase(play.state)) handOver(play, firer.seat);
}

/** Section 5B lets a unit on First Fire keep its shot at a flyer for Advance Fire. */
export function firesNow(state: State, firer: Firer, target: Body): boolean {
  const { kind } = phaseOf(state);
  const segment = segmentOf(firer);
  return segment === kind || (segment === 'first-fire' && kind === 'advance' && isFlyer(target));
}

export function checkFiringTurn(table: EpicTable, firer: Firer & { id?: string }, target: Body, snap: boolean): void {
  if (firer.id === undefined)
    refuse(`On the bot’s table, name both the ${optionName('firer')} and the ${optionName('target')}.`);
  if (snap) refuse(`On the bot’s table, snap fire follows each unit’s policy. Set it with ${slash('/epic standing')}.`);
  const segment = segmentOf(firer);
  if (segment === 'flight')
    refuse(`A Thruster on Advance fires during its move. Give ${optionName('target')} with ${slash('/epic go')}.`);
  if (!firesNow(table.view, firer, target))
    refuse(
      `That unit fires in the ${PHASE_NAMES[segment]} segment, and the game is at ${PHASE_NAMES[phaseOf(table.view).kind]}.`,
    );
  requireGo(table, unitById(table.view, firer.id).seat);
}

/** The units that could be activated now, as far as anyone can see. */
export function unmoved(state: State, seat: SeatId): Detachment[] {
  return unitsOf(state, seat).filter((unit) => {
    const transport = carrierOf(state, unit);
    const able = transport ? isOnTable(transport) && !isAirborne(transport) : isFlyer(unit) || unit.profile.move > 0;
    return able && !whyStuck(state, unit);
  });
}

/** The seat's Thrusters that must still fly, or take off, before it can finish moving. */
export function mustMove(state: State, seat: SeatId): Detachment[] {
  const flies = (unit: Detachment): boolean =>
    isFlyingThruster(unit) || (isLandedThruster(unit) && orderOf(state, unit) === 'first-fire');
  return unitsOf(state, seat).filter((unit) => isOnTable(unit) && !unit.moved && flies(unit));
}

export function refuseUnflown(units: readonly Detachment[]): void {
  if (units.length > 0) refuse(`${listed(units.map(({ name }) => name))} must fly before your side finishes moving.`);
}

/** Those that it can fly now. The rest wait for an attacker to move, and their side may pass without finishing. */
export const mustMoveNow = (state: State, seat: SeatId): Detachment[] =>
  mustMove(state, seat).filter((unit) => !whyStuck(state, unit));
