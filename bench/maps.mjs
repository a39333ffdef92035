// The maps of whole games between bots, in the order that players would see them.
import { createCanvas } from '@napi-rs/canvas';
import sharp from 'sharp';
import { seededRandom } from '../dist/src/dice/random.js';
import { ONLOOKER } from '../dist/src/engine/facts.js';
import { layOutSetUp } from '../dist/src/engine/lifecycle/set-ups.js';
import { newGame, startGame } from '../dist/src/engine/lifecycle/starting.js';
import { answer, nextAutomaticMove } from '../dist/src/engine/orders/automatic.js';
import { Session } from '../dist/src/engine/session.js';
import { mapOf } from '../dist/src/engine/views/status.js';
import { readScenario } from '../dist/src/formats/scenarios/scenario.js';
import { shippedWith } from '../dist/src/formats/shipped.js';
import { drawScene } from '../dist/src/pictures/draw.js';
import { drawShapes } from '../dist/src/pictures/shapes.js';
import { arrangeLabels, drawLabels } from '../dist/src/pictures/words.js';
import { PHONE_WIDTH } from '../dist/src/report/scene.js';
import { ruleSets } from '../dist/src/rules/index.js';
import { atOnce } from '../dist/src/threads/steps.js';
import { fogMap } from './largest.mjs';
import { contest, ms, row, timed } from './measure.mjs';

const MOST_MAPS = 40;

function scenesOf(rules, scenario, decks) {
  const loaded = {
    rules,
    scenario,
    game: newGame({ rules, scenario, decks, host: '1', umpire: false, newKey: () => 'bench' }),
  };
  for (const seat of loaded.game.seats) seat.bot = true;
  const random = seededRandom(1);
  const scenes = [];
  let session = new Session(loaded, { user: '1' }, {}, '0');
  startGame(session);
  while (scenes.length < MOST_MAPS) {
    loaded.game = session.close().game;
    scenes.push(mapOf(loaded, ONLOOKER));
    const move = nextAutomaticMove(loaded, random);
    if (!move) break;
    session = new Session(loaded, { seat: move.prompt.seat }, move.order, String(scenes.length));
    answer(session, move.order);
  }
  return scenes;
}

/** The plain way: every shape again on a new canvas of the same size, and the canvas's own encoder. */
function redraw({ view, paper, background, shapes }, { width, height }) {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  const scale = width / view.width;
  const surface = {
    context,
    width,
    height,
    scale,
    left: view.x * scale,
    top: view.y * scale,
    pixel: width / PHONE_WIDTH,
  };
  context.fillStyle = paper;
  context.fillRect(0, 0, width, height);
  const all = [...(background.image?.otherwise ?? []), ...background.shapes, ...shapes];
  drawShapes(surface, all);
  const labels = all.filter(({ kind }) => kind === 'label');
  drawLabels(surface, arrangeLabels(surface, labels, []));
  return canvas.encode('jpeg', 70);
}

/** The umpire's view of it all, which has the most to draw. */
function largestMap() {
  const rules = ruleSets.find(({ name }) => name === 'free');
  const { scenario } = readScenario(fogMap(300, 3, ['Red', 'Blue']).bytes.toString(), [rules]);
  const game = newGame({ rules, decks: [], host: '1', umpire: true, newKey: () => 'bench' });
  const session = new Session({ rules, game }, { user: '1' }, {}, '0');
  atOnce(layOutSetUp(session, scenario));
  return mapOf(session, session.viewer, true);
}

export async function run() {
  const means = [];
  for (const rules of ruleSets.filter(({ map }) => map)) {
    const { scenarios, decks } = shippedWith(rules);
    const { name, scenario } = scenarios.at(-1);
    const scenes = scenesOf(rules, scenario, decks);
    await drawScene({ ...scenes[0], background: undefined });
    const total = { ours: 0, plain: 0, bytes: 0 };
    for (const scene of scenes) {
      let start = performance.now();
      const { bytes } = await drawScene(scene);
      total.ours += performance.now() - start;
      total.bytes += bytes.length;
      const size = await sharp(bytes).metadata();
      start = performance.now();
      await redraw(scene, size);
      total.plain += performance.now() - start;
    }
    means.push(total.ours / scenes.length);
    const ratio = total.plain / total.ours;
    row(
      `A map: ${rules.name} ${name}`,
      `${ms(total.ours / scenes.length)}, ${Math.round(total.bytes / scenes.length / 1000)} KB`,
      `Redrawing all: ${ms(total.plain / scenes.length)}`,
      ratio,
      '3×',
      ratio >= 3,
    );
  }
  const scene = largestMap();
  const { largest } = await contest(9, { largest: () => timed(1, 1, () => drawScene(scene)) });
  const [time, slowest] = [1000 / largest.rate, Math.max(...means)];
  const beside = `The slowest of those: ${ms(slowest)}`;
  row('A map of 100 by 100 hexes and 300 counters', ms(time), beside, time / slowest, 'Under 2×', time < 2 * slowest);
}
