import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { attached, bring, fileIn } from './support.ts';

const FLAK = '/chart import name:Flak roll:d6 rows:';

test('a chart is rolled by name with no game, with its odds', async () => {
  const club = await Club.open();
  await bring(club, 'alice', `${FLAK}1-2 Evades; 3 Rudder; 4+ Hit`);
  expect(await club.suggest('bob', '/chart roll chart:fl')).toEqual(['Flak']);
  const odds = await club.run('bob', '/chart roll chart:flak modifier:-1 odds:true');
  expect(odds.text).toMatch(/1–2 Evades · 50.0%\n3 Rudder · 16.7%\n4\+ Hit · 33.3%/);
  for (let roll = 0; roll < 6; roll++) {
    const { text, private: hidden } = await club.run('bob', '/chart roll chart:flak');
    const total = Number(/total (\d)/.exec(text)[1]);
    expect(text).toContain(`Flak: ${['Evades', 'Evades', 'Rudder'][total - 1] ?? 'Hit'}`);
    expect(hidden).toBe(false);
  }
  expect((await club.run('bob', '/chart roll chart:flak secret:true')).private).toBe(true);
});

test('a game keeps the chart that it first rolled on, until its umpire updates it', async () => {
  const club = await Club.open();
  await bring(club, 'alice', `${FLAK}1+ Old`);
  await club.game('free');
  await club.script('bob: /chart roll chart:Flak');
  await bring(club, 'alice', `${FLAK}1+ New`);
  expect((await club.run('alice', '/chart use chart:Flak')).text).toContain('It needs Blue or the umpire');
  expect((await club.run('alice', '/chart roll chart:Flak')).text).toContain('Flak: Old');
  await club.script('umpire: /chart use chart:Flak');
  expect((await club.run('alice', '/chart roll chart:Flak')).text).toContain('Flak: New');
  expect((await club.head()).game.dice.open.rolled).toBe(3);
});

test('a game’s charts, open and secret, come through export and import to a server that lacks them', async () => {
  const club = await Club.open();
  await club.game('free');
  await bring(club, 'umpire', `${FLAK}1-2 Evades; 3 Rudder; 4+ Hit`);
  await bring(club, 'alice', '/chart import name:Plot roll:d6 rows:1+ Treachery secret:true');
  const file = fileIn(await club.run('umpire', '/game export complete:true'), '.json');
  const there = { guild: 'other', channel: 'theirs' };
  await club.script('carol: /game import', { ...there, ...attached('game.json', file.bytes) });
  await club.script(
    'alice: /game join seat:Red\ncarol: press Agree\nbob: /game join seat:Blue\ncarol: press Agree',
    there,
  );
  expect((await club.run('bob', '/chart show chart:Flak', there)).text).toContain('3 Rudder · 16.7%');
  expect((await club.run('alice', '/chart show chart:Plot', there)).text).toContain('Treachery');
  expect((await club.run('bob', '/chart show chart:Plot', there)).text).toContain('There is no chart called');
});

test('a roster joins the game in one commit, or not at all', async () => {
  const club = await Club.open();
  await club.game('tgw');
  const names = async () => (await club.head()).game.board.state.units.map(({ seat, name }) => `${seat} ${name}`);
  await bring(club, 'bob', '/roster import', attached('jasta.csv', 'Name;Qty\nAlbatros;2\nFokker;1'));
  expect(club.discord.everShownTo('alice')).toContain('Blue adds a roster of 3 units');
  expect(await names()).toEqual(['Blue Albatros 1', 'Blue Albatros 2', 'Blue Fokker']);
  await club.script('bob: /game undo\nalice: /tgw add name:Fokker');
  expect((await club.run('bob', '/roster use roster:jasta')).text).toContain('Row 3: There is already a unit called');
  expect((await club.run('carol', '/roster use roster:jasta')).text).toMatch(/Take a seat/);
  expect(await names()).toEqual(['Red Fokker']);
  expect(String(fileIn(await club.run('bob', '/roster export'), '.csv').bytes)).toContain('aircraft,Fokker,');
});

test('a shipped scenario is downloaded, changed, and played over its own map, which the game keeps', async () => {
  const club = await Club.open();
  const ours = String(fileIn(await club.run('alice', '/scenario export scenario:tgw dogfight'), '.yaml').bytes);
  const image = {
    name: 'map.png',
    bytes: await sharp({ create: { width: 90, height: 60, channels: 3, background: '#00f' } })
      .png()
      .toBuffer(),
  };
  const upload = attached('dogfight.yaml', ours.replace(/^title: .*/m, 'title: Over the sea'), { image });
  expect((await club.run('alice', '/scenario import', upload)).text).toContain('One of our scenarios is called');
  await bring(club, 'alice', '/scenario import name:Channel', upload);
  expect(await club.suggest('bob', '/game new rules:tgw scenario:')).toEqual(
    expect.arrayContaining(['Channel', 'dogfight']),
  );
  expect(await club.suggest('bob', '/game new rules:awi scenario:')).not.toContain('Channel');
  expect((await club.run('bob', '/game new rules:tgw scenario:channel pace:live')).text).toContain('Over the sea');
  expect((await club.head()).game.options.pace).toBe('live');
  await club.script('alice: /library remove name:Channel\nalice: press Remove it');
  await club.restart();
  const map = await club.script('alice: /game join\nbob: /game join\nbob: /game start\nbob: /game map');
  const { dominant } = await sharp(map.messages[0].files[0].bytes).stats();
  expect(dominant.b - dominant.r).toBeGreaterThan(150);
});
