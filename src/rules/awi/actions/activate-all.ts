import {
  actingSeat,
  activeSeat,
  findBy,
  listed,
  perform,
  plural,
  quoted,
  refuse,
  type SeatId,
  speaksFor,
  unitById,
} from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { mayAct } from '../records/pending.ts';
import { leaderOf, troopsOf, unrolled } from '../records/troops.ts';
import { poolOf } from '../resolvers/pool.ts';
import type { Command, State, Troops } from '../state.ts';
import { activateUnit, activating, lapse } from './activate.ts';
import { diceOfCommand, rollForCommand } from './bolt-ons.ts';
import { move } from './inputs.ts';

export const brigadesOf = (state: State, seat: SeatId): string[] => [
  ...new Set(troopsOf(state, seat).flatMap(({ brigade }) => brigade ?? [])),
];

/** Somebody who acts for several sides means the one whose go it is. */
function sideMeant(table: AwiTable, typed: string | undefined): SeatId {
  const active = activeSeat(table.view);
  return actingSeat(table, typed ?? (active !== undefined && speaksFor(table.viewer, active) ? active : undefined));
}

/** Shares out real dice among the pools. */
function typedPools({ view, options }: AwiTable, pieces: readonly (Troops | Command)[], rolled: string): string[] {
  const faces = rolled.match(/[^\s,;]+/g) ?? [];
  const pools = pieces.map((piece) => ({
    name: piece.name,
    dice:
      piece.kind === 'command'
        ? diceOfCommand(view, piece, options)
        : poolOf(activating(piece, false, undefined, options)).dice,
  }));
  const wanted = pools.reduce((sum, { dice }) => sum + dice, 0);
  if (faces.length !== wanted)
    refuse(
      `That takes ${plural(wanted, 'die', 'dice')}, not ${faces.length}: ${listed(pools.map(({ name, dice }) => `${dice} for ${name}`))}.`,
    );
  const wrong = faces.findIndex((face) => !/^[1-6]$/.test(face));
  if (wrong >= 0) refuse(`Die ${wrong + 1} is a d6, which cannot show ${quoted(faces[wrong] ?? '')}. Type 1 to 6.`);
  return pools.map(({ dice }) => faces.splice(0, dice).join(' '));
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
    const pieces = unrolled(table.view, seat).filter(
      (piece) => !brigade || (piece.kind === 'unit' && piece.brigade === brigade),
    );
    if (pieces.length === 0) refuse(`${brigade ?? seat} has nothing left to roll for this turn.`);
    const pools = input.rolled === undefined ? [] : typedPools(table, pieces, input.rolled);
    return { seat, ids: pieces.map(({ id }) => id), pools };
  },
  apply({ seat, ids, pools }, play) {
    const { state, options } = play;
    for (const headline of lapse(play, seat)) play.tell('everyone', { headline }, 'routine');
    for (const [index, id] of ids.entries()) {
      const [piece, rolled] = [unitById(state, id, 'unit', 'command'), pools[index]];
      if (piece.kind === 'command') rollForCommand(play, piece, rolled);
      else {
        const given = activating(piece, leaderOf(state, piece) !== undefined, undefined, options);
        perform(play, activateUnit, { ...given, brief: true, together: true }, { rolled });
      }
    }
  },
});
