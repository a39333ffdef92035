import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { button, listen, logIn, row, smallBot } from './small-bot.ts';

const long = (length: number) => 'x'.repeat(length);
const many = <T>(length: number, make: (name: string) => T) => Array.from({ length }, (_, index) => make(`n${index}`));
const select = (...values: string[]) => ({
  type: 3,
  custom_id: 's',
  options: values.map((value) => ({ label: 'a', value })),
});
const codeOf = (request: Promise<unknown>) =>
  request.then(
    () => 'accepted',
    (error) => error.code ?? error.status,
  );

test('messages at Discord’s limits are taken, and those past them are refused and recorded', async () => {
  const { discord, post } = await smallBot(() => {});
  await post({
    content: long(2000),
    embeds: [{ description: long(4096) }, { description: ` ${long(1904)} ` }],
    components: many(5, (a) => row(...many(5, (b) => ({ ...button(long(80), a + b), emoji: { name: '🎲' } })))),
  });
  const bad = [
    { content: long(2001) },
    { embeds: [{ title: long(257) }] },
    { embeds: [{ description: long(4096) }, { description: long(1905) }] },
    { embeds: [{ fields: many(26, (name) => ({ name, value: 'v' })) }] },
    { embeds: [{ fields: [{ name: 'n', value: long(1025) }] }] },
    { embeds: many(11, (title) => ({ title })) },
    { embeds: [{ image: { url: 'attachment://map.png' } }] },
    { components: many(6, (name) => row(button(name))) },
    { components: [row(...many(6, button))] },
    { components: [row(button('a')), row(button('a'))] },
    { components: [row(button('a', long(101)))] },
    { components: [row({ type: 2, style: 1, label: 'a' })] },
    { components: [row({ ...button('a'), emoji: { name: '→' } })] },
    { components: [row(button('a'), select('b'))] },
    { components: [row(select('a', 'a'))] },
    { content: 'a', flags: 64 },
    { content: 'a', nonce: long(26) },
    { content: 'a', allowed_mentions: { parse: ['users'], users: ['1'] } },
  ];
  for (const body of bad) expect(await codeOf(post(body)), JSON.stringify(body).slice(0, 99)).toBe(50035);
  expect(await codeOf(post({ content: ' ' }))).toBe(50006);
  expect(discord.faults).toHaveLength(bad.length + 1);
  expect(discord.channelMessages()).toHaveLength(1);
});

test('one bad command fails the whole registration', async () => {
  const { discord, client } = await smallBot(() => {});
  const option = (name: string, more = {}) => ({ type: 3, name, description: long(100), ...more });
  const choices = many(25, (name) => ({ name: long(100), value: name }));
  for (const options of [
    [option('Loud')],
    [option('a', { description: '' })],
    [option('a'), option('a')],
    [option('a'), option('b', { required: true })],
    [option('a'), option('b', { type: 1 })],
    [option('a', { type: 1, options: [option('b', { type: 1 })] })],
    [option('a', { choices, autocomplete: true })],
    [option('a', { choices, type: 4 })],
    many(26, option),
    many(3, (name) => option(name, { choices })),
  ]) {
    const body = [{ name: 'a', description: 'a', options }];
    expect(await codeOf(client.rest.put(Routes.applicationCommands(discord.applicationId), { body }))).toBe(50035);
  }
  expect(await client.rest.get(Routes.applicationCommands(discord.applicationId))).toHaveLength(3);
});

test('a token takes one first response within 3 s, and lasts 15 minutes', async () => {
  let now = Date.now();
  let delay = 3001;
  const codes = [];
  const { discord, errors, handled, client } = await smallBot(
    async (it) => {
      now += delay;
      await it.reply('first');
      const body = { type: 4, data: { content: 'again' } };
      codes.push(await codeOf(client.rest.post(Routes.interactionCallback(it.id, it.token), { body })));
      now += 15 * 60_000 - delay;
      codes.push(await codeOf(it.followUp('in time')));
      now += 1;
      codes.push(await codeOf(it.followUp('late')));
    },
    { now: () => now },
  );
  expect((await discord.run('alice', '/go')).failed).toBe(true);
  delay = 3000;
  const answer = await discord.run('alice', '/go');
  await handled();
  expect([errors, codes, answer.text]).toEqual([[10062], [40060, 'accepted', 50027], 'first\nin time']);
});

test('a follow-up straight after a public deferral is public, whatever its flag', async () => {
  const { discord, handled } = await smallBot(async (it) => {
    await it.deferReply();
    await it.followUp({ content: 'Ace', flags: 64 });
    await it.followUp({ content: 'King', flags: 64 });
  });
  await discord.run('alice', '/go');
  await handled();
  expect(discord.everShownTo('bob')).toBe('Ace');
  expect(discord.everShownTo('alice')).toBe('Ace\nKing');
});

test('an edit keeps its files unless it lists what stays', async () => {
  const { discord, client } = await smallBot(() => {});
  const files = (name: string) => [{ name, data: Buffer.from(name) }];
  const { id } = await client.rest.post(Routes.channelMessages(discord.channelId()), { files: files('a.png') });
  const edit = async (name: string, body = {}) => {
    await client.rest.patch(Routes.channelMessage(discord.channelId(), id), { body, files: files(name) });
    return discord.channelMessages()[0].files.map((it) => it.name);
  };
  expect(await edit('b.png')).toEqual(['a.png', 'b.png']);
  expect(await edit('c.png', { attachments: [{ id: 0 }] })).toEqual(['c.png']);
});

test('posts obey permissions, threads, deletions and closed DMs, while replies still work', async () => {
  const { discord, client, post } = await smallBot((it) => it.reply(`${it.appPermissions.has('SendMessages')}`));
  const hello = (channel: string) => codeOf(post({ content: 'hello' }, channel));
  discord.setChannel('muted', { denied: ['SendMessages'] });
  discord.setChannel('old', { parent: 'muted', archived: true });
  discord.setChannel('shut', { parent: 'table', locked: true });
  discord.setChannel('forum', { forum: true });
  discord.deleteChannel('gone');
  await expect(discord.run('alice', '/go', { channel: 'old' })).rejects.toThrow('archived');
  const codes = await Promise.all(['muted', 'old', 'shut', 'forum', 'gone'].map(hello));
  expect(codes).toEqual([50013, 'accepted', 160005, 40058, 10003]);
  expect((await discord.run('alice', '/go', { channel: 'old' })).text).toBe('false');
  discord.setDms('bob', 'closed');
  expect(await codeOf(client.users.send(discord.userId('bob'), 'card'))).toBe(50007);
  discord.removeBot();
  expect(await hello('table')).toBe(50001);
  expect(await codeOf(client.users.send(discord.userId('alice'), 'card'))).toBe(50278);
  expect(discord.faults).toEqual([]);
});

test('a wrong token and a privileged intent are refused', async () => {
  const discord = await listen();
  await expect(logIn({ ...discord, token: 'wrong' })).rejects.toThrow('invalid token');
  await expect(logIn(discord, { intents: ['MessageContent'] })).rejects.toThrow('disallowed intents');
});
