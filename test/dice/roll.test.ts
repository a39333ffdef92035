import { describe, expect, test } from 'vitest';
import { parseNumericRoll } from '../../src/dice/notation/numeric.ts';
import { rollNotation } from '../../src/dice/notation/roll.ts';
import { seededRandom } from '../../src/dice/random.ts';
import { strong, struck } from '../../src/report/text.ts';
import { refusalOf, rolled, wordsOf } from './support.ts';

const TEN = [1, 2, 3, 4, 5, 6, 6, 4, 2, 1];

describe('results', () => {
  test.each([
    ['2D6', [3, 5], '8'],
    ['2 d6', [3, 5], '8'],
    ['  2d6  +  0 ', [3, 5], '8'],
    ['D6+ 1', [4], '5'],
    ['1d6 + -1', [4], '3'],
    ['1d6-6', [4], '−2'],
    ['2d6−1', [4, 3], '6'],
    ['2d6–1', [4, 3], '6'],
    ['1d10x10', [7], '70'],
    ['1d10×10', [7], '70'],
    ['1d10 x 10', [7], '70'],
    ['1d1+2*3', [1], '7'],
    ['(1d1+2)*3', [1], '9'],
    ['23 - 4d6', [1, 2, 3, 4], '13'],
    ['10-d6-1', [4], '5'],
    ['1d6/2', [5], '2'],
    ['2d6 flak', [3, 5], '8 · flak'],
    ['2d6 ! flak', [3, 5], '8 · flak'],
    ['2d6 # flak', [3, 5], '8 · flak'],
    ['2d6 # +1 sword', [3, 5], '8 · +1 sword'],
    ['2d6 Bf-109 turn 3', [3, 5], '8 · Bf-109 turn 3'],
    ['2d6 3rd platoon', [3, 5], '8 · 3rd platoon'],
    ['2d6 vs tanks', [3, 5], '8 · vs tanks'],
    ['2d6 éclair', [3, 5], '8 · éclair'],
    ['2d6 distance', [3, 5], '8 · distance'],
    ["1d20 don't drop it", [9], "9 · don't drop it"],
    ['1d10[fire]+2d6[cold]', [7, 1, 2], '10'],
    ['d20 @everyone', [9], '9 · @everyone'],
    ['10d6 4+', TEN, '5 hits'],
    ['10d6 hit on 4+', TEN, '5 hits'],
    ['10d6 hitting on 4s', TEN, '5 hits'],
    ['10d6>=4', TEN, '5 hits'],
    ['10d6 ≥ 4', TEN, '5 hits'],
    ['10d6 t4', TEN, '5 hits'],
    ['10d6 4+ damage', TEN, '5 hits · damage'],
    ['1d6>=4+1d8>=7', [4, 7], '2 hits'],
    ['d8<(2+d6)', [4, 3], '4: success, needing under 5'],
    ['10d6=6', TEN, '2 hits'],
    ['6d6<=3', [1, 2, 3, 4, 5, 6], '3 hits'],
    ['6d6 tl3', [1, 2, 3, 4, 5, 6], '3 hits'],
    ['1d6<3', [3], '0 hits'],
    ['1d6<3', [2], '1 hit'],
    ['10d6 4+ -1', TEN, '3 hits'],
    ['10d6 4+ +1', TEN, '6 hits'],
    ['10d6 4+-1', TEN, '3 hits'],
    ['(10d6 4+) - 1', TEN, '4'],
    ['2d6 4+ + 2d8 7+', [4, 3, 7, 8], '3 hits'],
    ['3d6 4+ reroll 1s', [1, 1, 1, 6, 2], '1 hit'],
    ['3d6 4+ re-rolling 1s and 2s', [1, 4, 2, 6, 3], '2 hits'],
    ['3d6 4+ reroll misses', [3, 4, 2, 2, 5], '2 hits'],
    ['1d6 4+ -1 reroll misses', [4, 5], '1 hit'],
    ['4d10 ro4', [4, 4, 3, 5, 4, 9], '21'],
    ['2d4 r3', [2, 1, 4], '5'],
    ['10d6 4+ then 3+ then 5+', [...TEN, 1, 2, 3, 4, 5, 5, 4, 6], '2 hits'],
    ['2d6 4+ then wound on 3+ reroll 1s', [4, 1, 1, 3], '1 hit'],
    ['2d6 vs 7+', [3, 4], '7: success, needing at least 7'],
    ['2d6 vs 7+ -1', [3, 4], '6: failure, needing at least 7'],
    ['2d6 vs 7-', [3, 5], '8: failure, needing at most 7'],
    ['2d6 vs <7', [3, 4], '7: failure, needing under 7'],
    ['1d20+5>=15', [10], '15: success, needing at least 15'],
    ['D8<2D6', [5, 2, 3], '5: failure, needing under 5'],
    ['D8<2D6', [4, 2, 3], '4: success, needing under 5'],
    ['4d6kh3', [2, 6, 1, 4], '12'],
    ['4d6 k3', [2, 6, 1, 4], '12'],
    ['4d6d1', [2, 6, 2, 4], '12'],
    ['4d6dh1', [2, 6, 1, 4], '7'],
    ['4d6 drop lowest', [2, 6, 1, 4], '12'],
    ['4d6 keep the lowest 2', [2, 6, 1, 4], '3'],
    ['2d10kl1', [8, 3], '3'],
    ['1d20 adv', [8, 13], '13'],
    ['1d20+5 dis', [8, 13], '13'],
    ['3d6e6', [6, 6, 2, 3], '17'],
    ['3d6ie6', [6, 6, 1, 2, 3], '18'],
    ['1d6!', [6, 6, 1], '13'],
    ['1d6ie6', Array(21).fill(6), '126'],
    ['2d6e6 4+', [6, 5, 1], '2 hits'],
    ['2d6ie6kh1', [6, 2, 5], '8'],
    ['d3', [3], '3'],
    ['d%', [100], '100'],
    ['d66', [3, 5], '35'],
    ['2dAv', [1, 6], '7'],
    ['d[0,0,1,2]', [2], '0'],
    ['2d[-1, 0, 1]', [1, 1], '−2'],
    ['artillery', [5], '10'],
    ['artillery', [6], 'Misfire'],
    ['scatter', [2, 91], 'HIT (small arrow 090°, 3 o’clock)'],
    ['scatter', [3, 1], 'Scatters towards 000°, 12 o’clock'],
    ['scatter 3d6', [3, 61, 1, 2, 3], 'Scatters 6 towards 060°, 2 o’clock'],
    ['scatter artillery', [3, 61, 6], 'Misfire · Scatters towards 060°, 2 o’clock'],
    ['3 2d6', [1, 2, 3, 4, 5, 6], '3, 7, 11'],
    ['1d20 attack; 1d8 damage', [14, 5], '14 attack · 5 damage'],
    ['2d6 flak +1', [3, 5], '9 · flak'],
    ['2d6 ＋1', [3, 5], '9'],
    ['2d6 plus 1', [3, 5], '9'],
    ['2d6 flak reroll 1s', [1, 3, 5], '8 · flak'],
    ['2d6 flak vs 7+', [3, 5], '8: success, needing at least 7 · flak'],
    ['2d6+1 7+', [3, 3], '7: success, needing at least 7'],
    ['4d6+1 kh3', [2, 6, 1, 4], '13'],
    ['3d6 4+ then save on 5+', [4, 5, 6, 5, 4, 1], '2 unsaved'],
    ['3d6 4+ save', [4, 5, 1], '2 hits · save'],
    ['3d6 4+, d3+1 damage each', [4, 5, 1, 3, 1], '6 damage'],
    ['2d6 3+ lethal hits, wound on 4+', [6, 3, 1], '1 hit'],
    ['d6 shots hitting on 4+', [2, 4, 3], '1 hit'],
    ['2d6 vs 8 reroll if failed', [1, 2, 4, 4], '8: success, needing at least 8'],
    ['d6/2 round up', [1], '1'],
    ['scatter 2d6-3', [3, 61, 1, 1], 'Scatters 0 towards 060°, 2 o’clock'],
    ['3d6 scatter', [3, 61, 1, 2, 3], 'Scatters 6 towards 060°, 2 o’clock'],
    ['(Flak) 2d6', [3, 5], '8 · Flak'],
    ['2d6 88mm', [3, 5], '8 · 88mm'],
    ['red d6 white d6', [3, 5], '3 red · 5 white'],
    ['2d6 flak 1d6', [3, 5, 2], '8 flak · 2'],
    ['"2d6 4+"', [3, 5], '1 hit'],
    ['0d6', [], '0'],
    ['0d6 4+', [], '0 hits'],
  ])('%s on %j is %s', (text, faces, headline) => {
    expect(rolled(text, faces).headline).toBe(headline);
  });
});

describe('reports', () => {
  test.each([
    ['D6+ 1', 'Read as 1d6 + 1'],
    ['6d6<=3', 'Read as 6d6, each die 3 or less'],
    ['10d6 4+ -1', 'Read as 10d6, each die −1, 4 or more'],
    ['2d4 r3', 'Read as 2d4, re-rolling 3 or less once'],
    ['1d10[fire]+2d6[cold]', 'Read as 1d10 [fire] + 2d6 [cold]'],
    ['3d6ie6', 'Read as 3d6, exploding up to 20 times on 6 or more'],
    ['6d6 2+ +1', 'Read as 6d6, each die +1, 2 or more (so all hit)'],
    ['10d6 6+ -1', 'Read as 10d6, each die −1, 6 or more (so none can hit)'],
    ['6 4d6', 'Read as 4d6, 6 times'],
  ])('%s is echoed', (text, reading) => {
    expect(rollNotation(text, seededRandom(1)).reasons[0]).toBe(reading);
  });

  test('hits are bold, and dropped or re-rolled faces struck out', () => {
    expect(rolled('2d6 4+ reroll 1s', [1, 5, 2]).dice).toBe(`2d6: ${struck(1)}→${strong(5)} 2`);
    expect(rolled('3d6kh2', [4, 1, 6]).dice).toBe(`3d6: 4 ${struck(1)} 6`);
  });

  test('a pool says how lucky it was', () => {
    // Of 1,024 ways, 1 + 10 + 45 give two hits or fewer, and 10 + 1 give nine or more.
    expect(rolled('10d6 4+', [4, 4, 1, 1, 1, 1, 1, 1, 1, 1]).reasons[1]).toBe(
      'Expected 5.0 hits · 5.5% chance of 2 or fewer',
    );
    expect(rolled('10d6 4+', [4, 4, 4, 4, 4, 4, 4, 4, 4, 1]).reasons[1]).toBe(
      'Expected 5.0 hits · 1.1% chance of 9 or more',
    );
  });

  test('a big pool is summarised by count', () => {
    const faces = Array.from({ length: 500 }, (_, index) => (index % 5) + 1);
    expect(wordsOf(rolled('500d6 4+', faces))).toContain(
      '200 hits\n500d6: 1s ×100, 2s ×100, 3s ×100, 4s ×100, 5s ×100\n',
    );
  });

  test.each(['scatter', 'scatter 3d6'])('%s has a picture', (text) => {
    const report = rollNotation(text, seededRandom(3));
    expect(report.scene.alt).toBe(report.headline);
  });

  test.each([
    '50 100d1000 500+',
    '50 40d6 r3 4+',
    Array(100).fill('99d999').join('+'),
    Array(10).fill('5 scatter 99d999').join(';'),
  ])('a long request keeps every result and fits a message (%#)', (text) => {
    const report = rollNotation(text, seededRandom(1));
    expect(wordsOf(report).length).toBeLessThan(3600);
    if (text.startsWith('5')) expect(report.reasons.filter((line) => line.startsWith('\u0001b'))).toHaveLength(50);
  });
});

describe('refusals come before the first die', () => {
  test.each([
    ['2d6 t7', /No face.*2d6 vs 7\+/],
    ['2d6<7', /Every face.*2d6 vs <=6/],
    ['1d6 1d20', /\+.*;/],
    ['1d', /1d▸\n/],
    ['1d6+', /1d6\+▸\n/],
    ['1dd6', /1d▸d6/],
    ['1d6xyz', /1d6▸xyz/],
    ['1d0', /d0/],
    ['1d6/0', /zero/],
    ['1d6/(1d6-1)', /zero/],
    ['1d6; 1d0', /d0/],
    ['9999999d999999999', /10,000 dice/],
    ['500d100ie2', /10,000 dice/],
    ['5000d6 2+, 3d6 damage each', /10,000 dice/],
    ['2 5001d6', /10,000 dice/],
    [`${'('.repeat(500)}1d6${')'.repeat(500)}`, /20 nested brackets/],
    [`${'('.repeat(21)}1d6${')'.repeat(21)}`, /limit is 20/],
    ['51 1d6', /limit is 50/],
    ['d1000000*d1000000*2', /too big/],
    ['1d1ie1', /Every face/],
    ['4d6kh5', /keep 5 of 4/],
    ['2d6 reroll misses', /needs a target/],
    ['d8<2+d6', /d8<\(2\+d6\)/],
    ['2d6 adv', /single die/],
    ['1d6*1.5', /whole numbers/],
    ['20', /no dice/],
    [' ; ', /Say what/],
  ])('%s', (text, message) => {
    expect(refusalOf(text)).toMatch(message);
  });

  test.each([
    '2d6 flak-1',
    '2d6 flak 4+',
    '2d6 flak kh1',
    '2d6 4',
    '4d6 k 3',
    '10d6 t 4',
    '2d6 ^2',
    '2d6[+1]',
    '10d6 4+ then',
    '10d6 4+ 1',
    '4d6 !kh3',
  ])('%s never becomes a label', (text) => {
    expect(refusalOf(text)).toMatch(/\?$/);
  });
});

describe('a numeric roll', () => {
  test('gives a number and a dice line', () => {
    expect(parseNumericRoll('2d6+1').roll(() => 4)).toEqual({ total: 9, line: '2d6: 4 4' });
  });

  test.each(['scatter', '2d6 vs 7+', '2 2d6', 'd6; d6', 'd6 flak', 'Roll a d6', 'd6:', '2 dice'])(
    'is not %s',
    (text) => {
      expect(() => parseNumericRoll(text)).toThrow(/not a single roll/);
    },
  );
});
