import { closeSync, existsSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'libsql';
import AsyncSqlite from 'libsql/promise';
import { BATCH_ROWS, type Changes, type Database, type Listed, NOT_EMPTY, type Row } from './database.ts';
import { StoreUnavailable, unavailable } from './errors.ts';

const SCHEMA = 'CREATE TABLE IF NOT EXISTS keyv (key TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL)';
const UPSERT = 'INSERT INTO keyv (key, value) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value';
/** libsql panics on text that is not UTF-8, so text is fetched as bytes. */
const SELECT = 'SELECT CAST(value AS BLOB) FROM keyv WHERE key = ?';
const SCAN = 'SELECT CAST(key AS BLOB), CAST(value AS BLOB) FROM keyv';
const LIST = `SELECT key, octet_length(value), CASE ? WHEN '' THEN 1 ELSE instr(value, ?) > 0 END FROM keyv
  WHERE key >= ? AND key < ? ORDER BY key LIMIT ${BATCH_ROWS}`;
/** A game's head, its board and a log page. */
const LONE_COMMAND_ROWS = 3;
const BUSY_WAIT = 'PRAGMA busy_timeout = 1000';

/** Garbage collection would close a lock's handle, and so release it. */
const heldLocks = new Set<Sqlite.Database>();

export async function openSqlite(path: string): Promise<Database> {
  let unlock: (() => void) | undefined;
  try {
    createPrivateFile(path);
    unlock = lock(path);
    const db = new Sqlite(path);
    db.exec(`${BUSY_WAIT}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${SCHEMA}`);
    return sqliteDatabase(db, await openWriter(path), unlock);
  } catch (error) {
    unlock?.();
    throw unavailable(`Cannot open the database ${path}`, error);
  }
}

/** Every row as it stood at one moment. It takes no lock and holds up no writer. */
export async function* sqliteSnapshot(path: string): AsyncGenerator<Row[]> {
  requireSqliteFile(path);
  const db = new Sqlite(path);
  try {
    db.exec(BUSY_WAIT);
    let batch: Row[] = [];
    for (const row of db.prepare(SCAN).raw().iterate()) {
      const [key, value] = row as [ArrayBuffer, ArrayBuffer];
      batch.push({ key: decode(key), value: decode(value) });
      if (batch.length < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  } catch (error) {
    throw unavailable(`Cannot read the database ${path}`, error);
  } finally {
    db.close();
  }
}

/** Makes a database that is one file, with no lock or log beside it. */
export async function writeSqliteFile(path: string, batches: AsyncIterable<Row[]>): Promise<number> {
  createPrivateFile(path);
  const db = new Sqlite(path);
  try {
    db.exec(`PRAGMA synchronous = FULL; ${SCHEMA}`);
    return await fill(db, batches);
  } finally {
    db.close();
  }
}

/** SQLite would create a missing file, and a mistyped path would pass for an empty store. */
export function requireSqliteFile(path: string): void {
  if (!existsSync(path)) throw new StoreUnavailable(`There is no database at ${path}.`);
}

/** The records hold dice keys and hidden cards. */
function createPrivateFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // Closing any handle on a file drops all of this process's POSIX locks on it, so one that exists is left alone.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  if (statSync(path).isDirectory()) throw new StoreUnavailable(`${path} is a folder. Name a file inside it.`);
}

/** The system releases this lock however the process ends. It is on a file of its own, so that backups can read. */
function lock(path: string): () => void {
  const handle = new Sqlite(`${realpathSync(path)}.lock`);
  try {
    handle.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (error) {
    handle.close();
    if (!(error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
    throw new StoreUnavailable(`Another copy of Tallyho is using the database ${path}. Stop that one first.`);
  }
  heldLocks.add(handle);
  return () => {
    heldLocks.delete(handle);
    handle.close();
  };
}

interface Writer extends Pick<Database, 'commit'> {
  close(): void;
}

/** It has a connection of its own, so that nothing is read before it is on disk. */
async function openWriter(path: string): Promise<Writer> {
  const db = new AsyncSqlite(path, {});
  // Without secure_delete, what a user has had forgotten stays readable in the file's free space.
  await db.exec(`${BUSY_WAIT}; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON`);
  const prepared = (sql: string): Promise<Pick<Sqlite.Statement<string[]>, 'run'>> => db.prepare(sql);
  const begin = await prepared('BEGIN IMMEDIATE');
  const upsert = await prepared(UPSERT);
  const remove = await prepared('DELETE FROM keyv WHERE key = ?');
  const end = await prepared('COMMIT');
  return {
    async commit(changes: Changes): Promise<void> {
      try {
        begin.run();
        for (const [key, value] of changes) {
          if (value === null) remove.run(key);
          else upsert.run(key, value);
        }
        // A busy bot works on while another thread waits for the disk. For one command, the hand-over costs more.
        if (changes.size > LONE_COMMAND_ROWS) await db.exec('COMMIT');
        else end.run();
      } finally {
        if (Reflect.get(db, 'inTransaction')) await db.exec('ROLLBACK');
      }
    },
    close: () => db.close(),
  };
}

function sqliteDatabase(db: Sqlite.Database, writer: Writer, unlock: () => void): Database {
  let select: Sqlite.Statement<unknown[]> | undefined;

  return {
    async list(from: string, to: string, holding: string): Promise<Listed[]> {
      const rows = db.prepare(LIST).raw().all(holding, holding, from, to) as [string, number, number][];
      return rows.map(([key, bytes, holds]) => ({ key, bytes, holds: holds === 1 }));
    },

    async get(key: string): Promise<string | undefined> {
      select ??= db.prepare(SELECT).raw();
      try {
        const row = select.get(key) as [Uint8Array] | undefined;
        return row && decode(row[0]);
      } catch (error) {
        // libsql does not reset a query that failed, and would run it again with the old key.
        select = undefined;
        throw error;
      }
    },

    commit: writer.commit,

    fill: (batches) => fill(db, batches),

    async close(): Promise<void> {
      try {
        // libsql closes the file only once its statements are collected. This leaves it complete without its log.
        db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      } finally {
        writer.close();
        db.close();
        unlock();
      }
    },
  };
}

async function fill(db: Sqlite.Database, batches: AsyncIterable<Row[]>): Promise<number> {
  if (db.prepare('SELECT 1 FROM keyv LIMIT 1').get()) throw new StoreUnavailable(NOT_EMPTY);
  const upsert = db.prepare(UPSERT);
  let count = 0;
  try {
    db.exec('BEGIN IMMEDIATE');
    for await (const batch of batches) {
      for (const { key, value } of batch) upsert.run(key, value);
      count += batch.length;
    }
    db.exec('COMMIT');
    return count;
  } finally {
    // After some failures, such as a full disk, SQLite has already rolled back.
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}

const utf8 = new TextDecoder();

function decode(bytes: ArrayBuffer | Uint8Array): string {
  return utf8.decode(bytes);
}
