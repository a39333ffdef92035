import { hash } from 'node:crypto';
import type { Game } from '../../engine/game.ts';
import { deskOf } from '../../engine/secrets/desk.ts';
import { MOST_REPORT_PICTURE_BYTES, sizeText } from '../../formats/limits.ts';
import { refuse } from '../../report/refusal.ts';
import { type Entry, recordKind, type Store } from '../../store/store.ts';
import type { Head } from './records.ts';

export const MOST_MAP_PICTURES = 20;

/** Uploads are kept, since Discord's links expire. Each is stored once in a game, by its hash, in base64. */
export const pictures = recordKind<{ base64: string }>({ name: 'picture', migrations: [] });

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

/** An imported game lacks the reports' pictures that did not fit in its export. */
export async function findPicture(store: Store, game: string, key: string): Promise<Buffer | undefined> {
  const picture = await store.read(pictures, `${game}:${key}`);
  return picture && Buffer.from(picture.base64, 'base64');
}

export async function readPicture(store: Store, game: string, key: string): Promise<Buffer> {
  const picture = await findPicture(store, game, key);
  if (!picture) throw new Error(`Picture ${key} of game ${game} is missing`);
  return picture;
}

/** The same for a picture that scenes name, which is loaded with its game. Undo may bring back an earlier one. */
export function keepMapPicture(commit: Commit, bytes: Uint8Array): string {
  const key = keepPicture(commit, bytes);
  const keys = new Set([...(commit.head.pictures ?? commit.open.head.pictures ?? []), key]);
  if (keys.size > MOST_MAP_PICTURES) refuse(`A game can hold at most ${MOST_MAP_PICTURES} pictures of maps.`);
  commit.head.pictures = [...keys];
  return key;
}

/** The same for a report's picture, which is read only when it is shown. */
export function keepReportPicture(commit: Commit, game: Game, bytes: Uint8Array): string {
  const key = keepPicture(commit, bytes);
  const kept = deskOf(game).pictures;
  if (!kept.some((picture) => picture.key === key)) kept.push({ key, size: bytes.length });
  if (kept.reduce((sum, { size }) => sum + size, 0) > MOST_REPORT_PICTURE_BYTES)
    refuse(`A game keeps at most ${sizeText(MOST_REPORT_PICTURE_BYTES)} of reports’ pictures. Send this one without.`);
  return key;
}
