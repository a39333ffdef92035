import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ahead,
  degreesOf,
  HEADINGS,
  headingAlong,
  hexAt,
  hexCentre,
  hexDistance,
  hexName,
  hexRing,
  onGrid,
  readHex,
  sixthsBetween,
  turned,
} from '../../src/geometry/hex.ts';

const hexes = fc.tuple(fc.nat(119), fc.nat(59)).map(([column, row]) => hexAt(column, row));
const headings = fc.constantFrom(...HEADINGS);
const holds = (property: Parameters<typeof fc.assert>[0]) => fc.assert(property, { seed: 1 });

describe('the hex grid', () => {
  it('names hexes by row letter and column number', () => {
    expect([hexAt(0, 0), hexAt(22, 10), hexAt(4, 26)].map(hexName)).toEqual(['A1', 'K23', 'AA5']);
    expect(readHex(' k 23 ')).toEqual(hexAt(22, 10));
    expect(['', '23', 'K', 'K2.5', 'home'].map(readHex)).toEqual(Array(5).fill(undefined));
    holds(fc.property(hexes, (hex) => void expect(readHex(hexName(hex))).toEqual(hex)));
  });

  it('draws a straight flight at its compass bearing, one unit a hex', () => {
    holds(
      fc.property(hexes, headings, fc.integer({ min: 1, max: 13 }), (hex, heading, far) => {
        const end = ahead(hex, heading, far);
        const angle = (degreesOf(heading) * Math.PI) / 180;
        expect(hexCentre(end).x - hexCentre(hex).x).toBeCloseTo(far * Math.sin(angle));
        expect(hexCentre(end).y - hexCentre(hex).y).toBeCloseTo(-far * Math.cos(angle));
        expect([hexDistance(hex, end), headingAlong(hex, end)]).toEqual([far, heading]);
      }),
    );
  });

  it('finds no heading to a hex off the six lines, or to the same hex', () => {
    const start = hexAt(5, 5);
    expect(headingAlong(start, ahead(ahead(start, 'E'), 'SE'))).toBeUndefined();
    expect(headingAlong(start, start)).toBeUndefined();
  });

  it('turns across north both ways', () => {
    expect([turned('NW', 1), turned('NE', -1), turned('E', -9)]).toEqual(['NE', 'NW', 'W']);
    expect([sixthsBetween('NW', 'NE'), sixthsBetween('NE', 'NW')]).toEqual([1, 5]);
  });

  it('has six hexes to a ring for each hex of radius', () => {
    holds(
      fc.property(hexes, fc.integer({ min: 1, max: 6 }), (centre, radius) => {
        const ring = hexRing(centre, radius);
        expect(new Set(ring.map((hex) => JSON.stringify(hex))).size).toBe(6 * radius);
        expect(ring.every((hex) => hexDistance(centre, hex) === radius)).toBe(true);
      }),
    );
  });

  it('knows the edges of a grid', () => {
    const grid = { columns: 4, rows: 3 };
    expect(
      [0, 1, 2, 3, 4, 5, 6].flatMap((radius) => hexRing(hexAt(1, 1), radius)).filter((hex) => onGrid(grid, hex)),
    ).toHaveLength(12);
  });
});
