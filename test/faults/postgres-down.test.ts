import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { relayTo } from '../store/relay.ts';
import { eventually } from '../store/rig.ts';
import { Club } from '../support/club.ts';
import { skipPostgres, startPostgres } from '../support/postgres.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

describe.skipIf(skipPostgres())('while PostgreSQL is known to be down', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.destroy());

  /** A game whose first reminder is a minute away when the connection is cut. */
  async function cutOff() {
    const network = await relayTo(await postgres.freshDatabase());
    const club = await Club.open({ database: network.url });
    await club.game('free');
    await club.script('umpire: /game options option:turn-order value:true');
    await club.pass(DAY - MINUTE);
    const reaches = (database) => eventually(async () => expect(await club.bot.health()).toMatchObject({ database }));
    network.cut({ serverNotices: true });
    await reaches(false);
    async function mend() {
      network.mend();
      await reaches(true);
      await club.bot.idle();
    }
    return { club, mend };
  }

  test('a command is told that nothing was changed, and that is so', async () => {
    const { club, mend } = await cutOff();
    const answer = await club.run('umpire', '/game pause');
    expect([answer.private, answer.text]).toEqual([true, expect.stringContaining('nothing was changed')]);
    expect(club.errors.splice(0)).toEqual([expect.stringContaining('A command failed')]);
    await mend();
    expect((await club.head()).game.status).toBe('playing');
    await club.script('umpire: /game pause');
    expect((await club.head()).game.status).toBe('paused');
  });

  test('a reminder that falls due is sent as soon as it is back, and once', async () => {
    const { club, mend } = await cutOff();
    const before = club.discord.channelMessages().length;
    const pings = () =>
      club.discord
        .channelMessages()
        .slice(before)
        .map(({ pinged }) => pinged);
    await club.pass(5 * MINUTE);
    expect(pings()).toEqual([]);
    await mend();
    expect(pings()).toEqual([['alice']]);
    await club.pass(60 * MINUTE);
    expect(pings()).toEqual([['alice']]);
  });

  test('an outage long enough to be noticed is not counted, and its reminder is not lost', async () => {
    const { club, mend } = await cutOff();
    const before = club.discord.channelMessages().length;
    await club.pass(180 * MINUTE);
    await mend();
    // The last pulse before the cut, and the first after it, are each up to ten minutes away.
    await club.pass(20 * MINUTE);
    expect(club.discord.channelMessages().slice(before)).toMatchObject([{ pinged: ['alice'] }]);
  });
});
