import { type SeatId, seatViewer } from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import { viewOf } from '../state.ts';

/** The game with no secrets kept, for what the bot itself decides. */
export const wholeTable = (play: EpicPlay): EpicTable => play.seenBy({ seats: [], umpire: true });

/** The table as one seat knows it. Advice for a seat is worked out from this, even when an umpire asks for it. */
export function seenBy(table: EpicTable, seat: SeatId): EpicTable {
  const viewer = seatViewer(seat);
  return { ...table, viewer, view: viewOf(table.view, viewer) };
}
