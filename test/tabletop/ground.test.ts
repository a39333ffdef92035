import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { battlefieldSchema } from '../../src/tabletop/battlefield.ts';
import { gridReference, readPoint } from '../../src/tabletop/grid.ts';
import { holderOf } from '../../src/tabletop/scoring.ts';
import { coverAt, impassableAt, march, maskWithin, sightBlocker } from '../../src/tabletop/terrain.ts';

const at = (x, y) => ({ x, y });
const tableWith = (...terrain) => battlefieldSchema.parse({ width: 72, depth: 48, terrain });
const spot = (width, depth) =>
  fc.record({ x: fc.nat(width * 100), y: fc.nat(depth * 100) }).map(({ x, y }) => at(x / 100, y / 100));

describe('a table in a scenario', () => {
  it('reads the manual’s example, and then reads its own result unchanged', () => {
    const [, example] = /```yaml([^`]*)```/.exec(readFileSync('docs/help/open-table.md', 'utf8'));
    const table = battlefieldSchema.parse(parse(example).table);
    expect(table.terrain[1].outline).toEqual([at(30, 18), at(42, 18), at(42, 30), at(30, 30)]);
    expect(table.terrain[3]).toMatchObject({ blocksSight: true, rough: false });
    expect(battlefieldSchema.parse(JSON.parse(JSON.stringify(table)))).toEqual(table);
  });

  it.each([
    [
      { terrain: [{ kind: 'road', line: ['A1', 'Z9'], width: 1 }] },
      'terrain.0.line.1',
      /“Z9” is not on the table.*A1 to L8/,
    ],
    [{ terrain: [{ kind: 'wood', at: 'A1' }] }, 'terrain.0', /Give one shape/],
    [{ terrain: [{ kind: 'wood', at: 'A1', radius: 3, width: 2 }] }, 'terrain.0', /Give one shape/],
    [{ places: [{ name: 'Farm', at: 12 }] }, 'places.0.at', /Give a square/],
    [{ grid: 0.5 }, 'grid', /at most 100 squares/],
  ])('says where and what is wrong: %#', (more, path, message) => {
    const { issues } = battlefieldSchema.safeParse({ width: 72, depth: 48, ...more }).error;
    expect(issues.map((issue) => [issue.path.join('.'), issue.message])).toEqual([
      [path, expect.stringMatching(message)],
    ]);
  });

  it('has a square for every point, past Z and where the edge cuts a square short', () => {
    const table = battlefieldSchema.parse({ width: 200, depth: 50, grid: 6 });
    expect(gridReference(table, at(200, 50))).toBe('AH9');
    expect(readPoint(table, 'ah9')).toEqual(at(199, 49));
    const property = fc.property(spot(200, 50), (point) => {
      const middle = readPoint(table, gridReference(table, point));
      return Math.abs(middle.x - point.x) <= 3 && Math.abs(middle.y - point.y) <= 3;
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('sight', () => {
  const table = tableWith(
    { kind: 'wood', at: '20,20', radius: 5 },
    { kind: 'trench', line: ['20,18', '20,22'], width: 1 },
  );
  const [wood] = table.terrain;

  it('goes into and out of a wood, but not across it', () => {
    expect(sightBlocker(table, at(10, 20), at(30, 20))).toBe(wood);
    expect(sightBlocker(table, at(10, 20), at(24, 20))).toBeUndefined();
    expect(sightBlocker(table, at(10, 15), at(30, 15))).toBeUndefined();
  });

  it('is the same in both directions', () => {
    const same = fc.property(
      spot(40, 40),
      spot(40, 40),
      (a, b) => sightBlocker(table, a, b) === sightBlocker(table, b, a),
    );
    fc.assert(same, { seed: 1 });
  });

  it('is masked only by what is close, and not stood in', () => {
    expect([12, 11.99, 16].map((x) => maskWithin(table, at(x, 20), at(40, 20), 3))).toEqual([
      wood,
      undefined,
      undefined,
    ]);
  });

  it('gives the best cover on the spot', () => {
    expect([20, 23, 26].map((x) => coverAt(table, at(x, 20)))).toEqual(['fortified', 'soft', 'none']);
  });
});

describe('marching', () => {
  const table = tableWith(
    { kind: 'marsh', from: '10,0', to: '20,48' },
    { kind: 'fence', line: ['30,0', '30,48'], width: 0.2 },
    { kind: 'water', line: ['40,0', '40,48'], width: 2 },
    { kind: 'road', line: ['0,24', '72,24'], width: 2 },
  );

  it('counts rough ground double', () => {
    expect(march(table, at(8, 5), at(25, 5), 6)).toMatchObject({
      end: at(12, 5),
      distance: 4,
      cost: 6,
      arrived: false,
    });
  });

  it('takes another cost for rough ground', () => {
    expect(march(table, at(10, 5), at(25, 5), 6, 3).distance).toBe(2);
  });

  it('notes an obstacle only once it is reached', () => {
    expect([4, 6].map((allowance) => march(table, at(25, 5), at(35, 5), allowance).obstacles.length)).toEqual([0, 1]);
  });

  it('halts at water, but crosses everything by road', () => {
    expect(march(table, at(35, 5), at(50, 5), 10)).toMatchObject({ end: at(38.95, 5), blockedBy: { kind: 'water' } });
    expect(march(table, at(0, 24), at(50, 24), 50)).toMatchObject({ arrived: true, cost: 50, obstacles: [] });
    expect(march(table, at(40, 24), at(40, 5), 10).blockedBy.kind).toBe('water');
  });

  it('never overspends, nor ends in the water', () => {
    const property = fc.property(spot(72, 48), spot(72, 48), fc.nat(40), (from, to, allowance) => {
      fc.pre(!impassableAt(table, from));
      const { end, cost } = march(table, from, to, allowance);
      return cost <= allowance && !impassableAt(table, end);
    });
    fc.assert(property, {
      seed: 1,
      numRuns: 1000,
      examples: [
        [at(35, 5), at(50, 5), 4],
        [at(35, 5), at(39, 5), 9],
      ],
    });
  });
});

it('gives an objective to the nearest side within reach, and to neither on a tie', () => {
  const holder = (red, blue) =>
    holderOf(
      at(0, 0),
      [
        { ...at(red, 0), seat: 'Red' },
        { ...at(0, blue), seat: 'Blue' },
      ],
      15,
    );
  expect([holder(15, 16), holder(9, 8), holder(8, 8), holder(16, 16)]).toEqual(['Red', 'Blue', undefined, undefined]);
});

it('sight is blocked by the nearest screen of that table, however they are listed', () => {
  const woods = [30, 20, 40].map((x) => ({ kind: 'wood', name: `At ${x}`, at: at(x, 10), radius: 2 }));
  const [west, east] = [at(5, 10), at(60, 10)];
  const table = tableWith(...woods);
  expect([sightBlocker(table, west, east).name, sightBlocker(table, east, west).name]).toEqual(['At 20', 'At 40']);
  expect(sightBlocker(tableWith(woods[0]), west, east).name).toBe('At 30');
});
