import { expect, test } from 'vitest';
import { playThrough } from '../../bench/playthrough.mjs';
import { MOST_OWED } from '../../src/games/delivery/outbox.ts';
import { Meddler } from '../faults/rig.ts';
import { eventually } from '../store/rig.ts';
import { Club } from '../support/club.ts';

const MINUTE = 60_000;
const EDIT = /^PATCH /;
const POST = /^POST \/channels\//;
const CALLBACK = /\/callback$/;

test.each([
  { rules: 'tgw', scenario: 'dogfight', players: 2 },
  { rules: 'awi', scenario: 'skirmish', players: 2 },
  { rules: 'bomber', scenario: 'short-raid', players: 4, option: 'orders-at-once' },
])('a whole game of $scenario takes two messages a turn and two taps a move', async (game) => {
  const { lobby, turns, messages, live, taps } = await playThrough(await Club.open(), game);
  // The result has a message of its own.
  expect(messages).toBeLessThanOrEqual(2 * turns + 1);
  expect(messages).toBeGreaterThanOrEqual(turns);
  // The announcement and the lobby. An option's reply buries that, so there is another.
  expect(lobby).toBe(game.option ? 4 : 2);
  expect(live).toBe(1);
  expect(Math.max(...taps)).toBeLessThanOrEqual(2);
  if (game.rules !== 'bomber') expect(taps).toContain(1);
});

/** The players' own table, waiting on Red's turn. Each `add` is a step of Red's go. */
async function ownTable(options) {
  const club = await Club.open(options);
  await club.game('free');
  await club.script('umpire: /game options option:turn-order value:true');
  const shown = () => club.discord.channelMessages();
  const add = (name) => club.run('alice', `/unit add name:${name}`);
  const telling = (words) => shown().filter(({ text }) => text.includes(words));
  return { club, discord: club.discord, shown, add, telling };
}

test('typed moves edit the live message and leave nothing else, across a restart', async () => {
  const { club, discord, add, shown } = await ownTable();
  const before = discord.seenBy('alice').length;
  await add('Camel');
  await club.restart();
  await add('Pup');
  expect(discord.seenBy('alice')).toHaveLength(before);
  expect(shown().at(-1).text).toMatch(/Camel[\s\S]*Pup[\s\S]*\[End Red’s turn\]/);
});

test('when play turns to somebody they are pinged by a new message, and the old one keeps only its story', async () => {
  const { club, add, shown } = await ownTable();
  await add('Camel');
  await club.press('alice', 'End Red’s turn');
  const [old, live] = shown().slice(-2);
  expect([old.text, old.buttons]).toEqual([expect.stringContaining('Camel'), ['Details']]);
  expect([live.pinged, live.earlier, live.buttons]).toEqual([['bob'], [], expect.arrayContaining(['End Blue’s turn'])]);
});

test.each([
  ['talk has buried it', ({ discord }) => discord.talk('carol')],
  ['a plain roll has buried it', ({ club }) => club.run('bob', '/roll dice:d6')],
  ['Discord rations its edits', ({ discord }) => discord.fail({ match: EDIT, status: 400, code: 30046 })],
  ['it has been deleted', ({ discord }) => discord.fail({ match: EDIT, status: 404, code: 10008 })],
  ['its edit meets an outage', ({ discord }) => discord.fail({ match: EDIT, status: 503, times: 4 })],
])('the next step posts afresh if %s', async (_, happen) => {
  const table = await ownTable();
  const { add, shown, telling } = table;
  await add('Camel');
  await happen(table);
  await add('Pup');
  await add('Snipe');
  expect(shown().at(-1).text).toMatch(/^(?![\s\S]*Camel)[\s\S]*Pup[\s\S]*Snipe/);
  expect(telling('Camel').map(({ buttons }) => buttons)).toEqual([['Details']]);
  expect(telling('[End Red’s turn]')).toHaveLength(1);
});

test('a go too long for one message goes on in another, and loses nothing', async () => {
  const { add, telling } = await ownTable();
  const names = Array.from({ length: 120 }, (_, index) => `Scout-${index}-of-the-very-long-squadron`);
  for (const name of names) await add(name);
  expect(names.filter((name) => telling(name).length !== 1)).toEqual([]);
  expect(telling('Scout-').length).toBeGreaterThan(1);
  expect(telling('[End Red’s turn]')).toHaveLength(1);
});

test('an edit whose receipt is lost is made again, and tells its step once', async () => {
  const meddler = new Meddler();
  const { club, add, shown } = await ownTable({ wrapAdapter: meddler.wrap });
  let writes = 0;
  meddler.intercept = (kind, perform) => (kind === 'write' && ++writes > 1 ? Promise.reject(Error('Down')) : perform());
  await add('Camel');
  await club.stop();
  meddler.intercept = undefined;
  await club.start();
  await add('Pup');
  expect(
    shown()
      .at(-1)
      .text.match(/(?<=adds )\w+/g),
  ).toEqual(['Camel', 'Pup']);
});

test('with no permission to post, replies carry the go', async () => {
  const { club, discord, add, shown } = await ownTable();
  await add('Pup');
  discord.setChannel('table', { denied: ['ViewChannel'] });
  await club.run('alice', '/unit rename unit:Pup name:Camel');
  expect(shown().at(-1).text).toContain('Camel');
  await club.press('alice', 'End Red’s turn');
  expect(shown().at(-1).pinged).toEqual(['bob']);
});

test('a request keeps its buttons while the game moves on', async () => {
  const { club, telling } = await ownTable();
  await club.run('carol', '/game join');
  await club.press('alice', 'End Red’s turn');
  expect(telling('asks to').map(({ buttons }) => buttons)).toEqual([['Agree', 'Decline']]);
});

test('the hashes and the seal are in messages that are never edited, and the map is a plain attachment', async () => {
  const club = await Club.open();
  await club.script('umpire: /game new rules:tgw scenario:dogfight umpire:true');
  await club.script('alice: press Join\nbob: press Join\nalice: press Start');
  const { body, files } = club.discord.channelMessages().at(-1);
  expect([files.length, body.embeds.some(({ image }) => image)]).toEqual([1, false]);
  await club.script('umpire: /game end\numpire: press End\numpire: /game reopen');
  const proofs = club.discord.channelMessages().filter(({ text }) => /keys’ hashes|, seal /.test(text));
  expect(proofs.map(({ earlier }) => earlier.length)).toEqual([0, 0, 0]);
});

test('Details tells the steps of its own message, in private', async () => {
  const { club, add, shown } = await ownTable();
  await add('Camel');
  await club.press('alice', 'End Red’s turn');
  await club.script('bob: /unit add name:Fokker');
  const [old, live] = shown().slice(-2);
  const details = await club.press('carol', 'Details', { message: live });
  expect([details.private, details.text]).toEqual([true, expect.stringContaining('Fokker')]);
  expect(details.text).not.toContain('Camel');
  expect((await club.press('carol', 'Details', { message: old })).text).toMatch(/^(?![\s\S]*Fokker)[\s\S]*Camel/);
});

test('a roll keeps its dice in the channel, and its number behind Details', async () => {
  const club = await Club.open();
  await club.game('tgw scenario:dogfight');
  const { text } = club.discord.channelMessages().at(-1);
  expect(text).toContain('🎲 First turn');
  expect(text).not.toMatch(/Rolls? \d/);
  expect((await club.press('carol', 'Details')).text).toMatch(/Rolls? 1/);
});

/** Rolls whose replies are lost, so that they wait in the outbox. Resolves to what mends the channel. */
async function backlog(club, count) {
  const mend = club.discord.fail({ match: POST, status: 403, code: 50013, times: Infinity });
  const revive = club.discord.fail({ match: CALLBACK, status: 404, code: 10062, times: Infinity });
  for (let roll = 1; roll <= count; roll++) await club.run('alice', `/roll dice:d6+${roll}`);
  revive();
  return mend;
}

const rollsIn = ({ discord }) =>
  discord.channelMessages().flatMap(({ text }) => [...text.matchAll(/Roll (\d+)/g)].map(([, roll]) => Number(roll)));

test('when Discord refuses a batch, only the message at fault gives way to a pointer', async () => {
  const club = await Club.open();
  await club.game('free');
  (await backlog(club, 4))();
  // The batch, and then its first message alone.
  club.discord.fail({ match: POST, status: 400, code: 200000, times: 2 });
  await club.pass(60 * MINUTE);
  expect(rollsIn(club)).toEqual([2, 3, 4]);
  expect(club.discord.channelMessages().at(-4).text).toContain('Nothing is lost');
});

test('each message of a backlog has its receipt saved before the next is sent', async () => {
  const club = await Club.open();
  await club.game('free');
  const count = MOST_OWED / 2;
  (await backlog(club, count))();
  const owed = [];
  club.discord.watch(() => owed.push(club.head().then(({ outbox }) => outbox.length)));
  await club.pass(60 * MINUTE);
  const counts = await Promise.all(owed);
  expect(counts.length).toBeGreaterThan(2);
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => b - a));
  expect(rollsIn(club)).toHaveLength(count);
});

test('a reply waits behind a message that a rate limit holds up', async () => {
  const club = await Club.open();
  const { discord } = club;
  await club.game('free');
  discord.failNextCallback();
  discord.fail({ match: POST, status: 429, retryAfter: 0.5 });
  await discord.run('alice', '/roll dice:d6');
  await eventually(() => expect(discord.requests.some(({ status }) => status === 429)).toBe(true));
  expect((await club.run('bob', '/roll dice:d6')).text).toContain('Roll 2');
  expect(rollsIn(club)).toEqual([1, 2]);
});
