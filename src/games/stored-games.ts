import type { Board, Game } from '../engine/game.ts';
import { MOST_UNDO_STEPS, nextUndoStep } from '../engine/session.ts';
import { type Entry, recordKind, type Store } from '../store/store.ts';
import type { Head } from './records.ts';

/**
 * The board is most of a game, so it is stored apart from the head, and written only when it changes. Boards go round a
 * ring, each in the place of the undo step that would restore it. So the board that a move leaves behind is that move's
 * undo snapshot, at no cost. Reusing a place is safe because a board is written in one commit with its head.
 */
const boards = recordKind<Board>({ name: 'board', migrations: [] });
const heads = recordKind<Omit<Head, 'game'> & { game: Omit<Game, 'board'> }>({ name: 'game', migrations: [] });

const boardId = (game: string, step: number): string => `${game}:${step % (MOST_UNDO_STEPS + 1)}`;

/** The board as it stood before an undo step. */
export async function readBoard(store: Store, game: string, step: number): Promise<Board> {
  const board = await store.read(boards, boardId(game, step));
  if (!board) throw new Error(`Board ${boardId(game, step)} is missing`);
  return board;
}

export async function readHead(store: Store, id: string): Promise<Head | undefined> {
  const head = await store.read(heads, id);
  return head && { ...head, game: { ...head.game, board: await readBoard(store, id, nextUndoStep(head.game)) } };
}

/** The records that take a game from one revision to the next. */
export function headEntries({ game: before, revision }: Head, head: Head): Entry[] {
  const { board, ...game } = head.game;
  const [was, now] = [nextUndoStep(before), nextUndoStep(game)];
  const entries = [heads.entry(head.id, { ...head, game })];
  if (revision === 0 && was !== now) entries.push(boards.entry(boardId(head.id, was), before.board));
  if (revision === 0 || was !== now || board !== before.board) entries.push(boards.entry(boardId(head.id, now), board));
  return entries;
}
