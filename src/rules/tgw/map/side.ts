import type { Action } from '../../../engine/actions.ts';
import type { SeatId } from '../../../engine/facts.ts';
import { oneOf, seatName } from '../../../engine/inputs.ts';
import { actingSeat } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { groundMove } from '../../../tabletop/ground-move.ts';
import { refuseLost } from '../aircraft.ts';
import { requireTurn } from '../clock.ts';
import { move, type TgwKit } from '../kit.ts';
import { HANDLINGS, type StandingOrders } from '../state.ts';
import { open } from './layout.ts';
import { ordersOf } from './sequence.ts';

const moveTroops = groundMove(open, {
  name: 'move',
  kinds: ['troops'],
  allowance(unit, table) {
    refuseLost(unit);
    requireTurn(table, unit, 'move');
    if (unit.kind !== 'troops' || table.options['ground-war']) return undefined;
    if (unit.pinned !== 'no') refuse(`${unit.name} is pinned, and may not move this turn.`);
    if (unit.moved || unit.fired) refuse(`${unit.name} has already ${unit.moved ? 'moved' : 'fired'} this turn.`);
    return table.options['troop-move'];
  },
  place: (unit, pose) => Object.assign(unit, { pose, moved: true }),
});

const done = move({
  name: 'done',
  description: 'End your turn on the map',
  only: 'map',
  inputs: {},
  gather(_input, table): SeatId {
    const seat = actingSeat(table, table.viewer.seats.length === 1 ? undefined : table.view.sequence?.active);
    requireTurn(table, { seat }, 'end');
    return seat;
  },
  apply(seat, play) {
    if (play.state.sequence) play.state.sequence.finished = true;
    play.tell('everyone', { headline: `${seat} ends turn ${play.turn}` }, 'routine');
  },
});

const HANDLED: Record<keyof StandingOrders, Record<StandingOrders['flying'], string>> = {
  flying: { ask: 'You fly each aircraft', auto: 'The autopilot flies your aircraft' },
  attacks: { ask: 'You choose each attack from the air', auto: 'Aircrew make their best attacks unasked' },
  troops: { ask: 'The game waits for your troops’ orders each turn', auto: 'Troops fire at the best target unasked' },
};

const standingOrders = move({
  name: 'standing',
  description: 'Say what the bot may do for you',
  only: 'map',
  inputs: {
    flying: oneOf('Aircraft’s moves', HANDLINGS),
    attacks: oneOf('Attacks from the air', HANDLINGS),
    troops: oneOf('Ground fire', HANDLINGS),
    seat: seatName('Yours by default'),
  },
  gather({ seat: typed, ...changes }, table) {
    const seat = actingSeat(table, typed);
    return { seat, standing: { ...ordersOf(table, seat), ...changes } };
  },
  apply({ seat, standing }, play) {
    if (play.state.sequence) play.state.sequence.orders[seat] = standing;
    const reasons = (['flying', 'attacks', 'troops'] as const).map((what) => HANDLED[what][standing[what]]);
    play.tell('everyone', { headline: `${seat}’s standing orders`, reasons });
  },
});

export const SIDE_ACTIONS: Action<TgwKit>[] = [moveTroops, done, standingOrders];
