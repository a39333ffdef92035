import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closestPass, endOf, lengthOf } from '../../src/geometry/paths.ts';
import { distance, offNose, shifted } from '../../src/geometry/points.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { plainText } from '../../src/report/text.ts';
import { battlefieldSchema } from '../../src/tabletop/battlefield.ts';
import { fly, headsInward } from '../../src/tabletop/edges.ts';
import { courseLines, flightText, readCourse } from '../../src/tabletop/flight-path.ts';
import { onTable } from '../../src/tabletop/grid.ts';
import { findHeading, findMark } from '../../src/tabletop/landmarks.ts';
import { legsText, readLegs } from '../../src/tabletop/legs.ts';
import { checkPath, nearestLegal, pathFault } from '../../src/tabletop/limits.ts';
import { manoeuvres, planPath } from '../../src/tabletop/planning.ts';

const field = battlefieldSchema.parse({ width: 72, depth: 48, places: [{ name: 'Ferme Brûlée', at: '30,4' }] });
const sky = battlefieldSchema.parse({ width: 600, depth: 600, unit: 'cm' });
const bands = [
  { upTo: 18, turns: 3 },
  { upTo: 24, turns: 2 },
  { upTo: 30, turns: 1 },
];
const biplane = { least: 12, most: 30, turnAngle: 45, turns: bands };
const jet = { least: 50, most: 100, turnAngle: 45, turns: 2, spacing: 10 };
const middle = { x: 300, y: 300, heading: 350 };

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 11, numRuns: 300 });
const fine = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const anyLegs = fc.array(fc.record({ turn: fine(-180, 180), distance: fine(0, 60) }), { maxLength: 5 });
const anyPose = fc.record({ x: fine(0, 72), y: fine(0, 48), heading: fine(0, 359) });
const anyLimits = fc.oneof(
  fc.constantFrom(biplane, jet, { ...biplane, most: 18 }, { ...biplane, least: 18.01 }),
  fc.record({
    least: fine(0, 30),
    most: fine(0, 60),
    turns: fc.nat(3),
    turnAngle: fc.constantFrom(22.25, 45, 180),
    spacing: fine(0, 10),
  }),
);

function refusalOf(attempt) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof Refusal) return { text: plainText(error.message), choices: error.choices };
    throw error;
  }
  return undefined;
}

describe('typed legs', () => {
  it.each(['8 L45 6', '8l45 6', '8″, left 45°, 6"', '8 in then L 45 then 6', '5 3 L45 R0 6', '８ Ｌ４５ ６'])(
    'reads %s',
    (text) => {
      expect(readLegs(field, text)).toEqual([
        { turn: 0, distance: 8 },
        { turn: -45, distance: 6 },
      ]);
    },
  );

  it.each([
    ['8 L 6 banana', /from “banana” onward/],
    ['8,5 L45', /from “8,5 l45” onward/],
    ['1.2.3', /makes no sense/],
    ['-5', /makes no sense/],
    ['20cm', /measured in inches/],
    ['R270 5', /at most 180°/],
    ['1'.repeat(201), /at most 200 characters/],
    [' ', /empty/],
  ])('refuses nonsense: %#', (text, why) => {
    expect(() => readLegs(field, text)).toThrow(why);
  });

  it('reads or refuses anything, and reads back what it writes', () => {
    const piece = fc.constantFrom(
      'L',
      'r',
      'left',
      '45',
      '0',
      '.5',
      '9999999999',
      '1e9',
      ' ',
      ' ',
      ',',
      '.',
      '°',
      '″',
      'then',
      '-',
    );
    const text = fc.oneof(
      fc.array(piece).map((pieces) => pieces.join('')),
      fc.string({ unit: 'binary' }),
    );
    let read = 0;
    const property = fc.property(text, (typed) => {
      refusalOf(() => findMark(field, [], typed));
      if (refusalOf(() => readLegs(field, typed))) return;
      read++;
      const legs = readLegs(field, typed);
      expect(endOf(middle, readLegs(field, legsText(legs)))).toEqual(endOf(middle, legs));
    });
    fc.assert(property, { seed: 3, numRuns: 3000 });
    expect(read).toBeGreaterThan(50);
  });
});

describe('limits', () => {
  it.each([
    [biplane, '12'],
    [biplane, '30'],
    [biplane, 'L45 L45 L45 18'],
    [biplane, 'L45 20 R45 4'],
    [jet, 'R45 10 R45 40'],
  ])('allows a path on the boundary: %#', (limits, text) => {
    expect(pathFault(field, limits, readLegs(field, text))).toBeUndefined();
  });

  it.each([
    [biplane, '11.99', 'must move at least 12″, and that path is 11.99″', '12'],
    [biplane, '20 R10 11', 'may move at most 30″, and that path is 31″', '20 R10 10'],
    [biplane, 'L45 L45 L45 18.01', 'may make 2 turns in a move of 18.01″, and that path has 3', 'L45 L45 L45 18'],
    [biplane, '8 L90 6', 'may turn at most 45° at a time, not 90°', '8 L45 L45 6'],
    [{ ...biplane, turns: 0 }, '8 L45 6', 'may not turn in this move', '14'],
    [jet, 'R45 9 R45 51', 'must move 10″ between turns, not 9″', 'R45 10 R45 50'],
  ])('refuses with the rule and the nearest legal path: %#', (limits, text, rule, nearest) => {
    const offer = (path) => ({ label: path, command: 'fly', input: { path } });
    expect(refusalOf(() => checkPath(field, 'Camel', limits, readLegs(field, text), offer))).toEqual({
      text: `Camel ${rule}. The nearest legal path is ${nearest}.`,
      choices: [offer(nearest)],
    });
  });

  it('always has a legal path to offer, which is the path itself if that is legal', () => {
    check(anyLimits, anyLegs, (limits, legs) => {
      const offered = readLegs(field, legsText(nearestLegal(limits, legs)));
      expect(pathFault(field, limits, offered)).toBeUndefined();
      expect(legsText(nearestLegal(limits, offered))).toBe(legsText(offered));
    });
  });
});

describe('planning', () => {
  it('gives only legal paths, as typed into a button', () => {
    check(anyLimits, anyPose, anyPose, (limits, start, point) => {
      const planned = [{ to: point }, { over: point }, { lineUp: point, range: 5 }].map((goal) =>
        planPath(field, start, limits, goal),
      );
      const offered = manoeuvres(field, start, limits).map(({ legs }) => legs);
      expect(offered.length).toBeGreaterThan(0);
      for (const legs of [...planned, ...offered]) {
        expect(pathFault(field, limits, readLegs(field, legsText(legs)))).toBeUndefined();
      }
    });
  });

  it('reaches any point that some legal path reaches', () => {
    const gentle = fc.array(fc.record({ turn: fine(-45, 45), distance: fine(0, 30) }), { maxLength: 4 });
    check(fc.constantFrom(biplane, jet), gentle, (limits, legs) => {
      const point = endOf(middle, nearestLegal(limits, legs));
      expect(distance(endOf(middle, planPath(sky, middle, limits, { to: point })), point)).toBeLessThan(
        limits.most / 100,
      );
      expect(closestPass(middle, planPath(sky, middle, limits, { over: point }), point).miss).toBeLessThan(
        limits.most / 100,
      );
    });
  });

  it('lines up at the range asked for', () => {
    const target = shifted(middle, 50, 21);
    const end = endOf(middle, planPath(sky, middle, biplane, { lineUp: target, range: 5 }));
    expect(distance(end, target)).toBeCloseTo(5, 0);
    expect(offNose(end, target)).toBeCloseTo(0, 0);
  });

  it('turns hard for a point astern', () => {
    const end = endOf(middle, planPath(sky, middle, biplane, { to: shifted(middle, 160, 80) }));
    expect(end.heading).toBe(125);
  });

  it('stays on the table whenever a plain manoeuvre could', () => {
    check(anyPose, anyPose, (start, to) => {
      fc.pre(manoeuvres(field, start, biplane).some(({ legs }) => !fly(field, start, legs).leaves));
      expect(fly(field, start, planPath(field, start, biplane, { to })).leaves).toBeUndefined();
    });
  });
});

describe('the table’s edge', () => {
  it('is left only by passing it', () => {
    const start = { x: 10, y: 12, heading: 0 };
    expect(fly(field, start, readLegs(field, '12')).leaves).toBeUndefined();
    expect(fly(field, start, readLegs(field, '13 R180 10'))).toMatchObject({
      leaves: 'north',
      distance: 12,
      end: { x: 10, y: 0, heading: 0 },
    });
    expect(fly(field, start, readLegs(field, 'L45 30'))).toMatchObject({ leaves: 'west', end: { x: 0, y: 2 } });
  });

  it('holds every flight, however long', () => {
    check(anyPose, anyLegs, (start, legs) => {
      const flight = fly(field, start, legs);
      expect(flight.track.every((point) => onTable(field, point))).toBe(true);
      expect(flight.distance).toBeLessThanOrEqual(lengthOf(legs));
      expect(distance(flight.end, endOf(start, flight.legs))).toBeLessThan(0.02);
    });
  });

  it('is not entered by flying along it', () => {
    expect([91, 90, 0].map((heading) => headsInward(field, { x: 9, y: 0, heading }))).toEqual([true, false, false]);
    expect([135, 225].map((heading) => headsInward(field, { x: 0, y: 0, heading }))).toEqual([true, false]);
  });
});

describe('orders', () => {
  const units = [
    { id: '~1', name: 'B2', x: 50, y: 40 },
    { id: '~2', name: 'Pak C4 gun', x: 1, y: 1 },
    { id: '~3', name: 'T-34 1', x: 2, y: 2 },
  ];
  const flyer = { name: 'Camel', start: { x: 30, y: 24, heading: 0 }, limits: biplane };

  it.each([
    ['b2', 50, 40],
    ['~1', 50, 40],
    ['c4', 15, 21],
    ['C4 ne', 16.5, 19.5],
    ['12.5, 30', 12.5, 30],
    ['ferme brulee', 30, 4],
    ['t34', 2, 2],
  ])('finds %s', (typed, x, y) => {
    expect(findMark(field, units, typed)).toMatchObject({ x, y });
  });

  it('says what can be named', () => {
    expect(() => findMark(field, units, 'M1')).toThrow(
      'off the table: squares run from A1 to L8, and x,y from 0,0 to 72,48',
    );
    expect(() => findMark(field, units, 'Paris')).toThrow(/Ferme Brûlée/);
  });

  it('reads a heading as degrees, a direction or something to face', () => {
    const headings = ['360', 'South-West', 'ne', '60,24'].map((typed) => findHeading(field, units, flyer.start, typed));
    expect(headings).toEqual([0, 225, 45, 90]);
  });

  it('cannot face the spot that it stands on', () => {
    expect(() => findHeading(field, [], { x: 3, y: 3 }, 'A1')).toThrow('A1 is on the same spot');
  });

  it('flies to a place, or as far toward it as was asked', () => {
    const whole = readCourse(field, units, flyer, { to: 'ferme' });
    expect(flightText(field, whole)).toBe('flies 20″ to F1, heading 000° (north)');
    const part = readCourse(field, units, flyer, { to: 'ferme', distance: 14 });
    expect(courseLines(field, flyer.start, part).map(plainText)).toEqual(['Path: 14', 'Ends 6″ from Ferme Brûlée']);
  });

  it('flies straight and slow when told nothing, and refuses a contradiction', () => {
    expect(readCourse(field, units, flyer, {}).end).toEqual({ x: 30, y: 12, heading: 0 });
    expect(() => readCourse(field, units, flyer, { to: 'C4', path: '12' })).toThrow(/whole move/);
    expect(() => readCourse(field, units, flyer, { to: 'C4', distance: 31 })).toThrow(/at most 30″/);
  });
});
