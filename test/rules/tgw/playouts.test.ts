import assert from 'node:assert/strict';
import { describe, expect, it } from 'vitest';
import { lengthOf, turnsIn } from '../../../src/geometry/paths.ts';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { onTable } from '../../../src/tabletop/grid.ts';
import { FULL_SIZE, playouts } from '../../support/playout.ts';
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

describe.each(['dogfight', 'trench-raid'])('%s', { timeout: FULL_SIZE ? 0 : 60_000 }, (name) => {
  const settings = { scenario: scenarioOf(tgw, name), invariant };

  it('ends within its turns at random, with a reloaded twin', () => {
    const { turns } = playouts(`${name}, random`, tgw, 3, { ...settings, player: () => 'random', twin: true });
    expect(turns).toBeLessThanOrEqual(settings.scenario.turns + 1e-9);
  });

  it('is won by both sides between bots', () => {
    const { wins } = playouts(`${name}, bots`, tgw, 6, settings);
    expect(Math.min(wins.British ?? 0, wins.German ?? 0)).toBeGreaterThan(FULL_SIZE ? 0.3 : 0);
  });

  it('is mostly won by a bot against random play, on either side', () => {
    const botSeat = (seed) => (seed % 2 ? 'British' : 'German');
    const { results, games } = playouts(`${name}, bot against random`, tgw, 6, (seed) => ({
      ...settings,
      player: (seat) => (seat === botSeat(seed) ? 'bot' : 'random'),
    }));
    const share = results.filter(({ seed, result }) => result.winners.join() === botSeat(seed)).length / games;
    if (FULL_SIZE) console.log(`${name}: the bot wins outright`, share);
    expect(share).toBeGreaterThanOrEqual(FULL_SIZE ? 0.8 : 0.5);
  });
});
