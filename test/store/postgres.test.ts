import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Postgres, query, skipPostgres, startPostgres } from '../support/postgres.ts';
import { storeContract } from './contract.ts';
import { relayTo } from './relay.ts';
import { eventually, notes, open, readAll, refusal } from './rig.ts';

const listeners = () => ({ onLockRegained: vi.fn(), onLockLost: vi.fn() });

describe.skipIf(skipPostgres())('PostgreSQL', () => {
  let postgres: Postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.destroy());

  storeContract({
    freshUrl: () => postgres.freshDatabase(),
    sql: query,
    refuseBadNote: `ALTER TABLE keyv ADD CHECK (key <> 'note:bad')`,
  });

  test('format 1’s table is put in the order that lets its index list keys', async () => {
    const url = await postgres.freshDatabase();
    await query(url, 'CREATE TABLE keyv (key TEXT PRIMARY KEY, value TEXT NOT NULL)');
    await query(url, `INSERT INTO keyv VALUES ('note:a', '{"value":{"format":1,"data":1}}')`);
    expect(await readAll(await open(url), 'a')).toEqual([1]);
    const { rows } = await query(url, 'SELECT collation for (key) AS order FROM keyv');
    expect(rows).toEqual([{ order: '"C"' }]);
  });

  test('a wrong password, a missing database and a mangled URL each get one line', async () => {
    const url = await postgres.freshDatabase();
    expect(await refusal(open(url.replace('secret', 'secret2')))).toMatch(/password authentication failed/);
    expect(await refusal(open(`${url}x`))).toMatch(/does not exist/);
    const { port } = new URL(url);
    for (const mark of '/?#') {
      expect(await refusal(open(`postgres://127.0.0.1:${port}${mark}secret@127.0.0.1/db`))).toMatch(/%2F/);
    }
    expect(await refusal(open(url.replace(port, 'port')))).toMatch(/must look like/);
    await open(url.replace('postgres:', 'postgresql:'));
  });

  test('shards share a database, but neither a shard nor a different count', async () => {
    const url = await postgres.freshDatabase();
    const shards = (shardCount: number, ...shardIds: number[]) => open(url, { shardIds, shardCount });
    const [first, second] = await Promise.all([shards(3, 0), shards(3, 2)]);
    await Promise.all([first.write(notes.entry('a', 1)), second.write(notes.entry('b', 2))]);
    expect(await refusal(shards(3, 1, 2))).toMatch(/shard 2/);
    expect(await refusal(open(url, { shardCount: 3 }))).toMatch(/shard 0/);
    expect(await refusal(shards(4, 3))).toMatch(/SHARD_COUNT=3, not 4/);
    expect(await refusal(open(url))).toMatch(/SHARD_COUNT=3/);
    await open(await postgres.freshDatabase(), { shardCount: 5 });

    // The refusals left no lock behind.
    await (await shards(3, 1)).close();
    await Promise.all([first.close(), second.close()]);
    expect(await readAll(await shards(4, 3), 'a', 'b')).toEqual([1, 2]);
  });

  test.each(['fast', 'immediate'] as const)('outlives a restart (%s), and locks again', async (mode) => {
    const url = await postgres.freshDatabase();
    const heard = listeners();
    const store = await open(url, heard);
    let acknowledged = 0;
    await store.write(notes.entry('count', 0));
    expect(await readAll(store, 'count')).toEqual([0]);
    const writing = (async () => {
      for (; ; acknowledged++) await store.write(notes.entry('count', acknowledged + 1));
    })();
    await Promise.all([expect(writing).rejects.toThrow(), postgres.stop(mode)]);
    expect(await refusal(store.read(notes, 'count'))).toMatch(/is down/);
    expect(await refusal(store.write(notes.entry('late', 1)))).toMatch(/is down/);
    expect(await refusal(open(url))).toMatch(/Cannot connect.*ECONNREFUSED/);

    await postgres.start();
    await eventually(() => expect(heard.onLockRegained).toHaveBeenCalledOnce());
    await store.write(notes.entry('after', 1));
    expect([acknowledged, acknowledged + 1]).toContain(await store.read(notes, 'count'));
    expect(await readAll(store, 'late', 'after')).toEqual([undefined, 1]);
    expect(await refusal(open(url))).toMatch(/Another copy/);
    expect(heard.onLockLost).not.toHaveBeenCalled();
  });

  test('does not mistake its own stranded session for a rival', async () => {
    const network = await relayTo(await postgres.freshDatabase());
    const heard = listeners();
    const store = await open(network.url, heard);
    network.cut({ serverNotices: false });
    network.mend();
    await eventually(() => expect(heard.onLockRegained).toHaveBeenCalledOnce());
    await store.write(notes.entry('a', 1));
    expect(await readAll(store, 'a')).toEqual([1]);
  });

  test.each([1, 2])('stops for good when a rival with SHARD_COUNT=%i took over', async (shardCount) => {
    const url = await postgres.freshDatabase();
    const network = await relayTo(url);
    const heard = listeners();
    const store = await open(network.url, heard);
    network.cut({ serverNotices: true });
    const rival = await eventually(() => open(url, { shardIds: [shardCount - 1], shardCount }));
    await rival.write(notes.entry('a', 'rival'));
    network.mend();
    await eventually(() => expect(heard.onLockLost).toHaveBeenCalledOnce());
    await rival.close();
    expect(await refusal(store.write(notes.entry('a', 'stale')))).toMatch(/lost its lock/);
    expect(await readAll(await open(url), 'a')).toEqual(['rival']);
    expect(heard.onLockRegained).not.toHaveBeenCalled();
  });
});
