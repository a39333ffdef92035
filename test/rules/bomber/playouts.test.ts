import { describe, expect, it } from 'vitest';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { FULL_SIZE, playout, playouts } from '../../support/playout.ts';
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
  twin: !FULL_SIZE || seed % 101 === 0,
  umpire: seed % 7 === 5,
  options: {
    'orders-at-once': seed % 4 === 0,
    'umpire-look': true,
    'photo-dodge': seed % 11 === 3 ? 'forfeits' : 'forbidden',
  },
});

const inScenario = (results, name) => results.filter(({ seed }) => SCENARIOS[seed % 5] === name);
const shareWon = (results, seatOf) =>
  results.filter(({ seed, result }) => result.winners.join() === seatOf(seed)).length / results.length;

describe('whole raids', { timeout: TIME }, () => {
  it('end with a winner under random play, which loses the solo raid', () => {
    const { results } = playouts('bomber, all scenarios, random', bomber, 3, varied('random'));
    const defence = shareWon(inScenario(results, 'solo-raid'), () => 'Defence');
    if (FULL_SIZE) console.log('The Defence beats random play', defence);
    expect(defence).toBeGreaterThanOrEqual(0.9);
  });

  it('end with a winner between bots, who get home in every scenario', () => {
    const { results } = playouts('bomber, all scenarios, bots', bomber, 3, varied('bot'));
    for (const name of new Set(SCENARIOS)) {
      const raids = inScenario(results, name);
      const figures = {
        games: raids.length,
        home: shareHome({ results: raids }),
        defence: shareWon(raids, () => 'Defence'),
      };
      if (FULL_SIZE) console.log(name, JSON.stringify(figures));
      expect(figures.home, name).toBeGreaterThan(FULL_SIZE ? 0.3 : 0);
    }
  });

  it.each([
    ['short-raid', FULL_SIZE ?? 10],
    ['full-sortie', FULL_SIZE ? FULL_SIZE / 5 : 1],
  ])('are won by a bot against random play nine times in ten, in the %s', (name, games) => {
    const botSeat = (seed) => SEATS[seed % 2];
    const results = Array.from({ length: games }, (_, seed) => {
      const player = (seat) => (seat === botSeat(seed) ? 'bot' : 'random');
      return { seed, result: playout(bomber, { ...raid(name, 2), seed, randomOrder, player }).result };
    });
    if (FULL_SIZE) console.log(name, 'the bot wins', shareWon(results, botSeat));
    expect(shareWon(results, botSeat)).toBeGreaterThanOrEqual(0.9);
  });

  it('bring 40% to 85% of the bots’ Lancasters home from the short raid', () => {
    const share = shareHome(playouts('bomber, short raid, four bots', bomber, 6, raid('short-raid', 4)));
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
    const some = seeds.slice(0, FULL_SIZE ? 50 : 1);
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
