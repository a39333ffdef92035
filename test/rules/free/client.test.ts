import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Club } from '../../support/club.ts';
import { exported } from '../../support/exports.ts';
import { expectNoLeak } from '../../support/leaks.ts';
import { attached, bring, fileIn } from '../../uploads/support.ts';

const FLEET = `Name,Qty,Side,Class,Guns,"Hull (secret, lost at 0)",Fuel (-2 a turn),[Points]
Corvette,2,Britain,Escort,2,6,30,15
Raider,1,Germany,Merchantman,5,12,n/a,40`;

const cardOf = async (club, user, unit) => (await club.run(user, `/unit show unit:${unit}`)).text;

async function withFleet() {
  const club = await Club.open();
  await club.script('umpire: /game new rules:free umpire:true');
  await bring(club, 'umpire', '/roster import file:fleet.csv', attached('fleet.csv', FLEET));
  await club.script('alice: /game join seat:Britain\nbob: /game join seat:Germany\numpire: /game start');
  return club;
}

test('a spreadsheet gives seats, tracks and notes, and its secret column stays secret', async () => {
  const club = await withFleet();
  expect((await club.head()).game.seats.map(({ name }) => name)).toEqual(['Britain', 'Germany']);
  expect(await cardOf(club, 'alice', 'Corvette 2')).toMatch(
    /Guns 2\nFuel 30 \(-2 a turn\).*Secret\nHull 6 \(lost at 0\).*Class: Escort\nPoints: 15/s,
  );
  expect(await cardOf(club, 'alice', 'Raider')).not.toMatch(/Hull|Fuel/);
  expect((await club.run('alice', '/library show name:fleet')).text).toContain('is secret');

  await club.script('bob: /unit set unit:Raider change:hull -5');
  const csv = async (user) => String(Buffer.from(fileIn(await club.run(user, '/roster export'), '.csv').bytes));
  expect(await csv('bob')).toContain('Hull 7/12 lost at 0');
  expect(await csv('alice')).not.toContain('7/12');
});

test('headings with numbers in them, and numbers in thousands, are read as they are meant', async () => {
  const club = await Club.open();
  await club.game('free');
  const file = attached('a.csv', 'Ship,Turret 1 armour,Speed limit,Tons,Cost\nHood,5,30,"42,000","6,025,000"');
  await club.script('alice: /roster import file:a.csv\nalice: press Yes: 42000\nalice: press Confirm', file);
  await club.script('alice: /unit set unit:Hood change:turret 1 armour -1');
  expect(await cardOf(club, 'bob', 'Hood')).toContain('Turret 1 armour 4/5\nSpeed limit 30\nTons 42000\nCost 6025000');
});

test('a secret column of words is refused, since notes are public', async () => {
  const club = await Club.open();
  const file = attached('a.csv', 'Name,Count,Orders (secret)\nRaider,1,Run north');
  expect((await club.run('umpire', '/roster import file:a.csv rules:free', file)).text).toContain('only numbers');
});

test('a chart’s result applies itself, with the consent of the seat that suffers it', async () => {
  const club = await withFleet();
  const chart = attached('Crit.csv', 'd6,Result,Effect\n1-6,Boiler burst,"guns -2, +on fire"');
  await bring(club, 'umpire', '/chart import file:Crit.csv', chart);
  await club.script('alice: /chart roll chart:Crit unit:Raider');
  expect(await cardOf(club, 'alice', 'Raider')).toContain('Guns 5');
  await club.script('bob: press Agree');
  expect(await cardOf(club, 'alice', 'Raider')).toContain('Guns 3/5\non fire');
});

test('a saved roll takes a unit’s tracks, from a button too, and a secret track makes it secret', async () => {
  const club = await withFleet();
  await club.script(`
    umpire: /library roll name:Broadside dice:{guns}d6 4+
    umpire: /library roll name:Flooding dice:d20 + {hull}
    bob: /unit show unit:Raider
    bob: press Roll…`);
  expect((await club.script('bob: press Broadside')).text).toMatch(/Broadside, for Raider: .*Read as 5d6/s);
  expect((await club.run('alice', '/roll dice:broadside')).text).toContain('Corvette 1 or Corvette 2');
  expect((await club.run('alice', '/roll dice:Flooding unit:Raider')).text).toContain('belongs to Germany');
  expect((await club.script('bob: /roll dice:Flooding')).text).toContain('Flooding, for Raider');
  expect(club.discord.everShownTo('carol')).not.toContain('Flooding, for Raider');
  expect((await club.run('alice', '/library roll name:Broadside dice:d6')).text).toContain('somebody else’s');
  expect((await club.run('alice', '/library roll name:2d6 dice:d6')).text).toContain('reads as dice');
});

test('the dogfight on the practice page ends in a loss that the bot announces, and survives an export', async () => {
  const club = await Club.open();
  const script = readFileSync('examples/starts/5-hidden-damage.txt', 'utf8').replace(/^#.*\n/gm, '');
  await club.script(script);
  await club.restart();
  const { json } = await exported(club, 'umpire');
  const elsewhere = { channel: 'copy' };
  await club.script('umpire: /game import file:game.json', {
    ...attached('game.json', JSON.stringify(json)),
    ...elsewhere,
  });
  const [state, copy] = await Promise.all(['table', 'copy'].map(async (at) => (await club.head(at)).game.board.state));
  expect(copy).toEqual(state);
  expect(JSON.stringify((await exported(club, 'carol')).json)).not.toContain('"hull"');

  // The eight cards left take at least 1 each.
  await club.script('umpire: /deck deal deck:Damage unit:Hawk count:8');
  expect(club.discord.everShownTo('carol')).toContain('Hawk is lost');
  expect(club.discord.everShownTo('carol')).not.toContain('→ -');
});

test('secret tracks and conditions, and the cards and rolls that change them, show nothing to anybody else', async () => {
  await expectNoLeak({
    viewers: ['alice', 'carol'],
    except: /^\/(deck draw|game join)$/,
    async build(club, variant) {
      await club.game('free');
      await bring(club, 'umpire', '/chart import name:Crit roll:d6 rows:1-6 hull -[d4], +dazed');
      // The twins throw equally many secret dice, or later secret rolls would rightly differ.
      await club.script(`
        alice: /unit add name:Camel tracks:guns 2 secret-tracks:hull 9
        bob: /unit add name:Fokker tracks:fuel 9 -1 a turn secret-tracks:${variant ? 'hull 40 lost at 0, nerve 9 -1 a turn' : 'hull 30'}
        umpire: /deck new name:Damage cards:Holed | hull -2; Fire | hull -d6, +on fire, seat singed; Dud | hull +d4
        umpire: /umpire deal deck:Damage card:${variant ? 'Fire' : 'Dud'} unit:Fokker
        bob: /unit set unit:Fokker change:${variant ? 'hull -d4, +jammed' : 'hull +d6'} secret:true
        umpire: /chart roll chart:Crit unit:Fokker secret:true
        umpire: /umpire set unit:Fokker what:hull value:${20 + variant}
        umpire: /library roll name:Test dice:d6+{hull}
        bob: /roll dice:Test
        umpire: /game done`);
    },
  });
});
