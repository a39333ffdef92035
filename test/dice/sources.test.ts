import { describe, expect, test } from 'vitest';
import { fold } from '../../src/dice/dice.ts';
import { chanceThat, oddsOf } from '../../src/dice/odds.ts';
import { cryptoRandom, keyedFace, pick, seededRandom, shortHash } from '../../src/dice/random.ts';
import { randomDice } from '../../src/dice/thrown.ts';
import { DieWanted, withTypedDice } from '../../src/dice/typed.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { strong } from '../../src/report/text.ts';

describe('the odds of a rule', () => {
  test.each([
    ['7 or more on 2d6', (dice) => dice.total(2, 6, '') >= 7, 21 / 36],
    ['a d8 under 2d6', (dice) => dice.roll(8, '') < dice.total(2, 6, ''), 206 / 288],
    ['two 5s or 6s in three dice', (dice) => dice.successes(3, 6, (face) => face >= 5, '') === 2, 6 / 27],
    ['dice that cannot miss', (dice) => dice.successes(3, 6, () => true, '') === 3, 1],
    ['no dice', (dice) => dice.successes(0, 6, () => true, '') + dice.total(0, 6, '') > 0, 0],
    ['a highest of 6 in three dice', (dice) => dice.pool(3, 6, '')[2] === 6, 91 / 216],
    ['a straight of six', (dice) => dice.pool(6, 6, '').join('') === '123456', 720 / 46656],
    ['a 4+ with a re-roll', (dice) => dice.roll(6, '') >= 4 || dice.roll(6, '') >= 4, 3 / 4],
    ['a HIT and no misfire', (dice) => dice.scatter().hit && dice.artillery() !== 'misfire', 10 / 36],
    [
      'two steps with one key differ',
      (dice) => new Set([1, 2].map(() => dice.step('d', () => dice.roll(6, '')))).size === 2,
      5 / 6,
    ],
  ])('%s', (_, happens, chance) => {
    expect(chanceThat(happens)).toBeCloseTo(chance, 12);
  });

  test('a rule may change the pool that it is given', () => {
    expect(chanceThat((dice) => dice.pool(2, 6, '').pop() === 1 && dice.roll(2, '') === 1)).toBeCloseTo(1 / 72, 12);
  });

  test('equal outcomes merge', () => {
    expect(oddsOf((dice) => ({ high: dice.roll(4, '') > 1 }))).toEqual({
      chances: [
        { outcome: { high: false }, chance: 0.25 },
        { outcome: { high: true }, chance: 0.75 },
      ],
    });
  });

  test('a fold of thirty hits stays exact', () => {
    const odds = oddsOf((dice) => fold(dice, 'hits', 30, false, (down) => down || dice.roll(6, '') === 6));
    expect(odds.simulated).toBeUndefined();
    expect(odds.chances.find(({ outcome }) => !outcome).chance).toBeCloseTo((5 / 6) ** 30, 12);
  });

  test('a fold runs in order on real dice', () => {
    const { outcome } = withTypedDice('4 2 6', (dice) =>
      fold(dice, 'k', 3, '', (text, index) => `${text}${index}:${dice.roll(6, '')} `),
    );
    expect(outcome).toBe('0:4 1:2 2:6 ');
  });

  test('a rule with a million leaves is simulated, within its margin', () => {
    const { chances, simulated } = oddsOf((dice) => dice.roll(1000, '') - dice.roll(1000, '') > 0);
    expect(Math.abs(chances.find(({ outcome }) => outcome).chance - 0.4995)).toBeLessThan(simulated.margin);
  });
});

describe('typed dice', () => {
  const bomb = (dice) => [dice.scatter().bearing(), dice.artillery()];

  test('are used in order, and reported', () => {
    const { outcome, line } = withTypedDice('5, 2;6  0', (dice) => {
      const hits = dice.successes(3, 6, (face) => face >= 5, 'To hit');
      dice.means('2 hits');
      return [hits, dice.roll(10, 'Save')];
    });
    expect(outcome).toEqual([2, 10]);
    expect(line).toBe(`To hit: ${strong(5)} 2 ${strong(6)} (2 hits) · Save: 10`);
  });

  test('give a HIT its small arrow', () => {
    expect(withTypedDice('HIT 90° Misfire', bomb)).toEqual({
      outcome: [90, 'misfire'],
      line: 'Scatter: HIT → 090° · Artillery: misfire',
    });
    expect(withTypedDice('360 4', bomb).outcome).toEqual([0, 4]);
  });

  test('ask for a missing die', () => {
    expect(() => withTypedDice('3', (dice) => dice.total(2, 4, 'Damage'))).toThrow(DieWanted);
    expect(() => withTypedDice('3', (dice) => dice.total(2, 4, 'Damage'))).toThrow('a d4 (Damage)');
  });

  test.each(['7', '0', '2.5', 'six', '3 4'])('refuse %s for one d6', (typed) => {
    expect(() => withTypedDice(typed, (dice) => dice.roll(6, 'Wound'))).toThrow(Refusal);
  });

  test.each(['361 4', '90 3'])('refuse %s for a bomb', (typed) => {
    expect(() => withTypedDice(typed, bomb)).toThrow(Refusal);
  });
});

describe('sources of faces', () => {
  let number = 0;
  test.each([
    ['cryptographic', cryptoRandom],
    ['seeded', seededRandom(7)],
    ['keyed', (sides) => keyedFace('key', number++, 'nonce', sides)],
  ])('%s faces are even', (_, random) => {
    const counts = new Map();
    for (let thrown = 0; thrown < 30_000; thrown++) {
      const face = random(6);
      counts.set(face, (counts.get(face) ?? 0) + 1);
    }
    expect([...counts.keys()].sort()).toEqual([1, 2, 3, 4, 5, 6]);
    // Seven standard deviations, which fair dice pass all but once in 10^10 runs.
    for (const count of counts.values()) expect(Math.abs(count - 5000)).toBeLessThan(452);
  });

  test.each([0, 1.5, Number.NaN])('a die cannot have %s sides', (sides) => {
    expect(() => cryptoRandom(sides)).toThrow(RangeError);
  });

  test('a seed repeats its faces, and another seed differs', () => {
    const faces = (seed) => randomDice(seededRandom(seed)).pool(10, 1000, '');
    expect(faces(1)).toEqual(faces(1));
    expect(faces(1)).not.toEqual(faces(2));
  });

  test('a keyed face depends on its key, number and nonce', () => {
    const inputs = [
      ['a', 1, 'x'],
      ['b', 1, 'x'],
      ['a', 2, 'x'],
      ['a', 1, 'y'],
      ['a', 1, 'x'],
    ];
    expect(new Set(inputs.map((input) => keyedFace(...input, 1e9))).size).toBe(4);
  });

  test('a key’s hash is the start of its SHA-256', () => {
    expect(shortHash('abc')).toBe('ba7816bf8f01cfea414140de5dae2223');
  });

  test('a pick reaches the last item', () => {
    expect(pick((sides) => sides, ['a', 'b', 'c'])).toBe('c');
  });
});
