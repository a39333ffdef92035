import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { makePlots } from '../../../src/engine/secrets/plots.ts';
import { free } from '../../../src/rules/free/index.ts';
import { Club } from '../../support/club.ts';
import { expectNoLeak } from '../../support/leaks.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { attached, bring, fileIn } from '../../uploads/support.ts';

function mapped(map, settings) {
  const game = new Sandbox(free, settings);
  game.do(settings?.umpire === false ? 'Red' : 'umpire', 'map new', { grid: 'hexes', ...map });
  return game;
}
const measured = (game, from, to, seat) => free.ownMap.measure(game.table(seat), from, to).headline;
const known = (game, seat) => {
  const { units, contacts } = game.table(seat).view;
  return [...units, ...contacts].map(({ name, lost }) => (lost ? `${name}, turn ${lost}` : name));
};

test.for([
  [{}, '0203', ['0202', '0204', '0103', '0104', '0303', '0304']],
  [{ shifted: 'odd' }, '0203', ['0202', '0204', '0102', '0103', '0302', '0303']],
  [{ first: '0000' }, '0203', ['0202', '0204', '0103', '0104', '0303', '0304']],
  [{ top: 'pointed' }, '0302', ['0202', '0402', '0301', '0401', '0303', '0403']],
  [{ top: 'pointed', first: 'A1', 'row-first': true, shifted: 'odd' }, 'B3', ['B2', 'B4', 'A2', 'A3', 'C2', 'C3']],
  [{ first: 'Y5', doubled: true }, 'AA7', ['AA6', 'AA8', 'Z6', 'Z7', 'BB6', 'BB7']],
  [{ first: 'Y5' }, 'AA7', ['AA6', 'AA8', 'Z6', 'Z7', 'AB6', 'AB7']],
])('with %o, %s has the neighbours that a printed map gives it', ([map, hex, neighbours]) => {
  const game = mapped({ columns: 6, rows: 6, ...map });
  for (const other of neighbours) expect(measured(game, hex, other)).toBe(`${hex} to ${other}: 1 hex`);
  expect(game.do('Red', 'unit add', { name: 'Scout', at: hex })).toContain(`at ${hex}`);
});

test.for([
  [{ scale: '5 nm' }, '0101', '0101, 0104, 0304', '0101 → 0104 → 0304, 5 hexes (25 nm)'],
  [{ columns: 100, rows: 100 }, '10098', '100100 99100', '10098 → 100100 → 99100, 3 hexes'],
  [{ grid: 'squares' }, 'A1', 'c3 > c5', 'A1 → C3 → C5, 4 squares'],
  [{ grid: 'none' }, '1, 1', '4, 5; 4,10', '1,1 → 4,5 → 4,10, 10″'],
])('a move on %o tells its path and length', ([map, at, to, told]) => {
  const game = mapped(map);
  game.do('Red', 'unit add', { name: 'Scout', at });
  expect(game.do('Red', 'unit move', { unit: 'Scout', to })).toContain(told);
});

test('bad maps and moves are refused with their cause', () => {
  const game = mapped({ columns: 10, rows: 8 });
  game.do('Red', 'unit add', { name: 'Scout', at: '0101' });
  expect(() => game.do('Red', 'unit move', { unit: 'Scout', to: '1109' })).toThrow('hexes run from 0101 to 1008');
  expect(() => game.do('Blue', 'unit move', { unit: 'Scout', to: '0102' })).toThrow('belongs to Red');
  expect(() => game.do('umpire', 'map new', { grid: 'hexes', columns: 101 })).toThrow('at most 100 by 100');
  expect(() => game.do('Red', 'map sighting', { range: 99 })).toThrow('Only the umpire');
  expect(() => game.change({ user: 'Red' }, makePlots)).toThrow('Only the umpire');
});

test('a contact is sighted, identified and lost, and its seat is never told', () => {
  const game = mapped({});
  game.do('umpire', 'map sighting', { range: 3, identify: 1 });
  game.do('umpire', 'unit add', { name: 'Scout', seat: 'Red', at: '0101', hidden: false });
  game.do('umpire', 'unit add', { name: 'Raider', seat: 'Blue', at: '0105', hidden: true });
  const after = (to) => {
    game.do('umpire', 'unit move', { unit: 'Raider', to });
    return known(game, 'Red').slice(1);
  };
  expect(known(game, 'Red')).toEqual(['Scout']);
  expect(after('0104')).toEqual(['Contact 1']);
  expect(after('0105')).toEqual(['Contact 1, turn 1']);
  expect(after('0103')).toEqual(['Contact 1, turn 1', 'Contact 2']);
  expect(after('0102')).toEqual(['Raider', 'Contact 1, turn 1']);
  game.done();
  expect(after('0909')).toEqual(['Contact 1, turn 1', 'Raider, turn 2']);
  expect(measured(game, 'Scout', 'Raider', 'Red')).toContain('1 hex');
  expect(known(game)).toEqual(['Scout']);
  expect(
    game.facts.filter(({ audience, report }) => audience.includes('Blue') && /sight/.test(report.headline)),
  ).toEqual([]);

  game.do('umpire', 'unit reveal', { unit: 'Raider', to: 'Red' });
  expect(known(game, 'Red')).toEqual(['Scout', 'Raider', 'Contact 1, turn 1']);
  game.do('umpire', 'unit reveal', { unit: 'Raider' });
  game.do('Blue', 'unit hide', { unit: 'Raider' });
  expect(known(game)).toEqual(['Scout', 'Raider, turn 2']);
});

test('a player cannot search the map by adding or moving a lookout: both wait for the umpire', () => {
  const game = mapped({ sighting: 2 });
  game.do('umpire', 'unit add', { name: 'Raider', seat: 'Blue', at: '0909', hidden: true });
  game.do('umpire', 'unit add', { name: 'Scout', seat: 'Red', at: '0101', hidden: true });
  expect(game.do('Red', 'unit add', { name: 'Spy', at: '0908', hidden: true })).toContain('will be placed at 0908');
  expect(game.do('Red', 'unit move', { unit: 'Scout', to: '0907' })).toContain('plots 0101 → 0907');
  game.do('Red', 'unit set', { unit: 'Scout', change: '+lost' });
  game.do('Red', 'unit set', { unit: 'Scout', change: '-lost' });
  expect(known(game, 'Red')).toEqual(['Scout', 'Spy']);
  expect(game.change({ user: 'umpire' }, (session) => makePlots(session, true))).toMatch(
    /Scout moves 0101 → 0907.*Spy is placed at 0908.*sights Raider/s,
  );
});

test('with no umpire, a player gets one look a turn however often they move', async () => {
  const club = await Club.open();
  await club.script(`
    alice: /game new rules:free
    alice: /game join
    bob: /game join
    alice: /map new grid:hexes
    bob: /unit add name:Raider at:0909 hidden:true
    alice: /unit add name:Scout at:0101 hidden:true
    alice: /map sighting range:2
    bob: press Agree
    alice: /game start
    alice: /unit move unit:Scout to:0908
    alice: /unit move unit:Scout to:0505
    alice: /game done
    bob: /game done`);
  expect(club.discord.everShownTo('alice')).toContain('Scout moves 0101 → 0505');
  expect(club.discord.everShownTo('alice')).not.toMatch(/Raider|Contact/);
}, 60_000);

test('with sighting on, a club’s plain sheet makes a blind game, and its starting hexes stay secret', async () => {
  const club = await Club.open();
  const sheet = 'Ship,Side,Start hex,Hull\nLion,British,0101,9\nElbing,German,0909,4';
  await club.script('umpire: /game new rules:free umpire:true\numpire: /map new grid:hexes sighting:2');
  await club.script('umpire: /roster import file:a.csv\numpire: press Confirm', attached('a.csv', sheet));
  await club.script('alice: press Join as British\nalice: /game status');
  expect((await club.run('umpire', '/roster export roster:a')).text).not.toMatch(/^Not done/);
  expect((await club.run('alice', '/roster export roster:a')).text).toMatch(/^Not done/);
  expect((await club.run('alice', '/hand')).text).toContain('Lion');
  expect(club.discord.everShownTo('alice')).not.toMatch(/Elbing|0909/);
}, 60_000);

test('a roster of hidden ships offers its seats to join, and gives no count', async () => {
  const club = await Club.open();
  const sheet = 'Ship,Side,Type,Hidden\nLion,British,Battlecruiser,Y\nElbing,German,Cruiser,Y';
  await club.script('umpire: /game new rules:free umpire:true');
  await club.script('umpire: /roster import file:a.csv\numpire: press Confirm', attached('a.csv', sheet));
  await club.script('alice: press Join as British');
  expect((await club.run('alice', '/hand')).text).toContain('Lion');
  expect(club.discord.everShownTo('alice')).not.toMatch(/roster of|Elbing/);
}, 60_000);

test('with no umpire, plots are made together once every seat is done, and one seat cannot hurry that', () => {
  const game = mapped({}, { umpire: false });
  game.do('Red', 'unit add', { name: 'Scout', at: '0101' });
  game.do('Blue', 'unit add', { name: 'Scout 2', at: '0505' });
  game.do('Red', 'unit plot', { unit: 'Scout', to: '0104' });
  game.do('Blue', 'unit plot', { unit: 'Scout 2', to: '0105' });
  expect(game.table('Red').view.units[1].plot).toBeUndefined();
  expect(game.done('Red')).not.toContain('moves');
  expect(() => game.done('Red')).toThrow('It waits for Blue');
  expect(game.done('Blue')).toMatch(/0101 → 0104.*0505 → 0105/s);
});

test('a picture and a spreadsheet make a game in under ten inputs, which is kept, reported and saved', async () => {
  const club = await Club.open();
  const bytes = await sharp({ create: { width: 600, height: 400, channels: 3, background: '#0000ff' } })
    .png()
    .toBuffer();
  const sheet = 'Name,Seat,Hex,Hidden,Guns\nHood,Britain,203,yes,8\nRaider,Germany,0908,yes,5';
  await club.script('umpire: /game new rules:free umpire:true');
  await club.script('umpire: /map new grid:hexes columns:12 rows:9 sighting:2 image:sea.png', {
    files: { image: { name: 'sea.png', bytes } },
  });
  await bring(club, 'umpire', '/roster import file:fleet.csv', attached('fleet.csv', sheet));
  await club.script('alice: /game join seat:Britain\nbob: /game join seat:Germany\numpire: /game start');
  await club.script('umpire: /map fit\numpire: press Right\numpire: press Keep it');
  expect((await club.head()).game.board.state.map.picture.margins.left).toBeGreaterThan(0);
  await club.restart();
  const isOnThePicture = async (channel) => {
    const map = fileIn(await club.run('umpire', '/game map', { channel }), '.jpg');
    const { dominant } = await sharp(map.bytes).stats();
    return dominant.b > 200 && dominant.r < 50;
  };
  expect(await isOnThePicture()).toBe(true);
  await club.script('umpire: /map save name:Chase\numpire: press Confirm');
  expect((await club.run('alice', '/scenario export scenario:Chase')).text).toContain('is secret');

  await club.script('alice: /unit plot unit:Hood to:0505\nbob: /unit plot unit:Raider to:0606');
  expect((await club.script('umpire: /map go')).text).toContain('Britain sights Raider at 0606');
  await club.script('umpire: /game done\numpire: /unit move unit:Raider to:1209');
  expect((await club.run('bob', '/game undo')).text).toContain('asks');
  expect((await club.run('alice', '/game map seat:Germany')).text).toContain('Only Germany or the umpire');
  const exported = await club.run('umpire', '/game export complete:true');
  expect(String(Buffer.from(fileIn(exported, '.html').bytes))).toMatch(
    /Turn 1<.*As it truly was.*As Britain believed it.*As Germany believed it/s,
  );
  await club.script('umpire: /game import file:game.json umpire:true', {
    channel: 'moved',
    ...attached('game.json', fileIn(exported, '.json').bytes),
  });
  expect(await isOnThePicture('moved')).toBe(true);

  await club.script('umpire: /game new rules:free scenario:Chase umpire:true', { channel: 'again' });
  expect(await isOnThePicture('again')).toBe(true);
  expect((await club.run('umpire', '/hand', { channel: 'again' })).text).toContain('Hood: Britain’s, Guns 8, at 0203');
}, 60_000);

test('the naval search ends with an unidentified contact', async () => {
  const club = await Club.open();
  await club.script(readFileSync('examples/starts/6-naval-search.txt', 'utf8').replace(/^#.*\n/gm, ''));
  expect((await club.run('alice', '/hand')).text).toContain('Contact 1: 0803');
  expect(club.discord.everShownTo('alice')).not.toMatch(/Raider|Wolf/);
}, 60_000);

test('games that differ in the number, names, places, plots and cards of hidden units look the same', async () => {
  await expectNoLeak({
    viewers: ['alice'],
    async build(club, variant) {
      const [name, at, more] = variant ? ['Scout', '3830', 'count:1'] : ['Raider', '2005', 'count:3'];
      await club.game('free');
      await club.script(`umpire: /map new grid:hexes columns:40 rows:30 sighting:2
        bob: /unit add name:${name} at:${at} hidden:true tracks:hull 9
        bob: /unit add name:Scow ${more} at:${at} hidden:true
        umpire: /unit add name:Ghost seat:Blue at:${at} hidden:true
        alice: /unit add name:Scout at:0202 hidden:true
        bob: /unit add name:Scoter at:0909 facing:n
        bob: /unit add name:Shadow at:0204 hidden:true
        umpire: /deck new name:Damage cards:9x Hit | hull -d6
        umpire: /deck deal deck:Damage unit:${variant ? 'Scout (Blue)' : name}
        bob: /unit rename unit:${name} name:Rover ${at}
        bob: /unit plot unit:Rover to:${variant ? '3030' : '2121'}
        alice: /game done
        umpire: /map go
        umpire: /unit remove unit:Ghost
        bob: /unit plot unit:Shadow to:${at}`);
    },
  });
}, 240_000);

test('undo does not count the orders that another seat has given its hidden units', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script(`umpire: /map new grid:hexes
    bob: /unit add name:Raider at:0909 hidden:true
    alice: /unit add name:Scout at:0101
    alice: /unit move unit:Scout to:0102
    bob: /unit move unit:Raider to:0908
    bob: /unit move unit:Raider to:0907
    bob: /unit move unit:Raider to:0906
    bob: /game undo`);
  expect((await club.run('bob', '/hand')).text).toContain('at 0907');
  expect((await club.run('alice', '/game undo steps:2')).text).toContain('to before “Red adds Scout');
}, 60_000);

test('a long run of secret orders is not announced, and changes nothing in another seat’s undo', async () => {
  const screens = [];
  for (const secret of [true, false]) {
    const club = await Club.open();
    await club.game('free');
    await club.script(`umpire: /map new grid:hexes
      bob: /unit add name:Raider at:0909 hidden:true
      bob: /unit add name:Scow at:0808
      alice: /unit add name:Scout at:0101
      alice: /unit move unit:Scout to:0102`);
    for (let order = 0; order < 12; order++) {
      const line = order % 2 ? '/unit plot unit:Scow to:0807' : `/unit move unit:Raider to:090${1 + order / 2}`;
      await club.run('bob', secret ? line : '/game turn');
    }
    await club.restart();
    expect((await club.run('alice', '/game undo steps:9')).text).toContain('Only 4 steps');
    await club.script('alice: /game undo\numpire: press Agree');
    expect((await club.run('bob', '/hand')).text).toMatch(secret ? /at 0906.*0808 → 0807/s : /at 0909/);
    expect((await club.run('umpire', '/game measure from:Scout to:0101')).text).toContain('0 hexes');
    screens.push(club.discord.everShownTo('alice'));
  }
  expect(screens[0]).toBe(screens[1]);
}, 60_000);

test('a seat that has only hidden units is not awaited, nor given away, and its turn still ends', async () => {
  const club = await Club.open();
  await club.script(`umpire: /game new rules:free umpire:true
    umpire: /unit add name:Raider seat:Blue hidden:true tracks:fuel 9 -1 a turn
    alice: /game join seat:Red
    bob: /game join seat:Navy
    alice: /game done`);
  expect((await club.script('bob: /game done')).text).toContain('Turn 2 begins');
  expect((await club.head()).game.seats.map(({ name }) => name)).toContain('Blue');
  expect((await club.run('umpire', '/unit show unit:Raider')).text).toContain('fuel 8/9');
}, 60_000);

test('a command that names a hidden unit is not echoed to the channel', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script('bob: /unit add name:Raider hidden:true\numpire: /deck new name:Damage cards:9x Hit');
  for (const line of ['/deck deal deck:Damage unit:Raider', '/unit rename unit:Raider name:Rover']) {
    const { messages } = await club.discord.run('umpire', line);
    expect(messages.filter(({ where }) => where === 'channel')).toEqual([]);
    await club.bot.idle();
  }
  expect(club.discord.everShownTo('bob')).toContain('Raider gets 1 card');
  expect(club.discord.everShownTo('alice')).not.toMatch(/Raider|Rover|hidden unit/);
}, 60_000);

test('with no umpire, a new map waits for the other seat, and keeps its picture and the units’ places', async () => {
  const club = await Club.open();
  const bytes = await sharp({ create: { width: 300, height: 300, channels: 3, background: '#0000ff' } })
    .png()
    .toBuffer();
  await club.script(`alice: /game new rules:free
    alice: /game join
    bob: /game join
    alice: /map new grid:squares
    bob: /unit add name:Raider at:C3 hidden:true
    alice: /unit add name:Scout at:A1`);
  await club.script('alice: /map new grid:squares sighting:9 image:a.png', {
    files: { image: { name: 'a.png', bytes } },
  });
  expect(await club.suggest('alice', '/unit show unit:')).toEqual(['Scout']);
  await club.script('bob: press Agree');
  expect((await club.run('alice', '/game measure from:Scout to:Raider')).text).toContain('2 squares');
  const { channels } = await sharp(fileIn(await club.run('bob', '/game map'), '.jpg').bytes).stats();
  // A square map fills about half of the picture, and blank ground is less blue than red.
  expect(channels[2].mean - channels[0].mean).toBeGreaterThan(80);
}, 60_000);
