import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { verifyFiles } from '../../bin/verify.ts';
import { gameFiles } from '../../src/formats/exports/writing.ts';
import { readImport } from '../../src/games/exports/import-reading.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club, temporaryFolder } from '../support/club.ts';
import { audit, exported, forged, postedHashes } from '../support/exports.ts';

const END = 'umpire: /game end\numpire: press End the game';
const noise = (seed, outputLength) => createHash('shake128', { outputLength }).update(String(seed)).digest();
const filesIn = ({ messages }) => messages.flatMap(({ files }) => files);
const asOptions = (files) => ({
  files: Object.fromEntries(files.map((file, index) => [index === 0 ? 'file' : `file-${index + 1}`, file])),
});

async function smallGame() {
  const club = await Club.open();
  await club.game('free');
  await club.script(`alice: /roll dice:3d6\n${END}`);
  return { club, json: (await exported(club, 'umpire')).json };
}

/** The same export, written again with these pieces. */
async function rewritten({ tallyho, checksum, pictures, log, ...heading }, pieces, id = 'one') {
  const files = [];
  for await (const file of gameFiles('game', id, heading, pieces)) files.push(file);
  return files;
}

const chatter = (count, length) =>
  Array(count).fill({
    entry: { at: 0, turn: 1, by: null, facts: [{ audience: 'everyone', report: { headline: 'x'.repeat(length) } }] },
  });

test('a game with more pictures than a message holds is sent in parts, verified and imported whole', async () => {
  const club = await Club.open();
  await club.game('free');
  const raw = { width: 2048, height: 2048, channels: 3 };
  for (const seed of [1, 2, 3, 4, 5]) {
    const bytes = await sharp(noise(seed, 2048 * 2048 * 3), { raw })
      .jpeg()
      .toBuffer();
    await club.script('umpire: /umpire whisper seat:Red text:Look', { files: { file: { name: 'noise.jpg', bytes } } });
  }
  await club.script(`alice: /roll dice:3d6\n${END}`);
  const answer = await club.run('umpire', '/game export');
  expect(answer.messages.at(-1).text).toContain('That is all of it');
  expect(answer.private).toBe(true);
  const [pages, parts] = ['.html', '.gz'].map((end) => filesIn(answer).filter(({ name }) => name.endsWith(end)));
  expect(parts.map(({ name }) => name)).toEqual(['game-complete-part-1.jsonl.gz', 'game-complete-part-2.jsonl.gz']);
  expect(
    pages
      .map(({ bytes }) => bytes.toString())
      .join()
      .match(/src="data:image\/jpeg/g),
  ).toHaveLength(5);

  const folder = temporaryFolder();
  for (const { name, bytes } of parts) writeFileSync(`${folder}/${name}`, bytes);
  const [first, second] = parts.map(({ name }) => `${folder}/${name}`);
  const said = vi.spyOn(console, 'log').mockImplementation(() => {});
  await verifyFiles(second, [first, ...postedHashes(club)]);
  expect(said.mock.calls.join()).toMatch(/3 open rolls verified.*2 hashes from the channel matched/s);

  const there = { channel: 'there' };
  expect((await club.run('dave', '/game import', { ...there, ...asOptions([parts[1]]) })).text).toContain(
    'Missing: part 1',
  );
  await club.script('dave: /game import', { ...there, ...asOptions(parts.toReversed()) });
  await club.restart();
  const [before, after] = await Promise.all(
    ['table', 'there'].map((channel) => club.bot.games.latest(club.discord.channelId(channel))),
  );
  expect(after.game.desk.pictures).toEqual(before.game.desk.pictures);
  for (const { key } of before.game.desk.pictures)
    expect(Buffer.compare(await after.picture(key), await before.picture(key))).toBe(0);
});

describe('an export’s files', () => {
  test('parts that are missing, doubled, mixed or damaged are named', async () => {
    const { json } = await smallGame();
    const pictures = [1, 2, 3, 4].map((seed) => ({
      picture: { of: 'map', base64: noise(seed, 5.1e6).toString('base64') },
    }));
    const [one, two, three] = await rewritten(json, [...pictures, ...json.log.map((entry) => ({ entry }))]);
    const unpackedByBrowser = { name: 'two.jsonl', bytes: gunzipSync(two.bytes) };
    expect(await audit([three, one, unpackedByBrowser])).toContain('3 open rolls verified');
    const [stranger] = await rewritten(json, chatter(101, 100_000), 'another');
    for (const [files, cause] of [
      [[three, one], 'Missing: part 2.'],
      [[two], 'Missing: part 1 and part 3, with any that follow it.'],
      [[one, two, two, three], 'are both part 2'],
      [[one, two, stranger], 'parts of different exports'],
      [[one, forged(json)], 'is not a part of an export'],
      [[one, two, { ...three, bytes: three.bytes.subarray(0, 5000) }], 'game-part-3.jsonl.gz” is damaged or cut short'],
    ])
      await expect(audit(files)).rejects.toThrow(cause);
  });

  test('only a file over Discord’s limit is compressed, and its long log is imported in order', async () => {
    const { club, json } = await smallGame();
    const log = json.log.map((entry) => ({ entry }));
    expect((await rewritten(json, [...log, ...chatter(99, 100_000)])).map(({ name }) => name)).toEqual(['game.json']);
    const files = await rewritten(json, [...chatter(101, 100_000), ...log]);
    expect(files.map(({ name }) => name)).toEqual(['game.jsonl.gz']);
    await club.script('dave: /game import umpire:true', { channel: 'there', ...asOptions(files) });
    const [again] = filesIn(await club.run('dave', '/game export', { channel: 'there' })).slice(-1);
    const entries = gunzipSync(again.bytes)
      .toString()
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).entry ?? []);
    expect(entries.slice(101, 101 + log.length).map(({ facts }) => facts)).toMatchObject(
      json.log.map(({ facts }) => facts.map(({ report }) => ({ report }))),
    );
  });

  test('one that somebody has compressed is verified and imported', async () => {
    const { club, json } = await smallGame();
    const file = { name: 'game-complete.json.gz', bytes: gzipSync(JSON.stringify(json)) };
    expect(await audit([file])).toContain('3 open rolls verified');
    await club.script('dave: /game import', { channel: 'there', files: { file } });
    expect((await club.head('there')).game.board).toEqual(json.game.board);
  });

  test('a small file that unpacks to a huge one is refused', async () => {
    const label = gzipSync('{"tallyho":2,"export":"x","part":1,"last":true}\n');
    const zeros = Array(9000).fill(gzipSync(Buffer.alloc(1e6)));
    for (const members of [zeros, [label, ...zeros]]) {
      const files = [{ name: 'game.json.gz', bytes: Buffer.concat(members) }];
      await expect(audit(files)).rejects.toThrow('at most 30 MB in one piece');
      await expect(readImport(files, ruleSets)).rejects.toThrow('the limit is 200 MB unpacked');
    }
    const lists = { name: 'game.json.gz', bytes: gzipSync(`[${'{},'.repeat(3e6)}{}]`) };
    await expect(readImport([lists], ruleSets)).rejects.toThrow('two million lists');
  });

  test('an import that is refused part way through leaves nothing stored', async () => {
    const { club, json } = await smallGame();
    const raw = { width: 300, height: 300, channels: 3 };
    const pictures = [];
    for (let seed = 0; seed < 21; seed++) {
      const bytes = await sharp(noise(seed, 300 * 300 * 3), { raw })
        .jpeg()
        .toBuffer();
      pictures.push({ of: 'map', base64: bytes.toString('base64') });
    }
    const written = new Set();
    await club.stop();
    club.wrapAdapter = (adapter) => ({
      ...adapter,
      setMany: (rows) => adapter.setMany(rows).then(() => rows.map(({ key }) => written.add(key))),
      delete: (key) => adapter.delete(key).finally(() => written.delete(key)),
    });
    await club.start();
    const answer = await club.run('dave', '/game import', {
      channel: 'there',
      files: { file: forged({ ...json, pictures }) },
    });
    expect(answer.text).toContain('at most 20 pictures');
    expect([...written].filter((key) => /^(picture|log|channel|game|holding)/.test(key))).toEqual([]);
    const { bytes } = await club.bot.games.gameStore.holdings.account((await club.head()).guild);
    expect(bytes).not.toHaveProperty(club.discord.userId('dave'));
  });
});
