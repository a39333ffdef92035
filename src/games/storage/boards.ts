// The board is most of a game, so it is stored apart from the head, and a move stores only what it changed.
//
// Boards have numbered places, in runs. The first place of a run holds a whole board, and each later one the changes
// from the place before. So the board that a move leaves behind is that move's undo snapshot, at no cost. A run that
// nothing needs is used again, which is safe because a board is written in one commit with its head.
import type { Board } from '../../engine/game.ts';
import { type Entry, recordKind, type Store } from '../../store/store.ts';
import { type Marked, marked } from '../format-1/index.ts';
import { type Changes, changesBetween, withChanges } from './changes.ts';
import { FIRST_PLACE, type Head, PLACES_A_RUN } from './records.ts';

export const boards = recordKind<Marked<Board> | { changes: Changes }>({ name: 'board', migrations: [marked] });

const startOf = (place: number): number => (place < FIRST_PLACE ? place : place - (place % PLACES_A_RUN));

function nextPlace({ board, undo }: Head['places']): number {
  if (startOf(board + 1) === startOf(board)) return board + 1;
  const needed = [board, ...undo].map(startOf);
  let place = FIRST_PLACE;
  while (needed.includes(place)) place += PLACES_A_RUN;
  return place;
}

/** Where the boards are once a game has become `game`. A new undo step keeps the board that it leaves behind; a secret one needs none. */
export function placesAfter({ places, game: before }: Head, game: Head['game']): Head['places'] {
  return {
    board: game.board === before.board ? places.board : nextPlace(places),
    undo: game.undo.map(({ id, secret }) =>
      secret ? FIRST_PLACE : (places.undo[before.undo.findIndex((step) => step.id === id)] ?? places.board),
    ),
  };
}

export function boardEntries(before: Head, { id, places, game: { board } }: Head): Entry[] {
  const entries = before.revision === 0 ? [boards.entry(`${id}:${before.places.board}`, before.game.board)] : [];
  if (places.board === before.places.board) return entries;
  const whole = places.board === startOf(places.board);
  const record = whole ? board : { changes: changesBetween(before.game.board, board) ?? [] };
  return [...entries, boards.entry(`${id}:${places.board}`, record)];
}

export async function storedBoard(store: Store, game: string, place: number): Promise<Marked<Board>> {
  let board: unknown;
  for (let next = startOf(place); next <= place; next++) {
    const record = await store.read(boards, `${game}:${next}`);
    if (!record) throw new Error(`Board ${game}:${next} is missing`);
    board = 'changes' in record ? withChanges(board, record.changes) : record;
  }
  return board as Marked<Board>;
}
