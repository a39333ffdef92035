import { describe, expect, it } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { epic } from '../../../src/rules/epic/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { beginTurn, ownTable, reach, wave } from './fixtures.ts';

const FLAK = ['Red', 'Flak', 'Flak battery', { models: 1 }];
const HAWK = ['Blue', 'Hawk', 'Strike fighter', { models: 1 }];
const MULE = ['Blue', 'Mule', 'Dropship'];
const moving = (units, orders = { Red: 'Flak = first fire' }) => beginTurn(ownTable(units), 'Blue', orders);
const waits = (game) => game.game.waiting.map(({ seat, kind }) => `${seat} ${kind}`);
const KILL = '5 1 1';

it('takes objectives only as a turn ends, and says at once if that wins', () => {
  const game = ownTable([FLAK, ['Blue', 'Tanks', 'Tank']], { 'points-to-win': 5 });
  const claim = () => game.do('Blue', 'objective', { name: 'Mast', unit: 'Tanks' });
  expect(claim).toThrow('as a turn ends');
  beginTurn(game, 'Blue');
  expect(claim).toThrow('as a turn ends');
  reach(game, 'advance');
  expect(claim).toThrow('as a turn ends');
  reach(game, 'orders');
  expect(claim()).toContain('Blue reached the 5 points that win');
});

describe('snap fire', () => {
  it.each([
    ['a landing', 'Mule', { order: 'first-fire' }],
    ['a move off the table', 'Hawk', { order: 'advance', leaves: true }],
    ['a charge', 'Hawk', { order: 'charge', charge: 'Viper' }],
  ])('comes before the end of %s', (_what, unit, how) => {
    const game = moving([FLAK, ['Red', 'Viper', 'Interceptor'], HAWK, MULE]);
    game.do('Blue', 'move', { unit, path: '40', ...how });
    expect(waits(game)).toEqual(['Red snap']);
    expect(game.do('Red', 'fire', { target: unit, range: 45, rolled: KILL })).toContain(
      `snap fires at ${unit}: destroyed`,
    );
    expect(game.unit('Viper').moved).toBe(false);
  });

  it('at a ground unit’s charge comes before contact, from any unit on First Fire', () => {
    const foot = (seat, name) => [seat, name, 'Infantry', { models: 1 }];
    const game = moving([foot('Red', 'Line'), foot('Red', 'Support'), foot('Blue', 'Mob')], {
      Red: 'Line = advance; Support = first fire',
    });
    game.do('Blue', 'move', { unit: 'Mob', order: 'charge', charge: 'Line', path: '20' });
    expect(waits(game)).toEqual(['Red snap']);
    const shot = { firer: 'Support', target: 'Mob', range: 10, cover: 'none', rolled: '6 1' };
    expect(() => game.do('Red', 'fire', { ...shot, snap: false })).toThrow('so this is snap fire');
    expect(game.do('Red', 'fire', shot)).toContain('snap fires at Mob: destroyed');
    expect(game.unit('Line')).toMatchObject({ moved: false, order: null });
  });

  it('at a flyer that dives is at either height, and the firer says which', () => {
    const game = moving([FLAK, HAWK]);
    game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40', elevation: 'low' });
    const snap = (more) => game.do('Red', 'fire', { target: 'Hawk', range: 45, ...more });
    expect(snap).toThrow('Say with at:');
    expect(() => snap({ at: 'low thruster' })).toThrow('reaches 25 cm');
    expect(() => snap({ at: 'landed thruster' })).toThrow('is no landed thruster');
    expect(snap({ at: 'high thruster', rolled: '1 1' })).toContain('hits on 5+');
  });

  it('cannot be skipped by the mover, but can be kept until after its shot', () => {
    const game = moving([FLAK, HAWK]);
    const strafe = () => game.do('Blue', 'fire', { target: 'Flak', range: 40, cover: 'none', rolled: '1' });
    expect(() => game.do('Blue', 'fire', { target: 'Flak', order: 'advance' })).toThrow('Enter that first');
    game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40' });
    expect(strafe).toThrow('Red to snap fire at Hawk');
    expect(() => game.done('Blue')).toThrow('Red to snap fire at Hawk');
    game.do('Red', 'snap-later');
    strafe();
    expect(waits(game)).toEqual(['Red snap']);
  });

  it('is declined by the seat’s next move', () => {
    const game = moving([FLAK, ['Red', 'Tanks', 'Tank'], MULE]);
    game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '9' });
    game.do('Red', 'move', { unit: 'Tanks', order: 'advance', path: '9' });
    expect(game.unit('Mule').elevation).toBe('ground');
  });

  it('is all that `/game done` declines, so the seat keeps its moves', () => {
    const game = moving([FLAK, ['Red', 'Tanks', 'Tank'], MULE]);
    game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '9' });
    game.done('Red');
    game.do('Red', 'move', { unit: 'Tanks', order: 'advance', path: '9' });
    expect(game.unit('Tanks').moved).toBe(true);
  });

  it('that blows a flyer off course keeps it from landing', () => {
    const game = moving([['Red', 'Seer', 'Infantry'], MULE], { Red: 'Seer = first fire' });
    game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '9' });
    game.do('Red', 'special', { attack: 'Eldritch Storm', target: 'Mule', range: 9, rolled: '6 90' });
    expect(game.unit('Mule').elevation).toBe('high');
  });

  it('or from leaving the table as it meant to', () => {
    const game = moving([['Red', 'Seer', 'Infantry'], MULE], { Red: 'Seer = first fire' });
    game.do('Blue', 'move', { unit: 'Mule', order: 'advance', path: '9', leaves: true });
    game.do('Red', 'special', { attack: 'Eldritch Storm', target: 'Mule', range: 9, rolled: '6 90' });
    game.done('Blue');
    expect(game.state.agenda.map(({ kind }) => kind)).not.toContain('arrive');
    expect(game.unit('Mule').reserve).toBe(false);
  });
});

describe('the turn', () => {
  it('passes once, however often each player is done', () => {
    const game = ownTable([FLAK, ['Blue', 'Tanks', 'Tank']]);
    game.done('Red');
    expect(() => game.done('Red')).toThrow('Blue to give secret orders');
    while (game.game.board.turn === 1) game.done(game.game.waiting[0].seat);
    expect([game.game.board.turn, waits(game)]).toEqual([2, ['Red orders', 'Blue orders']]);
  });

  it('does not go on without a Thruster’s move, unless that is waved through', () => {
    const game = moving([FLAK, HAWK]);
    expect(() => game.done('Blue')).toThrow('Hawk must fly');
    expect(() => game.do('Blue', 'pass')).toThrow('Hawk must fly');
    expect(wave(game)).toContain('waves a step through');
    expect(waits(game)).toEqual(['Red move']);
  });

  it('goes on when a unit is removed in mid-flight', () => {
    const game = moving([FLAK, HAWK]);
    game.do('Blue', 'move', { unit: 'Hawk', order: 'advance', path: '40' });
    game.remove('Hawk');
    expect(waits(game)).toEqual(['Red move']);
  });

  it('passes on an empty table', () => {
    const game = ownTable([]);
    game.done();
    expect(game.game.board.turn).toBe(2);
  });

  it('never holds up a lone player', () => {
    const game = new Sandbox(epic, { umpire: false, seats: ['Red'] });
    game.do('Red', 'add', { name: 'Hawk', profile: 'Strike fighter' });
    game.do('Red', 'add', { name: 'Tanks', profile: 'Tank' });
    game.do('Red', 'move', { unit: 'Hawk', order: 'advance', path: '40' });
    expect(game.do('Red', 'fire', { firer: 'Tanks', order: 'advance', at: 'vehicle' })).toContain('Tanks fire');
  });

  it('is rejoined by a game that was stored with no agenda', () => {
    const stored = (change) => {
      const game = ownTable([FLAK, HAWK]);
      game.arrange((state, session) => {
        state.agenda = [];
        Object.assign(state.units[1], change);
        session.advance();
      });
      return game;
    };
    expect(waits(stored({ moved: true, order: 'advance', ordered: true }))).toEqual(['Red move']);
    const overdue = stored({ nerve: 'shaken', overdue: true });
    overdue.do('Blue', 'morale', { unit: 'Hawk', rolled: '1' });
    expect([overdue.unit('Hawk').order, waits(overdue)]).toEqual(['fall-back', ['Red orders', 'Blue orders']]);
  });
});

describe('whatever two players type, in whatever order', () => {
  const FORCES = [
    ['Viper', 'Interceptor'],
    ['Hawk', 'Strike fighter'],
    ['Mule', 'Dropship'],
    ['Blimp', 'Airship', { elevation: 'low' }],
    ['Flak', 'Flak battery'],
    ['Foot', 'Infantry'],
  ];
  const SEATS = ['Red', 'Blue'];
  const ORDERS = ['advance', 'charge', 'first-fire'];
  const PHASES = [
    ['orders'],
    ['initiative'],
    ['movement', 'snap', 'strafe'],
    ['first-fire'],
    ['combat'],
    ['advance'],
    ['end'],
  ];
  const phase = ({ agenda }) => PHASES.findIndex((kinds) => kinds.includes(agenda[0].kind));
  const flies = ({ kind, elevation, models, reserve }) =>
    kind === 'thruster' && elevation !== 'ground' && models > 0 && !reserve;

  function anyOrder(game, seat, random) {
    const any = (...values) => pick(random, values);
    const maybe = (...values) => (random(3) === 1 ? undefined : any(...values));
    const rarely = (...values) => (random(4) === 1 ? any(...values) : undefined);
    const unit = (mine) =>
      pick(
        random,
        game.state.units.filter((each) => (each.seat === seat) === mine),
      ).id;
    const values = () => ({
      order: maybe(...ORDERS),
      path: maybe('0', '9', '45', '30 L45 20'),
      elevation: rarely('ground', 'low', 'high'),
      charge: rarely(unit(false)),
      leaves: rarely(true, false, false),
      last: rarely(true),
      target: unit(false),
      range: maybe(9, 20, 40),
      cover: maybe('none', 'soft'),
    });
    if (random(3) > 1) {
      const { command, input, form = [] } = pick(random, game.choices(pick(random, game.game.waiting)));
      const typed = Object.entries(values()).filter(([name]) => form.includes(name));
      if (command !== 'game wave') return { command, input: { ...input, ...Object.fromEntries(typed) } };
    }
    const { order, path, elevation, charge, target, range, cover } = values();
    const [command, input] = any(
      ['epic move', { unit: unit(true), order, path, elevation, charge }],
      ['epic fire', { firer: maybe(unit(true)), order, target, range, cover, snap: rarely(true) }],
      ['epic order', { unit: unit(true), order: any(...ORDERS) }],
      ['epic dogfight', { attacker: maybe(unit(true)), defender: target }],
      ['epic combat', { attacker: maybe(unit(true)), defender: target }],
      ['epic morale', { unit: unit(true) }],
      ['epic load', { troops: `${seat} Foot`, transport: `${seat} Mule` }],
      ['epic unload', { troops: `${seat} Foot` }],
      ['epic pass', {}],
      ['game done', {}],
    );
    return { command, input };
  }

  function checkStep(before, after, { command, input }, seat, told) {
    const sameTurn = after.turn === before.turn;
    expect(after.turn - before.turn).toBeLessThanOrEqual(1);
    if (sameTurn) expect(phase(after.state)).toBeGreaterThanOrEqual(phase(before.state));
    if (command === 'epic fire') expect(input.range).toBeDefined();
    for (const [index, was] of before.state.units.entries()) {
      const now = after.state.units[index];
      const alive = now.models > 0;
      if (!sameTurn) {
        // No test is put off, and no combat is forgotten.
        if (alive) expect(now.nerve).not.toBe('shaken');
        const foe = before.state.units.findIndex(({ id }) => id === was.foe);
        if (alive && foe >= 0 && !was.fought && after.state.units[foe].models > 0) expect(told).toContain(was.name);
        continue;
      }
      if (was.order) expect(now.order).toBe(was.order);
      if (was.moved) expect(now.moved).toBe(true);
      if (now.elevation === 'ground' && now.kind === 'thruster') expect(now.profile.carries).toBeGreaterThan(0);
      if ((now.elevation === 'ground') !== (was.elevation === 'ground'))
        expect(['first-fire', 'fall-back']).toContain(now.order);
      if (now.foe) expect(now.order).toBe('charge');
      if (flies(now) && phase(after.state) > 2) expect(now.moved).toBe(true);
      if (now.fought && !was.fought) expect(phase(after.state)).toBeGreaterThanOrEqual(4);
      if (command === 'epic move' && input.unit === was.id)
        expect([was.moved, phase(before.state) <= 2]).toEqual([false, true]);
      if (command !== 'epic fire' || now.seat !== seat || now.fired.length === was.fired.length) continue;
      expect(now.order).not.toBe('fall-back');
      // Only snap fire, and a Thruster on Advance along its path, come before the end of Movement.
      if (phase(before.state) <= 2)
        expect(flies(now) ? now.order === 'advance' && now.moved : told.includes('snap fire')).toBe(true);
      else if (now.kind !== 'floater' && now.order !== 'first-fire')
        expect(phase(after.state)).toBeGreaterThanOrEqual(5);
    }
  }

  it.each([1, 2, 3])('the game is one that the rules could reach (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const game = ownTable(SEATS.flatMap((seat) => FORCES.map(([name, ...rest]) => [seat, `${seat} ${name}`, ...rest])));
    const taken = new Set();
    for (let tries = 0; tries < 700; tries++) {
      const seat = random(3) === 1 ? pick(random, SEATS) : game.game.waiting[0].seat;
      const [before, order] = [game.game.board, anyOrder(game, seat, random)];
      let told;
      try {
        told = game.give(seat, order);
      } catch (error) {
        if (error instanceof Refusal) continue;
        throw error;
      }
      taken.add(order.command);
      checkStep(before, game.game.board, order, seat, told);
    }
    expect(game.game.board.turn).toBeGreaterThan(2);
    expect([...taken]).toEqual(expect.arrayContaining(['epic move', 'epic fire', 'game done']));
  });
});

it('says why a landed Floater cannot move on Advance', () => {
  const game = moving([['Blue', 'Blimp', 'Airship', { elevation: 'ground' }]], {});
  expect(() => game.do('Blue', 'move', { unit: 'Blimp', order: 'advance', path: '5' })).toThrow(
    'takes off, on First Fire',
  );
  expect(waits(reach(game, 'first-fire'))).toEqual(['Blue fire']);
});

describe('a flyer’s height is never assumed', () => {
  it('as it comes on, and one that comes on to land runs the snap fire', () => {
    const game = moving([FLAK, [...MULE, { reserve: true }]]);
    const land = (more) => game.do('Blue', 'move', { unit: 'Mule', order: 'first-fire', path: '30', ...more });
    expect(land).toThrow('Mule comes on: low or high?');
    land({ enter: 'low' });
    const shot = { target: 'Mule', range: 25, cover: 'none', rolled: '1 1' };
    expect(game.do('Red', 'fire', shot)).toContain('hits on 6+');
    expect(game.unit('Mule').elevation).toBe('ground');
  });

  it.each([
    ['comes on', { reserve: true }, 'advance'],
    ['takes off', { elevation: 'ground' }, 'first-fire'],
  ])('as it %s', (verb, start, order) => {
    const game = moving([FLAK, [...MULE, start]]);
    const fly = (more) => game.do('Blue', 'move', { unit: 'Mule', order, path: '30', ...more });
    expect(fly).toThrow(`${verb}: low or high?`);
    fly({ elevation: 'high' });
    expect(game.do('Red', 'fire', { target: 'Mule', range: 45, rolled: '1 1' })).toContain('hits on 5+');
  });
});

it('takes the troops’ walk off their transport’s move, though their own was not entered', () => {
  const game = moving([FLAK, [...MULE, { elevation: 'ground' }], ['Blue', 'Foot', 'Infantry']]);
  const load = (more) => game.do('Blue', 'load', { troops: 'Foot', transport: 'Mule', ...more });
  expect(load).toThrow('How far did Foot move');
  expect(() => load({ after: 5 })).toThrow('no order this turn');
  expect(() => load({ after: 11, order: 'advance' })).toThrow('at most 10 cm');
  // A quarter of their 20 cm on Charge, so a quarter of its 80.
  expect(load({ after: 5, order: 'charge' })).toContain('60 cm of its move left');
});

describe('skimmers in contact with a low Floater', () => {
  function contact() {
    const game = moving(
      [
        ['Blue', 'Darts', 'Skimmer', { models: 1 }],
        ['Red', 'Blimp', 'Airship', { elevation: 'low' }],
      ],
      {},
    );
    game.do('Blue', 'move', { unit: 'Darts', order: 'charge', charge: 'Blimp', path: '20' });
    game.do('Red', 'pass');
    return game;
  }

  it('cannot follow it straight up', () => {
    const game = contact();
    game.do('Red', 'move', { unit: 'Blimp', order: 'advance', path: '0', elevation: 'high' });
    expect(game.unit('Darts').foe).toBeNull();
  });

  it('fight with no unit named, and after a draw take no objective', () => {
    const game = reach(contact(), 'combat');
    // 6 + CAF 2 against 4 + CAF 4.
    expect(game.do('Red', 'combat', { rolled: '3 3 2 2' })).toContain('Darts fight Blimp: a draw');
    reach(game, 'orders');
    expect(() => game.do('Blue', 'objective', { name: 'Mast', unit: 'Darts' })).toThrow('in close combat');
  });
});

it('takes objectives before morale is tested, even when they are claimed afterwards', () => {
  const game = moving([FLAK, ['Blue', 'Foot', 'Infantry']]);
  const claim = () => game.do('Blue', 'objective', { name: 'Mast', unit: 'Foot' });
  game.do('Blue', 'casualties', { unit: 'Foot', models: 3 });
  expect(reach(game, 'end').do('Blue', 'morale', { rolled: '3' })).toContain('falls back');
  expect(claim()).toContain('Blue takes Mast');
  expect(reach(beginTurn(game, 'Blue'), 'end').do('Blue', 'morale', { rolled: '4' })).toContain('rallies');
  expect(claim).toThrow('falling back');
});

it('takes real dice for the passengers of a transport that is lost to the ground game', () => {
  const game = moving([FLAK, [...MULE, { elevation: 'ground' }], ['Blue', 'Foot', 'Infantry', { aboard: 'Mule' }]]);
  game.do('Blue', 'casualties', { unit: 'Mule', models: 1, rolled: '1 2 3 4 5 6' });
  expect(game.unit('Foot').models).toBe(3);
});

it('spends an unarmed psyker’s attack when it snap fires', () => {
  const game = ownTable([['Blue', 'Blimp', 'Airship', { elevation: 'low' }]]);
  game.do('Red', 'profile', { name: 'Seer', type: 'infantry', move: 10 });
  game.do('Red', 'add', { name: 'Seer', profile: 'Seer' });
  beginTurn(game, 'Blue', { Red: 'Seer = first fire' });
  const blast = () =>
    game.do('Red', 'special', { attack: 'Mind Blast', target: 'Blimp', range: 9, snap: true, rolled: '1' });
  expect(blast()).toContain('missed');
  expect(blast).toThrow('spent');
});
