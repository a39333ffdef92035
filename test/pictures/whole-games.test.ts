import { expect, it } from 'vitest';
import { seededRandom } from '../../src/dice/random.ts';
import { ONLOOKER, seatViewer } from '../../src/engine/facts.ts';
import { newGame, startGame } from '../../src/engine/lifecycle/starting.ts';
import { tableOf } from '../../src/engine/loaded.ts';
import { answer, nextAutomaticMove } from '../../src/engine/orders/automatic.ts';
import { Session } from '../../src/engine/session.ts';
import { mapOf, turnReport, waitingReport } from '../../src/engine/views/status.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { drawScene } from '../../src/pictures/draw.ts';
import { labelsOf } from '../../src/pictures/render.ts';
import { ruleSets } from '../../src/rules/index.ts';

const games = ruleSets
  .filter(({ map }) => map)
  .flatMap((rules) => shippedWith(rules).scenarios.map(({ name, scenario }) => ({ name, rules, scenario })));

/** A game between bots, after each order. */
function* positionsOf({ rules, scenario }) {
  const { decks } = shippedWith(rules);
  const game = newGame({ rules, scenario, decks, host: '1', umpire: false, newKey: () => 'maps' });
  for (const seat of game.seats) seat.bot = true;
  const random = seededRandom(1);
  let session = new Session({ rules, scenario, game }, { user: '1' }, {}, '0');
  startGame(session);
  for (let step = 1; ; step++) {
    const { game, facts } = session.close();
    const loaded = { rules, scenario, game };
    const move = nextAutomaticMove(loaded, random);
    yield { loaded, facts, prompt: move?.prompt };
    if (!move) return;
    session = new Session(loaded, { seat: move.prompt.seat }, move.order, String(step));
    answer(session, move.order);
  }
}

const isNumber = ({ kind, text }) => kind === 'label' && /^\d$/.test(text);
const numbersOn = ({ scene }) => scene.shapes.filter(isNumber).map(({ text }) => text);
const numbersUnder = ({ choices = [] }) => choices.flatMap(({ label }) => /^(\d) · /.exec(label)?.[1] ?? []);
const isRing = ({ kind, fill, stroke }) => kind === 'circle' && (fill === '#ffd23fb0' || stroke === '#eef2fa');

function expectLegible(scene) {
  expect(scene.view.height / scene.view.width).toBeLessThan(0.7501);
  const plates = labelsOf(scene).filter(({ shape }) => shape.fill);
  expect(plates.filter(({ box }) => !box).map(({ shape }) => shape.text)).toEqual([]);
  return plates;
}

it.each(games)('every picture of $name can be read on a phone, and typed from', { timeout: 60_000 }, async (each) => {
  const typed = new Set();
  let last;
  for (const { loaded, facts, prompt } of positionsOf(each)) {
    last = loaded;
    for (const { report } of facts) if (report.scene) expectLegible(report.scene);
    if (!prompt) break;
    const [open, own] = [waitingReport(loaded), turnReport(loaded, seatViewer(prompt.seat), prompt.id)];
    // So a private decision's numbers are never on the channel's map.
    for (const report of [open, own]) expect(numbersOn(report)).toEqual(numbersUnder(report));
    const plates = expectLegible(own.scene).filter(({ shape }) => !isNumber(shape));
    expect(labelsOf(own.scene).filter(({ shape }) => isNumber(shape))).toHaveLength(numbersUnder(own).length);
    for (const { shape } of plates) {
      const name = (shape.short ?? shape.text).replace(/ (×\d+|\d+\/\d+)$/, '');
      if (!typed.has(name)) each.rules.map.measure(tableOf(loaded, ONLOOKER), name, 'A1');
      typed.add(name);
    }
  }
  expect(typed.size).toBeGreaterThan(1);
  const final = mapOf(last, ONLOOKER);
  expectLegible(final);
  expect(final.shapes.filter(isRing)).toEqual([]);
  expect((await drawScene(final)).bytes.length).toBeLessThan(60_000);
});

it('takes the ring off the acting aircraft when a game is ended early', () => {
  const [{ loaded }] = positionsOf(games.find(({ name }) => name === 'dogfight'));
  const ended = { ...loaded, game: { ...loaded.game, status: 'ended' } };
  expect([loaded, ended].map((one) => mapOf(one, ONLOOKER).shapes.filter(isRing).length)).toEqual([1, 0]);
});
