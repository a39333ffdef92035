import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { backupStore, copyStore } from '../../src/store/backup.ts';
import { recordKind, UnreadableRecord } from '../../src/store/store.ts';
import { eventually, notes, open, readAll, refusal, sqliteUrl, startWriter, tempFile, wholePairs } from './rig.ts';

interface Backend {
  freshUrl(): Promise<string>;
  sql(url: string, sql: string): Promise<unknown>;
  /** SQL after which the database refuses to store `note:bad`. */
  refuseBadNote: string;
}

/** What the store promises on every kind of database. */
export function storeContract({ freshUrl, sql, refuseBadNote }: Backend) {
  async function fresh() {
    const url = await freshUrl();
    return { url, store: await open(url) };
  }

  test('keeps, replaces and removes records, whatever their text', async () => {
    const { url, store } = await fresh();
    const id = `'; DROP TABLE keyv; -- "{é,🎲}" \\`;
    const value = { text: `${id}\0\ud800 NULL`, list: [1, null] };
    await store.write(notes.entry(id, value), notes.entry('a', 1), notes.entry('b', 1), notes.entry('zero', 0));
    await Promise.all([store.write(notes.entry('a', 2), notes.entry('a', null)), store.remove(notes, 'b')]);
    await store.remove(notes, 'never there');
    await store.write();
    await store.close();
    expect(await readAll(await open(url), id, 'a', 'b', 'zero')).toEqual([value, null, undefined, 0]);
  });

  test('lists and removes the records whose ids begin so, over several batches', async () => {
    const { store } = await fresh();
    const ids = Array.from({ length: 450 }, (_, number) => `1:${number}`);
    const near = ['1', '10:1', '1;', '11', '2:1'];
    await store.write(...[...ids, ...near].map((id) => notes.entry(id, id === '1:99' ? 'é needle' : 0)));
    expect(await store.ids(notes, '1:')).toEqual(ids.toSorted());
    expect(await store.ids(notes, '', 'needle')).toEqual(['1:99']);
    const bytes = Buffer.byteLength('{"value":{"format":1,"data":"é needle"}}');
    expect((await store.list(notes, '1:99').next()).value).toEqual([{ id: '1:99', bytes }]);
    await store.removeAll(notes, '1:');
    expect(await store.ids(notes)).toEqual(near.toSorted());
  });

  test('closing finishes the writes in hand and refuses more', async () => {
    const { url, store } = await fresh();
    await Promise.all([store.write(notes.entry('a', 1)), store.close()]);
    expect(await refusal(store.read(notes, 'a'))).toMatch(/closed/);
    expect(await refusal(store.write(notes.entry('a', 2)))).toMatch(/closed/);
    expect(await readAll(await open(url), 'a')).toEqual([1]);
  });

  test('a failing write leaves nothing behind and does not harm the rest of its group', async () => {
    const { url, store } = await fresh();
    await store.write(notes.entry('b', 'old'));
    await sql(url, refuseBadNote);
    const results = await Promise.allSettled([
      store.write(notes.entry('a', 1)),
      store.write(notes.entry('b', 'new'), notes.entry('bad', 2), notes.entry('c', 2)),
      store.write(notes.entry('d', 3)),
    ]);
    expect(results.map((result) => result.status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(await readAll(store, 'a', 'b', 'bad', 'c', 'd')).toEqual([1, 'old', undefined, undefined, 3]);
  });

  test('a database error is thrown, never taken for a missing record, and passes', async () => {
    const { url, store } = await fresh();
    await store.write(notes.entry('a', 1), notes.entry('b', 2));
    await sql(url, 'ALTER TABLE keyv RENAME TO away');
    await expect(store.read(notes, 'a')).rejects.toThrow(/keyv/);
    await expect(store.write(notes.entry('a', 3))).rejects.toThrow(/keyv/);
    await expect(store.remove(notes, 'a')).rejects.toThrow(/keyv/);
    await sql(url, 'ALTER TABLE away RENAME TO keyv');
    await store.write(notes.entry('c', 3));
    expect(await readAll(store, 'b', 'a', 'c')).toEqual([2, 1, 3]);
  });

  test('a corrupt record is named, is not quoted, and affects no other', async () => {
    const { url, store } = await fresh();
    await store.write(notes.entry('good', 1), notes.entry('hurt', 1));
    const damage = ['', 'null', '{}', '{"expires":1}', '{"value":{"format":1}}', '{"value":{"format":0,"data":1}}'];
    for (const text of [...damage, '{"value": ace of spades']) {
      await sql(url, `UPDATE keyv SET value = '${text}' WHERE key = 'note:hurt'`);
      await expect(store.read(notes, 'hurt')).rejects.toEqual(
        new UnreadableRecord('note:hurt', 'corrupt', 'it is corrupt'),
      );
    }
    expect(await store.read(notes, 'good')).toBe(1);
    expect(await backupStore(url, tempFile())).toBe(2);
  });

  test('older formats migrate on reading, and a newer one is refused', async () => {
    const { store } = await fresh();
    const toObject = (inches: number) => ({ inches });
    const toMetric = ({ inches }: { inches: number }) => ({ cm: inches * 2.5 });
    const second = recordKind({ name: 'note', migrations: [toObject] });
    const third = recordKind({ name: 'note', migrations: [toObject, toMetric] });
    await store.write(notes.entry('1', 2), second.entry('2', { inches: 4 }), third.entry('3', { cm: 1 }));
    expect(await Promise.all(['1', '2', '3'].map((id) => store.read(third, id)))).toEqual([
      { cm: 5 },
      { cm: 10 },
      { cm: 1 },
    ]);
    await expect(store.read(second, '3')).rejects.toMatchObject({
      reason: 'newer',
      message: expect.stringMatching(/note:3.*format 3.*format 2/),
    });
    await store.write(second.entry('misfit', null));
    await expect(store.read(third, 'misfit')).rejects.toMatchObject({ key: 'note:misfit', reason: 'corrupt' });
  });

  test('a second process is refused until the first is killed, which loses nothing acknowledged', async () => {
    const url = await freshUrl();
    const writer = await startWriter(url);
    await eventually(() => expect(writer.said('written').length).toBeGreaterThan(30));
    expect(await refusal(open(url))).toMatch(/Another copy of Tallyho/);
    writer.kill();
    await writer.ended;
    const store = await eventually(() => open(url));
    const written = writer.said('written');
    expect(await wholePairs(store, written.length + 20)).toEqual(expect.arrayContaining(written));
  });

  test('a backup taken while another process writes is one moment, and restores', async () => {
    const [url, file] = [await freshUrl(), tempFile()];
    const writer = await startWriter(url);
    await eventually(() => expect(writer.said('written').length).toBeGreaterThan(250));
    const before = writer.said('written');
    const count = await backupStore(url, file);
    writer.kill();
    expect(writer.said('refused')).toEqual([]);
    expect(readdirSync(dirname(file))).toEqual(['store.sqlite']);

    const restored = await freshUrl();
    expect(await copyStore(sqliteUrl(file), restored)).toBe(count);
    const pairs = await wholePairs(await open(restored), count / 2 + 20);
    expect(pairs).toHaveLength(count / 2);
    expect(pairs).toEqual(expect.arrayContaining(before));
  });

  test('a backup never overwrites, and a store that is not there leaves no file', async () => {
    const { url, store } = await fresh();
    const file = tempFile();
    expect(await backupStore(url, file)).toBe(0);
    const bytes = readFileSync(file);
    await store.write(notes.entry('a', 1));
    expect(await refusal(backupStore(url, file))).toMatch(/already exists/);
    expect(readFileSync(file)).toEqual(bytes);

    const other = tempFile();
    await refusal(backupStore(await freshUrl(), other));
    expect(readdirSync(dirname(other))).toEqual([]);
    await refusal(copyStore(await freshUrl(), sqliteUrl(other)));
    expect(existsSync(other)).toBe(false);
  });

  test('a copy refuses a source in use and a target that is not empty', async () => {
    const { url, store } = await fresh();
    const club = sqliteUrl();
    await store.write(notes.entry('a', 1));
    expect(await refusal(copyStore(url, club))).toMatch(/Another copy/);
    await store.close();
    expect(await copyStore(url, club)).toBe(1);
    expect(await refusal(copyStore(club, url))).toMatch(/already holds records/);
    expect(await refusal(copyStore(url, url))).toMatch(/same database/);
    expect(await readAll(await open(club), 'a')).toEqual([1]);
  });

  test('a copy that fails part of the way leaves the target empty', async () => {
    const club = sqliteUrl();
    const source = await open(club);
    await source.write(...Array.from({ length: 500 }, (_, id) => notes.entry(`${id}`, id)), notes.entry('bad', 0));
    const { url, store } = await fresh();
    await Promise.all([source.close(), store.close()]);
    await sql(url, refuseBadNote);
    expect(await refusal(copyStore(club, url))).toMatch(/copy failed/);
    expect(await backupStore(url, tempFile())).toBe(0);
  });
}
