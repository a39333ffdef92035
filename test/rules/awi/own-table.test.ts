import { describe, expect, test } from 'vitest';
import { awi } from '../../../src/rules/awi/index.ts';
import { quick, Sandbox } from '../../support/sandbox.ts';
import { tap } from '../../support/taps.ts';

function table(line = {}, options = {}) {
  const game = new Sandbox(awi, { options });
  game.do('Red', 'add', { name: 'Line', quality: 3, ...line });
  game.do('Red', 'add', { name: 'Militia', quality: 2 });
  game.do('Blue', 'add', { name: 'Guards; Jägers', quality: 4 });
  return game;
}
const roll = (game, rolled, more = {}) => game.do('Red', 'activate', { unit: 'Line', rolled, ...more });
const spend = (game, action, more = {}) => game.do('Red', 'spend', { unit: 'Line', action, ...more });
const labels = (game) => game.choices().map(({ label }) => label);
/** What the prompt offers the unit that has rolled. */
const buttons = (game) => labels(game).filter((label) => !/^(Roll for|Wave|Greene joins)/.test(label));
const FROZEN = '1 5 5 5 5 6';
const fallBack = (game) => game.do('Red', 'retired', { outcome: 'fell-back' });
function endRedsGo(game) {
  game.do('Red', 'activate', { unit: 'Militia', rolled: FROZEN });
  return game.done('Red');
}
function playBluesGo(game) {
  for (const unit of ['Guards', 'Jägers']) game.do('Blue', 'activate', { unit, rolled: FROZEN });
  return game.done('Blue');
}
const led = (line) => {
  const game = table(line);
  game.do('Red', 'add-leader', { name: 'Greene', with: 'Line' });
  return game;
};

describe('a quick activation', () => {
  test.each([
    [{ quality: 3, rolled: '1 4 4 5 5 5' }, 'gets 1 action'],
    [{ quality: 3, rolled: '1 3 4 5 5 6' }, 'gets 1 action'],
    [{ quality: 3, rolled: '1 2 3 4 6 6' }, 'gets 2 actions'],
    [{ quality: 3, rolled: '1 2 3 3 3 4' }, 'gets 2 actions'],
    [{ quality: 3, rolled: '1 2 3 3 3 3' }, 'gets 3 actions'],
    [{ quality: 3, leader: true, rolled: '1 2 3 3 3 3' }, 'gets 4 actions'],
    [{ quality: 5, disruption: 1, rolled: '1 1 1 1 1' }, 'gets 2 actions'],
    [{ quality: 3, rolled: '4 4 4 5 5 5' }, 'gets only a free shot'],
    [{ quality: 3, rolled: '1 2 3 6 6 6' }, 'is frozen'],
    [{ quality: 3, rolled: '1 4 4 4 6 6' }, 'is frozen'],
    [{ quality: 3, 'enemy-close': true, rolled: '1 4 4 4 6 6' }, 'retires'],
    [{ quality: 3, disruption: 5, rolled: '6' }, 'retires'],
    [{ quality: 5, disruption: 6, leader: true, rolled: '6' }, 'is destroyed'],
    [{ quality: 3, disruption: 6, rolled: '3' }, 'gets 1 action'],
    [{ quality: 3, disruption: 5, 'die-per-two': true, rolled: '1 1 1 4' }, 'gets 2 actions'],
    [{ quality: 3, disruption: 2, gentle: true, rolled: '1 6 6 6' }, 'gets 1 action'],
    [{ quality: 3, disruption: 3, gentle: true, rolled: '1 6 6' }, 'retires'],
  ])('%o', (input, outcome) => {
    expect(quick(awi, 'activate', input).split('\n')[0]).toContain(`The unit ${outcome}`);
  });

  test('needs a quality', () => expect(() => quick(awi, 'activate')).toThrow('quality:'));
});

describe('a named unit', () => {
  test('rolls a pool that remembers its DP, once a turn, for its own seat', () => {
    const game = table();
    game.do('Red', 'disrupt', { unit: 'Line', points: 2 });
    expect(() => roll(game, '1 1 1 1 1 1', { disruption: 0 })).toThrow('disruption as 2');
    expect(() => roll(game, '1 1 1 1', { gentle: true })).toThrow('whole game');
    expect(() => game.do('Blue', 'activate', { unit: 'Line' })).toThrow('belongs to Red');
    expect(roll(game, '1 1 1 1')).toContain('4 dice (2 fewer for 2 DP)');
    expect(buttons(game)).toEqual(['Move', 'Shoot…', 'Charge (2 actions)…', 'Rally']);
    expect(() => roll(game, '1 1 1 1')).toThrow('already rolled');
    endRedsGo(game);
    playBluesGo(game);
    expect(() => spend(game, 'move')).toThrow('has not rolled');
  });

  test('stops at 6 DP, and is then destroyed by a six', () => {
    const game = table({ disruption: 5 });
    expect(game.do('Red', 'disrupt', { unit: 'Line', points: 3 })).toContain('now has 6 DP');
    roll(game, '6');
    expect(endRedsGo(game)).toContain('Red has lost 1 of 2 units');
    playBluesGo(game);
    expect(() => roll(game, '1')).toThrow('has been destroyed');
  });

  test('can only shoot until it reforms', () => {
    const game = table({ disruption: 1, disordered: true });
    roll(game, '1 1 1 4 4');
    expect(buttons(game)).toEqual(['Shoot…', 'Reform']);
    expect(() => spend(game, 'rally')).toThrow('disordered');
    spend(game, 'reform');
    expect(spend(game, 'rally')).toContain('rallies to 0 DP');
    expect(() => spend(game, 'move')).toThrow('no actions left');
  });

  test('rallies once with an enemy close, and more often without', () => {
    const game = led({ disruption: 3 });
    roll(game, '1 1 1', { 'enemy-close': true });
    spend(game, 'rally');
    expect(() => spend(game, 'rally')).toThrow('rallied once');
    expect(() => spend(game, 'rally', { 'enemy-close': false })).toThrow('enemy-close as true');
    spend(game, 'move');
    expect(spend(game, 'rally', { 'enemy-close': false })).toContain('1 DP');
  });

  test('pays two actions to charge up to quality 3, and a charge ends its activation', () => {
    const game = table();
    roll(game, '1 4 4 4 4 4');
    expect(() => spend(game, 'charge')).toThrow('needs two actions');
    const elite = table({ quality: 4 });
    roll(elite, '1 1 1 1 1 1');
    spend(elite, 'move');
    spend(elite, 'charge');
    expect(buttons(elite)).toEqual([]);
  });

  test('has only its free shot on no passes and no sixes', () => {
    const game = table({ disordered: true });
    roll(game, '4 4 4 5 5 5');
    expect(buttons(game)).toEqual(['Shoot…']);
  });

  test('cannot save actions past the next unit’s roll, unless the side rolls ahead', () => {
    for (const ahead of [false, true]) {
      const game = table({}, { 'roll-ahead': ahead });
      roll(game, '1 1 1 4 4 4');
      const next = game.do('Red', 'activate', { unit: 'Militia', rolled: '1 3 3 3 3 3' });
      expect(next.includes('Line gives up 2 actions')).toBe(!ahead);
      expect(game.unit('Line').allowance?.actions).toBe(ahead ? 2 : undefined);
    }
  });

  test('is followed by the next unit of its own brigade, and the last by the end of the turn', () => {
    const game = table({ brigade: 'First' });
    game.do('Red', 'add', { name: 'Rifles', quality: 4, brigade: 'first' });
    roll(game, FROZEN);
    expect(labels(game)[0]).toBe('Roll for Rifles');
    game.do('Red', 'activate', { unit: 'Rifles', rolled: FROZEN });
    expect(labels(game)[0]).toBe('Roll for Militia');
    game.do('Red', 'activate', { rolled: FROZEN });
    expect(labels(game)).toEqual(['End Red’s turn']);
  });

  test.each([
    ['always', 0, 'retires'],
    ['never', 5, 'is frozen'],
  ])('with retire:%s', (retire, disruption, outcome) => {
    expect(roll(table({ disruption }, { retire }), '6 '.repeat(6 - disruption))).toContain(`Line ${outcome}`);
  });

  test('may retire through friends, be blocked, or leave the table', () => {
    const retiring = (outcome, through) => {
      const game = table({ disruption: 4 });
      expect(() => game.do('Red', 'retired', { unit: 'Line', outcome, through })).toThrow('no retirement');
      roll(game, '6 4');
      game.do('Red', 'retired', { unit: 'Line', outcome, through });
      return game;
    };
    expect(retiring('blocked').unit('Line').disruption).toBe(5);
    expect(retiring('off-table').unit('Line').lost).toBe(true);
    expect(retiring('through-friends', 'Militia').unit('Militia').disordered).toBe(true);
  });
});

describe('a leader', () => {
  test('keeps his action on a tie, but cannot shoot with it', () => {
    const game = led();
    expect(() => roll(game, '1 4 4 4 4 6', { leader: false })).toThrow('has a leader');
    roll(game, '1 4 4 4 4 6');
    expect(buttons(game)).toEqual(['Move']);
    expect(() => spend(game, 'shoot')).toThrow('cannot be used to shoot');
  });

  test('pays first, so that the unit’s own action is left for a shot, and helps to pay for a charge', () => {
    const game = led();
    roll(game, '1 4 4 4 4 4');
    expect(buttons(game)).toContain('Charge (2 actions)…');
    spend(game, 'move');
    expect(buttons(game)).toEqual(['Move', 'Shoot…']);
  });

  test('can only rally or reform a unit that has retired', () => {
    const game = led({ disruption: 5 });
    roll(game, '6');
    fallBack(game);
    expect(buttons(game)).toEqual(['Rally']);
  });

  test('counts towards the one rally with an enemy close', () => {
    const game = led({ disruption: 5 });
    roll(game, '1', { 'enemy-close': true });
    spend(game, 'rally');
    expect(buttons(game)).not.toContain('Rally');
  });

  test('serves one unit a turn, alone, and is freed when it is removed', () => {
    const game = led();
    expect(() => game.do('Red', 'add-leader', { name: 'Gates', with: 'Line' })).toThrow('only one leader');
    roll(game, '1 4 4 4 4 4');
    const attach = () => game.do('Red', 'attach', { leader: 'Greene', unit: 'Militia' });
    expect(attach).toThrow('next turn');
    endRedsGo(game);
    expect(attach()).toContain('Greene joins Militia');
    game.remove('Militia');
    expect(game.unit('Greene').with).toBeNull();
  });
});

describe('our house combat', () => {
  test('a charge, the volley that meets it and the melee all go by button', () => {
    const game = table();
    roll(game, '1 1 1 1 1 1');
    spend(game, 'charge');
    endRedsGo(game);
    tap(game, 'Red', 'Jägers');
    expect(tap(game, 'Blue', 'Fire at the charge')).toMatch(
      /Jägers fire at Line as it charges.*Line: \+3 quality.*\+1 charging\nJägers: \+4 quality/s,
    );
  });

  const fire = (game, more) =>
    game.do('Red', 'shoot', { unit: 'Line', target: 'Guards', range: 6, cover: false, rolled: '5 6', ...more });

  test('a volley costs one action, whether or not the button was pressed first', () => {
    const game = table();
    roll(game, '1 1 1 4 4 4');
    expect(() => fire(game, { range: 8.01 })).toThrow('can shoot 8″');
    expect(() => fire(game, { target: 'Militia' })).toThrow('own side');
    spend(game, 'shoot');
    fire(game, { range: 8 });
    fire(game, { cover: true });
    expect(game.unit('Guards').disruption).toBe(3);
    expect(() => fire(game)).toThrow('no actions left');
  });

  test('size counts only when the game asks for it', () => {
    const game = table({ figures: 24 }, { 'figures-per-die': 6 });
    roll(game, '1 4 4 4 4 4');
    expect(fire(game, { rolled: '5 5 5 5' })).toContain('4 DP');
  });

  test('a charge is met by one volley, and the loser is disordered and retires', () => {
    const game = table();
    const volley = () =>
      game.do('Blue', 'shoot', { unit: 'Guards', target: 'Line', defensive: true, cover: false, rolled: '5 5' });
    roll(game, '1 1 1 4 4 4');
    expect(volley).toThrow('not charging');
    spend(game, 'charge');
    volley();
    expect(volley).toThrow('already fired');
    const melee = (more) => game.do('Red', 'melee', { unit: 'Line', rolled: '5 3', ...more });
    expect(() => melee({ flank: true })).toThrow('flank as false');
    expect(() => melee({ target: 'Jägers' })).toThrow('charged another unit');
    expect(melee()).toContain('Line beats Guards, 8 to 7');
    expect(game.unit('Guards')).toMatchObject({ disruption: 2, disordered: true, retiring: true });
    tap(game, 'Blue', 'It fell back');
    expect(melee).toThrow('no actions left');
  });

  test.each([
    [0, '3 3', [1, 1], false],
    [6, '3 3', [0, 6], true],
  ])('a melee against %i DP', (disruption, rolled, after, lost) => {
    const game = table();
    game.correct('Guards', 'disruption', disruption);
    roll(game, '1 1 1 4 4 4');
    game.do('umpire', 'melee', { unit: 'Line', target: 'Guards', rolled });
    expect([game.unit('Line').disruption, game.unit('Guards').disruption]).toEqual(after);
    expect(game.unit('Guards').lost).toBe(lost);
  });
});

describe('the bolt-ons', () => {
  test.each([
    [5, 3],
    [7, 3],
    [8, 4],
    [9, 5],
    [11, 5],
  ])('CV %i is quality %i', (cv, quality) => expect(quick(awi, 'bkc', { cv })).toContain(`Quality ${quality}: 6 dice`));

  test.each([
    [2, 6],
    [3, 5],
    [5, 4],
    [9, 3],
  ])('%i lost of 10 leaves %i dice', (lost, dice) => {
    for (const system of ['bkc', 'pbi'])
      expect(quick(awi, system, { quality: 4, size: 10, lost })).toContain(`${dice} dice`);
  });

  test('a BKC command remembers its losses, and withdraws whole but unharmed', () => {
    const game = new Sandbox(awi);
    game.do('Red', 'add-command', { name: 'CO; HQ', system: 'bkc', size: 8, cv: 8 });
    expect(game.do('Red', 'losses', { unit: 'CO', lost: 4 })).toContain('now rolls 4 dice');
    expect(() => game.do('Red', 'losses', { unit: 'CO', lost: 5 })).toThrow('only 4 units left');
    expect(() => game.do('Red', 'bkc', { unit: 'CO', cv: 10 })).toThrow('quality as 4');
    expect(game.do('Red', 'bkc', { unit: 'CO', rolled: '1 5 6 6' })).toContain('CO withdraws');
    expect(labels(game)[0]).toBe('Roll for HQ');
    expect(game.unit('CO').losses).toBe(4);
    expect(() => game.do('Red', 'bkc', { unit: 'CO' })).toThrow('already rolled');
  });

  test('every DBA group feels the army’s losses, and groups are fixed before rolling', () => {
    const game = new Sandbox(awi);
    const add = (quality) => game.do('Red', 'add-command', { name: 'Left; Right', system: 'dba', size: 6, quality });
    expect(() => add(5)).toThrow('from 2 to 4');
    add(3);
    game.do('Red', 'losses', { unit: 'Left', lost: 2 });
    game.do('Red', 'regroup', { unit: 'Left', to: 'Right', elements: 3 });
    game.do('Red', 'regroup', { unit: 'Left', to: 'Scouts' });
    expect(game.state.units.map(({ name, size }) => `${name} ${size}`)).toEqual(['Right 9', 'Scouts 1']);
    expect(game.do('Red', 'dba', { unit: 'Right', rolled: '1 1 1 4' })).toContain(
      '2 fewer for 2 elements lost by the army',
    );
    expect(() => game.do('Red', 'regroup', { unit: 'Right', to: 'Scouts' })).toThrow('fixed before');
  });
});

test('the roster shows corrections', () => {
  const game = led();
  for (const [what, value] of Object.entries({
    quality: 5,
    arm: 'horse',
    disruption: 4,
    disordered: 'yes',
    actions: 2,
  }))
    game.correct('Line', what, value);
  expect(awi.records.describe(game.unit('Line'), game.table())).toBe(
    'quality 5 horse · 4 DP · disordered · led by Greene · 2 actions left',
  );
  game.correct('Greene', 'with', 'Militia');
  expect(awi.records.describe(game.unit('Greene'), game.table())).toBe('leader · with Militia');
});

test('a roster and a campaign both carry units into another game', () => {
  const game = led({ disruption: 5, disordered: true, figures: 12, brigade: 'First' });
  game.do('Blue', 'add-command', { name: 'HQ', system: 'bkc', size: 8, cv: 9, lost: 2 });
  game.correct('Guards', 'destroyed', 'yes');
  const rows = awi.records.roster.rows(game.table());
  const copy = new Sandbox(awi);
  for (const { kind, input } of rows)
    copy.do('umpire', awi.records.roster.kinds.find((each) => each.kind === kind).action, input);
  expect(awi.records.roster.rows(copy.table())).toEqual(rows);

  const next = new Sandbox(awi, { veterans: game.survivors() });
  expect(next.state.units.map(({ name }) => name)).toEqual(['Line', 'Militia', 'Jägers', 'Greene', 'HQ']);
  expect(next.unit('Line')).toMatchObject({ disruption: 2, disordered: false, figures: 12 });
  expect(next.unit('HQ')).toMatchObject({ size: 6, quality: 5 });
});
