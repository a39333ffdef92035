import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hexAt, hexName, onGrid } from '../../../src/geometry/hex.ts';
import { fitted, flightsFrom, readPath, trace, turningFault, writePath } from '../../../src/rules/bomber/map/paths.ts';

const start = { ...hexAt(2, 2), heading: 'E' } as const;
const everyPath = (hexes: number): string[] =>
  hexes === 0 ? [''] : everyPath(hexes - 1).flatMap((path) => [...'SLR'].map((letter) => path + letter));

describe('paths', () => {
  it('are typed as legs and turns', () => {
    expect(['3 L 2 R 2', '3l2r2', '3 left, 2 right, 2'].map(readPath)).toEqual(Array(3).fill('SSLSRSS'));
    expect(['SSLSRSS', 'LLS', 'SSR'].map(writePath)).toEqual(['3 L 2 R 2', '1 L 1 L 1', '3 R']);
    expect(trace(start, readPath('1 R 2')).map((at) => `${hexName(at)} ${at.heading}`)).toEqual([
      'C4 SE',
      'D4 SE',
      'E5 SE',
    ]);
  });

  it.each([
    ['L 3', /follows a hex/],
    ['2 L L', /follows a hex/],
    ['north', /not a path/],
    ['0', /at least one/],
    ['1000', /not a path/],
  ])('refuse %s', (typed, why) => {
    expect(() => readPath(typed)).toThrow(why);
  });

  it('stretch or shrink to the speed', () => {
    expect([fitted('SL', 4), fitted('SLSSR', 4)]).toEqual(['SLSS', 'SLSS']);
  });

  it('keep to the navigator’s allowance and to damaged controls', () => {
    expect(turningFault('LLL', { turns: 2, straight: 1 })).toMatch(/3 turns/);
    expect(turningFault('SLL', { turns: 2, straight: 2 })).toMatch(/2 hexes before/);
    expect(turningFault('SLSL', { turns: 2, straight: 2 })).toBeUndefined();
  });

  it('reach exactly the places that trying every legal path reaches', () => {
    const open = (hex: { q: number; r: number }) => onGrid({ columns: 7, rows: 6 }, hex);
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 6 }),
        fc.nat(5),
        fc.integer({ min: 1, max: 2 }),
        (hexes, turns, straight) => {
          const handling = { turns, straight };
          const legal = everyPath(hexes).filter(
            (path) => !turningFault(path, handling) && trace(start, path).every(open),
          );
          const found = flightsFrom(start, hexes, handling, open);
          expect(found.map(({ end }) => JSON.stringify(end)).sort()).toEqual(
            [...new Set(legal.map((path) => JSON.stringify(trace(start, path).at(-1))))].sort(),
          );
          expect(found.every(({ path }) => legal.includes(path))).toBe(true);
        },
      ),
      { seed: 2, numRuns: 40 },
    );
  });
});
