import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { Club } from '../support/club.ts';

/** Alice hosts and plays Red, and bob plays Blue. The clock stands at noon, UTC. */
async function twoPlayers(then = '') {
  const club = await Club.open();
  await club.script(`alice: /game new rules:free\nalice: /game join\nbob: /game join\nalice: /game start\n${then}`);
  return club;
}

const SUBSTITUTE = 'alice: /game handover role:Blue to:carol\ncarol: press Agree';
const game = async (club) => (await club.head()).game;
const last = (club) => club.discord.channelMessages().at(-1);

function pingHours(club, user) {
  const messages = club.discord.channelMessages();
  return messages.filter(({ pinged }) => pinged.includes(user)).map(({ time }) => (time - messages[0].time) / HOUR);
}

async function expectGrantAfter(club, time) {
  await club.pass(time - MINUTE);
  expect((await game(club)).requests).toHaveLength(1);
  await club.pass(MINUTE);
  expect((await game(club)).requests).toEqual([]);
}

async function expectSubstituteAfter(club, time) {
  await expectGrantAfter(club, time);
  expect((await game(club)).seats[1].holders).toEqual([club.discord.userId('carol')]);
}

describe('a request is a wait', () => {
  const ASK = 'alice: /game options option:deadline value:24';

  test.each([
    ['in play', ASK],
    ['paused', `alice: /game pause\n${ASK}`],
    ['ended', 'alice: /game concede\nalice: press Concede\nalice: /game reopen'],
  ])('in a game that is %s it is reminded with its buttons, across a restart, and never granted', async (_, ask) => {
    const club = await twoPlayers(ask);
    await club.restart();
    await club.pass(8 * DAY);
    expect(pingHours(club, 'bob')).toEqual([0, 24, 72, 168]);
    expect(last(club).text).toMatch(/Reminder: Red asks.*Agree.*Decline/s);
    await club.script('bob: press Agree');
    expect((await game(club)).requests).toEqual([]);
  });

  test('each user’s first ping keeps their own quiet hours, and comes by DM if they ask', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:free
      alice: /game join
      bob: /game join
      carol: /game join
      bob: /me quiet from:11 to:15 zone:UTC
      bob: /me reminders by:dm
      ${ASK}`);
    await club.pass(4 * HOUR);
    expect([pingHours(club, 'bob'), pingHours(club, 'carol')]).toEqual([[3], [0]]);
    expect(club.discord.dmsOf('bob').at(-1).text).toContain('Red asks to set deadline');
  });

  test('nobody is reminded about an ended game whose channel has another', async () => {
    const club = await twoPlayers('alice: /game concede\nalice: press Concede\nalice: /game reopen');
    await club.script('carol: /game new rules:free');
    await club.pass(2 * DAY);
    expect(pingHours(club, 'bob')).toEqual([0]);
  });

  test('a user who is forgotten is no longer named or pinged', async () => {
    const club = await twoPlayers(`${SUBSTITUTE}\nbob: /me forget\nbob: press Forget me`);
    expect(JSON.stringify(await club.head())).not.toContain(club.discord.userId('bob'));
  });
});

describe('silence', () => {
  test('a vanished player is replaced after three days', async () => {
    const club = await twoPlayers(SUBSTITUTE);
    await expectSubstituteAfter(club, 3 * DAY);
    expect(last(club).text).toMatch(/Blue has not objected.*hands over the seat Blue/s);
  });

  test('so is a vanished host', async () => {
    const club = await twoPlayers('bob: /game handover role:host to:bob');
    await expectGrantAfter(club, 3 * DAY);
    expect((await game(club)).host).toBe(club.discord.userId('bob'));
  });

  test('and a vanished umpire', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('alice: /umpire seat role:umpire to:carol\ncarol: press Agree\nbob: press Agree');
    await expectGrantAfter(club, 3 * DAY);
    expect((await game(club)).umpires).toEqual([club.discord.userId('carol')]);
  });

  test('a bot takes the seat, and plays', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:awi scenario:skirmish
      bob: /game join
      alice: /game join
      alice: /game start
      alice: /game bot seat:Congress`);
    await expectGrantAfter(club, 3 * DAY);
    expect((await game(club)).waiting[0].seat).toBe('Crown');
  });

  test('a game is called off', async () => {
    const club = await twoPlayers('alice: /game end\nalice: press End the game');
    await expectGrantAfter(club, 3 * DAY);
    expect((await game(club)).ending).toMatchObject({ result: null });
  });

  test('it takes fifteen minutes at live pace, but only if that was the pace when it was asked', async () => {
    const live = 'alice: /game options option:pace value:live\nbob: press Agree';
    await expectSubstituteAfter(await twoPlayers(`${live}\n${SUBSTITUTE}`), 15 * MINUTE);
    const club = await Club.open();
    await club.game('free');
    await club.script(`${SUBSTITUTE}\numpire: /game options option:pace value:live`);
    await club.pass(DAY);
    expect((await game(club)).seats[1].holders).toEqual([club.discord.userId('bob')]);
  });

  test('time away, time down and time unable to post are not counted', async () => {
    const club = await twoPlayers(`bob: /me away days:2\n${SUBSTITUTE}`);
    await club.pass(DAY);
    club.discord.setChannel('table', { denied: ['SendMessages'] });
    await club.pass(3 * DAY);
    await club.stop();
    club.discord.setChannel('table', { denied: [] });
    await club.start();
    await club.pass(HOUR);
    await club.stop();
    await club.pass(5 * DAY);
    await club.start();
    await expectSubstituteAfter(club, 3 * DAY - HOUR);
    expect(pingHours(club, 'bob')[0]).toBe(96);
  });

  test('nobody loses a seat in their quiet hours, or in the hour after', async () => {
    const club = await twoPlayers(`${SUBSTITUTE}\nbob: /me quiet from:8 to:16 zone:UTC`);
    await expectSubstituteAfter(club, 3 * DAY + 5 * HOUR);
  });

  test('a player who plays on has not vanished', async () => {
    const club = await twoPlayers(`${SUBSTITUTE}\nbob: /roll dice:1d6`);
    await club.pass(4 * DAY);
    expect((await game(club)).seats[1].holders).toEqual([club.discord.userId('bob')]);
  });

  test('an order that is refused by then closes its request, and says why', async () => {
    const club = await twoPlayers(
      'carol: /game join\nalice: press Agree\ncarol: /game handover role:Blue\ncarol: /game leave',
    );
    await expectGrantAfter(club, 3 * DAY);
    expect(last(club).text).toMatch(/can no longer be done.*Only the host, the umpire or a player/s);
    expect((await game(club)).seats[1].holders).toEqual([club.discord.userId('bob')]);
  });
});
