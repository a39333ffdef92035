import type { Board, Game } from '../../engine/game.ts';
import { type Entry, type RecordKind, recordKind, type Store } from '../../store/store.ts';
import { boardFromFormat1, gameFromFormat1, type Marked, marked, placesInFormat1 } from '../format-1/index.ts';
import { entriesFromFormat1 } from '../format-1/log.ts';
import { withHolders } from '../format-1/people.ts';
import { seenFromFormat1 } from '../format-1/seen.ts';
import { withVeterans } from '../format-1/veterans.ts';
import { waitsFromFormat1 } from '../format-1/waits.ts';
import { boardEntries, boards, storedBoard } from './boards.ts';
import { longButtons } from './long-buttons.ts';
import { type Head, logPages, scenarios } from './records.ts';

type StoredHead = Marked<Omit<Head, 'game'> & { game: Omit<Game, 'board'> }>;
export const heads = recordKind<StoredHead>({
  name: 'game',
  migrations: [marked],
});
/** The state as each turn began in a game with a map, for the battle report's maps. */
const turns = recordKind<Marked<Board['state']>>({ name: 'turn', migrations: [marked] });

const upToDate = (game: Omit<Game, 'board'>, { format1, ...board }: Marked<Board>): Board =>
  format1 ? boardFromFormat1(game, board) : board;

/** The board as it stood before an undo step. */
export async function readBoard(store: Store, { id, game, places }: Head, step: number): Promise<Board> {
  const place = places.undo[game.undo.findIndex((each) => each.id === step)];
  if (place === undefined) throw new Error(`Game ${id} keeps no step ${step}`);
  return upToDate(game, await storedBoard(store, id, place));
}

export async function readHead(store: Store, id: string): Promise<Head | undefined> {
  const stored = await store.read(heads, id);
  if (!stored) return undefined;
  const { format1, ...head } = stored;
  const places = format1 ? placesInFormat1(head.game.undo) : head.places;
  const board = await storedBoard(store, id, places.board);
  const game = format1
    ? await withVeterans(store, id, gameFromFormat1(withHolders({ ...head.game, board })))
    : head.game;
  const log = format1 ? { ...head.log, tail: entriesFromFormat1(head.log.tail) } : head.log;
  const waits = format1 ? waitsFromFormat1(head.waits, Number(game.options.deadline ?? 0)) : head.waits;
  const seen = format1 ? seenFromFormat1(head.seen) : head.seen;
  return { ...head, seen, places, log, waits, game: { ...game, board: upToDate(game, board) } };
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
export function headEntries(before: Head, head: Head): Entry[] {
  const game = { ...head.game, board: undefined };
  return [heads.entry(head.id, { ...head, game }), ...boardEntries(before, head)];
}

export const isFinished = ({ game, owesCampaign }: { game: Pick<Game, 'ending'>; owesCampaign: boolean }): boolean =>
  Boolean(game.ending) && !owesCampaign;

/** The kinds of record whose ids are a game's, a colon and more. */
export const GAME_PARTS: RecordKind<unknown>[] = [boards, turns, logPages, longButtons];

/** The head goes first, so that a game is never read with parts missing. */
export async function removeRecords(store: Store, id: string): Promise<void> {
  await store.remove(heads, id);
  await Promise.all([store.remove(scenarios, id), ...GAME_PARTS.map((kind) => store.removeAll(kind, `${id}:`))]);
}
