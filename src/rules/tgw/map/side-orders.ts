import { actingSeat, activeSeat, groundMove, refuse, type SeatId } from '../../toolkit.ts';
import { move } from '../actions/inputs.ts';
import { refuseLost } from '../records/aircraft.ts';
import { requireTurn } from '../records/end-turn.ts';
import { open } from './layout.ts';

export const moveTroops = groundMove(open, {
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

export const done = move('done', {
  description: 'End your turn on the map',
  only: 'map',
  gather(input, table): SeatId {
    const seat = actingSeat(
      table,
      input.seat ?? (table.viewer.seats.length === 1 ? undefined : activeSeat(table.view)),
    );
    requireTurn(table, { seat }, 'end');
    return seat;
  },
  apply(seat, play) {
    play.state.agenda.shift();
    play.tell('everyone', { headline: `${seat} ends turn ${play.turn}` }, 'routine');
  },
});
