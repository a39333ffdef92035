import { expect, test } from 'vitest';
import { listen, logIn, smallBot } from './small-bot.ts';

test('a 5xx after accepting doubles a post unless its nonce is enforced, and a 429 only delays it', async () => {
  const { discord, post } = await smallBot(() => {});
  discord.fail({ status: 502, afterAccepting: true });
  await post({ content: 'twice', nonce: 'a' });
  discord.fail({ status: 502, afterAccepting: true });
  await post({ content: 'once', nonce: 'b', enforce_nonce: true });
  discord.fail({ match: /^POST \/channels/, status: 429, times: 2 });
  await post({ content: 'late' });
  expect(discord.channelMessages().map((it) => it.text)).toEqual(['twice', 'twice', 'once', 'late']);
  expect(discord.requests.slice(-3).map((it) => it.status)).toEqual([429, 429, 200]);
});

test('a callback can be made to fail, expire or land twice, and none is the bot’s fault', async () => {
  const { discord, errors, handled } = await smallBot((it) => it.reply('ok'));
  discord.failNextCallback();
  expect((await discord.run('alice', '/go')).text).toBe('The application did not respond');
  discord.expireNextInteraction();
  expect((await discord.run('alice', '/go')).failed).toBe(true);
  discord.redeliver(await discord.run('alice', '/go'));
  await discord.run('alice', '/go');
  await handled();
  expect([errors, discord.faults]).toEqual([[10062, 10062, 40060], []]);
});

test('what happens while the gateway is down is replayed on resuming', async () => {
  const { discord } = await smallBot((it) => it.reply('ok'));
  discord.dropGateway();
  expect((await discord.run('alice', '/go')).text).toBe('ok');
  expect(discord.counts).toMatchObject({ identifies: 1, resumes: 1 });
});

test('each guild goes to its own shard, and DMs to shard 0', async () => {
  const discord = await listen({ shards: 2 });
  for (const shard of [0, 1]) {
    const client = await logIn(discord, { shards: [shard], shardCount: 2 });
    client.on('interactionCreate', (it) => it.reply(String(shard)));
  }
  await discord.ready();
  const shards = new Set();
  for (const guild of ['a', 'b', 'c', 'd', 'e', 'f']) {
    const expected = String((BigInt(discord.guildId(guild)) >> 22n) % 2n);
    expect((await discord.run('alice', '/go', { guild })).text).toBe(expected);
    shards.add(expected);
  }
  expect(shards.size).toBe(2);
  expect((await discord.run('alice', '/go', { channel: 'dm' })).text).toBe('0');
});

test('seeded ids rise, and do not show how much another user was sent', async () => {
  const play = async (secrets: number, seed: number) => {
    const { discord, handled } = await smallBot(
      async (it) => {
        await it.reply(it.id);
        for (let sent = 0; sent < secrets; sent++) {
          await it.followUp({ content: 'secret', flags: 64 });
          await it.user.send('secret');
        }
        await it.followUp('done');
      },
      { seed },
    );
    for (let turn = 0; turn < 2; turn++) await discord.run('alice', '/go').then(handled);
    return discord.seenBy('bob').map((it) => `${it.id} ${it.text}`);
  };
  const ids = await play(0, 1);
  expect(ids).toEqual(ids.toSorted());
  expect(await play(3, 1)).toEqual(ids);
  expect(await play(0, 2)).not.toEqual(ids);
});
