import { describe, expect, it } from 'vitest';
import { does } from '../../src/report/text.ts';
import { legsText, readLegs } from '../../src/tabletop/legs.ts';
import { alongNudges, facingNudges, pathNudges, pointNudges } from '../../src/tabletop/nudges.ts';
import { planPath } from '../../src/tabletop/planning.ts';

const FIELD = { width: 72, depth: 48, unit: 'in', grid: 6 };
const BANDS = [
  { upTo: 18, turns: 3 },
  { upTo: 24, turns: 2 },
  { upTo: 30, turns: 1 },
];
const LIMITS = { least: 12, most: 30, turns: BANDS, turnAngle: 45 };
const order = (value) => ({ command: 'test', input: { value } });
const byLabel = (choices) => Object.fromEntries(choices.map(({ label, input }) => [label, input.value]));
const nudged = (path, limits = LIMITS) => byLabel(pathNudges(FIELD, limits, readLegs(FIELD, path), order));

describe('nudging a path', () => {
  it('steers, stretches, and adds, moves or drops a turn', () => {
    expect(nudged('8 L30 8')).toMatchObject({
      'Left 15°': '8 L45 8',
      'Right 3°': '8 L27 8',
      'Further 3″': '8 L30 11',
      'Shorter 0.5″': '8 L30 7.5',
      'The turn: 3″ earlier': '5 L30 11',
      'The turn: leave it out': '16',
      'Add a turn at the end: right 45°': '8 L30 8 R45',
    });
  });

  it('goes on into another turn, after any gap that the rules ask for', () => {
    expect(nudged('L45 16')['Left 15°']).toBe('L45 L15 16');
    expect(nudged('L45 16', { ...LIMITS, spacing: 10 })['Left 15°']).toBe('L45 10 L15 6');
  });

  it('stops at the limits, and offers nothing beyond them', () => {
    expect(nudged('L45 L45 L45 17')['Further 1″']).toBe('L45 L45 L45 18');
    expect(Object.keys(nudged('L45 30')).join()).not.toMatch(/Left|Further|Add/);
    expect(Object.keys(nudged('12', { ...LIMITS, turns: 0 }))).toEqual(['Further 3″', 'Further 0.5″']);
  });
});

it('shifts a point by the map until it has moved, then about its start, and never off the table or out of reach', () => {
  const from = { x: 0, y: 20 };
  const first = byLabel(pointNudges(FIELD, { at: from, from }, order));
  expect(first).toMatchObject({ '↑ 3″': '0,17', '→ 0.5″': '0.5,20' });
  expect(first).not.toHaveProperty('← 3″');
  const reach = ({ x, y }) => ({ x: Math.min(x, 6), y });
  const later = byLabel(pointNudges(FIELD, { at: { x: 6, y: 20 }, from, reach }, order));
  // An arc of 3″ at a radius of 6″ is half a radian.
  expect(later).toMatchObject({ 'Shorter 3″': '3,20', 'Left 3″': '5.27,17.12' });
  expect(Object.keys(later).join()).not.toContain('Further');
});

it('turns on the spot, and slides along a path as far as its ends', () => {
  expect(byLabel(facingNudges(0, order))).toMatchObject({ 'Face west': '270', 'Turn left 15°': '345' });
  expect(byLabel(alongNudges(FIELD, { verb: 'Drop', along: 11, length: 12 }, order))).toEqual({
    'Drop 3″ earlier': 8,
    'Drop 1″ later': 12,
    'Drop 0.5″ earlier': 10.5,
    'Drop 0.5″ later': 11.5,
  });
});

it('plans in whole numbers toward what is too far to reach', () => {
  for (let y = 2; y < 48; y += 1.7) {
    const path = planPath(FIELD, { x: 1, y: 24, heading: 90 }, LIMITS, { lineUp: { x: 70, y }, range: 5 });
    expect(legsText(path)).not.toMatch(/\.|^[12] /);
  }
});

it('agrees a verb with a name', () => {
  expect(['Rifles', 'Guns 2', 'Minutemen', 'Albatros', 'Colossus', 'Camel'].map((name) => does(name, 'fires'))).toEqual(
    ['Rifles fire', 'Guns 2 fire', 'Minutemen fire', 'Albatros fires', 'Colossus fires', 'Camel fires'],
  );
});

it('says how far a point goes when less than a step is left', () => {
  const reach = ({ x, y }) => ({ x: Math.min(x, 8), y });
  const nudges = byLabel(pointNudges(FIELD, { at: { x: 6, y: 20 }, from: { x: 0, y: 20 }, reach }, order));
  expect(nudges).toMatchObject({ 'Further 2″': '8,20', 'Further 0.5″': '6.5,20' });
  expect(nudges).not.toHaveProperty('Further 3″');
});

it('offers no nudge that a limit cuts to almost nothing', () => {
  const reach = ({ x, y }) => ({ x: Math.min(x, 6.08), y });
  const labels = [
    byLabel(pointNudges(FIELD, { at: { x: 6, y: 20 }, from: { x: 0, y: 20 }, reach }, order)),
    byLabel(alongNudges(FIELD, { verb: 'Drop', along: 11.92, length: 12 }, order)),
    nudged('29.92'),
    nudged('0.08 L44.92 16'),
  ].flatMap(Object.keys);
  expect(labels).toContain('Shorter 0.5″');
  expect(labels.join()).not.toMatch(/0\.(08|1)/);
});
