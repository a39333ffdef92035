import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { exported } from '../support/exports.ts';

const ROOM = { channel: 'red-room' };
const LINK = 'alice: /room link\nalice: press Link this room';
const posted = (club, channel) =>
  club.discord
    .channelMessages(channel)
    .map(({ text }) => text)
    .join('\n');

async function linked() {
  const club = await Club.open();
  await club.game('free');
  await club.script(LINK, ROOM);
  return club;
}

test('a room takes its seat’s secrets and commands, and the table still hears what is public', async () => {
  const club = await linked();
  await club.restart();
  await club.script('umpire: /umpire whisper seat:Red text:Mines\numpire: /umpire whisper seat:Blue text:Smoke');
  await club.script(
    'alice: /roll dice:1d6 # scouting\nalice: /orders call\nalice: press Your move\nalice: press No orders',
    ROOM,
  );
  expect(posted(club, 'red-room')).toMatch(/Mines.*scouting/s);
  expect(posted(club, 'red-room')).not.toContain('Smoke');
  expect(posted(club)).toMatch(/scouting.*Red’s secret orders are in/s);
  expect(posted(club)).not.toContain('Mines');
  expect(club.discord.dmsOf('alice')).toEqual([]);
  // A ping would let Blue into a private thread.
  expect(club.discord.channelMessages('red-room').flatMap(({ pinged }) => pinged)).toEqual(['alice']);
});

test('no game’s channel, and no other seat’s room, can be one', async () => {
  const club = await linked();
  const said = async (user, line, channel) => (await club.run(user, line, { channel })).text;
  await club.script('carol: /game new rules:free\ncarol: /game join', { channel: 'north' });
  expect(await said('bob', '/room link', 'table')).toContain('can never be a room');
  expect(await said('bob', '/room link', 'north')).toContain('can never be a room');
  expect(await said('bob', '/room link', 'red-room')).toContain('already Red’s room');
  expect(await said('carol', '/room link', 'red-room')).toContain('a room in another game');
  expect(await said('dave', '/game new rules:free', 'red-room')).toContain('a room in another game');
  expect(await said('bob', '/room link seat:Red', 'den')).toContain('Only Red or the umpire');
});

test('the umpire can only offer one, and the offer fails if a game takes the channel first', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script('umpire: /room link seat:Red\numpire: press Link this room', ROOM);
  expect(posted(club)).toMatch(/It needs Red to agree.*red-room/s);
  await club.script('dave: /game new rules:free', ROOM);
  expect((await club.press('alice', 'Agree', { channel: 'table' })).text).toContain('Another game has taken');
});

test.each([
  ['it is given up', (club) => club.script('alice: /room unlink', ROOM)],
  ['it is deleted', (club) => club.discord.deleteChannel('red-room')],
  [
    'a teammate is forgotten',
    (club) => club.script('alice: /team add user:carol\ncarol: press Agree\ncarol: /me forget\ncarol: press Forget me'),
  ],
])('secrets go by DM again once %s', async (_when, act) => {
  const club = await linked();
  await act(club);
  await club.script('umpire: /umpire whisper seat:Red text:Mines');
  expect(club.discord.dmsOf('alice').at(-1).text).toContain('Mines');
  expect((await club.head()).gone).toBe(false);
});

test('an ended game frees its rooms', async () => {
  const club = await linked();
  await club.script('umpire: /game end winner:Red\numpire: press End');
  expect((await club.run('alice', '/game status', ROOM)).text).toContain('There is no game');
  await club.script('dave: /game new rules:free', ROOM);
});

test('an export names no room', async () => {
  const club = await linked();
  expect(JSON.stringify((await exported(club, 'umpire')).json.game)).not.toContain(club.discord.channelId('red-room'));
});
