import type { SeatId } from '../../../engine/facts.ts';
import { flag, required, seatName } from '../../../engine/inputs.ts';
import { actingSeat, ownUnit } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Report } from '../../../report/report.ts';
import { listed, percent } from '../../../report/text.ts';
import { groundMove } from '../../../tabletop/ground-move.ts';
import type { Overlay } from '../../../tabletop/overlays.ts';
import { opponentOf, scenarioOf } from '../../../tabletop/scenario.ts';
import { carrierOf, isOnTable, orderOf, requireAlive } from '../detachments.ts';
import { type EpicPlay, type EpicTable, move } from '../kit.ts';
import { type Activation, activate, activationOf, routeHeadline } from '../map/activation.ts';
import { open } from '../map/layout.ts';
import { bestOf, duelChances, killChance, threats } from '../map/prospects.ts';
import { GO_FIELDS, type GoInput, passing } from '../map/route.ts';
import { beginMovement } from '../map/sequence.ts';
import { handOver, isFirePhase, mustMove, mustMoveNow, PHASE_NAMES, requireGo, unmoved } from '../map/turn-order.ts';
import { whyStuck } from '../moving.ts';
import { actingOrder } from '../orders.ts';
import { type Board, type Detachment, editPlan } from '../state.ts';
import { cm, isAirborne, isFlyer, isFlyingThruster, KINDS, ORDER_NAMES, type UnitOrder } from '../terms.ts';
import { sightingLine } from '../volleys.ts';

/** Whether its order, which its own seat can see, leaves a unit anything to do in the Movement phase. */
export function mayStir(board: Board, unit: Detachment): boolean {
  const order = orderOf(board, unit);
  if (unit.carrier !== null || unit.reserve) return true;
  if (isFlyer(unit)) return isAirborne(unit) || order === 'first-fire';
  return order !== 'first-fire' && unit.profile.move > 0 && unit.spent < 1;
}

function refuseUnflown(units: readonly Detachment[]): void {
  if (units.length > 0) refuse(`${listed(units.map(({ name }) => name))} must fly before your side finishes moving.`);
}

/** A reserve's order is plain from the move that it is given. */
export function orderFor(table: EpicTable, unit: Detachment, input: GoInput): UnitOrder {
  const implied = input.charge !== undefined ? 'charge' : input.elevation === 'ground' ? 'first-fire' : 'advance';
  const unordered = unit.reserve && !orderOf(table.view, unit);
  return actingOrder(table, unit, 'go', unordered ? { order: implied, ...input } : input);
}

function gatherGo(input: GoInput, table: EpicTable): { activation: Activation; input: GoInput; queued: boolean } {
  const { view } = table;
  const unit = requireAlive(ownUnit(table, input.unit));
  const { phase, active, done } = view.sequence;
  if (isFirePhase(view)) refuse(`Movement is over for this turn: the game is at ${PHASE_NAMES[phase]}.`);
  if (phase === 'movement' && done.includes(unit.seat)) refuse(`${unit.seat} has finished moving this turn.`);
  if (!unit.reserve && !unit.ordered && phase === 'orders')
    refuse(`Give ${unit.name} its order first, with /epic order.`);
  const stuck = whyStuck(view, unit);
  if (stuck) refuse(stuck);
  const transport = carrierOf(view, unit);
  if (transport && (!isOnTable(transport) || isAirborne(transport)))
    refuse(`${unit.name} is aboard ${transport.name}, which must land first. Jump troops drop with its jump-at:.`);
  const activation = activationOf(table, unit, orderFor(table, unit, input), input);
  if (input.last) refuseUnflown(mustMove(view, unit.seat).filter(({ id }) => id !== unit.id));
  return { activation, input: { ...input, unit: unit.id }, queued: phase !== 'movement' || active !== unit.seat };
}

function dogfightLines({ options }: EpicTable, { unit, foe }: Activation): string[] {
  if (!foe) return [];
  const shown = foe.order ? [foe.order === 'charge'] : isFlyingThruster(foe) ? [false, true] : [false];
  return shown.map((charges) => {
    const { wins, loses } = duelChances(unit, foe, charges, options);
    const supposing = shown.length > 1 ? `If ${foe.name} is ${charges ? '' : 'not '}on Charge, one` : 'One';
    return `${supposing} against one: wins ${percent(wins)}, loses ${percent(loses)}.`;
  });
}

function preview(table: EpicTable, activation: Activation, queued: boolean): Report {
  const { unit, start, course, shot, mover, elevation, changeAt } = activation;
  // Even the umpire's preview is worked out with every hidden order taken as First Fire.
  const dangers = threats({ ...table, view: { ...table.view, plans: [] } }, activation, false).flatMap(
    ({ enemy, shots }) => {
      const best = bestOf(shots);
      return best ? [{ enemy, volley: best.volley }] : [];
    },
  );
  const overlays = dangers.map(({ enemy, volley }): Overlay => {
    const radius = Math.max(...volley.sightings.map(({ verdict }) => (verdict.allowed ? verdict.reach : 0)));
    return { kind: 'ring', at: enemy.at, radius };
  });
  if (shot)
    overlays.push({ kind: 'arrow', from: passing(activation, shot.along).at, to: shot.target.at, label: 'fires' });
  const changes = elevation !== mover.elevation && changeAt > 0 && elevation !== 'ground';
  const lines = [
    `Order: ${ORDER_NAMES[mover.order]}.${changes ? ` Goes ${elevation} after ${cm(changeAt)}.` : ''}`,
    ...(shot
      ? [
          `Fires at ${shot.target.name} after ${cm(shot.along)}: ${percent(killChance(shot.volley))} to kill.`,
          ...shot.volley.sightings.map(sightingLine),
        ]
      : []),
    ...dogfightLines(table, activation),
    ...dangers.map(
      ({ enemy, volley }) =>
        `${enemy.name} could snap fire${enemy.order || enemy.kind === 'floater' ? '' : ', if on First Fire'}: up to ${percent(killChance(volley))} to kill.`,
    ),
  ];
  return {
    ...open.preview(table, { ...unit, start }, course, { lines, overlays, focus: shot ? [shot.target.at] : [] }),
    headline: routeHeadline(table, activation),
    next: queued ? 'It is not your go, so Confirm queues this move.' : undefined,
  };
}

function finishPhase(play: EpicPlay, seat: SeatId, what: string): void {
  play.state.sequence.done.push(seat);
  play.tell('everyone', { headline: `${seat} has finished ${what}` }, 'routine');
}

export const go = move({
  name: 'go',
  description: 'Move a unit on the bot’s table, or queue its move',
  only: 'map',
  discreet: true,
  inputs: GO_FIELDS,
  suggest: { to: open.suggest },
  gather: gatherGo,
  preview: ({ activation, queued }, table) => preview(table, activation, queued),
  apply({ activation, input, queued }, play) {
    const { state } = play;
    const { id, name, seat } = activation.unit;
    const plan = editPlan(state, seat);
    plan.queue = plan.queue.filter(({ unit }) => unit !== id);
    if (queued) {
      plan.queue.push(input);
      const reasons = ['It is made at your go. You are asked again if it is then illegal, or you have lost a model.'];
      play.tell([seat], { headline: `${name}’s move is queued`, reasons, tone: 'secret' });
      return;
    }
    activate(play, activation);
    const rest = unmoved(state, seat);
    const last = input.last ?? !rest.some((unit) => mayStir(state, unit));
    if (last && mustMove(state, seat).length === 0) finishPhase(play, seat, 'moving');
    handOver(play);
  },
});

export const pass = move({
  name: 'pass',
  description: 'Finish moving, or firing, in this phase',
  only: 'map',
  inputs: { seat: seatName('Yours by default') },
  gather(input, table) {
    const seat = actingSeat(table, input.seat);
    const moving = table.view.sequence.phase === 'movement';
    if (!moving && !isFirePhase(table.view)) refuse('There is nothing to pass on until the orders are in play.');
    requireGo(table, seat);
    if (moving) refuseUnflown(mustMoveNow(table.view, seat));
    return { seat, moving };
  },
  apply({ seat, moving }, play) {
    if (moving && mustMove(play.state, seat).length > 0)
      play.tell('everyone', { headline: `${seat} waits` }, 'routine');
    else finishPhase(play, seat, moving ? 'moving' : 'firing');
    handOver(play);
  },
});

export const chooseStart = move({
  name: 'start',
  description: 'Having won the initiative, move first or second',
  hidden: true,
  only: 'map',
  inputs: { first: required(flag('Move first')) },
  gather({ first }, table) {
    const { phase, active } = table.view.sequence;
    if (phase !== 'initiative') refuse('Who moves first is not in question now.');
    const seat = actingSeat(table, active);
    return first ? seat : opponentOf(scenarioOf(table), seat);
  },
  apply: (seat, play) => beginMovement(play, seat),
});

export const place = groundMove(open, {
  name: 'place',
  kinds: KINDS.filter((kind) => !isFlyer({ kind })),
  allowance: (_unit, { options }) =>
    options['free-ground-moves']
      ? undefined
      : refuse(
          'Ground units move on their orders, with /epic go. To move them freely, set the option free-ground-moves.',
        ),
  place(unit, pose) {
    unit.at = pose;
  },
});
