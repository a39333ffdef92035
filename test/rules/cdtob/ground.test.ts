import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { AIRCRAFT } from '../../../src/rules/cdtob/resolvers/aircraft.ts';
import { playout } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { battery, blue, divert, file, march, open, plane, red, send, waiting } from './tables.ts';

describe('the ground', () => {
  const idle = [{ ...plane('Stuka'), from: 9 }];

  test('a company keeps its formation and its new goal, and holds an objective', () => {
    const places = [{ name: 'Farm', at: '30,24', objective: true }];
    const game = open({ places, aircraft: idle, companies: [blue('Foot', '20,24', { count: 2, speed: 5 })] });
    march(game, 'Blue', 'Foot', 'Farm');
    expect(march(game, 'Blue')).toContain('Blue wins by 3 to 0');
    expect([game.unit('Foot 1').at, game.unit('Foot 2').at]).toEqual([
      { x: 30, y: 23 },
      { x: 30, y: 25 },
    ]);
  });

  test('stands score by leaving over the far edge', () => {
    const game = open({ aircraft: idle, companies: [blue('Lorry', '66,24', { count: 2, speed: 6, exit: 2 })] });
    expect(march(game, 'Blue')).toContain('Blue wins by 4 to 0');
  });

  test('a move is shown first, with the cover that it reaches, and changes nothing until it is confirmed', () => {
    const terrain = [{ kind: 'wood', at: '30,24', radius: 4 }];
    const game = open({ terrain, aircraft: idle, companies: [blue('Flak', '24,24', { gun: '20mm', speed: 8 })] });
    // Two inches to the wood, and the other six buy three inside it.
    const line = 'Flak: 5″ to E5, hidden from the air, no flak this turn';
    expect(game.do('Blue', 'move', { unit: 'Flak', to: '40,24' })).toContain(line);
    expect(game.consulted.scene).toBeDefined();
    expect(game.unit('Flak')).toMatchObject({ at: { x: 24, y: 24 }, marks: [], march: { goal: null } });
    expect(game.give('Blue', game.consulted.choices[0])).toContain(line);
    expect(game.unit('Flak').at).toEqual({ x: 29, y: 24 });
  });

  test('water halts a company, and says so', () => {
    const terrain = [{ kind: 'water', name: 'The lake', at: '30,24', radius: 4 }];
    const game = open({ terrain, aircraft: idle, companies: [blue('Foot', '24,24', { speed: 8 })] });
    expect(march(game, 'Blue', 'Foot', '40,24')).toContain('halted by The lake');
    expect(() => march(game, 'Blue', 'Foot', '40,24')).toThrow('cannot enter The lake');
  });

  test('one stand can leave its company, and the rest move on without it', () => {
    const game = open({ aircraft: idle, companies: [blue('Foot', '20,24', { count: 2, speed: 5, goal: '60,24' })] });
    march(game, 'Blue', 'Foot 1', '20,10');
    expect(() => march(game, 'Blue', 'Foot 1', '20,10')).toThrow('has moved this turn');
    march(game, 'Blue');
    expect([game.unit('Foot 1').at, game.unit('Foot 2').at]).toEqual([
      { x: 20, y: 18 },
      { x: 25, y: 25 },
    ]);
  });

  test('a company sent to the far edge leaves with its rear rank', () => {
    const column = blue('Lorry', '68,24', { count: 2, abreast: 1, speed: 6, exit: 1 });
    expect(march(open({ aircraft: idle, companies: [column] }), 'Blue', 'Lorry', '72,24')).toContain('wins by 2 to 0');
  });

  test('losing its last stand does not end the game for a side while the enemy has yet to cross', () => {
    const companies = [blue('Lorry', '10,24', { speed: 6, exit: 1 }), red('FAC', '60,10')];
    const game = open({ aircraft: idle, companies });
    game.correct('FAC', 'fate', 'eliminated');
    expect(march(game, 'Blue')).toContain('Turn 2 of 2');
  });

  test('with the parent game, players move freely and enter their own fire', () => {
    const game = open(
      { aircraft: idle, companies: [blue('Foot', '20,24'), red('Rifles', '40,24', { morale: 15 })] },
      { options: { 'ground-fire': true } },
    );
    while (waiting(game).endsWith('move')) {
      if (waiting(game) === 'Blue move') march(game, 'Blue', 'Foot', '35,40');
      else game.do('Red', 'pass');
    }
    game.do('umpire', 'result', { stand: 'Rifles', result: 'forced back', by: 'Foot' });
    for (const seat of ['Blue', 'Red']) game.do(seat, 'pass');
    expect([game.unit('Foot').at, game.unit('Rifles').at]).toEqual([
      { x: 35, y: 40 },
      { x: 46, y: 24 },
    ]);
  });
});

test('a company is named once on the map, and its profile once in the status', () => {
  const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24', { count: 3 })] });
  game.correct('Rifles 3', 'position', '60,40');
  game.correct('Rifles 3', 'quality', 'elite');
  const labels = cdtob.map.scene(game.table(), true).shapes.map(({ text }) => text);
  expect(labels).toEqual(expect.arrayContaining(['RIF1', 'RIF2', 'RIF3']));
  expect(cdtob.records.describe(game.unit('Rifles 2'), game.table())).toMatch(/as Rifles 1$/);
  expect(cdtob.records.describe(game.unit('Rifles 3'), game.table())).toContain('elite personnel');
});

describe('corrections', () => {
  test('move a target point, smoke and a company’s goal', () => {
    const companies = [red('Rifles', '30,24'), red('Guards', '50,24')];
    const game = open({ aircraft: [plane('Stuka')], companies });
    expect(() => game.correct('Stuka', 'at', 'Guards')).toThrow('no such point');
    game.correct(undefined, 'smoke-at', 'Blue Guards');
    send(game, 'Rifles');
    game.correct('Stuka', 'at', 'Guards');
    game.correct('Rifles', 'speed', 3);
    game.correct('Rifles', 'goal', '10,24');
    expect(divert(game, 'Guards')).toMatch(/thanks to smoke.*Guards: \d/s);
    expect(march(game, 'Red')).toContain('Rifles: 3″');
  });

  test('never leave a game unable to finish', () => {
    const values = ['yes', 'no', 'none', '0', '3', 'C3', 'German', 'German C3', 'Storch', 'Spitfire', 'quad mg'];
    for (let seed = 1; seed <= 2; seed++) {
      const random = seededRandom(seed);
      const game = new Sandbox(cdtob, { scenario: scenarioOf(cdtob, seed % 2 ? 'column' : 'tank-hunt'), seed });
      for (let moves = 0; game.game.status !== 'ended'; moves++) {
        expect(moves).toBeLessThan(500);
        const { name, kinds, field } = pick(random, cdtob.records.corrections);
        const unit =
          kinds &&
          pick(
            random,
            game.state.units.filter(({ kind }) => kinds.includes(kind)),
          );
        try {
          game.correct(unit?.name, name, pick(random, field.choices ?? values));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
        const [prompt] = game.game.waiting;
        if (prompt && random(2) === 1) game.answer(prompt, game.botAnswer(prompt, random));
      }
    }
  });
});

test('survivors carry over to either table', () => {
  const parts = { aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24', { count: 2 })] };
  const first = open(parts);
  first.correct('Stuka', 'kills', 4);
  first.correct('Rifles 1', 'fate', 'eliminated');
  const veterans = first.survivors();
  expect(open(parts, { veterans }).unit('Stuka').kills).toBe(4);
  const own = new Sandbox(cdtob, { veterans });
  expect(own.state.units.map(({ name }) => name)).toEqual(['Stuka', 'Rifles 2']);
  expect(own.do('Red', 'eligible', { stand: 'Rifles 2' })).toContain('can be attacked');
});

describe('scenario files', () => {
  const good = { aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] };

  test.each([
    [{ aircraft: [plane('Concorde')] }, 'no aircraft type'],
    [{ aircraft: [plane('Storch')] }, 'needs a battery'],
    [{ superiority: 'Green' }, 'one of the two sides'],
    [{ companies: [red('Gun', 'A1', { gun: '88mm' })] }, 'over 56 mm'],
    [{ companies: [red('Foot', 'A1', { speed: 1, goal: 'Z99' })] }, 'not on the table'],
    [{ companies: [red('Foot', 'A1', { count: 2 }), red('Foot 2', 'A2')] }, 'is taken'],
    [{ companies: Array.from({ length: 15 }, (_, index) => red(`C${index}x`, 'A1', { count: 20 })) }, 'at most 300'],
    [{ types: [{ name: 'Odd', class: 'anti-armour' }] }, 'needs a penetration'],
  ])('%j is refused', (fault, why) => {
    expect(cdtob.map.schema.safeParse(file({ ...good, ...fault })).error.message).toContain(why);
  });

  test('any that passes is played to its end', () => {
    const seat = fc.constantFrom('Red', 'Blue');
    const at = fc.record({ x: fc.constantFrom(0, 30, 31, 40, 72), y: fc.constantFrom(0, 24, 25, 48) });
    const kind = fc.constantFrom(
      {},
      { gun: 'quad mg' },
      { armour: 4, exit: 1 },
      { type: 'soft', goal: 'A1' },
      { controller: true },
    );
    const scenarios = fc.record({
      aircraft: fc.array(fc.record({ seat, type: fc.constantFrom(...AIRCRAFT.map(({ name }) => name)) }), {
        minLength: 1,
        maxLength: 8,
      }),
      companies: fc.array(fc.record({ seat, at, kind, count: fc.integer({ min: 1, max: 4 }) }), {
        minLength: 1,
        maxLength: 6,
      }),
      terrain: fc.array(
        fc.record({ kind: fc.constantFrom('wood', 'water', 'hill', 'trench'), at, radius: fc.constantFrom(1, 8, 80) }),
        { maxLength: 3 },
      ),
      flags: fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
    });
    const ends = ({ aircraft, companies, terrain, flags: [random, groundFire, underPatrol] }) => {
      const parts = file({
        terrain,
        options: { 'ground-fire': groundFire, 'divert-under-patrol': underPatrol },
        aircraft: aircraft.map(({ seat, type }, index) => plane(`Plane ${index}`, seat, type)),
        companies: companies.map(({ kind, ...company }, index) => ({
          name: `Coy ${index}x`,
          speed: 9,
          ...kind,
          ...company,
        })),
      });
      const sides = parts.sides.map((side) => ({ ...side, battery: { ...battery, smoke: true } }));
      const scenario = cdtob.map.schema.parse({ ...parts, sides });
      return playout(cdtob, { scenario, player: () => (random ? 'random' : 'bot') }).turns <= scenario.turns;
    };
    fc.assert(fc.property(scenarios, ends), { seed: 1, numRuns: Number(process.env.PLAYOUTS) || 15 });
  });
});

describe('a company that must cross the table', () => {
  const convoy = (more) =>
    open({
      turns: 9,
      aircraft: [{ ...plane('Stuka'), from: 20 }],
      companies: [blue('Lorry', '20,24', { speed: 10, exit: 1, ...more }), blue('Foot', '5,5', { speed: 1 })],
    });
  const advances = (game, turns) =>
    Array.from({ length: turns }, () => {
      march(game, 'Blue');
      return game.unit('Lorry').at.x;
    });

  test('does not turn back to a point that it was steered to', () => {
    const game = convoy();
    march(game, 'Blue', 'Lorry', '26,20');
    game.do('Blue', 'pass');
    expect(advances(game, 3)).toEqual([36, 46, 56]);
  });

  test('does not turn back to the scenario’s goal', () => {
    expect(advances(convoy({ goal: '35,24' }), 4)).toEqual([30, 35, 45, 55]);
  });

  test('does not turn back to a goal that it was stored at', () => {
    expect(advances(convoy({ goal: '20,24' }), 2)).toEqual([30, 40]);
  });

  test('gives up no goal once it has reached it', () => {
    expect(convoy({ goal: '20,24' }).do('Blue', 'move', { unit: 'Lorry', to: '30,10' })).not.toContain('gives up');
  });

  test('is named in the story with where it went, and the rest then hold', () => {
    const game = convoy();
    expect(march(game, 'Blue', 'Lorry', '26,20')).toContain('Blue moves Lorry to E4');
    expect(game.do('Blue', 'pass')).toContain('Blue holds the rest');
  });
});

test('the map shows who must fall back', () => {
  const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
  game.arrange((state) => state.units.find(({ name }) => name === 'Rifles').marks.push('suppressed', 'forced-back'));
  expect(cdtob.map.scene(game.table(), true).shapes.map(({ alert }) => alert)).toContain('falls back');
});

test('the mark of a strike lies under a stand that survived it', () => {
  const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
  game.arrange((state) => state.bursts.push({ x: 30, y: 24 }));
  const drawn = cdtob.map.scene(game.table(), true).shapes.map(({ name }) => name);
  expect(drawn.filter((name) => name === 'burst' || name === 'infantry')).toEqual(['burst', 'infantry']);
});
