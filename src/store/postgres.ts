import pg from 'pg';
import {
  BATCH_ROWS,
  type Changes,
  type Database,
  type Listed,
  type LockOptions,
  NOT_EMPTY,
  type Row,
} from './database.ts';
import { StoreUnavailable, unavailable } from './errors.ts';
import { connect, connectionSettings, ignoreError } from './postgres-connection.ts';
import { ShardLock } from './shard-lock.ts';

const READ_CONNECTIONS = 4;
const LIST = `SELECT key, octet_length(value) AS bytes, $3 = '' OR strpos(value, $3) > 0 AS holds FROM keyv
  WHERE key COLLATE "C" >= $1 AND key COLLATE "C" < $2 ORDER BY key COLLATE "C" LIMIT ${BATCH_ROWS}`;
/** In a language's order, keys that begin alike are not together in the index. Format 1's table is in that order. */
const OURS_TO_REORDER = `SELECT 1 FROM pg_class JOIN pg_attribute ON attrelid = oid
  WHERE oid = 'keyv'::regclass AND attname = 'key' AND pg_has_role(relowner, 'USAGE')
  AND attcollation <> (SELECT oid FROM pg_collation WHERE collname = 'C')`;

export async function openPostgres(url: string, options: LockOptions): Promise<Database> {
  const lock = await ShardLock.take(url, options, createTable);
  // Reads have connections of their own, so that they never queue behind a commit.
  const readers = new pg.Pool({ ...connectionSettings(url), max: READ_CONNECTIONS }).on('error', ignoreError);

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

    async list(from: string, to: string, holding: string): Promise<Listed[]> {
      lock.held();
      return (await readers.query<Listed>(LIST, [from, to, holding])).rows;
    },

    commit: (changes) => lock.write(statementFor(changes)),

    async fill(batches: AsyncIterable<Row[]>): Promise<number> {
      // The transaction lives on this connection alone, and closing it after a failure rolls back.
      const client = lock.held();
      if ((await client.query('SELECT 1 FROM keyv LIMIT 1')).rowCount) throw new StoreUnavailable(NOT_EMPTY);
      let count = 0;
      await client.query('BEGIN');
      for await (const batch of batches) {
        await client.query(statementFor(new Map(batch.map(({ key, value }) => [key, value]))));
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

/** One statement, so one transaction and one round trip. Values go singly: escaping them into an array halves the rate. */
function statementFor(changes: Changes): pg.QueryConfig {
  const removed = [...changes.keys()].filter((key) => changes.get(key) === null);
  const written = [...changes].filter(([, value]) => value !== null);
  const remove = 'DELETE FROM keyv WHERE key = ANY ($1)';
  const rows = written.map((_, row) => `($${2 * row + 2}, $${2 * row + 3})`).join();
  const upsert = `INSERT INTO keyv (key, value) VALUES ${rows} ON CONFLICT (key) DO UPDATE SET value = excluded.value`;
  return {
    text: written.length === 0 ? remove : `WITH removed AS (${remove}) ${upsert}`,
    values: [removed, ...written.flat()],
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
  if ((await client.query(OURS_TO_REORDER)).rowCount)
    await client.query('ALTER TABLE keyv ALTER key TYPE TEXT COLLATE "C"');
}
