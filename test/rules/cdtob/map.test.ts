import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { AIRCRAFT } from '../../../src/rules/cdtob/resolvers/aircraft.ts';
import { playout } from '../../support/playout.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';

const battery = { name: 'Corps guns', link: 'dedicated' };
const file = ({ terrain = [], places = [], blue = {}, ...more }) => ({
  rules: 'cdtob',
  title: 'Test',
  summary: 'A test',
  turns: 2,
  superiority: 'Red',
  sides: [
    { name: 'Blue', edge: 'west', ...blue },
    { name: 'Red', edge: 'east' },
  ],
  table: { width: 72, depth: 48, terrain, places },
  ...more,
});
const plane = (name, seat = 'Blue', type = name) => ({ name, seat, type, arrives: 10 });
const red = (name, at, more) => ({ name, seat: 'Red', at, ...more });
const blue = (name, at, more) => ({ name, seat: 'Blue', at, ...more });

const open = (parts, settings) => new Sandbox(cdtob, { scenario: cdtob.map.schema.parse(file(parts)), ...settings });
const send = (game, at, more, seat = 'Blue') => game.do(seat, 'send', { at, confirm: true, ...more });
const divert = (game, at, seat = 'Red') => game.do(seat, 'divert', { at, confirm: true });
const march = (game, seat, unit, to) => game.do(seat, 'move', { unit, to, confirm: true });
const waiting = ({ game }) => game.waiting.map(({ seat, kind }) => `${seat} ${kind}`).join();

/** Both points are the same, so that the redirection roll cannot matter. */
function strike(parts, at, more, settings) {
  const game = open(parts, settings);
  send(game, at, more);
  return divert(game, at);
}

/** The first seed on which the dice fall as a test needs. */
function when(pattern, play) {
  for (let seed = 1; seed <= 100; seed++) {
    const played = play(seed);
    if (pattern.test(played.text)) return played;
  }
  throw new Error(`Never happened: ${pattern}`);
}

describe('patrols', () => {
  function contested() {
    const aircraft = [
      plane('Fw 1', 'Blue', 'Fw-190A'),
      plane('Fw 2', 'Blue', 'Fw-190A'),
      plane('Stuka'),
      plane('Spitfire', 'Red'),
      plane('Typhoon', 'Red'),
    ];
    const game = open({ aircraft, companies: [red('Tommies', '30,24'), blue('Grenadiers', '60,40')] });
    send(game, '24,24');
    send(game, '24,24');
    send(game, '34,24', {}, 'Red');
    return game;
  }

  test('the author’s two Fw-190s against one Spitfire', () => {
    const game = contested();
    expect(waiting(game)).toBe('Blue attack');
    expect(() => send(game, '36.1,24')).toThrow('outnumber yours 1 to 0');
    send(game, '36,24');
    expect(() => send(game, '30,24', {}, 'Red')).toThrow('outnumber yours 2 to 1');
    expect(send(game, '40,24', {}, 'Red')).toContain('Nothing there can be hurt');
  });

  test('overlapping fighters pair off once, after the strikes', () => {
    const game = contested();
    send(game, '30,24');
    game.do('Red', 'pass');
    const text = divert(game, '30,24');
    expect(text.match(/At Spitfire/g)).toHaveLength(1);
    expect(text.indexOf('HE factor')).toBeLessThan(text.indexOf('At Spitfire'));
  });

  test('an aircraft sent astray under a patrol makes no attack', () => {
    const { text } = when(/strays/, (seed) => {
      const game = open(
        { aircraft: [plane('Stuka'), plane('La-5', 'Red')], companies: [red('Rifles', '30,24')] },
        { seed },
      );
      send(game, '50,24', {}, 'Red');
      send(game, 'Rifles');
      return { text: divert(game, '45,24') };
    });
    expect(text).toContain('makes no attack');
    expect(text).not.toContain('HE factor');
  });

  test('nobody is asked for a target when patrols cover them all', () => {
    const game = open({ aircraft: [plane('Stuka'), plane('La-5', 'Red')], companies: [red('Rifles', '30,24')] });
    expect(send(game, 'Rifles', {}, 'Red')).toContain('Enemy patrols cover every target');
  });

  test('a fighter that strafes names its point with the attack aircraft, and draws flak', () => {
    const game = open({ aircraft: [plane('Bf-109')], companies: [red('Bofors', '30,24', { gun: '40mm' })] });
    send(game, undefined, { mission: 'strafe' });
    expect(() => send(game, 'Bofors', { mission: 'patrol' })).toThrow('told to strafe');
    send(game, 'Bofors');
    expect(divert(game, 'Bofors')).toMatch(/Bofors: \d/);
  });
});

describe('targets', () => {
  test('a template takes in friend and foe whose centres are inside it', () => {
    const companies = [
      red('In', '31,25'),
      red('Out', '31.1,24'),
      blue('Friend', '29,24'),
      red('Near', '42,24'),
      red('Far', '42.1,24'),
    ];
    const text = strike({ aircraft: [plane('Stuka')], companies }, '30,24');
    expect(text).toMatch(/Friend: \d.*In: \d/);
    expect(text).toContain('Friendly fire: Friend');
    expect(text).not.toMatch(/Out: \d/);
    expect(text).toContain('−2 morale this turn: In, Out, Friend and Near\n');
  });

  test('guns attack the two closest vehicles in the square, or the closest twice', () => {
    const tank = { armour: 5 };
    const companies = [
      red('Foot', '30,24'),
      red('Third', '33,24', tank),
      red('First', '31,24', tank),
      red('Second', '31,26', tank),
    ];
    const parts = { aircraft: [plane('Ju-87G')], companies };
    expect(strike(parts, '30,24')).toMatch(/\nFirst: \d+ \(\w+\) · Second: \d/);
    expect(strike(parts, '30,24', { split: false })).toMatch(/\nFirst: \d+ \(\w+\) · First: \d/);
    expect(strike(parts, '27.5,24')).toMatch(/nothing that it can hurt.*Morale: \d/s);
  });

  test('dice settle which is closest only when that matters', () => {
    const tank = { armour: 5 };
    const parts = { aircraft: [plane('Ju-87G')], companies: [red('East', '31,24', tank), red('West', '29,24', tank)] };
    expect(open(parts).do('Blue', 'send', { at: '30,24', split: false })).toContain('East, or the equally close West');
    expect(strike(parts, '30,24')).not.toContain('Which of the closest');
    for (const name of ['East', 'West'])
      when(new RegExp(`Which of the closest.*${name}: .*${name}: `), (seed) => ({
        text: strike(parts, '30,24', { split: false }, { seed }),
      }));
  });

  test('woods hide all but roads and a spotted edge', () => {
    const terrain = [
      { kind: 'wood', at: '30,24', radius: 6 },
      { kind: 'road', line: ['30,20', '40,20'], width: 1 },
      { kind: 'trench', at: '50,24', radius: 1 },
      { kind: 'ruins', at: '50,30', radius: 1 },
    ];
    const companies = [
      red('Deep', '30,24'),
      red('Edge', '25,24'),
      red('Road', '31,20'),
      red('Dug', '50,24'),
      red('Ruin', '50,30'),
    ];
    const parts = { terrain, aircraft: [plane('Stuka')], companies };
    const watched = (at) => ({ ...parts, companies: [...companies, blue('FAC', at, { controller: true })] });
    const aim = (where, at) => open(where).do('Blue', 'send', { at });
    for (const name of ['Road', 'Dug', 'Ruin']) expect(aim(parts, name)).toContain(`Targets: ${name}`);
    for (const name of ['Deep', 'Edge']) expect(aim(parts, name)).toContain('Nothing there');
    expect(aim(parts, 'Dug')).toContain('20.0% to hit');
    expect(aim(watched('22,24'), 'Edge')).toMatch(/Targets: Edge.*1–9, thanks to a controller/s);
    expect(aim(watched('21,24'), 'Edge')).toContain('Nothing there');
    expect(aim(watched('22,24'), 'Dug')).toContain('on 1–8');
  });

  test('the alternative point is within 24″, and the refusal offers one that is', () => {
    const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
    expect(() => divert(game, '30,24')).toThrow('Not now');
    send(game, 'Rifles');
    expect(() => divert(game, '30,24', 'Blue')).toThrow('waiting for Red');
    expect(() => divert(game, '60,24')).toThrow(
      expect.objectContaining({ choices: [expect.objectContaining({ label: 'Nearest legal point: 53.98,24' })] }),
    );
    expect(divert(game, '54,24')).toContain('Redirection');
  });

  test('the defender is advised to send it onto its own troops', () => {
    const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24'), blue('Grenadiers', '10,24')] });
    send(game, 'Rifles');
    expect(cdtob.choices(game.table())[0].label).toContain('Onto its own Grenadiers');
  });

  test('poor visibility grounds every attack', () => {
    const game = open({ visibility: 19, aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] });
    expect(game.game.ending.result.winners).toEqual(['Blue', 'Red']);
    expect(textOf(game.facts.map(({ report }) => report))).toContain('at least 20″');
  });
});

describe('flak', () => {
  const gun = { gun: '37mm' };

  test('is masked by terrain in the first 3″, but not by what the gun stands in', () => {
    const terrain = [
      { kind: 'hill', at: '36,24', radius: 1 },
      { kind: 'hill', at: '30,30', radius: 1 },
      { kind: 'wood', at: '20,24', radius: 2 },
    ];
    const companies = [
      red('Rifles', '30,24'),
      red('Masked', '39.9,24', gun),
      red('Clear', '30,34.1', gun),
      red('Inside', '20,24', gun),
      blue('Own', '30,20', gun),
    ];
    expect(open({ terrain, aircraft: [plane('Stuka')], companies }).do('Blue', 'send', { at: 'Rifles' })).toContain(
      'Flak from Inside and Clear:',
    );
  });

  test('a preview gives the odds of all the guns together', () => {
    const companies = [red('Rifles', '30,24'), red('Gun', '40,24', { ...gun, count: 4 })];
    // 1 − 0.8⁴ abort, and each gun that fires downs it 4% of the time: 0.04 × (1 + 0.8 + 0.64 + 0.512).
    expect(open({ aircraft: [plane('Stuka')], companies }).do('Blue', 'send', { at: 'Rifles' })).toMatch(
      /Rifles\n(16\.[5-9]|17\.[0-4])% to hit.*59\.0% to stop it, 11\.8% to shoot it down/s,
    );
  });

  test('has one shot, at the nearest aircraft unless told otherwise', () => {
    const shotAt = (flak) => {
      const game = open({ aircraft: [plane('Stuka'), plane('Ju-87G')], companies: [red('Gun', '30,24', gun)] });
      if (flak) game.do('Red', 'priority', { flak });
      for (const at of ['35,24', '40,24']) send(game, at);
      divert(game, '35,24');
      divert(game, '40,24');
      return game.last.facts
        .filter(({ report }) => /Gun: \d/.test(report.dice))
        .map(({ report }) => report.headline.split(' ')[0]);
    };
    expect(shotAt(undefined)).toEqual(['Stuka']);
    expect(shotAt('anti-armour')).toEqual(['Ju-87G']);
  });

  test('turns to another aircraft when the first aborts', () => {
    const { text } = when(/Stuka aborts under flak\nGun 1: 9/, (seed) => {
      const game = open(
        { aircraft: [plane('Stuka'), plane('I-16')], companies: [red('Gun', '30,24', { ...gun, count: 2 })] },
        { seed },
      );
      for (const at of ['35,20', '40,24']) send(game, at);
      divert(game, '35,20');
      return { text: divert(game, '40,24').replace(/Gun \d/, 'Gun 1') };
    });
    expect(text).toMatch(/I-16 (presses|aborts|is shot).*\nGun \d: \d/);
  });

  test('does not fire after moving, and stays put in a general advance', () => {
    const parts = { aircraft: [plane('Stuka')], companies: [red('Gun', '30,24', { ...gun, speed: 4, goal: '10,24' })] };
    const [moved, held] = [open(parts), open(parts)];
    march(moved, 'Red', 'Gun', '10,24');
    march(held, 'Red');
    expect(moved.unit('Gun').at).toEqual({ x: 26, y: 24 });
    expect(moved.do('Blue', 'send', { at: 'Gun' })).toContain('No flak bears');
    expect(held.do('Blue', 'send', { at: 'Gun' })).toContain('Flak from Gun');
  });
});

describe('artillery', () => {
  const parts = {
    blue: { battery },
    aircraft: [plane('Storch')],
    companies: [red('Lorry', '30,24', { type: 'soft' })],
  };

  test('a spotter sees a still vehicle at 14″, and not over a hill', () => {
    expect(send(open(parts), '16,24', { target: 'Lorry' })).toContain('14″ counts as 24″');
    expect(() => send(open(parts), '15.9,24', { target: 'Lorry' })).toThrow('could see');
    expect(() =>
      send(open({ ...parts, terrain: [{ kind: 'hill', at: '25,24', radius: 1 }] }), '20,24', { target: 'Lorry' }),
    ).toThrow('could see');
  });

  test('an enemy fighter keeps it away', () => {
    expect(waiting(open({ ...parts, aircraft: [plane('Storch'), plane('La-5', 'Red')] }))).toBe('Red fighters');
  });

  test('smoke guides a strike to its own point only', () => {
    const { game } = when(/with smoke/, (seed) => {
      const game = open(
        { ...parts, blue: { battery: { ...battery, smoke: true } }, aircraft: [plane('Stuka')] },
        { seed },
      );
      return { game, text: game.do('Blue', 'mark', { at: 'Lorry', confirm: true }) };
    });
    expect(game.unit('Lorry').marks).toEqual([]);
    expect(game.do('Blue', 'send', { at: 'Lorry' })).toContain('1–9, thanks to smoke');
    expect(game.do('Blue', 'send', { at: '32,24' })).toContain('on 1–8');
  });
});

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
    game.do('Blue', 'result', { stand: 'Rifles', result: 'forced back', by: 'Foot' });
    for (const seat of ['Blue', 'Red']) game.do(seat, 'pass');
    expect([game.unit('Foot').at, game.unit('Rifles').at]).toEqual([
      { x: 35, y: 40 },
      { x: 46, y: 24 },
    ]);
  });
});

test('a company is named once on the map, and its profile once in the status', () => {
  const game = open({ aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24', { count: 3 })] });
  game.correct('Rifles 3', 'at', '60,40');
  game.correct('Rifles 3', 'quality', 'elite');
  const labels = cdtob.map.scene(game.table(), true).shapes.map(({ text }) => text);
  expect(labels).toEqual(expect.arrayContaining(['Rifles 1', 'R2', 'Rifles 3']));
  expect(cdtob.describe(game.unit('Rifles 2'), game.table())).toMatch(/as Rifles 1$/);
  expect(cdtob.describe(game.unit('Rifles 3'), game.table())).toContain('elite personnel');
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
        const { name, kinds, field } = pick(random, cdtob.corrections);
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
        if (prompt && random(2) === 1) game.answer(prompt, cdtob.map.bot(game.table(prompt.seat), prompt, random));
      }
    }
  });
});

test('survivors carry over to either table', () => {
  const parts = { aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24', { count: 2 })] };
  const first = open(parts);
  first.correct('Stuka', 'kills', 4);
  first.correct('Rifles 1', 'fate', 'eliminated');
  const veterans = cdtob.survivors(first.state);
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
