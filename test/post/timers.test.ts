import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/rest.ts';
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
    await club.game('awi', { channel: 'other' });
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
    ['past', 10 * DAY, 48],
    ['nearly to', 47 * HOUR, 47],
  ])('after downtime %s a deadline, nobody is timed out or flooded', async (_how, downtime, hoursLeft) => {
    const club = await waitingOnBob(DEADLINE);
    await club.stop();
    await club.pass(downtime);
    const before = club.discord.channelMessages().length;
    await club.start();
    await club.pass(hoursLeft * HOUR - MINUTE);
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

  test('an absent player has a day after returning', async () => {
    const club = await waitingOnBob(DEADLINE);
    await club.script('bob: /me away days:5');
    await club.pass(6 * DAY - MINUTE);
    expect([await waitedOn(club), pingHours(club, 'bob')]).toEqual(['Blue', [0, 120]]);
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toBe('Red');
  });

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
    await expect.poll(async () => (await club.bot.games.keeper.read(id)).head.gone).toBe(true);
    await club.restart();
    const requests = club.discord.requests.length;
    await club.pass(3 * DAY);
    expect(club.discord.requests).toHaveLength(requests);
    expect((await club.bot.games.keeper.read(id)).game).toEqual(game);
  });

  test('so does removing the bot, and the clock starts afresh when it is back', async () => {
    const club = await waitingOnBob(DEADLINE);
    club.discord.removeBot();
    await expect.poll(() => club.bot.games.chores.absentGuilds.size).toBe(1);
    await club.pass(4 * DAY);
    club.discord.addBot();
    await expect.poll(() => pingHours(club, 'bob')).toEqual([0, 96]);
    await club.bot.idle();
    await club.pass(47 * HOUR);
    expect(await waitedOn(club)).toBe('Blue');
  });
});
