import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { removeUnit } from '../../../src/engine/orders/corrections.ts';
import { waveThrough } from '../../../src/engine/orders/own-table.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { plainText } from '../../../src/report/text.ts';
import { awi } from '../../../src/rules/awi/index.ts';
import { quick, Sandbox } from '../../support/sandbox.ts';
import { tap } from '../../support/taps.ts';

const FROZEN = '1 5 5 5 5 6';
const TWO_ACTIONS = '1 1 1 5 5 5';
const SIXES = '6 6 6 6 6 6';

function table(line = {}, settings = {}) {
  const game = new Sandbox(awi, { umpire: false, ...settings });
  game.do('Red', 'add', { name: 'Line', quality: 3, ...line });
  game.do('Blue', 'add', { name: 'Guards', quality: 4 });
  return game;
}
function led(line) {
  const game = table(line);
  game.do('Red', 'add-leader', { name: 'Greene', with: 'Line' });
  return game;
}
const roll = (game, seat, rolled, more) => game.do(seat, 'activate', { rolled, ...more });
const spend = (game, action, more) => game.do('Red', 'spend', { action, ...more });
const shoot = (game, range, more) => game.do('Red', 'shoot', { target: 'Guards', range, cover: false, ...more });
const waiting = (game) => game.game.waiting.map(({ seat, kind }) => `${seat} ${kind}`);
const wave = (game, user) => game.change({ user }, waveThrough, { command: 'game wave', input: {} });

describe('the sides take turns', () => {
  test('whoever rolls first goes first, and nobody plays twice running', () => {
    const game = table();
    expect(waiting(game)).toEqual(['Red activate', 'Blue activate']);
    roll(game, 'Blue', FROZEN);
    expect(() => roll(game, 'Red', FROZEN)).toThrow('waiting for Blue');
    expect(game.done('Blue')).toContain('Turn 1: Red');
    expect(() => game.done('Blue')).toThrow('waiting for Red');
    expect(() => roll(game, 'Blue', FROZEN)).toThrow('waiting for Red');
    roll(game, 'Red', FROZEN);
    expect(game.done('Red')).toContain('Turn 2: Blue');
  });

  test('a defender cannot see the melee by an order that would hold its fire and then be refused', () => {
    const game = table({ quality: 5 });
    game.do('Blue', 'add', { name: 'Militia', quality: 1, disruption: 5 });
    roll(game, 'Red', TWO_ACTIONS);
    spend(game, 'charge');
    game.done('Red');
    const { command, input } = game.choices().find(({ label }) => label === 'Militia');
    game.give('Red', { command, input });
    // The militia cannot win, so going ahead would tell Blue to retire them.
    expect(() => roll(game, 'Blue', FROZEN, { unit: 'Guards' })).toThrow('waiting for Blue to meet the charge');
  });

  test('a side that ends its turn too soon is told of the rolls that it owes', () => {
    const game = table();
    game.do('Red', 'add', { name: 'Rifles', quality: 3 });
    roll(game, 'Red', TWO_ACTIONS, { unit: 'Line' });
    expect(() => game.done('Red')).toThrow('roll for 1 more unit');
  });

  test('a side cannot duck a roll, nor have its go waved away by the enemy', () => {
    const game = table({ disruption: 6 });
    roll(game, 'Blue', FROZEN);
    game.done('Blue');
    expect(() => game.done('Red')).toThrow('waiting for Red');
    wave(game, 'Blue');
    expect(waiting(game)).toEqual(['Red activate']);
  });

  test('a lone player is never held up, and an empty table waits for units', () => {
    const game = new Sandbox(awi, { umpire: false, seats: ['Red'] });
    expect(game.choices().map(({ label }) => label)).toEqual(['Add units…']);
    game.done('Red');
    game.do('Red', 'add', { name: 'Line; Militia', quality: 3 });
    roll(game, 'Red', SIXES, { unit: 'Line' });
    expect(roll(game, 'Red', FROZEN)).toContain('Militia');
    game.done('Red');
    expect(game.game.board.turn).toBe(3);
  });

  test('a third side has its go, and one with no forces left is passed over', () => {
    const game = table({}, { seats: ['Red', 'Blue', 'Green'] });
    game.do('Green', 'add', { name: 'Rangers', quality: 4 });
    roll(game, 'Red', FROZEN);
    game.done('Red');
    game.change({ user: 'Blue' }, (session) => removeUnit(session, 'Guards'));
    expect(waiting(game)).toEqual(['Green activate']);
    roll(game, 'Green', FROZEN);
    expect(game.done('Green')).toContain('Turn 2: Red');
  });

  test('a stored game goes on with the side that was rolling', () => {
    const game = table();
    roll(game, 'Blue', TWO_ACTIONS);
    game.arrange((state) => Object.assign(state, { agenda: [], first: undefined }));
    expect(() => roll(game, 'Red', FROZEN)).toThrow('waiting for Blue');
    expect(game.do('Blue', 'spend', { action: 'move' })).toContain('Guards move');
  });
});

test('a brigade rolls together, commands with the rest of the side, and none costs another its actions', () => {
  const game = table();
  game.do('Red', 'add', { name: 'Foot', count: 6, quality: 5, brigade: 'First' });
  game.do('Red', 'add-command', { name: 'HQ', system: 'bkc', size: 8, cv: 8 });
  expect(() => game.do('Red', 'activate-all', { brigade: 'Ninth' })).toThrow('Ninth');
  const said = game.do('Red', 'activate-all', { brigade: 'first' });
  expect(said.match(/Pool/g)).toHaveLength(6);
  expect(game.state.units.filter(({ allowance }) => allowance?.actions)).toHaveLength(said.match(/gets \d/g).length);
  expect(game.do('Red', 'activate-all').match(/Pool/g)).toHaveLength(2);
  expect(game.unit('HQ').activated).toBe(true);
});

describe('whether an enemy is close', () => {
  test('is asked once more sixes than passes make it matter', () => {
    expect(quick(awi, 'activate', { quality: 3, rolled: SIXES })).toContain('retires if an enemy is close');
    for (const [answer, leader] of [
      ['No enemy within 12″', 'any'],
      ['It fell back', undefined],
    ]) {
      const game = led();
      roll(game, 'Red', SIXES);
      expect(() => spend(game, 'move')).toThrow('if an enemy is within 12″');
      expect(() => game.done('Red')).toThrow('if an enemy is within 12″');
      tap(game, 'Red', answer);
      expect(game.unit('Line').allowance?.leader).toBe(leader);
    }
  });

  test('does not save a unit that has DP', () => {
    const game = table({ disruption: 1 });
    roll(game, 'Red', '6 6 6 6 6');
    expect(() => game.do('Red', 'retired', { outcome: 'no-enemy-close' })).toThrow('has to retire');
  });

  test.each([
    [12, 'rallied once this turn'],
    [12.1, 'If there is none'],
  ])('is known from a shot at %d″, or else asked before a second rally', (range, refusal) => {
    const game = led({ disruption: 3, arm: 'guns' });
    roll(game, 'Red', '1 1 1');
    spend(game, 'rally');
    shoot(game, range);
    expect(() => spend(game, 'rally')).toThrow(refusal);
  });

  test.each([false, true])('cannot be denied for a rally and then shot at; paid for first: %s', (paid) => {
    const game = led({ disruption: 3 });
    roll(game, 'Red', '1 1 1');
    spend(game, 'rally');
    tap(game, 'Red', 'Rally again, with no enemy within 12″');
    if (paid) spend(game, 'shoot');
    expect(() => shoot(game, 3)).toThrow('no enemy within 12″');
  });
});

test('a fresh unit that retires is promised nothing, but its leader can rally off the DP for having no room', () => {
  const game = led();
  expect(roll(game, 'Red', SIXES, { 'enemy-close': true })).toContain('The leader’s action is lost, unless');
  tap(game, 'Red', 'No room to retire');
  expect(spend(game, 'rally')).toContain('rallies to 0 DP');
});

test('a volley asks for its range and for cover, though its odds do not', () => {
  const game = table();
  roll(game, 'Red', TWO_ACTIONS);
  expect(() => shoot(game, undefined)).toThrow('How far is Guards');
  expect(() => shoot(game, 8, { cover: undefined })).toThrow('Is Guards in cover?');
  expect(game.do('Red', 'shoot', { target: 'Guards', odds: true })).toContain('44.4% 0 DP');
});

describe('a charge', () => {
  test('waits for the defender’s volley, and is fought when the go ends', () => {
    const game = table();
    roll(game, 'Red', TWO_ACTIONS);
    expect(() => game.do('Red', 'melee', { target: 'Guards' })).toThrow('may fire at the charge first');
    spend(game, 'charge', { target: 'Guards' });
    expect(() => game.do('Red', 'melee', { target: 'Guards' })).toThrow('waiting for Blue');
    expect(() => game.done('Red')).toThrow('waiting for Blue');
    tap(game, 'Blue', 'Hold fire');
    expect(() => game.do('Blue', 'shoot', { target: 'Line', defensive: true })).toThrow('without firing');
    expect(game.done('Red')).toContain('+1 charging');
  });

  test('in the flank meets no volley, and a second charger finds a beaten enemy gone', () => {
    const game = table({}, { options: { 'roll-ahead': true } });
    game.do('Red', 'add', { name: 'Horse', quality: 3 });
    for (const unit of ['Line', 'Horse']) {
      roll(game, 'Red', TWO_ACTIONS, { unit });
      spend(game, 'charge', { target: 'Guards', flank: true });
    }
    expect(() => game.do('Blue', 'shoot', { target: 'Line', defensive: true })).toThrow('from its front');
    game.do('Red', 'melee', { unit: 'Line', rolled: '6 1' });
    expect(tap(game, 'Blue', 'It fell back')).toContain('Horse finds its enemy gone');
  });

  test('with no target is not forgotten, and may be settled by other rules', () => {
    const game = table();
    roll(game, 'Red', TWO_ACTIONS);
    spend(game, 'charge');
    game.done('Red');
    expect(waiting(game)).toEqual(['Red charge']);
    expect(tap(game, 'Red', 'Settled by other rules')).toContain('Turn 1: Blue');
  });
});

describe('whatever two players type, in whatever order', () => {
  const OWN = { Red: ['Line', 'Militia'], Blue: ['Guards', 'Rangers'] };
  const enemyOf = (seat) => (seat === 'Red' ? 'Blue' : 'Red');

  function anyOrder(game, random, seat) {
    const maybe = (...values) => values[random(values.length + 1) - 1];
    const [unit, target] = [maybe(...OWN[seat], ...OWN[seat]), maybe(...OWN[enemyOf(seat)])];
    const [close, cover, flank] = [0, 1, 2].map(() => maybe(true, false));
    const order = (name, input) => ({ command: `awi ${name}`, input });
    const buttons = game.game.waiting.flatMap((prompt) => game.choices(prompt));
    return pick(random, [
      order('activate', { unit, 'enemy-close': close }),
      order('activate-all', {}),
      ...OWN[seat].map((unit) => order('spend', { unit, action: 'rally' })),
      ...['move', 'shoot', 'rally', 'rally', 'reform'].map((action) =>
        order('spend', { unit, action, 'enemy-close': close }),
      ),
      order('spend', { unit, action: 'charge', target, flank }),
      order('shoot', { unit, target, range: maybe(3, 8, 9), cover, defensive: maybe(true, undefined) }),
      order('shoot', { unit, target, range: 3, cover: true }),
      order('melee', { unit, target, flank }),
      order('retired', { unit, outcome: pick(random, ['fell-back', 'blocked', 'no-enemy-close']) }),
      { command: 'game done', input: {} },
      ...[0, 1].map(() => pick(random, buttons)).filter(({ command }) => command !== 'game wave'),
    ]);
  }

  /** Follows the log as a referee would, with only the rule sheet. */
  function referee(game) {
    let [mover, records, goes] = [undefined, {}, 0];
    const spendOf = (record, cost) => {
      expect(record, 'it has rolled').toBeDefined();
      expect(record.charged, 'a charge ends its activation').toBeUndefined();
      record.left -= cost;
      expect(record.left).toBeGreaterThanOrEqual(0);
    };
    function check({ headline, dice }, { input }, before) {
      const [, next] = /^Turn \d+: (\w+)/.exec(headline) ?? [];
      if (next) {
        const living = game.state.units.filter(({ kind, lost }) => kind === 'unit' && !lost);
        for (const { name, seat } of living) if (seat === mover) expect(records[name], `${name} rolled`).toBeDefined();
        if (new Set(living.map(({ seat }) => seat)).size === 2) expect(next).toBe(enemyOf(mover));
        expect(living.filter(({ retiring, charged }) => retiring || charged)).toEqual([]);
        [mover, records] = [next, {}];
        return goes++;
      }
      const unit = before.find(({ name }) => headline.startsWith(`${name} `));
      if (!unit) return;
      const record = records[unit.name];
      if (dice?.includes('Pool')) {
        mover ??= unit.seat;
        expect([unit.seat, record]).toEqual([mover, undefined]);
        const faces = /Pool\D*([\d ]+)/.exec(plainText(dice))[1].match(/\d/g).map(Number);
        expect(faces).toHaveLength(Math.max(1, 6 - unit.disruption));
        const passes = faces.filter((face) => face <= unit.quality).length;
        const sixes = faces.filter((face) => face === 6).length;
        const earned =
          passes > sixes ? [1, 3, 6].filter((least) => passes >= least).length : Number(passes + sixes === 0);
        records[unit.name] = { left: earned + Number(unit.name === 'Line'), rallies: 0, shots: 0 };
      } else if (/^\w+ (moves?|reforms?|shoots?|rall(y|ies) to.*)$/.test(headline)) {
        spendOf(record, 1);
        if (!/reform|shoot/.test(headline)) expect(unit.disordered).toBe(false);
        if (/shoot/.test(headline)) record.shots++;
        if (/move/.test(headline)) Object.assign(record, { near: false, far: false });
        if (/rall/.test(headline) && ++record.rallies > 1) {
          expect([record.near ?? false, unit.allowance.enemyClose ?? input['enemy-close']]).toEqual([false, false]);
          record.far = true;
        }
      } else if (/^\w+ fires? at/.test(headline) && !input.defensive) {
        if (record?.shots > 0) record.shots--;
        else spendOf(record, 1);
        expect([input.range <= 8, record.far ?? false]).toEqual([true, false]);
        record.near = true;
      } else if (/^\w+ charges?\b/.test(headline) && !unit.charged) {
        spendOf(record, unit.quality <= 3 ? 2 : 1);
        record.charged = true;
      }
    }
    return { check, goes: () => goes };
  }

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('the game is one that the rules allow: seed %i', (seed) => {
    const game = new Sandbox(awi, { umpire: false, seed, options: { 'roll-ahead': seed % 2 === 0 } });
    game.do('Red', 'add', { name: 'Line', quality: 5, disruption: 3 });
    game.do('Red', 'add', { name: 'Militia', quality: 3 });
    game.do('Red', 'add-leader', { name: 'Greene', with: 'Line' });
    game.do('Blue', 'add', { name: 'Guards; Rangers', quality: 5, disruption: 3 });
    const [random, { check, goes }] = [seededRandom(seed), referee(game)];
    for (let typed = 0; typed < 300; typed++) {
      const seat = pick(random, ['Red', 'Blue']);
      const order = anyOrder(game, random, seat);
      const [before, told] = [game.state.units, game.facts.length];
      try {
        if (order.command !== 'awi attach') game.give(seat, order);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      for (const { report } of game.facts.slice(told)) check(report, order, before);
      expect(game.game.waiting).not.toEqual([]);
    }
    expect(goes()).toBeGreaterThan(1);
  });
});

describe('a charge after “no enemy is close”', () => {
  const CHARGE = { target: 'Guards', flank: true };

  test('needs a move first', () => {
    const game = table({ quality: 4 });
    roll(game, 'Red', TWO_ACTIONS, { 'enemy-close': false });
    expect(() => spend(game, 'charge', CHARGE)).toThrow('no enemy within 12″');
    expect(() => game.do('Red', 'melee', CHARGE)).toThrow('no enemy within 12″');
    spend(game, 'move');
    expect(spend(game, 'charge', CHARGE)).toContain('charges Guards');
  });

  test('is refused to a unit that has just held its ground on that word', () => {
    const game = led({ quality: 4 });
    roll(game, 'Red', SIXES);
    game.do('Red', 'retired', { outcome: 'no-enemy-close' });
    expect(() => spend(game, 'charge', CHARGE)).toThrow('no enemy within 12″');
  });

  test('stands if a charge reaches further than that', () => {
    const game = table({ quality: 4, arm: 'horse' }, { options: { close: 9 } });
    roll(game, 'Red', TWO_ACTIONS, { 'enemy-close': false });
    expect(spend(game, 'charge', CHARGE)).toContain('charges Guards');
  });
});

describe('real dice', () => {
  test('go to a side’s pools in the order of the roster', () => {
    const game = table();
    game.do('Red', 'add', { name: 'Rifles', quality: 3, disruption: 4 });
    const all = (rolled) => game.do('Red', 'activate-all', { rolled });
    expect(() => all(TWO_ACTIONS)).toThrow('8 dice, not 6: 6 for Line and 2 for Rifles');
    expect(() => all(`${TWO_ACTIONS} 1 7`)).toThrow('Die 8');
    expect(all(`${TWO_ACTIONS}, 3 4`)).toContain('Dice entered by hand');
    expect(['Line', 'Rifles'].map((name) => game.unit(name).allowance.actions)).toEqual([2, 1]);
  });

  test('for a whole side need the option, like any others', () => {
    const game = table({}, { options: { 'real-dice': false } });
    expect(() => game.do('Red', 'activate-all', { rolled: TWO_ACTIONS })).toThrow('only the umpire');
  });

  test('fight the melee that is waiting, with no unit named', () => {
    const game = table();
    roll(game, 'Red', TWO_ACTIONS);
    spend(game, 'charge', { target: 'Guards', flank: true });
    // 1 + quality 3 + 1 charging + 2 flank, against 2 + quality 4.
    expect(game.do('Red', 'melee', { rolled: '1 2' })).toContain('Line beats Guards, 7 to 6 (house rule)');
  });
});
