import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { readInput } from '../../../src/engine/contract/inputs.ts';
import { nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { setStandingOrder } from '../../../src/engine/standing-orders/giving.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { playout, SEEDS } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';

function invariant(state) {
  for (const unit of state.units) {
    if (unit.marks?.includes('moving') && unit.marks.includes('fired')) throw new Error(`${unit.name} moved and fired`);
    if (unit.sortie?.mission === 'patrol' && unit.sortie.shotAt)
      throw new Error(`Flak fired at ${unit.name} on patrol`);
  }
}

/** Any legal point: on any stand, or anywhere at all. Moves, and orders that are refused, fall back on the buttons. */
function randomOrder(table, { kind }, random) {
  const name = { spot: 'send', fighters: 'send', attack: 'send', divert: 'divert', smoke: 'mark' }[kind];
  if (!name || random(5) === 1) return undefined;
  const { width, depth } = table.scenario.table;
  const at = random(2) === 1 ? pick(random, table.view.units).id : `${random(width)},${random(depth)}`;
  const action = cdtob.commands.get(`cdtob ${name}`);
  try {
    action.gather(readInput(action.inputs, { at }), table);
    return { command: `cdtob ${name}`, input: { at } };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** How often the game turns to each side when both leave these decisions to their defaults. */
function waitsWith(decisions, scenario, seed) {
  const game = new Sandbox(cdtob, { scenario, seed });
  const random = seededRandom(seed);
  const waits = Object.fromEntries(scenario.sides.map(({ name }) => [name, 0]));
  for (const user of Object.keys(waits))
    for (const decision of decisions)
      game.change({ user }, (session) => setStandingOrder(session, { decision, answer: 'default' }));
  for (let last = ''; game.game.status !== 'ended'; ) {
    const [prompt] = game.game.waiting;
    const automatic = nextAutomaticMove(game, random);
    if (!automatic && prompt.seat !== last) waits[prompt.seat]++;
    if (!automatic) last = prompt.seat;
    game.answer(prompt, automatic?.order ?? game.botAnswer(prompt, random));
  }
  return waits;
}

describe.each(['tank-hunt', 'column'])('%s', (name) => {
  const settings = { scenario: scenarioOf(cdtob, name), invariant, randomOrder };

  test.each(SEEDS)('random play reaches a result, and a reloaded twin matches: seed %i', (seed) => {
    const { turns } = playout(cdtob, { ...settings, seed, player: () => 'random', twin: true });
    expect(turns).toBeLessThanOrEqual(settings.scenario.turns);
  });

  test.each(SEEDS)('bots reach a result: seed %i', (seed) => {
    expect(playout(cdtob, { ...settings, seed }).result.scores).toHaveLength(2);
  });

  test('standing orders save waits, and with one for every decision the game waits on nobody', () => {
    const [asked, spared, none] = [[], ['move', 'divert'], ['any']].map((decisions) =>
      Object.values(waitsWith(decisions, settings.scenario, 1)).reduce((sum, waits) => sum + waits),
    );
    expect(spared).toBeLessThan(asked);
    expect(none).toBe(0);
  });
});
