import { expect, test } from 'vitest';
import { ButtonIds } from '../../src/discord/button-ids.ts';
import { rowsOf } from '../../src/discord/components.ts';

test('menus beyond the fifth row share the last', async () => {
  const choices = [...'abcdefg'].map((at) => ({ command: 'go', input: { at }, label: at, menu: at }));
  const menus = (await rowsOf(choices, undefined, new ButtonIds(undefined))).flatMap(({ components }) => components);
  expect(menus.map(({ placeholder }) => placeholder)).toEqual(['a', 'b', 'c', 'd', 'More…']);
  expect(menus[4].options.map(({ label }) => label)).toEqual(['e', 'f', 'g']);
});
