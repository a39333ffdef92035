import { expect, test } from 'vitest';
import { seatViewer } from '../../../src/engine/facts.ts';
import { turnReport } from '../../../src/engine/views/status.ts';
import { awi } from '../../../src/rules/awi/index.ts';
import { SIDE_COLOURS } from '../../../src/tabletop/counters.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { playByTaps, tap } from '../../support/taps.ts';
import { battle, go, roll } from './battles.ts';

test.each([
  ['skirmish', false],
  ['skirmish', true],
  ['brigade-action', false],
])('%s is played to its end by taps', { timeout: 60_000 }, (name, ahead) => {
  const pressed = playByTaps(awi, { seed: 1, scenario: scenarioOf(awi, name), options: { 'roll-ahead': ahead } });
  expect(pressed).toEqual(expect.arrayContaining([expect.stringMatching(/^(Left|Right|Shorter) \d/)]));
});

test('a move is nudged within its allowance, and keeps the facing that was chosen', () => {
  const game = battle();
  roll(game);
  const ahead = tap(game, 'Red', 'Move or turn…');
  expect(ahead).toContain('leaving 2 actions');
  expect(ahead).not.toContain('[Further');
  for (const label of ['Face east', 'Shorter 3″', 'Further 0.5″', 'Confirm']) tap(game, 'Red', label);
  expect(game.unit('Line').at).toEqual({ x: 20, y: 26.5, heading: 90 });
});

test('ranked orders are put together from menus', () => {
  const game = battle({ places: [{ name: 'Mill', at: '30,30' }] });
  for (const label of ['Give ranked orders…', 'Leave out 3, fire', 'Then hold', 'Advance to Mill', '→ 3″', 'Line'])
    tap(game, 'Red', label);
  tap(game, 'Red', 'Keep as standing orders');
  expect(game.table('Red').standing(game.unit('Line')).plan).toMatchObject({
    ranks: ['reform', 'advance', 'hold'],
    to: { x: 33, y: 30 },
  });
  expect(game.table('Red').standing(game.unit('Reserve')).plan).toBeUndefined();
});

test('a move that a friend stops names the friend', () => {
  const game = battle({ more: [{ name: 'Rifles', seat: 'Red', quality: 3, at: '20,25' }] });
  roll(game);
  const preview = go(game, { to: '20,25.5', confirm: undefined });
  expect(preview).toContain('halts short of Rifles');
  expect(preview).not.toContain('a move is 6″');
});

test('a charge says what it gives up, before and after', () => {
  const game = battle({ line: { quality: 3 }, guards: { at: '20,24' } });
  roll(game);
  expect(game.do('Red', 'charge', { unit: 'Line', target: 'Guards' })).toContain('gives up 1 action');
  expect(tap(game, 'Red', 'Confirm')).toContain('gives up 1 action');
});

test('a second charger’s odds leave out the melees that the first has won', () => {
  const more = [{ name: 'Second', seat: 'Red', quality: 4, at: '25,24', heading: 270 }];
  const options = { 'defensive-volley': false, 'charge-bonus': 0, 'flank-bonus': 0, 'tie-dp': 0 };
  const game = battle({ guards: { at: '20,24' }, more, options });
  roll(game);
  game.do('Red', 'charge', { unit: 'Line', target: 'Guards', confirm: true });
  game.do('Red', 'activate', { unit: 'Second', rolled: '1 1 1 1 1 1' });
  // Each even melee is won 15 times in 36, so the second is fought 21 times in 36.
  expect(game.do('Red', 'charge', { unit: 'Second', target: 'Guards' })).toMatch(
    /Line will fight first: 58\.3% .* 24\.3% /,
  );
});

test('ending a unit’s actions comes after every button that uses them', () => {
  const game = battle();
  roll(game);
  const buttons = turnReport(game, seatViewer('Red')).choices.filter(({ menu }) => !menu);
  expect(buttons.slice(-3).map(({ label }) => label)).toEqual([
    'Type a move…',
    'End its actions',
    'Let the bot finish my turn',
  ]);
});

test('ranked orders call a place by its name, and any other goal by its square', () => {
  const game = battle({ places: [{ name: 'Mill', at: '28,28' }] });
  tap(game, 'Red', 'Give ranked orders…');
  expect(tap(game, 'Red', 'Advance to Mill')).toContain('2: advance to Mill');
  expect(tap(game, 'Red', '→ 3″')).toContain('2: advance to F5');
});

test('two suggestions that come to one move have one number', () => {
  const game = battle({ places: [{ name: 'Mill', at: '20,18', objective: true }] });
  roll(game);
  const moves = game.choices().filter(({ label }) => /^(March|Advance) on/.test(label));
  expect(moves.map(({ input }) => input.to)).toEqual(['20,24', '20,24']);
  const { scene } = turnReport(game, seatViewer('Red'), game.game.waiting[0].id);
  expect(
    scene.shapes.filter(({ kind, text }) => kind === 'label' && /^\d$/.test(text)).map(({ text }) => text),
  ).toEqual(['1']);
});

test('a flag is its holder’s colour, in a preview too, and the score names what is held', () => {
  const places = [
    { name: 'Mill', at: '20,22', objective: true },
    { name: 'Inn', at: '20,7', objective: true },
  ];
  const flags = ({ scene }) => scene.shapes.filter(({ name }) => name === 'flag').map(({ fill }) => fill);
  const game = battle({ places });
  roll(game);
  expect(flags(turnReport(game, seatViewer('Red'), game.game.waiting[0].id))).toEqual(['#f2b705', SIDE_COLOURS.Blue]);
  go(game, { to: '20,24', confirm: undefined });
  expect(flags(game.consulted)).toEqual([SIDE_COLOURS.Red, SIDE_COLOURS.Blue]);
  go(game, { to: '20,24' });
  expect(game.do('Red', 'orders', { do: 'hold' })).toMatch(/Red: 3 points · Objectives held \(Mill\): 1 × 3/);
});
