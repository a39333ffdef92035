import { expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../src/dice/random.ts';
import { MB } from '../../src/formats/limits.ts';
import { Club } from '../support/club.ts';
import { attached, bring } from '../uploads/support.ts';
import { bytesIn, DELETE, END, picture, rowsOf } from './stored-rows.ts';

const FLOOD = '/roll dice:10000d6';

async function clubWith(settings, options) {
  // Charges are rounded at random.
  const random = seededRandom(1);
  const rounding = vi.spyOn(Math, 'random').mockImplementation(() => (random(1000) - 0.5) / 1000);
  onTestFinished(() => rounding.mockRestore());
  const club = await Club.open({ settings, ...options });
  club.discord.makeManager('mod');
  return club;
}

/** Repeats an order until it is refused, and returns the refusal. */
async function flood(club, user, context) {
  for (let count = 0; count < 40; count++) {
    const answer = await club.run(user, FLOOD, context);
    if (answer.text.startsWith('Not done')) return answer;
  }
  throw new Error('It was never refused');
}

/** As though the user had stored that many megabytes elsewhere in the server. */
const spend = ({ bot, discord }, user, megabytes) =>
  bot.games.gameStore.holdings.commit(
    { guild: discord.guildId(), id: '1', kind: 'item', owner: discord.userId(user), bytes: () => megabytes * MB },
    [],
  );

const refusal = async (club, ...request) => {
  const answer = await club.run(...request);
  expect(answer.private).toBe(true);
  expect(answer.text).toMatch(/^Not done.*game delete/s);
  return answer.text;
};

test('a member who floods a game is stopped at their quota, before any die, and everybody else plays on', async () => {
  const club = await clubWith({ USER_QUOTA_MB: '1' });
  const second = { channel: 'second' };
  await club.game('free');
  await club.game('free', second);
  expect((await flood(club, 'alice')).text).toContain('You have used your 1 MB');
  const stored = bytesIn(await rowsOf(club)) / MB;
  expect(stored).toBeGreaterThan(0.8);
  expect(stored).toBeLessThan(1.3);

  await club.restart();
  const before = await club.head();
  await refusal(club, 'alice', '/roll dice:d6');
  expect(await club.head()).toEqual(before);
  await refusal(club, 'alice', '/game new rules:free', { channel: 'third' });
  await refusal(club, 'alice', '/deck import name:More cards:3x Fog');
  expect(await club.head('third')).toBeUndefined();
  expect((await club.run('alice', '/me storage')).text).toContain('You use 1 MB of your 1 MB');
  expect((await club.run('bob', '/me storage')).text).toMatch(/You use under 1 MB(?!.*alice)/s);
  expect((await club.run('mod', '/me storage')).text).toMatch(/alice.*: all/);

  await club.script('alice: /roll dice:d6', second);
  await club.script('umpire: /game options option:turn-order value:true\nalice: /game done\nbob: /roll dice:d6');
  await club.script('bob: /game new rules:free', { channel: 'third' });
  await club.script('alice: /game export\nalice: /game concede\nalice: press Concede');
  await club.script('mod: /game delete member:alice\nmod: press Delete for good\nalice: /game new rules:free');
});

test('at twice the quota a member can only answer other people’s games, and leave', async () => {
  const club = await clubWith({ USER_QUOTA_MB: '1' });
  const alone = { channel: 'alone' };
  await club.script(
    'alice: /game new rules:free\nalice: /game join\nalice: /game options option:turn-order value:true',
    alone,
  );
  await club.script('alice: /game done', alone);
  await club.script(
    'umpire: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join\numpire: /game start',
  );
  await spend(club, 'alice', 2);
  await refusal(club, 'alice', '/roll dice:d6');
  await refusal(club, 'alice', '/game done', alone);
  for (let move = 0; move < 4; move++) await club.takeTurn();
  await club.script('alice: /game end\nalice: press End the game', alone);
  expect((await club.head('alone')).game.status).toBe('ended');
  await club.script('alice: /me forget\nalice: press Forget me');
});

test('a full server refuses new games, uploads and pictures, and no move', async () => {
  const club = await clubWith({ SERVER_QUOTA_MB: '1' });
  await club.game('free');
  await spend(club, 'carol', 5);
  const before = await club.head();
  expect(await refusal(club, 'bob', '/game new rules:free', { channel: 'second' })).toContain(
    'server has used its 1 MB',
  );
  await refusal(club, 'bob', '/library roll name:Broadside dice:4d6');
  await refusal(club, 'umpire', '/umpire whisper seat:Red text:Look file:map.png', {
    files: { file: await picture() },
  });
  expect(await club.head()).toEqual(before);
  await club.script(`umpire: /umpire whisper seat:Red text:Look\nbob: /roll dice:d6\n${END}\n${DELETE}`);
  await club.game('free', { guild: 'other' });
});

test('being forgotten again and again does not let a member flood a game for ever', async () => {
  const club = await clubWith({ USER_QUOTA_MB: '1', SERVER_QUOTA_MB: '1' });
  await club.script('umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join');
  const afresh = 'alice: /me forget\nalice: press Forget me\nalice: /game join seat:Red\numpire: press Agree';
  await flood(club, 'alice');
  await club.script(afresh);
  await spend(club, 'carol', 0.9);
  expect((await flood(club, 'alice')).text).toContain('This server has used');
  await club.script('bob: /roll dice:d6\numpire: /game end\numpire: press End the game');
});

test('decks count against whoever adds them, in the library and in a game', async () => {
  const club = await clubWith({});
  const used = async (user) =>
    (await club.bot.games.gameStore.holdings.account(club.discord.guildId())).bytes[club.discord.userId(user)] ?? 0;
  const cards = Array.from({ length: 400 }, (_, card) => `Card ${card},${'word '.repeat(99)}`);
  const text = 400 * 495;
  await bring(club, 'carol', '/deck import', attached('big.csv', ['name,text', ...cards].join('\n')));
  expect((await used('carol')) / text).toBeCloseTo(1.1, 0);
  await club.game('free');
  await club.script(`umpire: /deck use deck:big\n${'bob: /deck draw deck:big\n'.repeat(17)}`);
  expect(await used('umpire')).toBeGreaterThan(2 * text);
  expect(await used('bob')).toBeLessThan(text);
  await club.script('carol: /library remove kind:deck name:big\ncarol: press Remove it');
  expect(await used('carol')).toBe(0);
});

test('an ordinary order is one write, which seldom holds any accounts', async () => {
  const writes = [];
  const wrapAdapter = (adapter) => ({ ...adapter, setMany: (rows) => writes.push(rows) && adapter.setMany(rows) });
  const club = await clubWith({}, { wrapAdapter });
  await club.game('free');
  writes.length = 0;
  await club.script('alice: /roll dice:d6\n'.repeat(30));
  const holding = (kind) => writes.filter((rows) => rows.some(({ key }) => key.startsWith(kind)));
  expect(holding('game:')).toEqual(expect.arrayContaining(holding('account:')));
  expect(holding('account:').length).toBeLessThan(3);
});
