import { expect, test } from 'vitest';
import { oddsOfAll } from '../../src/dice/notation/odds.ts';
import { parseRolls } from '../../src/dice/notation/parse.ts';
import { recent, recentRolls } from '../../src/dice/notation/recent.ts';
import { rollAll, rollNotation } from '../../src/dice/notation/roll.ts';
import { seededRandom } from '../../src/dice/random.ts';
import { rolled } from './support.ts';

test('a repeated roll throws new dice, and tells their own luck', () => {
  expect(rolled('3d6 4+', [6, 5, 4]).reasons[1]).toBe('Expected 1.5 hits · 12.5% chance of 3 or more');
  expect(rolled('3d6 4+', [1, 2, 4]).reasons[1]).toBe('Expected 1.5 hits · 50.0% chance of 1 or fewer');
});

test.each([
  '4d6ie6kh3 strength',
  '2d6 vs 9 reroll if failed',
  'd6 shots hitting on 3+ sustained hits 1, wounding on 4+, save 5+, d3 damage each',
  '3 6d6 4+ flak; scatter 2d6-3; 500d6 5+',
])('neither throwing %s nor asking its odds changes what it gives next time', (text) => {
  for (let seed = 0; seed < 10; seed++) {
    expect(rollNotation(text, seededRandom(seed))).toEqual(rollAll(parseRolls(text), seededRandom(seed)));
    expect(oddsOfAll(recentRolls(text)).headline).toBe(oddsOfAll(parseRolls(text)).headline);
  }
});

test('only a hundred rolls are kept, and none with long chances', () => {
  for (let bonus = 0; bonus < 300; bonus++) rollNotation(`d6+${bonus}`, seededRandom(1));
  expect(recent.size).toBe(100);
  rollNotation('10000d6 4+', seededRandom(1));
  expect(recent.get('10000d6 4+')[0].forecast).toBeUndefined();
});
