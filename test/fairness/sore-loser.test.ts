import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { isPaused, nextWaits } from '../../src/games/timers/waits.ts';
import { Club } from '../support/club.ts';
import { attached } from '../uploads/support.ts';

const gameOf = async (club) => (await club.head()).game;
const last = (club) => club.discord.channelMessages().at(-1);
const said = async (club, user, line) => (await club.run(user, line)).text;
const standings = (club) => said(club, 'carol', '/campaign show name:War');

const WAR = `carol: /campaign new name:War
  carol: /campaign admit name:War player:eve
  carol: /campaign admit name:War player:bob`;
const SIT = 'eve: /game join\nbob: /game join\neve: /game start';
const hosted = (rules) => `eve: /game new rules:${rules}\n${SIT}`;
const inWar = (rules, host = 'eve') => `${WAR}\n${host}: /game new rules:${rules}\n${host}: /campaign add name:War`;

async function after(...lines) {
  const club = await Club.open();
  await club.script(lines.join('\n'));
  return club;
}

describe('before sitting down', () => {
  test('a player is told of a neutral host’s powers, and of changed table options', async () => {
    const club = await after('eve: /game new rules:free');
    expect(last(club).text).toMatch(/Host: @eve, who is neutral.*declare its winner/);
    await club.script('eve: /game options option:real-dice value:yes\neve: /game options option:deadline value:2');
    const { text } = await club.script('eve: /game join');
    expect(text).toContain('Table options: real-dice yes, deadline 2 h');
    expect(text).not.toContain('neutral');
  });

  test('a deadline cannot be under five minutes', async () => {
    const club = await after('eve: /game new rules:free');
    expect(await said(club, 'eve', '/game options option:deadline value:0.08')).toContain('at least five minutes');
    await club.script('eve: /game options option:deadline value:0.1\neve: /game options option:deadline value:0');
  });
});

describe('a campaign’s game', () => {
  const DECLARE = 'alt: /game end winner:Red\nalt: press End the game';

  test.each([
    ['an outsider', '', '0 games'],
    ['somebody admitted', 'carol: press Admit the host', '1 game'],
  ])('whose result is declared by %s', async (_who, admission, games) => {
    const club = await after(inWar('free', 'alt'), SIT);
    expect(last(club).text).toContain('The host is not in War yet');
    await club.script(`${admission}\n${DECLARE}`.trim());
    expect(await standings(club)).toContain(`War: ${games}`);
  });

  test('is not decided by an outsider’s neutral vote, but is by a manager', async () => {
    const club = await after(inWar('free', 'alt'), SIT, 'eve: /game end winner:Red\neve: press End the game');
    expect((await club.script('alt: press Agree')).text).toContain('does not count in War');
    club.discord.makeManager('alt');
    await club.script(`eve: /game reopen\nbob: press Agree\n${DECLARE}`);
    expect(await standings(club)).toContain('War: 1 game');
  });

  test.each(['/game leave', '/me forget\nalt: press Forget me'])(
    'does not count once an outsider has umpired it, even after %j',
    async (going) => {
      const club = await after(inWar('tgw scenario:dogfight'), 'eve: /game join\neve: /game bot\neve: /game start');
      club.discord.makeManager('dave');
      await club.script('dave: /game handover role:umpire to:alt\neve: press Agree');
      const { text } = await club.script('alt: press Agree');
      expect(text).toContain('The umpire is not in War yet');
      await club.script(`alt: /umpire set unit:Camel what:kills value:99\nalt: ${going}`);
      await club.script('eve: /game concede\neve: press Concede');
      expect(await standings(club)).toContain('War: 0 games');
    },
  );

  test('keeps its players from finishing or deleting the campaign, and is named to anybody else', async () => {
    const club = await after(inWar('free'), SIT);
    club.discord.makeManager('eve');
    for (const verb of ['finish', 'delete'])
      expect(await said(club, 'eve', `/campaign ${verb} name:War`)).toContain('You are playing in one');
    expect(await said(club, 'carol', '/campaign finish name:War')).toMatch(/Finish War\?.*#table plays on/s);
    expect(await standings(club)).not.toContain('finished');
    expect((await club.script('carol: press Finish the campaign')).text).toContain('finished');
  });

  test('goes to the player who stayed, when the other is forgotten', async () => {
    const club = await after(inWar('tgw scenario:dogfight'), SIT, 'eve: /me forget\neve: press Forget me');
    await club.script('bob: /game end winner:German\nbob: press End the game');
    expect(await standings(club)).toContain('@bob: 3 points');
  });

  test.each([
    ['dogfight', false],
    ['easy', true],
  ])('in the scenario %s is marked as the server’s own: %s', async (scenario, own) => {
    const club = await Club.open();
    await club.script('eve: /scenario import', attached('easy.yaml', EASY));
    await club.script(`eve: press Confirm\n${inWar(`tgw scenario:${scenario}`)}\n${SIT}`);
    await club.script('bob: /game concede\nbob: press Concede');
    expect((await standings(club)).includes('this server’s own scenario')).toBe(own);
  });
});

test('kills that are typed in, or scored on nobody, stay marked from game to game', async () => {
  const club = await after(inWar('tgw'), 'eve: /game options option:real-dice value:yes', SIT);
  const end = 'bob: /game concede\nbob: press Concede';
  await club.script('eve: /tgw add name:Camel; Pup guns:1 kills:2\nbob: /tgw add name:Fokker');
  for (const name of ['Camel', 'Pup']) await club.script(`eve: /tgw speed aircraft:${name} speed:18`);
  await club.script(`eve: /tgw dogfight aircraft:Camel target:Fokker range:5 rolled:6 1 6 6
    eve: /tgw dogfight aircraft:Pup range:5 target-speed:18 rolled:6 1 6 6\n${end}`);
  await club.script(`eve: /game new rules:tgw\neve: /campaign add name:War\n${SIT}\n${end}`);
  expect(await standings(club)).toMatch(/Camel, 3 kills \(2 kills not earned.*Pup, 3 kills \(3 kills not earned/s);
});

const EASY = `title: Easy
rules: tgw
turns: 1
first: British
sides: [{ name: British, edge: west }, { name: German, edge: east }]
table: { width: 72, depth: 48, unit: in }
aircraft:
  - { name: Camel, seat: British, kills: 40, at: D4, heading: e }
  - { name: Duck, seat: German, at: H4, heading: e }`;

describe('the other player is asked', () => {
  test.each(['draw deck:Damage count:40', 'deal deck:Damage to:eve'])('before /deck %s', async (line) => {
    const club = await after(hosted('bomber'));
    const dealt = async () => (await gameOf(club)).board.decks.flatMap((deck) => deck.dealt);
    expect(await said(club, 'eve', `/deck ${line}`)).toContain('It needs Blue to agree');
    expect(await dealt()).toEqual([]);
    await club.script('bob: press Agree');
    expect(await dealt()).not.toEqual([]);
  });

  test('before a secret is corrected, and is not told its value', async () => {
    const club = await after(hosted('bomber'), 'eve: /bomber add lancaster name:Lanc');
    const fuel = async () => (await gameOf(club)).board.state.units[0].log.fuel;
    await club.script('eve: /umpire set unit:Lanc what:fuel value:137');
    expect(last(club).text).toContain('Red asks to correct Lanc’s fuel');
    expect(await fuel()).not.toBe(137);
    await club.script('bob: /game status\nbob: press Agree');
    expect(await fuel()).toBe(137);
    expect(club.discord.everShownTo('bob')).not.toMatch(/\b137\b/);
  });

  test('before any correction in a campaign, and not outside one', async () => {
    const correct = 'eve: /tgw add name:Camel\neve: /umpire set unit:Camel what:kills value:9';
    expect(last(await after(hosted('tgw'), correct)).text).toContain('kills is now 9');
    expect(last(await after(inWar('tgw'), SIT, correct)).text).toContain('It needs Blue to agree');
  });

  test('before each result that is typed in against their stands', async () => {
    const club = await after(
      hosted('cdtob'),
      'bob: /cdtob add stand name:Tank count:2\neve: /cdtob add stand name:Inf',
    );
    const eliminated = async () => (await gameOf(club)).board.state.units.map(({ fate }) => fate === 'eliminated');
    const ask = async (stand) => (await club.run('eve', `/cdtob result stand:${stand} result:eliminated`)).messages[0];
    const [first, second] = [await ask('Tank 1'), await ask('Tank 2')];
    expect(first.text).toMatch(/record Tank 1 as eliminated by Inf.*It needs Blue/s);
    expect(await eliminated()).toEqual([false, false, false]);
    await club.script('bob: press Agree', { message: first });
    await club.script('bob: press Decline', { message: second });
    await club.script('eve: /cdtob result stand:Inf result:eliminated');
    expect(await eliminated()).toEqual([true, false, true]);
  });

  test('before a second pause, until its player has had their go', async () => {
    const club = await after(
      hosted('free'),
      'eve: /game pause\neve: /game resume\neve: /game pause\nbob: /game resume',
    );
    expect(await said(club, 'eve', '/game pause')).toContain('It needs Blue to agree');
    await club.script('eve: /game leave');
    expect(await said(club, 'eve', '/game pause')).toContain('It needs Blue to agree');
    await club.script('eve: /game join\neve: /game done\neve: /game pause');
    expect((await gameOf(club)).status).toBe('paused');
  });
});

describe('a deadline', () => {
  const timed = (rules) => `eve: /game new rules:${rules}\neve: /game options option:deadline value:10`;
  const waitedOn = async (club) => (await gameOf(club)).waiting.map(({ seat }) => seat);

  test('is fresh for the first substitute in a go, and for no later one', async () => {
    const club = await after(timed('free'), 'eve: /game options option:turn-order value:yes', SIT);
    await club.pass(9 * HOUR);
    await club.script('eve: /game handover role:Red to:alt\nalt: press Agree');
    await club.pass(8 * HOUR);
    await club.script('alt: /game handover role:Red to:eve\neve: press Agree');
    await club.pass(2 * HOUR - MINUTE);
    expect(await waitedOn(club)).toEqual(['Red']);
    await club.pass(MINUTE);
    expect(await waitedOn(club)).toEqual(['Blue']);
  });

  test.each([
    ['runs on after another seat’s reaction', true, 9 * HOUR],
    ['is fresh after another seat’s go', false, 0],
  ])('%s', async (_what, reaction, spent) => {
    const { game, waits } = await (
      await after(timed('free'), 'eve: /game options option:turn-order value:yes', SIT)
    ).head();
    const asking = (prompt) => ({ ...game, waiting: [prompt] });
    const [broken, resumed] = [asking({ id: 'b', seat: 'Blue', reaction }), asking({ id: 'c', seat: 'Red' })];
    const next = (old, before, now, by) => nextWaits(old, before, { game: now, rules: { defaults: {} } }, 0, by);
    const during = next([{ ...waits[0], spent: 9 * HOUR }], game, broken, 'Red');
    expect(during.filter((wait) => !isPaused(broken, wait))).toMatchObject([{ seat: 'Blue', spent: 0 }]);
    expect(next(next(during, broken, broken, null), broken, resumed, 'Blue')).toMatchObject([
      { seat: 'Red', spent, told: false },
    ]);
  });
});

describe('seats', () => {
  test('a player who is unseated is pinged', async () => {
    const club = await after('alt: /game new rules:free', SIT, 'alt: /game handover role:Blue');
    expect(last(club).pinged).toEqual(['bob']);
  });

  test('one that has been left is listed as empty, with a warning about its secrets', async () => {
    const club = await after(hosted('bomber scenario:short-raid'));
    const { text } = await club.script('eve: /game leave');
    expect(text).toMatch(/with its secrets, to a substitute.*Red: empty/s);
    expect(text).not.toContain('Room for');
  });

  test('a full game offers a bot’s seat', async () => {
    const club = await after('eve: /game new rules:tgw scenario:dogfight\neve: /game join\neve: /game bot');
    expect((await club.run('bob', '/game join')).messages[0].buttons).toEqual(['Join as German']);
    await club.script('eve: /game start');
    expect(await said(club, 'bob', '/game join')).toContain('/game handover role:German');
    await club.script('eve: /game handover role:German to:bob\nbob: press Agree');
    expect((await gameOf(club)).seats[1].bot).toBe(false);
  });

  test('a request names a playing host once', async () => {
    const club = await after(hosted('free'));
    expect(await said(club, 'bob', '/game handover role:Red to:dave')).toContain(
      'It needs Red and the user invited to',
    );
  });

  test('the players admit a newcomer once the host has left their seat', async () => {
    const club = await after(hosted('free'), 'eve: /game leave\ndave: /game join seat:Green\nbob: press Agree');
    expect(last(club).text).toContain('Green: @dave');
  });
});

test('a roll on a secret chart says whose it is', async () => {
  const club = await after(hosted('free'), 'bob: /chart import name:Trap roll:d6 rows:1-6 Pit secret:true');
  await club.script('bob: press Confirm');
  expect(await said(club, 'bob', '/chart roll chart:Trap')).toContain('Trap (Blue’s secret chart): Pit');
});

describe('once a campaign’s game has started', () => {
  const SOLO = `${inWar('tgw scenario:dogfight')}\neve: /game join\neve: /game bot\neve: /game start`;

  test.each(['umpire', 'German'])('a lone player cannot make a friend the %s, to call off a loss', async (role) => {
    const club = await after(SOLO);
    const handOver = `/game handover role:${role} to:mallory`;
    expect(await said(club, 'eve', handOver)).toMatch(/^Not done.*A server manager who has not played/s);
    club.discord.makeManager('dave');
    await club.script(`dave: ${handOver}`);
    expect((await gameOf(club)).requests).toHaveLength(1);
  });

  test('a host who plays cannot seat a spare account, which would have a veto on the result', async () => {
    const club = await after(inWar('free'), SIT, 'mallory: /game join seat:Green', 'eve: press Agree');
    expect((await gameOf(club)).seats).toHaveLength(2);
    await club.script('bob: press Agree');
    expect((await gameOf(club)).seats).toHaveLength(3);
  });

  test.each(['delete', 'finish'])('a manager who is losing cannot %s the campaign by being forgotten', async (verb) => {
    const club = await after(inWar('free'), SIT);
    club.discord.makeManager('eve');
    await club.script('eve: /me forget\neve: press Forget me');
    expect(await said(club, 'eve', `/campaign ${verb} name:War`)).toMatch(/^Not done.*until that game ends/s);
  });
});
