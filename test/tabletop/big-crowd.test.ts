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

test('aircraft over a company are drawn clear of its stands, and of each other', () => {
  const table = { width: 60, depth: 60, unit: 'in', grid: 6, terrain: [], places: [] };
  const stands = Array.from({ length: 12 }, (_, index) => ({
    name: `Tank ${index}`,
    group: 'Tanks',
    side: 0,
    silhouette: 'tank',
    x: 27 + (index % 4) * 2,
    y: 28 + Math.floor(index / 4) * 2,
  }));
  const plane = { name: 'Typhoon', side: 1, silhouette: 'fighter', flying: true, heading: 90, x: 30, y: 30 };
  const shapes = crowdShapes(table, [...stands, plane, plane], { x: 0, y: 0, width: 60, height: 60 });
  const [one, other] = shapes.filter(({ name, stroke }) => name === 'fighter' && stroke);
  // At five pixels to the inch an aircraft spans 3.75″, and a stand 1.8″.
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  for (const stand of stands) expect(Math.min(apart(one, stand), apart(other, stand))).toBeGreaterThan(2.77);
  expect(apart(one, other)).toBeGreaterThan(3.67);
});
