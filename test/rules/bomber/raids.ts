import assert from 'node:assert/strict';
import { pick } from '../../../src/dice/random.ts';
import { speaksFor } from '../../../src/engine/facts.ts';
import { defaultAnswer, nextAutomaticMove } from '../../../src/engine/orders/automatic.ts';
import { hexName, onGrid } from '../../../src/geometry/hex.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { changed, changesOpen } from '../../../src/rules/bomber/map/changes.ts';
import { coursesOpen } from '../../../src/rules/bomber/map/courses.ts';
import { writePath } from '../../../src/rules/bomber/map/paths.ts';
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

/**
 * Plays a raid and lists each wait: the game has no automatic move left, and turns to a player who is not already at
 * it in this round. With `autopilot`, each player's first act is to set it and send the JU88 in pursuit. Otherwise,
 * and when woken, they take the first suggestion.
 */
export function waitsIn(settings, autopilot) {
  const game = new Sandbox(bomber, { umpire: false, ...settings });
  const waits = [];
  while (game.game.status !== 'ended') {
    const automatic = nextAutomaticMove(game, game.random);
    if (automatic) {
      game.answer(automatic.prompt, automatic.order);
      continue;
    }
    const { waiting, board } = game.game;
    const last = waits.at(-1);
    const followUp = last?.round === board.turn && waiting.find(({ seat }) => seat === last.seat);
    const prompt = followUp || waiting[0];
    const first = !waits.some(({ seat }) => seat === prompt.seat);
    if (!followUp) waits.push({ seat: prompt.seat, round: board.turn });
    if (autopilot && first) game.do(prompt.seat, 'autopilot', { pursue: true });
    else game.answer(prompt, defaultAnswer(game, prompt, game.random));
  }
  return waits;
}
