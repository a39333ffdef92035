import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { StoreUnavailable, unavailable } from './errors.ts';
import { loadSqlite, locate } from './location.ts';

/** Copies a store, which may be in use, to a new SQLite file that is itself a store. Counts the records. */
export async function backupStore(url: string, file: string): Promise<number> {
  const source = await locate(url);
  const { writeSqliteFile } = await loadSqlite();
  const path = resolve(file);
  refuseToOverwrite(path);
  // The backup takes its name only once it is whole.
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    const count = await writeSqliteFile(partial, source.snapshot());
    refuseToOverwrite(path);
    renameSync(partial, path);
    return count;
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw unavailable(`Cannot write the backup ${path}`, error);
  }
}

/**
 * Copies every record into an empty store, all or nothing, and counts them.
 * It locks the source too: a bot that played on there would make moves that the copy lacks.
 */
export async function copyStore(fromUrl: string, toUrl: string): Promise<number> {
  if (fromUrl === toUrl) throw new StoreUnavailable('The source and the target are the same database.');
  const [from, to] = [await locate(fromUrl), await locate(toUrl)];
  const source = await from.openExisting();
  try {
    const target = await to.open();
    return await target.fill(from.snapshot()).finally(() => target.close());
  } catch (error) {
    throw unavailable('The copy failed', error);
  } finally {
    await source.close();
  }
}

function refuseToOverwrite(path: string): void {
  if (existsSync(path)) throw new StoreUnavailable(`${path} already exists. Give the backup a new name.`);
}
