import { expect, test } from 'vitest';
import { doctor } from '../../bin/doctor.ts';
import { readSettings } from '../../bin/settings.ts';
import { Club } from '../support/club.ts';

async function examine({ discord }, channel = '', token = discord.token) {
  const lines = [];
  const settings = readSettings({ DISCORD_TOKEN: token, DISCORD_API_URL: discord.apiUrl });
  const code = await doctor(settings, channel, (line) => lines.push(line));
  return { code, text: lines.join('\n'), failures: lines.filter((line) => line.startsWith('FAIL')) };
}

test('a sound set-up passes, having posted, edited and deleted each kind of message', async () => {
  const club = await Club.open();
  const { discord } = club;
  const deleted = [];
  discord.watch((message, gone) => gone && deleted.push(message));
  const { code, text } = await examine(
    club,
    `https://discord.com/channels/${discord.guildId()}/${discord.channelId()}`,
  );
  expect(code, text).toBe(0);
  expect(text).toContain('integration_type=1');
  expect(deleted.map(({ earlier }) => earlier.length)).toEqual([1, 1, 1, 1, 1]);
  expect(deleted.flatMap(({ files }) => files.map(({ name }) => name.split('.')[1]))).toEqual(['jpg', 'jpg', 'txt']);
  expect(deleted.flatMap(({ buttons }) => buttons)).toEqual(['A button', 'An entry']);
  expect(discord.channelMessages()).toEqual([]);
  expect(discord.counts).toMatchObject({ identifies: 1, registrations: 1 });
  expect(club.warnings).toEqual([]);
});

test('a wrong token, missing commands and a mistyped channel are named', async () => {
  const club = await Club.open({ start: false });
  expect(await examine(club, '', 'wrong')).toMatchObject({
    code: 1,
    failures: [expect.stringMatching(/Reset the token/)],
  });
  expect((await examine(club)).failures).toEqual([expect.stringMatching(/Commands: .*Start the bot/)]);
  expect((await examine(club, '123456789012345678')).failures.at(-1)).toMatch(/no such channel/);
  await expect(examine(club, '#table')).rejects.toThrow(/Copy Link/);
});

test.each([
  [{ denied: ['ViewChannel'] }, 1, /View Channel/],
  [{ denied: ['SendMessages'] }, 5, /Send Messages/],
  [{ denied: ['EmbedLinks'] }, 5, /Embed Links/],
  [{ denied: ['AttachFiles'] }, 3, /Attach Files/],
  [{ parent: 'table', locked: true }, 5, /Unlock/],
  [{ forum: true }, 5, /forum’s posts/],
])('a channel with %j gets its remedy, and is left clean', async (state, count, remedy) => {
  const club = await Club.open();
  club.discord.setChannel('other', state);
  const { code, failures } = await examine(club, club.discord.channelId('other'));
  expect(code).toBe(1);
  expect(failures).toEqual(Array(count).fill(expect.stringMatching(remedy)));
  expect(club.discord.channelMessages('other')).toEqual([]);
});

const defaults = (scopes, permissions) => ({
  integration_types_config: { 0: { oauth2_install_params: { scopes, permissions } }, 1: {} },
});

test.each([
  [defaults(['applications.commands'], '0'), /add the scope/],
  [defaults(['bot'], '19456'), /: Attach Files, Send Messages in Threads\./],
  [{ integration_types_config: { 1: {} } }, /tick Guild Install/],
  [{ bot_public: false, integration_types_config: { 0: {} } }, /tick User Install/],
  [{ interactions_endpoint_url: 'https://example.invalid' }, /clear Interactions Endpoint URL/],
])('install settings of %j are told at start-up and by the doctor', async (portal, remedy) => {
  const club = await Club.open({ standIn: { portal } });
  expect(club.warnings).toEqual([expect.stringMatching(remedy)]);
  expect((await examine(club)).failures).toEqual([expect.stringMatching(remedy)]);
});

test('the bot starts even if its install settings cannot be read', async () => {
  const club = await Club.open({ start: false });
  club.discord.fail({ match: /applications\/@me/, status: 403 });
  await club.start();
  expect(club.warnings).toEqual([expect.stringMatching(/could not be checked/)]);
});
