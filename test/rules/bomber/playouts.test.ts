import { describe, expect, it } from 'vitest';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { FULL_SIZE, playouts } from '../../support/playout.ts';
import { invariant, raid, randomOrder, SEATS, scramble, waitsIn } from './raids.ts';

const SCENARIOS = ['short-raid', 'solo-raid', 'full-sortie', 'short-raid', 'solo-raid'];
const TIME = FULL_SIZE ? 3_600_000 : 60_000;
const checks = { invariant, scramble, randomOrder };

function shareHome({ results }) {
  const bombers = results.flatMap(({ state }) => state.units.filter(({ kind }) => kind === 'lancaster'));
  return bombers.filter(({ track }) => track.status === 'home').length / bombers.length;
}

/** Every scenario, number of players and option comes round as the seed rises. */
const varied = (player) => (seed) => ({
  ...raid(SCENARIOS[seed % 5], 1 + (seed % 6)),
  ...checks,
  player: () => player,
  twin: !FULL_SIZE || seed % 21 === 0,
  umpire: seed % 7 === 5,
  options: {
    'orders-at-once': seed % 4 === 0,
    'umpire-look': true,
    'photo-dodge': seed % 11 === 3 ? 'forfeits' : 'forbidden',
  },
});

describe('whole raids', { timeout: TIME }, () => {
  it('end with a winner under random play', () => {
    const { wins } = playouts('bomber, all scenarios, random', bomber, 5, varied('random'));
    expect(Object.values(wins).reduce((sum, share) => sum + share)).toBeCloseTo(1);
  });

  it('end with a winner between bots, who bomb and get home in every scenario', () => {
    const { results } = playouts('bomber, all scenarios, bots', bomber, 5, varied('bot'));
    for (const name of new Set(SCENARIOS)) {
      const raids = results.filter(({ seed }) => SCENARIOS[seed % 5] === name);
      const defenceWins = raids.filter(({ result }) => result.winners.includes('Defence')).length / raids.length;
      if (FULL_SIZE)
        console.log(name, JSON.stringify({ games: raids.length, home: shareHome({ results: raids }), defenceWins }));
      expect(shareHome({ results: raids }), name).toBeGreaterThan(0.3);
    }
  });

  it('are won by a bot against random play nine times in ten', () => {
    const botSeat = (seed) => SEATS[seed % 2];
    const settings = (seed) => ({
      ...raid('short-raid', 2),
      randomOrder,
      player: (seat) => (seat === botSeat(seed) ? 'bot' : 'random'),
    });
    const { results } = playouts('bomber, bot against random', bomber, 10, settings);
    const share = results.filter(({ seed, result }) => result.winners.join() === botSeat(seed)).length / results.length;
    if (FULL_SIZE) console.log('The bot wins', share);
    expect(share).toBeGreaterThanOrEqual(0.9);
  });

  it('bring 40% to 85% of the bots’ Lancasters home from the short raid', () => {
    const share = shareHome(playouts('bomber, short raid, four bots', bomber, 8, raid('short-raid', 4)));
    if (FULL_SIZE) console.log('Home', share);
    expect(share).toBeGreaterThanOrEqual(0.4);
    expect(share).toBeLessThanOrEqual(0.85);
  });
});

describe('waits', { timeout: TIME }, () => {
  const seeds = Array.from({ length: FULL_SIZE ? FULL_SIZE / 5 : 3 }, (_, index) => index + 1);
  const atOnce = { 'orders-at-once': true };

  it('are at most one a round and eight in all, with autopilot and orders at once', () => {
    let most = 0;
    for (const seed of seeds) {
      const waits = waitsIn({ ...raid('short-raid', 4), seed, options: atOnce }, true);
      for (const seat of SEATS.slice(0, 4)) {
        const rounds = waits.filter((wait) => wait.seat === seat).map(({ round }) => round);
        expect(rounds, `seed ${seed}`).toEqual([...new Set(rounds)]);
        most = Math.max(most, rounds.length);
      }
    }
    if (FULL_SIZE) console.log('The most waits for one player', most);
    expect(most).toBeLessThanOrEqual(8);
  });

  it.each([
    ['short-raid', 4],
    ['full-sortie', 4],
    ['solo-raid', 1],
  ])('fall with standing orders in the %s', (name, players) => {
    const some = seeds.slice(0, FULL_SIZE ? 25 : 1);
    const mean = (standingOrders, options) =>
      some.flatMap((seed) => waitsIn({ ...raid(name, players), seed, options }, standingOrders)).length /
      some.length /
      players;
    const waits = { byHand: mean(false), standing: mean(true) };
    if (FULL_SIZE)
      console.log(name, JSON.stringify({ ...waits, atOnce: mean(false, atOnce), both: mean(true, atOnce) }));
    expect(waits.standing).toBeLessThan(waits.byHand);
  });
});
