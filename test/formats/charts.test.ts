import { expect, test } from 'vitest';
import { outline } from './chart-support.ts';
import { answered, delimited, read, SAVED_AS, workbook, written } from './support.ts';

const TABLE = [
  ['d6', 'result'],
  ['1-2', 'Evades'],
  [3, 'Rudder hit, and she veers'],
  ['4+', 'Touché'],
];
const CHART = {
  roll: 'd6',
  rows: [
    { low: 1, high: 2, result: 'Evades' },
    { low: 3, high: 3, result: 'Rudder hit, and she veers' },
    { low: 4, high: null, result: 'Touché' },
  ],
};

const chartIn = async (content, roll) => (await read('chart', await content, { roll })).content.chart;
const spansIn = async (content, roll) => (await chartIn(content, roll)).rows.map(({ low, high }) => [low, high]);

test.each(Object.entries(SAVED_AS))('a chart saved with %s', async (_, save) => {
  expect(await chartIn(save(TABLE))).toEqual(CHART);
});

test.each([
  'd6: 1-2 Evades; 3 Rudder hit, and she veers; 4+ Touché',
  'Damage (D6)\n1–2: Evades\n3 - Rudder hit, and she veers\n4 or more Touché',
  'Roll (1d6),What happens\n"1, 2",Evades\n3,"Rudder hit, and she veers"\n>3,Touché',
  'd6: 1-2 Evades, 3 Rudder hit, and she veers, 4+ Touché',
  'd6\n1\u20112 → Evades\n3 -> Rudder hit, and she veers\n4+ Touché',
  'D6;1-2;3;4+\nResult;Evades;Rudder hit, and she veers;Touché',
  `d6;Damage;Notes\n'1-2;Evades;\n3;Rudder hit, and she veers;\n4+;Touché;`,
  delimited([['Roll a d6'], ...TABLE.slice(1).toReversed()], ';'),
])('%j', async (text) => {
  expect(await chartIn(text)).toEqual(CHART);
});

test('ranges may be open, negative, percentile, or in two columns', async () => {
  expect(await spansIn('-1 or less Rout; 0 to 1 Retire; ≥2 Stand', 'd6-3')).toEqual([
    [null, -1],
    [0, 1],
    [2, null],
  ]);
  expect(await spansIn('01-95 Miss; 96-00 Hit')).toEqual([
    [1, 95],
    [96, 100],
  ]);
  expect(await spansIn('From,To,Result\n2,7,Miss\n8,12,Hit')).toEqual([
    [2, 7],
    [8, 12],
  ]);
  expect(await spansIn('2,7,Miss\n8,12,Hit')).toEqual([
    [2, 7],
    [8, 12],
  ]);
  expect(await spansIn('11-36 Miss; 41-66 Hit', 'd66')).toEqual([
    [11, 36],
    [41, 66],
  ]);
  expect(await spansIn('1-3 2 hits; no save; 4-6 1 hit', 'd6')).toEqual([
    [1, 3],
    [4, 6],
  ]);
});

test('a number that begins a result stays in it', async () => {
  const { rows } = await chartIn('1 -2 to hit\n2 - 2 hits\n3 - 6 No effect', 'd6');
  expect(rows).toEqual([
    { low: 1, high: 1, result: '-2 to hit' },
    { low: 2, high: 2, result: '2 hits' },
    { low: 3, high: 6, result: 'No effect' },
  ]);
});

test('one cell may hold totals and ranges', async () => {
  expect(await spansIn('d6;result\n1, 5-6;Hit\n2-4;Miss')).toEqual([
    [1, 1],
    [2, 4],
    [5, 6],
  ]);
});

test.each([
  ['1-2 Evades; 5+ Hit', 'd6', 'no row covers 3–4.'],
  ['1-3 Evades; 3-4 Rudder; 4+ Hit', 'd6', 'Rows 1 and 2 overlap at 3. Rows 2 and 3 overlap at 4.'],
  ['1-6 Miss; 7-10 Hit', '2d6', 'no row covers 11–12.'],
  ['1-40 Miss; 43-47 Hit', undefined, 'does not say what is rolled'],
  ['d6,result\n1-3,Miss\n4x,Hit', undefined, 'Row 3: “4x” is not a total'],
  ['d6,result\n1-3,Miss,again\n4+,Hit', undefined, 'Put quotes round a cell'],
  ['Calm\nRain\nGale', 'd6', 'There are 3 results for the 6 totals of d6'],
  ['Calm (1-3)\nRain (4-5)\nGale (6)', undefined, 'It has no rows with totals first'],
  ['Die,1:2,1:1,2:1', undefined, 'nothing below the headings'],
  ['Sky,Effect\nCalm,None\nGale,Drift', undefined, 'No column holds the totals'],
  ['3-1 Evades; 4+ Hit', 'd6', 'Row 1: 3-1 runs backwards'],
  ['d6,result\n1-3,\n4+,Hit', undefined, 'Row 2: It has no result'],
  ['1-3 Miss; 4+ Hit', 'scatter', 'not a single roll that gives a number'],
])('%j on %s is refused', async (text, roll, message) => {
  await expect(chartIn(text, roll)).rejects.toThrow(message);
});

test.each([
  ['a CSV', 'd6,result\n02-Jan,Evades\n3,Rudder\n4/6/2027,Hit'],
  ['an American CSV', 'Jan-02,Evades\n3,Rudder\nApr-06,Hit'],
  [
    'a workbook',
    workbook({
      Sheet1: [TABLE[0], [new Date('2027-02-01'), 'Evades'], [3, 'Rudder'], [new Date('2027-04-06'), 'Hit']],
    }),
  ],
])('ranges that became dates in %s are ranges again', async (_, file) => {
  expect(await spansIn(file)).toEqual([
    [1, 2],
    [3, 3],
    [4, 6],
  ]);
});

test.each([
  ['| dice: 1d6 | Weather |\n|:-:|:--|\n| 1-3 | Calm |\n| 4-6 | Gale |', 'd6: 1–3 Calm; 4–6 Gale'],
  ['1-2\tCalm\n3-4\tRain\n5-6 Gale', 'd6: 1–2 Calm; 3–4 Rain; 5–6 Gale'],
  ['Calm\nBreeze\n2 fronts\nFog\nGale\nSnow', 'd6: 1 Calm; 2 Breeze; 3 2 fronts; 4 Fog; 5 Gale; 6 Snow'],
  ['Weather:\n- Calm\n- Rain\n- Gale', 'd3: 1 Calm; 2 Rain; 3 Gale'],
  ['Calm; Rain; Fog; Gale', 'd4: 1 Calm; 2 Rain; 3 Fog; 4 Gale'],
  [
    'd3 Weather\n1 Calm, with a haze that\nlifts by noon.\n2 Rain\n3 Gale',
    'd3: 1 Calm, with a haze that lifts by noon.; 2 Rain; 3 Gale',
  ],
  ['**Sky** - roll a D6\n\n- **1–3** – Calm\n- **4–6** – Gale', 'd6: 1–3 Calm; 4–6 Gale'],
  ['1, Calm, dry; 2, Wet, cold; 3, Gale, wet', 'd3: 1 Calm, dry; 2 Wet, cold; 3 Gale, wet'],
  ['2.4 Weather\n1-3 Calm\n4-6 Gale', 'd6: 1–3 Calm; 4–6 Gale'],
  ['6 Gale\n1-3 Calm\n4-5 Rain', 'd6: 1–3 Calm; 4–5 Rain; 6 Gale'],
  ['From,To,Part,Chance\n1,3,Hull,50%\n4,6,Gun,50%', 'd6: 1–3 Hull (Chance: 50%); 4–6 Gun (Chance: 50%)'],
  ['1-2   Calm\n3-4   Rain,\n      Then hail\n5-6   Gale', 'd6: 1–2 Calm; 3–4 Rain, Then hail; 5–6 Gale'],
  ['{"dice": "2d6", "results": {"6 or less": "Rout", "7+": "Stand"}}', '2d6: 6 or less Rout; 7+ Stand'],
  ['[{"range": [1, 4], "text": "Calm"}, {"range": [5, 6], "text": "Gale"}]', 'd6: 1–4 Calm; 5–6 Gale'],
  ['d6 - Sky\n1-3 - Calm\n4-6 - Gale', 'd6: 1–3 Calm; 4–6 Gale'],
  ['1,2 hits\n2,3 hits\n3,5 hits', 'd3: 1 2 hits; 2 3 hits; 3 5 hits'],
  ['2-7 Miss\n8-12 Hit\n\n-1 in cover', '2d6: 2–7 Miss; 8–12 Hit'],
  ['2d6,Fire\n2-7,Miss\n8-12,Hit\n\n+1,Aimed', '2d6: 2–7 Miss; 8–12 Hit'],
  ['1944 weather\n1-3 Calm\n4-6 Gale', 'd6: 1–3 Calm; 4–6 Gale'],
  ['1, 2 Calm\n3, 4 Rain\n5, 6 Gale', 'd6: 1–2 Calm; 3–4 Rain; 5–6 Gale'],
  ['1-2, Calm, then wet\n3-6, Gale', 'd6: 1–2 Calm, then wet; 3–6 Gale'],
  ['d10: 1-9 Miss; 0 Hit', 'd10: 1–9 Miss; 10 Hit'],
  ['d10: 0-8 Miss; 9 Hit', 'd10-1: 0–8 Miss; 9 Hit'],
  ['d100: 00-49 Miss; 50-99 Hit', 'd100-1: 0–49 Miss; 50–99 Hit'],
  ['Roll,Result,Roll,Result\n1,Calm,3,Fog\n2,Rain,4,Gale', 'd4: 1 Calm; 2 Rain; 3 Fog; 4 Gale'],
  ['d6,Event,Turns\n1-3,Calm,\n4-6,Gale,2', 'd6: 1–3 Calm; 4–6 Gale (Turns: 2)'],
  ['d6,Weather,Effect\n1-3,Calm,None\n4-6,Gale,No flying', 'd6: 1–3 Calm (Effect: None); 4–6 Gale (Effect: No flying)'],
])('%j is read at once', async (text, expected) => {
  expect(outline(await chartIn(text))).toBe(expected);
});

test.each([
  ['1-2 Evades; 3 Rudder; 4+ Hit', 'd8', 'd8: 1–2 Evades; 3 Rudder; 4+ Hit'],
  ['Sky\nCalm\nRain\nFog\nGale', 'yes', 'd4: 1 Calm; 2 Rain; 3 Fog; 4 Gale'],
  ['1-3 Calm.\nNo drift.\n4-6 Gale', 'yes', 'd6: 1–3 Calm. No drift.; 4–6 Gale'],
  ['1-3 Calm.\n\nNo drift.\n\n4-6 Gale.\n\nDrift.', 'yes', 'd6: 1–3 Calm. No drift.; 4–6 Gale. Drift.'],
  ['1-3 Calm\n4-6 Gale\n(Add one in winter.)', 'no', 'd6: 1–3 Calm; 4–6 Gale'],
  ['1-3 Calm\nBad weather\n4-6 Gale', 'no', 'd6: 1–3 Calm; 4–6 Gale'],
])('%j is read after one question', async (text, answer, expected) => {
  expect(outline((await answered('chart', text, answer)).content.chart)).toBe(expected);
});

test('an exported chart imports unchanged, and has nothing that a spreadsheet would take for a date', async () => {
  const chart = await chartIn('<-1 =Rout; -1 to 0 Retire; 1-2 Waver; 3 Stand; 4+ Charge', '2d6-5');
  const bytes = written({ kind: 'chart', chart });
  expect(bytes.toString()).toContain('1 to 2,Waver');
  expect(await chartIn(bytes)).toEqual(chart);
});
