// `npm run balance [-- GAMES]` plays every scenario between programs, and prints the table of docs/balance.md.
import { pick, seededRandom } from '../dist/src/dice/random.js';
import { newGame, startGame } from '../dist/src/engine/lifecycle/starting.js';
import { answer, botAnswer, nextAutomaticMove, readyAnswers } from '../dist/src/engine/orders/automatic.js';
import { Session } from '../dist/src/engine/session.js';
import { shippedWith } from '../dist/src/formats/shipped.js';
import { ruleSets } from '../dist/src/rules/index.js';

const GAMES = Number(process.argv[2] ?? 100);
const MOST_PLAYERS = 2;

/** Plays one game. The seat at `careless`, if any, presses any button; the others play as bots do. */
function play(rules, scenario, seed, careless) {
  let keys = 0;
  const { decks } = shippedWith(rules);
  const game = newGame({ rules, scenario, decks, host: 'host', umpire: false, newKey: () => `${seed}.${keys++}` });
  for (const seat of game.seats.filter(({ bot }) => !bot).slice(0, MOST_PLAYERS)) seat.holders = [seat.name];
  const loaded = { game, rules, scenario };
  const random = seededRandom(seed);
  const commit = (actor, work) => {
    const session = new Session(loaded, actor, { command: '', input: {} }, String(keys++));
    work(session);
    loaded.game = session.close().game;
  };
  commit({ user: 'host' }, startGame);
  const players = loaded.game.seats.filter(({ holders }) => holders.length > 0).map(({ name }) => name);
  const carelessSeat = careless === undefined ? undefined : players[careless % players.length];
  let waits = 0;
  for (let last; !loaded.game.ending; ) {
    const unasked = nextAutomaticMove(loaded, random);
    const prompt = unasked?.prompt ?? loaded.game.waiting[0];
    if (!unasked && last !== `${prompt.seat} ${loaded.game.board.turn}`) waits++;
    if (!unasked) last = `${prompt.seat} ${loaded.game.board.turn}`;
    // Handing the turn to the bot would not be careless.
    const any = () =>
      pick(
        random,
        readyAnswers(loaded, prompt).filter(({ label }) => !/\bbot\b|autopilot/i.test(label)),
      );
    const order = unasked?.order ?? (prompt.seat === carelessSeat ? any() : botAnswer(loaded, prompt, random));
    commit({ seat: prompt.seat }, (session) => answer(session, order));
  }
  const { seats, ending, board } = loaded.game;
  return { seats, winners: ending.result.winners, turns: board.turn, waits: waits / players.length, carelessSeat };
}

const mean = (games, figure) => games.reduce((sum, game) => sum + figure(game), 0) / games.length;
const percent = (share) => `${Math.round(share * 100)}%`;

console.log('| Rules | Scenario | Wins between bots | A bot beats careless play | Turns | Waits a player |');
console.log('|---|---|---|---|---|---|');
for (const rules of ruleSets)
  for (const { name, scenario } of shippedWith(rules).scenarios) {
    const seeds = Array.from({ length: GAMES }, (_, index) => index + 1);
    const even = seeds.map((seed) => play(rules, scenario, seed));
    const uneven = seeds.map((seed) => play(rules, scenario, seed, seed));
    const shares = even[0].seats.map(
      ({ name: seat }) => `${seat} ${percent(mean(even, ({ winners }) => winners.includes(seat) / winners.length))}`,
    );
    const cells = [
      rules.name,
      name,
      shares.join(', '),
      percent(mean(uneven, ({ winners, carelessSeat }) => Number(!winners.includes(carelessSeat)))),
      mean(even, ({ turns }) => turns).toFixed(1),
      mean(even, ({ waits }) => waits).toFixed(1),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
