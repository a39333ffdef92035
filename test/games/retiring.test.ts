import { REST } from '@discordjs/rest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MOST_PAST } from '../../src/games/delivery/retiring.ts';
import { Club } from '../support/club.ts';

const MINUTE = 60_000;
const BY_CHANNEL = /^PATCH \/channels\//;
const PLAYERS = ['alice', 'bob'];

/** Each `/game done` begins a go. */
async function table() {
  const club = await Club.open();
  await club.game('free');
  await club.script('umpire: /game options option:turn-order value:true');
  const live = () => club.discord.channelMessages().filter(({ buttons }) => buttons.some((it) => /^End /.test(it)));
  return { club, discord: club.discord, live };
}

/** No edit reaches Discord until the function that this returns is called. */
function holdEdits() {
  const { patch } = REST.prototype;
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const spy = vi.spyOn(REST.prototype, 'patch').mockImplementation(async function (...request) {
    await held;
    return patch.apply(this, request);
  });
  onTestFinished(() => {
    release();
    spy.mockRestore();
  });
  return release;
}

test('no answer waits for old buttons to go, and only so many messages wait to lose them', async () => {
  const { club, discord, live } = await table();
  const release = holdEdits();
  const goes = MOST_PAST + 4;
  for (let go = 0; go < goes; go++)
    expect((await discord.run(PLAYERS[go % 2], '/game done')).messages[0].pinged).toEqual([PLAYERS[(go + 1) % 2]]);
  expect(live()).toHaveLength(goes + 1);
  expect((await club.head()).past).toHaveLength(MOST_PAST);
  release();
  await club.bot.idle();
  // The first was in hand, so three were given up, and the newest is live.
  expect(live()).toHaveLength(4);
  expect((await club.head()).past).toBeUndefined();
  expect((await club.press('bob', 'End Blue’s turn', { message: live()[0] })).text).toContain('out of date');
});

test.each([
  ['an outage', { status: 503 }],
  ['a loss of access', { status: 403, code: 50001 }],
])('old buttons go after %s', async (_, mishap) => {
  const { club, discord, live } = await table();
  const mend = discord.fail({ match: /^PATCH /, ...mishap, times: Infinity });
  await club.script('alice: /game done\nbob: /game done');
  await club.pass(10 * MINUTE);
  expect(live()).toHaveLength(3);
  mend();
  await club.pass(20 * MINUTE);
  expect(live()).toHaveLength(1);
});

test('old buttons go after a restart, though the game has ended', async () => {
  const { club, discord, live } = await table();
  const mend = discord.fail({ match: /^PATCH /, status: 503, times: Infinity });
  await club.script('alice: /game done\numpire: /game end\numpire: press End');
  await club.stop();
  expect(live()).toHaveLength(2);
  mend();
  await club.start();
  expect(live()).toEqual([]);
  expect(await club.bot.games.gameStore.index.games(discord.guildId())).toEqual([]);
});

test('a reply is edited by its token while that lasts, outside the global limit', async () => {
  const { club, discord, live } = await table();
  const counted = () => discord.requests.filter(({ request }) => BY_CHANNEL.test(request)).length;
  await club.script('alice: /game done');
  const before = counted();
  await club.script('bob: /unit add name:Pup\nbob: press End Blue’s turn\nalice: /game done');
  expect([counted(), live().length]).toEqual([before, 1]);

  await club.pass(16 * MINUTE);
  await club.script('bob: /game done');
  expect([counted(), live().length]).toEqual([before + 1, 1]);
  expect(discord.requests.filter(({ status }) => status >= 400)).toEqual([]);

  discord.fail({ match: /^PATCH \/webhooks/, status: 401, code: 50027 });
  await club.script('alice: /game done');
  expect([counted(), live().length]).toEqual([before + 2, 1]);
});
