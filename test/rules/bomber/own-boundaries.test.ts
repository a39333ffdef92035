// The author's numbers, each tried on both sides of its boundary in a game of two players.
import { expect, test } from 'vitest';
import { G, OWL, skipTo, table } from './models.ts';

const fly = (seat, george, owl) => skipTo(table({ umpire: false }, george, owl), seat, 'fly');

// Both pilots have ability 4.
test.each([
  ['Red', 'faster', 7, '4', '3'],
  ['Red', 'climb', 9, '6', '5'],
  ['Red', 'descend', 2, '5', '6'],
  ['Blue', 'faster', 11, '8', '7'],
  ['Blue', 'descend', 4, '7', '8'],
])('%s: %s from %i works on %s, and fails on %s', (seat, change, from, works, fails) => {
  const flight = change === 'faster' ? { speed: from, height: 6 } : { speed: 7, height: from };
  const roll = (rolled) => fly(seat, flight, flight).do(seat, 'change', { change, rolled });
  expect([roll(works).includes('fails'), roll(fails).includes('fails')]).toEqual([false, true]);
});

test.each([
  ['Red', 'faster', 11, 6, /top speed is 11/],
  ['Red', 'slower', 4, 6, /would stall/],
  ['Red', 'climb', 7, 11, /ceiling is 11/],
  ['Red', 'descend', 7, 1, /lowest/],
  ['Blue', 'faster', 13, 6, /top speed is 13/],
  ['Blue', 'slower', 5, 6, /would stall/],
  ['Blue', 'climb', 7, 13, /ceiling is 13/],
  ['Blue', 'descend', 7, 1, /lowest/],
])('%s cannot try %s at speed %i and height %i', (seat, change, speed, height, why) => {
  const game = seat === 'Red' ? fly(seat, { speed, height }) : fly(seat, {}, { speed, height });
  expect(() => game.do(seat, 'change', { change })).toThrow(why);
});

test.each([
  ['Red', G, '4 5', /misses/],
  ['Red', G, '5 5', /1 damage card/],
  ['Blue', OWL, '4 5', /holds its fire/],
  ['Blue', OWL, '5 5 4 5', /misses Owl, taking it for a Blenheim/],
  ['Blue', OWL, '5 5 5 5', /Blenheim: 1 damage card/],
])('flak at range 3 and height 6 on %s’s %j, with %s', (seat, aircraft, rolled, outcome) => {
  const game = fly(seat);
  game.do(seat, 'move');
  expect(game.do(seat, 'flak', { ...aircraft, range: 3, rolled })).toMatch(outcome);
});

// The cards for dice of 1: the front gunner has 4, the other two 5, and the JU88's pilot 4 and navigator 3.
test.each([
  ['front', 3, ['ahead -1', 'ahead-left 0', 'ahead-right 1'], ['ahead 2', 'ahead -2', 'astern-left 0']],
  ['mid-upper', 4, ['ahead 0', 'astern 1', 'astern-left 0'], ['astern 0', 'ahead -1', 'ahead 2']],
  ['tail', 8, ['astern 0', 'astern-left -1', 'astern-right 1'], ['astern 2', 'astern -2', 'ahead-right 0']],
  ['cannon', 12, ['ahead 0'], ['ahead 1', 'ahead -1', 'ahead-left 0']],
  ['upward-cannon', 6, ['ahead 1'], ['ahead 0', 'ahead 2', 'ahead-right 1']],
  ['rear-mg', 1, ['astern 1'], ['astern 0', 'astern 2', 'astern-left 1']],
])('the %s deals %i cards, at %j and not at %j', (gun, cards, within, beyond) => {
  const seat = ['front', 'mid-upper', 'tail'].includes(gun) ? 'Red' : 'Blue';
  const fire = (aspect) => {
    const [bearing, above] = aspect.split(' ');
    const target = { speed: 8, height: 6 + Number(above) };
    const game = seat === 'Red' ? fly(seat, {}, target) : fly(seat, target);
    return game.do(seat, 'fire', { gun, bearing, rolled: gun === 'cannon' ? '1 1' : '1' });
  };
  for (const aspect of within) expect(fire(aspect)).toContain(`: ${cards} damage card`);
  for (const aspect of beyond) expect(() => fire(aspect)).toThrow(/covers/);
});

test.each([
  ['5', /does not see/],
  ['4 4', /too slow/],
  ['4 3', /in time to dodge/],
])('a tail gunner of 5 and a pilot of 4, with %s', (rolled, outcome) => {
  const game = fly('Blue');
  game.do('Blue', 'move', { flak: 'none' });
  expect(game.do('Red', 'spot', { bearing: 'astern', rolled })).toMatch(outcome);
});

test.each([
  ['3', /may shift one hex/],
  ['4', /cannot correct it/],
])('a bomb aimer of 4, with %s', (rolled, outcome) => {
  const game = fly('Red');
  game.do('Red', 'move', { flak: 'none' });
  expect(game.do('Red', 'aim', { rolled })).toMatch(outcome);
});
