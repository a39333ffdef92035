import { type Adapter, groupCommitAdapter } from './adapter.ts';
import type { LockOptions } from './database.ts';
import { locate } from './location.ts';
import { Store } from './store.ts';

/** Opens the database and takes its lock, or throws `StoreUnavailable`. SQLite has one lock, whatever the shards. */
export async function openAdapter(url: string, options?: LockOptions): Promise<Adapter> {
  const location = await locate(url);
  return groupCommitAdapter(await location.open(options));
}

export async function openStore(url: string, options?: LockOptions): Promise<Store> {
  return new Store(await openAdapter(url, options));
}
