import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seatViewer } from '../../../src/engine/facts.ts';
import { nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { ordersInHand } from '../../../src/engine/standing-orders/report.ts';
import { awi } from '../../../src/rules/awi/index.ts';
import { playout } from '../../support/playout.ts';
import { textOf } from '../../support/sandbox.ts';
import { BASE, battle, go, roll } from './battles.ts';

const wall = (kind, y) => ({ kind, line: [`0,${y}`, `40,${y}`], width: 1 });
const marched = (setUp, to = '20,0') => {
  const game = battle(setUp);
  roll(game);
  go(game, { to });
  return game.unit('Line');
};

describe('moving', () => {
  test.each([
    ['foot', 24],
    ['horse', 20],
    ['guns', 26],
  ])('%s', (arm, y) => expect(marched({ line: { arm } }).at).toEqual({ x: 20, y, heading: 0 }));

  test('rough ground halves a move, or costs what the game says', () => {
    const terrain = [{ kind: 'marsh', at: '20,28', radius: 8 }];
    expect(marched({ terrain }).at.y).toBe(27);
    expect(marched({ terrain, options: { 'rough-cost': 3 } }).at.y).toBe(28);
  });

  test('an obstacle disorders', () => expect(marched({ terrain: [wall('fence', 27)] }).disordered).toBe(true));

  test('a unit passes through friends, but stops short of standing on them or touching an enemy', () => {
    const friend = (at) => ({ more: [{ name: 'Rifles', seat: 'Red', quality: 3, at }] });
    expect(marched(friend('20,27')).at.y).toBe(24);
    expect(marched(friend('20,24')).at.y).toBeCloseTo(26, 1);
    expect(marched({ guards: { at: '20,26' } }).at.y).toBeCloseTo(28, 1);
  });

  test('a preview changes nothing, and shows the fire to come', () => {
    const game = battle({ guards: { at: '20,16' } });
    roll(game);
    expect(go(game, { to: 'Guards', confirm: undefined })).toMatch(/Fire at Guards: 5\+\nGuards will have it in range/);
    expect(game.unit('Line').at.y).toBe(30);
  });

  test('only in its turn, and after its roll', () => {
    const game = battle();
    const choices = [expect.objectContaining({ label: 'Roll for Line' })];
    expect(() => go(game, { to: 'A1' })).toThrow('has not rolled');
    expect(() => go(game, { to: 'A1' })).toThrow(expect.objectContaining({ choices }));
    expect(() => game.do('Blue', 'move', { unit: 'Guards', to: 'A1' })).toThrow('Red’s turn');
    expect(() => game.do('Blue', 'activate', { unit: 'Guards' })).toThrow('Red’s turn');
    expect(() => game.do('Red', 'activate', { unit: 'Line', 'enemy-close': true })).toThrow('enemy-close as false');
  });
});

describe('shooting', () => {
  const fire = (setUp, more) => {
    const game = battle(setUp);
    roll(game);
    return game.do('Red', 'shoot', { unit: 'Line', target: 'Guards', rolled: '5 6', ...more });
  };

  test('range and arc include their boundaries', () => {
    expect(fire({ guards: { at: '20,22' } })).toContain('2 DP');
    expect(fire({ guards: { at: '25,25' } })).toContain('2 DP');
    expect(fire({ line: { arm: 'guns' }, guards: { at: '20,6' } })).toContain('2 DP');
    expect(() => fire({ guards: { at: '20,21.9' } })).toThrow('can shoot 8″');
    expect(() => fire({ guards: { at: '25.1,25' } })).toThrow('more than 45°');
  });

  test('a shot that cannot reach is offered a target that can be hit, or an advance', () => {
    const choices = ['Fire at Scouts', 'Advance on Guards'].map((label) => expect.objectContaining({ label }));
    const more = [{ name: 'Scouts', seat: 'Blue', quality: 3, at: '23,25' }];
    expect(() => fire({ more })).toThrow(expect.objectContaining({ choices }));
  });

  test('the table settles cover and sight', () => {
    const wood = (at) => ({ guards: { at: '20,23' }, terrain: [{ kind: 'wood', at, radius: 1 }] });
    expect(fire(wood('20,23'))).toContain('Guards in cover: 1 DP');
    expect(() => fire(wood('20,23'), { cover: false })).toThrow('cover as true');
    expect(() => fire(wood('20,26'))).toThrow('cannot see Guards past the wood');
  });

  test('the free shot is offered only when there is a target', () => {
    const kindAfter = (at) => {
      const game = battle({ guards: { at } });
      roll(game, '5 5 5 5 5 5');
      return game.game.waiting[0].kind;
    };
    expect([kindAfter('20,23'), kindAfter('20,10')]).toEqual(['spend', 'activate']);
  });
});

describe('retiring', () => {
  const retired = ({ line, ...setUp } = {}) => {
    const game = battle({ line: { disruption: 4, heading: 90, ...line }, ...setUp });
    roll(game, '6 5');
    return game;
  };

  test('one move back, facing the enemy', () =>
    expect(retired().unit('Line').at).toEqual({ x: 20, y: 36, heading: 0 }));

  test('blocked by water or an enemy: a DP instead', () => {
    const behind = { name: 'Scouts', seat: 'Blue', quality: 3, at: '20,36' };
    for (const setUp of [{ terrain: [wall('water', 33)] }, { guards: { at: '20,26' }, more: [behind] }])
      expect(retired(setUp).unit('Line')).toMatchObject({ disruption: 5, at: { y: 30 } });
  });

  test('through friends, who are disordered', () => {
    expect(
      retired({ more: [{ name: 'Rifles', seat: 'Red', quality: 3, at: '20,33' }] }).unit('Rifles').disordered,
    ).toBe(true);
  });

  test('off the table, which at half the army loses the game', () => {
    const game = retired({ line: { at: '20,44' } });
    expect(game.do('Red', 'orders', { do: 'hold' })).toMatch(/Blue wins\nRed has lost 1 of 2 units/);
  });
});

describe('charging', () => {
  const charge = (setUp) => {
    const game = battle(setUp);
    roll(game);
    return { game, told: game.do('Red', 'charge', { unit: 'Line', target: 'Guards', confirm: true }) };
  };

  test('meets a volley from the front, and fights when the turn ends', () => {
    const { game, told } = charge({ guards: { at: '20,22' } });
    expect(told).toContain('Guards fire at Line as it charges');
    expect(told).not.toContain('+1 charging');
    expect(game.do('Red', 'orders', { do: 'hold' })).toMatch(/Line: \+4 quality, .*\+1 charging\n/);
  });

  test('meets none on a flank', () => {
    const { game, told } = charge({ guards: { at: '20,22', heading: 'east' } });
    expect(told).not.toContain('fires');
    expect(game.do('Red', 'orders', { do: 'hold' })).toContain('+2 flank');
  });

  test('can be called off, or given a flank, by the umpire', () => {
    const corrected = (what, value) => {
      const { game } = charge({ guards: { at: '20,22' } });
      game.correct('Line', what, value);
      return game.do('Red', 'orders', { do: 'hold' });
    };
    expect(corrected('charging', 'no')).not.toContain('+1 charging');
    expect(corrected('flank', 'yes')).toContain('+2 flank');
  });

  test('must be able to arrive', () => {
    expect(() => charge({ guards: { at: '20,21.9' } })).toThrow('can charge 8″');
    expect(() => charge({ guards: { at: '20,22' }, terrain: [wall('water', 27)] })).toThrow('the water is in the way');
    expect(() => charge({ guards: { at: '20,26' }, line: { arm: 'guns' } })).toThrow('guns never do');
  });
});

describe('ranked orders', () => {
  const obeyed = (rolled, orders, line = { disordered: true }) => {
    const game = battle({ line, guards: { at: '20,17' } });
    roll(game, rolled);
    return game.do('Red', 'orders', { unit: 'Line', do: orders }).match(/\b(reforms|moves|fires|charges)\b/g);
  };

  test('go as far as the roll allows', () => {
    expect(obeyed('1 5 5 5 5 5', 'reform, advance, fire')).toEqual(['reforms']);
    expect(obeyed('1 1 1 5 5 5', 'reform, advance, fire')).toEqual(['reforms', 'moves']);
    expect(obeyed('1 1 1 1 1 1', 'Reform then move and shoot')).toEqual(['reforms', 'moves', 'fires']);
  });

  test('skip what cannot be done, and repeat unless they end in hold', () => {
    expect(obeyed('1 1 1 1 1 1', 'reform, fire, advance', {})).toEqual(['moves', 'fires', 'fires']);
    expect(obeyed('1 1 1 1 1 1', 'reform, fire, advance, hold', {})).toEqual(['moves']);
  });

  test('tell a run of moves as one', () => {
    const game = battle({ line: { disordered: true } });
    roll(game);
    expect(game.do('Red', 'orders', { unit: 'Line', do: 'reform, advance to 20,12' })).toBe(
      'Line reforms and moves 12″ to D4, facing north',
    );
  });

  test('waste no action on advancing when the enemy is already in reach', () => {
    const game = battle({ guards: { at: '20,22' } });
    roll(game, '1 5 5 5 5 5');
    expect(game.do('Red', 'orders', { unit: 'Line', do: 'advance, fire' })).toMatch(/^Line fires at Guards/);
  });

  test('close in until a charge can reach through rough ground', () => {
    const game = battle({ guards: { at: '20,23' }, terrain: [{ kind: 'marsh', at: '20,28', radius: 8 }] });
    roll(game, '1 1 1 5 5 5');
    expect(game.do('Red', 'orders', { unit: 'Line', do: 'advance, charge' })).toMatch(/moves 3″.*\nLine charges/);
  });

  test.each([
    ['advance to the Farm, fire at picket', 'advance, fire, to F5, against Picket'],
    ['Reform,advance toward 9.5,21 then charge Guards.', 'reform, advance, charge, to B4, against Guards'],
    ['reform advance on guards and fire', 'reform, advance, fire, against Guards'],
  ])('can name their place and target: %s', (typed, understood) => {
    const game = battle({ places: [{ name: 'Farm', at: 'F5' }] });
    expect(game.do('Red', 'standing', { do: typed })).toContain(`Line: ${understood};`);
  });

  test.each([
    [{ do: 'fire at Guards', target: 'Picket' }, 'only one target'],
    [{ do: 'rally hard' }, '“hard” is not an order'],
    [{ do: 'advance to Paris' }, 'Nothing on the table is called “Paris”'],
    [{ do: ', then' }, 'Give from 1 to 12 orders'],
  ])('refuse %o', (input, why) => expect(() => battle().do('Red', 'orders', input)).toThrow(why));

  test('with an unknown word are refused before any die', () => {
    expect(() => battle().do('Red', 'orders', { do: 'advance, dance' })).toThrow('“dance” is not an order');
  });

  test('as standing orders are secret, play the turn, and wake the player when an enemy is close', () => {
    const game = battle();
    game.do('Red', 'standing', { do: 'advance, hold', to: 'D1' });
    expect(textOf(ordersInHand(game, seatViewer('Red')))).toContain('Line: advance, hold, to D1');
    expect(ordersInHand(game, seatViewer('Blue'))).toEqual([]);
    expect(
      game.last.facts.filter(({ audience }) => audience === 'everyone').map(({ report }) => report.headline),
    ).toEqual([]);
    expect(nextAutomaticMove(game, game.random).order.command).toBe('awi orders');
    game.correct('Guards', 'position', '20,18');
    expect(nextAutomaticMove(game, game.random)).toBeUndefined();
    game.do('Red', 'standing', { do: 'fire', wake: false });
    expect(nextAutomaticMove(game, game.random)).toBeDefined();
    game.do('Red', 'standing', { do: 'none' });
    expect(game.game.standing).toEqual([]);
  });

  test('left with an enemy already close, stand for one turn before they wake the player', () => {
    const game = battle({ guards: { at: '20,19' } });
    const playOut = () => {
      for (let move = nextAutomaticMove(game); move; move = nextAutomaticMove(game))
        game.answer(move.prompt, move.order);
    };
    game.arrange((state) => {
      for (const unit of state.units) unit.quality = 5;
    });
    expect(game.do('Red', 'standing', { do: 'hold' })).toContain(
      'Line: hold; asks you after turn 1 if an enemy is close',
    );
    playOut();
    game.do('Blue', 'orders', { do: 'hold' });
    playOut();
    expect([game.game.board.turn, game.game.waiting[0].seat]).toEqual([2, 'Red']);
  });
});

test('a leader rides once, within his reach, before any roll', () => {
  const setUp = {
    leaders: [{ name: 'Greene', seat: 'Red', with: 'Line' }],
    more: [{ name: 'Rifles', seat: 'Red', quality: 3, at: '38,30' }],
  };
  const attach = (game, unit) => game.do('Red', 'attach', { leader: 'Greene', unit });
  const game = battle(setUp);
  expect(() => attach(game, 'Reserve')).toThrow('can ride 18″');
  attach(game, 'Rifles');
  expect(() => attach(game, 'Line')).toThrow('next turn');
  const late = battle(setUp);
  late.do('Red', 'activate', { unit: 'Reserve' });
  expect(() => attach(late, 'Rifles')).toThrow('before any of their side rolls');
});

test('a bot that is asked about one unit’s actions leaves the rest of the side alone', () => {
  const game = battle();
  roll(game);
  const [prompt] = game.game.waiting;
  game.answer(prompt, game.botAnswer(prompt));
  expect([game.unit('Line').allowance, game.unit('Reserve').activated]).toEqual([null, false]);
  expect(game.game.waiting).toMatchObject([{ seat: 'Red', kind: 'activate' }]);
});

test('the umpire can hand the turn to the other side', () => {
  const game = battle();
  roll(game);
  game.correct(undefined, 'side-to-move', 'blue');
  expect(game.game.waiting).toMatchObject([{ seat: 'Blue', kind: 'activate' }]);
  expect(game.unit('Line')).toMatchObject({ activated: false, allowance: null });
});

test('rolling ahead rolls the whole side at once', () => {
  const game = battle({ options: { 'roll-ahead': true } });
  roll(game);
  expect(game.unit('Reserve').activated).toBe(true);
  expect(game.unit('Line').allowance.actions).toBe(3);
});

test('after the last turn an objective scores 3 and a destroyed unit 1', () => {
  const more = [{ name: 'Scouts', seat: 'Blue', quality: 3, at: '2,2' }];
  const game = battle({ more, places: [{ name: 'Farm', at: '20,26', objective: true }] });
  game.correct('Scouts', 'destroyed', 'yes');
  const told = ['Red', 'Blue', 'Red', 'Blue'].map((seat) => game.do(seat, 'orders', { do: 'hold' }));
  expect(told.at(-1)).toContain('Red wins by 4 to 0');
});

test('a veteran takes the place of a unit of its own arm', () => {
  const first = battle({ line: { name: 'Old Guard', quality: 5, disruption: 3 } });
  const game = battle({ veterans: first.survivors() });
  expect(game.unit('Old Guard')).toMatchObject({ quality: 5, disruption: 1, at: { x: 20, y: 30 } });
  expect(game.state.units).toHaveLength(4);
});

describe('uploaded scenarios', () => {
  test('need real units for their leaders', () => {
    expect(() => battle({ leaders: [{ name: 'Greene', seat: 'Red', with: 'Guards' }] })).toThrow(
      'Red has no unit called',
    );
  });

  test('play to a result however cramped or odd', () => {
    const at = fc.record({ x: fc.integer({ min: 0, max: 12 }), y: fc.integer({ min: 0, max: 12 }) });
    const unit = fc.record({
      at,
      quality: fc.integer({ min: 1, max: 5 }),
      arm: fc.constantFrom('foot', 'horse', 'guns'),
      disruption: fc.integer({ min: 0, max: 6 }),
      disordered: fc.boolean(),
    });
    const feature = fc.record({
      at,
      kind: fc.constantFrom('water', 'wood', 'wall'),
      radius: fc.integer({ min: 1, max: 5 }),
    });
    const parts = [
      fc.array(unit, { minLength: 2, maxLength: 8 }),
      fc.array(feature, { maxLength: 4 }),
      at,
      fc.boolean(),
    ];
    const plays = fc.property(...parts, (troops, terrain, flag, bots) => {
      const units = troops.map((each, index) => ({ ...each, name: `U${index}`, seat: index % 2 ? 'Blue' : 'Red' }));
      const table = { width: 12, depth: 12, terrain, places: [{ name: 'Flag', at: flag, objective: true }] };
      const scenario = awi.map.schema.parse({ ...BASE, turns: 3, table, units });
      expect(playout(awi, { scenario, player: () => (bots ? 'bot' : 'random') }).turns).toBeLessThanOrEqual(3);
    });
    fc.assert(plays, { seed: 1, numRuns: 50 });
  });
});
