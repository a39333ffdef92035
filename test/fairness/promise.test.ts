// For a longer search: FAIRNESS_SEEDS=20 npx vitest run test/fairness/promise
import { expect, test } from 'vitest';
import { tricksFound } from './cheats.ts';

const GAMES = [
  { rules: 'free', umpire: false },
  { rules: 'free', umpire: true },
  { rules: 'tgw', umpire: false },
  { rules: 'cdtob', umpire: false },
  { rules: 'bomber', umpire: false },
  { rules: 'epic', umpire: true },
  { rules: 'awi', umpire: false },
  { rules: 'bomber', scenario: 'short-raid', umpire: true },
  { rules: 'tgw', scenario: 'dogfight', umpire: false },
  { rules: 'free', umpire: false, teammate: 'ines' },
  { rules: 'tgw', umpire: true, teammate: 'ines' },
  { rules: 'free', umpire: false, teammate: 'dave' },
];
const SEEDS = Array.from({ length: Number(process.env.FAIRNESS_SEEDS ?? 1) }, (_, index) => index + 1);

test.each(SEEDS.flatMap((seed) => GAMES.map((game, index) => ({ ...game, seed: seed * 100 + index }))))(
  'no command lets the others at an honest player’s secrets, seat, cards, units or record: %o',
  async (setting) => expect(await tricksFound(setting, setting.rules === 'free' ? 100 : 20)).toEqual([]),
);
