// What users have stored must open in every later version. No folder in test/fixtures is ever changed.
// When a format changes, add a folder: NEW_FIXTURE=format-3 npx vitest run test/stored
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { REST } from '@discordjs/rest';
import { Routes } from 'discord-api-types/v10';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { backupStore } from '../src/store/backup.ts';
import { Club, temporaryFolder } from './support/club.ts';
import { audit, exported } from './support/exports.ts';
import { attached, bring } from './uploads/support.ts';

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));
const SCENARIOS = {
  bomber: 'short-raid',
  tgw: 'trench-raid',
  cdtob: 'column',
  epic: 'air-assault',
  awi: 'skirmish',
};
const RULES = Object.keys(SCENARIOS);
const LONG_ROLL = Array(40).fill('d2').join('+');

async function playSome(club) {
  await club.script('umpire: /campaign new name:Tour');
  for (const [rules, scenario] of Object.entries(SCENARIOS)) {
    const seating = 'alice: /game join\nbob: /game join';
    await club.script(
      `umpire: /game new rules:${rules} scenario:${scenario} umpire:true
      umpire: /campaign add name:Tour\n${seating}\numpire: /game start`,
      { channel: rules },
    );
    for (let move = 0; move < 6; move++) await club.takeTurn(rules);

    const own = { channel: `own-${rules}` };
    const roster = attached(`${rules}.csv`, readFileSync(new URL(`../scenarios/${rules}/roster.csv`, import.meta.url)));
    await club.script(`umpire: /game new rules:${rules} umpire:true\n${seating}`, own);
    await bring(club, 'alice', '/roster import', { ...own, ...roster });
    await club.script('umpire: /game start', own);
  }

  await club.game('free');
  await club.script('umpire: /campaign new name:League\nbob: /me quiet from:22 to:7 zone:Europe/London');
  await bring(club, 'umpire', '/chart import name:Weather roll:d6 rows:1-3 Rain; 4+ Sun');
  await club.script(
    `umpire: /deck new name:Fate cards:5x Zebra secret:true
    alice: /chart roll chart:Weather
    ${Array.from({ length: 20 }, (_, number) => `alice: /roll dice:d6+${number + 100}`).join('\n')}
    umpire: /game options option:turn-order value:true
    umpire: /orders call to:everyone
    alice: /orders secret text:Hold the bridge`,
  );
  const ended = { channel: 'ended' };
  await club.script(
    `umpire: /game new rules:free umpire:true\numpire: /campaign add name:League\nalice: /game join\nbob: /game join
    umpire: /game start\numpire: /game end winner:Red\numpire: press End the game`,
    ended,
  );
}

const BLIND = { channel: 'blind' };

/** A turn in fog that is half done, with a team, pictures, a draft, a dispatch on its way and a sealed plot. */
async function playBlind(club) {
  const picture = async (background) => ({
    name: 'picture.png',
    bytes: await sharp({ create: { width: 60, height: 40, channels: 3, background } })
      .png()
      .toBuffer(),
  });
  await club.script('umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join', BLIND);
  await club.script('carol: /game join seat:Red\nalice: press Agree', BLIND);
  await club.script('umpire: /map new grid:hexes columns:12 rows:8 sighting:2', {
    ...BLIND,
    files: { image: await picture('navy') },
  });
  await bring(club, 'umpire', '/chart import name:Gunnery', {
    ...BLIND,
    ...attached('gunnery.csv', 'd6,1:1,2:1\n1-3,Miss,hull -3\n4-6,Splash,hull -3'),
  });
  await club.script(
    `umpire: /unit add name:Hood seat:Red at:0202 tracks:guns 4 secret-tracks:hull 12 lost at 0
    umpire: /unit add name:Raider seat:Blue at:1006 secret-tracks:hull 9 lost at 0
    umpire: /map save name:Atlantic
    umpire: press Confirm
    umpire: /library roll name:Broadside dice:{guns}d6 4+
    umpire: /game start
    umpire: /umpire clock time:24 May, 06:00 turn:4 hours
    umpire: /umpire delay turns:1
    alice: /dispatch to:Blue text:Strike your colours
    bob: /unit plot unit:Raider to:0303
    bob: /game done`,
    BLIND,
  );
  await club.script('umpire: /umpire whisper seat:Red text:Smoke to the east draft:true', {
    ...BLIND,
    files: { file: await picture('grey') },
  });
}

test.runIf(process.env.NEW_FIXTURE)('today’s formats are saved as a fixture', async () => {
  const folder = `${FIXTURES}/${process.env.NEW_FIXTURE}`;
  mkdirSync(folder);
  const club = await Club.open();
  const { discord } = club;
  await playSome(club);
  await playBlind(club);
  const buttons = {};
  for (const rules of RULES) {
    const { json } = await exported(club, 'umpire', { channel: rules });
    writeFileSync(`${folder}/${rules}.json`, JSON.stringify(json));
    buttons[rules] = (await club.run('umpire', '/game turn', { channel: rules })).messages.at(-1).body.components;
  }
  buttons.table = (await club.run('alice', `/odds dice:${LONG_ROLL}`)).messages.at(-1).body.components;
  writeFileSync(`${folder}/buttons.json`, JSON.stringify(buttons));
  discord.fail({ match: /@me\/channels|^POST \/channels/, status: 400, code: 40003, times: Infinity });
  await club.script('umpire: /deck deal deck:Fate to:alice');
  expect((await club.head()).outbox.map(({ to }) => to)).toEqual(['Red']);
  await club.stop();
  await backupStore(club.database, `${folder}/games.sqlite`);
});

describe.each(readdirSync(FIXTURES))('what was stored in %s', (format) => {
  const read = (name) => readFileSync(`${FIXTURES}/${format}/${name}`);

  async function reopened() {
    const database = `${temporaryFolder()}/games.sqlite`;
    copyFileSync(`${FIXTURES}/${format}/games.sqlite`, database);
    // Seeded ids would start again, and so pass for replays.
    const club = await Club.open({ database: `sqlite://${database}`, standIn: { seed: undefined }, start: false });
    for (const user of ['umpire', 'alice', 'bob', 'carol']) club.discord.userId(user);
    for (const rules of RULES) for (const channel of [rules, `own-${rules}`]) club.discord.channelId(channel);
    club.discord.channelId(BLIND.channel);
    await club.start();
    return club;
  }

  /** Puts a message that the old version sent back in its channel, and presses its first button. */
  async function pressOld(club, user, channel) {
    const { discord } = club;
    const body = { content: 'From before', components: JSON.parse(read('buttons.json'))[channel] };
    const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
    const { id } = await rest.post(Routes.channelMessages(discord.channelId(channel)), { body });
    return club.press(user, 0, { message: id });
  }

  async function playToTheEnd(club, channel) {
    for (const user of ['alice', 'bob'])
      if (!(await club.head(channel)).game.ending)
        await club.script(`${user}: /orders standing decision:any answer:bot`, { channel });
    expect((await club.head(channel)).game.ending).toMatchObject({ playedOut: true });
  }

  test('its unsent card, log, orders, undo, library, settings and campaign are all there', async () => {
    const club = await reopened();
    const said = async (line) => (await club.script(line)).text;
    expect(club.discord.dmsOf('alice').map(({ text }) => text)).toEqual([expect.stringContaining('Zebra')]);
    expect(await said('bob: /game log page:2')).toMatch(/1d6 ?\+ ?100/);
    expect(await said('bob: /chart roll chart:Weather')).toMatch(/Weather: (Rain|Sun)/);
    expect(await said('bob: /orders secret text:Burn it')).not.toContain('Zebra');
    expect(club.discord.everShownTo('bob')).toContain('Hold the bridge');
    expect(await said('bob: /library list')).toContain('Weather');
    expect(await said('bob: /me show')).toContain('Europe/London');
    expect(await said('bob: /campaign show name:League')).toContain('@alice: 3 points');
    expect((await pressOld(club, 'alice', 'table')).text).toMatch(/Roll/);
    await club.script('umpire: /umpire rewind');
    expect(await said('alice: /hand')).not.toContain('Zebra');
  });

  test.skipIf(format === 'format-1')(
    'its team, map, plot, draft, dispatch, chart, roll and set-up are all there',
    async () => {
      const club = await reopened();
      const said = async (line, context = BLIND) => (await club.script(line, context)).text;
      await said('carol: /game done');
      expect(club.discord.everShownTo('carol')).not.toContain('Raider');
      await said('umpire: /umpire next');
      expect(club.discord.everShownTo('carol')).toMatch(/Raider.*0303/);
      expect(club.discord.everShownTo('bob')).toContain('Strike your colours');
      const report = club.discord.dmsOf('carol').find(({ text }) => text.includes('Smoke to the east'));
      expect(report.text).toContain('24 May');
      expect(report.files.map(({ name }) => name)).toContain('picture-1.jpg');

      await said('umpire: /chart roll chart:Gunnery attack:8 defence:4 unit:Raider');
      expect(await said('bob: /unit show unit:Raider')).toMatch(/hull:? 6/i);
      expect(await said('alice: /roll dice:Broadside unit:Hood')).toContain('4d6');
      const again = { channel: 'again' };
      await said('umpire: /game new rules:free scenario:Atlantic umpire:true', again);
      for (const channel of ['blind', 'again']) {
        const [map] = (await club.run('umpire', '/game map', { channel })).messages.at(-1).files;
        const [red, , blue] = (await sharp(map.bytes).stats()).channels;
        expect(blue.mean, 'the navy picture is under it').toBeGreaterThan(1.5 * red.mean);
      }
    },
  );

  test.each(RULES)('its games of %s play on', async (rules) => {
    const club = await reopened();
    const own = { channel: `own-${rules}` };
    const { units } = (await club.head(own.channel)).game.board.state;
    expect((await club.script('bob: /game status', own)).text).toContain(units[0].name);
    // An AWI side has to roll before its go can end.
    await club.script(`alice: ${rules === 'awi' ? '/awi activate-all' : '/game done'}\nalice: /hand`, own);

    const before = (await club.head(rules)).game.waiting;
    expect((await pressOld(club, 'umpire', rules)).text).not.toMatch(/^(Not done|That button)/);
    if (club.discord.canPress('umpire', 'Confirm')) await club.press('umpire', 'Confirm');
    expect((await club.head(rules)).game.waiting).not.toEqual(before);
    await club.script('umpire: /umpire rewind steps:3', { channel: rules });
    await playToTheEnd(club, rules);
    expect((await exported(club, 'alice', { channel: rules })).html).toContain('data:image/');
    expect((await club.script('bob: /campaign show name:Tour')).text).toContain('1 game');
  });

  test('each of its games is exported, and imported again whole', async () => {
    const club = await reopened();
    for (const channel of ['table', 'ended', ...RULES.flatMap((rules) => [rules, `own-${rules}`])]) {
      const { json } = await exported(club, 'umpire', { channel });
      await club.script('umpire: /game import', {
        channel: `again-${channel}`,
        ...attached('game.json', JSON.stringify(json)),
      });
      expect((await club.head(`again-${channel}`)).game.board).toEqual(json.game.board);
    }
  });

  test.each(RULES)('its export of %s is imported and played out', async (rules) => {
    // The key is asked for last, once the rolls have matched the seal.
    await expect(audit([{ name: 'game.json', bytes: read(`${rules}.json`) }])).rejects.toThrow('had not ended');
    const club = await Club.open();
    await club.script('umpire: /game import', attached('game.json', read(`${rules}.json`)));
    const [first, second] = (await club.head()).game.seats.map(({ name }) => name);
    await club.script(`alice: /game join seat:${first}\numpire: press Agree
      bob: /game join seat:${second}\numpire: press Agree\nalice: /game resume`);
    await playToTheEnd(club, 'table');
  });
});
