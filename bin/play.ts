import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { servePage } from '../src/practice/page-server.ts';
import { keepRoster } from '../src/practice/roster.ts';
import { StandIn } from '../src/practice/stand-in.ts';
import { runTerminal } from '../src/practice/terminal.ts';
import { startBot } from './bot.ts';
import { makeLogger } from './logger.ts';
import { stopSignal } from './serve.ts';
import { readSettings, SetUpError } from './settings.ts';

const KEPT = 'data/practice';
/** So that an open tab finds the next run. If it is taken, any free port will do. */
const USUAL_PORT = 8917;

/** Runs the unmodified bot against the stand-in for as long as a front is open. No real token or database is used. */
async function atPracticeTable(table: 'kept' | 'fresh', front: (discord: StandIn) => Promise<number>): Promise<number> {
  const folder = table === 'kept' ? KEPT : mkdtempSync(path.join(tmpdir(), 'tallyho-'));
  const discord = await StandIn.listen();
  try {
    const resumed = table === 'kept' && keepRoster(discord, path.join(folder, 'names.json'));
    const settings = readSettings({
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: `sqlite://${folder}/games.sqlite`,
    });
    const log = await makeLogger('warn', process.stderr);
    const start = (): ReturnType<typeof startBot> =>
      startBot(settings, { log, onLost: (error) => log.error(error.message) });
    let bot = await start();
    try {
      await discord.ready();
      discord.botIdle = () => bot.idle();
      discord.restartBot = async () => {
        await bot.stop();
        bot = await start();
        await discord.ready();
      };
      // Messages are not kept, so nothing else would point to the games in progress.
      if (resumed) await Promise.all(discord.names.users.map(({ name }) => discord.run(name, '/game list')));
      return await front(discord);
    } finally {
      await bot.stop();
    }
  } finally {
    await discord.close();
    if (table === 'fresh') rmSync(folder, { recursive: true, force: true });
  }
}

const TERMINAL = { picturesFolder: path.join(KEPT, 'pictures'), input: process.stdin, output: process.stdout };

export function play(script?: string): Promise<number> {
  if (script !== undefined && !existsSync(script)) throw new SetUpError(`There is no script at ${script}.`);
  return atPracticeTable(script === undefined ? 'kept' : 'fresh', (discord) =>
    runTerminal(discord, { ...TERMINAL, script }),
  );
}

/** What `tallyho` opens when it has no token. */
export function welcome(): Promise<number> {
  console.log('DISCORD_TOKEN is not set, so Tallyho will not connect to Discord.');
  const until = stopSignal();
  return atPracticeTable('kept', async (discord) => {
    const page = await servePage(discord, { port: USUAL_PORT }).catch(() => servePage(discord));
    console.log(`\n  Open ${page.url} in your browser to play, or type here.\n`);
    try {
      return await runTerminal(discord, { ...TERMINAL, until });
    } finally {
      await page.close();
    }
  });
}
