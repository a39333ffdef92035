// The author's numbers, each on both sides of its boundary, in a game between two players on their own table.
import { expect, test } from 'vitest';
import { awi } from '../../../src/rules/awi/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

function facing(add, force, options) {
  const game = new Sandbox(awi, { umpire: false, options });
  game.do('Red', add, { name: 'Line', ...force });
  game.do('Blue', 'add', { name: 'Guards', quality: 4 });
  return game;
}

test.each([
  [{ quality: 1 }, '1 2 2 2 2 2', 'gets 1 action'],
  [{ quality: 2 }, '2 2 3 3 3 3', 'gets 1 action'],
  [{ quality: 2 }, '2 2 2 3 3 3', 'gets 2 actions'],
  [{ quality: 4 }, '4 4 4 4 4 5', 'gets 2 actions'],
  [{ quality: 5 }, '5 5 5 5 5 5', 'gets 3 actions'],
  [{ quality: 3, figures: 30 }, '4 4 4 5 5 5', 'gets only a free shot'],
  [{ quality: 3 }, '1 1 4 4 4 6', 'gets 1 action'],
  [{ quality: 3 }, '1 1 4 4 6 6', 'is frozen'],
  [{ quality: 3, disruption: 1 }, '1 1 6 6 6', 'retires'],
  [{ quality: 5, disruption: 1 }, '1 1 1 1 1', 'gets 2 actions'],
  [{ quality: 3, disruption: 5 }, '6', 'retires'],
  [{ quality: 3, disruption: 6 }, '3', 'gets 1 action'],
  [{ quality: 3, disruption: 6 }, '6', 'is destroyed'],
  [{ quality: 3, disruption: 1 }, '1 1 1 1 1 1', 'gets 3 actions', { 'die-per-two': true }],
  [{ quality: 3, disruption: 2 }, '1 1 1 1 1', 'gets 2 actions', { 'die-per-two': true }],
])('a unit of %o that rolls %s %s', (force, rolled, outcome, options) => {
  expect(facing('add', force, options).do('Red', 'activate', { rolled }).split('\n')[0]).toBe(`Line ${outcome}`);
});

test.each([
  [{ system: 'bkc', cv: 7, lost: 1 }, 'Quality 3: 6 dice'],
  [{ system: 'bkc', cv: 8, lost: 2 }, 'Quality 4: 5 dice'],
  [{ system: 'bkc', cv: 9, lost: 5 }, 'Quality 5: 4 dice'],
  [{ system: 'pbi', quality: 3, lost: 6 }, 'Quality 3: 3 dice'],
  [{ system: 'dba', quality: 2, lost: 1 }, 'Quality 2: 5 dice'],
  [{ system: 'dba', quality: 2, lost: 7 }, 'Quality 2: 1 die'],
])('a command of eight with %o rolls as %s, in its own side’s go', (force, pool) => {
  const game = facing('add-command', { size: 8, ...force });
  game.do('Blue', 'activate', { rolled: '1 1 1 1 1 1' });
  expect(() => game.do('Red', force.system)).toThrow('waiting for Blue');
  game.done('Blue');
  expect(game.do('Red', force.system)).toContain(pool);
});
