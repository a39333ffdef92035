import assert from 'node:assert/strict';
import { pick } from '../../../src/dice/random.ts';
import { speaksFor } from '../../../src/engine/facts.ts';
import { hexName, onGrid } from '../../../src/geometry/hex.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { coursesOpen } from '../../../src/rules/bomber/raid/courses.ts';
import { writePath } from '../../../src/rules/bomber/raid/paths.ts';
import { changed } from '../../../src/rules/bomber/raid/pilot.ts';
import { changesOpen } from '../../../src/rules/bomber/raid/preview.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { decksOf, scenarioOf } from '../../support/shipped.ts';

export const SEATS = ['Red', 'Blue', 'Green', 'Gold', 'Black', 'White'];

/** The settings for a shipped scenario with so many players. */
export const raid = (name, players) => ({
  scenario: scenarioOf(bomber, name),
  decks: decksOf(bomber),
  seats: SEATS.slice(0, players),
});

/** Decks of one card each, so that a test knows what is drawn. */
export const stacked = (damage = 'none', gremlin = 'none') => [
  { role: 'damage', cards: [{ name: 'Hit', count: 40, effect: damage }] },
  { role: 'gremlin', cards: [{ name: 'Imp', count: 20, effect: gremlin }] },
];

export function invariant({ units }, { scenario }) {
  const flying = units.filter(({ track }) => track.status === 'flying');
  assert.equal(new Set(flying.map(({ track }) => hexName(track.at))).size, flying.length, 'two aircraft share a hex');
  for (const { name, kind, track, log } of flying) {
    const most = (kind === 'ju88' ? 13 : 11) - 2 * log.engines.length;
    assert.ok(onGrid(scenario.map, track.at), `${name} is off the map`);
    assert.ok(track.height >= 1 && track.height <= most, `${name} is at height ${track.height}`);
    assert.ok(track.speed >= (kind === 'ju88' ? 4 : 3) && track.speed <= most, `${name} is at speed ${track.speed}`);
    assert.ok(log.fuel >= 0 && Object.values(log.crew).every((ability) => ability >= 1), `${name}’s log is impossible`);
    assert.ok(log.structure < (kind === 'ju88' ? 3 : 4), `${name} should be lost`);
  }
}

export function scramble(state, viewer, random) {
  for (const unit of state.units.filter(({ seat }) => !speaksFor(viewer, seat))) unit.log = { fuel: random(99) };
  if (state.look && !viewer.umpire) state.look = { card: { name: 'Another' }, swaps: [] };
}

/** Any legal change and any legal path, evenly; and never an autopilot, which would fly well. */
export function randomOrder(table, prompt, random) {
  const aircraft = table.view.units.find(({ id }) => id === prompt.unit);
  if (prompt.kind === 'deploy')
    return { command: pick(random, ['bomber deploy', 'bomber stand-by']), input: { aircraft: aircraft.id } };
  if (prompt.kind !== 'fly') return undefined;
  const change = pick(random, ['none', ...changesOpen(table, aircraft)]);
  const courses = coursesOpen(
    table,
    changed(aircraft, change === 'none' ? undefined : change),
    aircraft.kind === 'ju88',
  );
  const course = courses.length > 0 ? { path: writePath(pick(random, courses).path) } : { to: 'home' };
  return { command: 'bomber fly', input: { aircraft: aircraft.id, change, ...course } };
}

/** Plays a raid in which every player gives the same standing orders, and counts the times that each is waited on. */
export function waitsIn(settings, standingOrders) {
  const game = new Sandbox(bomber, { umpire: false, ...settings });
  const waits = [];
  const engaged = new Set();
  let asked = [];
  while (game.game.status !== 'ended') {
    const answers = game.game.waiting.map((prompt) => {
      const table = game.table(prompt.seat);
      return {
        prompt,
        order: table.bots.includes(prompt.seat) ? bomber.map.bot(table, prompt) : bomber.map.standing(table, prompt),
      };
    });
    const humans = [...new Set(answers.filter(({ order }) => !order).map(({ prompt }) => prompt.seat))];
    for (const seat of humans.filter((one) => !asked.includes(one))) waits.push({ seat, round: game.game.board.turn });
    asked = humans;
    const { prompt, order } = answers.find((answer) => answer.order) ?? answers[0];
    const round = game.game.board.turn;
    if (standingOrders && !order && !engaged.has(prompt.seat)) {
      engaged.add(prompt.seat);
      game.do(prompt.seat, 'autopilot', { pursue: true });
    } else game.answer(prompt, order ?? bomber.choices(game.table(prompt.seat), prompt)[0]);
    if (game.game.board.turn > round) asked = [];
  }
  return waits;
}
