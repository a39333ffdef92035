// A game can be of the right shape and still make no sense, as when a step names a unit that is not there. So it is tried.
import { runInNewContext } from 'node:vm';
import { seededRandom } from '../../dice/random.ts';
import { handReports } from '../../engine/cards/deck-reports.ts';
import { ONLOOKER, seatViewer, UMPIRE } from '../../engine/facts.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { answer, defaultAnswer, nextAutomaticMove } from '../../engine/orders/automatic.ts';
import { choicesFor, updatePrompts } from '../../engine/orders/prompts.ts';
import { Session } from '../../engine/session.ts';
import { ordersReport } from '../../engine/standing-orders/report.ts';
import { mapOf, statusReport } from '../../engine/views/status.ts';
import { attempt } from '../../formats/upload.ts';
import { Refusal, refuse } from '../../report/refusal.ts';

const MOVES = 12;
/** Far beyond the largest scenario's moves, on a slow machine. */
const PATIENCE_MS = 30_000;

function look(loaded: Loaded): void {
  const { seats, waiting } = loaded.game;
  statusReport(loaded);
  for (const viewer of [ONLOOKER, seatViewer(UMPIRE), ...seats.map(({ name }) => seatViewer(name))]) {
    mapOf(loaded, viewer);
    handReports(loaded, viewer);
    if (viewer !== ONLOOKER) ordersReport(loaded, viewer);
  }
  for (const prompt of waiting) choicesFor(loaded, prompt);
}

function play(imported: Loaded): void {
  const game = structuredClone(imported.game);
  if (game.status === 'paused') game.status = 'playing';
  // Seats take part only once somebody holds them.
  for (const seat of game.seats) if (!seat.bot) seat.holders = [seat.name];
  let loaded = { ...imported, game };
  updatePrompts(loaded, false);
  look(loaded);
  const random = seededRandom(1);
  for (let move = 0; move < MOVES && loaded.game.status === 'playing'; move++) {
    const { waiting, seats } = loaded.game;
    const [prompt] = waiting;
    if (waiting.some(({ seat }) => seat !== UMPIRE && !seats.some(({ name }) => name === seat)))
      throw new Error('It waits on a seat that is not there');
    if (!prompt && loaded.scenario) throw new Error('It waits on nobody');
    nextAutomaticMove(loaded, random);
    const order = prompt && defaultAnswer(loaded, prompt, random);
    if (!order) return;
    const session = new Session(loaded, { seat: prompt.seat }, order, String(move));
    const refusal = attempt(() => answer(session, order), Refusal);
    // On the players' own table, a suggestion may need a fact that only they can give.
    if (refusal && !loaded.scenario) return;
    if (refusal) throw refusal;
    loaded = { ...loaded, game: session.close().game };
  }
  look(loaded);
}

/** Shows a copy of the game to everybody in it, and plays its next moves. It refuses one that fails, or never ends. */
export function tryOut(loaded: Loaded): void {
  try {
    runInNewContext('play()', { play: () => play(loaded) }, { timeout: PATIENCE_MS });
  } catch {
    refuse('The game in that export cannot be played by these rules, so the file must be damaged.');
  }
}
