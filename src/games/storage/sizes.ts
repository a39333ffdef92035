import { type Entry, idIn } from '../../store/store.ts';
import { boards } from './boards.ts';
import { pictures } from './pictures.ts';
import type { Head } from './records.ts';

const BLOCK = 32 * 1024;
/** Undo keeps about this many whole boards. */
const BOARDS_KEPT = 3;
const SMALL_CHANGE = 2048;
/** Room for what a head and the indexes come to hold besides the game. */
const BOOKKEEPING = 8192;

type Parts = Record<string, unknown>;
const hasParts = (value: unknown): value is Parts => typeof value === 'object' && value !== null;

/** About the length of its JSON, without making any. */
export function bytesOf(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value) + 3;
  if (typeof value === 'number') return value % 1 !== 0 || value >= 1000 ? 12 : value < 10 ? 2 : 4;
  if (!hasParts(value)) return 5;
  let bytes = 2;
  if (Array.isArray(value)) for (const item of value) bytes += bytesOf(item);
  else for (const key in value) if (value[key] !== undefined) bytes += key.length + 3 + bytesOf(value[key]);
  return bytes;
}

export const bytesBesidesPictures = (entries: readonly Entry[]): number =>
  bytesOf(entries.filter((entry) => !idIn(pictures, entry)));

const grown = (before: unknown, after: unknown): number => (before === after ? 0 : bytesOf(after) - bytesOf(before));

/** Boards' places are used again, so a large record says little. A small one is not worth measuring the board for. */
function boardGrowth(before: Head, head: Head, stored: readonly Entry[]): number {
  const record = stored.findLast((entry) => idIn(boards, entry))?.value.data;
  if (!hasParts(record)) return 0;
  const changed = 'changes' in record ? bytesOf(record) : Infinity;
  return changed < SMALL_CHANGE ? changed : BOARDS_KEPT * grown(before.game.board, head.game.board);
}

/** What a commit adds to a game, besides pictures. The rest of its head is small, or a copy of what the log holds. */
export function growthOf(before: Head, head: Head, stored: readonly Entry[], named: readonly Entry[]): number {
  const added = bytesBesidesPictures(named);
  if (before.revision === 0) return added + BOOKKEEPING + bytesOf(head) + (BOARDS_KEPT - 1) * bytesOf(head.game.board);
  const [was, now] = [before.log.tail, head.log.tail];
  return (
    added +
    (before.log.pages === head.log.pages ? bytesOf(now.slice(was.length)) : grown(was, now)) +
    grown(before.game.desk?.drafts, head.game.desk?.drafts) +
    boardGrowth(before, head, stored)
  );
}

/**
 * Rounds to whole blocks at random, so that the sum is right on average. Nearly every order then counts as nothing and
 * writes nothing more, and no total tells the size of a secret that an order set off.
 */
export const inBlocks = (bytes: number): number => Math.floor(bytes / BLOCK + Math.random()) * BLOCK;
