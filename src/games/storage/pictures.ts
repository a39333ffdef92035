import { hash } from 'node:crypto';
import { refuse } from '../../report/refusal.ts';
import { type Entry, recordKind, type Store } from '../../store/store.ts';
import type { Head } from './records.ts';

export const MOST_MAP_PICTURES = 20;

/** Uploads are kept, since Discord's links expire. Each is stored once in a game, by its hash, in base64. */
const pictures = recordKind<{ base64: string }>({ name: 'picture', migrations: [] });

interface Commit {
  open: { head: Head };
  head: Partial<Head>;
  named: Entry[];
}

/** Stores it with the change, and returns its key. */
export function keepPicture({ open, named }: Commit, bytes: Uint8Array): string {
  const key = hash('sha256', bytes).slice(0, 20);
  named.push(pictures.entry(`${open.head.id}:${key}`, { base64: Buffer.from(bytes).toString('base64') }));
  return key;
}

export async function readPicture(store: Store, game: string, key: string): Promise<Buffer> {
  const picture = await store.read(pictures, `${game}:${key}`);
  if (!picture) throw new Error(`Picture ${key} of game ${game} is missing`);
  return Buffer.from(picture.base64, 'base64');
}

/** The same for a picture that scenes name, which is loaded with its game. Undo may bring back an earlier one. */
export function keepMapPicture(commit: Commit, bytes: Uint8Array): string {
  const key = keepPicture(commit, bytes);
  const keys = new Set([...(commit.head.pictures ?? commit.open.head.pictures ?? []), key]);
  if (keys.size > MOST_MAP_PICTURES) refuse(`A game can hold at most ${MOST_MAP_PICTURES} pictures of maps.`);
  commit.head.pictures = [...keys];
  return key;
}
