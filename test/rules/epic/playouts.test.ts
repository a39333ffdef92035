import assert from 'node:assert/strict';
import { describe, expect, it } from 'vitest';
import { pick } from '../../../src/dice/random.ts';
import { speaksFor } from '../../../src/engine/facts.ts';
import { nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { ordersOpenTo } from '../../../src/rules/epic/actions/order-rules.ts';
import { epic } from '../../../src/rules/epic/index.ts';
import { playout, SEEDS } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';
import { menagerie } from './fixtures.ts';

/** Random play seals a random legal order for every unit. */
function randomOrder({ view }, { kind, seat }, random) {
  if (kind !== 'orders') return undefined;
  const orders = view.units
    .filter((unit) => unit.seat === seat && unit.models > 0 && !unit.reserve && !unit.order)
    .map((unit) => `${unit.id} = ${pick(random, ordersOpenTo(unit))}`);
  return { command: 'epic ready', input: { orders: orders.join(';') || undefined } };
}

function invariant({ units, agenda }, { scenario, game }) {
  for (const unit of units) {
    const { name, kind, models, size, elevation, at, profile } = unit;
    assert.ok(models >= 0 && models <= size, `${name} has ${models} models`);
    assert.ok(at.x >= 0 && at.x <= scenario.table.width && at.y >= 0 && at.y <= scenario.table.depth, `${name} is off`);
    assert.ok(unit.spent >= 0 && unit.spent <= 1, `${name} has overspent its move`);
    if (models === 0) continue;
    assert.ok(['thruster', 'floater'].includes(kind) || elevation === 'ground', `${name} cannot fly`);
    assert.ok(kind !== 'thruster' || elevation !== 'ground' || profile.carries > 0, `${name} cannot land`);
    assert.ok(!unit.reserve || kind === 'thruster', `${name} cannot be in reserve`);
    const stands = units.filter(({ carrier }) => carrier === unit.id).reduce((sum, troops) => sum + troops.models, 0);
    assert.ok(stands <= profile.carries * models, `${name} is overloaded`);
    assert.ok(!unit.carrier || units.find(({ id }) => id === unit.carrier).models > 0, `${name} rides in a wreck`);
    const flying = kind === 'thruster' && elevation !== 'ground' && !unit.reserve;
    if (flying && ['first-fire', 'advance'].includes(agenda[0]?.kind)) assert.ok(unit.moved, `${name} did not fly`);
  }
  assert.ok(game.board.turn <= scenario.turns);
}

function scramble({ plans }, viewer, random) {
  for (const plan of plans.filter(({ seat }) => !speaksFor(viewer, seat))) {
    for (const id of Object.keys(plan.orders)) plan.orders[id] = pick(random, ['first-fire', 'advance', 'charge']);
  }
}

describe.each(['interception', 'air-assault'])('%s', (name) => {
  const checked = { scenario: scenarioOf(epic, name), randomOrder, invariant, scramble };

  it.each(SEEDS)('ends in random play, with a reloaded twin: seed %i', (seed) => {
    expect(playout(epic, { ...checked, seed, player: () => 'random', twin: true }).result.scores).toHaveLength(2);
  });

  it.each(SEEDS)('ends between bots within its turns: seed %i', (seed) => {
    expect(playout(epic, { ...checked, seed }).turns).toBeLessThanOrEqual(checked.scenario.turns);
  });

  it.each(SEEDS)('ends on autopilot, with each player asked only after a loss: seed %i', (seed) => {
    const game = new Sandbox(epic, { scenario: checked.scenario, seed, umpire: false });
    const modelsWhenAsked = {};
    while (game.game.status !== 'ended') {
      const automatic = nextAutomaticMove(game, game.random);
      if (automatic) {
        game.answer(automatic.prompt, automatic.order);
        continue;
      }
      const [{ seat }] = game.game.waiting;
      const models = game.state.units.reduce((sum, unit) => sum + (unit.seat === seat ? unit.models : 0), 0);
      expect(models).toBeLessThan(modelsWhenAsked[seat] ?? Infinity);
      modelsWhenAsked[seat] = models;
      game.do(seat, 'standing', { autopilot: true });
    }
  });
});

it('plays out a scenario with every kind of unit and weapon', () => {
  for (const seed of SEEDS) {
    const player = (_seat, index) => (index === seed % 3 ? 'bot' : 'random');
    const { result } = playout(epic, { scenario: menagerie, seed, player, randomOrder, invariant, scramble });
    expect(result.scores).toHaveLength(2);
  }
});
