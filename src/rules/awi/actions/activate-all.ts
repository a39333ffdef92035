import { actingSeat, activeSeat, findBy, perform, refuse, type SeatId, speaksFor, unitById } from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { mayAct } from '../records/pending.ts';
import { leaderOf, troopsOf, unrolled } from '../records/troops.ts';
import type { State } from '../state.ts';
import { activateUnit, activating, lapse } from './activate.ts';
import { rollForCommand } from './bolt-ons.ts';
import { move } from './inputs.ts';

export const brigadesOf = (state: State, seat: SeatId): string[] => [
  ...new Set(troopsOf(state, seat).flatMap(({ brigade }) => brigade ?? [])),
];

/** Somebody who acts for several sides means the one whose go it is. */
function sideMeant(table: AwiTable, typed: string | undefined): SeatId {
  const active = activeSeat(table.view);
  return actingSeat(table, typed ?? (active !== undefined && speaksFor(table.viewer, active) ? active : undefined));
}

export const activateAll = move('activate-all', {
  description: 'Roll every pool of a side or a brigade',
  only: 'own',
  suggest: {
    brigade: (table) =>
      table?.seats.flatMap((seat) => (speaksFor(table.viewer, seat) ? brigadesOf(table.view, seat) : [])) ?? [],
  },
  due: ({ seat }, table) => mayAct(table, (side) => side === sideMeant(table, seat)),
  gather(input, table) {
    const seat = sideMeant(table, input.seat);
    const brigade = input.brigade && findBy(brigadesOf(table.view, seat), input.brigade, 'brigade', String);
    const ids = unrolled(table.view, seat)
      .filter((piece) => !brigade || (piece.kind === 'unit' && piece.brigade === brigade))
      .map(({ id }) => id);
    return ids.length > 0 ? { seat, ids } : refuse(`${brigade ?? seat} has nothing left to roll for this turn.`);
  },
  apply({ seat, ids }, play) {
    const { state, options } = play;
    for (const headline of lapse(play, seat)) play.tell('everyone', { headline }, 'routine');
    for (const id of ids) {
      const piece = unitById(state, id, 'unit', 'command');
      if (piece.kind === 'command') rollForCommand(play, piece);
      else {
        const given = activating(piece, leaderOf(state, piece) !== undefined, undefined, options);
        perform(play, activateUnit, { ...given, brief: true, together: true });
      }
    }
  },
});
