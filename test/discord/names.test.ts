import { expect, test } from 'vitest';
import { members } from '../../src/games/members/members.ts';
import { Meddler } from '../faults/rig.ts';
import { Club } from '../support/club.ts';
import { bring } from '../uploads/support.ts';

const LOOK_UP = /^GET \/users\/\d/;
const lookUps = ({ discord }) => discord.requests.filter(({ request }) => LOOK_UP.test(request));
const seats = async (club) => (await club.run('umpire', '/team show')).text;
const holding = ({ bot }, words) => bot.games.ports.store.ids(members, '', words);

test('seats, standings and the library name people as their server does, after a restart too', async () => {
  const club = await Club.open();
  const { discord } = club;
  for (const user of ['alice', 'carol', 'dave', 'erin']) discord.setNickname(user, `Major ${user}`);
  discord.setNickname('alice', 'Somebody else', 'other');
  await club.game('free');
  await club.run('alice', '/game new rules:free', { guild: 'other' });
  await club.script('carol: /campaign new name:League');
  await bring(club, 'erin', '/deck import name:Fate cards:Ace', { channel: 'hall' });
  await club.restart();
  await club.script('umpire: /campaign new name:Cup\numpire: /campaign admit name:Cup player:dave');
  await club.restart();
  expect(await seats(club)).toMatch(/@Major alice.*@bob/s);
  expect((await club.run('bob', '/campaign show name:League')).text).toContain('@Major carol');
  expect((await club.run('bob', '/campaign show name:Cup')).text).toContain('@Major dave');
  expect((await club.run('bob', '/library list')).text).toContain('by @Major erin');
  expect(lookUps(club)).toEqual([]);
});

test.each(['**bold** _a_ `b` ||c||', 'everyone', '[x](https://example.com)', '<@123456789012345678>', 'a\\'])(
  'the name %s stays text',
  async (name) => {
    const club = await Club.open();
    club.discord.setNickname('alice', name);
    await club.game('free');
    const [{ text, body }] = (await club.run('umpire', '/team show')).messages;
    expect(text).toContain(`@${name}\n`);
    expect(body.embeds[0].description).not.toMatch(/(?<!\\)(<@|@everyone|:\/\/)/);
  },
);

test('a name is written only when it changes, and never for a quick roll or an onlooker', async () => {
  const meddler = new Meddler();
  const club = await Club.open({ wrapAdapter: meddler.wrap });
  await club.game('free');
  await club.restart();
  let writes = 0;
  meddler.intercept = (kind, perform, key) => {
    if (kind === 'write' && key.startsWith('member:')) writes++;
    return perform();
  };
  await club.script('alice: /roll dice:d6\ncarol: /team show');
  club.discord.setNickname('alice', 'Baroness');
  await club.script('alice: /roll dice:d6\ncarol: /roll dice:d6', { channel: 'hall' });
  expect(writes).toBe(0);
  await club.script('alice: /roll dice:d6\nalice: /roll dice:d6');
  expect(writes).toBe(1);
  await club.restart();
  expect(await seats(club)).toContain('@Baroness');
  expect(await holding(club, 'carol')).toEqual([]);
});

test('/me forget removes the name, and joining again brings it back', async () => {
  const club = await Club.open();
  club.discord.setNickname('alice', 'Baroness');
  await club.game('free');
  expect(await holding(club, 'Baroness')).toHaveLength(1);
  await club.script('alice: /me forget\nalice: press Forget me\nalice: /team show\nbob: /roll dice:d6');
  expect(await holding(club, 'Baroness')).toEqual([]);
  await club.script('alice: /game new rules:free', { channel: 'hall' });
  expect(await holding(club, 'Baroness')).toHaveLength(1);
});

test('Discord is asked, once, for a name that was never stored', async () => {
  const club = await Club.open();
  const { discord } = club;
  await club.game('free');
  await club.bot.games.members.change(discord.guildId(), discord.userId('alice'), { name: undefined });
  await club.restart();
  discord.fail({ match: LOOK_UP, status: 404, code: 10013 });
  expect(await seats(club)).toMatch(/a player.*@bob/s);
  for (const _ of [1, 2]) expect(await seats(club)).toMatch(/@alice.*@bob/s);
  expect(lookUps(club).map(({ status }) => status)).toEqual([404, 200]);
});
