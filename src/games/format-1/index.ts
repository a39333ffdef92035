// What the first release stored, brought up to today's shapes: from the database and from exports alike.

import type { Board, Game } from '../../engine/game.ts';
import { withAgenda, withNumberedPrompts } from './agendas.ts';
import { withPeople } from './people.ts';
import { withoutStandingOrders, withStandingOrders } from './standing-orders.ts';

/** A head is upgraded with its board, and a board by its rules, so reading one only marks it. */
export type Marked<Stored> = Stored & { format1?: true };
export const marked = (record: object): object => ({ ...record, format1: true });

/** Whole boards went round a ring of eleven, each in the place of the undo step that would restore it. */
export function placesInFormat1(steps: Game['undo']): { board: number; undo: number[] } {
  return { board: ((steps.at(-1)?.id ?? 0) + 1) % 11, undo: steps.map(({ id }) => id % 11) };
}

/** The game's own board, an undo snapshot, or a turn's position. */
export function boardFromFormat1(game: Omit<Game, 'board'>, board: Board): Board {
  return withAgenda(game, withoutStandingOrders(game.rules, board));
}

/** It is given the board as it was stored, and leaves that to `boardFromFormat1`. */
export function gameFromFormat1(game: Game): Game {
  return withStandingOrders(withPeople(withNumberedPrompts({ ...game, veterans: [] })));
}
