import { hash } from 'node:crypto';
import type { Game } from '../../engine/game.ts';
import { deskOf } from '../../engine/secrets/desk.ts';
import { MOST_REPORT_PICTURE_BYTES, sizeText } from '../../formats/limits.ts';
import { refuse } from '../../report/refusal.ts';
import { type Entry, recordKind, type Store } from '../../store/store.ts';
import type { Owner } from './accounts.ts';
import { type Head, type ScenarioRecord, scenarios } from './records.ts';

const MOST_MAP_PICTURES = 20;

/** The games and library items that hold a picture, with who brought it to each. */
export interface PictureUse {
  bytes: number;
  holders: Record<string, Owner>;
}

/** Uploads are kept, since Discord's links expire. Each is stored once in a server, by its hash, in base64. */
export const pictures = recordKind<string>({ name: 'picture', migrations: [] });
export const pictureUses = recordKind<PictureUse>({ name: 'picture-use', migrations: [] });

/** A game or a library item. */
type Holder = Pick<Head, 'guild' | 'id'>;

interface Commit {
  open: { head: Head };
  head: Partial<Head>;
  named: Entry[];
}

/** Returns its key. The entries must be written by `Holdings.commit`, which notes who holds it. */
export function addPicture(guild: string, entries: Entry[], bytes: Uint8Array): string {
  const key = hash('sha256', bytes).slice(0, 20);
  entries.push(pictures.entry(`${guild}:${key}`, Buffer.from(bytes).toString('base64')));
  return key;
}

/** Stores it with the change, and returns its key. */
const keepPicture = ({ open, named }: Commit, bytes: Uint8Array): string => addPicture(open.head.guild, named, bytes);

/** In base64. Only a holder can read it, so that an edited export cannot ask after another game's. */
export async function storedPicture(store: Store, { guild, id }: Holder, key: string): Promise<string | undefined> {
  const use = await store.read(pictureUses, `${guild}:${key}`);
  return use?.holders[id] === undefined ? undefined : store.read(pictures, `${guild}:${key}`);
}

export async function findPicture(store: Store, game: Holder, key: string): Promise<Buffer | undefined> {
  const base64 = await storedPicture(store, game, key);
  return base64 === undefined ? undefined : Buffer.from(base64, 'base64');
}

export async function readPicture(store: Store, game: Holder, key: string): Promise<Buffer> {
  const picture = await findPicture(store, game, key);
  if (!picture) throw new Error(`Picture ${key} of game ${game.id} is missing`);
  return picture;
}

export function scenarioEntries({ guild, id }: Holder, record: ScenarioRecord | undefined): Entry[] {
  if (!record) return [];
  const entries: Entry[] = [];
  const images = record.images.map(({ key, base64 }) => ({
    key,
    hash: addPicture(guild, entries, Buffer.from(base64, 'base64')),
  }));
  return [...entries, scenarios.entry(id, { ...record, images })];
}

export async function readScenario(store: Store, game: Holder): Promise<ScenarioRecord | undefined> {
  const stored = await store.read(scenarios, game.id);
  if (!stored) return undefined;
  const images: ScenarioRecord['images'] = [];
  for (const image of stored.images) {
    const base64 = 'base64' in image ? image.base64 : await storedPicture(store, game, image.hash);
    if (base64 === undefined) throw new Error(`The scenario’s picture of game ${game.id} is missing`);
    images.push({ key: image.key, base64 });
  }
  return { ...stored, images };
}

/** Keeps a picture that scenes name, which is loaded with its game. Undo may bring back an earlier one. */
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
