import { expect, test } from 'vitest';
import { example } from '../../src/rules/example/index.ts';
import { playout, SEEDS } from '../support/playout.ts';
import { quick, Sandbox } from '../support/sandbox.ts';
import { scenarioOf } from '../support/shipped.ts';

const scenario = scenarioOf(example, 'crossroads');

/** A game of the scenario, with these squads moved. Red has the first go. */
function gameWith(places, settings = {}) {
  const game = new Sandbox(example, { scenario, ...settings });
  game.arrange(({ units }) => {
    for (const squad of units) if (places[squad.name]) [squad.at.x, squad.at.y] = places[squad.name];
  });
  return game;
}

const FACE_TO_FACE = { Able: [15, 15], Xray: [27, 15] };

test.each([
  // 5+ is 1 in 3: 4/9, 4/9 and 1/9.
  [{ men: 2 }, ['44.4% 0 hits', '44.4% 1 hit', '11.1% 2 hits']],
  // 6 is 1 in 6: 25/36, 10/36 and 1/36.
  [{ men: 2, cover: true }, ['69.4% 0 hits', '27.8% 1 hit', '2.8% 2 hits']],
  // 4+ is 1 in 2: 1/8, 3/8, 3/8 and 1/8.
  [{ men: 3, veteran: true }, ['12.5% 0 hits', '37.5% 1 hit', '37.5% 2 hits', '12.5% 3 hits']],
  [{ men: 1, veteran: true, cover: true }, ['66.7% 0 hits', '33.3% 1 hit']],
])('the odds of a volley by %o', (input, rows) => {
  expect(quick(example, 'fire', { ...input, odds: true })).toContain(rows.join('\n'));
});

test('a volley kills a man for each hit, once a turn and in its own go', () => {
  const game = gameWith(FACE_TO_FACE);
  expect(() => game.do('Blue', 'fire', { squad: 'Xray', target: 'Able' })).toThrow('not Blue’s go');
  game.do('Red', 'fire', { target: 'Xray', rolled: '1 4 4 5 6' });
  expect([game.unit('Xray').men, game.unit('Able').kills]).toEqual([3, 2]);
  expect(() => game.do('Red', 'fire', { squad: 'Able', target: 'Xray' })).toThrow('already acted');
});

test('the map gives range, sight and cover', () => {
  const odds = (Able, Xray) =>
    gameWith({ Able, Xray }).do('Red', 'fire', { squad: 'Able', target: 'Xray', odds: true });
  expect(odds([15, 15], [27, 15])).toContain('hitting on 5+');
  expect(() => odds([15, 15], [27.1, 15])).toThrow('out of range');
  expect(odds([15, 9], [19, 9])).toContain('hitting on 6+');
  expect(() => odds([15, 9], [26, 9])).toThrow('hidden by Copse');
});

test('a flag scores 3 and an enemy down 1, after five turns', () => {
  const game = gameWith({ Able: [21, 15], Xray: [27, 15] });
  game.do('Red', 'fire', { target: 'Xray', rolled: '1 1 1 5 6' });
  for (let turn = 1; turn <= 5; turn++) for (const seat of ['Red', 'Blue']) game.done(seat);
  expect(game.game.ending.result).toEqual({
    winners: ['Red'],
    scores: [
      { seat: 'Red', points: 5 },
      { seat: 'Blue', points: 0 },
    ],
  });
});

test.each(SEEDS)('bots and random players finish their games, and every man down is a kill: seed %i', (seed) => {
  const invariant = ({ units }) => expect(units.reduce((sum, { men, kills }) => sum + men + kills, 0)).toBe(20);
  playout(example, { scenario, seed, player: () => 'random', invariant, twin: true });
  const { game } = playout(example, { scenario, seed, invariant, twin: true });
  expect(game.facts.some(({ report }) => report.dice)).toBe(true);
});

test('the players’ own table runs the same sequence, once it has squads', () => {
  const game = new Sandbox(example, { umpire: false });
  expect(game.choices()[0].label).toBe('Add a squad…');
  game.do('Red', 'add', { name: 'Able' });
  game.do('Blue', 'add', { name: 'Xray' });
  const fire = (seat, target) => game.do(seat, 'fire', { target, cover: false, rolled: '1 1 1 1 1' });
  expect(() => fire('Blue', 'Able')).toThrow('waiting for Red');
  fire('Red', 'Xray');
  expect(() => fire('Red', 'Xray')).toThrow('waiting for Blue');
  game.done('Blue');
  expect([game.game.board.turn, game.game.waiting[0].seat]).toEqual([2, 'Red']);
});

test('a survivor comes back at full strength with its kills, and a squad that was wiped out does not', () => {
  const first = gameWith(FACE_TO_FACE);
  first.correct('Able', 'men', 4);
  first.correct('Xray', 'men', 3);
  first.do('Red', 'fire', { target: 'Xray', rolled: '5 5 6 6' });
  const veterans = first.survivors();
  expect(veterans.filter(({ lost }) => lost).map(({ name }) => name)).toEqual(['Xray']);

  const second = gameWith(FACE_TO_FACE, { veterans });
  expect(second.unit('Able')).toMatchObject({ men: 5, kills: 3 });
  expect(second.do('Red', 'fire', { target: 'Xray', odds: true })).toContain('5 dice, hitting on 4+');
  const ownTable = new Sandbox(example, { veterans });
  expect(ownTable.state.units.map(({ name }) => name)).toEqual(['Able', 'Baker', 'Yoke']);
});
