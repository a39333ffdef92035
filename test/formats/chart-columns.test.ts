import { expect, test } from 'vitest';
import { outline } from './chart-support.ts';
import { answered, delimited, read, SAVED_AS, workbook, written } from './support.ts';

const CRT = [
  ['Die', '1:2', '1:1', '3:2', '3:1'],
  ['1-2', 'AE', 'AR', 'EX', 'DR'],
  ['3-4', 'AR', 'EX', 'DR', 'DR'],
  ['5-6', 'EX', 'DR', 'DR', 'DE'],
];
const ROWS = '1–2 AE|AR|EX|DR; 3–4 AR|EX|DR|DR; 5–6 EX|DR|DR|DE';
const AS_READ = `d6 odds 1:2|1:1|3:2|3:1: ${ROWS}`;
const turned = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const headed = (...headings) => [['Die', ...headings], ...CRT.slice(1)];

/** Whatever is read must also come back from its own export, with no question. */
async function exportsWhole(chart) {
  expect((await read('chart', written({ kind: 'chart', chart }))).content.chart).toEqual(chart);
  return chart;
}
const chartIn = async (file) => exportsWhole((await read('chart', await file)).content.chart);

const { 'reversed columns': _, ...SAME_ORDER } = SAVED_AS;

test.each(Object.entries(SAME_ORDER))('a combat table saved with %s, either way about', async (_, save) => {
  expect(outline(await chartIn(save(CRT)))).toBe(AS_READ);
  expect(outline(await chartIn(save(turned(CRT))))).toBe(AS_READ);
});

test.each([
  ['an id column', delimited(CRT.map((row, index) => [index ? 100 + index : 'ID', ...row]))],
  ['single spaces', CRT.map((row) => row.join(' ')).join('\n')],
  ['columns lined up', `Combat\n${CRT.map((row) => row.map((cell) => cell.padEnd(6)).join('')).join('\n')}`],
  ['a section number', `12.4 Combat\n${CRT.map((row) => row.join(' ')).join('\n')}\nRoll 1d6.`],
  ['a box drawn round it', `┌────┬────┐\n${CRT.map((row) => `│ ${row.join(' │ ')} │`).join('\n')}\n└────┴────┘`],
  [
    'no corner, and spaces',
    CRT.map((row) => row.join(' '))
      .join('\n')
      .slice(4),
  ],
  ['one typed line', CRT.map((row) => row.join(', ')).join('; ')],
  ['an empty corner', delimited([['', ...CRT[0].slice(1)], ...CRT.slice(1)])],
  ['a heading over the headings', delimited([['', 'Combat odds', '', '', ''], ...CRT])],
  ['the die on both sides', delimited(CRT.map((row) => [...row, row[0]]))],
  ['times', delimited(headed('1:02', '01:01:00', '3:02:00 AM', '3:01'))],
  [
    'times in a workbook',
    workbook({
      CRT: headed(
        ...[
          [1, 2],
          [1, 1],
          [3, 2],
          [3, 1],
        ].map(([hour, minute]) => new Date(Date.UTC(1899, 11, 30, hour, minute))),
      ),
    }),
  ],
])('a combat table with %s', async (_, file) => {
  expect(outline(await chartIn(file))).toBe(AS_READ);
});

test.each([
  [['1-2', '1-1', '3-2', '3-1'], 'odds 1-2|1-1|3-2|3-1', [0.5, 1, 1.5, 3]],
  [['1:2 or less', '1:1', '1.5:1', '3:1+'], 'odds 1:2 or less|1:1|1.5:1|3:1+', [null, 1, 1.5, 3]],
  [['1 to 2', '1 to 1', '3 to 2', '3 to 1'], 'odds 1 to 2|1 to 1|3 to 2|3 to 1', [0.5, 1, 1.5, 3]],
  [['50%', '100%', '150%', '300%'], 'odds 50%|100%|150%|300%', [0.5, 1, 1.5, 3]],
  [['-2 or less', '-1 to 0', '+1, +2', '+3+'], 'difference -2 or less|-1 to 0|+1, +2|+3+', [null, -1, 1, 3]],
  [['1-2', '3-4', '5-8', '9+'], 'number 1-2|3-4|5-8|9+', [1, 3, 5, 9]],
  [['02-Jan', '04-Mar', '08-May', '9+'], 'number 1-2|3-4|5-8|9+', [1, 3, 5, 9]],
  [['0-6"', '6-12"', 'Long (12-24")', 'Over 24"'], 'number 0-6"|6-12"|Long (12-24")|Over 24"', [0, 6, 12, 25]],
  [['1-3 FP', '4 FP', '5-9 FP', '10+ FP'], 'number 1-3 FP|4 FP|5-9 FP|10+ FP', [1, 4, 5, 10]],
])('columns headed %j', async (headings, top, lows) => {
  const chart = await chartIn(delimited(headed(...headings).with(0, ['d6', ...headings])));
  expect(outline(chart)).toBe(`d6 ${top}: ${ROWS}`);
  expect(chart.across.columns.map(({ span }) => span?.low)).toEqual(lows);
});

test.each([
  ['Edge,1-3,4-6\n<=0,A,B\n>=+1,C,D\nRoll d6.', 'd6 difference <=0|>=+1: 1–3 A|C; 4–6 B|D'],
  ['Die  1:1  2:1  3:1\n1-3  AR   EX   DR\n4-6  DR        DE', 'd6 odds 1:1|2:1|3:1: 1–3 AR|EX|DR; 4–6 DR|—|DE'],
  ['2d6,-1,+1; 2-7,A,B; 8+,C,D', '2d6 difference -1|+1: 2–7 A|B; 8+ C|D'],
  ['d6,1:1,2:1,Supply\n1-3,,DR,1\n4-6,DR,DE,2', 'd6 odds 1:1|2:1: 1–3 —|DR (Supply: 1); 4–6 DR|DE (Supply: 2)'],
])('%j is read at once', async (text, expected) => {
  expect(outline(await chartIn(text))).toBe(expected);
});

test.each([
  ['d6,Sky,Wind\n1-3,Clear,Calm\n4-6,Rain,Gale', 'no', 'd6: 1–3 Clear (Wind: Calm); 4–6 Rain (Wind: Gale)'],
  ['d6,Zulu,Boer\n1-3,Halt,Hide\n4-6,Rush,Fire', 'yes', 'd6 name Zulu|Boer: 1–3 Halt|Hide; 4–6 Rush|Fire'],
  [
    'd6,Infantry,Cavalry\n1-3,Halt,Rout\n4-6,Advance,Charge',
    'yes',
    'd6 name Infantry|Cavalry: 1–3 Halt|Rout; 4–6 Advance|Charge',
  ],
  [
    'd6,Open,Cover,Effect\n1-3,Miss,Miss,None\n4-6,Kill,Pin,Test morale',
    'yes',
    'd6 name Open|Cover: 1–3 Miss|Miss (Effect: None); 4–6 Kill|Pin (Effect: Test morale)',
  ],
  ['d6,Foot,Horse\n1+,Two units,One unit', 'no', 'd6: 1+ Two units (Horse: One unit)'],
  ['d6,Step 1,Step 2\n1+,Halt,Hide', 'no', 'd6: 1+ Halt (Step 2: Hide)'],
  ['Guns,Die roll,\n,1-3,4-6\n1-2,A,B\n3+,C,D', 'top', 'd6 number 1-2|3+: 1–3 A|C; 4–6 B|D'],
  [',1-3,4-6\n1-2,A,B\n3-6,C,D', 'top', 'd6 number 1-2|3-6: 1–3 A|C; 4–6 B|D'],
  ['d6,02-Jan,01-Jan,02-Mar,01-Mar\n1+,A,B,C,D', 'as', 'd6 odds 1-2|1-1|3-2|3-1: 1+ A|B|C|D'],
  ['d6,01-Feb,01-Jan,02-Jan\n1+,A,B,C', 'turned', 'd6 odds 1-2|1-1|2-1: 1+ A|B|C'],
  ['d6,1:1,2:1\n1-3,01-Feb,0/1\n4-6,0/1,0/2', 'as', 'd6 odds 1:1|2:1: 1–3 2/1|0/1; 4–6 0/1|0/2'],
  ['Clear,1:1,2:1\nWoods,2:1,3:1\n1-3,AR,EX\n4-6,EX,DR', '2', 'd6 odds 2:1|3:1: 1–3 AR|EX; 4–6 EX|DR'],
  ['FP 1 2 4\n1-3 - - P\n4-6 - P K', 'yes', 'd6 number 1|2|4: 1–3 -|-|P; 4–6 -|P|K'],
])('%j is read after one question', async (text, answer, expected) => {
  expect(outline(await exportsWhole((await answered('chart', text, answer)).content.chart))).toBe(expected);
});

test('named columns with single spaces between are asked about twice', async () => {
  const answers = { words: 'yes', columns: 'yes' };
  const { chart } = (await read('chart', 'd6 Open Cover\n1-3 Pin Miss\n4-6 Kill Pin', { answers })).content;
  expect(outline(await exportsWhole(chart))).toBe('d6 name Open|Cover: 1–3 Pin|Miss; 4–6 Kill|Pin');
});

test('losses such as 0/1 under odds are results, either way about', async () => {
  const losses = [
    ['Odds', '1:1', '2:1'],
    ['1-2', '1/0', '0/1'],
    ['3-4', '1/1', '0/2'],
    ['5-6', '0/1', '1/2'],
  ];
  for (const rows of [losses, turned(losses)])
    expect(outline(await chartIn(delimited(rows)))).toBe('d6 odds 1:1|2:1: 1–2 1/0|0/1; 3–4 1/1|0/2; 5–6 0/1|1/2');
});

test('what is written under a table is kept', async () => {
  const chart = await chartIn(`${delimited(CRT)}\n\nAE,Attacker eliminated\nIn woods, shift left.\n+1,With a leader`);
  expect(outline(chart)).toBe(AS_READ);
  expect(chart.footnotes).toEqual(['AE = Attacker eliminated', 'In woods, shift left.', '+1 = With a leader']);
});

test.each([
  ['1-3,AE,AR,EX\n4-6,AR,EX,DR', 'The columns have no headings'],
  ['d6 \\ column,Open,open\n1+,A,B', 'Two columns are headed “open”'],
  ['Die 1:1 2:1 3:1\n1-3 AR EX DR\n4-6 DR DE', 'Row 3: It has 3 cells under 4 headings'],
  ['Result,Close,7-12\nMiss,1-2,1-4\nHit,3-6,5-6', 'Several columns hold totals'],
  ['Troops,Rout,Stand\nMilitia,2-7,8-12\nGuards,2-3,4-12', 'Several columns hold totals'],
  ['Result,Open,Woods\nMiss,1-2,1-4\nPin,3,5-6\nKill,4-6,-', 'Several columns hold totals'],
  ['Odds,1,2,4,5,6\n1:1,A,B,C,D,E\n2:1,A,B,C,D,E', 'no row covers 3'],
])('%j is refused', async (text, message) => {
  await expect(read('chart', text)).rejects.toThrow(message);
});
