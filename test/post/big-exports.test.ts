import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readGameFile } from '../../src/formats/exports/game-file.ts';
import { packed, unpacked } from '../../src/formats/exports/packing.ts';
import { verify } from '../../src/games/exports/verifying.ts';
import { Club } from '../support/club.ts';
import { exported } from '../support/exports.ts';

test('only a file over Discord’s limit is compressed, and it unpacks whole', async () => {
  const fits = { name: 'game.json', bytes: Buffer.alloc(10_000_000, '[6,1],') };
  expect((await packed(fits)) === fits).toBe(true);
  const bytes = Buffer.alloc(10_000_001, '[6,1],');
  const file = await packed({ name: 'game.json', bytes });
  expect([file.name, file.bytes.length < 10_000_000]).toEqual(['game.json.gz', true]);
  expect(bytes.equals(unpacked(file))).toBe(true);
});

test('a compressed file that is cut short, or unpacks past the limit, is refused', () => {
  const bytes = gzipSync(Buffer.alloc(20_000_001));
  expect(() => readGameFile({ name: 'game.json.gz', bytes })).toThrow('20 MB unpacked');
  expect(() => readGameFile({ name: 'game.json.gz', bytes: bytes.subarray(0, 50) })).toThrow('cut short');
});

test('a compressed export is verified and imported', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script('alice: /roll dice:3d6\numpire: /game end\numpire: press End the game');
  const { json } = await exported(club, 'umpire');
  const file = { name: 'game-complete.json.gz', bytes: gzipSync(JSON.stringify(json)) };
  expect(verify(readGameFile(file), [])[0]).toContain('3 open rolls verified');
  const other = await Club.open({ seed: 2 });
  await other.run('dave', '/game import file:x', { files: { file } });
  expect((await other.head()).game.board).toEqual(json.game.board);
});
