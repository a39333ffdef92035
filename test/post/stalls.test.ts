import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';

const last = (club) => club.discord.channelMessages().at(-1);
const waitedOn = async (club) => (await club.head()).game.waiting.map(({ seat }) => seat);

/** Three players in turn order, with a host who does not play. */
async function threeInTurn() {
  const club = await Club.open();
  await club.script(`host: /game new rules:free
    host: /game options option:turn-order value:yes
    alice: /game join
    bob: /game join
    carol: /game join
    host: /game start`);
  return club;
}

test('a deadline plays a whole go as one message, which pings only the next player', async () => {
  const club = await Club.open();
  await club.script(`host: /game new rules:awi scenario:skirmish
    host: /game options option:deadline value:2
    alice: /game join
    bob: /game join
    alice: /me reminders by:dm
    host: /game start`);
  await club.pass(2 * HOUR - MINUTE);
  const [posts, dms] = [club.discord.channelMessages().length, club.discord.dmsOf('alice').length];
  await club.pass(MINUTE);
  const since = club.discord.channelMessages().slice(posts);
  expect(await waitedOn(club)).toEqual(['Crown']);
  expect(since.flatMap(({ pinged }) => pinged)).toEqual(['bob']);
  expect(since.filter(({ text }) => /Deadline|Next: /.test(text)).length).toBeLessThanOrEqual(2);
  expect(club.discord.dmsOf('alice')).toHaveLength(dms);
});

test('a player who comes back early has lost none of their time', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script(`umpire: /game options option:turn-order value:yes
    umpire: /game options option:deadline value:48
    alice: /me away days:10`);
  await club.pass(47 * HOUR);
  await club.script('alice: /me away days:0');
  await club.pass(2 * DAY - MINUTE);
  expect(await waitedOn(club)).toEqual(['Red']);
  await club.pass(MINUTE);
  expect(await waitedOn(club)).toEqual(['Blue']);
});

describe('when a player has gone', () => {
  test.each([
    ['leaves', 'carol: /game leave'],
    ['concedes', 'carol: /game concede\ncarol: press Concede'],
  ])('and the last in the turn %s, the next turn begins with a ping', async (_how, lines) => {
    const club = await threeInTurn();
    await club.script(`alice: /game done\nbob: /game done\n${lines}`);
    expect(last(club)).toMatchObject({ pinged: ['alice'], text: expect.stringContaining('Red to play turn 2') });
    await club.script('alice: press End Red’s turn');
    expect(last(club)).toMatchObject({ pinged: ['bob'], text: expect.stringContaining('Blue to play turn 2') });
  });

  test.each([
    ['host', ''],
    ['umpire', ' umpire:true'],
  ])('the %s is pinged and reminded about the empty seat', async (user, option) => {
    const club = await Club.open();
    await club.script(`${user}: /game new rules:awi scenario:skirmish${option}
      alice: /game join
      bob: /game join
      alice: /game start
      alice: /game leave`);
    expect(last(club).pinged).toEqual([user]);
    expect((await club.run(user, '/game list')).text).toContain('1 game waits on you');
    await club.pass(DAY);
    expect(last(club)).toMatchObject({ pinged: [user], text: expect.stringContaining('Reminder') });
    expect(last(club).text.includes('Congress has no player')).toBe(user === 'host');
  });

  test('a substitute’s recap runs from the seat’s last move', async () => {
    const club = await threeInTurn();
    await club.script(`bob: /roll dice:1d6 # earlier
      alice: /roll dice:1d6 # meanwhile
      bob: /game leave
      dave: /game join
      host: press Agree`);
    const { text } = await club.run('dave', '/game recap');
    expect(text).toContain('meanwhile');
    expect(text).not.toContain('earlier');
  });

  test('she, and no stranger, can take her seat back from a bot', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join');
    await club.script('alice: /game start\nbob: /game bot seat:German');
    expect((await club.run('carol', '/game join seat:German')).text).toContain('is taken');
    expect((await club.run('bob', '/game join')).text).toContain('German: @bob');
  });

  test('and the secret orders waited only on them, a concession reveals the rest', async () => {
    const club = await threeInTurn();
    await club.script(
      'alice: /orders secret text:Attack\nbob: /orders secret text:Hold\ncarol: /game concede\ncarol: press Concede',
    );
    expect(last(club).text).toMatch(/Attack.*Hold/s);
  });

  test('but only the writers reveal them to somebody who can take a seat back from a bot', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join
      alice: /game start\nalice: /orders secret text:Attack`);
    await club.script(`bob: /game bot seat:${(await club.head()).game.seats[1].name}`);
    expect(club.discord.everShownTo('bob')).not.toContain('Attack');
    expect((await club.run('alice', '/orders reveal')).text).toContain('Attack');
  });
});

test('/game list counts a request that waits for my consent', async () => {
  const club = await threeInTurn();
  await club.script('alice: /game options option:deadline value:24\nbob: press Agree');
  expect((await club.run('carol', '/game list')).text).toMatch(/1 game waits on you.*Red asks to set deadline/s);
  expect((await club.run('bob', '/game list')).text).toContain('0 games wait');
});

test('a recap runs from my own last act, not from the vote that granted my request', async () => {
  const club = await threeInTurn();
  await club.script(`alice: /game options option:deadline value:24
    bob: /roll dice:1d6 # meanwhile
    bob: press Agree
    carol: press Agree`);
  expect((await club.run('alice', '/game recap')).text).toMatch(/meanwhile.*sets deadline to 24/s);
});

test('a whisper cancels the moves that were queued without it', async () => {
  const club = await Club.open();
  await club.game('tgw');
  await club.script(`alice: /tgw add name:Camel
    alice: /tgw speed speed:18
    bob: /tgw add name:Fokker
    bob: /orders queue move:tgw speed aircraft:Fokker speed:12
    bob: /roll dice:1d6 secret:true
    umpire: /umpire whisper seat:Red text:Mines`);
  expect((await club.head()).game.queued).toHaveLength(1);
  await club.script('umpire: /umpire whisper seat:Blue text:Flak ahead');
  expect(club.discord.dmsOf('bob').at(-1).text).toContain('queued moves are cancelled');
});

test('the one typist can take back a slip without holding a seat', async () => {
  const club = await Club.open();
  await club.script(`host: /game new rules:tgw
    host: /game options option:one-typist value:yes
    host: /tgw add name:Camel
    host: /game undo`);
  expect((await club.head()).game.board.state.units).toEqual([]);
});

describe('turn order without an umpire', () => {
  async function inOrder(rules) {
    const club = await Club.open();
    await club.script(`alice: /game new rules:${rules}
      alice: /game options option:turn-order value:true
      alice: /game join
      bob: /game join
      carol: /game join
      alice: /game start`);
    return club;
  }

  test('a player can end the turn of a seat that has been left, and of no other', async () => {
    const club = await inOrder('free');
    await club.script('bob: /unit add name:Pup\nalice: /game done');
    expect((await club.run('carol', '/game done seat:Blue')).text).toMatch(/^Not done/);
    await club.script('bob: /game leave');
    expect((await club.run('dave', '/game done seat:Blue')).text).toMatch(/^Not done/);
    await club.run('carol', '/game done');
    await club.script('carol: press End Blue’s turn');
    expect((await club.head()).game.waiting).toMatchObject([{ seat: 'Green' }]);
  });

  test('a round whose last seat leaves still ends, with what falls due', async () => {
    const club = await inOrder('free');
    const ending = vi.spyOn(ruleSets.find(({ name }) => name === 'free').records, 'endTurn');
    onTestFinished(() => ending.mockRestore());
    await club.script('alice: /game done\nbob: /game done\ncarol: /game leave\nalice: /game done');
    expect(ending.mock.calls.map(([, seats]) => seats)).toEqual([['Red'], ['Blue'], ['Red']]);
    expect((await club.head()).game.board).toMatchObject({ turn: 2, done: ['Red'] });
  });
});
