import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

const TRIES = 2500;
const SEATS = ['Red', 'Blue'];
const other = (seat) => SEATS.find((each) => each !== seat);
const ACTIONS = 'speed speed speed land take-off rudder drop blast clear strafe dogfight ground-fire crash done'.split(
  ' ',
);

/** Any action, with about half of its optional inputs left out. */
function anyOrder({ state }, seat, random) {
  if (random(12) === 1) return { command: 'game done', input: {} };
  const command = `tgw ${pick(random, ACTIONS)}`;
  const names = (owner) => state.units.filter((unit) => unit.seat === owner).map(({ name }) => name);
  const values = {
    aircraft: names(seat),
    unit: names(seat),
    target: names(other(seat)),
    speed: [11, 12, 18, 19, 24, 25, 30, 31],
    turns: [1, 2, 3],
    leaves: [false, false, true],
    range: [1, 6, 12, 25],
    by: ['pilot', 'observer'],
    under: [1],
    weapon: { 'tgw drop': ['bomb', 'grenade'], 'tgw blast': ['bomb', 'grenade', 'crash'] }[command],
  };
  const given = Object.entries(tgw.commands.get(command).inputs).filter(
    ([name, { required }]) => values[name] && (required || random(2) === 1),
  );
  return { command, input: Object.fromEntries(given.map(([name]) => [name, pick(random, values[name])])) };
}

const inAction = (unit) => unit.kind === 'aircraft' && !unit.harm.doom;
const flightOf = ({ units }, seat) => units.filter((unit) => unit.seat === seat && unit.kind === 'aircraft');

/** Follows the game as a second umpire would, from what each order changed. It never reads the agenda. */
function watcher() {
  let go;
  let flown = new Set();
  let acts = [];
  const seen = { goes: 0, attacks: 0 };
  function check(seat, { command }, before, after, told) {
    go ??= seat;
    assert.equal(seat, go, 'a side acted out of turn');
    const mustFly = flightOf(before, seat).filter((each) => inAction(each) && each.where !== 'landed');
    const allFlown = mustFly.every(({ id }) => flown.has(id));
    const falling = flightOf(before, seat).some(({ harm, where }) => harm.doom && where !== 'crashed');
    const actor = after.units.find((now, index) => {
      const spent = (unit) => JSON.stringify([unit.thisTurn?.acted, unit.fired]);
      return spent(now) !== spent(before.units[index]);
    });
    if (/speed|land|take-off/.test(command)) {
      const now = flightOf(after, seat).find(({ name }) => told.startsWith(`${name} `));
      const was = before.units.find(({ id }) => id === now.id);
      const slow = was.where !== 'flying' || now.where === 'landed';
      const band = now.speed <= 18 ? 3 : now.speed <= 24 ? 2 : 1;
      const evading = was.evading !== 'none' || was.harm.evasion !== 'none';
      assert.ok(!falling && inAction(was) && acts.length === 0, 'it moved at the wrong moment');
      assert.ok(now.speed >= 12 && now.speed <= (slow ? 18 : was.harm.topSpeed), 'it flew a wrong distance');
      assert.ok(now.thisTurn.turns <= (evading ? 0 : Math.max(0, band - was.harm.ailerons)), 'it turned too often');
      flown.add(now.id);
    } else if (/drop|strafe|dogfight|ground-fire/.test(command)) {
      assert.ok(allFlown && !falling, 'it shot before the movement phase was over');
      acts.push(actor.id);
      seen.attacks++;
      assert.ok(acts.filter((id) => id === actor.id).length <= (actor.fit?.crew ?? 1), 'a man acted twice');
      if (actor.kind === 'aircraft') {
        assert.ok(flown.has(actor.id) && !actor.thisTurn.usedRunway && actor.evading !== 'straight-no-attacks');
        assert.ok(command === 'tgw drop' ? actor.speed <= 24 : actor.where === 'flying');
        assert.ok(actor.left.bomb >= 0 && actor.left.grenade >= 0);
      }
    } else if (/is done|ends turn/.test(told)) {
      assert.ok(allFlown && !falling, 'a move or a crash was skipped');
      [go, flown, acts] = [other(seat), new Set(), []];
      seen.goes++;
    }
    const speeds = (state) => flightOf(state, other(seat)).map(({ speed }) => speed);
    assert.deepEqual(speeds(after), speeds(before));
  }
  return { check, seen };
}

test.each([1, 2, 3, 4])('whatever two players type, and whenever, the game keeps to the rules: seed %i', (seed) => {
  const game = new Sandbox(tgw, { seed, umpire: false });
  for (const seat of SEATS) {
    game.do(seat, 'add', { name: `${seat} fighter`, grenades: 2 });
    game.do(seat, 'add', { name: `${seat} bomber`, profile: 'two-seater' });
    game.do(seat, 'troops', { name: `${seat} guns`, weapon: 'HMG' });
  }
  const random = seededRandom(seed);
  const { check, seen } = watcher();
  for (let tries = 0; tries < TRIES; tries++) {
    const seat = pick(random, SEATS);
    const order = anyOrder(game, seat, random);
    const before = game.state;
    try {
      const told = game.give(seat, order);
      if (!game.consulted) check(seat, order, before, game.state, told);
    } catch (error) {
      if (!(error instanceof Refusal)) throw new Error(`${seat}: ${JSON.stringify(order)}: ${error}`, { cause: error });
    }
  }
  expect(seen.goes).toBeGreaterThan(8);
  expect(seen.attacks).toBeGreaterThan(2);
});
