import { describe, expect, it } from 'vitest';
import { nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { queueOrder } from '../../../src/engine/standing-orders/giving.ts';
import { inBrief } from '../../../src/games/delivery/story.ts';
import { epic } from '../../../src/rules/epic/index.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { go, PASS, RUN, run, SURE, scenarioFile, underWay } from './fixtures.ts';

function refusalOf(work) {
  try {
    work();
  } catch (refusal) {
    return refusal;
  }
}

describe('snap fire', () => {
  it('stops a flyer at the first point in reach', () => {
    const game = run('first fire');
    expect(go(game, PASS)).toContain('snap fires at Kite: destroyed');
    expect(game.unit('Kite').at.x).toBe(60);
  });

  it.each([
    ['the wrong order', 'advance', {}],
    ['a policy of holding', 'first fire', { snap: 'hold' }],
    ['a policy of transports only', 'first fire', { snap: 'transports-only' }],
  ])('is not made on %s, and the order stays hidden', (_why, order, standing) => {
    const game = run(order, { standing });
    go(game, PASS);
    expect(game.unit('Kite')).toMatchObject({ models: 1, at: { x: 100 } });
    expect(game.unit('Post').order).toBeNull();
  });

  it('waits for the best chance when told to', () => {
    const shotAt = (snap) =>
      go(run('first fire', { standing: { snap } }, [['Blue', 'Kite', 'Kite', '0,50', { elevation: 'low' }], RUN[1]]), {
        ...PASS,
        elevation: 'high',
        'change-at': 70,
      });
    expect(shotAt('first-chance')).toContain('24 cm to a low thruster');
    expect(shotAt('best-chance')).toContain('10 cm to a high thruster');
  });

  it('comes in order along the path, the defender first at the same point', () => {
    const survivors = (point) => {
      const game = run('first fire');
      go(game, { ...PASS, target: 'Post', 'fire-at': point });
      return game.state.units.filter(({ models }) => models > 0).map(({ name }) => name);
    };
    expect(survivors(59)).toEqual(['Kite']);
    expect(survivors(60)).toEqual(['Post']);
  });

  it('can redirect a flyer, which flies the rest of its move', () => {
    const game = run('first fire', {}, [RUN[0], ['Red', 'Post', 'Fan', '80,50']]);
    const heading = Number(/now heads (\d+)°/.exec(go(game, PASS))[1]);
    const { at } = game.unit('Kite');
    expect(at.heading).toBeCloseTo(heading);
    expect(Math.hypot(at.x - 60, at.y - 50)).toBeCloseTo(40, 1);
  });

  it('is blocked by a hill against a low flyer only', () => {
    const table = { terrain: [{ kind: 'hill', line: ['0,56', '200,56'], width: 2 }] };
    const past = (elevation) =>
      go(run('first fire', { table }, [RUN[0], ['Red', 'Post', 'Post', '80,60']]), { ...PASS, elevation });
    expect(past('low')).not.toContain('snap fires');
    expect(past('high')).toContain('snap fires');
  });

  it('uses no more of a titan’s guns than it needs', () => {
    const game = run('first fire', {}, [RUN[0], ['Red', 'Post', 'Giant', '80,50']]);
    expect(go(game, PASS)).toContain('snap fires at Kite: destroyed');
    expect(game.unit('Post').fired).toEqual([0]);
  });

  it('is not made at a flyer that has touched down', () => {
    // 30 cm is beyond the gun's reach against a high flyer, and within it against a landed one.
    const units = [['Blue', 'Mule', 'Dropship', '0,50'], RUN[1]];
    const game = underWay(units, { Blue: 'Mule = first fire', Red: 'Post = first fire' }, SURE);
    expect(go(game, { unit: 'Mule', path: '50' })).not.toContain('snap fires');
    game.do('Red', 'pass');
    expect(game.do('Red', 'fire', { firer: 'Post', target: 'Mule' })).toContain('30 cm to a landed thruster');
  });

  it.each([
    ['advance', true],
    ['charge', false],
  ])('by a Floater on %s that has yet to move: %s', (order, fires) => {
    const game = run(order, {}, [RUN[0], ['Red', 'Post', 'Airship', '80,50']]);
    expect(go(game, PASS).includes('snap fires')).toBe(fires);
  });
});

describe('the Movement phase', () => {
  it('cannot be finished while a Thruster has not flown', () => {
    const game = run('advance');
    expect(() => game.do('Blue', 'pass')).toThrow('Kite must fly');
    expect(game.do('Red', 'pass')).toContain('Red has finished moving');
    expect(game.game.waiting).toMatchObject([{ seat: 'Blue', kind: 'move' }]);
  });

  it('puts a Thruster that leaves in reserve, to return by its own edge at half speed', () => {
    const game = run('advance');
    go(game, { unit: 'Kite', path: 'L45 100' });
    game.do('Red', 'pass');
    for (const seat of ['Blue', 'Red']) game.do(seat, 'ready', { confirm: true });
    expect(() => go(game, { unit: 'Kite', path: '51' })).toThrow('at most 50 cm');
    go(game, { unit: 'Kite', path: '20', enter: '0,90' });
    expect(game.unit('Kite')).toMatchObject({ reserve: false, at: { x: 20, y: 90 } });
  });

  it('refuses a move out of turn, and plays one that is queued', () => {
    const game = run('advance');
    expect(() => go(game, { unit: 'Post', to: '80,55' }, 'Red')).toThrow('Blue’s go');
    game.change({ user: 'Red' }, (session) => queueOrder(session, '/epic go unit:Post to:80,55', 'never'));

    go(game, { unit: 'Kite', path: 'L20 50' });
    const { prompt, order } = nextAutomaticMove(game, game.random);
    game.answer(prompt, order);
    expect(game.unit('Post').at).toMatchObject({ x: 80, y: 55 });
  });

  it('ends a charge in a dogfight, with the defender stopped', () => {
    const units = [RUN[0], ['Red', 'Viper', 'Interceptor', '30,50', { elevation: 'low' }]];
    const game = underWay(units, { Blue: 'Kite = charge', Red: 'Viper = advance' }, SURE);
    expect(() => go(game, { unit: 'Kite', charge: 'Viper', path: '20' })).toThrow('cannot reach');
    expect(go(game, { unit: 'Kite', charge: 'Viper' })).toMatch(/Viper is on Advance\nKite dogfights Viper/);
    expect([game.unit('Kite').elevation, game.unit('Viper').at.x]).toEqual(['low', 30]);
  });

  it.each([
    ['Post', { elevation: 'ground', at: { x: 85, y: 50 } }],
    ['Dropship', { elevation: 'ground', at: { x: 80, y: 50 } }],
    ['Airship', { elevation: 'low', at: { x: 100, y: 50 } }],
  ])('settles the move of a grounded %s that is falling back before any other', (profile, after) => {
    const game = run('first fire', {}, [RUN[0], ['Red', 'Post', profile, '80,50', { elevation: 'ground' }]]);
    game.correct('Post', 'morale', 'falling-back');
    game.arrange((state) => Object.assign(state, { agenda: [{ kind: 'initiative', seat: 'Blue', done: [] }] }));
    game.do('Blue', 'start', { first: true });
    expect(game.unit('Post')).toMatchObject({ moved: true, ...after });
  });

  it('says what halted a ground unit', () => {
    const game = run('advance', { table: { terrain: [{ kind: 'water', name: 'Mere', at: '87,50', radius: 4 }] } });
    go(game, { unit: 'Kite', path: 'L20 50' });
    expect(go(game, { unit: 'Post', to: '100,50' }, 'Red')).toContain('halted by Mere');
  });

  it('cannot be stalled with a unit that has no move', () => {
    const game = run('advance', {}, [...RUN, ['Blue', 'Dump', 'Supply dump', '5,5']]);
    expect(() => go(game, { unit: 'Dump', order: 'advance' })).toThrow('Dump cannot move');
  });
});

describe('an air landing', () => {
  const table = {
    terrain: [{ kind: 'wood', at: '60,50', radius: 5 }],
    places: [{ name: 'Mast', at: '45,35', objective: true }],
  };
  const landing = (troops, order) =>
    underWay(
      [
        ['Blue', 'Mule', 'Dropship', '0,50'],
        ['Blue', 'Foot', troops, undefined, { aboard: 'Mule' }],
        ['Red', 'Dump', 'Supply dump', '190,50'],
      ],
      { Blue: `Mule = ${order}` },
      { table },
    );

  it('needs open ground, and takes an objective with what move is left', () => {
    const game = landing('Infantry', 'first fire');
    expect(() => go(game, { unit: 'Mule', path: '60' })).toThrow('cannot land in the wood');
    go(game, { unit: 'Mule', path: '40' });
    expect(go(game, { unit: 'Foot', to: 'Mast' })).toMatch(
      /unloads and moves 5 cm[\s\S]*Blue takes Mast\nTurn 2 of 3\nVictory points: Blue 5, Red 0/,
    );
  });

  it('offers open ground beside what it cannot land in', () => {
    const game = landing('Infantry', 'first fire');
    const { choices } = refusalOf(() => go(game, { unit: 'Mule', path: '58' }));
    go(game, choices[0].input);
    expect(game.unit('Mule')).toMatchObject({ elevation: 'ground', at: { x: 53, y: 50 } });
  });

  it('drops jump troops along the path', () => {
    const game = landing('Jump troops', 'advance');
    go(game, { unit: 'Mule', path: '80', 'jump-at': 20 });
    expect(game.unit('Foot')).toMatchObject({ carrier: null, at: { x: 20, y: 50 }, spent: 0.25 });
  });
});

describe('the fire segments', () => {
  const units = [
    ['Blue', 'Post', 'Post', '50,50'],
    ['Red', 'Tanks', 'Tank', '60,50', { heading: 90 }],
    ['Red', 'Blimp', 'Airship', '70,50', { elevation: 'low' }],
  ];
  function firing() {
    const game = underWay(units, { Blue: 'Post = first fire', Red: 'Tanks = advance; Blimp = advance' }, SURE);
    for (const seat of ['Blue', 'Red']) game.do(seat, 'pass');
    return game;
  }

  it('keep a unit on Advance waiting, and let First Fire keep its shot for a flyer only', () => {
    const game = firing();
    game.do('Blue', 'pass');
    expect(() => game.do('Red', 'fire', { firer: 'Tanks', target: 'Post' })).toThrow('Advance Fire segment');
    game.do('Red', 'pass');
    expect(() => game.do('Blue', 'fire', { firer: 'Post', target: 'Tanks' })).toThrow('First Fire segment');
    expect(game.do('Blue', 'fire', { firer: 'Post', target: 'Blimp' })).toContain('20 cm to a low floater');
  });

  it('ask which target only until one has priority', () => {
    const game = firing();
    expect(nextAutomaticMove(game, game.random)).toBeUndefined();
    game.do('Blue', 'standing', { priority: 'Tanks' });
    expect(nextAutomaticMove(game, game.random).order.input.target).toBe(game.unit('Tanks').id);
    game.do('Blue', 'standing', { priority: 'none' });
    expect(nextAutomaticMove(game, game.random)).toBeUndefined();
  });
});

it('lets artillery fire over a hill only at what a flyer spots', () => {
  const table = { terrain: [{ kind: 'hill', at: '50,50', radius: 20 }] };
  const answer = (elevation) => {
    const units = [
      ['Blue', 'Guns', 'Field guns', '10,50'],
      ['Blue', 'Eye', 'Interceptor', '90,60', { elevation }],
      RUN[1],
    ];
    return underWay(units, { Blue: 'Guns = first fire' }, { ...SURE, table }).do('Blue', 'aim', {
      firer: 'Guns',
      target: 'Post',
    });
  };
  expect(answer('low')).toContain('out of sight behind the hill');
  expect(answer('high')).toMatch(/^Yes/);
});

describe('a Shokk Attack Gun', () => {
  function shoot(target, rolled) {
    const units = [
      ['Blue', 'Gunners', 'Warp gunners', '10,50'],
      ['Red', 'Palace', 'Sky palace', '150,50'],
      ['Red', 'Dump', 'Supply dump', '150,20'],
      ['Red', 'Depot', 'Supply dump', '160,20'],
    ];
    const game = underWay(units, { Blue: 'Gunners = first fire' });
    for (const seat of ['Blue', 'Red']) game.do(seat, 'pass');
    return { game, told: game.do('Blue', 'shokk', { firer: 'Gunners', target, rolled }) };
  }

  it('costs a Warp Palace a Chaos Card, unasked', () => {
    const { game } = shoot('Palace', 'hit 2 2');
    const { prompt, order } = nextAutomaticMove(game, game.random);
    game.answer(prompt, order);
    expect(game.unit('Palace')).toMatchObject({ models: 1, chaosCards: 1 });
  });

  it('strays on to a ground unit within 5 cm of where it lands', () => {
    expect(shoot('Dump', '90 3 4').told).toContain('falls on Depot');
    expect(shoot('Dump', '180 3 4').told).not.toContain('falls on');
  });
});

it('drops an airship’s wreck on what is beneath', () => {
  const units = [...RUN, ['Red', 'Blimp', 'Airship', '80,50']];
  const game = run('advance', { options: { 'wreck-dice': 1, 'wreck-size': 12 } }, units);
  expect(game.do('Red', 'casualties', { unit: 'Blimp', models: 1 })).toContain('The wreck of Blimp falls on Post');
  expect(game.unit('Post').models).toBe(0);
});

it('tells the channel what a wreck killed, beside the save that failed', () => {
  const units = [...RUN, ['Red', 'Tanks', 'Tank', '80,50', { models: 3 }], ['Red', 'Blimp', 'Airship', '80,50']];
  const kills = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) => {
    const game = run('advance', { seed, options: { 'wreck-dice': 1, 'wreck-size': 14 } }, units);
    game.do('Red', 'casualties', { unit: 'Blimp', models: 1 });
    return game.unit('Tanks').models < 3 ? textOf(game.last.facts.flatMap(inBrief).map(({ report }) => report)) : [];
  });
  expect(kills.length).toBeGreaterThan(0);
  for (const told of kills) expect(told).toMatch(/falls on Tanks.*\(failed\).*Tanks: 2 of 3 left/s);
});

it.each([
  [180, /^Yes/],
  [90, /outside its forward arc/],
])('with a fire-arc of %i°, decides a shot 60° off the nose', (arc, answer) => {
  const units = [['Blue', 'Darts', 'Skimmer', '70,50', { heading: 30 }], RUN[1]];
  const game = underWay(units, { Blue: 'Darts = advance' }, { ...SURE, options: { 'fire-arc': arc } });
  expect(game.do('Blue', 'aim', { firer: 'Darts', target: 'Post' })).toMatch(answer);
});

it('brings a campaign’s unit into a scenario with its losses and kills', () => {
  const scenario = scenarioOf(epic, 'interception');
  const first = new Sandbox(epic, { scenario });
  first.correct('Hammer', 'models', 1);
  first.correct('Hammer', 'kills', 3);
  const next = new Sandbox(epic, { scenario, veterans: first.survivors() });
  expect(next.unit('Hammer')).toMatchObject({ models: 2, size: 2, kills: 3 });
});

it('lets a group move ground units freely only by option', () => {
  const move = { unit: 'Post', to: '150,20' };
  expect(() => run('advance').do('Red', 'place', move)).toThrow('free-ground-moves');
  const game = run('advance', { options: { 'free-ground-moves': true } });
  game.do('Red', 'place', { ...move, confirm: true });
  expect(game.unit('Post').at).toMatchObject({ x: 150, y: 20 });
});

it.each([
  [['Blue', 'Foot', 'Infantry'], 'Only Thrusters may be held in reserve'],
  [['Blue', 'Jet', 'Interceptor', 'A1', { elevation: 'ground' }], 'Only a transport'],
  [['Blue', 'Foot', 'Infantry', undefined, { aboard: 'Tanks' }], 'Tanks belong to Red'],
  [['Blue', 'Odd', 'Dragon', 'A1'], 'no profile called'],
  [['Green', 'Foot', 'Infantry', 'A1'], 'The sides are'],
])('refuses a scenario with %j', (unit, why) => {
  const { error } = epic.map.schema.safeParse(scenarioFile([['Red', 'Tanks', 'Tank', 'B2'], unit]));
  expect(error.issues[0].message).toContain(why);
  expect(error.issues[0].path.slice(0, 2)).toEqual(['units', 1]);
});
