import { goOf } from '../../../src/rules/bomber/go.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { stacked } from './raids.ts';

export const G = { aircraft: 'George' };
export const OWL = { aircraft: 'Owl' };

/** Red's Lancaster and Blue's JU88, on the players' own table. */
export function table({ damage, gremlin, ...settings } = {}, george = {}, owl = { speed: 8, height: 6 }) {
  const game = new Sandbox(bomber, { decks: stacked(damage, gremlin), ...settings });
  game.do('Red', 'add lancaster', { name: 'George', speed: 7, height: 6, crew: '4 3 2 3 4 5 5', ...george });
  game.do('Blue', 'add ju88', { name: 'Owl', crew: '4 3 2', ...owl });
  return game;
}

const goOnFrom = (game, agenda) =>
  game.arrange((state, session) => {
    state.agenda = agenda;
    session.advance();
  });

/** Goes straight to a step of the go of a seat's first aircraft, for a test of one rule. */
export function skipTo(game, seat, step) {
  const aircraft = game.state.units.find((unit) => unit.seat === seat);
  goOnFrom(game, [...goOf(aircraft, step), { kind: 'chit' }]);
  return game;
}

export const endRound = (game) => goOnFrom(game, [{ kind: 'gremlin' }, { kind: 'next-round' }]);

/** Deals George so many damage cards, by flak at range 0 and height 6. */
export const hit = (game, cards = 1) =>
  skipTo(game, 'Red', 'flak').do('umpire', 'flak', { ...G, range: 0, rolled: `6 ${cards}` });
