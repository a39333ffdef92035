// From launching the process to its first answer, and its memory, on an empty store and on a large one.
import { setTimeout as sleep } from 'node:timers/promises';
import { newHead } from '../dist/src/games/storage/records.js';
import { headEntries } from '../dist/src/games/storage/stored-games.js';
import { StandIn } from '../dist/src/practice/stand-in.js';
import { openStore } from '../dist/src/store/open.js';
import { aircraftGame, headless } from './headless.mjs';
import { contest, ms, row, scratch } from './measure.mjs';
import { launch, residentMegabytes, TALLYHO } from './processes.mjs';

const STORED = 100_000;
const RUNNING = 1000;
const GUILDS = 100;

async function fill(url, discord) {
  const store = await openStore(url);
  const games = headless(store);
  for (let game = 0; game < RUNNING; game++)
    await aircraftGame(games, { guild: discord.guildId(`guild${game % GUILDS}`), channel: String(game) }, 12);
  await games.stop();
  const { head } = await games.latest('0');
  const ended = newHead(head, { ...head.game, status: 'ended', undo: [] });
  const copy = (id) => headEntries(ended, { ...head, id, game: ended.game, places: ended.places });
  for (let first = RUNNING; first < STORED; first += 1000)
    await store.write(...Array.from({ length: 1000 }, (_, index) => copy(String(first + index))).flat());
  await store.close();
}

export async function run() {
  const discord = await StandIn.listen({ strict: false });
  const urls = { empty: `sqlite://${scratch}/empty.sqlite`, full: `sqlite://${scratch}/full.sqlite` };
  await fill(urls.full, discord);
  async function start(url) {
    const launched = performance.now();
    const { pid, stop } = await launch(TALLYHO, url, { discord });
    await discord.prepare('alice', '/roll dice:1d6')();
    const time = performance.now() - launched;
    // Long enough to take up every running game.
    await sleep(3000);
    const megabytes = residentMegabytes(pid);
    await stop();
    return { time, megabytes };
  }
  const { empty, full } = await contest(5, { empty: () => start(urls.empty), full: () => start(urls.full) });
  const work = 'with 100,000 games, 1,000 running';
  row(
    `Start-up ${work}`,
    ms(full.time),
    `Empty store: ${ms(empty.time)}`,
    full.time / empty.time,
    'Within 20%',
    full.time <= 1.2 * empty.time,
  );
  const shown = ({ megabytes }) => `${Math.round(megabytes)} MB`;
  row(
    `Memory ${work}`,
    shown(full),
    `Empty store: ${shown(empty)}`,
    full.megabytes / empty.megabytes,
    'Under 250 MB',
    full.megabytes < 250,
  );
  await discord.close();
}
