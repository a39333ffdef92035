import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { Club } from '../support/club.ts';

/** A free game in turn order, which has just turned to bob. The clock stands at noon, UTC. */
async function waitingOnBob(before = '', context = undefined) {
  const club = await Club.open();
  if (context) club.discord.setChannel(context.channel, context);
  await club.game('free', context);
  await club.script(
    `umpire: /game options option:turn-order value:yes\n${before}\nalice: /game done`.replace('\n\n', '\n'),
    context,
  );
  return club;
}

/** The hours from noon on the first day at which a user was pinged. */
function pingHours(club, user, channel) {
  const messages = club.discord.channelMessages(channel);
  return messages.filter(({ pinged }) => pinged.includes(user)).map(({ time }) => (time - messages[0].time) / HOUR);
}

const waitedOn = async (club, channel) => (await club.head(channel)).game.waiting[0].seat;
const DEADLINE = 'umpire: /game options option:deadline value:48';

describe('pings and reminders', () => {
  test('a player is pinged once with the button, then reminded less and less, and then left alone', async () => {
    const club = await waitingOnBob();
    await club.script('alice: /roll dice:1d6\nalice: /game status');
    await club.pass(12 * DAY);
    expect(pingHours(club, 'bob')).toEqual([0, 24, 72, 168]);
    expect(await waitedOn(club)).toBe('Blue');
    await club.script('bob: press End Blue’s turn');
    expect(await waitedOn(club)).toBe('Red');
  });

  test('a live game reminds in minutes', async () => {
    const club = await waitingOnBob('umpire: /game options option:pace value:live');
    await club.pass(5 * HOUR);
    expect(pingHours(club, 'bob').map((hours) => Math.round(hours * 60))).toEqual([0, 5, 20, 65]);
  });

  test('reminders come by DM, with a link, only to those who ask; or not at all', async () => {
    const club = await waitingOnBob('bob: /me reminders by:dm\nalice: /me reminders by:off');
    await club.pass(25 * HOUR);
    expect(club.discord.dmsOf('bob')).toHaveLength(2);
    expect(JSON.stringify(club.discord.dmsOf('bob')[0].body)).toContain(`/${club.discord.channelId()}"`);
    await club.script('bob: /game done');
    await club.pass(3 * DAY);
    expect([pingHours(club, 'alice'), club.discord.dmsOf('alice')]).toEqual([[0, 25], []]);
  });

  test('a ping waits for the end of quiet hours, in the user’s own time zone', async () => {
    // Noon UTC is 21:00 in Tokyo, and 07:00 there is ten hours later.
    const club = await waitingOnBob('bob: /me quiet from:20 to:7 zone:Asia/Tokyo');
    await club.pass(12 * HOUR);
    expect(pingHours(club, 'bob')).toEqual([10]);
  });

  test('/game list shows the games that wait on me', async () => {
    const club = await waitingOnBob();
    await club.game('free', { channel: 'other' });
    expect((await club.run('bob', '/game list', { channel: 'lounge' })).text).toMatch(
      /1 game waits on you.*table.*play turn 1.*other games.*other/s,
    );
    expect((await club.run('alice', '/game list')).text).toContain('0 games wait');
  });

  test('/game recap tells what I missed, from my view', async () => {
    const club = await waitingOnBob('bob: /roll dice:1d6 # earlier');
    await club.script('umpire: /umpire whisper seat:Blue text:Mines\numpire: /umpire whisper seat:Red text:Ambush');
    const { text } = await club.run('bob', '/game recap');
    expect(text).toMatch(/Red ends turn 1.*Mines.*Blue to play turn 1/s);
    expect(text).not.toMatch(/earlier|Ambush/);
  });
});

describe('deadlines', () => {
  test('the default is played and labelled so, across a restart', async () => {
    const club = await waitingOnBob(DEADLINE);
    await club.pass(30 * HOUR);
    await club.restart();
    await club.pass(18 * HOUR - MINUTE);
    expect(await waitedOn(club)).toBe('Blue');
    await club.pass(MINUTE);
    expect(club.discord.channelMessages().at(-1)).toMatchObject({
      pinged: ['alice'],
      text: expect.stringMatching(/Deadline: the default.*Blue ends turn 1/s),
    });
  });

  test.each([
    ['past', 10 * DAY],
    ['nearly to', 47 * HOUR],
  ])('after downtime %s a deadline, nobody is timed out or flooded', async (_how, downtime) => {
    const club = await waitingOnBob(DEADLINE);
    await club.stop();
    await club.pass(downtime);
    const before = club.discord.channelMessages().length;
    await club.start();
    await club.pass(48 * HOUR - MINUTE);
    expect(await waitedOn(club)).toBe('Blue');
    expect(club.discord.channelMessages().length - before).toBe(1);
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toBe('Red');
  });

  test('nobody is timed out while the bot runs but cannot hear Discord', async () => {
    const club = await waitingOnBob(DEADLINE);
    const deaf = vi.spyOn(club.bot.games.ports, 'isListening').mockReturnValue(false);
    await club.pass(3 * DAY);
    deaf.mockRestore();
    await club.pass(47 * HOUR);
    expect(await waitedOn(club)).toBe('Blue');
    await club.pass(2 * HOUR);
    expect(await waitedOn(club)).toBe('Red');
  });

  test('an absent player is reminded on returning, and has lost no time', async () => {
    const club = await waitingOnBob(DEADLINE);
    await club.script('bob: /me away days:5');
    await club.pass(7 * DAY - MINUTE);
    expect([await waitedOn(club), pingHours(club, 'bob')]).toEqual(['Blue', [0, 120]]);
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toBe('Red');
  });

  const DAYS_DEADLINE = 'umpire: /game options option:deadline value:24';

  async function expectDefaultAfter(club, time) {
    await club.pass(time - MINUTE);
    expect(await waitedOn(club)).toBe('Blue');
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toBe('Red');
  }

  async function goDown(club, time) {
    await club.stop();
    await club.pass(time);
    await club.start();
  }

  test('a short outage does not wipe out a long one', async () => {
    const club = await waitingOnBob(DAYS_DEADLINE);
    await club.pass(HOUR);
    await goDown(club, 48 * HOUR);
    await club.pass(HOUR);
    await goDown(club, 20 * MINUTE);
    await expectDefaultAfter(club, 22 * HOUR);
  });

  test('the time runs from when the ping could be posted', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script(`umpire: /game options option:turn-order value:yes\n${DAYS_DEADLINE}`);
    await club.pass(24 * HOUR - MINUTE);
    club.discord.setChannel('table', { denied: ['SendMessages'] });
    await club.pass(23 * HOUR);
    club.discord.setChannel('table', { denied: [] });
    await club.pass(HOUR);
    const [ping, ...others] = club.discord.channelMessages().filter(({ pinged }) => pinged.includes('bob'));
    expect(others).toEqual([]);
    await expectDefaultAfter(club, ping.time + DAY - club.clock.now());
  });

  test('the warning leaves half of the waking time', async () => {
    // Noon to 20:00 is eight waking hours, and the other two follow 07:00.
    const club = await waitingOnBob(
      'umpire: /game options option:deadline value:10\nbob: /me quiet from:20 to:7 zone:UTC',
    );
    await expectDefaultAfter(club, 21 * HOUR);
    expect(pingHours(club, 'bob')).toEqual([0, 5]);
  });

  test('one deadline covers a go of several moves, even if its player leaves and comes back', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:awi scenario:skirmish umpire:true
      alice: /game options option:deadline value:24
      bob: /game join
      carol: /game join
      alice: /game start`);
    const [first] = (await club.head()).game.waiting;
    await club.pass(23 * HOUR);
    await club.takeTurn();
    await club.script('bob: /game leave\nbob: /game join');
    expect(await waitedOn(club)).toBe(first.seat);
    await club.pass(HOUR);
    expect(await waitedOn(club)).not.toBe(first.seat);
  });

  test.each([
    ['a pause of a moment', 'bob: /game pause', 0, 'bob: /game resume'],
    ['a pause of days', 'bob: /game pause', 5 * DAY, 'bob: /game resume'],
    ['an opponent’s pause', 'alice: /game pause', 2 * HOUR, 'alice: /game resume'],
    ['an absence of a moment', 'bob: /me away days:30', 0, 'bob: /me away days:0'],
  ])('%s neither adds time nor takes any', async (_what, stop, length, start) => {
    const club = await waitingOnBob(DAYS_DEADLINE);
    await club.pass(20 * HOUR);
    await club.script(stop);
    await club.pass(length);
    await club.script(start);
    await expectDefaultAfter(club, 4 * HOUR);
  });

  test('a game resumed with a minute left pings the player and gives them an hour', async () => {
    const club = await waitingOnBob(DAYS_DEADLINE);
    await club.pass(DAY - MINUTE);
    await club.script('alice: /game pause');
    await club.pass(DAY + MINUTE);
    await club.script('alice: /game resume');
    await expectDefaultAfter(club, HOUR);
    expect(pingHours(club, 'bob')).toEqual([0, 12, 48]);
  });

  test('a player who was away when the announced deadline passed has a day after returning', async () => {
    const club = await waitingOnBob(DEADLINE);
    await club.pass(47 * HOUR);
    await club.script('bob: /me away days:2');
    await expectDefaultAfter(club, 3 * DAY);
  });

  test('dropping quiet hours does not bring an announced deadline forward', async () => {
    // Twelve waking hours are spent at 11:00 tomorrow, and the warning then announces 10:00 the day after.
    const club = await waitingOnBob(`${DAYS_DEADLINE}\nbob: /me quiet from:20 to:7 zone:UTC`);
    await club.pass(23 * HOUR);
    await club.script('bob: /me quiet from:0 to:0 zone:UTC');
    await expectDefaultAfter(club, 23 * HOUR);
  });

  test('absence stops one deadline for 45 days at the most', async () => {
    const club = await waitingOnBob(DAYS_DEADLINE);
    await club.script('bob: /me away days:30');
    await club.pass(29 * DAY);
    await club.script('bob: /me away days:30');
    await expectDefaultAfter(club, 17 * DAY);
  }, 60_000);

  test('an abandoned game pauses instead of playing itself for ever', async () => {
    const club = await waitingOnBob('umpire: /game options option:deadline value:1');
    await club.pass(2 * DAY);
    expect((await club.head()).game).toMatchObject({ status: 'paused', board: { turn: 4 } });
  });
});

describe('where a game is played', () => {
  test('an archived thread still gets its reminder', async () => {
    const thread = { channel: 'raid', parent: 'table' };
    const club = await waitingOnBob('', thread);
    club.discord.setChannel('raid', { archived: true });
    await club.restart();
    await club.pass(DAY);
    expect(pingHours(club, 'bob', 'raid')).toEqual([0, 24]);
  });

  test('a forum post holds a game', async () => {
    const club = await Club.open();
    club.discord.setChannel('forum', { forum: true });
    club.discord.setChannel('post', { parent: 'forum' });
    await club.game('free', { channel: 'post' });
    await club.script('alice: /orders secret text:Hello', { channel: 'post' });
    expect(club.discord.channelMessages('post').at(-1).text).toContain('Red’s secret orders are in');
  });

  test('a missing permission is named at the start, and nobody is timed out unwarned', async () => {
    const club = await Club.open();
    club.discord.setChannel('table', { denied: ['SendMessages', 'AttachFiles'] });
    expect((await club.game('free')).text).toContain('lacks Send Messages and Attach Files');
    await club.script(`umpire: /game options option:turn-order value:yes\n${DEADLINE}`);
    await club.pass(4 * DAY);
    club.discord.setChannel('table', { denied: [] });
    await club.pass(DAY);
    expect(await waitedOn(club)).toBe('Red');
    expect(club.discord.channelMessages().at(-1).pinged).toEqual(['alice']);
  });

  test('a deleted channel stops the timers and destroys nothing', async () => {
    const club = await waitingOnBob(DEADLINE);
    const { id, game } = await club.head();
    club.discord.deleteChannel('table');
    await expect.poll(async () => (await club.bot.games.gameStore.read(id)).head.gone).toBe(true);
    await club.restart();
    const requests = club.discord.requests.length;
    await club.pass(3 * DAY);
    expect(club.discord.requests).toHaveLength(requests);
    expect((await club.bot.games.gameStore.read(id)).game).toEqual(game);
  });

  test('so does removing the bot, and the clock runs again when it is back', async () => {
    const club = await waitingOnBob(DEADLINE);
    club.discord.removeBot();
    await expect.poll(() => club.bot.games.background.absentGuilds.size).toBe(1);
    await club.pass(4 * DAY);
    club.discord.addBot();
    await expect.poll(() => club.bot.games.background.absentGuilds.size).toBe(0);
    await club.bot.idle();
    await club.pass(48 * HOUR - MINUTE);
    expect([await waitedOn(club), pingHours(club, 'bob')]).toEqual(['Blue', [0, 120]]);
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toBe('Red');
  });
});
