import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { keepRoster } from '../src/practice/roster.ts';
import { StandIn } from '../src/practice/stand-in.ts';
import { runTerminal } from '../src/practice/terminal.ts';
import { startBot } from './bot.ts';
import { makeLogger } from './logger.ts';
import { readSettings, SetUpError } from './settings.ts';

const KEPT = 'data/practice';

/** Runs the unmodified bot against the stand-in for as long as a front is open. No real token or database is used. */
async function atPracticeTable(table: 'kept' | 'fresh', front: (discord: StandIn) => Promise<number>): Promise<number> {
  const folder = table === 'kept' ? KEPT : mkdtempSync(path.join(tmpdir(), 'tallyho-'));
  const discord = await StandIn.listen();
  try {
    if (table === 'kept') keepRoster(discord, path.join(folder, 'names.json'));
    const settings = readSettings({
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: `sqlite://${folder}/games.sqlite`,
    });
    const log = await makeLogger('warn', process.stderr);
    const bot = await startBot(settings, { log, onLost: (error) => log.error(error.message) });
    try {
      await discord.ready();
      return await front(discord);
    } finally {
      await bot.stop();
    }
  } finally {
    await discord.close();
    if (table === 'fresh') rmSync(folder, { recursive: true, force: true });
  }
}

export function play(script?: string): Promise<number> {
  if (script !== undefined && !existsSync(script)) throw new SetUpError(`There is no script at ${script}.`);
  return atPracticeTable(script === undefined ? 'kept' : 'fresh', (discord) =>
    runTerminal(discord, {
      script,
      picturesFolder: path.join(KEPT, 'pictures'),
      input: process.stdin,
      output: process.stdout,
    }),
  );
}

/** What `tallyho` opens when it has no token. */
export function welcome(): Promise<number> {
  console.log('DISCORD_TOKEN is not set, so this is the practice table: the real bot, with a stand-in for Discord.');
  return play();
}
