import { describe, expect, it } from 'vitest';
import { choicesFor } from '../../../src/engine/orders/prompts.ts';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { playout } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';

const FILE = {
  rules: 'tgw',
  title: 'Test',
  summary: 'A test',
  turns: 6,
  first: 'Red',
  sides: [
    { name: 'Red', edge: 'west' },
    { name: 'Blue', edge: 'east' },
  ],
  table: {
    width: 72,
    depth: 48,
    terrain: [
      { kind: 'runway', line: ['20,44', '40,44'], width: 4 },
      { kind: 'wood', at: '30,4', radius: 2 },
    ],
  },
};
const RIFLES = { name: 'Rifles', seat: 'Blue', at: '20,20', heading: 0, models: 5 };
const scenario = (forces) => tgw.map.schema.parse({ ...FILE, ...forces });

/** Red's Camel flies east from 10,20. Blue has a dump in a far corner, and gives its own orders to any troops. */
function table({ camel = {}, aircraft = [], options, seed, ...forces } = {}) {
  const game = new Sandbox(tgw, {
    options,
    seed,
    scenario: scenario({
      aircraft: [{ name: 'Camel', seat: 'Red', at: '10,20', bombs: 2, ...camel }, ...aircraft],
      targets: [{ name: 'Dump', seat: 'Blue', at: '71,1' }],
      ...forces,
    }),
  });
  game.do('Blue', 'standing', { troops: 'ask' });
  const fly = (input, seat = 'Red') => game.do(seat, 'fly', { confirm: true, ...input });
  const red = (name, input) => game.do('Red', name, { aircraft: 'Camel', ...input });
  return { game, fly, red };
}

const labels = (game) => choicesFor(game, game.game.waiting[0]).map(({ label }) => label);

describe('flying', () => {
  it('previews ranges, ground fire and the nearest enemy', () => {
    const albatros = { name: 'Albatros', seat: 'Blue', at: '45,20' };
    const { game } = table({ camel: { bombs: 0 }, troops: [RIFLES], aircraft: [albatros] });
    expect(game.do('Red', 'fly', { path: '30' })).toContain(
      'Could fire at Albatros from 5″: hits on 4+, 18.9% to shoot it down',
    );
    const away = game.do('Red', 'fly', { path: '10 L45 L45 10' });
    expect(away).toContain('No attack from there. The nearest enemy is Rifles: 10″');
    // Five shots, each with one chance in 2 × 24 of a kill.
    expect(away).toContain('Exposed to Rifles: hits on 4+, 10.0% to shoot it down');
  });

  it.each([
    ['25,22', 'Slow speed'],
    ['36,20', 'Medium speed'],
  ])('runs in on a target at %s no faster than a drop needs', (at, speed) => {
    const preview = table({ troops: [{ ...RIFLES, at }] }).game.do('Red', 'fly', { to: 'Rifles' });
    expect(preview).toContain(speed);
    expect(preview).toContain('Could drop a bomb on Rifles');
  });

  it('makes for the nearest runway when told to land, and suggests it only to rearm', () => {
    const terrain = [{ kind: 'runway', line: ['60,4', '70,4'], width: 4 }, FILE.table.terrain[0]];
    const { game, fly } = table({ camel: { at: '16,40' }, table: { ...FILE.table, terrain } });
    expect(labels(game)).not.toContain('Land to rearm');
    game.correct('Camel', 'bombs', 1);
    expect(labels(game)).toContain('Land to rearm');
    expect(fly({ land: true })).toContain('and lands');
  });

  it('calls a move over a target a bomb run, in labels that fit a phone', () => {
    const { game } = table({ camel: { guns: 0 }, troops: [RIFLES] });
    const buttons = choicesFor(game, game.game.waiting[0]).filter(({ menu }) => !menu);
    expect(buttons[0].label).toBe('Bomb run on Rifles');
    expect(Math.max(...buttons.map(({ label }) => label.length))).toBeLessThanOrEqual(34);
  });

  it('is not entered as on the players’ own table', () => {
    const { red } = table();
    expect(() => red('speed', { speed: 18 })).toThrow('On the bot’s table');
    expect(() => red('land', { speed: 18 })).toThrow('/tgw fly land:true');
  });

  it('cannot be skipped', () => {
    expect(() => table().game.do('Red', 'done')).toThrow('Every aircraft moves each turn, and Camel has yet to fly');
  });

  it('previews the path and its attacks without moving', () => {
    const { game } = table({ aircraft: [{ name: 'Albatros', seat: 'Blue', at: '30,30' }] });
    expect(game.do('Red', 'fly', { to: 'Albatros' })).toMatch(
      /Could fire at Albatros .*: hits on 4\+, 18.9% to shoot it down/,
    );
    expect(game.unit('Camel').pose).toEqual({ x: 10, y: 20, heading: 90 });
    expect(choicesFor(game, game.game.waiting[0])[0].label).toContain('Line up on Albatros: hits on 4+');
  });

  it('refuses too many turns for the speed, and a move out of turn', () => {
    const { fly } = table({ aircraft: [{ name: 'Albatros', seat: 'Blue' }] });
    expect(() => fly({ path: '10 L45 10 L45 10' })).toThrow(/may make 1 turn.*nearest legal path/);
    expect(() => fly({ aircraft: 'Albatros' }, 'Blue')).toThrow('It is Red’s turn');
  });

  it('does not end on another base', () => {
    const { fly } = table({ aircraft: [{ name: 'Albatros', seat: 'Blue', at: '22,20' }] });
    expect(() => fly({ path: '12' })).toThrow(/may not end on Albatros’s base.*13/);
  });

  it('leaves the table, and returns slowly at the same point on an inward heading', () => {
    const { game, fly } = table({ camel: { heading: 270 } });
    expect(fly({ path: '30' })).toContain('leaves by the west edge');
    expect(() => fly({ path: '19' })).toThrow(/slow speed/);
    expect(() => fly({ path: '12', heading: 'west' })).toThrow(/must head onto the table/);
    fly({ path: '12', heading: 'east' });
    expect(game.unit('Camel').pose).toEqual({ x: 12, y: 20, heading: 90 });
  });

  it('flies later legs from the real heading when the rudder fails', () => {
    const headings = new Set();
    for (let seed = 1; seed <= 16; seed++) {
      const { game, fly } = table({ seed });
      game.correct('Camel', 'rudder', 'yes');
      const rolls = fly({ path: '6 R45 6 R45 6' }).match(/(?<=Rudder: )\d/g);
      expect(game.unit('Camel').pose.heading).toBe(90 + 45 * rolls.filter((roll) => roll >= 4).length);
      headings.add(game.unit('Camel').pose.heading);
    }
    expect(headings.size).toBe(3);
  });

  it('lands only on a runway, rearms while parked, and takes off', () => {
    const { game, fly } = table({ camel: { at: '10,44' } });
    game.correct('Camel', 'bombs', 0);
    expect(() => fly({ path: 'L45 12', land: true })).toThrow(/only on a runway/);
    expect(fly({ path: '15', land: true })).toContain('and lands');
    expect(fly({ stay: true })).toContain('rearmed');
    expect(fly({ path: '12', heading: 'north' })).toContain('takes off');
    expect(game.unit('Camel')).toMatchObject({ pose: { x: 25, y: 32 }, left: { bomb: 2 } });
  });
});

describe('attacks', () => {
  it('wait until every aircraft has flown', () => {
    const { fly, red } = table({ troops: [RIFLES], aircraft: [{ name: 'Pup', seat: 'Red' }] });
    fly({ path: '18' });
    expect(() => red('drop', { weapon: 'bomb', at: 'Rifles' })).toThrow(/Pup has yet to fly/);
  });

  it.each([
    ['hit 2', '5 models wholly under the marker and 0 partly'],
    ['0 6', '2 models wholly under the marker and 1 partly'],
    ['90 6', '0 models wholly under the marker and 1 partly'],
    ['90 8', 'Nobody is under the marker'],
  ])('drop along the path, and on %s find %s', (rolled, covered) => {
    const { fly, red } = table({ troops: [RIFLES] });
    fly({ path: '18' });
    expect(red('drop', { weapon: 'bomb', at: 'Rifles', rolled })).toContain(covered);
  });

  it('wait for a pistol shot when the guns do not bear', () => {
    const { game, fly } = table({ aircraft: [{ name: 'Albatros', seat: 'Blue', at: '22,25' }] });
    fly({ path: '12' });
    const [first] = choicesFor(game, game.game.waiting[0]);
    expect(first.label).toBe('Camel: Pistol at Albatros: 4+');
    expect(game.give('Red', first)).toContain('Pistol: 1 shot');
  });

  it('wait for a drop that could only scatter onto the enemy', () => {
    const { game, fly, red } = table({ troops: [{ ...RIFLES, at: '20,28' }] });
    fly({ path: '24' });
    expect(labels(game)).toEqual(['End turn', 'Camel: aim a bomb…']);
    expect(red('drop', { weapon: 'bomb', at: '20,20', rolled: '90 8' })).toContain('Under the marker: Rifles');
  });

  it.each([
    ['33,20', 'observer'],
    ['14,25', 'pilot'],
  ])('leave the drop to the man with no shot at an enemy at %s: the %s', (at, man) => {
    const { game, fly, red } = table({
      camel: { profile: 'Two-seater' },
      aircraft: [{ name: 'Albatros', seat: 'Blue', at }],
    });
    fly({ path: '20' });
    red('drop', { weapon: 'bomb', at: '20,20', rolled: 'hit misfire' });
    expect(game.unit('Camel').thisTurn.acted).toEqual([man]);
  });

  it('space the models by the size of their bases', () => {
    const { fly, red } = table({ troops: [RIFLES], options: { base: 2 } });
    fly({ path: '18' });
    const drop = red('drop', { weapon: 'bomb', at: 'Rifles', rolled: 'hit 2' });
    expect(drop).toContain('1 model wholly under the marker and 2 partly');
  });

  it('catch friends in the blast, and aim nowhere but below the path', () => {
    const { game, fly, red } = table({ troops: [RIFLES, { ...RIFLES, name: 'Tommies', seat: 'Red', at: '20,25' }] });
    fly({ path: '18' });
    expect(() => red('drop', { weapon: 'bomb', at: 'Dump' })).toThrow(/only at a point below its path/);
    expect(red('drop', { weapon: 'bomb', at: 'Rifles', rolled: '90 10' })).toContain('Under the marker: Tommies');
    expect(game.state.hits).toEqual({});
  });

  it('measure range and arc for themselves, and cannot see into a wood', () => {
    const troops = [
      { ...RIFLES, name: 'Ahead', at: '30,14' },
      { ...RIFLES, name: 'Abeam', at: '36,16' },
      { ...RIFLES, name: 'Hidden', at: '30,4' },
    ];
    const { fly, red } = table({ troops, camel: { at: '30,28', heading: 0 } });
    fly({ path: '12' });
    expect(() => red('strafe', { target: 'Abeam' })).toThrow(/90° off the nose/);
    expect(() => red('strafe', { target: 'Hidden' })).toThrow(/hidden from the air/);
    expect(() => red('strafe', { target: 'Ahead', range: 1 })).toThrow(/the bot measures/);
    expect(red('strafe', { target: 'Ahead', rolled: '1 1 1 1' })).toContain('Range 14″');
  });

  it('from the ground come unasked, unless the seat says otherwise', () => {
    const { game, fly } = table({ troops: [RIFLES] });
    fly({ path: '18' });
    expect(game.do('Red', 'done')).not.toContain('Fire from Rifles');
    expect(game.do('Blue', 'move', { confirm: true, unit: 'Rifles', to: '40,20' })).toContain('Rifles move 6″');
    expect(game.do('Blue', 'standing', { troops: 'auto' })).toMatch(/Fire from Rifles[\s\S]*Range 14″/);
    expect(game.game.waiting).toMatchObject([{ seat: 'Red', kind: 'fly' }]);
  });

  it('leave troops to the players in a ground war', () => {
    const { game, fly } = table({ troops: [RIFLES], options: { 'ground-war': true } });
    fly({ path: '30' });
    expect(game.do('Blue', 'move', { confirm: true, unit: 'Rifles', to: '60,20' })).toContain('Rifles move 40″');
    expect(game.do('Blue', 'losses', { unit: 'Rifles', models: 5 })).toContain('Rifles are destroyed');
  });
});

describe('the result', () => {
  const duel = (more = {}) => table({ aircraft: [{ name: 'Albatros', seat: 'Blue', at: '27,20' }], turns: 1, ...more });

  it('scores a kill at once, and crashes it at the start of its side’s turn', () => {
    const { game, fly, red } = duel();
    fly({ path: '12' });
    expect(red('dogfight', { target: 'Albatros', rolled: '6 1 1 1 6 6' })).toMatch(
      /Albatros crashes \d+″[\s\S]*Red wins by 3 to 0/,
    );
    expect(game.game.ending.result.winners).toEqual(['Red']);
  });

  it('goes to the side with more hits when points are level', () => {
    const { game, fly, red } = duel();
    fly({ path: '12' });
    red('dogfight', { target: 'Albatros', rolled: '6 1 1 1 1' });
    expect(fly({ path: '30' }, 'Blue')).toContain('hits decide: Red 1 and Blue 0');
    expect(game.game.ending.result.winners).toEqual(['Red']);
  });

  it('follows the umpire’s correction of the hits', () => {
    const { game, fly } = duel();
    fly({ path: '30' });
    game.correct('Albatros', 'side-hits', 2);
    expect(fly({ path: '30' }, 'Blue')).toContain('hits decide: Red 0 and Blue 2');
  });

  it('gives a campaign’s ace an aircraft', () => {
    const first = new Sandbox(tgw);
    first.do('Red', 'add', { name: 'Ball', kills: 5 });
    const forces = { aircraft: [{ name: 'Camel', seat: 'Red' }], troops: [RIFLES] };
    const next = new Sandbox(tgw, { scenario: scenario(forces), veterans: first.survivors() });
    expect(next.state.units[0]).toMatchObject({ name: 'Ball', kills: 5, ace: true });
  });

  it('can be left to standing orders', () => {
    const { game } = duel();
    const standing = () => tgw.map.standing.answer(game.table('Red'), game.game.waiting[0]);
    expect(standing()).toBeUndefined();
    game.do('Red', 'standing', { flying: 'auto' });
    game.answer(game.game.waiting[0], standing());
    expect(game.game.waiting).toMatchObject([{ seat: 'Red', kind: 'attack' }]);
    expect(standing()).toBeUndefined();
  });
});

describe('scenario files', () => {
  const pair = [
    { name: 'A', seat: 'Red' },
    { name: 'B', seat: 'Blue' },
  ];

  it.each([
    [{ aircraft: [pair[0]] }, 'Blue has no units'],
    [{ aircraft: [...pair, { name: 'C', seat: 'Red', profile: 'Zeppelin' }] }, 'no profile called'],
    [{ aircraft: [...pair, { name: 'C', seat: 'Red', at: 'A1', landed: true }] }, 'on a runway'],
    [{ aircraft: pair, troops: [{ ...RIFLES, weapon: 'Ray' }] }, 'no weapon called'],
    [{ aircraft: pair, first: 'Green' }, 'not one of the sides'],
    [{ aircraft: pair, table: { width: 90, depth: 90, unit: 'cm' } }, 'inches'],
  ])('refuses %j', (forces, why) => {
    expect(() => scenario(forces)).toThrow(why);
  });

  const crowd = (at) =>
    Array.from({ length: 6 }, (_, index) => ({
      name: `A${index}x`,
      seat: index % 2 ? 'Red' : 'Blue',
      profile: ['Scout', 'Fighter', 'Two-seater'][index % 3],
      at,
    }));

  it.each([
    ['a table too small to stay on', { table: { width: 6, depth: 6 }, aircraft: crowd('0,0') }],
    ['a long thin table', { table: { width: 500, depth: 6 }, aircraft: crowd('0,6') }],
    ['a crowded runway', { aircraft: crowd('30,44').map((each) => ({ ...each, landed: true })), troops: [RIFLES] }],
    ['a ground war', { options: { 'ground-war': true }, aircraft: [pair[0]], troops: [RIFLES] }],
  ])('plays %s to a result', (_what, forces) => {
    for (const player of ['bot', 'random'])
      expect(playout(tgw, { scenario: scenario({ turns: 2, ...forces }), player: () => player }).turns).toBeLessThan(3);
  });
});

describe('what a player is shown', () => {
  const isRing = ({ fill }) => fill === '#ffd23fb0';

  it('counts aileron hits on the map, since they add up', () => {
    const { game } = table();
    const alerts = [1, 2].map((hits) => {
      game.arrange((state) => Object.assign(state.units[0].harm, { ailerons: hits }));
      return tgw.map.scene(game.table(), true).shapes.flatMap(({ alert }) => alert ?? []);
    });
    expect(alerts).toEqual([['ailerons'], ['ailerons ×2']]);
  });

  it('says whose action a drop took', () => {
    const { fly, red } = table({ camel: { profile: 'Two-seater' }, troops: [RIFLES] });
    fly({ path: '12' });
    // The rifles are astern, so the pilot is the one with no shot to give up.
    expect(red('drop', { weapon: 'bomb', at: 'Rifles' })).toContain('1 bomb left, and its pilot has acted');
  });

  it('rings no other aircraft in the picture of a crash', () => {
    const aircraft = ['Albatros', 'Pfalz'].map((name, index) => ({ name, seat: 'Blue', at: `50,${20 + 2 * index}` }));
    const { game, fly, red } = table({ aircraft });
    fly({ path: '30' });
    red('dogfight', { target: 'Albatros', rolled: '6 1 1 1 6 6' });
    const { scene } = game.facts.findLast(({ report }) => /^Albatros crashes \d/.test(report.headline)).report;
    expect(scene.shapes.filter(({ short }) => short === 'PFA')).toHaveLength(1);
    expect(scene.shapes.filter(isRing)).toEqual([]);
    expect(tgw.map.scene(game.table(), true).shapes.filter(isRing)).toHaveLength(1);
  });
});

it('names the crewman on a two-seater’s attack buttons', () => {
  const { game, fly } = table({
    camel: { profile: 'Two-seater', bombs: 0 },
    aircraft: [
      { name: 'Pfalz', seat: 'Blue', at: '27,20' },
      { name: 'Fokker', seat: 'Blue', at: '12,22' },
    ],
  });
  fly({ aircraft: 'Camel', path: '12' });
  expect(labels(game)).toContain('Camel’s pilot fires at Pfalz: 4+');
  expect(labels(game)).toContain('Camel’s observer fires at Fokker: 5+');
});

it.each([
  [5, true],
  [47, false],
])('suggests rearming only on its own side’s half: a runway %i″ from home', (x, suggested) => {
  const terrain = [{ kind: 'runway', line: [`${x + 8},20`, `${x + 22},20`], width: 4 }];
  const { game } = table({ camel: { at: `${x},20` }, table: { ...FILE.table, terrain } });
  game.correct('Camel', 'bombs', 0);
  expect(labels(game).includes('Land to rearm')).toBe(suggested);
});
