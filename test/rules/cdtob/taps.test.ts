import { expect, test } from 'vitest';
import { seatViewer } from '../../../src/engine/facts.ts';
import { turnReport } from '../../../src/engine/views/status.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { quick } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { playByTaps, tap } from '../../support/taps.ts';
import { blue, open, plane, red, send, strike, when } from './tables.ts';

test.each([
  ['tank-hunt', false],
  ['column', false],
  ['column', true],
])('%s is played to its end by taps', { timeout: 60_000 }, (name, groundFire) => {
  const pressed = playByTaps(cdtob, {
    seed: 1,
    scenario: scenarioOf(cdtob, name),
    options: { 'ground-fire': groundFire },
  });
  expect(pressed).toEqual(expect.arrayContaining([expect.stringMatching(/^[←→↑↓]/)]));
});

const raid = { aircraft: [plane('Stuka')], companies: [red('Rifles', '30,24')] };

test('a target point is nudged, and an alternative only as far as the rule allows', () => {
  const game = open(raid);
  for (const label of ['Red Rifles', '→ 3″', '↑ 0.5″', 'Confirm']) tap(game, 'Blue', label);
  expect(game.unit('Stuka').sortie.at).toEqual({ x: 33, y: 23.5 });
  const atTheLimit = game.do('Red', 'divert', { at: '57,23.5' });
  expect(atTheLimit).toContain('[← 0.5″]');
  expect(atTheLimit).not.toContain('[→');
});

test('a company is steered, and told of the goal that it gives up', () => {
  const game = open({
    aircraft: [plane('Stuka')],
    companies: [red('Rifles', '30,24'), blue('Tanks', '10,24', { speed: 9, goal: '60,24' })],
  });
  tap(game, 'Blue', 'Tanks');
  expect(tap(game, 'Blue', 'Shorter 3″')).toContain('gives up its goal');
  tap(game, 'Blue', 'Confirm');
  expect(game.unit('Tanks').at).toMatchObject({ x: 16, y: 24 });
});

test('odds on several stands say so', () => {
  const game = open({ ...raid, companies: [red('One', '30,24'), red('Two', '30.5,24')] });
  // Each is hit on 7 or less: 1 − 0.3².
  expect(game.choices()[0].label).toContain('91% to hit any of 2');
  expect(send(game, '30,24', { confirm: undefined })).toContain('91.0% to hit at least one of these 2 stands');
});

test('a hit’s result names its stand, its modifier and what it needed', () => {
  const { text } = when(/Result/, (seed) => ({ text: strike(raid, 'Rifles', {}, { seed }) }));
  expect(text).toMatch(/Result on Rifles: \d+ \(/);
  const needed = cdtob.defaults['regular-eliminated'];
  expect(quick(cdtob, 'hit', { penetration: 7, armour: 4, rolled: `${needed - 3}` })).toContain(
    `+3 for penetration against armour, eliminated on ${needed}+`,
  );
});

test('the question names the patrol that keeps targets off the menu', () => {
  const game = open({ ...raid, aircraft: [plane('Stuka'), plane('La-5', 'Red')] });
  send(game, '60,24', {}, 'Red');
  expect(game.game.waiting[0].question).toBe('pick a target point for Stuka, outside the patrol of La-5');
});

test('a plural name takes a plural verb', () => {
  const game = open({ ...raid, aircraft: [plane('Dive bombers', 'Blue', 'Stuka')] });
  expect(send(game, '50,24')).toContain('bombers mark their target point');
  expect(game.do('Red', 'divert', { at: '50,24', confirm: true })).toContain('bombers find nothing that they can hurt');
});

test('giving up a patrol is previewed and comes last, though a bot still chooses it', () => {
  const game = open({ ...raid, aircraft: [plane('Spitfire')] });
  expect(game.botAnswer(game.game.waiting[0]).input.mission).toBe('strafe');
  const buttons = turnReport(game, seatViewer('Blue')).choices.filter(({ menu }) => !menu);
  expect(buttons.slice(-3).map(({ label }) => label)).toEqual(['Type a point…', 'Strafe instead', 'Go home']);
  const [strafe, home] = buttons.slice(-2);
  expect(game.give('Blue', strafe)).toMatch(/gives up patrolling.*\[Confirm/s);
  expect(game.give('Blue', home)).toMatch(/nothing more this turn.*\[Confirm/s);
});
