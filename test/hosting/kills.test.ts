import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../src/dice/random.ts';
import { eventually, sqliteUrl } from '../store/rig.ts';
import { skipPostgres, startPostgres } from '../support/postgres.ts';
import { markedRoll, marksIn, openDiscord, say, serve, startGame, storedGame } from './rig.ts';

/** For the full test: KILLS=200 npx vitest run test/hosting/kills */
const KILLS = Number(process.env.KILLS ?? 3);
/** Slow posts leave each life less time to catch up. */
const POST_MS = Number(process.env.POST_MS ?? 0);
const CHANNELS = ['north', 'south', 'east'];
const cardsIn = (messages) => new Set(messages.flatMap(({ text }) => text.match(/Card\d+/g) ?? []));

/** A game that waits on a turn, so that each move edits its live message. */
const GO = { channel: 'west' };
const namesIn = (text) => text.match(/Scout\d+/g) ?? [];

/** Players who keep every game busy, and note what they were told. */
function crowd(discord) {
  const tables = CHANNELS.map((channel) => ({ channel, answered: [], last: undefined }));
  let marks = 0;
  let round;
  async function roll(table, user, own) {
    while (round === own) {
      const mark = ++marks;
      const answer = await discord.run(user, markedRoll(mark), { channel: table.channel });
      if (answer.failed) return;
      expect(marksIn(answer.text)).toEqual([mark]);
      table.answered.push(mark);
      table.last = answer;
      own.answers++;
    }
  }
  const renamed = [];
  async function rename(own) {
    while (round === own) {
      const name = `Scout${++marks}`;
      if ((await discord.run('alice', `/unit rename unit:Scout name:${name}`, GO)).failed) return;
      renamed.push(name);
    }
  }
  return {
    tables,
    renamed,
    begin() {
      round = { answers: 0 };
      for (const table of tables) for (const user of ['alice', 'bob', 'umpire']) void roll(table, user, round);
      void rename(round);
      return round;
    },
    end() {
      round = undefined;
    },
  };
}

async function survivesKills(database) {
  const discord = await openDiscord({ postMs: POST_MS });
  const random = seededRandom(KILLS);
  const players = crowd(discord);
  let bot = await serve(discord, { DATABASE_URL: database });
  const cards = Array.from({ length: Math.min(KILLS, 500) }, (_, card) => `Card${card}`).join('; ');
  for (const channel of CHANNELS) await startGame(discord, { channel }, cards);
  for (const line of ['/game new rules:tgw', '/game join', '/tgw add name:Scout', '/game start'])
    await say(discord, 'alice', line, GO);
  await say(discord, 'alice', '/game options option:turn-order value:true', GO);

  for (let kill = 0; kill < KILLS; kill++) {
    const round = players.begin();
    await eventually(() => expect(round.answers).toBeGreaterThan(0));
    await sleep(random(100));
    void discord.run('umpire', '/deck deal deck:Fate to:alice', { channel: 'north' });
    await sleep(random(40));
    players.end();
    await bot.stop('SIGKILL');
    expect(bot.stdout).not.toContain('"level":50');
    // PostgreSQL frees the lock a moment after the process has gone.
    for (let tries = 1; ; tries++) {
      try {
        bot = await serve(discord, { DATABASE_URL: database });
        break;
      } catch (error) {
        if (tries === 3 || !error.message.includes('Another copy')) throw error;
      }
    }
    for (const { last } of players.tables) if (last) discord.redeliver(last);
  }

  const hand = cardsIn([{ text: await say(discord, 'alice', '/hand', { channel: 'north' }) }]);
  await eventually(() => expect(cardsIn(discord.dmsOf('alice'))).toEqual(hand));
  for (const { channel } of players.tables) await say(discord, 'bob', '/game done', { channel });
  for (const name of ['Scout0', 'Scout00']) await say(discord, 'alice', `/unit rename unit:Scout name:${name}`, GO);
  await discord.quiet(500);
  expect(await bot.stop()).toBe(0);

  for (const { channel, answered } of players.tables) {
    const { head, marks } = await storedGame(database, discord.channelId(channel));
    const stored = new Set(marks);
    expect(
      answered.filter((mark) => !stored.has(mark)),
      'answered, but lost',
    ).toEqual([]);
    expect(marks, 'applied twice').toHaveLength(stored.size);
    expect(head.game.dice.open.rolled).toBe(marks.length);
    expect(head.outbox).toEqual([]);
    const shown = discord.channelMessages(channel);
    expect(new Set(shown.flatMap(({ text }) => marksIn(text))), 'the table sees just what was stored').toEqual(stored);
    expect(cardsIn(shown).size).toBe(0);
  }
  const { log } = await storedGame(database, discord.channelId(GO.channel));
  const names = new Set(namesIn(JSON.stringify(log)));
  const go = discord.channelMessages(GO.channel);
  expect(
    players.renamed.filter((name) => !names.has(name)),
    'answered, but lost',
  ).toEqual([]);
  expect(new Set(go.flatMap(({ text }) => namesIn(text))), 'the edited messages tell every step').toEqual(names);
  expect(go.at(-1).earlier.length + go.at(-2).earlier.length).toBeGreaterThan(0);
  const answers = players.tables.flatMap(({ answered }) => answered).length;
  expect(answers).toBeGreaterThanOrEqual(KILLS);
  if (process.env.KILLS) console.log(`${KILLS} kills: ${answers} answered rolls and ${hand.size} cards, all kept`);
}

const patience = { timeout: (KILLS + 4) * 60_000 };

test('SIGKILL under load loses no answered command and repeats none, on SQLite', patience, () =>
  survivesKills(sqliteUrl()),
);

test.skipIf(skipPostgres())('SIGKILL under load loses and repeats nothing on PostgreSQL', patience, async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.destroy());
  await survivesKills(await postgres.freshDatabase());
});
