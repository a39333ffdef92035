import { expect, onTestFinished, test, vi } from 'vitest';
import { startBot } from '../../bin/bot.ts';
import { makeLogger } from '../../bin/logger.ts';
import { readSettings } from '../../bin/settings.ts';
import { deal } from '../../commands/deck/pile.ts';
import { inServer } from '../../src/discord/command.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';
import { CARD, DEAL, dealtTable, expectDeals } from './rig.ts';

test('an error in a command is answered privately, harms nothing, and is logged without secrets', async () => {
  const { club, discord } = await dealtTable();
  await club.stop();
  const lines = [];
  const settings = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, DATABASE_URL: club.database };
  const log = await makeLogger('trace', { write: (line) => lines.push(line) });
  club.bot = await startBot(readSettings(settings), { log, clock: club.clock, onLost: expect.unreachable });
  await discord.ready();
  const before = await club.head();

  // The deal is worked out in full before the bug strikes, and the error carries the whole game.
  const bug = vi.spyOn(deal, 'run').mockImplementationOnce((call) =>
    call.games.change(inServer(call), async (session, desk) => {
      await deal.change(call.order.input, session, desk, call);
      throw Object.assign(new TypeError('A bug'), { game: session.game });
    }),
  );
  onTestFinished(() => bug.mockRestore());
  const failed = await club.run('umpire', DEAL);
  expect([failed.private, failed.text]).toEqual([true, expect.stringContaining('nothing was changed')]);
  expect(failed.text).not.toContain('A bug');
  expect(await club.head()).toEqual(before);

  // Discord's own errors carry the request, with its token and the card.
  discord.fail({ match: /^POST \/webhooks/, status: 400, code: 50035 });
  discord.fail({ match: /^POST \/channels/, status: 500, times: 4 });
  const dealt = await club.run('umpire', DEAL);
  await club.pass(60_000);
  await expectDeals(club, 1);

  const logged = lines.map((line) => JSON.parse(line)).filter(({ err }) => err);
  expect(logged[0]).toMatchObject({ level: 50, command: 'deck deal', err: { message: 'A bug' } });
  expect(logged).toHaveLength(3);
  const { open, secret } = before.game.dice;
  for (const hidden of [discord.token, failed.interaction.token, dealt.interaction.token, open.key, secret.key, CARD])
    expect(lines.join()).not.toContain(hidden);
});

test('a fault in drawing the map does not hide a move that was made', async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join');
  const bug = vi.spyOn(ruleSets.find(({ name }) => name === 'tgw').map, 'scene').mockImplementation(() => {
    throw new TypeError('A bug');
  });
  onTestFinished(() => bug.mockRestore());
  const answer = await club.run('alice', '/game start');
  expect([answer.private, answer.text]).toEqual([false, expect.stringContaining('begins')]);
  expect((await club.head()).outbox).toEqual([]);
  expect(club.errors.splice(0)).toEqual([expect.stringContaining('map could not be made')]);
});
