import { expect, test, vi } from 'vitest';
import { groupCommitAdapter } from '../../src/store/adapter.ts';
import { openSqlite } from '../../src/store/sqlite.ts';
import { recordKind, Store } from '../../src/store/store.ts';
import { notes, open, readAll, sqliteUrl, tempFile } from './rig.ts';

test('a value is serialised before write returns', async () => {
  const store = await open(sqliteUrl());
  const value = { bombs: 2 };
  const writing = store.write(notes.entry('a', 0), notes.entry('b', value));
  value.bombs = 0;
  await writing;
  expect(await store.read(notes, 'b')).toEqual({ bombs: 2 });
});

test('a value that is not JSON fails its whole write', async () => {
  const store = await open(sqliteUrl());
  await expect(store.write(notes.entry('a', 1), notes.entry('b', 1n))).rejects.toThrow(/BigInt/);
  expect(await readAll(store, 'a', 'b')).toEqual([undefined, undefined]);
  expect(() => notes.entry('a', undefined)).toThrow(/needs a value/);
});

test('kinds do not share ids, and an id that a database could mangle is refused', async () => {
  const store = await open(sqliteUrl());
  await store.write(notes.entry('a', 1));
  expect(await store.read(recordKind({ name: 'other', migrations: [] }), 'a')).toBeUndefined();
  for (const id of ['a\0b', '\ud800', 'x'.repeat(501)]) expect(() => notes.entry(id, 1)).toThrow(/plain text/);
});

test('writes in one tick share a commit, and so do those that arrive during it', async () => {
  const database = await openSqlite(tempFile());
  const commit = vi.fn(database.commit);
  const store = new Store(groupCommitAdapter({ ...database, commit }));
  const writeEach = (...ids: string[]) => Promise.all(ids.map((id) => store.write(notes.entry(id, id))));
  const late: Promise<unknown>[] = [];
  commit.mockImplementationOnce(async (changes) => {
    for (const id of ['d', 'e']) {
      late.push(writeEach(id));
      await new Promise(setImmediate);
    }
    await database.commit(changes);
  });
  await writeEach('a', 'b', 'c');
  await Promise.all(late);
  await store.close();
  expect(commit.mock.calls.map(([changes]) => [...changes.keys()])).toEqual([
    ['note:a', 'note:b', 'note:c'],
    ['note:d', 'note:e'],
  ]);
});
