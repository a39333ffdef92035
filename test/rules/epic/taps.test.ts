import { expect, it } from 'vitest';
import { epic } from '../../../src/rules/epic/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { playByTaps, tap } from '../../support/taps.ts';
import { go, menagerie, RUN, run, SURE, underWay } from './fixtures.ts';

it.each([
  ['interception', scenarioOf(epic, 'interception')],
  ['air-assault', scenarioOf(epic, 'air-assault')],
  ['every kind of unit', menagerie],
])('plays %s to its end by taps alone', (_name, scenario) => {
  const pressed = [1, 2, 3].flatMap((seed) => playByTaps(epic, { scenario, seed })).join('\n');
  for (const nudge of [/^Steer/m, /^(Left|Right) \d/m, /^Head for/m]) expect(pressed).toMatch(nudge);
});

it('fires at the enemy that a Thruster is sent to, unless it is told to hold fire', () => {
  const game = run('advance');
  expect(game.do('Blue', 'go', { unit: 'Kite', to: 'Post' })).toContain('Fires at Post');
  expect(tap(game, 'Blue', 'Hold fire')).toContain('Gives up a shot at Post');
  expect(go(game, { unit: 'Kite', to: 'Post' })).toContain('Kite fires at Post: destroyed');
});

it('picks the height, the target and the moment by taps', () => {
  const game = run('advance');
  game.do('Blue', 'go', { unit: 'Kite', path: '60' });
  tap(game, 'Blue', 'End low');
  expect(tap(game, 'Blue', 'Dive 10 cm later')).toContain('Goes low after 10 cm');
  // Low, its gun needs a 2, and reaches only 25 cm.
  tap(game, 'Blue', 'Fire at Post: 83.3% to kill');
  expect(tap(game, 'Blue', 'Fire 1 cm later')).toContain('Fires at Post after 57 cm');
  expect(game.consulted.choices.map(({ label }) => label)).not.toContain('Fire 10 cm earlier');
});

it('says that odds against a detachment are of at least one model', () => {
  const game = run('advance', {}, [RUN[0], ['Red', 'Post', 'Post', '80,50', { models: 4 }]]);
  expect(game.do('Blue', 'go', { unit: 'Kite', target: 'Post' })).toContain('100.0% to kill at least 1 of 4');
});

it('says that a charge gives up the unit’s fire', () => {
  const game = underWay(RUN, { Blue: 'Kite = charge' }, SURE);
  expect(game.do('Blue', 'go', { unit: 'Kite' })).toContain('Gives up its fire, being on Charge, and makes no contact');
});

it('tells the table once that a side’s orders are sealed, however often they change', () => {
  const game = new Sandbox(epic, { scenario: scenarioOf(epic, 'interception') });
  const before = game.facts.length;
  game.do('Blue', 'order', { unit: 'Kestrel', order: 'charge' });
  game.do('Blue', 'ready', { confirm: true });
  game.do('Blue', 'order', { unit: 'Kestrel', order: 'advance' });
  game.do('Blue', 'ready', { confirm: true });
  const told = game.facts.slice(before).filter(({ audience }) => audience === 'everyone');
  expect(told.map(({ report }) => report.headline)).toEqual(['Blue has sealed orders for turn 1']);
});

it('does not test a supply dump’s morale', () => {
  const game = run('advance', {}, [...RUN, ['Red', 'Dump', 'Supply dump', '190,90', { models: 2 }]]);
  game.do('Red', 'casualties', { unit: 'Dump', models: 1 });
  game.do('Red', 'pass');
  const told = go(game, { unit: 'Kite', path: 'L30 50' });
  expect(told).toContain('Turn 2');
  expect(told).not.toMatch(/Morale/);
});

it('warns that a defender which may fall back would move before its attacker', () => {
  const units = [
    ['Blue', 'Kite', 'Interceptor', '0,50', { models: 2 }],
    ['Red', 'Viper', 'Interceptor', '30,50', { models: 2 }],
  ];
  const fights = Array.from({ length: 12 }, (_, seed) => {
    const game = underWay(units, { Blue: 'Kite = charge', Red: 'Viper = advance' }, { ...SURE, seed });
    return go(game, { unit: 'Kite', charge: 'Viper' });
  });
  const mauled = fights.filter((told) => told.includes('Viper loses 1 model'));
  expect(mauled.length).toBeGreaterThan(0);
  for (const told of mauled) expect(told).toContain('Kite must move before Viper, unless Viper falls back');
});
