import { resolve } from 'node:path';
import type { Database, LockOptions, Row } from './database.ts';
import { StoreUnavailable } from './errors.ts';
import { openSqlite, requireSqliteFile, sqliteSnapshot } from './sqlite.ts';

const SQLITE = 'sqlite://';

/** The database that a URL names. */
interface Location {
  open(options?: LockOptions): Promise<Database>;
  /** Takes the lock on a store that must already be there. */
  openExisting(): Promise<Database>;
  /** Every row as it stood at one moment, without the lock. */
  snapshot(): AsyncIterable<Row[]>;
}

export async function locate(url: string): Promise<Location> {
  if (url.startsWith(SQLITE) && url !== SQLITE) {
    const path = resolve(url.slice(SQLITE.length));
    return {
      open: () => openSqlite(path),
      async openExisting(): Promise<Database> {
        requireSqliteFile(path);
        return openSqlite(path);
      },
      snapshot: () => sqliteSnapshot(path),
    };
  }
  if (/^postgres(ql)?:\/\//.test(url)) {
    const { openPostgres, postgresSnapshot, requirePostgresTable } = await import('./postgres.ts');
    return {
      open: (options = {}) => openPostgres(url, options),
      async openExisting(): Promise<Database> {
        await requirePostgresTable(url);
        return openPostgres(url, {});
      },
      snapshot: () => postgresSnapshot(url),
    };
  }
  // The URL is not quoted: it may hold a password.
  throw new StoreUnavailable(
    'The database URL must look like sqlite://data/tallyho.sqlite, sqlite:///absolute/path or postgres://user:password@host/database.',
  );
}
