import { expect, test } from 'vitest';
import { read, workbook } from './support.ts';

const FREE = { rules: 'free' };

test.each([
  ['deck', 'Name'],
  ['deck', 'Card,Qty'],
  ['deck', 'Card, Qty, Text'],
  ['deck', 'Title;Ops;Side'],
  ['deck', '# Our deck'],
  ['roster', 'Unit;Type;Figures'],
  ['roster', 'Unit\tMen'],
  ['roster', 'Army:'],
  ['chart', 'd6,Result'],
  ['chart', 'Roll; Result'],
  ['chart', 'Die,1:2,1:1,2:1'],
  ['chart', 'Weather\n\n2d6,Result'],
  ['chart', '| d6 | Result |\n|---|---|'],
  ['chart', workbook({ Sheet1: [['Die', '1:1', '2:1']] })],
])('a %s of only %j is refused as that', async (kind, file) => {
  await expect(read(kind, await file, FREE)).rejects.toThrow(/^There is nothing below the headings in row \d/);
});

test('a list on one line is not taken for headings', async () => {
  expect((await read('roster', 'Ship; Regiment; Tank', FREE)).content.rows).toHaveLength(3);
  expect((await read('roster', 'Foot;Horse;Guns', FREE)).content.rows).toHaveLength(3);
  expect((await read('roster', '', { ...FREE, source: 'Ship' })).content.rows).toHaveLength(1);
  expect((await read('chart', 'Die; Flee; Stand')).content.chart.rows).toHaveLength(3);
});
