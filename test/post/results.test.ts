import { describe, expect, test } from 'vitest';
import { HOUR } from '../../src/games/timers/durations.ts';
import { Club } from '../support/club.ts';

const standings = async (club) => (await club.run('carol', '/campaign show name:Season')).text;
const status = async (club) => (await club.head()).game.status;

/** A started campaign game, hosted by alice, who has the first seat. */
const campaignGame = (rules, opponent = 'bob: /game join') =>
  `alice: /game new rules:${rules}\nalice: /campaign add name:Season\nalice: /game join\n${opponent}\nalice: /game start`;

async function inCampaign(...game) {
  const club = await Club.open();
  await club.script(`alice: /campaign new name:Season\n${campaignGame(...game)}`);
  return club;
}

describe('nobody dodges a campaign’s result', () => {
  test('by giving up the seat before the end', async () => {
    const club = await inCampaign('free');
    club.discord.makeManager('mod');
    await club.script('bob: /game leave\nmod: /game end winner:Red\nmod: press End the game');
    expect(await standings(club)).toMatch(/@bob: 0 points \(won 0, drew 0, lost 1/);
  });

  test('by leaving a doomed pilot to a bot', async () => {
    const club = await inCampaign('tgw scenario:dogfight');
    const { seats, board } = (await club.head()).game;
    const pilot = board.state.units.find(({ seat }) => seat === seats[1].name).name;
    await club.script(`bob: /game bot seat:${seats[1].name}\nalice: /game concede\nalice: press Concede`);
    expect(await standings(club)).toContain(`@bob: ${pilot}`);
  });

  test.each([
    ['against a bot', ['tgw scenario:dogfight', 'alice: /game bot'], 'alice: /game status', /never consent.*concede/s],
    ['after the opponent has left', ['free'], 'bob: /game leave', /It needs Blue’s last player/],
  ])('by ending the game alone %s', async (_how, game, before, answer) => {
    const club = await inCampaign(...game);
    await club.script(`${before}\nalice: /game end`);
    expect((await club.press('alice', 'End the game')).text).toMatch(answer);
    await club.script('alice: /game concede\nalice: press Concede');
    expect(await standings(club)).toMatch(/@alice: 0 points \(won 0, drew 0, lost 1/);
  });

  test.each(['', ' winner:Red'])('by leaving, and giving “/game end%s” as a neutral host', async (winner) => {
    const club = await inCampaign('free');
    await club.script(`alice: /game leave\nalice: /game end${winner}\nalice: press End the game`);
    expect(await status(club)).toBe('playing');
  });

  test('by renaming a veteran, or removing one that is lost', async () => {
    const club = await inCampaign('awi');
    const end = 'bob: /game concede\nbob: press Concede';
    await club.script(`alice: /awi add name:Rifles; Militia quality:3\n${end}\n${campaignGame('awi')}`);
    expect((await club.run('alice', '/unit rename unit:Rifles name:Decoy')).text).toContain('a veteran of Season');
    await club.script('alice: /umpire set unit:Rifles what:destroyed value:yes\nbob: press Agree');
    expect((await club.run('alice', '/unit remove unit:Rifles')).text).toContain('a veteran of Season');
    await club.script(`alice: /unit remove unit:Militia
      alice: /awi add name:Recruits quality:2
      alice: /unit rename unit:Recruits name:Levy
      ${end}\n${campaignGame('awi')}`);
    expect((await club.head()).game.board.state.units.map(({ name }) => name)).toEqual(['Militia', 'Levy']);
  });
});

test('a player who has changed seats counts once, in the later one', async () => {
  const club = await inCampaign('free');
  await club.script('bob: /game join seat:Green\nalice: press Agree\nalice: /game concede\nalice: press Concede');
  expect(await standings(club)).toMatch(/@bob: 3 points \(won 1, drew 0, lost 0/);
});

test('a host who plays can call off a campaign game that has not started', async () => {
  const club = await Club.open();
  await club.script(`alice: /campaign new name:Season\n${campaignGame('free').replace('/game start', '/game end')}`);
  await club.script('alice: press End the game');
  expect(await status(club)).toBe('ended');
});

test('a seat that has conceded neither wins nor shares a draw', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script('carol: /game join\numpire: press Agree\nalice: /game concede\nalice: press Concede');
  expect((await club.run('umpire', '/game end winner:Red')).text).toContain('Red has conceded');
  await club.script('umpire: /game end winner:draw\numpire: press End the game');
  expect((await club.head()).game.ending.result.winners).toEqual(['Blue', 'Green']);
});

test('a new game in the channel does not take the last one’s export from its players', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script(`umpire: /umpire whisper seat:Blue text:Mines
    alice: /roll dice:1d6 # old-shot
    bob: /game concede
    bob: press Concede`);
  const message = club.discord.channelMessages().at(-1);
  await club.script('bob: /game new rules:awi');
  const exportFor = async (user) =>
    (await club.press(user, 'Battle report', { message })).messages.flatMap(({ files }) => files).at(-1)?.bytes;
  const hers = String(await exportFor('alice'));
  expect(hers).toContain('old-shot');
  expect(hers).not.toContain('Mines');
  expect(String(await exportFor('umpire'))).toContain('Mines');
  expect(club.discord.channelMessages().at(-1).text).toContain('takes a complete export');
  expect(await exportFor('carol')).toBeUndefined();
});

test('a veteran lost in one game is not brought back by another that was already under way', async () => {
  const club = await inCampaign('awi');
  const end = 'bob: /game concede\nbob: press Concede';
  const other = { channel: 'other' };
  await club.script(`alice: /awi add name:Rifles quality:3\n${end}\n${campaignGame('awi')}`);
  await club.script(campaignGame('awi'), other);
  await club.pass(HOUR);
  await club.script(`alice: /umpire set unit:Rifles what:destroyed value:yes\nbob: press Agree\n${end}`);
  await club.script(end, other);
  expect(await standings(club)).toMatch(/Rifles, .*destroyed/);

  // A new unit may bear the name.
  await club.script(`${campaignGame('awi')}\nalice: /awi add name:Rifles quality:2\n${end}`);
  expect(await standings(club)).toMatch(/Rifles, quality 2.*0 DP/);
});
