import assert from 'node:assert/strict';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { UMPIRE } from '../../src/engine/facts.ts';
import { readyAnswers } from '../../src/engine/orders/automatic.ts';
import { Sandbox } from './sandbox.ts';

const MOST_MOVES = 5000;
const reloaded = (game) => JSON.parse(JSON.stringify(game));

/** An import must take whatever play makes, and lose none of it. */
function checkImportable(sandbox) {
  const { rules, state, game } = sandbox;
  assert.deepEqual(rules.map.strays(sandbox.table(UMPIRE)), []);
  assert.deepEqual(reloaded(rules.shapes.state.parse(reloaded(state))), reloaded(state));
  for (const { policy, value } of game.standing) if (policy) rules.shapes.policies[policy].parse(value);
}

/** Changing everything that a viewer may not know must leave that viewer's view as it was. */
function checkLeaks(game, scramble, random) {
  for (const seat of [undefined, ...game.game.seats.map(({ name }) => name)]) {
    const { view, viewer } = game.table(seat);
    const other = reloaded(game.state);
    scramble(other, viewer, random);
    assert.deepEqual(
      reloaded(game.rules.view(other, viewer)),
      reloaded(view),
      `${seat ?? 'An onlooker'} sees a secret`,
    );
  }
}

/**
 * Plays a scenario to its end.
 *
 * - `player(seat, index)` is `bot` or `random`. Random play picks evenly among a prompt's choices, or takes
 *   `randomOrder(table, prompt, random)` where that gives one.
 * - `invariant(state, sandbox)` throws when the state breaks a rule.
 * - `scramble(state, viewer, random)` changes all that the viewer may not know.
 * - `twin` plays a second copy that is saved and reloaded at every step, and must match.
 *
 * The rest are `Sandbox` settings. `waits` counts, for each seat, the times that the game turned to it.
 */
export function playout(rules, settings) {
  const { seed = 1, player = () => 'bot', randomOrder, invariant, scramble, twin, ...setUp } = settings;
  const open = () => new Sandbox(rules, { umpire: false, ...setUp, seed });
  const game = open();
  const copy = twin ? open() : undefined;
  const random = seededRandom(seed);
  const scrambling = seededRandom(-seed);
  const seats = game.game.seats.map(({ name }) => name);
  const waits = Object.fromEntries(seats.map((seat) => [seat, 0]));
  const answered = new Set();
  let moves = 0;
  let lastSeat = '';

  while (game.game.status !== 'ended') {
    const [prompt] = game.game.waiting;
    assert.ok(prompt, `seed ${seed}: the game waits on nobody`);
    assert.ok(++moves < MOST_MOVES, `seed ${seed}: the game does not end`);
    assert.ok(!answered.has(prompt.id), `seed ${seed}: prompt ${prompt.id} outlives its answer, or its id is reused`);
    answered.add(prompt.id);
    const table = game.table(prompt.seat);
    const isBot = table.bots.includes(prompt.seat) || player(prompt.seat, seats.indexOf(prompt.seat)) === 'bot';
    const standing = rules.map.standing?.answer(table, prompt, random);
    if (!standing && prompt.seat !== lastSeat && prompt.seat in waits) waits[prompt.seat]++;
    if (!standing) lastSeat = prompt.seat;
    const order = isBot
      ? game.botAnswer(prompt, random)
      : (standing ?? randomOrder?.(table, prompt, random) ?? pick(random, readyAnswers(game, prompt)));
    try {
      game.answer(prompt, order);
      invariant?.(game.state, game);
      checkImportable(game);
      if (scramble) checkLeaks(game, scramble, scrambling);
    } catch (cause) {
      throw new Error(`seed ${seed}, move ${moves}, ${JSON.stringify(order)}: ${cause.message}`, { cause });
    }
    if (!copy) continue;
    copy.game = reloaded(copy.game);
    copy.answer(prompt, reloaded(order));
    assert.deepEqual(reloaded(copy.game), reloaded(game.game), `seed ${seed}: the reloaded twin differs`);
  }
  assert.ok(game.game.ending.result.winners.length > 0, `seed ${seed}: no winner`);
  return { game, result: game.game.ending.result, moves, waits, turns: game.game.board.turn };
}

/** The seeds that each playout test uses. For a longer search: PLAYOUTS=100 npx vitest run playouts --testTimeout=0 */
export const SEEDS = Array.from({ length: Number(process.env.PLAYOUTS ?? 1) }, (_, index) => index + 1);
