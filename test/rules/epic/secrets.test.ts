import { describe, expect, it } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { hears, seatViewer } from '../../../src/engine/facts.ts';
import { readyAnswers } from '../../../src/engine/orders/automatic.ts';
import { ordersOpenTo } from '../../../src/rules/epic/actions/order-rules.ts';
import { epic } from '../../../src/rules/epic/index.ts';
import { sealedBy } from '../../../src/rules/epic/state.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { beginTurn, go, ownTable, PASS, RUN, run, SURE, scenarioFile, underWay } from './fixtures.ts';

const HIDDEN = ['first fire', 'advance'];

describe('a hidden order', () => {
  it.each(['Blue', 'umpire'])('does not change the preview that %s sees', (user) => {
    const [one, other] = HIDDEN.map((order) => {
      const game = run(order);
      game.do(user, 'go', PASS);
      return game.consulted;
    });
    expect(one.reasons).toContain('Post could snap fire, if on First Fire: up to 100.0% to kill');
    expect(other).toEqual(one);
  });

  it('does not end its side’s Movement phase by leaving it nothing to move', () => {
    const [one, other] = HIDDEN.map((order) => {
      const units = [RUN[0], ['Blue', 'Post', 'Post', '5,5'], ['Red', 'Dump', 'Supply dump', '190,5']];
      const game = underWay(units, { Blue: `Kite = advance; Post = ${order}` }, SURE);
      return [go(game, PASS), game.game.waiting];
    });
    expect(one[1]).toMatchObject([{ seat: 'Blue', kind: 'move' }]);
    expect(other).toEqual(one);
  });

  it('does not steer the orders that are suggested to the enemy through an umpire', () => {
    const units = [
      ['Blue', 'Hawk', 'Strike fighter', '50,50'],
      ['Red', 'Viper', 'Strike fighter', '90,50', { models: 3 }],
    ];
    const [one, other] = ['advance', 'charge'].map((order) => {
      const game = new Sandbox(epic, { scenario: epic.map.schema.parse(scenarioFile(units)) });
      game.do('Red', 'order', { unit: 'Viper', order });
      return game.do('umpire', 'ready', { seat: 'Blue' });
    });
    expect(other).toEqual(one);
  });

  it('does not show on its unit before it is sealed', () => {
    const game = new Sandbox(epic, { scenario: scenarioOf(epic, 'interception') });
    const before = game.table('Blue').view;
    game.do('Red', 'order', { unit: 'Flak', order: 'advance' });
    expect(game.table('Blue').view).toEqual(before);
  });
});

it.each(['interception', 'air-assault'])('in %s, nothing tells two sets of hidden orders apart', (name) => {
  const [game, twin] = [0, 1].map(() => new Sandbox(epic, { scenario: scenarioOf(epic, name), umpire: false }));
  const random = seededRandom(1);
  for (const each of [game, twin]) for (const seat of ['Blue', 'Red']) each.do(seat, 'standing', { snap: 'hold' });
  const shown = ({ last, game: { waiting, undo } }, seat) => ({
    told: last.facts.filter(({ audience }) => hears(seatViewer(seat), audience)),
    waiting,
    undo,
  });
  let compared = 0;
  while (game.game.status !== 'ended') {
    const [prompt] = game.game.waiting;
    const { seat } = prompt;
    twin.game = structuredClone(game.game);
    const { orders } = sealedBy(twin.state, seat === 'Blue' ? 'Red' : 'Blue');
    const changed = twin.state.units.filter(({ id }) => orders[id]);
    for (const unit of changed) orders[unit.id] = ordersOpenTo(unit).find((order) => order !== orders[unit.id]);

    const answers = readyAnswers(game, prompt);
    expect(readyAnswers(twin, prompt)).toEqual(answers);
    const order = prompt.kind === 'orders' ? answers[0] : pick(random, answers);
    const confirm = epic.commands.get(order.command).preview && true;
    for (const each of [game, twin]) each.give(seat, { ...order, input: { ...order.input, confirm } });
    // Contact, and the end of the Movement phase, rightly reveal orders.
    if (changed.length === 0 || order.input.charge || game.state.agenda[0].kind !== 'movement') continue;
    expect(shown(twin, seat)).toEqual(shown(game, seat));
    compared++;
  }
  expect(compared).toBeGreaterThan(8);
});

it('on the players’ own table, no button, question or refusal tells two sets of hidden orders apart', () => {
  const [one, other] = ['Flak = first fire; Foot = first fire', 'Flak = charge; Foot = advance'].map((Red) => {
    const game = ownTable([
      ['Red', 'Flak', 'Flak battery'],
      ['Red', 'Foot', 'Infantry'],
      ['Blue', 'Hawk', 'Strike fighter'],
      ['Blue', 'Guns', 'Tank'],
    ]);
    beginTurn(game, 'Red', { Red, Blue: 'Hawk = advance; Guns = advance' });
    const early = () => game.do('Blue', 'fire', { firer: 'Guns', target: 'Foot', range: 9, cover: 'none' });
    const seen = [];
    for (const [seat, action, input] of [
      ['Red', 'pass'],
      ['Blue', 'move', { unit: 'Hawk', path: '40' }],
      ['Red', 'pass'],
      ['Blue', 'pass'],
    ]) {
      seen.push(game.do(seat, action, input), game.game.waiting, game.choices(), game.table('Blue').view);
      // Catching up to this shot would reveal Red's orders, and then take that back.
      expect(early).toThrow('Not now');
    }
    return seen;
  });
  expect(other).toEqual(one);
});

describe('free undo ends', () => {
  const isFree = (game) => game.game.undo.at(-1).free;
  function alone(path) {
    const game = run('advance', {}, [...RUN, ['Blue', 'Spare', 'Post', '5,5']]);
    game.do('Red', 'pass');
    go(game, { unit: 'Kite', path });
    return game;
  }

  it('once a flyer has tried whether a gun will fire', () => {
    expect(isFree(alone('L40 50'))).toBe(true);
    expect(isFree(alone('100'))).toBe(false);
  });

  it('when the remaining orders are revealed', () => {
    const units = [
      ['Blue', 'Post', 'Post', '70,50'],
      ['Red', 'Foe', 'Post', '80,50'],
    ];
    const game = underWay(units, { Blue: 'Post = first fire', Red: 'Foe = advance' }, SURE);
    game.do('Red', 'pass');
    expect(game.do('Blue', 'pass')).toContain('Foe: Advance');
    expect(isFree(game)).toBe(false);
  });

  it('when contact reveals the defender’s order', () => {
    const game = ownTable([
      ['Red', 'Flak', 'Flak battery'],
      ['Blue', 'Foot', 'Infantry'],
    ]);
    beginTurn(game, 'Blue', { Red: 'Flak = first fire' });
    game.do('Blue', 'move', { unit: 'Foot', order: 'charge', charge: 'Flak', path: '9' });
    expect(isFree(game)).toBe(false);
  });
});
