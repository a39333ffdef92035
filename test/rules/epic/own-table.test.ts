import { describe, expect, it } from 'vitest';
import { epic } from '../../../src/rules/epic/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { beginTurn, nextTurn, ownTable, reach } from './fixtures.ts';

const FLAK = ['Red', 'Flak', 'Flak battery', { models: 1 }];
const HAWK = ['Blue', 'Hawk', 'Strike fighter'];
const LIFT = [
  ['Blue', 'Mule', 'Dropship'],
  ['Blue', 'Foot', 'Infantry', { aboard: 'Mule' }],
];
const flakAt = (target, rolled) => ({ firer: 'Flak', target, order: 'first-fire', range: 30, cover: 'none', rolled });
const moving = (units, first, orders, options) => beginTurn(ownTable(units, options), first, orders);
const firing = (units, first, orders) => reach(moving(units, first, orders), 'first-fire');

describe('orders', () => {
  it('stay secret until the unit acts, and cannot change once both sides have sealed', () => {
    const game = ownTable([FLAK, HAWK]);
    game.do('Red', 'order', { unit: 'Flak', order: 'advance' });
    game.do('Red', 'order', { unit: 'Flak', order: 'first-fire' });
    beginTurn(game, 'Blue');
    expect(game.table('Blue').view).toMatchObject({ plans: [], units: [{ order: null }, { order: null }] });
    expect(() => game.do('Red', 'order', { unit: 'Flak', order: 'advance' })).toThrow('cannot change');
    game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40' });
    expect(() => game.do('Red', 'fire', { ...flakAt('Hawk'), order: 'advance' })).toThrow('as first-fire');
    game.do('Red', 'fire', { firer: 'Flak', target: 'Hawk', snap: true, range: 30, rolled: '1 1' });
    expect(game.table('Blue').view.units[0].order).toBe('first-fire');
  });

  it('are taken by a reserve as it comes on, for half its move', () => {
    const game = ownTable([FLAK, ['Blue', 'Hawk', 'Strike fighter', { reserve: true }]]);
    expect(() => game.do('Blue', 'order', { unit: 'Hawk', order: 'advance' })).toThrow('on coming on');
    beginTurn(game, 'Blue');
    expect(() => game.do('Red', 'fire', flakAt('Hawk'))).toThrow('in reserve');
    expect(() => game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '41' })).toThrow('at most 40 cm');
    game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40', elevation: 'low' });
    expect(game.unit('Hawk')).toMatchObject({ reserve: false, elevation: 'low' });
    expect(() => game.do('Blue', 'move', { unit: 'Hawk', path: '40' })).toThrow('had a move');
  });
});

describe('fire', () => {
  it('is once a turn, and never takes typed values for held ones', () => {
    const game = firing([FLAK, HAWK, ['Red', 'Tanks', 'Tank']], 'Red');
    expect(() => game.do('Red', 'fire', { ...flakAt('Hawk'), save: 6 })).toThrow('Leave out save:');
    expect(() => game.do('Red', 'fire', { ...flakAt('Hawk'), at: 'low thruster' })).toThrow('Leave out at:');
    expect(() => game.do('Blue', 'fire', flakAt('Hawk'))).toThrow('belongs to Red');
    expect(game.do('Red', 'fire', flakAt('Hawk', '5 4 4'))).toContain('1 of 2 left, broken');
    expect(() => game.do('Red', 'fire', flakAt('Hawk'))).toThrow('spent');
    game.correct('Hawk', 'morale', 'tested');
    reach(nextTurn(game, 'Red'), 'first-fire');
    expect(game.do('Red', 'fire', flakAt('Hawk', '5 4 5'))).toContain('unharmed');
  });

  it('asks for the range, and for cover where it counts', () => {
    const game = firing([FLAK, HAWK, ['Blue', 'Tanks', 'Tank']], 'Red', { Red: 'Flak = first fire' });
    const lock = { attack: 'Psychic Lock', firer: 'Flak', target: 'Tanks' };
    expect(() => game.do('Red', 'fire', { target: 'Hawk' })).toThrow('needs range:');
    expect(() => game.do('Red', 'special', lock)).toThrow('needs range:');
    expect(() => game.do('Red', 'fire', { target: 'Tanks', range: 30 })).toThrow('needs cover:');
    expect(game.do('Red', 'fire', { target: 'Tanks', odds: true })).toContain('Roll it');
    expect(game.do('Red', 'special', { ...lock, range: 30, rolled: '1' })).toContain('missed');
  });

  it('lets a titan snap fire its anti-air guns singly', () => {
    const game = moving([['Red', 'Giant', 'Titan'], HAWK], 'Blue', { Red: 'Giant = first fire' });
    game.do('Blue', 'move', { unit: 'Hawk', order: 'charge', path: '40' });
    const shot = { firer: 'Giant', target: 'Hawk', range: 30 };
    const snap = { ...shot, weapon: 'Flak', snap: true, rolled: '1 1' };
    game.do('Red', 'fire', snap);
    game.do('Red', 'fire', snap);
    expect(() => game.do('Red', 'fire', snap)).toThrow('spent');
    expect(reach(game, 'first-fire').do('Red', 'fire', { ...shot, rolled: '1' })).toContain('Heavy gun');
  });

  it('keeps a Floater to a shot or a charge', () => {
    const units = [['Red', 'Blimp', 'Airship', { elevation: 'low' }], ['Blue', 'Tanks', 'Tank'], HAWK];
    const charge = { unit: 'Blimp', order: 'charge', charge: 'Tanks', path: '9' };
    const fly = { unit: 'Hawk', order: 'charge', path: '40' };
    const snap = { firer: 'Blimp', target: 'Hawk', order: 'charge', snap: true, range: 9, rolled: '1' };
    const [fired, charged] = [moving(units, 'Blue'), moving(units, 'Red', { Blue: 'Tanks = advance' })];
    fired.do('Blue', 'move', fly);
    fired.do('Red', 'fire', snap);
    expect(() => fired.do('Red', 'move', charge)).toThrow('has fired');
    charged.do('Red', 'move', charge);
    charged.do('Blue', 'move', fly);
    expect(() => charged.do('Red', 'fire', snap)).toThrow('started a close combat');
  });
});

it.each([
  ['charge-doubles', 'Blue', 'move', { unit: 'Hawk', order: 'charge', path: '160' }],
  ['charge-shoots', 'Blue', 'fire', { firer: 'Hawk', target: 'Blimp', order: 'charge', range: 9, odds: true }],
  ['shokk-landed-thrusters', 'Blue', 'shokk', { target: 'Mule' }],
  ['thrusters-hold-objectives', 'umpire', 'objective', { name: 'Mast', unit: 'Hawk' }],
  [
    'floaters-always-snap',
    'Red',
    'fire',
    { firer: 'Blimp', at: 'high thruster', order: 'advance', snap: true, range: 9 },
  ],
])('the option %s decides what is allowed', (option, seat, action, input) => {
  const units = [HAWK, ['Red', 'Blimp', 'Airship'], ['Blue', 'Mule', 'Dropship', { elevation: 'ground' }]];
  expect(() => moving(units, 'Blue', {}, { [option]: true }).do(seat, action, input)).not.toThrow();
  expect(() => moving(units, 'Blue', {}, { [option]: false }).do(seat, action, input)).toThrow();
});

describe('transports', () => {
  it('share their move with their troops, both ways', () => {
    const game = moving(LIFT, 'Blue');
    expect(() => game.do('Blue', 'unload', { troops: 'Foot' })).toThrow('Only jump troops');
    const shot = { firer: 'Mule', at: 'vehicle', order: 'first-fire' };
    expect(() => game.do('Blue', 'fire', shot)).toThrow('from where it finishes');
    game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '20' });
    expect(game.do('Blue', 'unload', { troops: 'Foot' })).toContain('7.5 cm left');
    expect(() => game.do('Blue', 'move', { unit: 'Foot', order: 'advance', path: '8' })).toThrow('at most 7.5 cm');
    expect(reach(game, 'first-fire').do('Blue', 'fire', shot)).toMatch(/Cannon: hits on 6\+(?!.*Rockets)/s);
    nextTurn(game, 'Blue');
    game.do('Blue', 'move', { unit: 'Foot', order: 'advance', path: '4' });
    game.do('Blue', 'load', { troops: 'Foot', transport: 'Mule' });
    expect(() => game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '49' })).toThrow('at most 48 cm');
  });

  it('drop jump troops in flight, and do not take them back', () => {
    const game = moving([LIFT[0], ['Blue', 'Jump', 'Jump troops', { aboard: 'Mule' }]], 'Blue');
    game.do('Blue', 'move', { unit: 'Mule', order: 'charge', path: '80' });
    expect(game.do('Blue', 'unload', { troops: 'Jump', after: 16 })).toContain('12 cm left');
    expect(() => game.do('Blue', 'load', { troops: 'Jump', transport: 'Mule' })).toThrow('only on the ground');
    expect(() => game.do('Blue', 'add', { name: 'More', profile: 'Infantry', models: 7, aboard: 'Mule' })).toThrow(
      'room for 6',
    );
  });

  it('lose all aboard in the air, and some on the ground', () => {
    const [flying, landed] = [0, 1].map(() => firing([FLAK, ...LIFT], 'Red'));
    flying.do('Red', 'fire', flakAt('Mule', '5 1 1'));
    expect(flying.unit('Foot').models).toBe(0);
    landed.correct('Mule', 'elevation', 'ground');
    landed.do('Red', 'fire', flakAt('Mule', '5 1 1  1 2 3 4 5 6'));
    expect(landed.unit('Foot')).toMatchObject({ models: 3, carrier: null });
  });
});

describe('a dogfight', () => {
  const PAIR = [
    ['Red', 'Viper', 'Interceptor', { models: 1 }],
    ['Blue', 'Hawk', 'Interceptor', { models: 1 }],
  ];
  const charge = { unit: 'Viper', order: 'charge', charge: 'Hawk', path: '5' };
  const round = { attacker: 'Viper', defender: 'Hawk' };

  it('stops the defender, keeps outsiders out, and when drawn makes the attacker move first', () => {
    const game = moving([...PAIR, FLAK], 'Red', { Blue: 'Hawk = charge' });
    expect(() => game.do('Red', 'dogfight', round)).toThrow('entered with its move');
    game.do('Red', 'move', charge);
    expect(() => game.do('Blue', 'move', { unit: 'Hawk', path: '50' })).toThrow('held in close combat');
    expect(() => game.do('Red', 'dogfight', round)).toThrow('Not now');
    expect(() => reach(game, 'first-fire').do('Red', 'fire', flakAt('Hawk'))).toThrow('outsiders');
    expect(game.do('Red', 'dogfight', { ...round, rolled: '1 2 3 3 2 1' })).toContain('a draw');
    expect(() => game.do('Red', 'dogfight', round)).toThrow('has fought');
    nextTurn(game, 'Blue', { Red: 'Flak = advance' });
    const flee = { unit: 'Hawk', order: 'advance', path: '50' };
    expect(() => game.do('Blue', 'move', flee)).toThrow('must wait for Viper');
    game.do('Red', 'move', { ...flee, order: 'charge', unit: 'Viper' });
    expect(game.do('Blue', 'move', flee)).toContain('flies 50 cm');
  });

  it('gives a later unit a die for the earlier attacker', () => {
    const game = moving([...PAIR, ['Red', 'Adder', 'Interceptor', { models: 1 }]], 'Red', { Blue: 'Hawk = advance' });
    for (const unit of ['Viper', 'Adder']) game.do('Red', 'move', { ...charge, unit });
    game.do('Red', 'dogfight', { ...round, rolled: '1 1 1 6 6' });
    game.do('Red', 'dogfight', { ...round, attacker: 'Adder', rolled: '3 3 3 4 6 6' });
    expect(game.state.units.map(({ models }) => models)).toEqual([0, 0, 1]);
  });

  it('waits for the defender to show an order that is a counter on the table', () => {
    const game = moving(PAIR, 'Red');
    game.do('Red', 'move', charge);
    expect(game.game.waiting).toMatchObject([{ seat: 'Blue', kind: 'counter' }]);
    for (const claim of [{}, { 'defender-charging': false }])
      expect(() => game.do('Red', 'dogfight', { ...round, ...claim })).toThrow('Blue has yet to show it');
    game.do('Blue', 'order', { unit: 'Hawk', order: 'charge' });
    expect(game.do('Red', 'dogfight', round)).toContain('Defender, Hawk: 3d6');
  });

  it('is fought, not forgotten, when a side is done', () => {
    const game = moving(PAIR, 'Red', { Blue: 'Hawk = advance' });
    game.do('Red', 'move', charge);
    expect(game.done('Blue')).toContain('Viper dogfights Hawk');
  });
});

it('never pins a Floater', () => {
  const units = [
    ['Red', 'Blimp', 'Airship', { elevation: 'low' }],
    ['Blue', 'Jump', 'Jump troops'],
  ];
  const game = moving(units, 'Blue');
  game.do('Blue', 'move', { unit: 'Jump', order: 'charge', charge: 'Blimp', path: '10' });
  game.do('Red', 'move', { unit: 'Blimp', order: 'advance', path: '20' });
  expect(game.unit('Jump').foe).toBeNull();
});

it('has a landed crew that falls back sit silent, and then rout', () => {
  const game = moving([FLAK, ['Blue', 'Mule', 'Dropship', { models: 2, elevation: 'ground' }]], 'Blue');
  const test = () => game.do('Blue', 'morale', { unit: 'Mule', rolled: '1' });
  expect(test).toThrow('no test due');
  game.do('Blue', 'casualties', { unit: 'Mule', models: 1 });
  expect(test).toThrow('Not now');
  reach(game, 'end');
  expect(test()).toMatch(/stay with their aircraft.*Red 2, Blue 0/s);
  beginTurn(game, 'Blue');
  expect(() => game.do('Blue', 'fire', { firer: 'Mule', target: 'Flak' })).toThrow('falling back');
  expect(() => game.do('Blue', 'move', { unit: 'Mule', path: '10' })).toThrow('had a move');
  reach(game, 'end');
  expect(test()).toContain('abandon their aircraft');
  expect(game.unit('Mule').models).toBe(0);
});

it('falls back for one whole turn, before any other unit moves', () => {
  const game = moving([FLAK, HAWK], 'Red');
  const test = (rolled) => game.do('Blue', 'morale', { unit: 'Hawk', rolled });
  const drive = () => game.do('Red', 'move', { unit: 'Flak', order: 'advance', path: '5' });
  game.do('Blue', 'casualties', { unit: 'Hawk', models: 1 });
  reach(game, 'end');
  expect(() => game.done('Red')).toThrow('Blue to test the morale of Hawk');
  expect(test('1')).toContain('Falling back: Hawk');
  beginTurn(game, 'Red');
  expect(() => test('6')).toThrow('no test due');
  expect(drive).toThrow('Blue to fall back with Hawk');
  expect(() => game.done('Blue')).toThrow('Blue to fall back with Hawk');
  expect(game.do('Blue', 'move', { unit: 'Hawk', path: '40' })).toContain('Fall Back');
  drive();
  reach(game, 'end');
  expect(test('6')).toContain('rallies');
  expect(beginTurn(game, 'Blue').do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40' })).toContain(
    'Advance',
  );
});

it('lets the umpire correct a profile for one unit, and who holds an objective', () => {
  const game = ownTable([FLAK, ['Blue', 'Hawk; Owl', 'Strike fighter', { reserve: true }]]);
  game.correct('Hawk', 'caf', 7);
  expect([game.unit('Hawk').profile.caf, game.unit('Owl').profile.caf]).toEqual([7, 3]);
  game.correct('Flak', 'objective', 'Mast');
  expect(game.done()).toContain('Red 5, Blue 0');
  game.correct(undefined, 'unheld-objective', 'Mast');
  expect(game.done()).toContain('Red 0, Blue 0');
});

it('asks a Warp Palace’s owner about a Chaos Card while it has one', () => {
  const game = ownTable([['Red', 'Palace', 'Sky palace']], { 'chaos-cards': 1 });
  const blast = () => game.do('Red', 'shokk', { target: 'Palace', rolled: 'hit 4 4' });
  blast();
  expect(game.game.waiting).toMatchObject([{ seat: 'Red', kind: 'chaos-card' }]);
  game.do('Red', 'chaos-card', { unit: 'Palace', spend: true });
  expect(game.unit('Palace')).toMatchObject({ models: 1, chaosCards: 0 });
  blast();
  expect(game.unit('Palace').models).toBe(0);
});

describe('a group’s own profiles', () => {
  function armed() {
    const game = ownTable([FLAK]);
    game.do('Blue', 'weapon', { name: 'Lance', range: '75cm', dice: 1, hit: '3+', modifier: '−2', 'all-round': 'yes' });
    game.do('Blue', 'profile', { name: 'Dropship', type: 'thruster', move: 100, weapons: 'lance; Cannon', carries: 6 });
    for (const [seat, name, profile, rest] of LIFT) game.do(seat, 'add', { name, profile, ...rest });
    return game;
  }

  it('take the place of ours', () => {
    const game = beginTurn(armed(), 'Blue', { Red: 'Flak = advance' });
    game.do('Blue', 'move', { unit: 'Mule', order: 'advance', path: '50' });
    game.do('Red', 'pass');
    const shot = { firer: 'Mule', target: 'Flak', range: 70, cover: 'none', rolled: '3' };
    expect(game.do('Blue', 'fire', shot)).toContain('fires at Flak: destroyed');
  });

  it('come back the same from a roster', () => {
    const [game, copy] = [armed(), ownTable([])];
    for (const { kind, input } of epic.records.roster.rows(game.table('umpire')))
      copy.do('umpire', epic.records.roster.kinds.find((each) => each.kind === kind).action, input);
    expect(copy.state).toEqual(game.state);
  });

  it('carry over in a campaign, with one replacement', () => {
    const game = armed();
    game.do('Blue', 'casualties', { unit: 'Foot', models: 3 });
    game.do('Red', 'casualties', { unit: 'Flak', models: 1 });
    const next = new Sandbox(epic, { veterans: game.survivors() });
    expect(next.state.units.map(({ name, models, profile }) => [name, models, profile.move])).toEqual([
      ['Mule', 1, 100],
      ['Foot', 4, 10],
    ]);
    expect(next.state.weapons.map(({ name }) => name)).toEqual(['Lance']);
  });
});
