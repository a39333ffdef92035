import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { build } from 'rolldown';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readMapImage } from '../../src/formats/scenarios/map-image.ts';
import { temporaryFolder } from '../support/club.ts';
import { doctored, read, workbook } from './support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const blank = (width, height) => sharp({ create: { width, height, channels: 3, background: 'tan' } });

const HOLED = [
  ['name', 'count'],
  ['Holed', 3],
];
const withRow = (row) => doctored(HOLED, (xml) => xml.replace('</sheetData>', `${row}</sheetData>`));

/** Overwrites the size that the archive declares for its big part. */
function understated(zip, size) {
  const declared = Buffer.alloc(4);
  declared.writeUInt32LE(size);
  const copy = Buffer.from(zip);
  for (let at = copy.indexOf(declared); at >= 0; at = copy.indexOf(declared)) copy.writeUInt32LE(100, at);
  return copy;
}

async function oversized() {
  const bomb = await doctored(HOLED, () => ' '.repeat(30e6));
  const laughs = `a0: &a0 [x, x]\n${lines(20, (level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(9)}]`)}`;
  return {
    'deck-big.csv': ['x'.repeat(2 ** 21 + 1), /limit is 2 MB/],
    'deck-rows.csv': ['a\n'.repeat(1e6), /at most 5000 rows/],
    'deck-columns.csv': [`name,count${','.repeat(2e6)}x`, /100 columns/],
    'deck-cells.csv': [lines(4999, () => 'a,b;c\td|'.repeat(50)), /row of headings/],
    'deck-quotes.csv': [`name,count\n${'"'.repeat(2e6 + 1)}`, /quotation mark/],
    'deck-stray-quotes.csv': [`name,count\n"${'a" '.repeat(6e5)}`, /quotation mark/],
    'deck-spaces.csv': [`a${' '.repeat(2e6)}b x`, /Accepted/],
    'deck-accents.csv': [`a${'\u0301\u0323'.repeat(4e5)}`, /accents piled/],
    'deck-shared.xlsx': [await workbook({ Sheet1: Array(2000).fill(['x'.repeat(30e3)]) }), /too big when unzipped/],
    'deck-loose.txt': [lines(4999, (index) => `Card ${index} (2)`), /at most 2000 cards/],
    'deck-semicolons.txt': [`Fire | a | b${'; c'.repeat(6e5)}\nHoled`, /at most 2000 cards/],
    'deck-commas.txt': [`a${', 1x a'.repeat(3e5)}`, /at most 2000 cards/],
    'deck-speech.csv': [`name,count\n${lines(4000, () => `"a" ${'b '.repeat(200)},"a" b"`)}`, /quotation mark/],
    'deck-chits.csv': [`name,count\n${lines(4999, () => 'chits 1-500,1')}`, /at most 2000 cards/],
    'deck-packs.txt': ['playing cards;'.repeat(1e5), /at most 2000 cards/],
    'deck-chits.txt': [lines(4999, () => 'chits 1-500'), /at most 2000 cards/],
    'deck-kinds.csv': [`name,count\n${lines(501, (index) => `Card ${index},1`)}`, /at most 500 different cards/],
    'deck-bomb.xlsx': [bomb, /too big when unzipped/],
    'deck-understated.xlsx': [understated(bomb, 30e6), /too big when unzipped/],
    'deck-corner.xlsx': [await withRow('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), /at most 5000 rows/],
    'deck-far.xlsx': [await withRow('<row r="1e9"><c r="A3"><v>1</v></c></row>'), /at most 5000 rows/],
    'deck-unnumbered.xlsx': [await withRow('<row/>'.repeat(15e5)), /at most 5000 rows/],
    'chart-rows.csv': [`d1000,result\n${lines(1000, (index) => `${index + 1},Hit`)}`, /at most 200 rows/],
    'chart-line.txt': ['1 Hit; '.repeat(25e4), /at most 200 rows/],
    'roster-rows.csv': [`kind,name\n${lines(4000, (index) => `aircraft,No ${index}`)}`, /at most 600 rows/],
    'roster-columns.csv': [
      `kind,name,${lines(26, (n) => `c${n}`).replaceAll('\n', ',')}\naircraft,Camel${',a'.repeat(26)}`,
      /at most 25 columns/,
    ],
    'scenario-big.yaml': ['#'.repeat(300e3), /limit is 200 KB/],
    'scenario-deep.yaml': ['['.repeat(200e3), /nested too deeply/],
    'scenario-indented.yaml': ['- '.repeat(1e5), /nested too deeply/],
    'scenario-laughs.yaml': [laughs, /aliases/],
    'scenario-merges.yaml': [
      `a0: &a0 {x: 1}\n${lines(40, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}, *a${n}]}`)}`,
      /aliases/,
    ],
    'scenario-aliases.yaml': [`a: &a x\nb: [${'*a,'.repeat(6e4)}]`, /too many aliases/],
    'scenario-keys.yaml': [`rules: tgw\n${lines(20e3, (index) => `k${index}: 1`)}`, /values/],
    'scenario-items.yaml': [`rules: tgw\naircraft: [${'{},'.repeat(6e4)}]`, /too many values/],
    'image-pixels.png': [await blank(5100, 5000).png({ compressionLevel: 1 }).toBuffer(), /5100 × 5000 pixels/],
    'image-drawing.svg': ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', /PNG, JPEG or WebP/],
  };
}

test('whatever is past a limit is refused, in a heap of 96 MB', async () => {
  const folder = temporaryFolder();
  const files = Object.entries(await oversized());
  mkdirSync(path.join(folder, 'files'));
  for (const [name, [content]] of files) writeFileSync(path.join(folder, 'files', name), content);
  for (const link of ['node_modules', 'package.json']) symlinkSync(path.resolve(link), path.join(folder, link));
  await build({
    input: 'test/formats/reader.ts',
    platform: 'node',
    external: /^[@a-z][^.]*$/,
    output: { dir: folder, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' },
  });
  // A process inherits its parent's peak memory, so a small shell stands between this one and the reader.
  const line = ['-c', '"$0" --max-old-space-size=96 reader.mjs files; exit', process.execPath];
  const { stdout } = await promisify(execFile)('sh', line, { cwd: folder, timeout: 60_000 });
  const { outcomes, megabytes } = JSON.parse(stdout);
  for (const [name, [, expected]] of files) expect.soft(outcomes[name], name).toMatch(expected);
  expect(megabytes).toBeLessThan(400);
});

test('a workbook formatted to its last row is read, and an error in a cell is not taken for a blank', async () => {
  const formatted = await withRow('<row r="1048576" ht="12"><c r="XFD1048576" s="0"/></row>');
  expect((await read('deck', formatted)).content.cards).toEqual([{ name: 'Holed', count: 3 }]);
  const broken = await withRow('<row r="3"><c r="A3"><v>7</v></c><c r="B3" t="e"><v>#REF!</v></c></row>');
  await expect(read('deck', broken)).rejects.toThrow(/Row 3: .* not “#REF!”/);
});

test('a map image is turned upright and shrunk, and loses its notes', async () => {
  const photograph = await blank(3000, 1500).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const { bytes, width, height } = await readMapImage(photograph);
  expect([width, height]).toEqual([1024, 2048]);
  expect((await sharp(bytes).metadata()).exif).toBeUndefined();
  await expect(readMapImage(photograph.subarray(0, 2000))).rejects.toThrow('damaged');
});
