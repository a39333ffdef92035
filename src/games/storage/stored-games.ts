import type { Board, Game } from '../../engine/game.ts';
import { nextSlot, slotOf } from '../../engine/orders/undo-steps.ts';
import { type Entry, type RecordKind, recordKind, type Store } from '../../store/store.ts';
import { boardFromFormat1, gameFromFormat1 } from '../format-1/index.ts';
import { entriesFromFormat1 } from '../format-1/log.ts';
import { withHolders } from '../format-1/people.ts';
import { withVeterans } from '../format-1/veterans.ts';
import { waitsFromFormat1 } from '../format-1/waits.ts';
import { pictures } from './pictures.ts';
import { type Head, logPages, scenarios } from './records.ts';

/** A head is upgraded with its board, and a board by its rules, so reading one only marks it. */
type Marked<Stored> = Stored & { format1?: true };
const marked = (record: object): object => ({ ...record, format1: true });

/**
 * The board is most of a game, so it is stored apart from the head, and written only when it changes. Boards go round a
 * ring, each in the place of the undo step that would restore it. So the board that a move leaves behind is that move's
 * undo snapshot, at no cost. Reusing a place is safe because a board is written in one commit with its head.
 */
const boards = recordKind<Marked<Board>>({ name: 'board', migrations: [marked] });
const heads = recordKind<Marked<Omit<Head, 'game'> & { game: Omit<Game, 'board'> }>>({
  name: 'game',
  migrations: [marked],
});
/** The state as each turn began in a game with a map, for the battle report's maps. */
const turns = recordKind<Marked<Board['state']>>({ name: 'turn', migrations: [marked] });

const boardId = (game: string, slot: number): string => `${game}:${slot}`;

async function storedBoard(store: Store, game: string, slot: number): Promise<Marked<Board>> {
  const board = await store.read(boards, boardId(game, slot));
  if (!board) throw new Error(`Board ${boardId(game, slot)} is missing`);
  return board;
}

const upToDate = (game: Omit<Game, 'board'>, { format1, ...board }: Marked<Board>): Board =>
  format1 ? boardFromFormat1(game, board) : board;

/** The board as it stood before an undo step. */
export async function readBoard(store: Store, { id, game }: Head, step: number): Promise<Board> {
  const kept = game.undo.find((each) => each.id === step);
  if (!kept) throw new Error(`Game ${id} keeps no step ${step}`);
  return upToDate(game, await storedBoard(store, id, slotOf(kept)));
}

export async function readHead(store: Store, id: string): Promise<Head | undefined> {
  const stored = await store.read(heads, id);
  if (!stored) return undefined;
  const { format1, ...head } = stored;
  const board = await storedBoard(store, id, nextSlot(head.game));
  const game = format1
    ? await withVeterans(store, id, gameFromFormat1(withHolders({ ...head.game, board })))
    : head.game;
  const log = format1 ? { ...head.log, tail: entriesFromFormat1(head.log.tail) } : head.log;
  const waits = format1 ? waitsFromFormat1(head.waits, Number(game.options.deadline ?? 0)) : head.waits;
  return { ...head, log, waits, game: { ...game, board: upToDate(game, board) } };
}

export const turnEntry = (id: string, { turn, state }: Board): Entry => turns.entry(`${id}:${turn}`, state);

/** The position as a turn began. */
export async function readTurn(store: Store, { id, game }: Head, turn: number): Promise<Board | undefined> {
  const stored = await store.read(turns, `${id}:${turn}`);
  if (!stored) return undefined;
  const { format1, ...state } = stored;
  return upToDate(game, { ...game.board, state, turn, format1 });
}

/** The records that take a game from one revision to the next. */
export function headEntries({ game: before, revision }: Head, head: Head): Entry[] {
  const { board, ...game } = head.game;
  const [was, now] = [nextSlot(before), nextSlot(game)];
  const entries = [heads.entry(head.id, { ...head, game })];
  if (revision === 0 && was !== now) entries.push(boards.entry(boardId(head.id, was), before.board));
  if (revision === 0 || was !== now || board !== before.board) entries.push(boards.entry(boardId(head.id, now), board));
  return entries;
}

/** Every game of a server, with whether it has finished. */
export async function gamesOf(store: Store, guild: string): Promise<{ id: string; finished: boolean }[]> {
  const found = [];
  for (const id of await store.ids(heads, '', `"guild":"${guild}"`)) {
    const head = await store.read(heads, id);
    if (head?.guild === guild) found.push({ id, finished: isFinished(head) });
  }
  return found;
}

export const isFinished = ({ game, owesCampaign }: { game: Pick<Game, 'ending'>; owesCampaign: boolean }): boolean =>
  Boolean(game.ending) && !owesCampaign;

/** The removals are made in one tick, and so share a transaction. */
export async function removeRecords(store: Store, id: string): Promise<void> {
  const parts: [RecordKind<unknown>, string][] = [
    [heads, id],
    [scenarios, id],
  ];
  for (const kind of [boards, turns, logPages, pictures])
    for (const part of await store.ids<unknown>(kind, `${id}:`)) parts.push([kind, part]);
  await Promise.all(parts.map(([kind, part]) => store.remove(kind, part)));
}
