import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, sqliteUrl, tempFile } from '../store/rig.ts';
import { freePort } from '../support/postgres.ts';
import { lastWords, markedRoll, marksIn, openDiscord, say, serve, startGame, storedGame, tallyho } from './rig.ts';

test.each([
  ['no token', { DISCORD_TOKEN: '' }, /DISCORD_TOKEN is not set/],
  ['a refused token', { DISCORD_TOKEN: 'hunter2.hunter2' }, /Discord refused DISCORD_TOKEN/],
  ['a bad setting', { SHARD_IDS: '2', SHARD_COUNT: '2' }, /SHARD_IDS needs a SHARD_COUNT/],
  ['a bad database', { DATABASE_URL: 'mysql://me:hunter2@127.0.0.1/games' }, /database URL must look like/],
])('%s gets one line and exit 1', async (_, settings, line) => {
  const discord = await openDiscord();
  const program = tallyho(discord, ['serve'], settings);
  expect(await lastWords(program)).toMatch(line);
  expect(program.stdout + program.stderr).not.toContain('hunter2');
  expect(discord.counts.identifies).toBe(0);
});

test('it logs its invite link, refuses a second copy, reports its health and stops cleanly', async () => {
  const discord = await openDiscord();
  const settings = { DATABASE_URL: sqliteUrl(), HEALTH_PORT: String(await freePort()) };
  const get = (path) => fetch(`http://127.0.0.1:${settings.HEALTH_PORT}${path}`);
  const bot = await serve(discord, { ...settings, LOG_LEVEL: 'trace' });
  // View Channel, Send Messages, Embed Links, Attach Files and Send Messages in Threads.
  const permissions = [10, 11, 14, 15, 38].reduce((sum, bit) => sum + 2 ** bit, 0);
  expect(bot.stdout).toContain(
    `client_id=${discord.applicationId}&scope=bot+applications.commands&permissions=${permissions}`,
  );

  const [second, samePort] = [{ HEALTH_PORT: '' }, {}].map((own) =>
    tallyho(discord, ['serve'], { ...settings, ...own }),
  );
  expect(await lastWords(second)).toMatch(/Another copy of Tallyho/);
  expect(await lastWords(samePort)).toMatch(/HEALTH_PORT cannot be opened/);
  expect(discord.counts.identifies).toBe(1);

  await startGame(discord);
  await say(discord, 'umpire', '/deck deal deck:Fate to:alice');
  await discord.run('alice', '/roll dice:banana');
  expect([(await get('/health')).status, (await get('/games')).status]).toEqual([200, 404]);
  await eventually(async () => {
    const metrics = await (await get('/metrics')).text();
    for (const line of ['{outcome="answered"} 6\n', '{outcome="refused"} 1\n', 'seconds_count 7\n', 'discord_up 1\n'])
      expect(metrics).toContain(line);
  });

  expect(await bot.stop('SIGTERM')).toBe(0);
  expect(bot.stderr).toBe('');
  expect(JSON.parse(bot.stdout.trim().split('\n').at(-1)).msg).toBe('Stopped');
  const { head } = await storedGame(settings.DATABASE_URL, discord.channelId());
  expect(head.outbox).toEqual([]);
  expect(discord.dmsOf('alice')).toHaveLength(1);
  for (const secret of [discord.token, head.game.dice.open.key, head.game.dice.secret.key, 'Zebra'])
    expect(bot.stdout).not.toContain(secret);
});

test('with few of the day’s logins left, it waits without using one', async () => {
  const discord = await openDiscord();
  const limit = { total: 1000, remaining: 60, reset_after: 3_600_000, max_concurrency: 1 };
  const url = discord.apiUrl.replace('http', 'ws');
  const api = createServer((_, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ url, shards: 1, session_start_limit: limit })),
  );
  await once(api.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => api.close());
  const port = await freePort();
  const DISCORD_API_URL = `http://127.0.0.1:${api.address().port}/api`;
  const bot = tallyho(discord, ['serve'], { DISCORD_API_URL, HEALTH_PORT: String(port) });
  await bot.says('waits 360 s');
  expect((await fetch(`http://127.0.0.1:${port}/health`)).status).toBe(503);
  expect(await bot.stop()).toBe(0);
  expect(discord.counts.identifies).toBe(0);
});

test('on a full disk it says so privately, keeps exactly what it answered, and plays on when there is room', async () => {
  const discord = await openDiscord();
  const settings = { DATABASE_URL: sqliteUrl() };
  const bot = await serve(discord, settings, { fileLimit: 1000 });
  await startGame(discord);
  const kept = [];
  let answer;
  for (let mark = 1; mark < 1000; mark++) {
    answer = await discord.run('alice', markedRoll(mark));
    if (answer.private) break;
    kept.push(mark);
  }
  expect(answer.text).toMatch(/nothing was changed/);
  expect(await say(discord, 'bob', '/game status')).toContain('Fate');
  await bot.stop('SIGKILL');

  const again = await serve(discord, settings);
  await say(discord, 'alice', markedRoll(5000));
  await again.stop();
  expect((await storedGame(settings.DATABASE_URL, discord.channelId())).marks).toEqual([...kept, 5000]);
});

test('a backup of a live store restores, and the game plays on from that moment', async () => {
  const discord = await openDiscord();
  const settings = { DATABASE_URL: sqliteUrl() };
  const bot = await serve(discord, settings);
  await startGame(discord);
  await say(discord, 'umpire', '/deck deal deck:Fate to:alice');
  await say(discord, 'alice', markedRoll(1));
  const file = tempFile();
  const backup = tallyho(discord, ['backup', file], settings);
  expect(await backup.ended).toBe(0);
  expect(backup.stdout).toMatch(/^Copied \d+ records\.\n$/);
  await say(discord, 'alice', markedRoll(2));
  await bot.stop();

  await serve(discord, { DATABASE_URL: sqliteUrl(file) });
  expect(await say(discord, 'alice', '/hand')).toContain('Zebra');
  await say(discord, 'bob', markedRoll(3));
  expect(marksIn(await say(discord, 'bob', '/game log'))).toEqual([1, 3]);
});
