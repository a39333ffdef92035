import { does, groundMove, optionName, ownUnit, refuse, slash, turnButton, unlessRefused } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { type Activation, activate, activationOf } from '../map/activation.ts';
import { open } from '../map/layout.ts';
import { previewGo } from '../map/preview.ts';
import type { GoInput } from '../map/route.ts';
import type { Going } from '../map/steering.ts';
import { carrierOf, isOnTable, orderOf, requireAlive } from '../records/detachments.ts';
import { isAirborne, isFlyer, isFlyingThruster, KINDS, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { phaseOf } from '../state.ts';
import { finishPhase, handOver, mustMove, PHASE_NAMES, refuseUnflown, requireGo } from '../turn-order.ts';
import { button, move } from './inputs.ts';
import { whyStuck } from './moving.ts';
import { actingOrder } from './order-rules.ts';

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
    handOver(play, seat);
  },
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
