import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { relayTo } from '../store/relay.ts';
import { eventually, sqliteUrl } from '../store/rig.ts';
import { freePort, skipPostgres, startPostgres } from '../support/postgres.ts';
import {
  lastWords,
  markedRoll,
  marksIn,
  openDiscord,
  say,
  serve,
  startGame,
  storedGame,
  tallyho,
  useUpTime,
} from './rig.ts';

describe.skipIf(skipPostgres())('tallyho serve on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.destroy());

  test('two processes share the guilds, a third is refused, and a new shard count loses no game or timer', async () => {
    const discord = await openDiscord();
    const DATABASE_URL = await postgres.freshDatabase();
    const shards = (SHARD_IDS, SHARD_COUNT) => ({ DATABASE_URL, SHARD_IDS, SHARD_COUNT });
    // Each guild moves to the other process when the count goes from two to three.
    const guilds = Array.from({ length: 100 }, (_, number) => `guild${number}`);
    const places = [0, 1].map((shard) => {
      const guild = guilds.find((it) => discord.shardOf(it, 2) === shard && discord.shardOf(it, 3) === 2 - 2 * shard);
      discord.setChannel(`table${shard}`, { guild });
      return { guild, channel: `table${shard}` };
    });
    const inBoth = (act) => Promise.all(places.map(act));

    const bots = await inBoth((_, shard) => serve(discord, shards(String(shard), '2')));
    const [sameShard, otherCount] = [shards('1', '2'), shards('2', '3')].map((own) => tallyho(discord, ['serve'], own));
    expect(await lastWords(sameShard)).toMatch(/Another copy of Tallyho is running shard 1/);
    expect(await lastWords(otherCount)).toMatch(/SHARD_COUNT=2, not 3/);
    expect(discord.counts).toMatchObject({ identifies: 2, registrations: 1 });

    await inBoth(async (place, shard) => {
      await startGame(discord, place);
      await say(discord, 'alice', markedRoll(shard + 1), place);
      await say(discord, 'umpire', '/game options option:turn-order value:true', place);
    });
    for (const [shard, place] of places.entries()) {
      await say(discord, 'umpire', '/game options option:deadline value:0.1', place);
      expect(await bots[shard].stop()).toBe(0);
    }

    await useUpTime(
      DATABASE_URL,
      places.map(({ channel }) => discord.channelId(channel)),
      6 * 60_000,
    );
    const defaults = ({ channel }) => discord.channelMessages(channel).filter(({ text }) => /Deadline: /.test(text));
    const before = places.map((place) => defaults(place).length);
    await Promise.all([serve(discord, shards('0,1', '3')), serve(discord, shards('2', '3'))]);
    await inBoth(async (place, shard) => {
      await eventually(() => expect(defaults(place).length).toBeGreaterThan(before[shard]));
      expect(marksIn(await say(discord, 'bob', '/game log', place))).toEqual([shard + 1]);
    });
  });

  test('a process that is cut off writes nothing, and exits once it finds that another has its lock', async () => {
    const discord = await openDiscord();
    const DATABASE_URL = await postgres.freshDatabase();
    const network = await relayTo(DATABASE_URL);
    const first = await serve(discord, { DATABASE_URL: network.url });
    await startGame(discord);
    await say(discord, 'alice', markedRoll(1));
    network.cut({ serverNotices: true });
    expect((await discord.run('alice', markedRoll(2))).private).toBe(true);

    const second = await serve(discord, { DATABASE_URL });
    await say(discord, 'alice', markedRoll(3));
    network.mend();
    expect(await lastWords(first)).toMatch(/lost its lock and has stopped writing/);
    await say(discord, 'alice', markedRoll(4));
    await second.stop();
    expect((await storedGame(DATABASE_URL, discord.channelId())).marks).toEqual([1, 3, 4]);
  });

  test('a club moves from SQLite, plays on, and outlives a crash of the database', async () => {
    const discord = await openDiscord();
    const sqlite = { DATABASE_URL: sqliteUrl() };
    const DATABASE_URL = await postgres.freshDatabase();
    const old = await serve(discord, sqlite);
    await startGame(discord);
    await say(discord, 'umpire', '/deck deal deck:Fate to:alice');
    await say(discord, 'alice', markedRoll(1));
    await old.stop();
    expect(await tallyho(discord, ['copy', DATABASE_URL], sqlite).ended).toBe(0);

    const port = await freePort();
    const health = async () => (await fetch(`http://127.0.0.1:${port}/health`)).text();
    const bot = await serve(discord, { DATABASE_URL, HEALTH_PORT: String(port) });
    expect((await discord.press('alice', 'Show my hand')).text).toContain('Zebra');
    await say(discord, 'alice', markedRoll(2));

    await postgres.stop('immediate');
    for (const [channel, line] of Object.entries({ table: markedRoll(3), second: '/game new rules:free' })) {
      const answer = await discord.run('alice', line, { channel });
      expect([answer.private, answer.text]).toEqual([true, expect.stringMatching(/did not answer|went wrong/)]);
    }
    expect(await health()).toBe('The database is not answering\n');
    await postgres.start();
    await eventually(async () => expect(await health()).toBe('OK\n'));
    await say(discord, 'alice', markedRoll(4));
    expect(marksIn(await say(discord, 'bob', '/game log'))).toEqual([1, 2, 4]);
    expect(await bot.stop()).toBe(0);
    expect(bot.stdout).not.toContain(new URL(DATABASE_URL).password);
  });
});
