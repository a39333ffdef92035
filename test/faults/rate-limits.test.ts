import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';

async function post({ discord }, channel) {
  const response = await fetch(`${discord.apiUrl}/v10/channels/${discord.channelId(channel)}/messages`, {
    method: 'POST',
    headers: { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ content: 'Hello' }),
  });
  return { status: response.status, left: response.headers.get('x-ratelimit-remaining'), ...(await response.json()) };
}

test('each channel takes five posts at once, and says how long the sixth must wait', async () => {
  const club = await Club.open({ start: false, standIn: { rateLimits: true } });
  for (const left of '43210') expect(await post(club, 'table')).toMatchObject({ status: 200, left });
  const refused = await post(club, 'table');
  expect(refused).toMatchObject({ status: 429, global: false });
  expect(refused.retry_after).toBeGreaterThan(0);
  expect(club.discord.channelMessages()).toHaveLength(5);
  expect((await post(club, 'other')).status).toBe(200);
});

test('the global limit spans channels', async () => {
  const global = { requests: 2, milliseconds: 60_000 };
  const club = await Club.open({ start: false, standIn: { rateLimits: { global } } });
  for (const channel of ['one', 'two']) expect((await post(club, channel)).status).toBe(200);
  expect(await post(club, 'three')).toMatchObject({ status: 429, global: true });
});

async function raid(rateLimits) {
  const club = await Club.open({ standIn: { rateLimits } });
  await club.script('alice: /game new rules:bomber scenario:solo-raid\nalice: /game join\nalice: /game start');
  await club.run('alice', '/bomber standing dodge:best');
  await club.run('alice', '/bomber autopilot to:target speed:7 height:7 wake:fighter damage bomb-run');
  while ((await club.head()).game.waiting.length > 0) await club.takeTurn();
  const read = (messages) => messages.map(({ text }) => text);
  const { discord } = club;
  return { table: read(discord.channelMessages()), dms: read(discord.dmsOf('alice')), requests: discord.requests };
}

test('a whole game under tight limits reads as it does under none', { timeout: 60_000 }, async () => {
  const free = await raid();
  const limited = await raid({ route: { requests: 1, milliseconds: 60 }, global: { requests: 1, milliseconds: 100 } });
  const refusals = ({ requests }) => requests.filter(({ status }) => status === 429).length;
  expect(refusals(free)).toBe(0);
  expect(refusals(limited)).toBeGreaterThan(0);
  expect(free.table.join()).toContain('The final position');
  expect(limited.table).toEqual(free.table);
  expect(limited.dms).toEqual(free.dms);
});

test('a reply does not overtake the posts that a limit holds back', async () => {
  const club = await Club.open({ standIn: { rateLimits: { route: { requests: 1, milliseconds: 200 } } } });
  const { discord } = club;
  await club.game('free');
  const numbers = [1, 2, 3, 4, 5, 6];
  for (const number of numbers) {
    // A dead token sends the roll to the channel's limited route, and nobody waits for it.
    if (number % 3 !== 0) discord.expireNextInteraction();
    await discord.run('alice', `/roll dice:1d6+${100 + number}`);
  }
  await discord.quiet();
  const shown = discord.channelMessages().flatMap(({ text }) => text.match(/1d6 \+ \d+/g) ?? []);
  expect(shown).toEqual(numbers.map((number) => `1d6 + ${100 + number}`));
});
