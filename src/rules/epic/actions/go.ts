import type { SeatId } from '../../toolkit.ts';
import {
  actingSeat,
  does,
  groundMove,
  listed,
  opponentOf,
  optionName,
  ownUnit,
  refuse,
  scenarioOf,
  slash,
  turnButton,
  unlessRefused,
} from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import { type Activation, activate, activationOf } from '../map/activation.ts';
import { open } from '../map/layout.ts';
import { previewGo } from '../map/preview.ts';
import type { GoInput } from '../map/route.ts';
import { beginMovement } from '../map/sequence.ts';
import type { Going } from '../map/steering.ts';
import { handOver, isFirePhase, mustMove, mustMoveNow, PHASE_NAMES, requireGo } from '../map/turn-order.ts';
import { carrierOf, isOnTable, orderOf, requireAlive } from '../records/detachments.ts';
import { isAirborne, isFlyer, isFlyingThruster, KINDS, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { phaseOf } from '../state.ts';
import { button, move } from './inputs.ts';
import { whyStuck } from './moving.ts';
import { actingOrder } from './order-rules.ts';

function refuseUnflown(units: readonly Detachment[]): void {
  if (units.length > 0) refuse(`${listed(units.map(({ name }) => name))} must fly before your side finishes moving.`);
}

/** A reserve's order is plain from the move that it is given. */
function orderFor(table: EpicTable, unit: Detachment, input: GoInput): UnitOrder {
  const implied = input.charge !== undefined ? 'charge' : input.elevation === 'ground' ? 'first-fire' : 'advance';
  const unordered = unit.reserve && !orderOf(table.view, unit);
  return actingOrder(table, unit, unordered ? { order: implied, ...input } : input, (label, order) =>
    button(label, 'go', { ...input, order }),
  );
}

/** A Thruster that is sent to an enemy fires at it on the way, if it can. */
function attackRun(table: EpicTable, unit: Detachment, order: UnitOrder, input: GoInput): Activation | undefined {
  if (input.to === undefined || input.target !== undefined || !isFlyingThruster(unit)) return undefined;
  const target = open.find(table, input.to).id;
  return target ? unlessRefused(() => activationOf(table, unit, order, { ...input, target })) : undefined;
}

function gatherGo(input: GoInput, table: EpicTable): Going {
  const { view } = table;
  const unit = requireAlive(ownUnit(table, input.unit));
  const { kind: phase, done } = phaseOf(view);
  if (phase !== 'movement')
    refuse(`Units move in the Movement phase, and the game is at ${PHASE_NAMES[phase]}.`, [turnButton()]);
  if (done.includes(unit.seat)) refuse(`${unit.seat} has finished moving this turn.`);
  requireGo(table, unit.seat);
  if (!isFlyer(unit) && unit.profile.move === 0 && unit.carrier === null) refuse(`${unit.name} cannot move.`);
  const stuck = whyStuck(view, unit);
  if (stuck) refuse(stuck);
  const transport = carrierOf(view, unit);
  if (transport && (!isOnTable(transport) || isAirborne(transport)))
    refuse(
      `${does(unit.name, 'is', 'are')} aboard ${transport.name}, which must land first. Jump troops drop with its ${optionName('jump-at')}.`,
    );
  const order = orderFor(table, unit, input);
  const activation = attackRun(table, unit, order, input) ?? activationOf(table, unit, order, input);
  if (input.last) refuseUnflown(mustMove(view, unit.seat).filter(({ id }) => id !== unit.id));
  return { activation, input: { ...input, unit: unit.id } };
}

function finishPhase(play: EpicPlay, seat: SeatId, what: string): void {
  phaseOf(play.state).done.push(seat);
  play.tell('everyone', { headline: `${seat} has finished ${what}` }, 'routine');
}

export const go = move('go', {
  description: 'Move a unit on the bot’s table',
  only: 'map',
  suggest: { to: open.suggest },
  gather: gatherGo,
  preview: previewGo,
  apply({ activation, input }, play) {
    const { state } = play;
    const { seat } = activation.unit;
    activate(play, activation);
    if (input.last && mustMove(state, seat).length === 0) finishPhase(play, seat, 'moving');
    handOver(play);
  },
});

export const pass = move('pass', {
  description: 'Finish moving, or firing, in this phase',
  only: 'map',
  gather(input, table) {
    const seat = actingSeat(table, input.seat);
    const moving = phaseOf(table.view).kind === 'movement';
    if (!moving && !isFirePhase(table.view)) refuse('There is nothing to pass on until the orders are in play.');
    if (phaseOf(table.view).done.includes(seat)) refuse(`${seat} has already finished this phase.`);
    // A side with nothing that it must fly may finish moving without waiting for its go.
    if (!moving || mustMove(table.view, seat).length > 0) requireGo(table, seat);
    if (moving) refuseUnflown(mustMoveNow(table.view, seat));
    return { seat, moving };
  },
  apply({ seat, moving }, play) {
    if (moving && mustMove(play.state, seat).length > 0)
      play.tell('everyone', { headline: `${seat} waits` }, 'routine');
    else finishPhase(play, seat, moving ? 'moving' : 'firing');
    if (phaseOf(play.state).seat === seat) handOver(play);
  },
});

export const chooseStart = move('start', {
  description: 'Having won the initiative, move first or second',
  hidden: true,
  only: 'map',
  gather({ first }, table) {
    const { kind: phase, seat: active } = phaseOf(table.view);
    if (phase !== 'initiative') refuse('Who moves first is not in question now.');
    const seat = actingSeat(table, active);
    return first ? seat : opponentOf(scenarioOf(table), seat);
  },
  apply: (seat, play) => beginMovement(play, seat),
});

export const place = groundMove(open, {
  ruleSet: 'epic',
  name: 'place',
  kinds: KINDS.filter((kind) => !isFlyer({ kind })),
  allowance: (_unit, { options }) =>
    options['free-ground-moves']
      ? undefined
      : refuse(
          `Ground units move on their orders, with ${slash('/epic go')}. To move them freely, set the option free-ground-moves.`,
        ),
  place(unit, pose) {
    unit.at = pose;
  },
});
