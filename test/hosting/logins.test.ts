import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startBot } from '../../bin/bot.ts';
import { readSettings } from '../../bin/settings.ts';
import { relayTo } from '../store/relay.ts';
import { eventually } from '../store/rig.ts';
import { skipPostgres, startPostgres } from '../support/postgres.ts';
import { openDiscord } from './rig.ts';

async function start({ token, apiUrl }, settings) {
  const own = readSettings({ DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, ...settings });
  const bot = await startBot(own, { log: pino({ level: 'silent' }), onLost: expect.unreachable });
  onTestFinished(() => bot.stop());
  return bot;
}

describe.skipIf(skipPostgres())('logging in from several processes', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.destroy());

  test('shards that share a bucket take turns, and the others do not wait', { timeout: 30_000 }, async () => {
    const discord = await openDiscord({ maxConcurrency: 2 });
    const DATABASE_URL = await postgres.freshDatabase();
    const loggedIn = [];
    await Promise.all(
      ['0', '1', '2'].map(async (SHARD_IDS) => {
        await start(discord, { DATABASE_URL, SHARD_IDS, SHARD_COUNT: '3' });
        loggedIn.push(SHARD_IDS);
      }),
    );
    expect(discord.counts).toMatchObject({ identifies: 3, crowded: 0 });
    expect(loggedIn.at(-1)).not.toBe('1');
  });

  test('a shard logs in again while the database is down', { timeout: 30_000 }, async () => {
    const discord = await openDiscord({ maxConcurrency: 1 });
    const network = await relayTo(await postgres.freshDatabase());
    await start(discord, { DATABASE_URL: network.url, SHARD_IDS: '0', SHARD_COUNT: '2' });
    network.cut({ serverNotices: true });
    discord.dropGateway({ resumable: false });
    await eventually(() => expect(discord.counts).toMatchObject({ identifies: 2, crowded: 0 }));
  });
});
