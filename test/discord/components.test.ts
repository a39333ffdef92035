import { expect, test } from 'vitest';
import { ButtonIds } from '../../src/discord/button-ids.ts';
import { rowsOf } from '../../src/discord/components.ts';

test('menus beyond the fifth row share the last', async () => {
  const choices = [...'abcdefg'].map((at) => ({ command: 'go', input: { at }, label: at, menu: at }));
  const menus = (await rowsOf(choices, undefined, new ButtonIds(undefined))).flatMap(({ components }) => components);
  expect(menus.map(({ placeholder }) => placeholder)).toEqual(['a', 'b', 'c', 'd', 'More…']);
  expect(menus[4].options.map(({ label }) => label)).toEqual(['e', 'f', 'g']);
});

async function controls(buttons, menus) {
  const names = [...Array(buttons).fill(undefined), ...menus.flatMap((size, menu) => Array(size).fill(`m${menu}`))];
  const choices = names.map((menu, at) => ({ command: 'go', input: { at }, label: `${at}`, menu }));
  const rows = await rowsOf(choices, undefined, new ButtonIds(undefined));
  expect(rows.length).toBeLessThanOrEqual(5);
  return rows.flatMap(({ components }) => components);
}

test.each([
  [5, [3, 3, 20, 20, 20], 5],
  [15, [20, 20, 10], 15],
  [15, [20, 20, 20], 10],
  [12, [25, 25, 25, 10], 5],
  [10, [25, 25, 25, 25, 15], 0],
])('%i buttons and menus of %j can all be reached', async (buttons, menus, stayButtons) => {
  const shown = await controls(buttons, menus);
  const labels = shown.flatMap((control) => control.options ?? control).map(({ label }) => label);
  expect(new Set(labels).size).toBe(menus.reduce((sum, size) => sum + size, buttons));
  expect(shown.filter(({ options }) => !options)).toHaveLength(stayButtons);
  expect(shown.every(({ options = [] }) => options.length <= 25)).toBe(true);
});

test('more choices than a message can hold are counted', async () => {
  expect((await controls(0, [130])).at(-1).placeholder).toBe('More… (no room for another 5)');
});
