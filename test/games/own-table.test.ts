import { copyFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Club, temporaryFolder } from '../support/club.ts';

const SEATED = 'alice: /game new rules:tgw\nalice: /game join\nbob: /game join';
const UMPIRED = 'umpire: /game new rules:tgw umpire:true\nalice: /game join\nbob: /game join';
const FORCES = 'bob: /tgw add name:Fokker\nalice: /tgw add name:Camel; Pup\nalice: /tgw speed aircraft:Camel speed:18';
const PUP = 'alice: /tgw speed aircraft:Pup speed:18';

async function after(...scripts) {
  const club = await Club.open();
  await club.script(scripts.join('\n'));
  return club;
}

async function waiting(club, channel) {
  const { game } = await club.head(channel);
  return `${game.board.turn}: ${game.waiting.map(({ seat, kind }) => `${seat} ${kind}`).join()}`;
}

describe('/game done', () => {
  test('ends only the caller’s go, however often it is typed', async () => {
    const club = await after(SEATED, FORCES, PUP, 'alice: /game done');
    const again = await club.run('alice', '/game done');
    expect(again).toMatchObject({ private: true, text: expect.stringContaining('waiting for Blue to fly Fokker') });
    expect(await waiting(club)).toBe('1: Blue fly');
    await club.script('bob: /tgw speed speed:18\nbob: /game done');
    expect(await waiting(club)).toBe('2: Red fly');
  });

  test('skips nothing compulsory, even for the umpire', async () => {
    const club = await after(UMPIRED, FORCES);
    for (const user of ['alice', 'umpire'])
      expect((await club.run(user, '/game done')).text).toContain('waiting for Red to fly Pup');
    const { text } = await club.script(`${PUP}\numpire: /game done`);
    expect(text).toContain('Blue to fly Fokker');
    expect(text).not.toMatch(/secret|is done/);
  });
});

describe('an order given ahead of the sequence', () => {
  test('declines the optional steps before it', async () => {
    const club = await after(UMPIRED, FORCES, PUP, 'umpire: /tgw speed aircraft:Fokker speed:18');
    expect(await waiting(club)).toBe('1: Blue attack');
  });

  test('declines none of another seat’s', async () => {
    const club = await after(SEATED, FORCES, PUP);
    expect((await club.run('bob', '/tgw speed aircraft:Fokker speed:18')).text).toContain('waiting for Red to attack');
  });

  test('declines nothing if it is refused, and says what the game still waits for', async () => {
    const club = await after(UMPIRED, FORCES, PUP);
    await club.script('umpire: /umpire set unit:Pup what:doom value:pilot-killed');
    expect((await club.run('alice', '/tgw crash aircraft:Pup')).text).toContain('waiting for Red to attack');
    expect(await waiting(club)).toBe('1: Red attack');
  });

  test('may always ask for its odds', async () => {
    const club = await after(SEATED, FORCES);
    const odds = await club.run('bob', '/tgw dogfight aircraft:Fokker speed:18 target:Camel range:5 odds:true');
    expect(odds.text).toContain('18.9%');
  });
});

describe('a compulsory step is waved through', () => {
  const TYPIST = 'alice: /game options option:one-typist value:yes\nbob: press Agree';

  test.each([
    ['the umpire', UMPIRED, 'umpire', 'The umpire'],
    ['the one typist', `${SEATED}\n${TYPIST}`, 'alice', 'Red'],
    ['the side that would lose', SEATED, 'bob', 'Blue'],
  ])('by %s with one tap, and the log says so', async (_who, seating, user, name) => {
    const club = await after(seating, FORCES, `${user}: press Wave it through`);
    expect(await waiting(club)).toBe('1: Red attack');
    const { text } = await club.run('bob', '/game log');
    expect(text).toContain(`${name} waves a step through`);
    expect(text).toContain('waiting for Red to fly Pup');
  });

  test('by the side that owes it only with the other’s consent', async () => {
    const club = await after(SEATED, FORCES, 'alice: press Wave it through');
    expect(await waiting(club)).toBe('1: Red fly');
    await club.script('bob: press Agree');
    expect(await waiting(club)).toBe('1: Red attack');
  });

  test('by no onlooker', async () => {
    const club = await after(SEATED, FORCES);
    expect((await club.press('carol', 'Wave it through')).text).toMatch(/^Not done/);
    expect(await waiting(club)).toBe('1: Red fly');
  });

  test('by a deadline, when only the players could have answered it', async () => {
    const club = await after(UMPIRED, 'umpire: /game options option:deadline value:24', FORCES);
    await club.pass(25 * 3_600_000);
    expect((await club.run('bob', '/game log')).text).toContain('waiting for Red to fly Pup');
  });
});

test('a deadline ends a go without spending anything', async () => {
  const club = await after(UMPIRED, 'umpire: /game options option:deadline value:24');
  await club.script('alice: /tgw add name:Camel bombs:2\nalice: /tgw speed aircraft:Camel speed:18');
  await club.pass(25 * 3_600_000);
  expect(await waiting(club)).toBe('1: Blue attack');
  expect((await club.head()).game.board.state.units[0].left.bomb).toBe(2);
});

test('a player with the table to themselves is never held up', async () => {
  const club = await after(`alice: /game new rules:tgw\nalice: /game join\nalice: /tgw add name:Camel; Pup bombs:2
    alice: /tgw drop aircraft:Camel weapon:bomb speed:18\n${PUP}\nalice: /game done\nalice: /game done`);
  expect(await waiting(club)).toBe('3: Red fly');
});

test('a seat that has conceded is not waited for', async () => {
  const club = await after(SEATED, 'carol: /game join', FORCES, PUP, 'alice: /game done');
  await club.script('bob: /game concede\nbob: press Concede');
  expect(await waiting(club)).toBe('1: Green attack');
});

test('nor is a seat with no units whose player leaves', async () => {
  const club = await after(SEATED, 'alice: /game done', 'bob: /game leave');
  expect(await waiting(club)).toBe('2: Red attack');
});

test('standing orders for every seat do not play on for ever', async () => {
  const orders = ['alice', 'bob'].map((user) => `${user}: /orders standing decision:any answer:default`);
  const club = await after(SEATED, FORCES, PUP, ...orders);
  expect(await waiting(club)).toBe('1: Blue fly');
});

test('a game that was stored with no sequence joins it', async () => {
  const database = `${temporaryFolder()}/games.sqlite`;
  copyFileSync(new URL('../fixtures/format-1/games.sqlite', import.meta.url), database);
  const club = await Club.open({ database: `sqlite://${database}`, standIn: { seed: undefined }, start: false });
  for (const user of ['umpire', 'alice', 'bob']) club.discord.userId(user);
  for (const name of ['bomber', 'own-bomber', 'tgw', 'own-tgw']) club.discord.channelId(name);
  await club.start();
  const own = { channel: 'own-tgw' };
  expect((await club.head(own.channel)).game.board.state.agenda).toEqual([]);
  await club.script('bob: /game done', own);
  expect(await waiting(club, own.channel)).toMatch(/^1: (Red|Blue) fly$/);
});
