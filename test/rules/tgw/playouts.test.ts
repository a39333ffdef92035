import assert from 'node:assert/strict';
import { describe, expect, it } from 'vitest';
import { pick } from '../../../src/dice/random.ts';
import { readyAnswers } from '../../../src/engine/orders/automatic.ts';
import { lengthOf, turnsIn } from '../../../src/geometry/paths.ts';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { cleared } from '../../../src/rules/tgw/map/flights.ts';
import { limitsOf } from '../../../src/rules/tgw/records/aircraft.ts';
import { onTable } from '../../../src/tabletop/grid.ts';
import { legsText } from '../../../src/tabletop/legs.ts';
import { bandsOf, nearestLegal } from '../../../src/tabletop/limits.ts';
import { playout, SEEDS } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';

function invariant(state, { scenario }) {
  for (const unit of state.units) {
    assert.ok(onTable(scenario.table, unit.pose), `${unit.name} has no place on the table`);
    if (unit.kind !== 'aircraft') {
      assert.ok(unit.models >= 0);
      continue;
    }
    const { speed, left, thisTurn, fit, lastFlight, evading, harm } = unit;
    assert.ok(speed >= 12 && speed <= 30 && left.bomb >= 0 && left.grenade >= 0);
    assert.ok(new Set(thisTurn.acted).size === thisTurn.acted.length && thisTurn.acted.length <= fit.crew);
    if (!thisTurn.moved || !lastFlight) continue;
    const turns = (speed <= 18 ? 3 : speed <= 24 ? 2 : 1) - harm.ailerons;
    assert.ok(
      turnsIn(lastFlight.legs) <= (evading === 'none' ? Math.max(0, turns) : 0),
      `${unit.name} turned too often`,
    );
    assert.ok(lengthOf(lastFlight.legs) <= harm.topSpeed, `${unit.name} flew too fast`);
    if (thisTurn.usedRunway || evading === 'straight-no-attacks') assert.deepEqual(thisTurn.acted, []);
  }
}

/** The buttons keep to the table, so a third of the moves are typed paths that may leave it. */
function typedPath(table, prompt, random) {
  const aircraft = table.view.units.find(({ id }) => id === prompt.unit);
  if (aircraft?.where !== 'flying' || random(3) > 1) return undefined;
  const wanted = [0, random(91) - 46, random(91) - 46].map((turn) => ({ turn, distance: random(12) }));
  const legs = nearestLegal(pick(random, bandsOf(limitsOf(aircraft, false))), wanted);
  const plan = cleared(table, aircraft, { start: aircraft.pose, legs, land: false });
  return { command: 'tgw fly', input: { aircraft: aircraft.id, path: legsText(plan.legs) } };
}

/** The rules, with both seats' `/tgw standing` given before the first move. */
function withOrders(handling) {
  const setUp = (play, scenario) => {
    tgw.map.setUp(play, scenario);
    for (const seat of play.seats) play.setStanding(seat, { flying: handling, attacks: handling, troops: handling });
  };
  return { ...tgw, map: { ...tgw.map, setUp } };
}

describe.each(['dogfight', 'trench-raid'])('%s', (name) => {
  const settings = { scenario: scenarioOf(tgw, name), invariant };

  it.each(SEEDS)('ends within its turns at random, with a reloaded twin: seed %i', (seed) => {
    const { turns } = playout(tgw, { ...settings, seed, player: () => 'random', randomOrder: typedPath, twin: true });
    expect(turns).toBeLessThanOrEqual(settings.scenario.turns);
  });

  it.each(SEEDS)('waits on each side at most once a turn with no standing orders: seed %i', (seed) => {
    const { waits, turns } = playout(withOrders('ask'), { ...settings, seed });
    expect(Math.max(...Object.values(waits))).toBeLessThanOrEqual(turns);
  });

  it('ends without a wait under standing orders', () => {
    expect(playout(withOrders('auto'), settings).waits).toEqual({ British: 0, German: 0 });
  });

  it('ends when every prompt takes its default', () => {
    const game = new Sandbox(tgw, { scenario: settings.scenario });
    for (let moves = 0; moves < 200 && game.game.status !== 'ended'; moves++) {
      const [prompt] = game.game.waiting;
      expect(Object.keys(tgw.sequence.decisions)).toContain(prompt.kind);
      game.answer(prompt, readyAnswers(game, prompt)[0]);
    }
    expect(game.game.status).toBe('ended');
  });
});
