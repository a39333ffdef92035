import { describe, expect, test } from 'vitest';
import { pick } from '../../../src/dice/random.ts';
import { defaultAnswer, nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { range } from '../../../src/geometry/points.ts';
import { awi } from '../../../src/rules/awi/index.ts';
import { playout, SEEDS } from '../../support/playout.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { scenarioOf } from '../../support/shipped.ts';

function invariant({ units }, { scenario }) {
  const standing = units.filter((unit) => unit.kind === 'unit' && !unit.lost);
  for (const { name, at, disruption, allowance } of standing) {
    if (disruption < 0 || disruption > 6) throw new Error(`${name} has ${disruption} DP`);
    if (allowance && (allowance.actions < 0 || allowance.actions > 3)) throw new Error(`${name} has too many actions`);
    if (at.x < 0 || at.y < 0 || at.x > scenario.table.width || at.y > scenario.table.depth)
      throw new Error(`${name} is off the table`);
    const crowding = standing.find((other) => other.name !== name && range(at, other.at) < 1.9);
    if (crowding) throw new Error(`${name} stands on ${crowding.name}`);
  }
  const led = units.filter((unit) => unit.kind === 'leader' && unit.with).map((leader) => leader.with);
  if (new Set(led).size < led.length) throw new Error('A unit has two leaders');
  if (led.some((id) => !standing.some((unit) => unit.id === id))) throw new Error('A leader is with a lost unit');
}

/** Any button but the one that hands the turn to the bot. */
function randomOrder(table, prompt, random) {
  return pick(
    random,
    awi.sequence.decisions[prompt.kind](table, prompt).filter(({ command, form }) => !form && command !== 'awi orders'),
  );
}

/** The turns in which one side is asked to act against a bot, if it leaves these standing orders, and renews them after each. */
function waitsWith(scenario, seed, standing) {
  const [seat, bot] = seed % 2 ? ['Crown', 'Congress'] : ['Congress', 'Crown'];
  const game = new Sandbox(awi, { scenario, seed, bots: [bot], umpire: false });
  game.do(seat, 'standing', standing);
  let waits = 0;
  while (game.game.status !== 'ended') {
    const move = nextAutomaticMove(game, game.random);
    if (move) game.answer(move.prompt, move.order);
    else {
      waits++;
      game.do(seat, 'orders');
      if (game.game.status !== 'ended') game.do(seat, 'standing', standing);
    }
  }
  return waits;
}

describe.each(['skirmish', 'brigade-action'])('%s', (name) => {
  const settings = { scenario: scenarioOf(awi, name), invariant, randomOrder };

  test.each(SEEDS)('random play reaches a result: seed %i', (seed) => {
    expect(playout(awi, { ...settings, seed, player: () => 'random' }).result.scores).toHaveLength(2);
  });

  test.each(SEEDS)('bots reach a result, waiting on each side once a turn: seed %i', (seed) => {
    const { waits, turns } = playout(awi, { ...settings, seed });
    expect(Math.max(waits.Crown, waits.Congress)).toBeLessThanOrEqual(turns);
  });

  test('standing orders save the waits before contact, and without waking save them all', () => {
    const [none, waking, sleeping] = [{ do: 'none' }, { do: 'auto' }, { do: 'auto', wake: false }].map((standing) =>
      waitsWith(settings.scenario, 1, standing),
    );
    expect(waking).toBeLessThan(none);
    expect(sleeping).toBe(0);
  });
});

test('a game in which every prompt takes its default ends, and asks nothing that the bot can measure', () => {
  const game = new Sandbox(awi, { scenario: scenarioOf(awi, 'skirmish') });
  const kinds = new Set();
  for (let moves = 0; moves < 400 && game.game.status !== 'ended'; moves++) {
    const [prompt] = game.game.waiting;
    kinds.add(prompt.kind);
    game.answer(prompt, defaultAnswer(game, prompt, game.random));
  }
  expect(game.game.status).toBe('ended');
  expect([...kinds]).toEqual(['activate', 'spend']);
});

test.each([{}, { 'roll-ahead': true, gentle: true, 'die-per-two': true, 'figures-per-die': 6, retire: 'always' }])(
  'a game that is saved and reloaded at every step matches its twin: %o',
  (options) => {
    const player = (_seat, index) => (index === 0 ? 'bot' : 'random');
    const { result } = playout(awi, { scenario: scenarioOf(awi, 'skirmish'), options, twin: true, player, invariant });
    expect(result.winners.length).toBeGreaterThan(0);
  },
);
