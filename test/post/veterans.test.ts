import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Club, temporaryFolder } from '../support/club.ts';
import { attached, bring } from '../uploads/support.ts';

const RULES = ['awi', 'bomber', 'cdtob', 'epic', 'tgw'];
const lobby = (rules, players = ['alice', 'bob']) =>
  [`umpire: /game new rules:${rules} umpire:true`, 'umpire: /campaign add name:Season']
    .concat(players.map((player) => `${player}: /game join`))
    .join('\n');
const START = 'umpire: /game start';
const END = 'umpire: /game end winner:Red\numpire: press End the game';

const units = async (club, channel) => (await club.head(channel)).game.board.state.units;
const unit = async (club, name, channel) => (await units(club, channel)).find((one) => one.name === name);
const shown = async (club) => (await club.run('erin', '/campaign show name:Season')).text;

async function season(script = '') {
  const club = await Club.open();
  await club.script(`umpire: /campaign new name:Season\n${script}`);
  return club;
}

/** How each rule set adds a unit, marks its record, and shows that mark in the next game. */
const UNITS = {
  awi: ['/awi add quality:3', 'what:disruption value:5', { disruption: 2 }],
  bomber: ['/bomber add lancaster crew:4 4 4 4 4 3 3', 'what:pilot value:1', { log: { crew: { pilot: 2 } } }],
  cdtob: ['/cdtob add aircraft type:Typhoon', 'what:kills value:4', { kills: 4 }],
  epic: ['/epic add profile:Infantry', 'what:kills value:3', { kills: 3 }],
  tgw: ['/tgw add', 'what:kills value:5', { kills: 5, ace: true }],
};

describe.each(RULES)('in %s', (rules) => {
  const [add, mark, kept] = UNITS[rules];
  const blooded = (player, players) =>
    `${lobby(rules, players)}\n${player}: ${add} name:Militia\n${START}\numpire: /umpire set unit:Militia ${mark}\n${END}`;

  test('two players’ veterans of one name both play, and each is listed once under its own name', async () => {
    const club = await season(`${blooded('alice', ['alice', 'carol'])}\n${blooded('bob', ['bob', 'carol'])}`);
    await club.script(`${lobby(rules)}\n${START}`);
    expect(await units(club)).toMatchObject([
      { name: 'Militia', seat: 'Red', ...kept },
      { name: 'Militia (Blue)', seat: 'Blue', ...kept },
    ]);
    await club.script(END);
    expect((await shown(club)).match(/@\w+: Militia[^,]*/g).sort()).toEqual(['@alice: Militia', '@bob: Militia']);
  });

  test('a veteran that is added again before the start keeps its record', async () => {
    const club = await season(`${blooded('alice')}\n${lobby(rules)}\nalice: ${add} name:militia\n${START}`);
    expect(await units(club)).toMatchObject([{ seat: 'Red', ...kept }]);
  });

  test('a player who sits down after the start brings veterans, once', async () => {
    const club = await season(`${blooded('bob')}\n${lobby(rules, ['alice'])}\n${START}`);
    await club.script('bob: /game join\numpire: press Agree\nbob: /game leave\nbob: /game join');
    expect(await units(club)).toMatchObject([{ name: 'Militia', seat: 'Blue', ...kept }]);
  });
});

test('a substitute adds no second army, is told so, and takes nobody’s veteran home', async () => {
  const club = await season(`${lobby('tgw', ['alice', 'carol'])}
    alice: /tgw add name:Ball
    carol: /tgw add name:Voss kills:2
    ${START}\n${END}\n${lobby('tgw')}\n${START}
    umpire: /game handover role:Red to:carol`);
  expect((await club.script('carol: press Agree')).text).toContain('Voss (Red): The seat already has its forces');
  expect((await units(club)).map(({ name }) => name)).toEqual(['Ball']);
  await club.script(`umpire: /umpire set unit:Ball what:kills value:1\ncarol: /tgw add name:Voss\n${END}`);
  expect((await shown(club)).match(/@\w+: (Ball|Voss).*/g).sort()).toEqual([
    '@alice: Ball, 1 kill (1 kill not earned in this campaign)',
    '@carol: Voss, 2 kills (2 kills not earned in this campaign)',
  ]);
});

test('a substitute who is seated by a vanished player’s silence brings veterans too', async () => {
  const club = await season(`${lobby('tgw', ['alice', 'carol'])}\ncarol: /tgw add name:Voss\n${START}\n${END}
    ${lobby('tgw')}\n${START}
    umpire: /game handover role:host to:alice
    alice: press Agree
    alice: /game handover role:Blue to:carol
    carol: press Agree`);
  expect(await units(club)).toEqual([]);
  await club.pass(4 * 24 * 3_600_000);
  expect(await units(club)).toMatchObject([{ name: 'Voss', seat: 'Blue' }]);
});

test('an Epic unit regains a model a game, up to its full strength', async () => {
  const club = await season(`${lobby('epic')}\nalice: /epic add name:Foot profile:Infantry models:3\n${START}
    umpire: /umpire set unit:Foot what:models value:1`);
  for (const models of [2, 3, 3]) {
    await club.script(`${END}\n${lobby('epic')}\n${START}`);
    expect(await unit(club, 'Foot')).toMatchObject({ models });
  }
});

test('a veteran for which a scenario has no place is named, and keeps its record', async () => {
  const club = await season(`${lobby('bomber')}\nalice: /bomber add lancaster name:Apple; Beer\n${START}\n${END}`);
  const { text } = await club.script(`${lobby('bomber scenario:short-raid')}\n${START}`);
  expect(text).toMatch(/report for duty\nApple \(Red\).*sit this game out.*\nBeer \(Red\): The scenario has no/s);
  await club.script(END);
  expect(await shown(club)).toContain('@alice: Beer');
});

// Made by the first release. In each rule set alice and bob fought with the shipped roster, and one unit was marked.
// In #tgw carol has taken over alice's seat in a second game. In #raid dave, who has no result, plays alice.
describe('a campaign stored in format 1', () => {
  async function stored() {
    const database = `${temporaryFolder()}/games.sqlite`;
    writeFileSync(database, gunzipSync(readFileSync(new URL('fixtures/campaign-format-1.sqlite.gz', import.meta.url))));
    const club = await Club.open({ database: `sqlite://${database}`, standIn: { seed: undefined }, start: false });
    for (const user of ['umpire', 'alice', 'bob', 'carol', 'dave']) club.discord.userId(user);
    for (const channel of [...RULES, 'running', 'raid']) club.discord.channelId(channel);
    await club.start();
    return club;
  }

  test('keeps its standings, admits everybody who has played or is playing, and its games count', async () => {
    const club = await stored();
    expect(await shown(club)).toMatch(
      /5 games.*@alice: 15 points.*no result\n@umpire, @(carol|dave) and @(carol|dave)/s,
    );
    await club.script(`umpire: /umpire set unit:Camel 1 what:kills value:6\n${END}`, { channel: 'tgw' });
    await club.script(END, { channel: 'raid' });
    const text = await shown(club);
    expect(text).toMatch(/7 games/);
    for (const player of ['carol', 'dave']) expect(text).toContain(`@${player}: 3 points`);
    expect(text.match(/@\w+: (Camel 1|\w+ Lancaster|A-Apple).*/g).sort()).toEqual([
      '@alice: A-Apple, 0 operations flown',
      '@alice: Camel 1, 6 kills, an ace (1 kill not earned in this campaign)',
      '@dave: Red Lancaster, 0 operations flown',
    ]);
  });

  test.each([
    ['awi', 'Grenadiers', { quality: 5, figures: 16, brigade: 'Advance guard', disruption: 2 }, 12],
    ['bomber', 'A-Apple', { log: { crew: { pilot: 2 } } }, 3],
    ['cdtob', 'Jabo 1', { kills: 4, pilot: 'veteran', profile: { name: 'Club fighter-bomber' } }, 9],
    ['epic', 'Talon 1', { kills: 3, models: 1, profile: { name: 'Club interceptor' } }, 6],
    ['tgw', 'Camel 1', { kills: 5, ace: true, fit: { guns: 2, bombs: 4 } }, 6],
  ])('fields its veterans of %s', async (rules, name, kept, count) => {
    const club = await stored();
    await club.script(`${lobby(rules)}\n${START}`, { channel: 'next' });
    expect(await unit(club, name, 'next')).toMatchObject(kept);
    expect(await units(club, 'next')).toHaveLength(count);
  });

  test('keeps a record through importing the same roster again', async () => {
    const club = await stored();
    const next = { channel: 'next' };
    const roster = attached('awi.csv', readFileSync(new URL('../../scenarios/awi/roster.csv', import.meta.url)));
    await club.script(lobby('awi'), next);
    await bring(club, 'umpire', '/roster import', { ...next, ...roster });
    const imported = (await units(club, 'next')).length;
    await club.script(START, next);
    expect(await units(club, 'next')).toHaveLength(imported);
    expect(await unit(club, 'Grenadiers', 'next')).toMatchObject({ disruption: 2 });
  });
});

test('a lost unit is crossed out in the list of veterans', async () => {
  const club = await season(`${lobby('tgw')}
    alice: /tgw troops name:Fallen;Living models:1
    ${START}
    alice: /tgw losses unit:Fallen models:1
    ${END}`);
  const { messages } = await club.run('erin', '/campaign show name:Season');
  expect(JSON.stringify(messages[0].body).match(/~~.*?~~/g)).toEqual(['~~Fallen~~']);
});
