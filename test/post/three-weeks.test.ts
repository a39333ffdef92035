import { writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { verifyFiles } from '../../bin/verify.ts';
import { DAY, HOUR } from '../../src/games/timers/durations.ts';
import { Club, temporaryFolder } from '../support/club.ts';
import { exported, postedHashes } from '../support/exports.ts';

test('a raid by post, over three weeks and several restarts', async () => {
  const club = await Club.open({ seed: 3 });
  const { discord } = club;
  const here = { channel: 'raid' };
  const game = async () => (await club.head('raid')).game;
  const said = () =>
    discord
      .channelMessages('raid')
      .map(({ text }) => text)
      .join('\n');
  const began = club.clock.now();

  async function passDays(days) {
    await club.pass((days * DAY) / 2);
    await club.restart();
    await club.pass((days * DAY) / 2);
  }

  discord.setChannel('raid', { parent: 'table' });
  discord.setDms('alice', 'closed');
  await club.script(
    `host: /campaign new name:Tour
    host: /game new rules:bomber scenario:short-raid
    host: /campaign add name:Tour
    host: /game options option:deadline value:96
    alice: /game join
    bob: /game join
    host: /game start`,
    here,
  );
  expect(said()).toContain('The DM could not be delivered');
  expect(discord.dmsOf('bob')).not.toEqual([]);

  discord.setChannel('raid', { archived: true });
  await passDays(2);
  expect(said()).toContain('Reminder');
  expect(said()).not.toContain('Deadline');
  await passDays(2.5);
  expect(said()).toContain('Deadline: the default is played');

  const bobsSeat = (await game()).seats[1].name;
  await club.script(`host: /game handover role:${bobsSeat} to:carol\ncarol: press Agree`, here);
  await club.script('host: /campaign admit name:Tour player:carol', here);
  expect((await club.run('carol', '/hand', here)).text).toMatch(/fuel/i);

  while (club.clock.now() - began < 20 * DAY && !(await game()).ending) {
    await club.takeTurn('raid');
    await club.pass(22 * HOUR);
    if (new Date(club.clock.now()).getUTCDay() === 0) await club.restart();
  }
  await club.pass(began + 21 * DAY - club.clock.now());
  while (!(await game()).ending) await club.takeTurn('raid');

  const { json, html } = await exported(club, 'carol', here);
  expect(html.match(/<img alt="[^"]+" src="data:image\//g).length).toBeGreaterThan(3);
  const file = `${temporaryFolder()}/game.json`;
  writeFileSync(file, JSON.stringify(json));
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  expect(await verifyFiles(file, postedHashes(club, 'raid'))).toBe(0);
  expect(printed.mock.lastCall[0]).toContain(`${(await game()).dice.open.rolled} open rolls verified`);

  await club.restart();
  const { winners } = (await game()).ending.result;
  const points = !winners.includes(bobsSeat) ? 0 : winners.length > 1 ? 1 : 3;
  const { text } = await club.run('host', '/campaign show name:Tour');
  expect(text).toContain('Tour: 1 game');
  expect(text).toContain(`@carol: ${points} point`);
  expect(text).not.toContain('@bob:');
});
