import { opponentOf, optionName, refuse, type SeatId, scenarioOf, slash, unitById } from '../../toolkit.ts';
import { whyStuck } from '../actions/moving.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import { carrierOf, isOnTable, orderOf, unitsOf } from '../records/detachments.ts';
import { type Firer, segmentOf } from '../resolvers/targeting.ts';
import { type Body, isAirborne, isFlyer, isFlyingThruster, isLandedThruster } from '../resolvers/terms.ts';
import type { Detachment, Phase, State } from '../state.ts';
import { phaseOf } from '../state.ts';

export const PHASE_NAMES: Record<Phase['kind'], string> = {
  orders: 'Orders',
  initiative: 'Initiative',
  movement: 'Movement',
  'first-fire': 'First Fire',
  advance: 'Advance Fire',
};

export const isFirePhase = (state: State): boolean => ['first-fire', 'advance'].includes(phaseOf(state).kind);

export function requireGo({ view }: EpicTable, seat: SeatId): void {
  const doomed = view.units.find((unit) => unit.doomed);
  if (doomed) refuse(`The game waits for ${doomed.seat} to decide the fate of ${doomed.name}.`);
  if (phaseOf(view).seat !== seat)
    refuse(`It is ${phaseOf(view).seat}’s go. To leave a move for later, use ${slash('/orders queue')}.`);
}

/** One decision has been made, and the other side has the next. */
export function handOver(play: EpicPlay): void {
  const phase = phaseOf(play.state);
  phase.seat = opponentOf(scenarioOf(play), phase.seat);
}

export function shotTaken(play: EpicPlay): void {
  if (play.scenario && isFirePhase(play.state)) handOver(play);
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

/** Those that it can fly now. The rest wait for an attacker to move, and their side may pass without finishing. */
export const mustMoveNow = (state: State, seat: SeatId): Detachment[] =>
  mustMove(state, seat).filter((unit) => !whyStuck(state, unit));
