import { expect, test } from 'vitest';
import { bodyLines } from '../../src/discord/embeds.ts';

const saves = (count: number) => Array.from({ length: count }, () => 'Save on 6+: 4 (failed)').join(' · ');

test.for([
  [2, 1],
  [5, 5],
  [40, 1],
])('%i rolls take %i lines of an embed, and none is lost', ([rolls, lines]) => {
  const shown = bodyLines({ headline: 'Bombs', dice: saves(rolls) });
  expect(shown).toHaveLength(lines);
  expect(shown.join(' · ').replaceAll('🎲 ', '')).toBe(saves(rolls));
});
