import { actionsFor } from '../../engine/contract/actions.ts';
import type { Play, Table } from '../../engine/contract/table.ts';
import { type SeatId, seatViewer } from '../../engine/facts.ts';
import type { Choice, Input } from '../../report/report.ts';
import type { EpicScenario } from './map/scenario.ts';
import type { Options } from './options.ts';
import { type Board, type StandingOrders, viewOf } from './state.ts';

export interface EpicKit {
  state: Board;
  view: Board;
  options: Options;
  scenario: EpicScenario;
  policies: StandingOrders;
}

export type EpicTable = Table<EpicKit>;
export type EpicPlay = Play<EpicKit>;

export const { resolver, move, query } = actionsFor<EpicKit>();

export const button = (label: string, action: string, input: Input, more: Partial<Choice> = {}): Choice => ({
  label,
  command: `epic ${action}`,
  input,
  ...more,
});

/** The game with no secrets kept, for what the bot itself decides. */
export const wholeTable = (play: EpicPlay): EpicTable => play.seenBy({ seats: [], umpire: true });

/** The table as one seat knows it. Advice for a seat is worked out from this, even when an umpire asks for it. */
export function seenBy(table: EpicTable, seat: SeatId): EpicTable {
  const viewer = seatViewer(seat);
  return { ...table, viewer, view: viewOf(table.view, viewer) };
}
