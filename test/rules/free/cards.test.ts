import { describe, expect, test } from 'vitest';
import { deal, newDeck } from '../../../src/engine/cards/dealing.ts';
import { free } from '../../../src/rules/free/index.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';

function withCamel(input = {}, settings = {}) {
  const game = new Sandbox(free, settings);
  game.do('Red', 'unit add', { name: 'Camel', tracks: 'hull 12, fuel 40', ...input });
  return game;
}
const set = (game, change, more = {}) => game.do('Red', 'unit set', { unit: 'Camel', change, ...more });
const values = (game) => Object.fromEntries(game.unit('Camel').tracks.map(({ name, value }) => [name, value]));
const conditions = (game) => game.unit('Camel').conditions.map(({ name }) => name);
const heardByAll = (game) =>
  textOf(game.last.facts.flatMap((fact) => (fact.audience === 'everyone' ? fact.report : [])));

function dealt(game, card) {
  const name = `Deck ${game.game.board.decks.length}`;
  game.change({ user: 'umpire' }, (session) => newDeck(session, name, [{ name: 'Hit', count: 1, ...card }], false));
  return game.change({ user: 'umpire' }, (session) => deal(session, { deck: name, unit: 'Camel', count: 1 }));
}

describe('a typed change', () => {
  test.each([
    ['hull -2', 10, 40],
    ['Hull−2', 10, 40],
    ['hull - 2', 10, 40],
    ['hull: -2', 10, 40],
    ['-2 hull', 10, 40],
    ['hul +1; fuel 30', 13, 30],
    ['hull -2,fuel = 7', 10, 7],
    ['hull =-3', -3, 40],
    ['fuel -0,5', 12, 39.5],
    ['hull -3d1', 9, 40],
    ['hull -d6-6', 12, 40],
  ])('%s', (change, hull, fuel) => {
    const game = withCamel();
    set(game, change);
    expect(values(game)).toEqual({ hull, fuel });
  });

  test('a die takes away each of 1 to 6', () => {
    const game = withCamel();
    const left = Array.from({ length: 60 }, () => set(game, 'hull 12, hull -d6') && values(game).hull);
    expect([...new Set(left)].sort((a, b) => a - b)).toEqual([6, 7, 8, 9, 10, 11]);
  });

  test('a name may hold a hyphen, a digit or its measure', () => {
    const game = withCamel({ tracks: 'anti-air 3, gun 2 5, Speed (knots) 20' });
    set(game, 'anti-air -1, gun 2 -1, speed -5');
    expect(values(game)).toEqual({ 'anti-air': 2, 'gun 2': 4, 'Speed (knots)': 15 });
  });

  test('conditions come and go', () => {
    const game = withCamel();
    set(game, '+on fire, +jammed, +On Fire');
    set(game, '-on fire');
    expect(conditions(game)).toEqual(['jammed']);
  });

  test.each([
    ['hull -2, armour -1', 'no track called “armour”'],
    ['hull -2 fuel -3', 'hull -2 fuel'],
    ['+on fire hull -2', 'is not a change'],
    ['-hull', 'is not a change'],
    ['hull', 'is not a change'],
    ['hull -1,000', 'is not a change'],
    ['-smoking', 'no condition of Camel'],
    [Array.from({ length: 21 }, (_, index) => `+c${index}x`).join(', '), 'at most 20 conditions'],
  ])('%s is refused whole', (change, why) => {
    const game = withCamel();
    expect(() => set(game, change)).toThrow(why);
    expect(values(game)).toEqual({ hull: 12, fuel: 40 });
  });

  test('is for the unit’s seat or the umpire', () => {
    const game = withCamel();
    expect(() => game.do('Blue', 'unit set', { unit: 'Camel', change: 'hull -1' })).toThrow('belongs to Red');
    game.do('umpire', 'unit set', { unit: 'Camel', change: 'hull -1' });
    game.correct('Camel', 'fuel', 5);
    expect(values(game)).toEqual({ hull: 11, fuel: 5 });
  });
});

describe('tracks', () => {
  test.each([
    ['hull', 'is not a track'],
    ['hull 12 fuel 40', 'is not a track'],
    ['hull 12, Hull 3', 'given twice'],
    ['fuel 40 2 a turn', 'which way'],
    ['hull 0 lost at 0', 'at its limit'],
    [Array.from({ length: 31 }, (_, index) => `t${index} 1`).join(', '), 'at most 30 tracks'],
  ])('%s is refused', (tracks, why) => expect(() => withCamel({ tracks })).toThrow(why));

  test.each([
    ['hull 3 lost at 0', 'hull -2', 'hull -1'],
    ['hull 3, lost at 0', 'hull -2', 'hull -5'],
    ['damage 0 (lost at 15)', 'damage +14', 'damage +1'],
    ['fuel 0.3 lost at 0', 'fuel -0.1, fuel -0.1', 'fuel -0.1'],
  ])('%s: the loss is announced at the limit, and nothing else', (tracks, survived, fatal) => {
    const game = withCamel({ tracks: undefined, 'secret-tracks': tracks });
    expect(set(game, survived)).not.toContain('is lost');
    set(game, fatal);
    expect(heardByAll(game)).toBe('Camel is lost');
    expect(game.table().view.units[0]).toMatchObject({ lost: true, tracks: [] });
  });

  test('fuel burns as its own seat’s turn ends, until the unit is lost', () => {
    const game = withCamel({ tracks: 'fuel 4 -2 a turn lost at 0' });
    game.done('Blue');
    expect(values(game).fuel).toBe(4);
    game.done('Red');
    expect(game.done()).toContain('Camel is lost');
    game.done();
    expect(values(game).fuel).toBe(0);
  });

  test('one is added, given a limit or made public later', () => {
    const game = withCamel({ tracks: undefined, 'secret-tracks': 'hull 12' });
    set(game, 'ammo -1', { tracks: 'hull lost at 0, ammo 6' });
    expect(game.do('Blue', 'unit show', { unit: 'Camel' })).toMatch(/hull 12 \(lost at 0\).*\nammo 5\/6$/);
  });

  test('every button on a card does what it says', () => {
    const game = withCamel({ conditions: 'jammed' });
    game.do('Red', 'unit show', { unit: 'Camel' });
    const { choices } = game.consulted;
    for (const label of ['hull −1', 'fuel +1', 'No longer jammed', 'It is lost'])
      game.give(
        'Red',
        choices.find((choice) => choice.label === label),
      );
    expect([values(game), conditions(game)]).toEqual([{ hull: 11, fuel: 41 }, ['lost']]);
  });
});

describe('a dealt card', () => {
  test.each([
    [{ effect: 'hull -2, +on fire' }, 10, ['on fire']],
    [{ text: 'Engine hit: hull -2.' }, 10, []],
    [{ text: 'Holed (hull -2), pilot dazed' }, 10, []],
    [{ name: 'hull -3' }, 9, []],
    [{ text: 'hull -5', effect: 'hull -1' }, 11, []],
    [{ name: 'Hull 3' }, 12, []],
    [{ effect: 'armour -2' }, 12, []],
    [{ effect: '-2 armour' }, 12, []],
    [{ text: 'If on fire, hull -2' }, 12, []],
    [{ text: 'On a 6: hull -2' }, 12, []],
    [{ text: 'hull -1 each turn' }, 12, []],
    [{ effect: '+destroyed' }, 12, ['lost']],
    [{ text: 'Turret: destroyed' }, 12, []],
  ])('%o', (card, hull, gained) => {
    const game = withCamel();
    dealt(game, card);
    expect([values(game).hull, conditions(game)]).toEqual([hull, gained]);
  });

  test('shows the table a public track’s change, but not its dice, its condition or its text', () => {
    const game = withCamel();
    expect(dealt(game, { effect: 'hull -2d1, +on fire, rudder jams' })).toContain('“rudder jams” stays as text');
    expect(heardByAll(game)).toContain('hull 12 → 10');
    expect(heardByAll(game)).not.toMatch(/2d1|fire|rudder/);
    set(game, '+on fire');
    expect(game.table('Blue').view.units[0].conditions).toHaveLength(1);
  });
});

test('a survivor brings its card to the next game, and the lost stay away', () => {
  const first = withCamel({ 'secret-tracks': 'crew 3' });
  first.do('Blue', 'unit add', { name: 'Fokker', conditions: 'lost' });
  set(first, 'hull -4, crew -1, +ace');
  const next = new Sandbox(free, { veterans: first.survivors() });
  expect(next.state.units.map(({ name }) => name)).toEqual(['Camel']);
  expect([values(next), conditions(next)]).toEqual([{ hull: 8, fuel: 40, crew: 2 }, ['ace']]);
  expect(textOf(next.facts.map(({ report }) => report))).not.toContain('crew');
});
