import { describe, expect, it } from 'vitest';
import { removeUnit } from '../../../src/engine/orders/corrections.ts';
import { waveThrough } from '../../../src/engine/orders/own-table.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { Sandbox, textOf } from '../../support/sandbox.ts';
import { endRound, G, OWL, skipTo, table } from './models.ts';
import { stacked } from './raids.ts';

const waits = (game) => game.game.waiting.map(({ seat, question }) => `${seat} to ${question}`).join();
const labels = (game) => game.choices().map(({ label }) => label);
const press = (game, seat, label, more = {}) => {
  const { command, input } = game.choices().find((choice) => choice.label === label);
  return game.give(seat, { command, input: { ...input, ...more } });
};

/** Two players and no umpire, with George's chit drawn, or Owl's. */
function drawn(name, settings, george, owl) {
  const game = table({ umpire: false, ...settings }, george, owl);
  game.do('Red', 'chit', name === 'only' ? {} : { rolled: name === 'George' ? '1' : '2' });
  return game;
}

describe('a round on the players’ own table', () => {
  it('asks about each JU88, draws each chit once, and ends once', () => {
    const game = table({ umpire: false }, {}, {});
    expect(waits(game)).toMatch(/^Blue to deploy Owl/);
    expect(() => game.do('Red', 'chit')).toThrow(/waiting for Blue to deploy/);
    expect(game.do('Blue', 'deploy', { rolled: '1 4 4 8 1' })).not.toMatch(/quick roll/);
    expect(game.do('Blue', 'chit', { rolled: '2' })).toMatch(/Owl moves next/);
    expect(() => game.do('Red', 'move')).toThrow(/chit is still in the cup/);
    expect(() => game.do('Red', 'chit')).toThrow(/waiting for Blue to fly Owl/);
    expect(() => game.done('Blue')).toThrow(/waiting for Blue to fly Owl/);
    expect(press(game, 'Blue', 'Straight on, nothing near')).toMatch(/George moves next/);
    game.do('Red', 'move');
    expect(() => game.done('Red')).toThrow(/what flak is within 3 hexes of George/);
    press(game, 'Red', 'No flak in range');
    expect(press(game, 'Red', 'End the round: coast reached')).toMatch(/Gremlin/);
    expect(() => game.done('Blue')).toThrow(/Red to draw the first chit/);
    expect(game.game.board.turn).toBe(2);
  });

  it('keeps the order: roll, guns, move, flak, guns, bombs', () => {
    const game = drawn('George');
    const tail = { gun: 'tail', bearing: 'astern', rolled: '6' };
    const flak = { range: 3, rolled: '1 1' };
    expect(() => game.do('Red', 'flak', flak)).toThrow(/to fly George/);
    expect(() => game.do('Red', 'bomb', { distance: 3 })).toThrow(/to fly George/);
    game.do('Red', 'fire', tail);
    expect(() => game.do('Red', 'change', { change: 'climb' })).toThrow(/rolls before that/);
    game.do('Red', 'move');
    expect(() => game.do('Red', 'fire', tail)).toThrow(/what flak/);
    game.do('Red', 'flak', flak);
    expect(() => game.do('Red', 'flak', flak)).toThrow(/all its flak at once/);
    game.do('Red', 'fire', tail);
    game.do('Red', 'aim');
    expect(() => game.do('Red', 'fire', { gun: 'front', bearing: 'ahead' })).toThrow(/moment has passed/);
    press(game, 'Red', 'Roll the sticks…', { distance: 3 });
    expect(() => game.do('Blue', 'chit')).toThrow(/score George’s bombs/);
    press(game, 'Red', 'Score them…', { factory: 1 });
    expect(game.unit('George').track).toMatchObject({ bombs: 'gone', photo: 'due' });
  });

  it('leaves the look and the dodge to the Lancaster, before the JU88 fires', () => {
    const game = drawn('Owl');
    game.arrange(({ units }) => Object.assign(units[0].track, { heading: 'E' }));
    expect(() => game.do('Red', 'spot', { bearing: 'astern' })).toThrow(/to fly Owl/);
    game.do('Blue', 'move', { flak: 'none', contact: true });
    expect(() => game.do('Blue', 'fire', { gun: 'cannon' })).toThrow(/Red to look out for Owl/);
    expect(() => game.do('Red', 'spot')).toThrow(/Say where Owl is/);
    press(game, 'Red', 'It is astern', { rolled: '4 3' });
    expect(() => game.do('Blue', 'fire', { gun: 'cannon' })).toThrow(/Red to dodge/);
    press(game, 'Red', 'Left, climb');
    expect(game.unit('George').track).toMatchObject({ heading: 'NE', height: 7 });
    expect(labels(game)).toEqual(['Draw a chit', 'Fire at George, ahead', 'Fire at George, astern']);
    expect(press(game, 'Blue', 'Fire at George, ahead')).toMatch(/upward cannon/);
  });

  it.each([
    ['stay', ['Fire at Owl, astern']],
    ['left', expect.arrayContaining(['Fire at Owl, astern-left', 'Fire at Owl, astern-right'])],
  ])('holds the guns to where the fighter was seen, until a dodge: %s', (way, shots) => {
    const game = drawn('Owl');
    game.do('Blue', 'move', { flak: 'none', contact: true });
    game.do('Red', 'spot', { bearing: 'astern', rolled: '4 3' });
    game.do('Red', 'dodge', { way });
    game.done('Blue');
    expect(labels(game).filter((label) => label.startsWith('Fire at'))).toEqual(shots);
  });

  it('fires every turret that bears, at a fighter that is in one hex only', () => {
    const game = drawn('George');
    expect(() => game.do('Red', 'fire', { gun: 'tail' })).toThrow(/Say where Owl is/);
    expect(press(game, 'Red', 'Fire at Owl, astern-left')).toMatch(/mid-upper turret[\s\S]*tail turret/);
    expect(() => game.do('Red', 'fire', { gun: 'front' })).toThrow(/This target is astern-left/);
    expect(() => game.do('Red', 'fire', { gun: 'front', bearing: 'ahead' })).toThrow(/so it is not ahead/);
    game.do('Red', 'move', { flak: 'none', contact: false });
    expect(() => game.do('Red', 'fire', { gun: 'front', bearing: 'ahead' })).toThrow(/moment has passed/);
  });

  it('flies on after an overshoot, and burns the fuel', () => {
    const game = drawn('George', {}, { speed: 4, height: 1 });
    game.do('Red', 'land', { rolled: '5' });
    expect(() => game.done('Red')).toThrow(/to fly George/);
    expect(game.do('Red', 'move')).toMatch(/5 burnt/);
  });

  it('burns the fuel of a landing: speed 4 and height 0', () => {
    const game = drawn('George', {}, { speed: 4, height: 1, fuel: 20 });
    game.do('Red', 'land', { rolled: '4' });
    expect(game.unit('George').log.fuel).toBe(16);
  });

  it.each([
    ['no flak', { flak: 'none' }],
    ['flak, which reaches out to sea', { flak: '3', rolled: '1 1' }],
    ['the button for a quiet move', undefined],
  ])('asks about the coast before the round ends, after %s', (_what, move) => {
    for (const reached of [true, false]) {
      const game = drawn('George', {}, {}, { speed: 8, height: 12 });
      if (move) game.do('Red', 'move', { ...move, 'lined-up': false });
      else press(game, 'Red', 'Straight on, nothing near');
      press(game, 'Blue', 'Straight on, nothing near');
      expect(() => game.done('Blue')).toThrow(/whether a Lancaster has reached the enemy coast/);
      const said = press(game, 'Red', `End the round: coast ${reached ? '' : 'not '}reached`);
      expect([game.state.coastReached, /Gremlin/.test(said), game.game.board.turn]).toEqual([reached, reached, 2]);
    }
  });

  it.each([
    ['coast:true', { coast: true }, false, true],
    ['coast:false', { coast: false }, false, false],
    ['bombs, whatever was said', { coast: false }, true, true],
  ])('does not ask about the coast after %s', (_what, move, bombs, reached) => {
    const game = drawn('George', {}, {}, { speed: 8, height: 12 });
    game.do('Red', 'move', { flak: 'none', 'lined-up': bombs, ...move });
    if (bombs) game.do('Red', 'score', { factory: 1 });
    press(game, 'Blue', 'Straight on, nothing near');
    expect([game.state.coastReached, game.game.board.turn]).toEqual([reached, 2]);
  });

  it.each([
    // Height 6: 11 less 8 is 3 cards, and 10 less 9 is 1.
    [0, '5 6 4 6', 0],
    // The engineer has 3, and his die comes first.
    [2, '2 5 6 4 6', 0],
    [2, '3, 5 6, 4 6', 2],
  ])('takes real dice for the flak of a move, with a leak of %i: %s', (leak, rolled, leakAfter) => {
    const game = drawn('George');
    game.arrange(({ units }) => Object.assign(units[0].log, { leak }));
    const move = (dice) => game.do('Red', 'move', { flak: '2 3', rolled: dice });
    expect(() => move(rolled.slice(0, -2))).toThrow(/Flak at range 3/);
    expect(() => move(`${rolled} 1`)).toThrow(/Too many dice/);
    move(rolled);
    expect(game.unit('George')).toMatchObject({ track: { cards: 4 }, log: { fuel: 202 - leak, leak: leakAfter } });
    const open = textOf(game.last.facts.flatMap(({ audience, report }) => (audience === 'everyone' ? report : [])));
    expect(open).toMatch(/Flak at range 2: 5 6.*Flak at range 3: 4 6/);
    expect(open).not.toMatch(/engineer/i);
  });

  it('fires real dice at the height to which a Lancaster has glided', () => {
    const game = drawn('George', {}, { speed: 4 });
    game.arrange(({ units }) => Object.assign(units[0].log, { fuel: 0 }));
    expect(game.do('Red', 'move', { flak: '3', rolled: '4 4' })).toMatch(/height 4[\s\S]*: 1 damage card/);
  });

  it.each([
    [200, 186],
    [5, 0],
  ])('burns speed 8 and height 6 from a JU88 that leaves with %i fuel', (fuel, left) => {
    const game = drawn('Owl', {}, {}, { speed: 8, height: 6, fuel });
    game.do('Blue', 'leave');
    expect(game.unit('Owl')).toMatchObject({ track: { status: 'refuelling' }, log: { fuel: left } });
    const told = game.last.facts.filter(({ report }) => report.headline.includes('burns'));
    expect(told.map(({ audience }) => audience)).toEqual([['Blue']]);
  });

  it('gives a JU88 no shot at a Lancaster that it is not next to', () => {
    const game = drawn('Owl');
    game.do('Red', 'add lancaster', { name: 'Peter', speed: 7, height: 6 });
    game.do('Blue', 'move', { flak: 'none', contact: true });
    press(game, 'Red', 'Not next to it');
    press(game, 'Red', 'Do not look');
    expect(labels(game)).toEqual(['Draw a chit', 'Fire at Peter, ahead']);
    expect(() => game.do('Blue', 'fire', { gun: 'cannon', target: 'George' })).toThrow(/not next to George/);
  });

  it('lets neither of two aircraft fire at the other once they are apart, until one has moved', () => {
    const game = drawn('Owl');
    const tail = { gun: 'tail', bearing: 'astern', rolled: '6' };
    game.do('Blue', 'move', { flak: 'none', contact: false });
    expect(labels(game).join()).not.toContain('Fire at');
    expect(() => game.do('Red', 'fire', tail)).toThrow(/George is not next to Owl/);
    game.do('Red', 'move', { flak: 'none', contact: true });
    expect(game.do('Red', 'fire', tail)).toMatch(/tail turret/);
  });

  it('keeps them apart into the next round, unless a bomb aimer may have shifted one', () => {
    const after = (rolled) => {
      const game = drawn('George');
      game.do('Red', 'move', { flak: 'none', contact: false });
      game.do('Red', 'aim', { rolled });
      endRound(game);
      return () => skipTo(game, 'Blue', 'fly').do('Blue', 'fire', { gun: 'cannon', rolled: '6 6' });
    };
    expect(after('6')).toThrow(/Owl is not next to George/);
    expect(after('1')()).toMatch(/does no damage/);
  });

  it('scores no bombs until it is told where they fell', () => {
    const game = drawn('George');
    game.do('Red', 'move', { flak: 'none' });
    expect(() => game.do('Red', 'score')).toThrow(/how many sticks/);
    expect(game.do('Red', 'score', { factory: 0 })).toMatch(/7 in open country/);
  });

  it.each([
    [{}, undefined],
    [{ turns: 0 }, 'E'],
  ])('keeps a heading only if the move is known to be straight: %j', (move, heading) => {
    const game = drawn('George');
    game.arrange(({ units }) => Object.assign(units[0].track, { heading: 'E' }));
    game.do('Red', 'move', move);
    expect(game.unit('George').track.heading).toBe(heading);
  });

  it('burns the fuel of a move that is waved through, and skips the go of an aircraft that is removed', () => {
    const game = drawn('George');
    game.change({ user: 'Blue' }, waveThrough);
    expect(waits(game), 'Red would lose its roll and guns, so is asked').toMatch(/to fly George/);
    game.change({ user: 'Red' }, waveThrough);
    expect(waits(game)).toMatch(/what flak/);
    expect(game.unit('George').log.fuel).toBe(202);
    game.change({ user: 'Red' }, (session) => removeUnit(session, 'George'));
    expect(waits(game)).toBe('Red to draw the first chit');
  });

  it('lets a lone player move in any order, round after round', () => {
    const game = new Sandbox(bomber, { umpire: false, seats: ['Red'], decks: stacked() });
    expect(labels(game)).toEqual(['Add a Lancaster…', 'Add a JU88…']);
    game.game = { ...game.game, host: 'Red' };
    game.do('Red', 'add lancaster', { name: 'Apple; Beer', speed: 6, height: 4 });
    for (const aircraft of ['Beer', 'Apple', 'Apple', 'Beer']) game.do('Red', 'move', { aircraft });
    expect([game.game.board.turn, ...game.state.units.map(({ log }) => log.fuel)]).toEqual([2, 195, 195]);
  });

  it('takes up a kept game at the aircraft whose chit was drawn', () => {
    const game = table();
    game.arrange((state) => {
      state.agenda = [];
      state.units[0].track.go.moved = true;
      state.units[1].track.go.drawn = true;
    });
    expect(() => game.do('Red', 'move', G)).toThrow(/moment has passed/);
    expect(game.do('Blue', 'move', OWL)).toMatch(/Owl flies 8/);
  });
});

describe('what a player claims', () => {
  it.each([
    [{ heading: 'W' }, /3 turns of 60°, and this move allows 2/],
    [{ heading: 'SW', turns: 1 }, /cannot leave it heading SW/],
    [{ heading: 'E', turns: 1 }, /cannot leave it heading E/],
    [{ hexes: 5 }, /not below speed 6/],
    [{ hexes: 8 }, /flies 7 hexes/],
    [{ flak: '3 4' }, /only 3 hexes/],
    [{ flak: 'nnoe' }, /or none/],
  ])('of a move east at speed 7: %j', (input, why) => {
    const game = drawn('George');
    game.arrange(({ units }) => Object.assign(units[0].track, { heading: 'E' }));
    expect(() => game.do('Red', 'move', input)).toThrow(why);
    expect(game.do('Red', 'move', { heading: 'SW' })).toMatch(/heading SW/);
  });

  it('of a heading needs the turns if the last is not known, and holds on the photo run', () => {
    const game = drawn('George');
    expect(() => game.do('Red', 'move', { heading: 'W' })).toThrow(/give turns: too/);
    game.arrange(({ units }) => Object.assign(units[0].track, { heading: 'E', photo: 'due' }));
    expect(() => game.do('Red', 'move', { heading: 'NE' })).toThrow(/straight and level/);
  });

  it.each([
    ['9 9 9 9 9 9 9', /total 26, and these total 63/],
    ['4 3 3 3 4 5 5', /total 27/],
    ['2 3 3 4 4 5 5', /cannot have the lowest/],
  ])('of a crew: %s', (crew, why) => expect(() => table({}, { crew })).toThrow(why));

  it.each([
    [11, /what flak/],
    [12, /draw the next chit/],
  ])('about flak is wanted only while 2D6 can beat the height: %i', (height, next) => {
    const game = drawn('Owl', {}, {}, { speed: 8, height });
    game.do('Blue', 'move');
    expect(waits(game)).toMatch(next);
  });

  it.each([
    [4, false],
    [5, true],
    [7, true],
    [8, false],
  ])('a Lancaster at height 6 is asked about a JU88 at height %i: %s', (height, asked) => {
    const game = drawn('Owl', {}, {}, { speed: 8, height });
    game.do('Blue', 'move', { flak: 'none' });
    expect(game.game.waiting[0].kind === 'spot').toBe(asked);
  });
});
