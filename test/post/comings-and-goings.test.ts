import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { Club } from '../support/club.ts';

const TWO = 'umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join';
const THREE = `${TWO}\ncarol: /game join`;
const START = 'umpire: /game start';
const FLEETS = `umpire: /map new grid:squares columns:8 rows:8 sighting:1
  umpire: /unit add name:Cruiser seat:Red at:A1
  umpire: /unit add name:Raider seat:Blue at:H8
  ${START}`;
const BOTH_DONE = 'alice: /game done\nbob: /game done';
const BOTH_WRITE = 'alice: /orders secret text:Attack\nbob: /orders secret text:Hold';
const CONCEDES = 'carol: /game concede\ncarol: press Concede';
const FORGETS = (user) => `${user}: /me forget\n${user}: press Forget me`;

async function play(lines) {
  const club = await Club.open();
  await club.script(lines);
  return club;
}

const turn = async (club) => (await club.head()).game.board.turn;
const awaited = async (club) => (await club.head()).game.waiting.map(({ seat }) => seat);
const text = async (club, ...order) => (await club.run(...order)).text;
const dms = (club, user) =>
  club.discord
    .dmsOf(user)
    .map((message) => message.text)
    .join('\n');

/** Who is pinged in the channel by these lines, or in so much time. */
async function pingedBy(club, event, channel) {
  const before = club.discord.channelMessages(channel).length;
  await (typeof event === 'number' ? club.pass(event) : club.script(event, { channel }));
  await club.pass(0);
  const since = club.discord.channelMessages(channel).slice(before);
  return [...new Set(since.flatMap(({ pinged }) => pinged))].sort();
}

describe('when the last seat awaited concedes', { timeout: 60_000 }, () => {
  test('the orders go to the umpire, who is pinged', async () => {
    const club = await play(`${THREE}\n${START}\n${BOTH_WRITE}`);
    expect(await pingedBy(club, CONCEDES)).toEqual(['umpire']);
    expect(await awaited(club)).toEqual(['umpire']);
    expect(club.discord.everShownTo('bob')).not.toContain('Attack');
  });

  test('during a pause, they go as the game resumes', async () => {
    const club = await play(`${THREE}\n${FLEETS}\n${BOTH_DONE}\nalice: /game pause\n${CONCEDES}`);
    expect(await pingedBy(club, 'alice: /game resume')).toEqual(['umpire']);
  });

  test('and seats play in order, the dispatches that are due arrive, its own too', async () => {
    const club = await play(`${THREE}\numpire: /game options option:turn-order value:yes\n${START}
      umpire: /umpire delay turns:1\nalice: /dispatch to:Blue text:Truce?\ncarol: /dispatch to:Blue text:Farewell
      ${BOTH_DONE}\n${CONCEDES}`);
    expect([await turn(club), await awaited(club)]).toEqual([2, ['Red']]);
    expect(dms(club, 'bob')).toMatch(/Truce.*Farewell/s);
  });

  test('a blind game with no umpire makes its moves and goes on', async () => {
    const club = await play(`${THREE}\n${FLEETS}\numpire: /game leave\nalice: /unit plot unit:Cruiser to:B2
      ${BOTH_DONE}`);
    expect(await pingedBy(club, CONCEDES)).toEqual(['alice', 'bob']);
    expect(await turn(club)).toBe(2);
    expect(await text(club, 'alice', '/hand')).toContain('at B2');
  });
});

describe('when the umpire steps down', { timeout: 60_000 }, () => {
  test('the players are reminded that the orders need one, and the next finds them', async () => {
    const club = await play(`${TWO}\n${START}\n${BOTH_WRITE}`);
    expect(await pingedBy(club, FORGETS('umpire'))).toEqual(['alice', 'bob']);
    expect(await pingedBy(club, DAY)).toEqual(['alice', 'bob']);
    expect(club.discord.channelMessages().at(-1).text).toContain('/game handover');
    await club.script('alice: /game handover role:umpire to:dave\nbob: press Agree\ndave: press Agree');
    expect(await text(club, 'dave', '/umpire inbox')).toMatch(/Attack.*Hold/s);
  });

  test.each([
    ['ending the turn', BOTH_DONE],
    ['a round of their own', BOTH_WRITE],
  ])('they can go on without one by %s', async (_how, lines) => {
    const club = await play(`${TWO}\n${START}\n${BOTH_WRITE}\numpire: /game leave\n${lines}`);
    expect(await awaited(club)).toEqual([]);
  });

  test('a blind game asks each seat once, and drops the umpire’s round with the turn', async () => {
    const club = await play(`${TWO}\n${FLEETS}\nalice: /orders secret text:Attack\numpire: /game leave`);
    expect(await awaited(club)).toEqual(['Red', 'Blue']);
    await club.script(BOTH_DONE);
    expect((await club.head()).game.secretOrders).toBe(null);
    expect(club.discord.everShownTo('bob')).not.toContain('Attack');
  });

  test('a dispatch that waited for a decision arrives as the turn ends', async () => {
    const club = await play(`${TWO}\n${START}\nalice: /dispatch to:Blue text:Truce?\numpire: /game leave`);
    expect(dms(club, 'bob')).toBe('');
    await club.script(BOTH_DONE);
    expect(dms(club, 'bob')).toContain('Truce?');
  });

  test('an assistant who was appointed after the last ping is pinged', async () => {
    const club = await play(`${TWO}\n${START}\n${BOTH_WRITE}`);
    await club.pass(8 * DAY);
    await club.script('umpire: /team add user:dave\nalice: press Agree\nbob: press Agree\ndave: press Agree');
    expect(await pingedBy(club, 'umpire: /game leave')).toEqual(['dave']);
  });
});

test('a teammate who joined after the ping is pinged when the player goes away', async () => {
  const club = await play(`${TWO}\numpire: /game options option:deadline value:48\n${START}\numpire: /orders call
    carol: /game join seat:Red\nalice: press Agree`);
  expect(await pingedBy(club, 'alice: /me away days:10')).toEqual(['carol']);
});

test.each([
  ['has left', 'alice: /game leave'],
  ['is forgotten', FORGETS('alice')],
])('the others are pinged and reminded about the seat of a host who %s', async (_how, lines) => {
  const club = await play(`alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join
    alice: /game start`);
  const [{ name }] = (await club.head()).game.seats;
  while (!(await awaited(club)).every((seat) => seat === name)) await club.takeTurn();
  expect(await pingedBy(club, lines)).toEqual(['bob']);
  expect(await pingedBy(club, DAY)).toEqual(['bob']);
});

describe('orders written while the umpire is at work on the map', { timeout: 60_000 }, () => {
  const IN = `${TWO}\numpire: /game options option:deadline value:2\n${FLEETS}\n${BOTH_WRITE}`;

  test('change this turn’s, until the moves are made', async () => {
    const club = await play(`${IN}\nalice: /orders secret text:Withdraw`);
    expect(await awaited(club)).toEqual(['umpire']);
    expect(dms(club, 'umpire')).toContain('Withdraw');
    expect(await text(club, 'umpire', '/umpire inbox')).toContain('Red’s orders, round 1\nWithdraw');
  });

  test('start nobody else’s deadline for the next turn', async () => {
    const club = await play(`${IN}\numpire: /map go\nalice: /orders secret text:Pursue\nbob: /game done`);
    expect(await text(club, 'alice', '/orders reveal')).toContain('for the next turn');
    expect(await pingedBy(club, 5 * HOUR)).toEqual([]);
    expect(await pingedBy(club, 'umpire: /umpire next')).toEqual(['bob']);
  });

  test('are kept for the next turn, even if every seat has written', async () => {
    const club = await play(`${IN}\numpire: /map go\nalice: /unit plot unit:Cruiser to:B2
      alice: /orders secret text:Pursue\nbob: /orders secret text:Flee`);
    await club.pass(8 * DAY);
    await club.script('umpire: /umpire next');
    expect(await text(club, 'alice', '/hand')).toContain('at A1');
    expect(await text(club, 'umpire', '/umpire inbox')).toMatch(/turn 2.*A1 → B2.*Pursue.*Flee/s);
    expect(await pingedBy(club, DAY)).toEqual(['umpire']);
  });
});

describe('/umpire next with a round half written', () => {
  test('asks first, and then calls on every seat afresh', async () => {
    const club = await play(`${TWO}\n${START}\numpire: /orders call\nalice: /orders secret text:Attack`);
    expect(await text(club, 'umpire', '/umpire next')).toContain('Nothing has come from Blue for turn 1');
    await club.script('umpire: press Go on without Blue');
    expect([await turn(club), await awaited(club)]).toEqual([2, ['Red', 'Blue']]);
  });

  test('keeps one that follows this turn’s', async () => {
    const club = await play(`${TWO}\n${START}\n${BOTH_WRITE}\numpire: /umpire send
      alice: /orders secret text:Pursue\numpire: /umpire next`);
    expect([await turn(club), await awaited(club)]).toEqual([2, ['Blue']]);
  });
});

describe('the umpire is told that nothing reached a seat', () => {
  const UNREAD = 'Blue has something secret to read';

  test.each([
    ['a draft that went as the players ended the turn', `umpire: /umpire whisper seat:Blue text:Fog draft:true`],
    ['a dispatch that took the usual delay', 'umpire: /umpire delay turns:1\nalice: /dispatch to:Blue text:Truce?'],
  ])('of %s', async (_what, lines) => {
    const club = await play(`${TWO}\n${START}\n${lines}`);
    club.discord.setDms('bob', 'closed');
    // Whoever ends the turn is shown their post in the reply.
    await club.script('bob: /game done\nalice: /game done');
    expect(dms(club, 'umpire')).toContain(UNREAD);
    expect(club.discord.everShownTo('alice')).not.toContain(UNREAD);
  });

  test('whose room is deleted, and whose player takes no DMs', async () => {
    const club = await play(`${TWO}\n${START}\nbob: /me dms on:false`);
    await club.script('bob: /room link\nbob: press Link this room\numpire: /umpire whisper seat:Blue text:Fog', {
      channel: 'den',
    });
    expect(dms(club, 'umpire')).toBe('');
    club.discord.deleteChannel('den');
    await club.script('umpire: /umpire whisper seat:Blue text:Rain');
    expect(dms(club, 'umpire')).toContain(UNREAD);
    expect(dms(club, 'bob')).toBe('');
  });
});

test('a deadline keeps to quiet hours on the night that the clocks go forward', async () => {
  const club = await Club.open({ start: false });
  club.clock.time = Date.UTC(2027, 2, 27, 12);
  await club.start();
  await club.script(`${TWO}\nalice: /me quiet from:22 to:7 zone:Europe/London
    umpire: /game options option:deadline value:15\n${START}\numpire: /orders call\nbob: /game done`);
  // Ten waking hours, a night of eight, and five more.
  await club.pass(23 * HOUR - MINUTE);
  await club.restart();
  expect(await awaited(club)).toEqual(['Red']);
  await club.pass(MINUTE);
  expect(await awaited(club)).toEqual(['umpire']);
});

test('a room that was asked for is not linked once one who agreed has left the seat', async () => {
  const club = await play(`${TWO}\n${START}\ncarol: /game join seat:Red\nalice: press Agree`);
  await club.script('umpire: /room link seat:Red\numpire: press Link this room', { channel: 'den' });
  await club.script('alice: press Agree\nalice: /game leave');
  expect((await club.press('carol', 'Agree')).text).toContain('That request is closed');
});

test('a loser who is forgotten after the end is still an opponent if the game reopens', async () => {
  const end = 'umpire: /game end winner:Red\numpire: press End the game';
  const club = await play(`umpire: /campaign new name:Season\n${TWO}\numpire: /campaign add name:Season\n${START}
    ${end}\n${FORGETS('bob')}\numpire: /game reopen\n${end}`);
  expect(await text(club, 'alice', '/campaign show name:Season')).toContain('@alice: 3 points');
});

describe('a game whose channel is deleted in play', () => {
  const THERE = { channel: 'north' };

  async function stranded(lines) {
    const club = await play(lines);
    const { id } = await club.head();
    await club.pass(HOUR);
    club.discord.deleteChannel('table');
    await expect.poll(async () => (await club.bot.games.gameStore.read(id)).head.gone).toBe(true);
    await club.pass(9 * DAY);
    return club;
  }

  test('is taken up by its umpire, with its orders and what was left of its deadline', async () => {
    const club = await stranded(`${TWO}\numpire: /game options option:deadline value:48\n${START}
      alice: /orders secret text:Attack`);
    const [game] = await club.suggest('umpire', '/game reopen game:', THERE);
    await club.script(`umpire: /game reopen game:${game}`, THERE);
    expect(await pingedBy(club, 'umpire: press Resume', 'north')).toEqual(['bob']);
    await club.pass(46 * HOUR);
    expect(await text(club, 'umpire', '/umpire inbox', THERE)).toMatch(/Attack.*Blue: due/s);
    await club.pass(HOUR);
    expect(await text(club, 'umpire', '/umpire inbox', THERE)).toContain('Blue’s orders');
  });

  test('or by a server manager, but not by a player, who could hide it from the rest', async () => {
    const club = await stranded('alice: /game new rules:free\nalice: /game join\nbob: /game join\nalice: /game start');
    club.discord.makeManager('mod');
    const [game] = await club.suggest('mod', '/game reopen game:', THERE);
    expect(await text(club, 'alice', `/game reopen game:${game}`, THERE)).toContain('server manager');
    await club.script(`mod: /game reopen game:${game}\nbob: press Resume\n${BOTH_DONE}`, THERE);
    expect((await club.head('north')).game.board.turn).toBe(2);
  });
});
