import pg from 'pg';
import { BATCH_ROWS, type Changes, type Database, type LockOptions, NOT_EMPTY, type Row } from './database.ts';
import { StoreUnavailable, unavailable } from './errors.ts';
import { connect, connectionSettings, ignoreError } from './postgres-connection.ts';
import { ShardLock } from './shard-lock.ts';

const READ_CONNECTIONS = 4;

/** One statement, so one transaction and one round trip. A null value removes its key. */
const APPLY = `
  WITH changes AS (SELECT * FROM unnest($1::text[], $2::text[]) AS change (key, value)),
    removed AS (DELETE FROM keyv WHERE key = ANY ($3::text[]))
  INSERT INTO keyv (key, value) SELECT key, value FROM changes WHERE value IS NOT NULL
  ON CONFLICT (key) DO UPDATE SET value = excluded.value`;

export async function openPostgres(url: string, options: LockOptions): Promise<Database> {
  const lock = await ShardLock.take(url, options, createTable);
  // Reads have connections of their own, so that they never queue behind a commit.
  const readers = new pg.Pool({ ...connectionSettings(url), max: READ_CONNECTIONS }).on('error', ignoreError);

  function commit(changes: Changes): Promise<void> {
    const keys = [...changes.keys()];
    const removed = keys.filter((key) => changes.get(key) === null);
    return lock.write({ text: APPLY, values: [keys, [...changes.values()], removed] });
  }

  return {
    async get(key: string): Promise<string | undefined> {
      // Without the lock, a record could change as soon as it was read.
      lock.held();
      const { rows } = await readers.query<Row>({
        name: 'get',
        text: 'SELECT value FROM keyv WHERE key = $1',
        values: [key],
      });
      return rows[0]?.value;
    },

    commit,

    async fill(batches: AsyncIterable<Row[]>): Promise<number> {
      // The transaction lives on this connection alone, and closing it after a failure rolls back.
      const client = lock.held();
      if ((await client.query('SELECT 1 FROM keyv LIMIT 1')).rowCount) throw new StoreUnavailable(NOT_EMPTY);
      let count = 0;
      await client.query('BEGIN');
      for await (const batch of batches) {
        await client.query(APPLY, [batch.map((row) => row.key), batch.map((row) => row.value), []]);
        count += batch.length;
      }
      await client.query('COMMIT');
      return count;
    },

    async close(): Promise<void> {
      await Promise.all([lock.release(), readers.end()]);
    },
  };
}

/** Every row as it stood at one moment. It takes no lock and holds up no writer. */
export async function* postgresSnapshot(url: string): AsyncGenerator<Row[]> {
  const client = await connect(url);
  try {
    await client.query('BEGIN READ ONLY; DECLARE snapshot CURSOR FOR SELECT key, value FROM keyv');
    for (;;) {
      const { rows } = await client.query<Row>(`FETCH ${BATCH_ROWS} FROM snapshot`);
      if (rows.length === 0) return;
      yield rows;
    }
  } catch (error) {
    throw unavailable('Cannot read the PostgreSQL database', error);
  } finally {
    await client.end();
  }
}

export async function requirePostgresTable(url: string): Promise<void> {
  const client = await connect(url);
  const found = await hasTable(client).finally(() => client.end());
  if (!found) throw new StoreUnavailable('Tallyho has never used that PostgreSQL database.');
}

async function hasTable(client: pg.Client): Promise<boolean> {
  return (await client.query(`SELECT 1 WHERE to_regclass('keyv') IS NOT NULL`)).rowCount === 1;
}

/** IF NOT EXISTS would demand the right to create tables even when there is nothing to create. */
async function createTable(client: pg.Client): Promise<void> {
  if (!(await hasTable(client))) await client.query('CREATE TABLE keyv (key TEXT PRIMARY KEY, value TEXT NOT NULL)');
}
