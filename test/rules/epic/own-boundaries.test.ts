// The source's rules by section, each at its boundary, between two players on their own table.
import { expect, it } from 'vitest';
import { beginTurn, ownTable, reach } from './fixtures.ts';

const PROFILES = {
  thruster: 'Strike fighter',
  transport: 'Dropship',
  floater: 'Airship',
  tower: 'Sky tower',
  flak: 'Flak battery',
  foot: 'Infantry',
  jump: 'Jump troops',
  tank: 'Tank',
  skimmer: 'Skimmer',
  gunners: 'Warp gunners',
};

/** Red's unit A and Blue's unit B, each given as `low thruster` or `flak`. */
function pair(a, b, first, orders) {
  const unit = (seat, name, text) => {
    const [kind, elevation] = text.split(' ').reverse();
    return [seat, name, PROFILES[kind], { elevation, models: 1 }];
  };
  return beginTurn(ownTable([unit('Red', 'A', a), unit('Blue', 'B', b)]), first, orders);
}

it.each([
  ['1A', 'low floater', 'advance', { path: 'L180 10 R170 10' }, { path: '21' }, 'at most 20 cm'],
  ['1B half', 'thruster', 'advance', { path: '40' }, { path: '39' }, '40 cm'],
  ['1B full', 'thruster', 'advance', { path: '80' }, { path: '81' }, 'at most 80 cm'],
  ['1B two turns', 'thruster', 'advance', { path: 'L45 20 L45 20' }, { path: 'L9 20 L9 20 L9' }, 'turns'],
  ['1B 45°', 'thruster', 'advance', { path: 'L45 40' }, { path: 'L46 40' }, '45°'],
  ['1B 10 cm', 'thruster', 'advance', { path: 'L9 10 L9 30' }, { path: 'L9 9 L9 31' }, '10 cm'],
  ['3C short', 'transport', 'first-fire', { path: '1' }, { path: '1', elevation: 'low' }, 'lands or takes off'],
  ['3C Floater', 'floater', 'first-fire', { path: '20' }, { path: '1', elevation: 'high' }, 'lands or takes off'],
  ['3A grounded', 'ground transport', 'charge', {}, { path: '1' }, 'cannot move'],
  [
    '4A not both',
    'ground transport',
    'first-fire',
    { path: '9', elevation: 'low' },
    { path: '9', elevation: 'ground' },
    'takes off',
  ],
  [
    '4A transports',
    'thruster',
    'advance',
    { path: '40', elevation: 'low' },
    { path: '40', elevation: 'ground' },
    'transport',
  ],
])('%s: a %s moving on %s', (_rule, mover, order, legal, illegal, why) => {
  const game = pair(mover, 'tank', 'Red');
  expect(() => game.do('Red', 'move', { unit: 'A', order, ...illegal })).toThrow(why);
  game.do('Red', 'move', { unit: 'A', order, ...legal });
  expect(game.unit('A').moved).toBe(true);
});

it.each([
  ['1A', 'high floater', 'high thruster', false],
  ['6A', 'low floater', 'tank', true],
  ['6Aa', 'foot', 'ground floater', true],
  ['6Ab', 'foot', 'low floater', false],
  ['6Ab', 'jump', 'low floater', true],
  ['6Ab', 'skimmer', 'low floater', true],
  ['6Ac', 'skimmer', 'high floater', false],
  ['6Ac', 'low floater', 'high floater', true],
  ['6B', 'jump', 'low thruster', false],
  ['6B', 'tank', 'ground transport', true],
  ['6B', 'thruster', 'ground transport', false],
  ['6Ba', 'thruster', 'low thruster', true],
  ['3A', 'thruster', 'floater', false],
])('%s: may a %s charge a %s? %s', (_rule, a, b, may) => {
  const charge = () => pair(a, b, 'Red').do('Red', 'move', { unit: 'A', order: 'charge', charge: 'B', path: '1' });
  if (may) expect(charge()).toContain('A charges B');
  else expect(charge).toThrow(/engage|only in the air/);
});

/** Plays on to the moment at which A shoots, and gives the shot. */
function shotAt(a, order, b, when) {
  const game = pair(a, b, when === 'snap' ? 'Blue' : 'Red', { Red: `A = ${order}`, Blue: 'B = charge' });
  if (when === 'snap') game.do('Blue', 'move', { unit: 'B', path: '40' });
  else if (when === 'path') {
    game.do('Red', 'move', { unit: 'A', path: '40' });
    if (game.game.waiting[0].kind === 'snap') game.do('Blue', 'pass');
  } else {
    reach(game, when);
  }
  return (range, more) =>
    game.do('Red', 'fire', { firer: 'A', target: 'B', range, cover: 'none', snap: when === 'snap', ...more });
}

it.each([
  ['1A', 'low tower', 'charge', 'tank', 'first-fire', 60, 4],
  ['1A anti-air', 'high tower', 'advance', 'high thruster', 'snap', 60, 4],
  ['1B', 'thruster', 'advance', 'high floater', 'path', 40, 4],
  ['3A', 'ground transport', 'charge', 'tank', 'advance', 25, 5],
  ['3B', 'thruster', 'advance', 'tank', 'path', 40, 4],
  ['4A', 'tank', 'advance', 'ground transport', 'advance', 60, 4],
  ['4B from low', 'low thruster', 'advance', 'tank', 'path', 25, 5],
  ['4B at low', 'tank', 'first-fire', 'low thruster', 'first-fire', 25, 5],
  ['4B anti-air', 'flak', 'first-fire', 'low thruster', 'snap', 25, 6],
  ['4B high Floater', 'high tower', 'advance', 'low thruster', 'first-fire', 60, 4],
  ['4B at a Floater', 'tank', 'advance', 'low floater', 'advance', 60, 4],
  ['4C', 'tank', 'first-fire', 'high thruster', 'first-fire', 35, 4],
  ['5A', 'flak', 'first-fire', 'high thruster', 'snap', 45, 5],
  ['5B', 'tank', 'first-fire', 'high floater', 'advance', 35, 4],
  ['5C', 'foot', 'first-fire', 'high thruster', 'snap', 15, 6],
])('%s: a %s on %s fires at a %s (%s) out to %i cm, on %i+', (_rule, a, order, b, when, reaches, needs) => {
  const shoot = shotAt(a, order, b, when);
  expect(() => shoot(reaches + 1)).toThrow(`reaches ${reaches} cm`);
  expect(shoot(reaches)).toContain(`hits on ${needs}+`);
});

it.each([
  ['1B', 'thruster', 'advance', 'high thruster', 'path', 'cannot fire at a flying Thruster'],
  ['4C', 'tank', 'advance', 'high floater', 'advance', 'Only a unit on First Fire'],
  ['5A', 'flak', 'advance', 'high thruster', 'snap', 'needs First Fire'],
  ['5A', 'tank', 'first-fire', 'high thruster', 'snap', 'Only anti-air weapons and infantry'],
  ['5D', 'tank', 'advance', 'low thruster', 'advance', 'Only a unit on First Fire'],
])('%s: a %s on %s may not fire at a %s (%s)', (_rule, a, order, b, when, why) => {
  expect(() => shotAt(a, order, b, when)(9)).toThrow(why);
});

it('4B and 4C: a low flyer may use cover, and a high one may not', () => {
  const needs = (b) => shotAt('tank', 'first-fire', b, 'first-fire')(9, { cover: 'soft' });
  expect(needs('low floater')).toContain('hits on 5+');
  expect(needs('high floater')).toContain('hits on 4+');
});

it.each([
  ['7Aa', 'floater', 'hit 2 3 1', 'gas bag'],
  ['7Aa', 'floater', 'hit 3 3 4 90 1 1 1', 'Destroyed outright'],
  ['7Ab', 'tower', 'hit 2 3', 'No effect'],
  ['7Ab', 'tower', 'hit 3 3', 'Destroyed outright'],
])('%s: a Shokk Attack Gun at a %s, rolling %s', (_rule, b, rolled, result) => {
  const game = reach(pair('gunners', b, 'Red'), 'first-fire');
  expect(game.do('Red', 'shokk', { target: 'B', rolled })).toContain(result);
});

it('7Ad: a Shokk Attack Gun cannot fire at a Thruster', () => {
  const game = reach(pair('gunners', 'thruster', 'Red'), 'first-fire');
  expect(() => game.do('Red', 'shokk', { target: 'B' })).toThrow('too fast');
});
