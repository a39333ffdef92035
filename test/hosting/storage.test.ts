import { copyFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { deleteData, listUsage } from '../../bin/data.ts';
import { contents } from '../../src/games/library/records.ts';
import { LongButtons } from '../../src/games/storage/long-buttons.ts';
import { readScenario } from '../../src/games/storage/pictures.ts';
import { scenarios } from '../../src/games/storage/records.ts';
import { DAY, HOUR } from '../../src/games/timers/durations.ts';
import { presences } from '../../src/games/upkeep/presences.ts';
import { openAdapter, openStore } from '../../src/store/open.ts';
import { open, sqliteUrl } from '../store/rig.ts';
import { Club, temporaryFolder } from '../support/club.ts';
import { skipPostgres, startPostgres } from '../support/postgres.ts';
import { attached, bring, fileIn } from '../uploads/support.ts';
import { bytesIn, DELETE, END, mentions, picture, rowsOf } from './stored-rows.ts';

const LONG_ROLL = Array(40).fill('d2').join('+');
/** How every JPEG begins, in base64. */
const JPEG = '"/9j/';

async function playing(options) {
  const club = await Club.open(options);
  club.discord.makeManager('mod');
  await club.game('free');
  return { club, ...(await club.head()) };
}

function printing() {
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  return () => printed.mock.lastCall[0];
}

async function bringScenario(club, context) {
  const text = readFileSync('scenarios/tgw/dogfight.yaml', 'utf8').replace(/^title: .*/m, 'title: Over the sea');
  const upload = attached('sea.yaml', text, { image: await picture() });
  await bring(club, 'alice', '/scenario import name:Channel', { ...context, ...upload });
}

const keysIn = async (club) => (await rowsOf(club)).map(({ key }) => key).filter((key) => !key.startsWith('pulse:'));

/** Makes every kind of record in the home server, which has a game in its first channel. */
async function storeEverything(club) {
  await bringScenario(club);
  await club.script(
    `umpire: /campaign new name:Season\numpire: /game new rules:tgw scenario:Channel umpire:true
    umpire: /campaign add name:Season\nalice: /game join\nbob: /game join\numpire: /game start\n${END.replace('Red', 'British')}`,
    { channel: 'sea' },
  );
  await club.script('umpire: /map new grid:hexes image:map.png', { files: { image: await picture('red') } });
  await club.script(
    `${`alice: /roll dice:${LONG_ROLL}\n`.repeat(8)}alice: /odds dice:${LONG_ROLL}\numpire: /game done
    alice: /deck import name:Waiting cards:3x Fog\nalice: /me dms on:false`,
  );
  await club.script('alice: /room link\nalice: press Link this room', { channel: 'room' });
}

function hostsTools(freshUrl) {
  test('the host lists usage, and deletes a user, and then a server down to its last row', async () => {
    const club = await Club.open({ database: await freshUrl() });
    const away = { guild: 'other', channel: 'elsewhere' };
    await club.game('free', away);
    await bringScenario(club, away);
    await club.restart();
    const [guild, alice] = [club.discord.guildId(), club.discord.userId('alice')];
    const others = (await keysIn(club)).filter((key) => key !== `presence:${guild}`);
    await club.game('free');
    await storeEverything(club);
    const [said, settings] = [printing(), { DATABASE_URL: club.database }];
    const ours = (await rowsOf(club)).filter(({ key }) => !others.includes(key) && !key.startsWith('pulse:'));
    const kinds = 'account board button campaign campaigns channel game guild holding library library-item log member';
    expect([...new Set(ours.map(({ key }) => key.split(':')[0]))]).toEqual(
      expect.arrayContaining(`${kinds} picture picture-use presence scenario turn`.split(' ')),
    );
    await listUsage(settings, '');
    expect(said()).toMatch(new RegExp(`${guild} +2 +${bytesIn(ours).toLocaleString('en')} +there`));
    await listUsage(settings, guild);
    expect(said()).toMatch(new RegExp(`\n${alice} +[\\d,]{4,}`));
    await expect(listUsage(settings, '1')).rejects.toThrow('Nothing of server 1');

    await club.stop();
    await deleteData(settings, 'server', [guild.slice(0, -1)]);
    expect(await keysIn(club)).toHaveLength(others.length + ours.length);
    await deleteData(settings, 'user', [club.discord.userId('bob')]);
    expect(await mentions(club, club.discord.userId('bob'))).toEqual([]);
    await deleteData(settings, 'server', [guild]);
    expect((await keysIn(club)).sort()).toEqual(
      others.filter((key) => !key.endsWith(club.discord.userId('bob'))).sort(),
    );
    await deleteData(settings, 'user', [alice]);
    expect([...(await mentions(club, alice)), ...(await mentions(club, JPEG))]).toEqual([]);
  });
}

describe('on SQLite', () => hostsTools(sqliteUrl));

describe.skipIf(skipPostgres())('on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.destroy());
  hostsTools(() => postgres.freshDatabase());
});

test('a member who is forgotten is named in no row, though their game and its picture stay', async () => {
  const { club } = await playing();
  await club.script('umpire: /map new grid:hexes image:map.png', { files: { image: await picture() } });
  await club.script(`umpire: /odds dice:${LONG_ROLL}\numpire: /me forget\numpire: press Forget me`);
  expect(await mentions(club, club.discord.userId('umpire'))).toEqual([]);
  await club.restart();
  await club.script('alice: /game map');
  expect(await mentions(club, JPEG)).toHaveLength(1);
});

test('only a manager deletes a game, only a finished one, and nothing of it is left', async () => {
  const { club, id } = await playing();
  expect((await club.run('mod', '/game delete')).text).toContain('has not finished');
  await club.script(`${'alice: /roll dice:d6\n'.repeat(9)}${END}`);
  expect((await club.run('alice', '/game delete')).text).toContain('Only a server manager');
  await club.script(DELETE);
  expect(await mentions(club, id)).toEqual([]);
  await club.game('free');
  await club.script(END);
  await club.game('free');
  expect((await club.run('mod', '/game delete member:bob')).text).toContain('no finished games of theirs');
  expect((await club.run('mod', '/game delete member:umpire')).text).toContain('Delete 1 finished game?');
  expect((await club.script('mod: /game delete all:true\nmod: press Delete for good')).text).toContain(
    'Deleted 1 game',
  );
  await club.restart();
  expect((await club.head()).game.status).toBe('playing');
});

test('a library item, a scenario, a map and a report share one picture, until the last of them goes', async () => {
  const { club } = await playing();
  const copies = async () => (await mentions(club, JPEG)).length;
  const sea = { channel: 'sea' };
  await bringScenario(club);
  await club.script('umpire: /game new rules:tgw scenario:Channel umpire:true', sea);
  await club.script('umpire: /map new grid:hexes image:map.png', { files: { image: await picture() } });
  await club.script('umpire: /umpire whisper seat:Red text:Look file:map.png', { files: { file: await picture() } });
  expect(await copies()).toBe(1);
  const { bytes } = fileIn(await club.run('bob', '/scenario export scenario:Channel'), '.jpg');
  await club.script('alice: /library remove kind:scenario name:Channel\nalice: press Remove it');
  await club.script(`umpire: /game end\numpire: press End the game\n${DELETE}`, sea);
  await club.restart();
  expect(fileIn(await club.run('alice', '/hand'), '.jpg').bytes).toEqual(bytes);
  await club.script(`${END}\n${DELETE}`);
  expect(await copies()).toBe(0);
  expect(await club.bot.games.gameStore.holdings.account(club.discord.guildId())).toMatchObject({ total: 0 });
});

test('a game that moves to another channel as it is being deleted leaves that channel free', async () => {
  const { club, id, guild } = await playing();
  const { games } = club.bot;
  await club.script(END);
  const channel = club.discord.channelId('other');
  const caller = {
    id,
    guild,
    channel,
    user: club.discord.userId('alice'),
    lacks: [],
    order: { command: 'game reopen' },
  };
  let deleting;
  // Asking to reopen it leaves it ended.
  await games.takeUp(id, caller, async () => {
    deleting = games.gameStore.delete(guild, id);
    await sleep(50);
  });
  expect(await deleting).toBe(true);
  expect(await mentions(club, `"game":"${id}"`)).toEqual([]);
  await club.game('free', { channel: 'other' });
});

test('a campaign that is deleted as a result comes in leaves nothing', async () => {
  const club = await Club.open();
  await club.script(`umpire: /campaign new name:Season\numpire: /game new rules:free umpire:true
    umpire: /campaign add name:Season\nalice: /game join\nbob: /game join\numpire: /game start\n${END}`);
  const { games } = club.bot;
  const open = await games.latest(club.discord.channelId('table'));
  const { guild } = open.head;
  const [campaign] = await games.campaigns.list(guild);
  await Promise.all([games.campaigns.delete(guild, campaign), games.campaigns.record(open, 0)]);
  expect((await keysIn(club)).filter((key) => key.endsWith(campaign.id))).toEqual([]);
});

test('long buttons from a server that lacks the bot go when their user is forgotten anywhere', async () => {
  const { club } = await playing();
  const { gateway } = club.discord.service;
  const dispatch = gateway.dispatch.bind(gateway);
  // Discord names the installation that a command came by: 0 is the server's, and 1 the user's own.
  const installedByUser = vi
    .spyOn(gateway, 'dispatch')
    .mockImplementation((guild, event, json) => dispatch(guild, event, json.replace('_owners":{"0"', '_owners":{"1"')));
  await club.script(`carol: /odds dice:${LONG_ROLL}`, { guild: 'other' });
  installedByUser.mockRestore();
  expect(await mentions(club, club.discord.userId('carol'))).toHaveLength(1);
  await club.script('carol: /me forget\ncarol: press Forget me');
  expect(await mentions(club, club.discord.userId('carol'))).toEqual([]);
});

test('a server’s damaged account stops no game, and is counted again from what the server holds', async () => {
  const { club, guild } = await playing();
  await storeEverything(club);
  const { bytes } = await club.bot.games.gameStore.holdings.account(guild);
  await club.stop();
  const adapter = await openAdapter(club.database);
  await adapter.setMany([{ key: `account:${guild}`, value: '{"val' }]);
  await adapter.disconnect();
  await club.start();
  expect((await club.bot.games.gameStore.holdings.account(guild)).bytes).toEqual(bytes);
  await club.script(`alice: /roll dice:d6\n${END}\nmod: /game delete all:true\nmod: press Delete for good`);
  expect((await keysIn(club)).filter((key) => /^(game|channel):/.test(key))).toEqual([]);
});

describe('what format 1 stored', () => {
  test('counts for its server, and is deleted with it', async () => {
    const file = `${temporaryFolder()}/games.sqlite`;
    copyFileSync('test/fixtures/format-1/games.sqlite', file);
    const club = await Club.open({ database: `sqlite://${file}`, start: false });
    const guild = club.discord.guildId();
    const held = /^(game|board|turn|log|scenario|library-item|campaign):/;
    const stored = (await rowsOf(club)).filter(({ key }) => held.test(key));
    for (const user of ['umpire', 'alice', 'bob']) club.discord.userId(user);
    club.discord.removeBot();
    await club.start();
    expect((await club.bot.games.gameStore.holdings.wholeAccount(guild)).total).toBe(bytesIn(stored));
    await club.stop();
    printing();
    await deleteData({ DATABASE_URL: club.database }, 'server', [guild]);
    // Its long buttons name no server.
    expect((await keysIn(club)).filter((key) => !key.startsWith('button:#'))).toEqual([]);
  });

  test('still gives the pictures that its scenarios and library items hold', async () => {
    const { club, guild } = await playing();
    const { store } = club.bot.games.ports;
    const record = { scenario: { title: 'Ridge' }, images: [{ key: 'map', base64: 'UElDVFVSRQ' }] };
    const item = { kind: 'scenario', rules: 'tgw', text: 'title: Ridge', image: 'UElDVFVSRQ' };
    await store.write(
      { key: scenarios.key('9'), value: { format: 1, data: record } },
      { key: contents.key('8'), value: { format: 1, data: item } },
    );
    expect(await readScenario(store, { guild, id: '9' })).toEqual(record);
    expect(await club.bot.games.library.content({ guild }, { id: '8' })).toEqual(item);
  });
});

test('long buttons stay near a megabyte for an owner, and one that is still shown outlasts the rest', async () => {
  const database = sqliteUrl();
  const buttons = new LongButtons(await open(database));
  const [first, shown, anothers] = await Promise.all([
    buttons.keep('1:2', 'first'),
    buttons.keep('1:2', 'shown'),
    buttons.keep('1:22', 'another’s'),
  ]);
  for (let batch = 0; batch < 60; batch++) {
    await Promise.all(Array.from({ length: 50 }, (_, each) => buttons.keep('1:2', `${batch} ${each}`.padEnd(1000))));
    await buttons.keep('1:2', 'shown');
    expect(await buttons.read(shown)).toBe('shown');
  }
  expect(bytesIn(await rowsOf({ database }))).toBeLessThan(1.25 * 1024 * 1024);
  expect([await buttons.read(first), await buttons.read(anothers)]).toEqual([undefined, 'another’s']);
});

describe('a departed server', () => {
  const stopped = (change) => async (club, guild) => {
    await club.stop();
    await change(club, guild);
    await club.start();
  };
  const anotherApplication = async ({ database, discord }, guild) => {
    const store = await openStore(database);
    await store.write(presences.entry(guild, { application: '1' }));
    await store.close();
    discord.removeBot();
  };
  const onOtherShard = (club, guild) => {
    club.settings = { SHARD_COUNT: '2', SHARD_IDS: String(1n - ((BigInt(guild) >> 22n) % 2n)) };
    club.discord.ready = async () => {};
  };
  const outage = ({ discord }, guild) =>
    discord.service.gateway.dispatch(guild, 'GUILD_DELETE', JSON.stringify({ id: guild, unavailable: true }));
  const comesBack = async (club) => {
    club.discord.removeBot();
    await club.run('alice', '/roll dice:d6', { guild: 'other' });
    await stopped(({ discord }) => discord.addBot())(club);
  };

  test.each([
    ['removed the bot', ({ discord }) => discord.removeBot(), false],
    ['removed the bot while it was stopped', stopped(({ discord }) => discord.removeBot()), false],
    ['is out of reach', outage, true],
    ['added the bot again while it was stopped', comesBack, true],
    ['is on a shard that this process does not run', stopped(onOtherShard), true],
    ['has only ever had another application', stopped(anotherApplication), true],
  ])('after 90 days, one that %s', async (_, happen, kept) => {
    const { club, id, guild } = await playing();
    await happen(club, guild);
    if (!club.settings) await club.run('alice', '/roll dice:d6', { guild: 'other' });
    await club.pass(HOUR);
    club.clock.time += 88 * DAY;
    await club.pass(1);
    expect(await mentions(club, id)).toContain(`game:${id}`);
    club.clock.time += 3 * DAY;
    await club.pass(1);
    expect([(await mentions(club, id)).length > 0, (await mentions(club, guild)).length > 0]).toEqual([kept, kept]);
  });

  test('the days are counted from when the bot found out, however long it was stopped', async () => {
    const { club, id } = await playing();
    await stopped(({ discord, clock }) => {
      discord.removeBot();
      clock.time += 200 * DAY;
    })(club);
    await club.pass(HOUR);
    club.clock.time += 2 * DAY;
    await club.pass(1);
    expect(await mentions(club, id)).toContain(`game:${id}`);
  });
});
