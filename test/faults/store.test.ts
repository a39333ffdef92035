import { expect, test } from 'vitest';
import { CARD, DEAL, dealt, dealtTable, expectDeals, saying } from './rig.ts';

const MINUTE = 60_000;

/** Ways for the database to fail from one call on. Each is given how many calls have come since. */
const FAILURES = {
  'before it lands': (since, perform) => (since === 0 ? fail() : perform()),
  'after it lands': (since, perform) => (since === 0 ? perform().then(fail) : perform()),
  'before it lands, and staying down': () => fail(),
  'after it lands, and staying down': (since, perform) => (since === 0 ? perform().then(fail) : fail()),
};

const fail = () => Promise.reject(new Error('The disk is on fire'));

/** Fails the first call that `act` causes, then the second, and so on, from cold caches. Counts them. */
async function failingInTurn({ club, meddler }, failure, act, check) {
  for (let target = 0; ; target++) {
    club.bot.games.gameStore.dropCaches();
    let calls = 0;
    meddler.intercept = (_, perform) => (calls++ < target ? perform() : failure(calls - 1 - target, perform));
    const answer = await act(target);
    meddler.intercept = undefined;
    const struck = calls > target;
    await club.pass(MINUTE);
    expect(answer.text).not.toMatch(/no game|did not respond/i);
    await check(answer, target);
    for (const line of club.errors.splice(0)) expect(line).toMatch(/on fire/);
    if (!struck) return target;
  }
}

/** What the user was told must be true. */
function expectTruth(answer, applied) {
  if (/did not answer/.test(answer.text)) expect(answer.private).toBe(true);
  else expect(applied, answer.text).toBe(!/nothing was changed/.test(answer.text));
}

test.each(Object.keys(FAILURES))('a deal is all or nothing with each read and write failing %s', async (name) => {
  const table = await dealtTable();
  const { club } = table;
  let before = await club.head();
  let deals = 0;
  const calls = await failingInTurn(
    table,
    FAILURES[name],
    () => club.run('umpire', DEAL),
    async (answer) => {
      club.bot.games.gameStore.dropCaches();
      const head = await club.head();
      const applied = (await dealt(club)) > deals;
      expectTruth(answer, applied);
      if (applied) deals++;
      else expect(head).toEqual(before);
      await expectDeals(club, deals);
      before = head;
    },
  );
  // The channel, the game, the commit, the player's settings and the receipt.
  expect(calls).toBeGreaterThanOrEqual(5);
});

test.each(Object.keys(FAILURES))('a new game is whole or absent with each call failing %s', async (name) => {
  const table = await dealtTable();
  const { club, discord } = table;
  const place = (target) => ({ channel: `new${target}` });
  const calls = await failingInTurn(
    table,
    FAILURES[name],
    (target) => club.run('carol', '/game new rules:free', place(target)),
    async (answer, target) => {
      const made = (await club.head(place(target).channel)) !== undefined;
      expectTruth(answer, made);
      expect(saying(discord.channelMessages(place(target).channel), 'New game')).toHaveLength(Number(made));
      await club.script(made ? 'bob: /game join' : 'bob: /game new rules:free', place(target));
    },
  );
  expect(calls).toBeGreaterThanOrEqual(6);
});

test.each(Object.keys(FAILURES))('a failed read never lets a new game replace a running one: %s', async (name) => {
  const table = await dealtTable();
  const { club } = table;
  const before = await club.head();
  const replace = () => club.run('bob', '/game new rules:tgw');
  const check = async () => expect(await club.head()).toEqual(before);
  expect(await failingInTurn(table, FAILURES[name], replace, check)).toBeGreaterThanOrEqual(2);
});

test('a setting that was saved despite an error is not reported as unchanged', async () => {
  const { club, meddler, discord } = await dealtTable();
  meddler.intercept = (kind, perform) => (kind === 'write' ? perform().then(fail) : perform());
  await club.script('alice: /me dms on:false');
  expect((await club.bot.games.members.read(discord.guildId(), discord.userId('alice'))).dms).toBe(false);
});

test.each([
  ['corrupt', (text) => text.slice(0, -40), /is damaged/],
  ['newer', (text) => text.replace(/"format":\d+/, '"format":999'), /newer Tallyho/],
])('a %s record stops only its own game, and is left as it is', async (_, spoil, why) => {
  const { club, meddler } = await dealtTable();
  await club.game('free', { channel: 'other' });
  const key = `game:${(await club.head()).id}`;
  const whole = await meddler.adapter.get(key);
  await meddler.adapter.setMany([{ key, value: spoil(whole) }]);
  await club.restart();

  for (const line of [DEAL, '/game status', '/game new rules:free', '/game end', '/roll dice:d6']) {
    const answer = await club.run('umpire', line);
    expect([answer.private, answer.text], line).toEqual([true, expect.stringMatching(why)]);
  }
  await club.script('alice: /roll dice:d6\nalice: /game list', { channel: 'other' });
  await club.pass(60 * MINUTE);
  expect(await meddler.adapter.get(key)).toBe(spoil(whole));
  expect(club.errors.splice(0).join()).not.toContain(CARD);

  await meddler.adapter.setMany([{ key, value: whole }]);
  await club.run('umpire', DEAL);
  await expectDeals(club, 1);
});

test('an answer whose long button cannot be stored is replaced by a private note', async () => {
  const { club, meddler } = await dealtTable();
  meddler.intercept = (_, perform, key) => (key.startsWith('button:') ? fail() : perform());
  const answer = await club.run('alice', `/odds dice:${Array(40).fill('d2').join('+')}`);
  expect([answer.private, answer.text]).toEqual([true, expect.stringContaining('could not be shown')]);
});
