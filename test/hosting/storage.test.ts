import { expect, onTestFinished, test, vi } from 'vitest';
import { deleteData } from '../../bin/data.ts';
import { DAY } from '../../src/games/timers/durations.ts';
import { usageIn } from '../../src/games/upkeep/usage.ts';
import { locate } from '../../src/store/location.ts';
import { Club } from '../support/club.ts';

const END = 'umpire: /game end winner:Red\numpire: press End the game';

async function mentions({ database }, id) {
  const keys = [];
  for await (const batch of (await locate(database)).snapshot())
    keys.push(...batch.filter(({ key, value }) => (key + value).includes(id)).map(({ key }) => key));
  return keys;
}

async function playing() {
  const club = await Club.open();
  club.discord.makeManager('mod');
  await club.game('free');
  return { club, ...(await club.head()) };
}

test('only a manager deletes a game, only a finished one, and nothing of it is left', async () => {
  const { club, id } = await playing();
  expect((await club.run('mod', '/game delete')).text).toContain('has not finished');
  await club.script(`${'alice: /roll dice:d6\n'.repeat(9)}${END}`);
  expect((await club.run('alice', '/game delete')).text).toContain('Only a server manager');
  await club.script('mod: /game delete\nmod: press Delete for good');
  expect(await mentions(club, id)).toEqual([]);
  await club.game('free');
  await club.script(END);
  await club.game('free');
  expect((await club.script('mod: /game delete all:true\nmod: press Delete for good')).text).toContain(
    'Deleted 1 game',
  );
  await club.restart();
  expect((await club.head()).game.status).toBe('playing');
});

test('the host lists usage, and deletes a user and then a server', async () => {
  const { club, id, guild, game } = await playing();
  const [alice] = game.seats[0].holders;
  await club.script('alice: /campaign new name:Season');
  expect(await usageIn((await locate(club.database)).snapshot())).toContainEqual(
    expect.objectContaining({ guild, games: 1 }),
  );
  await club.stop();
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const settings = { DATABASE_URL: club.database };
  await deleteData(settings, 'user', [alice]);
  expect(await mentions(club, `"${alice}"`)).toEqual([]);
  await deleteData(settings, 'server', [`${guild.slice(0, -1)}`]);
  expect(await mentions(club, id)).toContain(`game:${id}`);
  await deleteData(settings, 'server', [guild]);
  expect([...(await mentions(club, guild)), ...(await mentions(club, id))]).toEqual([]);
});

test.each([
  ['removed', [{}], false],
  ['out of reach', [{ unavailable: true }], true],
  ['removed, and listed again at the next login', [{}, 'restart'], true],
])('after 90 days, a server that was %s', async (_, [event, restart], kept) => {
  const { club, id, guild } = await playing();
  club.discord.service.gateway.dispatch(guild, 'GUILD_DELETE', JSON.stringify({ id: guild, ...event }));
  await club.run('alice', '/roll dice:d6', { guild: 'other', channel: 'elsewhere' });
  if (restart) await club.restart();
  club.clock.time += 88 * DAY;
  await club.pass(1);
  expect(await mentions(club, id)).toContain(`game:${id}`);
  club.clock.time += 3 * DAY;
  await club.pass(1);
  expect((await mentions(club, guild)).length > 0).toBe(kept);
});
