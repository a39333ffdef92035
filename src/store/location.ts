import { resolve } from 'node:path';
import type { Database, LockOptions, Row, TakeTurn } from './database.ts';
import { StoreUnavailable, unavailable } from './errors.ts';

const SQLITE = 'sqlite://';

/** The database that a URL names. */
interface Location {
  open(options?: LockOptions): Promise<Database>;
  /** Takes the lock on a store that must already be there. */
  openExisting(): Promise<Database>;
  /** Every row as it stood at one moment, without the lock. */
  snapshot(): AsyncIterable<Row[]>;
  /** Only a database that several processes can share has this. */
  takeLoginTurn?: TakeTurn;
}

/** SQLite is native code, which some machines cannot load, and which a host on PostgreSQL can do without. */
export function loadSqlite(): Promise<typeof import('./sqlite.ts')> {
  return import('./sqlite.ts').catch((error: unknown) => {
    throw unavailable(
      'SQLite cannot be loaded on this machine. On Windows, install the Microsoft Visual C++ Redistributable, and on ARM use the x64 Node.js; or set DATABASE_URL to a PostgreSQL database. The cause',
      error,
    );
  });
}

export async function locate(url: string): Promise<Location> {
  if (url.startsWith(SQLITE) && url !== SQLITE) {
    const { openSqlite, requireSqliteFile, sqliteSnapshot } = await loadSqlite();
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
    const { takeLoginTurn } = await import('./shard-lock.ts');
    return {
      open: (options = {}) => openPostgres(url, options),
      async openExisting(): Promise<Database> {
        await requirePostgresTable(url);
        return openPostgres(url, {});
      },
      snapshot: () => postgresSnapshot(url),
      takeLoginTurn: (bucket) => takeLoginTurn(url, bucket),
    };
  }
  // The URL is not quoted: it may hold a password.
  throw new StoreUnavailable(
    'The database URL must look like sqlite://data/tallyho.sqlite, sqlite:///absolute/path or postgres://user:password@host/database.',
  );
}
