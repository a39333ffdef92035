// What the first release stored, brought up to today's shapes: from the database and from exports alike.

import type { Board, Game } from '../../engine/game.ts';
import { withAgenda, withNumberedPrompts } from './agendas.ts';
import { withPeople } from './people.ts';
import { withoutStandingOrders, withStandingOrders } from './standing-orders.ts';

/** The game's own board, an undo snapshot, or a turn's position. */
export function boardFromFormat1(game: Omit<Game, 'board'>, board: Board): Board {
  return withAgenda(game, withoutStandingOrders(game.rules, board));
}

/** It is given the board as it was stored, and leaves that to `boardFromFormat1`. */
export function gameFromFormat1(game: Game): Game {
  return withStandingOrders(withPeople(withNumberedPrompts({ ...game, veterans: [] })));
}
