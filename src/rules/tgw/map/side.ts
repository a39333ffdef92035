import type { Action } from '../../../engine/actions.ts';
import { ONLOOKER, type SeatId } from '../../../engine/facts.ts';
import { hidden, oneOf, seatName } from '../../../engine/inputs.ts';
import { actingSeat } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { groundMove } from '../../../tabletop/ground-move.ts';
import { refuseLost } from '../aircraft.ts';
import { requireTurn } from '../clock.ts';
import { move, type TgwKit } from '../kit.ts';
import { HANDLINGS } from '../state.ts';
import { HANDLED } from './choices.ts';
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
  inputs: { seat: hidden(seatName('Whose turn')) },
  gather(input, table): SeatId {
    const seat = actingSeat(
      table,
      input.seat ?? (table.viewer.seats.length === 1 ? undefined : table.view.sequence?.active),
    );
    requireTurn(table, { seat }, 'end');
    return seat;
  },
  apply(seat, play) {
    if (play.state.sequence) play.state.sequence.finished = true;
    play.tell('everyone', { headline: `${seat} ends turn ${play.turn}` }, 'routine');
  },
});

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
  gather: ({ seat, ...changes }, table) => ({ seat: actingSeat(table, seat), changes }),
  apply({ seat, changes: { flying, attacks, troops } }, play) {
    // Being asked is the rule for aircraft, and so takes no order.
    if (flying) play.setStanding(seat, { flying: flying === 'auto' ? flying : undefined });
    if (attacks) play.setStanding(seat, { attacks: attacks === 'auto' ? attacks : undefined });
    if (troops) play.setStanding(seat, { troops });
    const standing = ordersOf(play.seenBy(ONLOOKER), seat);
    const reasons = (['flying', 'attacks', 'troops'] as const).map((what) => HANDLED[what][standing[what]]);
    play.tell('everyone', { headline: `${seat}’s standing orders`, reasons });
  },
});

export const SIDE_ACTIONS: Action<TgwKit>[] = [moveTroops, done, standingOrders];
