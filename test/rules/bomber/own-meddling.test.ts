import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/dice/random.ts';
import { Refusal } from '../../../src/report/refusal.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { stacked } from './raids.ts';

const TYPED = [
  'move',
  'change',
  'flak',
  'fire',
  'spot',
  'dodge',
  'aim',
  'bomb',
  'score',
  'chit',
  'deploy',
  'leave',
  'land',
];
const FOR_QUICK_ROLLS = [
  'odds',
  'rolled',
  'speed',
  'height',
  'from',
  'ability',
  'navigator',
  'gunners',
  'pilot',
  'type',
  'ju88',
  'above',
  'names',
  'at',
  'nudge',
];

function anyValue(game, random, { type, choices, unit, least, most }) {
  if (unit) return pick(random, game.state.units).id;
  if (choices) return pick(random, choices);
  if (type === 'flag') return random(2) === 1;
  return type === 'text' ? pick(random, ['none', '3', '2 3']) : least + random(Math.min(most - least + 1, 4)) - 1;
}

/** A button of the game's, with its form filled in anyhow; or any command, with any options, from either player. */
function anyOrder(game, random) {
  const prompt = pick(random, game.game.waiting);
  const buttons = game.choices(prompt).filter(({ command }) => command !== 'game wave');
  const typed = { command: random(8) === 1 ? 'game done' : `bomber ${pick(random, TYPED)}`, input: {} };
  const pressed = random(3) === 1;
  const { command, input, form } = pressed ? pick(random, buttons) : typed;
  const fields = Object.entries(bomber.commands.get(command)?.inputs ?? {}).filter(([name, { required }]) =>
    pressed
      ? form?.includes(name) && random(2) === 1
      : !FOR_QUICK_ROLLS.includes(name) && (required || random(2) === 1),
  );
  const filled = Object.fromEntries(fields.map(([name, field]) => [name, anyValue(game, random, field)]));
  return [pressed ? prompt.seat : pick(random, ['Red', 'Blue']), { command, input: { ...input, ...filled } }];
}

const EVENTS = [
  ['chit', /^(\w+) moves next/],
  ['roll', /^(\w+) (?:speeds up|slows|climbs|descends|fails to (?!take)|overshoots|lands)/],
  ['guns', /^(\w+)’s .*(?:turret|cannon|gun) /],
  ['move', /^(\w+) flies \d/],
  ['flak', /^(\w+) flies .* no flak in range/],
  ['leaves', /^(\w+) leaves the table/],
  ['flak', /^(?:Flak (?:hits|misses)|The flak recognises|No flak is in range of) (\w+)/],
  ['aim', /^(\w+) is on its bomb run/],
  ['bombs', /^(\w+) bombs:/],
];
/** The author's order. An aircraft that lands or leaves goes no further. */
const A_GO = /^(chit )?(roll )?(guns ){0,4}(leaves |move (flak )?(guns ){0,4}(aim )?(bombs )?)?$/;

function checkRound(before, after, facts) {
  const events = facts
    .filter(({ audience }) => audience === 'everyone')
    .flatMap(({ report }) =>
      EVENTS.flatMap(
        ([what, pattern]) =>
          report.headline
            .match(pattern)
            ?.slice(1, 2)
            .map((name) => ({ what, name })) ?? [],
      ),
    );
  const goes = events.map(({ name }) => name).filter((name, index, all) => name !== all[index - 1]);
  expect(goes, 'one go at a time, and one each').toEqual([...new Set(goes)]);
  for (const [index, { name, track, log }] of after.entries()) {
    const was = before[index];
    const go = events.flatMap((event) => (event.name === name ? `${event.what} ` : [])).join('');
    expect(go, name).toMatch(A_GO);
    if (was.track.status !== 'flying' || track.status !== 'flying') continue;
    expect(go, name).toContain('move');
    if (Math.max(was.track.height, track.height) < 11) expect(go, name).toContain('move flak');
    // A dodge, before the move or after it, may have changed its height by a level for each of two fighters.
    expect(Math.abs(was.log.fuel - log.fuel - track.speed - track.height), name).toBeLessThanOrEqual(2);
    expect(track.speed - was.track.speed).toBeLessThanOrEqual(1);
    if (go.includes('bombs')) expect(track).toMatchObject({ bombs: 'gone', photo: 'due' });
    if (was.track.photo === 'due')
      expect(track).toMatchObject({
        photo: 'taken',
        height: was.track.height,
        heading: was.track.heading ?? track.heading,
      });
  }
}

test('whatever two players type, each aircraft has one go a round, in the rules’ order', { timeout: 600_000 }, () => {
  for (let seed = 1; seed <= Number(process.env.PLAYOUTS ?? 4); seed++) {
    const random = seededRandom(seed);
    const game = new Sandbox(bomber, { umpire: false, decks: stacked(), seed });
    game.do('Red', 'add lancaster', { name: 'Apple', speed: 7, height: 6 });
    game.do('Blue', 'add lancaster', { name: 'Beer', speed: 7, height: 6 });
    game.do('Red', 'add ju88', { name: 'Eule' });
    game.do('Blue', 'add ju88', { name: 'Uhu', speed: 8, height: 6 });
    let [before, from] = [game.state.units, game.facts.length];
    for (let tries = 0; game.game.board.turn <= 5; tries++) {
      expect(tries, `seed ${seed} is stuck`).toBeLessThan(3000);
      const { turn } = game.game.board;
      try {
        game.give(...anyOrder(game, random));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      if (game.game.board.turn === turn) continue;
      expect(game.game.board.turn).toBe(turn + 1);
      checkRound(before, game.state.units, game.facts.slice(from));
      [before, from] = [game.state.units, game.facts.length];
    }
  }
});
