import { describe, expect, it } from 'vitest';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { playout, SEEDS } from '../../support/playout.ts';
import { invariant, raid, randomOrder, SEATS, scramble, waitsIn } from './raids.ts';

const SCENARIOS = ['short-raid', 'solo-raid', 'full-sortie', 'short-raid', 'solo-raid'];
const checks = { invariant, scramble, randomOrder };

/** Every scenario, number of players and option comes round as the seed rises. */
const varied = (player) => (seed) => ({
  ...raid(SCENARIOS[seed % 5], 1 + (seed % 6)),
  ...checks,
  player: () => player,
  twin: true,
  umpire: seed % 7 === 5,
  options: {
    'orders-at-once': seed % 4 === 0,
    'umpire-look': true,
    'photo-dodge': seed % 11 === 3 ? 'forfeits' : 'forbidden',
  },
});

const THREE_EACH = SEEDS.flatMap((seed) => [3 * seed - 2, 3 * seed - 1, 3 * seed]);

describe.each(['random', 'bot'])('whole raids in %s play', (player) => {
  it.each(THREE_EACH)('end with a score for every seat, and a reloaded twin: seed %i', (seed) => {
    const { result, game } = playout(bomber, { ...varied(player)(seed), seed });
    expect(result.scores).toHaveLength(game.game.seats.length);
  });
});

describe('waits', () => {
  it.each(THREE_EACH)(
    'are at most one a round and eight in all, with autopilot and orders at once: seed %i',
    (seed) => {
      const waits = waitsIn({ ...raid('short-raid', 4), seed, options: { 'orders-at-once': true } }, true);
      for (const seat of SEATS.slice(0, 4)) {
        const rounds = waits.filter((wait) => wait.seat === seat).map(({ round }) => round);
        expect(rounds).toEqual([...new Set(rounds)]);
        expect(rounds.length).toBeLessThanOrEqual(8);
      }
    },
  );

  it.each([
    ['short-raid', 4],
    ['full-sortie', 2],
    ['solo-raid', 1],
  ])('fall with standing orders in the %s', (name, players) => {
    const [byHand, standing] = [false, true].map((autopilot) => waitsIn(raid(name, players), autopilot).length);
    expect(standing).toBeLessThan(byHand);
  });
});
