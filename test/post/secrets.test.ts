import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';

describe('changing roles needs consent', () => {
  test('for a host who has been the one typist', async () => {
    const club = await Club.open();
    await club.script(`host: /game new rules:free
      host: /game options option:one-typist value:yes
      alice: /game join
      bob: /game join
      host: /deck new name:Plots cards:Spy
      bob: /deck draw deck:Plots
      host: /game options option:one-typist value:no
      alice: press Agree
      bob: press Agree
      alice: /game leave`);
    expect((await club.run('host', '/game join seat:Red')).text).toContain(
      'It needs Red’s last player and Blue to agree',
    );
  });

  test('but not while he still is', async () => {
    const club = await Club.open();
    await club.script('host: /game new rules:free\nhost: /game options option:one-typist value:yes\nhost: /game start');
    expect((await club.script('bob: /game join\nhost: press Agree\nhost: /game join')).text).toContain(
      'Blue has a player',
    );
  });

  test.each([
    ['taking the umpire’s role', '/game handover role:umpire to:alice'],
    ['becoming the one typist', '/game options option:one-typist value:yes'],
  ])('from when a secret deck is laid out, before the start: %s', async (_trick, line) => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:free
      alice: /game join
      bob: /game join
      bob: /deck new name:Plots cards:Spy secret:true
      alice: ${line}
      alice: /deck show`);
    expect(club.discord.everShownTo('alice')).not.toContain('Spy');
  });

  test('for a host who has looked at it from its keeper’s seat', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:free
      bob: /game join seat:Blue
      carol: /game join seat:Green
      bob: /deck new name:Plots cards:Spy secret:true
      alice: /game handover role:Blue to:alice
      bob: press Agree`);
    expect((await club.run('alice', '/game join seat:Red')).text).toContain('It needs Green to agree');
  });

  test('for an umpire who has laid one out, but not for the players, nor for the options', async () => {
    const club = await Club.open();
    await club.script(`umpire: /game new rules:free umpire:true
      umpire: /deck new name:Plots cards:Spy secret:true
      alice: /game join
      alice: /game join seat:Blue
      umpire: press Agree
      umpire: /game leave
      umpire: /game options option:deadline value:24`);
    expect((await club.head()).game.options.deadline).toBe(24);
    expect((await club.run('umpire', '/game join')).text).toContain('It needs Blue to agree');
  });

  test('but not to go back to one’s own seat, even after somebody has been forgotten', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('bob: /me forget\nbob: press Forget me\nalice: /game leave');
    expect((await club.run('alice', '/game join')).text).toContain('Red has a player');
  });

  test('and to go back to a seat that one held before the last', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('alice: /game join seat:Green\nbob: press Agree\nalice: /game leave');
    expect((await club.run('alice', '/game join seat:Red')).text).toContain('It needs the umpire and Blue to agree');
  });
});

test('no move is queued before the start, while anybody can still change seats', async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:tgw\nbob: /game join\nbob: /tgw add name:Fokker');
  const { text } = await club.run('bob', '/orders queue move:tgw speed aircraft:Fokker speed:12');
  expect(text).toContain('once the game has started');
});

test.each([
  ['sealed orders', 'bob: /orders secret text:Attack'],
  ['a secret roll', 'bob: /roll dice:1d6 secret:true'],
  ['a queued move', 'bob: /orders queue move:tgw speed aircraft:Fokker speed:12'],
])('consent to a complete export does not cover %s that came later', async (_secret, line) => {
  const club = await Club.open();
  await club.game('tgw');
  await club.script(
    `bob: /tgw add name:Fokker\nalice: /game export complete:true\nbob: press Agree\numpire: press Agree\n${line}`,
  );
  const { messages, text } = await club.press('alice', 'Take the export');
  expect(messages.flatMap(({ files }) => files)).toEqual([]);
  expect(text).toContain('It needs Blue and the umpire to agree');
});

test('a campaign’s crews stay secret when a later game of theirs is called off', async () => {
  const club = await Club.open();
  const raid = `umpire: /game new rules:bomber scenario:short-raid umpire:true
    umpire: /campaign add name:Tour
    alice: /game join
    bob: /game join
    umpire: /game start`;
  await club.script(`umpire: /campaign new name:Tour
    ${raid}
    umpire: /game end winner:draw
    umpire: press End the game
    ${raid}
    umpire: /game end
    umpire: press End the game
    umpire: /game audit`);
  expect((await club.press('umpire', 'Open every secret')).text).toContain('Finish the campaign first');
});
