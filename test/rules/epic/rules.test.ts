import { describe, expect, it } from 'vitest';
import { epic } from '../../../src/rules/epic/index.ts';
import { moveText } from '../../../src/rules/epic/resolvers/movement.ts';
import { quick } from '../../support/sandbox.ts';

describe('who may fire at what, with a 75 cm weapon that hits on 4+', () => {
  const aim = (from, at, more) => quick(epic, 'aim', { from, at, hit: 4, reach: 75, ...more });

  it.each([
    ['vehicle', 'landed thruster', { order: 'advance' }, 4, 75],
    ['vehicle', 'low thruster', {}, 5, 25],
    ['vehicle', 'high thruster', {}, 4, 50],
    ['vehicle', 'low floater', { order: 'advance' }, 4, 75],
    ['vehicle', 'high floater', {}, 4, 50],
    ['vehicle', 'low floater', { cover: 'hard' }, 6, 75],
    ['vehicle', 'high floater', { cover: 'hard' }, 4, 50],
    ['vehicle', 'low thruster', { snap: true, 'anti-air': true }, 5, 25],
    ['vehicle', 'high thruster', { snap: true, 'anti-air': true }, 4, 50],
    ['infantry', 'high thruster', { snap: true }, 5, 50],
    ['infantry', 'low thruster', { snap: true }, 6, 25],
    ['low floater', 'low thruster', { order: 'advance', snap: true }, 5, 25],
    ['low floater', 'vehicle', { order: 'charge' }, 4, 75],
    ['high floater', 'low thruster', { order: 'advance' }, 4, 75],
    ['high floater', 'high thruster', { order: 'advance' }, 4, 75],
    ['high thruster', 'high floater', {}, 4, 75],
    ['high thruster', 'landed thruster', {}, 4, 75],
    ['low thruster', 'vehicle', {}, 5, 25],
    ['low thruster', 'vehicle', { order: 'first-fire' }, 6, 25],
    ['landed thruster', 'vehicle', { order: 'first-fire' }, 5, 75],
    ['landed thruster', 'vehicle', { order: 'charge' }, 4, 75],
  ])('%s at %s %o: %i+ out to %i cm', (from, at, more, needs, reach) => {
    expect(aim(from, at, more)).toContain(`on ${needs}+, out to ${reach} cm`);
  });

  it.each([
    ['high thruster', 'high thruster', {}, 'must charge it'],
    ['vehicle', 'low thruster', { order: 'advance' }, 'Only a unit on First Fire'],
    ['vehicle', 'high floater', { order: 'advance' }, 'Only a unit on First Fire'],
    ['vehicle', 'high thruster', { reach: 25 }, 'cannot reach that high'],
    ['low thruster', 'high floater', { order: 'first-fire' }, 'cannot reach that high'],
    ['vehicle', 'high thruster', { snap: true }, 'Only anti-air weapons and infantry'],
    ['infantry', 'landed thruster', { snap: true }, 'not by snap fire'],
    ['infantry', 'high thruster', { snap: true, order: 'advance' }, 'needs First Fire'],
    ['high thruster', 'vehicle', { order: 'charge' }, 'on Charge does not fire'],
    ['landed thruster', 'vehicle', { order: 'fall-back' }, 'falling back'],
    ['landed thruster', 'vehicle', { weapon: 'Rockets' }, 'rockets, bombs or missiles'],
    ['landed floater', 'vehicle', { weapon: 'Bombs' }, 'rockets, bombs or missiles'],
    ['artillery', 'low floater', { weapon: 'Howitzer' }, 'only on the ground'],
    ['infantry', 'low thruster', { snap: true, hit: 6, cover: 'hard' }, '10+'],
  ])('%s at %s %o: no', (from, at, more, why) => {
    const answer = aim(from, at, more);
    expect(answer).toMatch(/^No\n/);
    expect(answer).toContain(why);
  });

  it('says when the shot is taken', () => {
    expect(aim('high floater', 'vehicle', { order: 'advance' })).toContain('First Fire segment');
    expect(aim('high thruster', 'vehicle')).toContain('any point in its move');
    expect(aim('landed thruster', 'vehicle')).toContain('Advance Fire segment');
  });
});

it('takes 25 cm from a power against a high flyer only if it needs sight', () => {
  const lock = { attack: 'Psychic Lock', at: 'high thruster', reach: 50, range: 50, rolled: '4' };
  expect(() => quick(epic, 'special', lock)).toThrow('reaches 25 cm');
  expect(quick(epic, 'special', { ...lock, unsighted: true })).toContain('forced into the ground');
});

it.each([
  ['landed thruster', 'No'],
  ['low thruster', 'No'],
  ['high thruster', 'Yes'],
  ['landed floater', 'Yes'],
  ['low floater', 'Yes'],
])('may a %s spot? %s', (type, answer) => {
  expect(quick(epic, 'spot', { type }).split(':')[0]).toBe(answer);
});

describe('moving, with a move of 100 cm', () => {
  it.each([
    ['high thruster', 'advance', {}, 'from 50 cm to 100 cm'],
    ['high thruster', 'charge', {}, 'from 50 cm to 100 cm'],
    ['high thruster', 'charge', { contact: true }, 'up to 100 cm'],
    ['high thruster', 'advance', { entering: true }, 'up to 50 cm'],
    ['high thruster', 'first-fire', { transport: true }, 'up to 100 cm'],
    ['high thruster', 'first-fire', {}, 'only a transport'],
    ['high thruster', 'advance', { transport: true, elevation: 'ground' }, 'needs First Fire'],
    ['landed thruster', 'first-fire', { shared: 30 }, 'up to 70 cm'],
    ['landed thruster', 'charge', {}, 'may not move'],
    ['landed thruster', 'fall-back', {}, 'may not move'],
    ['high floater', 'advance', { path: 'L180 1 R90 1 R90 1' }, 'That path is legal'],
    ['high floater', 'charge', {}, 'up to 200 cm'],
    ['high floater', 'first-fire', { elevation: 'low' }, 'lands or takes off'],
    ['low thruster', 'advance', { path: 'L45 10 L45 40' }, 'That path is legal'],
    ['low thruster', 'advance', { path: 'L45 9 L45 41' }, '10 cm between turns'],
    ['low thruster', 'advance', { path: 'L46 50' }, 'at most 45°'],
    ['low thruster', 'advance', { path: 'L5 20 L5 20 L5 20' }, 'may make 2 turns'],
    ['low thruster', 'advance', { path: '49' }, 'at least 50 cm'],
  ])('%s on %s %o: %s', (type, order, more, answer) => {
    expect(quick(epic, 'limits', { type, order, move: 100, ...more })).toContain(answer);
  });
});

describe('close combat', () => {
  const level = { 'attacker-caf': 0, 'defender-caf': 0 };
  const fight = (from, at) => () => quick(epic, 'combat', { ...level, from, at, rolled: '3 3 3 3' });

  it.each([
    ['infantry', 'landed thruster'],
    ['low floater', 'landed thruster'],
    ['vehicle', 'landed floater'],
    ['skimmer', 'low floater'],
    ['jump troops', 'low floater'],
    ['high floater', 'high floater'],
    ['low floater', 'infantry'],
  ])('%s may engage %s', (from, at) => expect(fight(from, at)()).toContain('A draw'));

  it.each([
    ['infantry', 'low floater', 'Only skimmers'],
    ['jump troops', 'high floater', 'Only another Floater'],
    ['high floater', 'high thruster', 'Only another Thruster'],
    ['low thruster', 'landed thruster', 'another flying Thruster'],
    ['low thruster', 'low floater', 'another flying Thruster'],
    ['high floater', 'infantry', 'drop to low'],
  ])('%s may not engage %s', (from, at, why) => expect(fight(from, at)).toThrow(why));

  it('gives a second attacker a further die, and stops when the defender falls', () => {
    const three = { ...level, attackers: 3, rolled: '1 1 1  6 6  2 2 2 2  3 4' };
    expect(quick(epic, 'dogfight', three)).toContain('The attacker loses 1, the defender 1');
  });
});

it.each([
  ['airship', '90 3 3', 'A miss'],
  ['airship', 'hit 3 3 3', 'gas bag'],
  ['airship', 'hit 3 3 6', 'an engine'],
  ['airship', 'hit 3 4 5', 'Close combat'],
  ['airship', 'hit 3 3 4 180 1 2 3', 'drifts 6 cm on 180°'],
  ['silver tower', 'hit 3 4', 'No effect'],
  ['silver tower', 'hit 2 2', 'Destroyed'],
  ['warp palace', 'hit 2 2', 'may spend a Chaos Card'],
])('a Shokk Attack Gun at the %s, rolling %s: %s', (at, rolled, result) => {
  expect(quick(epic, 'shokk', { at, rolled })).toContain(result);
});

it.each(['thruster', 'landed thruster'])('a Shokk Attack Gun cannot target a %s', (at) => {
  expect(() => quick(epic, 'shokk', { at })).toThrow('too fast');
});

it('does not say that a flyer which rises on the spot flies 0 cm', () => {
  const rises = (distance) =>
    moveText('Speeder', { kind: 'floater', elevation: 'ground' }, { elevation: 'low' }, distance);
  expect([rises(0), rises(5)]).toEqual(['takes off, ending low', 'takes off and flies 5 cm, ending low']);
});
