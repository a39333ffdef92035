import { describe, expect, test } from 'vitest';
import { chanceThat } from '../../../src/dice/odds.ts';
import { awi } from '../../../src/rules/awi/index.ts';
import { activate } from '../../../src/rules/awi/resolvers/pool.ts';
import { quick } from '../../support/sandbox.ts';

const FRESH = {
  disruption: 0,
  leader: false,
  enemyClose: true,
  diePerTwo: false,
  sixesFrom: 0,
  retire: 'when-pressed',
};
const chance = (unit, happens) => chanceThat((dice) => happens(activate({ ...FRESH, ...unit }, dice)));
const percent = (unit, happens) => Number((chance(unit, happens) * 100 + 1e-9).toFixed(1));
const gives = (count) => (roll) => roll.actions === count;
const acts = ({ actions }) => actions > 0;
const retires = ({ setback }) => setback === 'retires';
const destroyed = ({ setback }) => setback === 'destroyed';

describe.each([
  [1, [35.8, 19.6, 8.8, 29.6, 6.2, 0.0], 0.42, [33.5, 60.3, 6.2, 0.0]],
  [2, [18.6, 17.7, 1.6, 30.6, 31.5, 0.1], 0.94, [8.8, 59.3, 31.8, 0.1]],
  [3, [9.1, 11.2, 0.1, 15.1, 62.9, 1.6], 1.46, [1.6, 32.8, 64.1, 1.6]],
  [4, [4.0, 6.1, 0.0, 2.6, 78.5, 8.8], 1.86, [0.1, 9.9, 81.2, 8.8]],
  [5, [0.9, 5.4, 0, 0, 60.3, 33.5], 2.21, [0.0, 0.9, 65.6, 33.5]],
])('a fresh unit of quality %i', (quality, row, mean, gentleRow) => {
  test('retires, freezes, gets a free shot or acts', () => {
    const columns = [
      retires,
      (roll) => roll.verdict === 'tie',
      (roll) => roll.verdict === 'free-shot',
      ...[1, 2, 3].map(gives),
    ];
    expect(columns.map((column) => percent({ quality }, column))).toEqual(row);
    expect([1, 2, 3].reduce((sum, count) => sum + count * chance({ quality }, gives(count)), 0)).toBeCloseTo(mean, 2);
  });

  test('ignores sixes in a gentle game', () => {
    expect([0, 1, 2, 3].map((count) => percent({ quality, sixesFrom: 3 }, gives(count)))).toEqual(gentleRow);
  });

  test('at 6 DP is destroyed one time in six, and before it acts one time in Q + 1', () => {
    const wrecked = { quality, disruption: 6 };
    const dies = chance(wrecked, destroyed);
    expect(dies).toBeCloseTo(1 / 6, 10);
    expect(dies / (dies + chance(wrecked, acts))).toBeCloseTo(1 / (quality + 1), 10);
  });

  test('never gets three actions with any DP', () => {
    expect(chance({ quality, disruption: 1 }, gives(3))).toBe(0);
  });
});

test('the chance of acting at each quality', () => {
  expect([1, 2, 3, 4, 5].map((quality) => percent({ quality }, acts))).toEqual([35.8, 62.2, 79.6, 89.9, 93.8]);
});

test('the oddities of the pool', () => {
  expect(chance({ quality: 5 }, ({ verdict }) => verdict === 'free-shot')).toBe(0);
  expect([0, 1].map((disruption) => percent({ quality: 5, disruption }, acts))).toEqual([93.8, 96.5]);
  expect([0, 5].map((disruption) => percent({ quality: 1, disruption }, retires))).toEqual([35.8, 16.7]);
  expect([1, 2, 3].map((quality) => percent({ quality }, gives(0)))).toEqual([64.2, 37.8, 20.4]);
});

test('odds: shows the same figures', () => {
  const odds = quick(awi, 'activate', { quality: 3, 'enemy-close': true, odds: true });
  for (const row of [
    '9.1% Retires',
    '11.2% Frozen',
    '0.1% Free shot',
    '15.1% 1 action',
    '62.9% 2 actions',
    '79.6% Earns actions',
  ])
    expect(odds).toContain(row);
  expect(quick(awi, 'activate', { quality: 3, odds: true })).toContain('9.1% Retires if an enemy is close');
  expect(quick(awi, 'bkc', { cv: 6, odds: true })).toContain('9.1% Withdraws');
});

test('the house volley and melee', () => {
  expect(quick(awi, 'shoot', { odds: true })).toMatch(/44\.4% 0 DP\n44\.4% 1 DP\n11\.1% 2 DP/);
  expect(quick(awi, 'shoot', { cover: true, odds: true })).toMatch(/69\.4% 0 DP\n27\.8% 1 DP\n2\.8% 2 DP/);
  // With +1 for charging, equals win on 21 of the 36 throws and draw on 5.
  expect(quick(awi, 'melee', { quality: 3, 'target-quality': 3, odds: true })).toMatch(
    /58\.3% Attacker beats Defender\n27\.8% Defender beats Attacker\n13\.9% The melee is drawn/,
  );
});

test('a house rule is marked on the line that tells its result', () => {
  expect(quick(awi, 'shoot', { rolled: '5 1' })).toContain('1 DP (house rule)');
  expect(quick(awi, 'melee', { quality: 3, 'target-quality': 3, rolled: '2 1' })).toContain('6 to 4 (house rule)');
});
