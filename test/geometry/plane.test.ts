import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains, coverage, depthIn, middleOf, spansIn, underSquare } from '../../src/geometry/areas.ts';
import { closestPass, cutShort, endOf, lengthOf, poseAlong, stepsAlong } from '../../src/geometry/paths.ts';
import {
  bearing,
  between,
  byNearness,
  distance,
  inArc,
  inRange,
  normalHeading,
  poseOf,
  shifted,
  turnBetween,
} from '../../src/geometry/points.ts';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 300 });
const fine = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const point = fc.record({ x: fine(0, 72), y: fine(0, 48) });
const heading = fc.oneof(fine(0, 359), fine(350, 359.5), fine(0, 10));
const pose = fc.record({ x: fine(0, 72), y: fine(0, 48), heading });
const legs = fc.array(fc.record({ turn: fine(-45, 45), distance: fine(0, 20) }), { minLength: 1, maxLength: 4 });
const at = (x, y) => ({ x, y });

describe('headings', () => {
  it('run clockwise from north, with y to the south', () => {
    const around = [at(0, -1), at(1, 0), at(0, 1), at(-1, 0), at(-1, -1)];
    expect(around.map((to) => bearing(at(0, 0), to))).toEqual([0, 90, 180, 270, 315]);
  });

  it('turn the short way across north', () => {
    expect([turnBetween(350, 10), turnBetween(10, 350), turnBetween(0, 180)]).toEqual([20, -20, 180]);
    check(heading, fine(-179, 179), (from, turn) => {
      expect(turnBetween(from, normalHeading(from + turn))).toBeCloseTo(turn, 8);
    });
  });

  it('lead to the point whose bearing they are', () => {
    check(pose, fine(1, 100), (from, by) => {
      const to = shifted(from, from.heading, by);
      expect(distance(from, to)).toBeCloseTo(by, 8);
      expect(turnBetween(from.heading, bearing(from, to))).toBeCloseTo(0, 8);
    });
  });

  it('are stored below 360, and never as minus zero', () => {
    expect(poseOf({ x: -0.001, y: 0, heading: -0.001 })).toStrictEqual({ x: 0, y: 0, heading: 0 });
  });
});

describe('boundaries', () => {
  it('count as in range, and a hundredth more does not', () => {
    check(pose, fine(0, 100), (from, limit) => {
      expect(inRange(from, shifted(from, from.heading, limit), limit)).toBe(true);
      expect(inRange(from, shifted(from, from.heading, limit + 0.01), limit)).toBe(false);
    });
  });

  it('count as in arc, on either side and whatever the heading', () => {
    const arcs = fc.constantFrom([45, 0], [90, 0], [180, 180], [90, 270]);
    check(pose, arcs, fc.constantFrom(-1, 1), (from, [spread, centre], side) => {
      const off = (degrees) => shifted(from, from.heading + centre + side * degrees, 10);
      expect(inArc(from, off(spread / 2), spread, centre)).toBe(true);
      expect(inArc(from, off(spread / 2 + 0.02), spread, centre)).toBe(false);
    });
  });

  it('count as under a template', () => {
    expect(underSquare([at(3, -3), at(3.01, 0)], at(0, 0), 6)).toEqual([at(3, -3)]);
    expect([2, 2.01, 3, 3.01].map((x) => coverage(at(0, 0), 5, at(x, 0), 1))).toEqual([
      'whole',
      'part',
      'part',
      'none',
    ]);
  });

  it('leave things that are equally near tied', () => {
    expect(byNearness(at(0, 0), [at(9, 0), at(3, 4), at(0, 5.001)])).toEqual([[at(3, 4), at(0, 5.001)], [at(9, 0)]]);
  });
});

describe('paths', () => {
  it('turn before each run', () => {
    const path = [
      { turn: 0, distance: 8 },
      { turn: -90, distance: 6 },
    ];
    expect(poseOf(endOf({ x: 10, y: 10, heading: 0 }, path))).toEqual({ x: 4, y: 2, heading: 270 });
  });

  it('pass through every point along them, no later than it lies', () => {
    check(pose, legs, fine(0, 1), (start, path, share) => {
      const along = Math.floor(lengthOf(path) * share);
      expect(lengthOf(cutShort(path, along))).toBe(along);
      const pass = closestPass(start, path, poseAlong(start, path, along));
      expect(pass.miss).toBe(0);
      expect(pass.along).toBeLessThanOrEqual(along);
    });
  });

  it('are walked by steps, corners and named distances', () => {
    const path = [
      { turn: 0, distance: 3 },
      { turn: 90, distance: 4 },
    ];
    const steps = stepsAlong({ x: 0, y: 9, heading: 0 }, path, 5, [6.5, 99]);
    expect(steps.map((step) => [step.along, step.heading])).toEqual([
      [0, 0],
      [3, 90],
      [5, 90],
      [6.5, 90],
      [7, 90],
    ]);
  });
});

describe('areas', () => {
  const horseshoe = { outline: [at(0, 0), at(2, 0), at(2, 8), at(8, 8), at(8, 0), at(10, 0), at(10, 10), at(0, 10)] };
  const area = fc.oneof(
    fc.record({ at: point, radius: fine(1, 20) }),
    fc.record({ outline: fc.array(point, { minLength: 3, maxLength: 6 }) }),
    fc.record({ line: fc.array(point, { minLength: 2, maxLength: 4 }), width: fine(1, 6) }),
  );

  it('include their edges and corners, but not their hollows', () => {
    const points = [at(0, 0), at(1, 5), at(2, 5), at(2.01, 5), at(5, 5), at(-1, 8)];
    expect(points.map((each) => contains(horseshoe, each))).toEqual([true, true, true, false, false, false]);
  });

  it('are crossed once for each arm, and not by a touch', () => {
    const spans = spansIn(horseshoe, at(-2, 4), at(14, 4));
    expect(spans).toEqual([
      { from: 2, to: 4 },
      { from: 10, to: 12 },
    ]);
    expect(spansIn({ at: at(5, 5), radius: 5 }, at(0, 0), at(10, 0))).toEqual([]);
  });

  it('are entered through a corner, and followed along a side', () => {
    expect(spansIn(horseshoe, at(-3, 14), at(1.5, 8))).toEqual([{ from: expect.closeTo(5), to: 7.5 }]);
    expect(spansIn(horseshoe, at(-2, 10), at(14, 10))).toEqual([{ from: 2, to: 12 }]);
  });

  it('are followed along a side that doubles back, and no further', () => {
    const flag = { outline: [at(0, 8), at(0, 5), at(0, 0), at(7, 6), at(0, 0)] };
    expect(spansIn(flag, at(0, 6), at(0, 9))).toEqual([{ from: 0, to: 2 }]);
  });

  it('are within reach of a point as far off as that', () => {
    const road = { line: [at(0, 0), at(10, 0)], width: 2 };
    expect([at(5, 4), at(5, 4.01), at(14, 0), at(13, 3)].map((each) => contains(road, each, 3))).toEqual([
      true,
      false,
      true,
      false,
    ]);
    expect([2.99, 3].map((reach) => contains(horseshoe, at(5, 3), reach))).toEqual([false, true]);
  });

  it('hold a point just when it is no deeper than a rounding outside them', () => {
    check(area, point, (shape, each) => contains(shape, each) === depthIn(shape, each) > -0.005);
  });

  it('hold their own middles', () => {
    check(area, (shape) => contains(shape, middleOf(shape)));
  });

  it('are crossed exactly where points of the line lie inside', () => {
    check(area, point, point, (shape, a, b) => {
      fc.pre(distance(a, b) > 1);
      const spans = spansIn(shape, a, b);
      for (let step = 1; step < 20; step++) {
        const depth = depthIn(shape, between(a, b, step / 20));
        const along = (distance(a, b) * step) / 20;
        if (Math.abs(depth) > 0.01) expect(spans.some(({ from, to }) => from <= along && along <= to)).toBe(depth > 0);
      }
    });
  });
});
