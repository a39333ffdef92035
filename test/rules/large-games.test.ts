import { expect, test } from 'vitest';
import { nextAutomaticMove, playAutomaticMove } from '../../src/engine/orders/automatic.ts';
import { shapes } from '../../src/rules/awi/shapes.ts';
import { battle } from './awi/battles.ts';
import { open, plane, red } from './cdtob/tables.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** 2,040 corners, all in the north-west corner of the table. */
const INTRICATE = times(34, () => ({ kind: 'fence', line: times(60, (n) => `${n % 2},${n / 60}`) }));

test.each([
  ['a large side', [], 12],
  ['intricate terrain', INTRICATE, 1],
])('with %s, ranked orders reach every unit over several moves, and lapse with the turn', (_, terrain, atOnce) => {
  const more = times(14, (n) => ({ name: `Foot${n}`, seat: 'Red', quality: 4, at: `${3 + 3 * n},44` }));
  const game = battle({ terrain, more, options: { 'roll-ahead': false } });
  const reds = () => game.state.units.filter(({ seat }) => seat === 'Red');
  const places = () => reds().map(({ at }) => at);
  const before = places();
  game.do('Red', 'orders', { do: 'hold' });
  expect(reds().filter(({ activated }) => activated)).toHaveLength(atOnce);
  expect(shapes.state.parse(game.state).agenda).toEqual(game.state.agenda);
  let moves = 1;
  for (let move = nextAutomaticMove(game, game.random); move; move = nextAutomaticMove(game, game.random)) {
    game.change({ seat: 'Red' }, (session) => playAutomaticMove(session, move));
    moves++;
  }
  expect(moves).toBe(Math.ceil(16 / atOnce));
  // Left to themselves, they would have advanced.
  expect(places()).toEqual(before);
  expect(game.game.waiting.map(({ seat }) => seat)).toEqual(['Blue']);
  game.do('Blue', 'orders', { do: 'hold' });
  const next = nextAutomaticMove(game, game.random);
  if (next) game.change({ seat: 'Blue' }, (session) => playAutomaticMove(session, next));
  expect(game.game.waiting.map(({ seat }) => seat)).toEqual(['Red']);
  expect(nextAutomaticMove(game, game.random)).toBeUndefined();
});

test.each([
  ['plain', [], [20]],
  ['intricate', INTRICATE, [12, 20]],
])('a general advance over %s terrain moves every stand once', (_, terrain, totals) => {
  const companies = times(20, (n) =>
    red(`Foot ${'ABCDEFGHIJKLMNOPQRST'[n]}`, `60,${4 + 2 * n}`, { speed: 6, goal: `30,${4 + 2 * n}` }),
  );
  const game = open({ terrain, companies, aircraft: [{ ...plane('Typhoon'), from: 2 }] });
  for (const total of totals) {
    expect(game.game.board.turn).toBe(1);
    game.do('Red', 'move', { confirm: true });
    expect(game.state.units.filter(({ at }) => at?.x === 54)).toHaveLength(total);
  }
  expect(game.game.board.turn).toBe(2);
});
