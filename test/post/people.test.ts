import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';

/** Hosted by `host`, who does not play, and with no umpire. Blue holds the Spy. */
async function withSecret(...more) {
  const club = await Club.open();
  await club.script('host: /game new rules:free');
  for (const user of ['alice', 'bob', ...more]) await club.script(`${user}: /game join`);
  await club.script('bob: /deck new name:Plots cards:Spy secret:true\nbob: /deck draw deck:Plots');
  return club;
}

const holders = async (club) =>
  (await club.head()).game.seats.map(
    ({ holders: [holder] }) => club.discord.names.users.find(({ id }) => id === holder)?.name,
  );

describe('changing seats', () => {
  test('a seat goes to a user who accepts it, with its secrets', async () => {
    const club = await withSecret();
    expect((await club.run('bob', '/game handover role:Blue to:dave')).messages[0].pinged).toEqual(['dave']);
    expect(await holders(club)).toEqual(['alice', 'bob']);
    await club.script('dave: press Agree');
    expect((await club.run('dave', '/hand')).text).toContain('Spy');
    expect((await club.run('bob', '/hand')).text).not.toContain('Spy');
  });

  test('a player takes an abandoned seat only with every other player’s consent, its last one’s too', async () => {
    const club = await withSecret('carol', 'dave');
    await club.script('bob: /game leave\nalice: /game join seat:Blue\ncarol: press Agree\ndave: press Agree');
    expect(await holders(club)).toEqual(['alice', undefined, 'carol', 'dave']);
    await club.script('bob: press Agree');
    expect(await holders(club)).toEqual([undefined, 'alice', 'carol', 'dave']);
  });

  test.each([
    ['leaving first', 'bob: /game leave\nalice: /game leave', '/game join seat:Blue'],
    ['being forgotten', 'bob: /game leave\nalice: /me forget\nalice: press Forget me', '/game join seat:Blue'],
    ['managing the server', 'alice: /game handover role:Blue', '/game handover role:Blue to:alice'],
    ['becoming umpire', 'bob: /game leave', '/game handover role:umpire to:alice'],
    [
      'becoming the one typist',
      'bob: /game leave\nalice: /game handover role:host to:alice\nhost: press Agree',
      '/game options option:one-typist value:yes',
    ],
  ])('nobody gets round that by %s', async (_trick, before, line) => {
    const club = await withSecret();
    club.discord.makeManager('alice');
    await club.script(before);
    expect((await club.run('alice', line)).text).toMatch(/It needs .*Blue.* to agree\.$/m);
    await club.run('alice', '/hand');
    expect(club.discord.everShownTo('alice')).not.toContain('Spy');
  });

  test('an offer that needed no consent needs it once its taker has seen another seat', async () => {
    const club = await withSecret('carol');
    await club.script('host: /game handover role:Blue to:dave');
    const message = club.discord.channelMessages().at(-1);
    await club.script('alice: /game leave\ndave: /game join seat:Red\nhost: press Agree');
    expect((await club.press('dave', 'Agree', { message })).text).toContain('It needs');
    expect(await holders(club)).toEqual(['dave', 'bob', 'carol']);
  });

  test('the host sees no secrets, and cannot make himself umpire unasked', async () => {
    const club = await withSecret();
    await club.script(
      'host: /game handover role:umpire to:host\nalice: press Agree\nhost: /hand\nhost: /deck show\nhost: /game log',
    );
    expect(club.discord.everShownTo('host')).not.toContain('Spy');
    await club.script('bob: press Agree');
    expect((await club.run('host', '/hand')).text).toContain('Spy');
  });

  test('a server manager rescues a game whose host has gone, and a stranger cannot', async () => {
    const club = await withSecret();
    expect((await club.run('mod', '/game handover role:host to:alice')).text).toContain(
      'Only the host, the umpire or a player',
    );
    club.discord.makeManager('mod');
    await club.script('mod: /game handover role:host to:alice\nalice: press Agree');
    expect((await club.head()).game.host).toBe(club.discord.userId('alice'));
  });

  test('a vanished player’s seat goes to a bot, which plays on', async () => {
    const club = await Club.open();
    await club.script(
      'host: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join\nhost: /game start',
    );
    const [{ seat }] = (await club.head()).game.waiting;
    await club.script(`host: /game bot seat:${seat}`);
    expect((await club.head()).game.waiting[0].seat).not.toBe(seat);
  });
});

describe('stopping and starting', () => {
  test('a paused game takes no moves until it resumes', async () => {
    const club = await withSecret();
    await club.script('alice: /game pause');
    expect((await club.run('bob', '/deck reveal card:Spy')).text).toContain('paused');
    await club.script('bob: press Resume\nbob: /deck reveal card:Spy');
  });

  test('conceding ends a game of two, and reopening it needs consent and fresh keys', async () => {
    const club = await withSecret();
    await club.script('alice: /game concede\nalice: press Concede');
    const ended = (await club.head()).game;
    expect(ended.ending.result.winners).toEqual(['Blue']);
    await club.script('alice: /game reopen\nbob: press Agree');
    const { status, dice } = (await club.head()).game;
    expect(status).toBe('playing');
    expect(new Set([dice.open.key, dice.secret.key, ended.dice.open.key, ended.dice.secret.key]).size).toBe(4);
    expect((await club.run('bob', '/hand')).text).toContain('Spy');
  });

  test('in a game of three the others play on', async () => {
    const club = await withSecret('carol');
    await club.script('alice: /game concede\nalice: press Concede');
    expect((await club.head()).game.status).toBe('playing');
    await club.script('bob: /game concede\nbob: press Concede');
    expect((await club.head()).game.ending.result.winners).toEqual(['Green']);
  });

  test('a player cannot declare himself the winner', async () => {
    const club = await withSecret();
    await club.script('alice: /game end winner:Red\nalice: press End the game');
    expect((await club.head()).game.status).toBe('playing');
    await club.script('bob: press Agree');
    expect((await club.head()).game.ending.result.winners).toEqual(['Red']);
  });
});

test('/me forget leaves the user’s id nowhere in the database, and the game goes on', async () => {
  const stored = new Map();
  const wrapAdapter = (adapter) => ({
    ...adapter,
    setMany: (rows) =>
      adapter.setMany(rows).then((result) => rows.map(({ key, value }) => stored.set(key, value)) && result),
    delete: (key) => adapter.delete(key).finally(() => stored.delete(key)),
  });
  const club = await Club.open({ wrapAdapter });
  await club.script(`bob: /campaign new name:Season
    bob: /game new rules:tgw
    bob: /campaign add name:Season
    alice: /game join
    bob: /game join
    bob: /game start
    bob: /tgw add name:Camel
    bob: /game concede
    bob: press Concede
    bob: /game new rules:free
    alice: /game join
    bob: /game join
    bob: /deck new name:Plots cards:Spy
    bob: /deck draw deck:Plots
    bob: /roll dice:3d6
    bob: /game undo
    bob: /me quiet from:22 to:7 zone:Europe/London`);
  const naming = () =>
    [...stored].filter((row) => row.join().includes(club.discord.userId('bob'))).map(([key]) => key.split(':')[0]);
  expect(new Set(naming())).toEqual(new Set(['account', 'campaigns', 'campaign', 'game', 'holding', 'member']));
  await club.script('bob: /me forget\nbob: press Forget me');
  expect(naming()).toEqual([]);
  await club.script('dave: /game join seat:Blue\nalice: press Agree\nalice: /roll dice:1d6');
  expect((await club.run('dave', '/hand')).text).toContain('Spy');
  expect((await club.run('alice', '/campaign show name:Season')).text).toContain('@alice: 3 points');
});
