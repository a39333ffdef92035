// A move in a 60-unit game, with what it shows each side, beside boardgame.io's Master on the same state.
// Each builds both sides' views. Neither is charged for serialising them, which only boardgame.io has to do.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { seatViewer } from '../dist/src/engine/facts.js';
import { tableOf } from '../dist/src/engine/loaded.js';
import { openStore } from '../dist/src/store/open.js';
import { aircraftGame, headless, memoryStore } from './headless.mjs';
import { contest, perSecond, row, scratch, timed } from './measure.mjs';

const require = createRequire(import.meta.url);
const { Master } = require('boardgame.io/master');
const { createMatch, getFilterPlayerView } = require('boardgame.io/internal');
const { FlatFile } = require('boardgame.io/server');

const UNITS = 60;

/** Each move sets one aircraft's speed; after thirty, the side ends its turn. */
async function ourGame(games, channel) {
  const give = await aircraftGame(games, { guild: '1', channel }, UNITS);
  let moves = 0;
  async function move() {
    const number = ++moves % (UNITS / 2 + 1);
    const user = String(1 + (Math.floor((moves - 1) / (UNITS / 2 + 1)) % 2));
    await (number
      ? give(user, 'tgw speed', { aircraft: `Scout${user} ${number}`, speed: 12 + (moves % 18) })
      : give(user, 'game done', {}));
    const open = await games.latest(channel);
    return ['Red', 'Blue'].map((seat) => tableOf(open, seatViewer(seat)).view);
  }
  return { move, state: (await games.latest(channel)).game.board.state };
}

/** The smallest store that Master accepts, and synchronous like its own. */
function theirMemory() {
  const match = { log: [] };
  return {
    type: () => 0,
    fetch: () => match,
    createMatch: (_id, { initialState, metadata }) => Object.assign(match, { state: initialState, metadata }),
    setState(_id, state, deltalog) {
      match.state = state;
      match.log.push(...deltalog);
    },
    setMetadata: (_id, metadata) => Object.assign(match, { metadata }),
  };
}

function theirGame(state, id) {
  const speed = ({ G }, index, inches) => {
    G.units[index].speed = inches;
  };
  // Its undo keeps every state of a turn in the saved game, which would slow it unfairly.
  const game = {
    name: 'tgw',
    setup: () => state,
    moves: { speed },
    disableUndo: true,
    playerView: ({ G }) => ({ units: G.units }),
  };
  const filter = getFilterPlayerView(game);
  let shown = 0;
  const transport = {
    send() {},
    sendAll(payload) {
      for (const player of ['0', '1']) filter(player, payload);
      shown++;
    },
  };
  const memory = theirMemory();
  memory.createMatch(id, createMatch({ game, numPlayers: 2 }));
  let master = new Master(game, memory, transport);
  let moves = 0;
  return {
    async move() {
      const payload = { type: 'speed', args: [moves % (UNITS / 2), 12 + (moves % 18)], playerID: '0' };
      await master.onUpdate({ type: 'MAKE_MOVE', payload }, moves++, id, '0');
      if (shown !== moves) throw new Error('boardgame.io refused a move');
    },
    /** Carries on from the same position and log, on disk. */
    async toDisk() {
      const files = new FlatFile({ dir: `${scratch}/flat` });
      await files.connect();
      const { state: now, metadata, log } = memory.fetch();
      await files.createMatch(id, { initialState: { ...now, _stateID: 0 }, metadata });
      await files.setState(id, now, log);
      master = new Master(game, files, transport);
    },
  };
}

async function onDisk(games, moves) {
  const ours = await ourGame(games, String(moves));
  const theirs = theirGame(ours.state, `after-${moves}`);
  for (const { move } of [ours, theirs]) await timed(moves, 1, move);
  await theirs.toDisk();
  return { ours, theirs };
}

// Starting a process for each `sync` would make the next moves fault in this one's whole heap again.
const shell = spawn('sh', { stdio: ['pipe', 'pipe', 'inherit'] });

/** FlatFile never flushes, so without this our first flush would pay for its writes. */
async function onSettledDisk(move) {
  shell.stdin.write('sync; echo\n');
  await once(shell.stdout, 'data');
  return timed(31, 1, move);
}

export async function run() {
  const ours = await ourGame(headless(memoryStore()), '1');
  const theirs = theirGame(ours.state, 'memory');
  const memory = await contest(5, { ours: () => timed(3000, 1, ours.move), theirs: () => timed(3000, 1, theirs.move) });
  const ratio = memory.ours.rate / memory.theirs.rate;
  row(
    'A move among 60 units, in memory',
    perSecond(memory.ours.rate),
    `boardgame.io: ${perSecond(memory.theirs.rate)}`,
    ratio,
    '4×',
    ratio >= 4,
  );

  const store = await openStore(`sqlite://${scratch}/engine.sqlite`);
  const games = headless(store);
  const [late, early] = [await onDisk(games, 5000), await onDisk(games, 100)];
  const contenders = { early: early.ours, late: late.ours, theirEarly: early.theirs, theirLate: late.theirs };
  const disk = await contest(
    7,
    Object.fromEntries(Object.entries(contenders).map(([name, { move }]) => [name, () => onSettledDisk(move)])),
  );
  for (const [from, { rate }, peer] of [
    ['100', disk.early, disk.theirEarly],
    ['5,000', disk.late, disk.theirLate],
  ])
    row(
      `The same on disk, from move ${from}`,
      perSecond(rate),
      `With FlatFile: ${perSecond(peer.rate)}`,
      rate / peer.rate,
      '10×',
      rate >= 10 * peer.rate,
    );
  const drift = disk.late.rate / disk.early.rate;
  row(
    'Move 5,000 against move 100',
    perSecond(disk.late.rate),
    perSecond(disk.early.rate),
    drift,
    'Within 20%',
    Math.abs(drift - 1) <= 0.2,
  );
  shell.stdin.end();
  await games.stop();
  await store.close();
}
