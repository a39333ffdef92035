import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

export const battery = { name: 'Corps guns', link: 'dedicated' };
export const file = ({ terrain = [], places = [], blue = {}, ...more }) => ({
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
export const plane = (name, seat = 'Blue', type = name) => ({ name, seat, type, arrives: 10 });
export const red = (name, at, more) => ({ name, seat: 'Red', at, ...more });
export const blue = (name, at, more) => ({ name, seat: 'Blue', at, ...more });

export const open = (parts, settings) =>
  new Sandbox(cdtob, { scenario: cdtob.map.schema.parse(file(parts)), ...settings });
export const send = (game, at, more, seat = 'Blue') => game.do(seat, 'send', { at, confirm: true, ...more });
export const divert = (game, at, seat = 'Red') => game.do(seat, 'divert', { at, confirm: true });
export const march = (game, seat, unit, to) => game.do(seat, 'move', { unit, to, confirm: true });
export const waiting = ({ game }) => game.waiting.map(({ seat, kind }) => `${seat} ${kind}`).join();

/** Both points are the same, so that the redirection roll cannot matter. */
export function strike(parts, at, more, settings) {
  const game = open(parts, settings);
  send(game, at, more);
  return divert(game, at);
}

/** The first seed on which the dice fall as a test needs. */
export function when(pattern, play) {
  for (let seed = 1; seed <= 100; seed++) {
    const played = play(seed);
    if (pattern.test(played.text)) return played;
  }
  throw new Error(`Never happened: ${pattern}`);
}
