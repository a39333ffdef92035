import { REST } from '@discordjs/rest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandGroups } from '../../commands/index.ts';
import { commandNodes } from '../../src/discord/registration.ts';
import { manualTopics } from '../../src/formats/manual.ts';
import { Club } from '../support/club.ts';
import { dealtTable } from './rig.ts';

const HOUR = 3_600_000;

async function awaitingReminder(channel, state) {
  const club = await Club.open();
  club.discord.setChannel(channel, state);
  await club.game('free', { channel });
  await club.script('umpire: /game options option:turn-order value:yes', { channel });
  return club;
}

test('shut out of a private thread, the bot says how to let it in', async () => {
  const club = await awaitingReminder('den', { parent: 'table', members: ['umpire', 'alice', 'bob'] });
  const roll = async () => (await club.run('alice', '/roll dice:d6', { channel: 'den' })).text;
  await club.pass(30 * HOUR);
  expect(await roll()).toContain('@mention the bot');
  club.discord.setChannel('den', { members: ['umpire', 'alice', 'bob', 'Tallyho'] });
  await club.pass(30 * HOUR);
  expect(await roll()).not.toContain('@mention the bot');
});

test('without Embed Links a reminder is held, pings at most once meanwhile, and then arrives whole', async () => {
  const club = await awaitingReminder('table', {});
  const { discord } = club;
  const before = discord.channelMessages().length;
  const pings = new Set();
  discord.watch(({ id, pinged }) => pinged.length > 0 && pings.add(id));
  discord.setChannel('table', { denied: ['EmbedLinks'] });
  await club.pass(30 * HOUR);
  expect(discord.channelMessages()).toHaveLength(before);
  expect(pings.size).toBe(1);
  discord.setChannel('table', { denied: [] });
  await club.pass(2 * HOUR);
  expect(discord.channelMessages().slice(before)).toMatchObject([
    { pinged: ['alice'], text: expect.stringContaining('Red') },
  ]);
});

test('without Attach Files a post goes without its picture', async () => {
  const club = await Club.open();
  await club.game('free');
  club.discord.setChannel('table', { denied: ['AttachFiles'] });
  club.discord.expireNextInteraction();
  await club.run('alice', '/roll dice:scatter');
  expect(club.discord.channelMessages().at(-1)).toMatchObject({ text: expect.stringMatching(/scatter/i), files: [] });
  expect((await club.head()).outbox).toEqual([]);
  club.discord.faults.length = 0;
});

test('a suggestion’s label does for its value', async () => {
  const club = await Club.open();
  let tried = 0;
  for (const rules of ['tgw', 'awi', 'epic', 'cdtob', 'bomber'])
    for (const { name } of await club.discord.suggest('alice', `/game new rules:${rules} scenario:`))
      await club.script(`alice: /game new rules:${rules} scenario:${name}`, { channel: `game-${tried++}` });
  expect(tried).toBeGreaterThanOrEqual(11);

  await club.game('free');
  const [{ name }] = await club.discord.suggest('umpire', '/game options option:turn-order');
  expect(name).toMatch(/^turn-order: /);
  await club.script(`umpire: /game options option:${name} value:yes`);
});

test('the label of each page of the manual opens that page', async () => {
  const club = await Club.open();
  const opened = async (topic) => (await club.run('alice', `/help topic:${topic}`)).text;
  const pages = manualTopics().filter(({ name, label }) => name !== label);
  expect(pages.length).toBeGreaterThan(10);
  for (const { name, label } of pages) expect(await opened(label), label).toBe(await opened(name));
});

test('a menu is cleared after a preview or a refusal, so that its entry can be picked again', async () => {
  const club = await Club.open();
  const { discord } = club;
  await club.game('tgw scenario:dogfight');
  const message = discord.channelMessages().at(-1);
  const menu = message.body.components.flatMap(({ components }) => components).find(({ options }) => options);
  const [{ label }] = menu.options;
  const refused = [];
  for (const user of ['alice', 'bob']) {
    const answer = await club.press(user, label, { message });
    expect([answer.private, discord.pickedIn(user, message)]).toEqual([true, undefined]);
    refused.push(answer.text.startsWith('Not done'));
  }
  expect(refused.sort()).toEqual([false, true]);
  expect(discord.channelMessages().at(-1)).toEqual(message);
});

test('/help has a line for somebody who sees no embeds', async () => {
  const club = await Club.open();
  expect((await club.run('alice', '/help')).messages[0].text).toMatch(/^Nothing below\? .*link previews/);
});

test('a change of install types is registered, and a failure to register stops nothing', async () => {
  const club = await Club.open();
  const { discord } = club;
  const body = commandNodes(commandGroups).map((node) => ({ ...node, integration_types: [0, 1] }));
  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  await rest.put(`/applications/${discord.applicationId}/commands`, { body });
  discord.fail({ match: /^PUT/, status: 400, code: 50240 });
  await club.restart();
  expect(club.errors.splice(0)).toEqual([expect.stringContaining('could not be registered')]);
  await club.script('alice: /roll dice:d6');
  await club.restart();
  expect(discord.counts.registrations).toBe(3);
});

test('a deferral overtakes a slow upload, and the answer is shown once', async () => {
  const club = await Club.open();
  await club.game('free');
  const { post } = REST.prototype;
  const uplink = vi.spyOn(REST.prototype, 'post').mockImplementation(async function (route, request) {
    if (request?.files?.length && route.endsWith('/callback')) {
      const sent = club.discord.requests.length;
      await club.clock.pass(1500);
      await vi.waitUntil(() => club.discord.requests.length > sent, 10_000);
      club.clock.time += 1600;
    }
    return post.call(this, route, request);
  });
  onTestFinished(() => uplink.mockRestore());
  const before = club.discord.channelMessages().length;
  expect((await club.run('alice', '/roll dice:scatter')).failed).toBeFalsy();
  expect(uplink.mock.calls.filter(([, { body }]) => body.type === 5)).toHaveLength(1);
  expect(
    club.discord
      .channelMessages()
      .slice(before)
      .map(({ files }) => files.length),
  ).toEqual([1]);
  // The overtaken upload is refused, as it must be.
  expect(club.discord.faults.splice(0).length).toBeLessThanOrEqual(1);
}, 15_000);

test('while the database is down the delay doubles once a try, and ends when it is back', async () => {
  const { club, meddler } = await dealtTable();
  const { background, gameStore } = club.bot.games;
  const { id } = await club.head();
  const tries = new Set();
  const start = club.clock.time;
  gameStore.dropCaches();
  meddler.intercept = async () => {
    tries.add((club.clock.time - start) / 1000);
    throw new Error('Down');
  };
  await background.wake(id);
  await club.bot.idle();
  await club.pass(15_000);
  expect([...tries]).toEqual([0, 2, 6, 14]);
  background.retryNow();
  await club.bot.idle();
  expect([...tries].at(-1)).toBe(15);
  meddler.intercept = undefined;
});
