import { actingSeat, activeSeat, type SeatId } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { leadIfFirst, requireTurn, stepOf } from '../records/turn.ts';
import { move } from './inputs.ts';

const sideEnding = (typed: string | undefined, table: TgwTable): SeatId =>
  actingSeat(table, typed ?? (table.viewer.seats.length === 1 ? undefined : activeSeat(table.view)));

export const done = move('done', {
  description: 'End your turn',
  due: ({ seat }, table) => stepOf(table.view, sideEnding(seat, table)) === 'attack',
  gather(input, table): SeatId {
    const seat = sideEnding(input.seat, table);
    requireTurn(table, { seat }, 'end');
    return seat;
  },
  apply(seat, play) {
    leadIfFirst(play, seat);
    const { agenda } = play.state;
    agenda.splice(0, agenda.findIndex(({ kind }) => kind === 'attack') + 1);
    play.tell('everyone', { headline: `${seat} ends turn ${play.turn}` }, 'routine');
  },
});
