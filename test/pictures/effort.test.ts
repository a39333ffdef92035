import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawScene } from '../../src/pictures/draw.ts';
import { affordable, sharpness } from '../../src/pictures/effort.ts';

const surface = { width: 800, height: 800, scale: 8, pixel: 2.7, left: 0, top: 0 };
const paint = { fill: 'red', stroke: 'red', dash: [3, 2], hatch: { pattern: 'cross', colour: 'black' } };
const copse = { kind: 'circle', x: 50, y: 50, radius: 3, ...paint };
const zigzag = Array.from({ length: 60 }, (_, index) => ({ x: index, y: index % 2 ? 100 : 0 }));
const tangle = { kind: 'polygon', points: zigzag, ...paint };

test('a crowded table keeps its patterns and its sharpness, whatever lies out of view', () => {
  const shapes = [...Array(150).fill(copse), ...Array(150).fill({ ...copse, x: 900, radius: 300 })];
  expect(affordable(surface, shapes)).toEqual(shapes);
  expect(sharpness(surface, shapes)).toBe(1);
});

test.each([
  ['tangled', tangle],
  ['huge', { ...copse, radius: 600 }],
])('%s shapes in a pile are all kept, plain and coarse', (_name, shape) => {
  const pile = Array(150).fill(shape);
  expect(affordable(surface, pile)).toEqual(Array(150).fill({ ...shape, hatch: undefined, dash: undefined }));
  expect(sharpness(surface, pile)).toBeLessThan(1);
});

test('coarse ground lies where it should', async () => {
  const view = { x: 0, y: 0, width: 100, height: 100 };
  const lake = { kind: 'circle', x: 80, y: 30, radius: 10, fill: 'blue' };
  const background = { image: { key: 'none', box: view, otherwise: [...Array(40).fill(tangle), lake] }, shapes: [] };
  const { bytes } = await drawScene({ alt: 'A tangle', view, paper: 'white', shapes: [], background });
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  const lit = (x, y) => {
    const index = (Math.floor((y * info.height) / 100) * info.width + Math.floor((x * info.width) / 100)) * 3;
    return [...data.subarray(index, index + 3)].map((value) => Number(value > 128));
  };
  expect([lit(80, 30), lit(80, 70), lit(20, 30)]).toEqual([
    [0, 0, 1],
    [1, 1, 1],
    [1, 0, 0],
  ]);
});
