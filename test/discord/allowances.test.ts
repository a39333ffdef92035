import { expect, onTestFinished, test, vi } from 'vitest';
import { odds } from '../../commands/roll.ts';
import { Allowances } from '../../src/discord/allowances.ts';
import { privately } from '../../src/discord/command.ts';
import { Club } from '../support/club.ts';

/** A game in which each /odds takes a second, or as told, by the club's clock. */
async function slowOdds(cost = 1000) {
  const club = await Club.open();
  await club.game('free');
  const spy = vi.spyOn(odds, 'run').mockImplementation(async () => {
    club.clock.time += cost;
    return privately({ headline: 'Worked out' });
  });
  onTestFinished(() => spy.mockRestore());
  return club;
}

test('a user who waits for each answer is charged too', async () => {
  const club = await slowOdds();
  // Each second of work adds four of debt while one passes, and forty may be owed.
  for (let count = 0; count < 14; count++) expect((await club.run('alice', '/odds dice:d6')).text).toBe('Worked out');
  expect((await club.run('alice', '/odds dice:d6')).text).toContain('others need a turn');
});

test('a user who takes a quarter of the time is never refused', async () => {
  const club = await slowOdds();
  for (let count = 0; count < 30; count++) {
    expect((await club.run('alice', '/odds dice:d6')).text).toBe('Worked out');
    club.clock.time += 3000;
  }
});

test('a user who waits for each quick answer is never refused', async () => {
  const club = await slowOdds(250);
  for (let count = 0; count < 60; count++) expect((await club.run('alice', '/odds dice:d6')).text).toBe('Worked out');
});

test('a flood is cut short privately and before any die, lets others in, and is forgiven', async () => {
  const club = await slowOdds();
  const flood = Array.from({ length: 40 }, () => club.discord.run('alice', '/odds dice:d6'));
  const other = club.discord.run('bob', '/odds dice:d6');
  const answers = await Promise.all(flood);
  // The stand-in keeps the flood's three seconds too, so what was worked out is counted here.
  const users = odds.run.mock.calls.map(([{ user }]) => user);
  expect(users.indexOf(club.discord.userId('bob'))).toBeLessThan(3);
  expect(users.length).toBeGreaterThan(10);
  expect(users.length).toBeLessThan(20);
  await other;
  expect(answers.every((answer) => answer.failed || answer.private)).toBe(true);

  const refused = await club.run('alice', '/roll dice:d6');
  expect([refused.private, refused.text]).toEqual([true, expect.stringContaining('others need a turn')]);
  expect((await club.head()).game.dice.open.rolled).toBe(0);
  await club.script('bob: /roll dice:d6');
  await club.pass(10_000);
  await club.script('alice: /roll dice:d6');
});

test('a burst of requests that cost nothing is answered in full', async () => {
  const club = await Club.open();
  const answers = await Promise.all(Array.from({ length: 60 }, () => club.discord.run('alice', '/odds dice:d6')));
  expect(answers.filter(({ text }) => text.startsWith('Average 3.5'))).toHaveLength(60);
});

test('nobody is charged for a rush in which they only waited their turn', async () => {
  let time = 0;
  const allowances = new Allowances({ now: () => time });
  const users = Array.from({ length: 100 }, (_, number) => `user${number}`);
  for (let round = 0; round < 20; round++) {
    // A hundred maps of 20 ms each.
    const drawn = Promise.resolve().then(() => {
      time += 2000;
    });
    await Promise.all(users.map((user) => allowances.spend(user, () => drawn)));
  }
  for (const user of users) expect(() => allowances.refuseIfSpent(user)).not.toThrow();
});
