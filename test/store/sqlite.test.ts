import { copyFileSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { backupStore } from '../../src/store/backup.ts';
import { storeContract } from './contract.ts';
import { notes, open, readAll, refusal, sqliteUrl, startWriter, tempFile, tempFolder, wholePairs } from './rig.ts';

async function sql(url: string, text: string) {
  const db = new Sqlite(url.slice('sqlite://'.length));
  db.exec(text);
  db.close();
}

storeContract({
  freshUrl: async () => sqliteUrl(),
  sql,
  refuseBadNote: `CREATE TRIGGER refuse BEFORE INSERT ON keyv WHEN new.key = 'note:bad' BEGIN SELECT RAISE(ABORT, 'no'); END`,
});

/** A closed database, copied without its log, that holds notes 0 to 99. */
async function hundredNotes() {
  const [original, copy] = [tempFile(), tempFile()];
  const store = await open(sqliteUrl(original));
  await store.write(...Array.from({ length: 100 }, (_, id) => notes.entry(`${id}`, `<${id}>`.padEnd(3000))));
  await store.close();
  copyFileSync(original, copy);
  return copy;
}

test('a relative path is taken from the working folder, its folders are made, and only its owner may read it', async () => {
  const file = join(tempFolder(), 'a b', 'c', 'store.sqlite');
  await open(`sqlite://${relative('.', file)}`);
  expect(statSync(file).mode & 0o077).toBe(0);
});

test('what is deleted or rewritten cannot be read from the file afterwards', async () => {
  const file = await hundredNotes();
  const store = await open(sqliteUrl(file));
  await store.write(notes.entry('short', 'Zelda'), notes.entry('long', 'Zelda'.repeat(5000)));
  await store.write(notes.entry('7', 'Zelda'.repeat(5000)));
  await store.write(notes.entry('7', 'nobody'));
  await store.removeAll(notes, 'short');
  await store.removeAll(notes, 'long');
  await store.close();
  expect(readFileSync(file).includes('Zelda')).toBe(false);
});

test('the lock holds under another name for the same file', async () => {
  const [file, link] = [tempFile(), tempFile()];
  await open(sqliteUrl(file));
  symlinkSync(file, link);
  expect(await refusal(open(sqliteUrl(link)))).toMatch(/Another copy/);
});

test('a bad URL is refused without being quoted', async () => {
  for (const url of ['', 'sqlite://', 'data.sqlite', 'mysql://me:secret@127.0.0.1/db']) {
    expect(await refusal(open(url))).toMatch(/must look like sqlite:/);
  }
});

test('a folder, or a file that is no database, is refused and left alone', async () => {
  const file = tempFile();
  const text = 'Not a database. '.repeat(100);
  writeFileSync(file, text);
  expect(await refusal(open(sqliteUrl(file)))).toMatch(/not a database/);
  expect(readFileSync(file, 'utf8')).toBe(text);
  const folder = tempFolder();
  expect(await refusal(open(sqliteUrl(folder)))).toMatch(/is a folder/);
  expect(existsSync(`${folder}.lock`)).toBe(false);
});

test('bytes that are not UTF-8 make a corrupt record', async () => {
  const url = sqliteUrl();
  const store = await open(url);
  await sql(url, `INSERT INTO keyv VALUES ('note:a', CAST(x'fffe' AS TEXT))`);
  await expect(store.read(notes, 'a')).rejects.toMatchObject({ reason: 'corrupt' });
});

test('a damaged page fails its own reads and any backup, and the other records still read', async () => {
  const file = await hundredNotes();
  const bytes = readFileSync(file);
  const page = bytes.indexOf('<50>') & ~4095;
  writeFileSync(file, bytes.fill(0xff, page, page + 4096));
  const store = await open(sqliteUrl(file));
  await expect(store.read(notes, '50')).rejects.toThrow(/malformed/);
  expect(await readAll(store, '99', 'absent')).toEqual(['<99>'.padEnd(3000), undefined]);
  expect(await refusal(backupStore(sqliteUrl(file), tempFile()))).toMatch(/malformed/);
});

test('on a full disk, exactly the acknowledged writes are kept, and reads go on', async () => {
  const url = sqliteUrl();
  const writer = await startWriter(url, 1000);
  expect(await writer.ended).toEqual([0, null]);
  expect(writer.said('refused')).toHaveLength(10);
  expect(writer.said('readable')).toEqual([2000]);
  const written = writer.said('written').sort((a, b) => a - b);
  expect(await wholePairs(await open(url), written.length + 10)).toEqual(written);
});
