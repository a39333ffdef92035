import pg from 'pg';
import type { LockOptions } from './database.ts';
import { Disconnected, StoreUnavailable, unavailable } from './errors.ts';
import { connect } from './postgres-connection.ts';

// The first halves of our advisory locks' keys: "tly" in ASCII, then a number.
const JOINING = 0x746c7900;
const SHARD_COUNT = 0x746c7901;
const SHARD = 0x746c7902;
const LOGIN = 0x746c7903;

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;
/** Enough for a hundred other processes to have their turns first. */
const LONGEST_QUEUE_MS = 600_000;

/**
 * Commits must reach the disk, and the server must notice a dead machine soon enough for another to take over.
 * Where the server has lz4, it stores records much faster than the default compression.
 */
const SESSION_SETTINGS = `
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
  SELECT set_config(name, 'lz4', false) FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals);
  SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`;

const OTHER_SHARD_COUNT = `
  SELECT objid::int AS count FROM pg_locks
  WHERE locktype = 'advisory' AND classid = ${SHARD_COUNT} AND objsubid = 2 AND objid::int <> $1
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;

/** Process ids are reused, so a session is known by its start as well. */
const SESSION_ID = `pid || '@' || extract(epoch FROM backend_start)`;

class LockTaken extends StoreUnavailable {}

/** A connection that holds this process's shards, and wins them back after a break if nobody else has. */
export class ShardLock {
  readonly #url: string;
  readonly #options: LockOptions;
  #client: pg.Client | undefined;
  #sessionId: string | undefined;
  #retry: NodeJS.Timeout | undefined;
  #ended: StoreUnavailable | undefined;

  private constructor(url: string, options: LockOptions) {
    this.#url = url;
    this.#options = options;
  }

  /** `setUp` runs while no other process is joining. */
  static async take(
    url: string,
    options: LockOptions,
    setUp: (client: pg.Client) => Promise<void>,
  ): Promise<ShardLock> {
    const lock = new ShardLock(url, options);
    lock.#hold(await lock.#claim(setUp));
    return lock;
  }

  /** The connection that holds the locks. Throws while there is none. */
  held(): pg.Client {
    if (this.#client) return this.#client;
    throw this.#ended ?? new Disconnected('The connection to PostgreSQL is down. Tallyho is trying to reconnect.');
  }

  /** Writing on the locks' own connection means that no write can outlive them. */
  async write(query: pg.QueryConfig): Promise<void> {
    const client = this.held();
    try {
      await client.query(query);
    } catch (error) {
      // Without the server's verdict the write may yet land, so its session must end before anything is read.
      if (!(error instanceof pg.DatabaseError && error.severity === 'ERROR')) this.#drop(client);
      throw error;
    }
  }

  async release(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    this.#ended ??= new StoreUnavailable('The store is closed.');
    clearTimeout(this.#retry);
    await client?.end();
  }

  async #claim(setUp?: (client: pg.Client) => Promise<void>): Promise<pg.Client> {
    const client = await connect(this.#url);
    try {
      await client.query(SESSION_SETTINGS);
      await this.#endOldSession(client);
      const { rows } = await client.query(
        `SELECT ${SESSION_ID} AS id FROM pg_stat_activity WHERE pid = pg_backend_pid()`,
      );
      this.#sessionId = rows[0].id;
      await client.query(`SELECT pg_advisory_lock(${JOINING}, 0)`);
      await lockShards(client, this.#options);
      await setUp?.(client);
      await client.query(`SELECT pg_advisory_unlock(${JOINING}, 0)`);
      return client;
    } catch (error) {
      await client.end();
      throw unavailable('Cannot use the PostgreSQL database', error);
    }
  }

  /** After a network fault the server may still hold our old session, whose locks would pass for a rival's. */
  async #endOldSession(client: pg.Client): Promise<void> {
    if (this.#sessionId === undefined) return;
    const terminate = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${SESSION_ID} = $1`;
    const { rowCount } = await client.query(terminate, [this.#sessionId]);
    if (rowCount) throw new StoreUnavailable('The old session is still ending.');
  }

  #hold(client: pg.Client): void {
    this.#client = client;
    client.on('error', () => this.#drop(client));
  }

  #drop(client: pg.Client): void {
    if (this.#client !== client) return;
    this.#client = undefined;
    void client.end();
    this.#retryAfter(FIRST_RETRY_MS);
  }

  #retryAfter(delay: number): void {
    this.#retry = setTimeout(() => void this.#regain(delay), delay);
  }

  async #regain(delay: number): Promise<void> {
    let client: pg.Client;
    try {
      client = await this.#claim();
    } catch (error) {
      if (this.#ended) return;
      if (!(error instanceof LockTaken)) return this.#retryAfter(Math.min(delay * 2, SLOWEST_RETRY_MS));
      this.#ended = new StoreUnavailable(`This process lost its lock and has stopped writing. ${error.message}`);
      return this.#options.onLockLost?.(this.#ended);
    }
    if (this.#ended) return client.end();
    this.#hold(client);
    this.#options.onLockRegained?.();
  }
}

async function lockShards(client: pg.Client, { shardIds, shardCount = 1 }: LockOptions): Promise<void> {
  // Another count deals the guilds out differently, so two processes could write one game.
  const [other] = (await client.query<{ count: number }>(OTHER_SHARD_COUNT, [shardCount])).rows;
  if (other) {
    throw new LockTaken(
      `Another copy of Tallyho is using this database with SHARD_COUNT=${other.count}, not ${shardCount}. Stop every copy before changing the count.`,
    );
  }
  const { rows: taken } = await client.query<{ id: number }>(
    `SELECT id FROM unnest($1::int[]) AS id WHERE NOT pg_try_advisory_lock(${SHARD}, id)`,
    [shardIds ?? Array.from({ length: shardCount }, (_, id) => id)],
  );
  if (taken[0]) {
    throw new LockTaken(`Another copy of Tallyho is running shard ${taken[0].id} on this database. Stop one of them.`);
  }
  await client.query(`SELECT pg_advisory_lock_shared(${SHARD_COUNT}, $1)`, [shardCount]);
}

/** It has a connection of its own, since waiting on the shards' would hold up every write. */
export async function takeLoginTurn(url: string, bucket: number): Promise<() => Promise<void>> {
  const client = await connect(url, { query_timeout: LONGEST_QUEUE_MS });
  try {
    await client.query(SESSION_SETTINGS);
    await client.query(`SELECT pg_advisory_lock(${LOGIN}, $1)`, [bucket]);
    return () => client.end();
  } catch (error) {
    await client.end();
    throw unavailable('Cannot use the PostgreSQL database', error);
  }
}
