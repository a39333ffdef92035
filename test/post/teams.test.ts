import { describe, expect, test } from 'vitest';
import { ally } from '../../src/engine/people/alliances.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';
import { expectNoLeak } from '../support/leaks.ts';
import { Sandbox } from '../support/sandbox.ts';

const HOUR = 60 * 60 * 1000;
const DAY = 24 * HOUR;

const game = async (club) => (await club.head()).game;
const names = (club, ids) => ids.map((user) => club.discord.names.users.find(({ id }) => id === user).name);
const teams = async (club) => (await game(club)).seats.map(({ holders }) => names(club, holders).join('+'));
const result = async (club) => (await game(club)).ending?.result;

async function play(script, settings) {
  const club = await Club.open(settings);
  await club.script(script);
  return club;
}

/** What is posted or sent while `act` runs. */
async function during(club, act) {
  const seen = [];
  const stop = club.discord.watch((message) => message.earlier.length === 0 && seen.push(message));
  await act();
  stop();
  return {
    pinged: seen.flatMap(({ pinged }) => pinged).sort(),
    dms: seen.filter(({ where }) => where === 'dm'),
  };
}

/** alice and carol against bob. */
const SEATS = 'alice: /game join\nbob: /game join\ncarol: /game join seat:Red\nalice: press Agree';
const PLAIN = `alice: /game new rules:free\n${SEATS}\nalice: /game start`;
const UMPIRED = `umpire: /game new rules:free umpire:true\n${SEATS}\numpire: /game start`;
const SEASON = ['new', 'admit player:bob', 'admit player:carol', 'admit player:dave']
  .map((command) => `alice: /campaign ${command} name:Season`)
  .join('\n');

describe('joining a held seat', () => {
  test('takes its holder, and neither the enemy nor time will do', async () => {
    const club = await play('alice: /game new rules:free\nalice: /game join\nbob: /game join\nalice: /game start');
    expect((await club.script('carol: /game join seat:Blue')).messages[0].pinged).toEqual(['bob']);
    expect((await club.press('alice', 'Agree')).text).toContain('not put to you');
    await club.pass(10 * DAY);
    expect(await teams(club)).toEqual(['alice', 'bob']);
    await club.script('bob: press Agree');
    expect(await teams(club)).toEqual(['alice', 'bob+carol']);
  });

  test('takes each of a team, or the umpire alone', async () => {
    const club = await play(`${UMPIRED}\nalice: /team add user:dave\ndave: press Agree`);
    expect(await teams(club)).toEqual(['alice+carol', 'bob']);
    await club.script('umpire: press Agree');
    expect(await teams(club)).toEqual(['alice+carol+dave', 'bob']);
  });

  test('somebody who changes sides needs the team that they leave, even after leaving it', async () => {
    const club = await play(`${PLAIN}\ncarol: /game leave\ncarol: /game join seat:Blue\nbob: press Agree`);
    expect(await teams(club)).toEqual(['alice', 'bob']);
    await club.script('alice: press Agree');
    expect(await teams(club)).toEqual(['alice', 'bob+carol']);
  });
});

describe('a team’s secrets', () => {
  test('go to each, and either can use them', async () => {
    const club = await play(`${UMPIRED}\numpire: /deck new name:Fate cards:Zebra secret:true`);
    const { dms } = await during(club, () => club.script('umpire: /deck deal deck:Fate to:carol'));
    expect(dms.map(({ to, text }) => [to, text.includes('Zebra')]).sort()).toEqual([
      ['alice', true],
      ['carol', true],
    ]);
    await club.script('alice: /deck discard card:Zebra');
  });

  test('one’s closed DMs neither hold up nor repeat the other’s, and only that one is told', async () => {
    const club = await play(`${UMPIRED}\numpire: /deck new name:Fate cards:2x Zebra secret:true`);
    club.discord.setDms('alice', 'closed');
    const { dms, pinged } = await during(club, async () => {
      await club.script('umpire: /deck deal deck:Fate to:carol\numpire: /deck deal deck:Fate to:carol');
      await club.restart();
      await club.pass(HOUR);
    });
    expect(dms.map(({ to }) => to)).toEqual(['carol', 'carol']);
    expect(pinged).toEqual(['alice', 'alice']);
  });

  test('and who has which unit show nothing to the enemy, an ally or an onlooker', async () => {
    await expectNoLeak({
      viewers: ['bob', 'dave', 'erin'],
      async build(club, variant) {
        await club.script(`umpire: /game new rules:tgw umpire:true\n${SEATS}\ndave: /game join\numpire: /game start
          alice: /team ally with:Green
          dave: press Agree
          alice: /tgw add name:Camel
          alice: /team give unit:Camel to:${variant ? 'alice' : 'carol'}
          umpire: /umpire whisper seat:Red text:The bridge is ${variant ? 'mined' : 'safe'}`);
      },
    });
  });
});

describe('what takes each teammate', () => {
  test.each([
    ['conceding', 'alice: /game concede\nalice: press Concede', ({ ending }) => ending !== null],
    [
      'a result',
      'bob: /game end winner:Blue\nbob: press End the game\nalice: press Agree',
      ({ ending }) => ending !== null,
    ],
    [
      'handing over',
      'alice: /game handover role:Red to:dave\ndave: press Agree',
      ({ seats }) => seats[0].holders.length === 1,
    ],
    ['removal', 'alice: /team remove user:carol', ({ seats }) => seats[0].holders.length === 1],
    [
      'an umpire',
      'bob: /game handover role:umpire to:dave\ndave: press Agree\nalice: press Agree',
      ({ umpires }) => umpires.length > 0,
    ],
    [
      'a complete export',
      'bob: /game export complete:true\nalice: press Agree',
      ({ mayExport }) => mayExport.length > 0,
    ],
  ])('%s', async (_, script, isDone) => {
    const club = await play(`${PLAIN}\n${script}`);
    expect(isDone(await game(club))).toBe(false);
    await club.script('carol: press Agree');
    expect(isDone(await game(club))).toBe(true);
  });

  test('but one speaks for the seat in play', async () => {
    const club = await play(`${PLAIN}\nbob: /game options option:turn-order value:yes\ncarol: press Agree`);
    expect((await game(club)).options['turn-order']).toBe(true);
  });

  test('a vanished teammate can be removed, or conceded for', async () => {
    const club = await play(`${PLAIN}\nalice: /team remove user:carol`);
    await club.pass(4 * DAY);
    expect(await teams(club)).toEqual(['alice', 'bob']);
    const other = await play(`${PLAIN}\nalice: /game concede\nalice: press Concede`);
    await other.pass(4 * DAY);
    expect((await result(other)).winners).toEqual(['Blue']);
  });

  test('a team cannot award itself a win over a bot', async () => {
    const club = await play(`alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nalice: /game bot
      alice: /team add user:carol\ncarol: press Agree\nalice: /game start`);
    await club.script(`alice: /game end winner:${(await game(club)).seats[0].name}`);
    expect((await club.press('alice', 'End the game')).text).toContain('no other player to ask');
  });
});

describe('pings', () => {
  const TURNS = `${UMPIRED}\numpire: /game options option:turn-order value:yes\nalice: /game done`;

  test('a go that is no one unit’s pings all who are not away', async () => {
    const club = await play(TURNS);
    expect((await during(club, () => club.script('bob: /game done'))).pinged).toEqual(['alice', 'carol']);
    await club.script('carol: /game done\nalice: /me away days:5');
    expect((await during(club, () => club.script('bob: /game done'))).pinged).toEqual(['carol']);
  });

  /** A raid in which carol has Red's Lancaster, up to the move that turns the game to it. */
  async function raid(before = '') {
    const club = await play(
      `umpire: /game new rules:bomber scenario:short-raid umpire:true\n${SEATS}\numpire: /game start`,
    );
    await club.script(`alice: /team give unit:Red Lancaster; Red JU88 to:carol${before}`);
    const awaited = async () => (await game(club)).waiting[0].seat;
    while ((await awaited()) === 'Red') await club.takeTurn();
    const { pinged } = await during(club, async () => {
      while ((await awaited()) !== 'Red') await club.takeTurn();
    });
    return { club, pinged: pinged.filter((user) => user !== 'bob') };
  }

  test('a unit’s commander is pinged, and the teammate too once they are late', async () => {
    const { club, pinged } = await raid();
    expect(pinged).toEqual(['carol']);
    await club.restart();
    expect((await during(club, () => club.pass(DAY + HOUR))).pinged).toEqual(['alice', 'carol']);
  });

  test('a teammate is pinged for a commander who is away, or who goes away', async () => {
    expect((await raid('\ncarol: /me away days:5')).pinged).toEqual(['alice']);
    const { club } = await raid();
    const { pinged } = await during(club, async () => {
      await club.script('carol: /me away days:5');
      await club.pass(HOUR);
    });
    expect(pinged).toEqual(['alice']);
  });

  test('/me forget leaves a teammate’s id nowhere in the game', async () => {
    const { club } = await raid('\ncarol: /me reminders by:dm');
    await club.script('carol: /me forget');
    await club.press('carol', 0);
    expect(JSON.stringify(await club.head())).not.toContain(club.discord.userId('carol'));
    expect((await teams(club))[0]).toBe('alice');
  });
});

describe('allies', () => {
  const THREE = 'alice: /game join\nbob: /game join\ncarol: /game join\nalice: /game start';
  const ALLIED = `alice: /game new rules:tgw\n${THREE}\nalice: /team ally with:Green\ncarol: press Agree`;

  test('are not offered as targets, and neither drops the other unasked', async () => {
    const club = await play(
      `${ALLIED}\nalice: /tgw add name:Camel\nbob: /tgw add name:Fokker\ncarol: /tgw add name:Spad`,
    );
    const targets = () => club.suggest('alice', '/tgw dogfight target:');
    expect(await targets()).toEqual(['Fokker']);
    await club.script('alice: /team split');
    expect(await targets()).toEqual(['Fokker']);
    await club.script('carol: press Agree');
    expect(await targets()).toEqual(['Fokker', 'Spad']);
  });

  test.for([
    ['tgw', 'add name:X', '/tgw dogfight target:X range:5'],
    ['awi', 'add name:X quality:4', '/awi shoot target:X range:5'],
    ['bomber', 'add lancaster name:X speed:6 height:7', '/bomber fire gun:tail target:X'],
  ])('cannot be attacked by name in %s, except at the umpire’s order', async ([rules, add, attack]) => {
    const club = await play(`umpire: /game new rules:${rules} umpire:true
      alice: /game join\nbob: /game join\ncarol: /game join\numpire: /team ally with:Red, Green
      alice: /${rules} ${add.replace('X', 'Own')}\ncarol: /${rules} ${add.replace('X', 'Friend')}\numpire: /game start`);
    const line = attack.replace('X', 'Friend');
    for (const typed of [line, `${line} odds:true`])
      expect((await club.run('alice', typed)).text).toMatch(/^Not done\nFriend belongs to Green, which is Red’s ally/);
    expect((await club.run('umpire', line)).text).not.toContain('ally');
  });

  test('can still be caught in a blast, but the one typist cannot aim at them', async () => {
    const forces =
      'alice: /tgw add name:Camel profile:Two-seater\ncarol: /tgw add name:Spad\ncarol: /tgw troops name:Rifles';
    const club = await play(`${ALLIED}\n${forces}\nalice: /game options option:one-typist value:yes
      bob: press Agree\ncarol: press Agree`);
    const odds = async (line) => (await club.run('alice', `${line} odds:true`)).text;
    expect(await odds('/tgw dogfight aircraft:Spad target:Camel range:5')).toContain('Green’s ally');
    await club.script(`alice: /game options option:real-dice value:yes\nbob: press Agree\ncarol: press Agree
      alice: /tgw speed aircraft:Camel speed:18\nalice: /tgw drop aircraft:Camel weapon:bomb rolled:60 6`);
    expect(await odds('/tgw blast weapon:bomb aircraft:Camel target:Rifles under:1')).toContain('%');
  });

  test('win together when their last enemy concedes, and cannot take in everybody', async () => {
    const club = await play(ALLIED);
    expect((await club.run('bob', '/team ally with:Red')).text).toContain('nobody to play against');
    expect((await club.script('bob: /game concede\nbob: press Concede')).text).toContain('Red and Green win together');
  });

  test('share a result that is played out', () => {
    const seats = ['Red', 'Blue', 'Green'];
    for (const [leaders, expected] of [
      [['Red'], { winners: ['Red', 'Green'], together: true }],
      [['Blue'], { winners: ['Blue'] }],
      [['Red', 'Blue'], { winners: ['Red', 'Blue', 'Green'] }],
    ]) {
      const sandbox = new Sandbox(
        ruleSets.find(({ name }) => name === 'free'),
        { seats },
      );
      sandbox.change({ user: 'umpire' }, (session) => ally(session, 'Red, Green'));
      sandbox.change({ user: 'umpire' }, (session) => session.play().finish({ winners: leaders, scores: [] }));
      expect(sandbox.game.ending.result).toEqual({ ...expected, scores: [] });
    }
  });

  test('stay allies through an export', async () => {
    const club = await play(
      `umpire: /game new rules:free umpire:true\n${THREE}\numpire: /team ally with:Red and Green`,
    );
    const { messages } = await club.script('umpire: /game export complete:true');
    const file = messages.flatMap(({ files }) => files).find(({ name }) => name.endsWith('.json'));
    await club.script(`umpire: /game import file:${file.name}`, { channel: 'there', files: { file } });
    expect((await club.head('there')).game.alliances).toEqual([['Red', 'Green']]);
  });
});

describe('in a campaign', () => {
  const begun = (seats) => play(`${SEASON}\nalice: /game new rules:tgw\nalice: /campaign add name:Season\n${seats}`);
  const standings = async (club) => (await club.script('alice: /campaign show name:Season')).text;

  test('each of a team has its result, one who left too, and a new unit is its commander’s', async () => {
    const club = await begun(`${SEATS}\nalice: /game start`);
    await club.script(`alice: /tgw add name:Camel; Pup\nalice: /team give unit:Pup to:carol
      carol: /game concede\ncarol: press Concede\nalice: press Agree`);
    expect(await standings(club)).toMatch(/@alice: \W*Camel[\s\S]*@carol: \W*Pup/);
    await club.script(`alice: /game new rules:tgw\nalice: /campaign add name:Season\n${SEATS}\nalice: /game start
      carol: /game leave\nalice: /game concede\nalice: press Concede`);
    const text = await standings(club);
    for (const user of ['alice', 'carol']) expect(text).toMatch(new RegExp(`@${user}: .*won 0, drew 0, lost 2`));
    expect(text).toMatch(/@carol: \W*Pup/);
    expect(text).not.toMatch(/@alice: \W*Pup/);
  });

  test('seats that win together each have a win', async () => {
    const club = await begun('alice: /game join\nbob: /game join\ncarol: /game join\nalice: /game start');
    expect((await club.run('alice', '/game end winner:Red, Blue, Green')).text).toContain('A win needs a loser');
    await club.script(
      'alice: /game end winner:red, green\nalice: press End the game\nbob: press Agree\ncarol: press Agree',
    );
    for (const user of ['alice', 'carol'])
      expect(await standings(club)).toMatch(new RegExp(`@${user}: .*won 1, drew 0`));
  });

  test('a teammate is no opponent', async () => {
    const club = await begun(
      `${SEATS.replace('bob', 'erin')}\nerin: /game start\nerin: /game concede\nerin: press Concede`,
    );
    expect(await standings(club)).toContain('0 games');
  });

  test('a latecomer to a team needs the other side too', async () => {
    const club = await begun(
      'alice: /game join\nbob: /game join\nalice: /game start\ncarol: /game join seat:Red\nalice: press Agree',
    );
    expect(await teams(club)).toEqual(['alice', 'bob']);
    await club.script('bob: press Agree');
    expect(await teams(club)).toEqual(['alice+carol', 'bob']);
  });
});

describe('an assistant umpire', () => {
  const ASKED = `${UMPIRED}\numpire: /umpire whisper seat:Blue text:Mines\numpire: /team add user:dave
    dave: press Agree\nalice: press Agree\nbob: press Agree`;
  const umpires = async (club) => names(club, (await game(club)).umpires);

  test('needs every player, then sees and does all that the umpire does', async () => {
    const club = await play(ASKED);
    expect((await club.run('dave', '/hand')).text).not.toContain('Mines');
    await club.script('carol: press Agree');
    expect((await club.run('dave', '/hand')).text).toContain('Mines');
    const { dms } = await during(club, () => club.script('dave: /umpire whisper seat:Blue text:Smoke'));
    expect(dms.map(({ to }) => to)).toEqual(expect.arrayContaining(['bob', 'umpire']));
  });

  test('cannot oust the umpire, can be dismissed, and cannot then play unasked', async () => {
    const club = await play(`${ASKED}\ncarol: press Agree
      dave: /game handover role:umpire to:dave\ndave: /umpire seat role:umpire\nbob: /game handover role:umpire`);
    expect((await club.press('dave', 'Agree')).text).toContain('not put to you');
    expect(await umpires(club)).toEqual(['umpire', 'dave']);
    await club.script('umpire: /team remove user:dave\ndave: /game join seat:Blue\nbob: press Agree');
    expect([await umpires(club), await teams(club)]).toEqual([['umpire'], ['alice+carol', 'bob']]);
  });

  test('takes over when the umpire steps down', async () => {
    const club = await play(`${ASKED}\ncarol: press Agree\numpire: /game leave`);
    expect(await umpires(club)).toEqual(['dave']);
  });
});
