import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { readyAnswers } from '../../../src/engine/orders/automatic.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { raid } from './raids.ts';

const ORDERS = [
  'fly',
  'fly',
  'change',
  'change',
  'autopilot',
  'autopilot',
  'pursue',
  'standing',
  'deploy',
  'dodge',
  'bomb',
];
const WORDS = ['target', 'home', 'hunt', 'K12', 'A20', 'Red Lancaster', 'Blue JU88', '2 L 1 R', 'never', 'damage'];

function anyValue(random, { type, choices, least, most }) {
  if (choices) return pick(random, choices);
  if (type === 'flag') return random(4) === 1;
  return type === 'text' ? pick(random, WORDS) : least + random(Math.min(most - least + 1, 12)) - 1;
}

/** A player types an order in or out of turn, or the umpire corrects something. */
function meddle(game, random) {
  const unit = pick(random, game.state.units);
  if (random(5) === 1) {
    const { name, field } = pick(
      random,
      bomber.records.corrections.filter(({ kinds }) => kinds?.includes(unit.kind)),
    );
    return game.correct(unit.name, name, anyValue(random, field));
  }
  const order = pick(random, ORDERS);
  const fields = Object.entries(bomber.commands.get(`bomber ${order}`).inputs).filter(
    ([, field]) => field.required || random(4) === 1,
  );
  const input = Object.fromEntries(fields.map(([name, field]) => [name, anyValue(random, field)]));
  return game.do(unit.seat, order, { ...input, aircraft: unit.id, rolled: undefined, confirm: random(4) > 1 });
}

test('whatever is typed meanwhile, bots, standing orders and buttons are never refused', { timeout: 600_000 }, () => {
  for (let seed = 1; seed <= Number(process.env.PLAYOUTS ?? 3); seed++) {
    const random = seededRandom(seed);
    const options = { 'orders-at-once': seed % 3 === 0 };
    const game = new Sandbox(bomber, { ...raid(seed % 5 ? 'short-raid' : 'full-sortie', 2), seed, options });
    for (let moves = 0; game.game.status !== 'ended' && moves < 2000; moves++) {
      const [prompt] = game.game.waiting;
      if (random(3) > 1) {
        try {
          meddle(game, random);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
        continue;
      }
      const table = game.table(prompt.seat);
      const chosen = random(2) === 1 ? game.botAnswer(prompt) : pick(random, readyAnswers(game, prompt));
      game.answer(prompt, bomber.map.standing.answer(table, prompt) ?? chosen);
    }
    expect(game.game.status, `seed ${seed}`).toBe('ended');
  }
});
