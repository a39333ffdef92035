import { expect, test } from 'vitest';
import { crowdShapes } from '../../src/tabletop/crowds.ts';

test('300 scattered counters are all counted on a few plates, with at most one dot each', () => {
  const table = { width: 100, depth: 100, unit: 'in', grid: 10, terrain: [], places: [] };
  const counters = Array.from({ length: 300 }, (_, index) => ({
    name: 'Ship',
    side: index % 2,
    silhouette: 'flag',
    x: 2 + (index % 20) * 5,
    y: 2 + Math.floor(index / 20) * 6,
  }));
  const shapes = crowdShapes(table, counters, { x: 0, y: 0, width: 100, height: 100 });
  const plates = shapes.filter(({ kind }) => kind === 'label');
  expect(plates.length).toBeLessThanOrEqual(28);
  expect(plates.reduce((sum, { text }) => sum + Number(text.split('×')[1] ?? 1), 0)).toBe(300);
  expect(shapes.filter(({ kind }) => kind === 'circle').length).toBeLessThanOrEqual(300 + plates.length);
});
