import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chancesIfExact } from '../../src/dice/notation/chances.ts';
import { chanceWithin, mean } from '../../src/dice/notation/distribution.ts';
import { parseRolls } from '../../src/dice/notation/parse.ts';
import { requestOf, rollsOf } from '../../src/dice/notation/request.ts';
import { joined, rangeOf } from '../../src/dice/notation/syntax.ts';
import { Refusal } from '../../src/report/refusal.ts';

/** A roll's mean, or a test's chance. */
function figureOf({ question }) {
  if (question.kind !== 'test') return mean(chancesIfExact(question.total ?? question.distance));
  const margin = chancesIfExact(joined(question.total, '−', question.target));
  const chance = chanceWithin(margin, rangeOf(question.comparison, 0));
  return question.retried ? 1 - (1 - chance) ** 2 : chance;
}

function outcomeOf(text) {
  try {
    return { rolls: rollsOf(requestOf(text)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { choices: error.choices };
  }
}

describe('as people say it', () => {
  test.each([
    [8 / 3, '8d6 need 5s|8d6 hit on a 5|8d6 hitting on fives|8d6 at least 5|8d6 hit on 5-6|8d6 5 or better'],
    [8 / 3, '8d6 count 5+|8d6 to hit 5+|8d6 cs>=5|eight dice needing 5s'],
    [2, '6d6 on 2 or lower|6d6 hit on 1-2|6d6 4+ minus one|6d6 3+ -1 long range -1 cover'],
    [8 / 6, '8d6 count 6s'],
    [4, '12d6 hit on 3+ wound on 4+|12d6 3+ to hit, 4+ to wound|12d6 3+/4+|12 shots 3s and 4s'],
    [8 / 3, '12d6 3+ then 4+ then save on 5+|12d6 3+ then 4+ then 5+ save|12d6 3+ hit 4+ wound 4+ save ap-1'],
    [8, '12d6 3+ then 4+, d3 damage each|12d6 3+/4+ damage 2'],
    [26 / 36, '2d6 vs 8 or under|2d6 vs 8 or lower|2d6 vs 8 or less|Ld 8, 2d6 roll low'],
    [21 / 36, '2d6 under 8'],
    [161 / 36, '2d6 pick highest|best of 2d6'],
    [1827 / 216, '3d6 discard lowest|3d6 keep two'],
    [3.5, '6d6 4+ rr1|6d6 4+ rr ones|6d6 4+ re roll 1s'],
    [4, '6d6 4+ reroll ones and twos'],
    [2, 'd6/2 round up|half a d6, rounding up'],
    [6, '6d6 2+ +1'],
    [0, '10d6 6+ -1|4dF'],
    [7, '(Flak) 2d6|2d6"|２ｄ６'],
    [3, '6 x d6 4+'],
    [111 * 3.5, 'd666'],
    [21 / 36, '2d6<=7|2d6>=7|gunnery 4 +2 range +1 walked so 7s, 2d6|charge 7" 2d6|2d6 charge at 7 inches'],
    [10 / 36, 'morale check 2d6<=5|morale 8 with 3 pins so 5 or under on 2d6'],
    [8, 'flank +1, 2d6+1|2d6 + strength 1'],
    [3, '3 tanks 2 shots each 4+|3 marines 6 shots 4+|six 4+ saves|6d6 vs 4|6d6 3+ -1 cover so 4+|selection 6 d6s 4+'],
    [3, 'Squad 2 fires 6d6 4+ at 12 inches|6d6 4+ no rerolls|6 teams 4+ each on d6'],
    [1, '6d6 3+ -1 -1 cover -1 range|6d6 4s only|d3 hits 4+'],
    [2.1, '3d20 BS 14|WIP 14 3d20'],
    [1, '6d6 4+ then 4+ -1 to-hit|6d6 to-hit 5+ to-wound 4+|12 shots 6 followed by 4+'],
    [8 / 3, '6d6 +1 to-wound 3+ 4+'],
    [0.5, 'two handed sword 4+|2 handed d6 4+'],
    [7, '2d6 9-11 col|5" secondaries 2d6|8x15in salvo 2d6|4.7in guns 2d6|2d6 .50 cals|I roll 2 d6'],
    [21 / 36, 'roll 2d6 vs 7|2d6 vs 7 # rally|rally 2d6 vs 7+'],
    [13, 'inspiring reroll 2d6+6'],
    [1 - (5 / 6) ** 3, '3 dice looking for a 6|3 dice any 6s'],
  ])('%f is what comes of %s', (figure, texts) => {
    for (const text of texts.split('|')) expect(figureOf(parseRolls(text)[0]), text).toBeCloseTo(figure, 9);
  });

  test.each([
    ['2d6 vs Ld 8', [26 / 36, 15 / 36, 7]],
    ['2d6 need 5', [30 / 36, 2 / 3, 7]],
    ['2d6 t7', [21 / 36]],
    ['3d6x6', [63, 10.5, 12.6]],
    ['+d20+1', [14.825, 11.5]],
    ['5d6 ir1', [(5 * 23.5) / 6, 17.5]],
    ['6d6 4+ rerool 1s', [3.5, 3]],
    ['6d6 4+ dont reroll 1s', [3]],
    ['3d6 min2', [11, 10.5, 3 * (5 / 6), 10.5]],
    ['3 dice need a 6', [0.5, 1 - (5 / 6) ** 3, 10.5]],
    ['ball d8 scatter', [4.5, 4.5]],
    ['6d6 4+ with rerolls', [4.5, 3.5, 3]],
    ['dice plus two 2d6+2', [11, 9]],
    ['2d6+2 (+1 flank +1 charge)', [11, 9]],
    ['2d6-1 vs 7, -1 for cover', [10 / 36, 15 / 36]],
    ['minus one to hit, 6d6 4+ -1', [1, 2]],
    ['2d6*2 doubled', [14]],
    ['18 attacks 4+ elite', [10.5, 9]],
    ['12 attacks 4+ then 5+ hatred', [3, 2]],
    ['6 attacks 3+ ceaseless', [14 / 3, 4]],
    ['4 attacks 4+ relentless', [3, 2]],
    ['2d6 need 6s to hit', [26 / 36, 1 / 3, 7]],
    ['6 attacks 3+ lethal 5+', [2, 4]],
    ['charge roll need a 9', [10 / 36]],
    ['rally 2d6+1 vs 7', [26 / 36, 15 / 36]],
    ['DesRon 4 d12', [26, 6.5]],
    ['selection 6 d6 4+', [3, 0.5]],
    ['2d6+1 R2', [28 / 3, 8]],
    ['2d6 location x4', [7, 28, 7]],
    ['2d6 x 4', [7, 28]],
    ['3 dice fail on 1', [0.5, 2.5, 10.5]],
  ])('%s is asked about, with a button for each meaning', (text, figures) => {
    const answers = outcomeOf(text).choices.filter(({ form }) => !form);
    expect(answers.map(({ input }) => figureOf(parseRolls(input.dice)[0]))).toEqual(
      figures.map((figure) => expect.closeTo(figure, 9)),
    );
  });

  test.each([
    '6d6 +1 die 4+',
    '8 dice +2 attacks 4+',
    '6d6 3+ -1 so 5+',
    '6d6 hit on 3+, +1 long range',
    'gunnery 4 +2 range so 7s, 2d6',
    'MAT 6 2d6 vs 12',
    'd6 3-4 shock 5-6 kill',
    '6d6 5-6 kill 3-4 wound',
    '3d6 for 2-3 units',
    '10d6 4+ then 5+ tough',
    'd100 vs 45',
    'laser 2d6 5+',
    '2d6 4+ morale',
    '3d6+2 6+',
    'Stug 3 d6 4+',
    'd6 or d8',
    '10d6 4+ then 5+ to endure',
    '2d6 minus 1 per die',
    '5 command dice d10',
    'd6 damage 2',
    'lethal 5+, 4d6 hit on 3+',
    '10 shots 3+ sustained hits on 5+',
    '16 attacks 3+ 3+ -2 2 dmg',
    '2d6 6+ to hit',
    'need 9 with reroll 2d6',
    'd20+3 PH 11',
    'BS 12 -3 cover 3d20',
    '8d4 303s',
    'd6 on the 88s',
    '2d6 E5',
    '2d6 flak vs 7',
  ])('%s could be two rolls, and so is asked about', (text) => {
    expect(outcomeOf(text).choices?.length).toBeGreaterThan(1);
  });
});

// Written by a model that had not seen the parser, each with its meaning, and model-labelled with the figure for it.
test('of over 2,000 phrases from wargames, none is misread and nine in ten roll without a question', () => {
  const phrases = readFileSync(new URL('phrases.tsv', import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  const misread = [];
  let rolled = 0;
  for (const [text, meant] of phrases.map((line) => line.split('\t'))) {
    const { rolls } = outcomeOf(text);
    if (!rolls) continue;
    rolled++;
    const [{ question }] = rolls;
    const count = rolls.reduce((sum, { times }) => sum + times, 0);
    const opposed = question.kind === 'test' && question.target.kind !== 'number';
    const right = /^[-\d.]+$/.test(meant)
      ? count === 1 && Math.abs(figureOf(rolls[0]) - Number(meant)) < 0.002
      : [question.kind, `${opposed ? 2 * count : count} rolls`].includes(meant);
    if (!right) misread.push(`${text}: ${meant}`);
  }
  expect(misread).toEqual([]);
  expect(rolled / phrases.length).toBeGreaterThanOrEqual(0.9);
});

describe('an unmarked word added to a roll', () => {
  const split = (words) => words.split(/\s+/).map((word) => word.replaceAll('_', ' '));
  // These come from what players ask of dice, and share no list with the parser.
  const INSTRUCTIONS =
    split(`2 5 11 three seven twelve twenty fives 6s 4+ 3- +2 -1 x2 *3 /2 ½ 50% d8 kh1 km2 ir1 min2 rr1 e6
    highest lowest best worst biggest smallest middle second-highest drop-lowest keep discard pick choose ignore remove
    under over above below beat exceed equal exactly at_least at_most fewer greater tie unless except
    count tally successes failures misses each doubles evens odds twice thrice repeat separately
    reroll re-rolling explode exploding advantage disadvantage
    plus minus add subtract times multiply divide halve halved double doubled tripled squared average rounded negative
    hihgest lowset rerol scatter`);
  const NAMES =
    split(`flak Tiger bolters Bf-109 88mm 3rd_platoon Panzer_IV T-34 MG42 éclair Overwatch Highlanders Lowland
    Keeper Underhive Addison tennis Fourier often sixpence initiative turn_3 @everyone 🎲`);
  const ROLLS = split(`3d6 4d8+2 2d6_vs_7+ 10d6_4+ 8d6_need_5s 4d6kh3 3d6_drop_lowest 12d6_3+_then_4+ 2d6_8_or_under
    6d6_hit_on_3+_wound_on_4+_save_on_5+ 6d6_4+_reroll_1s 2d10_vs_3d6 9d6_4+,_d3_damage_each`);
  const meaning = (rolls) => JSON.stringify(rolls.map(({ times, question }) => [times, question]));
  const placed = fc.constantFrom(
    (roll, word) => `${roll} ${word}`,
    (roll, word) => `${roll}, ${word}`,
    (roll, word) => `${roll} (${word})`,
    (roll, word) => `${roll} cannon ${word}`,
    (roll, word) => `${roll} ${word} cannon`,
    (roll, word) => `${word}: ${roll}`,
  );
  const cased = fc.constantFrom(String, (word) => word.toUpperCase());
  const check = (words, holds) =>
    fc.assert(
      fc.property(fc.constantFrom(...ROLLS), fc.constantFrom(...words), placed, cased, (roll, word, place, recase) => {
        const text = place(roll, words === NAMES ? word : recase(word));
        holds(outcomeOf(text), meaning(parseRolls(roll)), word, text);
      }),
      { seed: 1, numRuns: 2000 },
    );

  test('changes its reading or is not rolled, if it could be an instruction', () => {
    const ignored = new Set();
    check(INSTRUCTIONS, ({ rolls }, before, word, text) => {
      // A pool is already read die by die, and a target already picks out successes.
      const pool = before.includes('"hit":{');
      const restates = word === 'successes' ? pool || before.includes('"test"') : pool && /each|separately/.test(word);
      if (rolls && meaning(rolls) === before && !restates) ignored.add(text);
    });
    expect([...ignored]).toEqual([]);
  });

  test('is its label and changes nothing, if it is a name', () => {
    const lost = new Set();
    check(NAMES, ({ rolls }, before, word, text) => {
      if (!rolls || meaning(rolls) !== before || !rolls[0].label.includes(word)) lost.add(text);
    });
    expect([...lost]).toEqual([]);
  });
});
