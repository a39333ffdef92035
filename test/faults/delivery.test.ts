import { expect, test } from 'vitest';
import { MOST_OWED } from '../../src/games/delivery/outbox.ts';
import { eventually } from '../store/rig.ts';
import { CARD, DEAL, dealt, dealtTable, expectDeals, saying } from './rig.ts';

const MINUTE = 60_000;
const CALLBACK = /\/callback$/;
const POST = /^POST \/channels\//;

test('a deal is made, shown and sent once, whatever becomes of each request', async () => {
  const { club, discord } = await dealtTable();
  const mishaps = [
    [{ match: /@me\/channels/, status: 400, code: 40003 }],
    [{ match: CALLBACK, status: 429 }],
    [{ match: POST, status: 429, times: 3 }],
    [{ match: /^POST \/webhooks/, status: 429 }],
    [{ match: CALLBACK, status: 502 }],
    [{ match: CALLBACK, status: 502, afterAccepting: true }],
    [{ match: POST, status: 500, afterAccepting: true }],
    // More than the library's own retries, so that the outbox has to try again.
    [{ match: POST, status: 500, afterAccepting: true, times: 6 }],
    [{ match: POST, status: 503, times: 9 }],
    [{ match: CALLBACK, status: 503, times: 4 }],
    [{ match: /^POST \/webhooks/, status: 401, code: 50027 }],
    [
      { match: CALLBACK, status: 404, code: 10062 },
      { match: POST, status: 500, afterAccepting: true, times: 2 },
    ],
  ];
  for (const [index, together] of mishaps.entries()) {
    const before = discord.requests.length;
    for (const mishap of together) discord.fail(mishap);
    await club.run('umpire', DEAL);
    await club.pass(MINUTE);
    const statuses = discord.requests.slice(before).map(({ status }) => status);
    expect(statuses).toEqual(expect.arrayContaining(together.map(({ status }) => status)));
    await expectDeals(club, index + 1);
  }
});

test('a letter that failed after Discord took it is not doubled when another joins it', async () => {
  const { club, discord } = await dealtTable();
  const mend = discord.fail({ match: POST, status: 500, afterAccepting: true, times: Infinity });
  await club.run('umpire', DEAL);
  await club.run('umpire', DEAL);
  await club.run('umpire', DEAL);
  mend();
  await club.pass(MINUTE);
  await expectDeals(club, 3);
});

test('a move whose token has expired is shown to the table, and the dead token is not used again', async () => {
  const { club, discord } = await dealtTable();
  discord.expireNextInteraction();
  const answer = await club.run('umpire', DEAL);
  expect(answer.failed).toBe(true);
  await expectDeals(club, 1);
  expect(discord.requests.filter(({ request }) => request.includes(answer.interaction.token))).toHaveLength(1);
});

test('when Discord will not take an answer, the caller is told not to repeat the move', async () => {
  const { club, discord } = await dealtTable();
  discord.fail({ match: CALLBACK, status: 400, code: 200000 });
  await club.run('alice', '/roll dice:d6');
  expect(
    discord
      .seenBy('alice')
      .filter(({ where }) => where === 'private')
      .at(-1).text,
  ).toContain('Do not repeat it');
  expect(saying(discord.channelMessages(), 'Roll 1')).toHaveLength(1);
});

test('after a gateway drop, missed commands are played once, and replayed ones not again', async () => {
  const { club, discord } = await dealtTable();
  const first = await club.run('umpire', DEAL);
  const quick = await club.run('carol', '/roll dice:d6');
  discord.dropGateway();
  await Promise.all([club.run('umpire', DEAL), club.run('umpire', DEAL)]);
  expect(discord.counts).toMatchObject({ identifies: 1, resumes: 1 });
  discord.redeliver(first);
  discord.redeliver(quick);
  await club.run('bob', '/hand');
  expect(discord.requests.filter(({ request }) => request.includes(quick.interaction.token))).toHaveLength(1);
  await expectDeals(club, 3);

  await club.restart();
  discord.redeliver(first);
  await club.run('umpire', DEAL);
  await expectDeals(club, 4);
});

test('a slow command is played, however many later ones overtake it', async () => {
  const { club } = await dealtTable();
  const { games } = club.bot;
  const { head } = await games.latest(club.discord.channelId());
  const slow = { ...head, id: String(BigInt(head.seen.newest) + 1n), user: club.discord.userId('umpire'), lacks: [] };
  for (let count = 0; count < 70; count++) await club.run('alice', '/roll dice:d6');
  const reply = await games.change(slow, (session) => session.tell('everyone', { headline: 'Late, but played' }));
  reply.settle(false);
  expect((await club.run('alice', '/game log')).text).toContain('Late, but played');
});

test('when a session cannot be resumed, the bot is unhealthy until it has logged in again', async () => {
  const { club, discord } = await dealtTable();
  discord.dropGateway({ resumable: false });
  await eventually(async () => expect(await club.bot.health()).toEqual({ discord: false, database: true }));
  await eventually(async () => expect(await club.bot.health()).toEqual({ discord: true, database: true }));
  await club.run('umpire', DEAL);
  await expectDeals(club, 1);
  expect(discord.counts.identifies).toBe(2);
});

test('slow commands are deferred, and no card or refusal comes out in public', async () => {
  const { club, discord, meddler } = await dealtTable();
  const before = discord.requests.length;
  const held = meddler.holdNextWrite();
  const deal = club.run('umpire', DEAL);
  await held.reached;
  const rest = [
    club.run('alice', '/deck deal deck:Missing to:bob'),
    club.run('alice', '/roll dice:d6+777 secret:true'),
    club.run('umpire', DEAL),
  ];
  await eventually(() => expect(club.clock.dueIn(1500)).toBe(4));
  await club.clock.pass(1500);
  await eventually(() => expect(discord.requests.slice(before)).toHaveLength(4));
  // One of the deals finds its token dead by the time that it can answer.
  discord.fail({ match: /^PATCH /, status: 401, code: 50027 });
  held.release();
  const [, refusal, secret] = await Promise.all([deal, ...rest]);
  expect([refusal.private, refusal.text]).toEqual([true, expect.stringMatching(/^Not done/)]);
  expect([secret.private, secret.text]).toEqual([true, expect.stringContaining('777')]);
  expect(discord.everShownTo('bob')).not.toMatch(/Not done|\+ ?777/);
  await expectDeals(club, 2);
});

test('without permission to post, play goes on, and what was held back arrives once it is given', async () => {
  const { club, discord } = await dealtTable();
  discord.setChannel('table', { denied: ['SendMessages'] });
  discord.failNextCallback();
  await club.run('umpire', DEAL);
  expect(saying(discord.dmsOf('alice'), CARD)).toHaveLength(1);
  expect((await club.run('umpire', DEAL)).text).toContain('deals 1 card');
  await club.pass(24 * 60 * MINUTE);
  // Discord bans an address that is refused too often.
  expect(discord.requests.filter(({ status }) => status === 403).length).toBeLessThan(50);
  discord.setChannel('table', { denied: [] });
  await club.pass(60 * MINUTE);
  await expectDeals(club, 2);

  discord.setChannel('bare', { denied: ['SendMessages', 'AttachFiles'] });
  const answer = await club.run('bob', '/game new rules:free', { channel: 'bare' });
  expect(answer.text).toContain('lacks Send Messages and Attach Files');
});

test('an outbox that overflows stays bounded, points to the hand, and loses no card', async () => {
  const { club, discord } = await dealtTable();
  const deals = MOST_OWED + 10;
  const mend = discord.fail({ match: /@me\/channels/, status: 400, code: 40003, times: Infinity });
  await Promise.all(Array.from({ length: deals }, () => discord.run('umpire', DEAL)));
  await club.run('umpire', DEAL);
  expect((await club.head()).outbox.length).toBeLessThanOrEqual(MOST_OWED);
  mend();
  await club.pass(60 * MINUTE);
  expect(saying(discord.dmsOf('alice'), 'Nothing is lost: see')).toHaveLength(1);
  expect((await club.run('alice', '/hand')).text).toContain(`${deals + 1} cards`);
  expect((await club.head()).outbox).toEqual([]);
  expect(discord.everShownTo('bob')).not.toContain(CARD);
});

test('an unsent card is sent after a restart, once', async () => {
  const { club, discord } = await dealtTable();
  const mend = discord.fail({ match: POST, status: 503, times: Infinity });
  await club.run('umpire', DEAL);
  await club.stop();
  expect(discord.dmsOf('alice')).toEqual([]);
  mend();
  await club.start();
  await expectDeals(club, 1);
  await club.pass(10 * MINUTE);
  await club.restart();
  await expectDeals(club, 1);
});

test('with DMs closed the card is held, its player is told once, and the DM is not tried again', async () => {
  const { club, discord } = await dealtTable();
  discord.setDms('alice', 'closed');
  await club.run('umpire', DEAL);
  await club.pass(60 * MINUTE);
  await club.restart();
  expect(saying(discord.channelMessages(), 'could not be delivered').map(({ pinged }) => pinged)).toEqual([['alice']]);
  expect(discord.requests.filter(({ code }) => code === 50007)).toHaveLength(1);
  expect((await club.press('alice', 'Show my hand')).text).toContain(CARD);
  await club.press('bob', 'Show my hand');
  expect(discord.everShownTo('bob')).not.toContain(CARD);
  expect(await dealt(club)).toBe(1);
});

test('a double click acts once, and a stale button not at all, even after a restart', async () => {
  const { club, discord } = await dealtTable();
  await club.script('umpire: /game options option:turn-order value:true');
  const twice = (label) => {
    const message = discord.seenBy('alice').findLast(({ buttons }) => buttons.includes(label));
    return () => club.press('alice', label, { message });
  };
  const endTurn = twice('End Red’s turn');
  await club.run('alice', '/odds dice:d6');
  const roll = twice('Roll it');
  const answers = await Promise.all([roll(), roll(), endTurn(), endTurn()]);
  expect(answers.map((answer) => answer.private)).toEqual([false, true, false, true]);
  await club.script('bob: /game done');
  await club.restart();
  const before = await club.head();
  expect((await endTurn()).text).toMatch(/out of date/);
  expect((await roll()).text).toMatch(/has been used/);
  expect(await club.head()).toEqual(before);
  expect([before.game.dice.open.rolled, before.game.board.turn]).toEqual([1, 2]);
});

test('after a restart, one game’s slow post does not hold up another game’s', async () => {
  const { club, discord } = await dealtTable();
  await club.game('free', { channel: 'annex' });
  const mend = discord.fail({ match: POST, status: 403, code: 50013, times: Infinity });
  for (const channel of ['table', 'annex']) {
    discord.expireNextInteraction();
    await club.run('alice', '/roll dice:d6', { channel });
  }
  await club.stop();
  mend();
  const order = [];
  discord.watch(({ channel }) => order.push(channel));
  discord.fail({ match: new RegExp(`^POST /channels/${discord.channelId()}/`), status: 429, retryAfter: 1 });
  await club.start();
  expect(order).toEqual(['annex', 'table']);
});
