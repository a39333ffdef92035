import { expect, it } from 'vitest';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { playByTaps, tap } from '../../support/taps.ts';

function table(camel = {}, more = {}) {
  const scenario = tgw.map.schema.parse({
    rules: 'tgw',
    title: 'Test',
    summary: 'A test',
    turns: 6,
    first: 'Red',
    sides: [
      { name: 'Red', edge: 'west' },
      { name: 'Blue', edge: 'east' },
    ],
    table: { width: 72, depth: 48, terrain: [{ kind: 'runway', line: ['20,44', '40,44'], width: 4 }] },
    aircraft: [{ name: 'Camel', seat: 'Red', at: '10,20', bombs: 2, ...camel }],
    targets: [{ name: 'Dump', seat: 'Blue', at: '20,22' }],
    ...more,
  });
  const game = new Sandbox(tgw, { scenario });
  const choose = (label) =>
    game.give(
      'Red',
      game.choices().find((choice) => choice.label === label),
    );
  return { game, choose };
}

it.each(['dogfight', 'trench-raid'])('plays %s to its end by taps alone', (name) => {
  const pressed = [1, 2].flatMap((seed) => playByTaps(tgw, { scenario: scenarioOf(tgw, name), seed })).join('\n');
  for (const nudge of [/^Left \d/m, /^Further/m, /^Add a turn/m, /^Head for/m]) expect(pressed).toMatch(nudge);
});

it('steers a flight, and says what its speed gives up', () => {
  const { game, choose } = table();
  choose('Steer…');
  for (let taps = 0; taps < 3; taps++) tap(game, 'Red', 'Further 3″');
  expect(tap(game, 'Red', 'Further 3″')).toContain('Gives up an exact drop');
  expect(tap(game, 'Red', 'Further 0.5″')).toContain('Gives up any drop');
  tap(game, 'Red', 'Add a turn at the end: left 45°');
  tap(game, 'Red', 'Confirm');
  expect(game.unit('Camel').pose).toEqual({ x: 34.5, y: 20, heading: 45 });
});

it('offers to land only where there is a runway', () => {
  const { game, choose } = table({ at: '10,44' });
  expect(game.do('Red', 'fly', { path: 'L45 12' })).not.toContain('[Land there]');
  choose('Steer…');
  expect(tap(game, 'Red', 'Land there')).toContain('Gives up its attacks');
  tap(game, 'Red', 'Confirm');
  expect(game.unit('Camel').where).toBe('landed');
});

it('aims a bomb along the path', () => {
  const { game, choose } = table();
  game.do('Red', 'fly', { path: '18', confirm: true });
  // A HIT is 2 faces in 6, and a misfire 1 in 6.
  expect(choose('Camel: aim a bomb…')).toMatch(/10″ along its path[\s\S]*27.8% to land on the mark.*16.7% to be a dud/);
  expect(tap(game, 'Red', 'Drop 3″ later')).toContain('13″ along its path');
  expect(game.unit('Camel').left.bomb).toBe(2);
  tap(game, 'Red', 'Confirm');
  expect(game.unit('Camel').left.bomb).toBe(1);
});

it('moves troops no further than their 6″', () => {
  const { game, choose } = table({}, { troops: [{ name: 'Rifles', seat: 'Red', at: '10,10' }] });
  choose('Move Rifles');
  tap(game, 'Red', '→ 3″');
  expect(tap(game, 'Red', 'Further 3″')).not.toContain('[Further');
  tap(game, 'Red', 'Face north');
  expect(tap(game, 'Red', 'Confirm')).toContain('Rifles move 6″');
  expect(game.unit('Rifles').pose).toEqual({ x: 16, y: 10, heading: 0 });
});

it('does not say that an evading aircraft lines up on what is behind it', () => {
  const { game } = table({ at: '30,20', bombs: 0 });
  game.arrange((state) => Object.assign(state.units[0], { evading: 'straight' }));
  expect(game.choices()[0].label).toMatch(/^Evade: straight on/);
});

it('keeps bots’ aircraft 3″ apart', () => {
  const game = new Sandbox(tgw, { scenario: scenarioOf(tgw, 'dogfight'), bots: 'all' });
  while (game.game.status !== 'ended') {
    game.answer(game.game.waiting[0], game.botAnswer(game.game.waiting[0]));
    const poses = game.state.units.filter(({ where }) => where === 'flying').map(({ pose }) => pose);
    for (const [index, one] of poses.entries())
      for (const other of poses.slice(0, index))
        expect(Math.hypot(one.x - other.x, one.y - other.y)).toBeGreaterThan(2.99);
  }
});

it('offers nowhere to head for to an aircraft that cannot turn', () => {
  const { game } = table();
  const labels = () => game.choices().map(({ label }) => label);
  expect(labels()).toContain('Head for Dump');
  game.arrange(({ units }) => {
    units.find(({ name }) => name === 'Camel').harm.evasion = 'straight-no-attacks';
  });
  expect(labels().join()).not.toContain('Head for');
});
