import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseNumericRoll } from '../../src/dice/notation/numeric.ts';
import { oddsOfAll } from '../../src/dice/notation/odds.ts';
import { parseRolls } from '../../src/dice/notation/parse.ts';
import { rollNotation } from '../../src/dice/notation/roll.ts';
import { oddsOf } from '../../src/dice/odds.ts';
import { seededRandom } from '../../src/dice/random.ts';
import { Refusal } from '../../src/report/refusal.ts';
import type { Report } from '../../src/report/report.ts';
import { wordsOf } from './support.ts';

const notationOdds = (text) => oddsOfAll(parseRolls(text));

describe('convolution agrees with rolling every way that the dice can fall', () => {
  test.each([
    '3d6+2',
    '23 - 2d6',
    '-d4*d6',
    '(d6-3)/d3',
    'd6*1000+d6',
    'd66',
    '2dAv',
    '3d[-2,0,0,5]',
    '4d6kh3',
    '4d4kl2',
    '5d3d2',
    '3dAv dh1',
    '3d[-3,1,1,4]kl2',
    '3d4 ro1 kh2',
    '2d4 r3',
    '3d4e4',
    '2d4e3 r1',
    '1d3ie3',
    '3d4e4kh2',
    '2d4e4kl1 3+',
    '4d4kh2 3+ then 2+',
    '3d4e4 3+',
    '2d4e4 3+ then 2+',
    '3d6 4+ -1 reroll misses',
    '3d6<3 reroll 6s',
    '3d3 2+ then 3+ reroll 1s then 2+',
    '2d6 4+ + 2d4 2+',
    '0d6 4+',
    '3d4 2+ then save on 3+ reroll 1s',
    '2d4 2+ then 3+, d3+1 damage each',
    '2d4 3+, 2 damage each, 4+ ward',
    'd3 shots hitting on 5+',
    '2d3 hit on 2+ sustained hits 1, lethal hits, wound on 3+',
    '2d3 hit on 2+ reroll 1s, wound on 2+, devastating wounds, save on 2+',
    '3d4kh2 3+ count fails',
    '2d4e4 3+ count fails',
    '3d6 2+ +1',
    '3d6 6+ -1',
    '2d4kh1 2+ then 4+ -1',
    '2d6/3 round up',
    '2d6-7 min 1',
  ])('%s', (text) => {
    const roll = parseNumericRoll(text);
    const everyWay = oddsOf((dice) => roll.roll((sides) => dice.roll(sides, '')).total);
    expect(everyWay.simulated).toBeUndefined();
    const expected = everyWay.chances.toSorted((a, b) => a.outcome - b.outcome);
    expect(roll.chances()).toEqual(
      expected.map(({ outcome, chance }) => ({ outcome, chance: expect.closeTo(chance, 11) })),
    );
  });
});

describe('odds', () => {
  test.each([
    ['2d6', 'Average 7.0, from 2 to 12'],
    ['2d6', '7: 16.7% · 7 or more: 58.3%'],
    ['2d6 vs 7+', '58.3% chance of success\nRead as 2d6, total at least 7\nFailure: 41.7%'],
    ['D8<2D6', `${((206 / 288) * 100).toFixed(1)}% chance of success`],
    ['d6-6', 'Average −2.5, from −5 to 0'],
    ['4d6kh3', '18: 1.6%'],
    ['1d20 adv', '20: 9.8%'],
    ['10d6 4+', '5: 24.6% · 5 or more: 62.3%'],
    ['36d6 4+ then 3+ then 5+', 'Average 4.0 hits'],
    ['3d6ie6', 'Average 12.6'],
    ['d%', '10–14: 5.0%'],
    ['100d6 vs 600+', '<0.1% chance of success'],
    ['100d6 vs 101+', '>99.9% chance of success'],
    ['100d6 vs 601+', '0.0% chance of success'],
    ['10000d6', 'Average 35000.0, from 10000 to 60000'],
    ['10000d6 4+', 'Average 5000.0 hits, from 0 to 10000'],
    ['100d6kh50', 'from 50 to 300'],
    ['100d100', 'Average 5050.0, from 100 to 10000'],
    ['artillery', 'Misfire: 16.7%'],
    ['scatter 2d6', 'HIT: 33.3%\nArrow: 66.7%'],
    ['6 4d6', 'for each of 6 rolls'],
    ['1d20 attack; 1d8 damage', 'Average 4.5, from 1 to 8 · damage'],
  ])('%s says %s', (text, words) => {
    const report = notationOdds(text);
    expect(wordsOf(report)).toContain(words);
    expect(wordsOf(report)).not.toContain('simulated');
    expect(report.scene.shapes.some(({ kind }) => kind === 'rect')).toBe(true);
  });

  test('a roll too big to work out is simulated, and says so with its margin', () => {
    const report = notationOdds('d1000000 vs 750001+');
    expect(wordsOf(report)).toContain('simulated 20,000 times, ±0.7%');
    expect(Math.abs(Number.parseFloat(report.headline) - 25)).toBeLessThan(1);
    expect(() => parseNumericRoll('d1000000').chances()).toThrow(Refusal);
  });
});

test('any text gets a report that fits, or a refusal before the first die', () => {
  const start = fc.constantFrom('', '2d6', '4d6', 'd20', '3 2dAv', '0d6', '50d6', 'scatter ', '(d66', '3d[-1,0,2]');
  const piece = fc.constantFrom(
    ...'d6|2d8|0|1|3|+|-|−|*|/|x|(|)| |;|#|!|[|]|<|>=|=| 4+|kh2|kl1|d1|e6|ie5|r2| t3| then 3+| vs | adv| reroll misses| save 5+| d3 damage| lethal hits| shots| each| twice| min 2| round up| need 5s| flak|\u0001|\ud83d|+1|*2|-d4'.split(
      '|',
    ),
  );
  const notation = fc.tuple(start, fc.array(piece, { maxLength: 4 })).map(([first, rest]) => first + rest.join(''));
  let reports = 0;
  fc.assert(
    fc.property(fc.oneof({ arbitrary: notation, weight: 9 }, fc.string({ unit: 'binary' })), (text) => {
      const random = seededRandom(1);
      let thrown = 0;
      let report: Report;
      try {
        report = rollNotation(text, (sides) => {
          thrown++;
          return random(sides);
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(thrown).toBe(0);
        return;
      }
      reports++;
      for (const words of [wordsOf(report), wordsOf(notationOdds(text))]) {
        expect(words).not.toMatch(/NaN|undefined|Infinity/);
        expect(words.length).toBeLessThan(3600);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(reports).toBeGreaterThan(300);
});
