import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';

test('/help, one form and Start begin any scenario against a bot', async () => {
  const club = await Club.open();
  await club.run('alice', '/help');
  const { options } = (await club.press('alice', 'Play against a bot')).modal.components[0].component;
  expect(options.length).toBeGreaterThanOrEqual(11);
  for (const [index, { value }] of options.entries()) {
    const channel = `game-${index}`;
    await club.run('alice', '/help', { channel });
    await club.press('alice', 'Play against a bot', { channel });
    await club.submit('alice', { scenario: value });
    await club.press('alice', 'Start', { channel });
    const { status, seats } = (await club.head(channel)).game;
    expect(status, value).toBe('playing');
    expect(
      seats.map(({ holders, bot }) => (bot ? 'bot' : (holders[0] ?? null))),
      value,
    ).toEqual([club.discord.userId('alice'), 'bot']);
  }
});

test('the battle report opens with the result and the date, and ends with the set-up', async () => {
  const club = await Club.open();
  await club.script('alice: /help\nalice: press Play against a bot');
  await club.submit('alice', { scenario: 'Dawn patrol', side: 'second' });
  const { messages } = await club.script(`
    alice: press Start
    alice: /game concede
    alice: press Concede
    alice: /game export`);
  const page = Buffer.from(
    messages.flatMap(({ files }) => files).find(({ name }) => name.endsWith('.html')).bytes,
  ).toString();
  const date = new Date(club.clock.now()).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  const places = ['British won', date, '<h2>Turn 1', 'How the game was set up', 'hashes', 'come by DM'].map((words) =>
    page.indexOf(words),
  );
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((one, other) => one - other));
});

test('a channel that has a game says so in place of the form', async () => {
  const club = await Club.open();
  await club.run('alice', '/help');
  await club.run('bob', '/game new rules:awi');
  const { modal, text } = await club.press('alice', 'Play against a bot');
  expect(modal).toBeFalsy();
  expect(text).toContain('already has a game');
});

test('a game without cards does not speak of them', async () => {
  const club = await Club.open();
  await club.script('alice: /help\nalice: press Play against a bot');
  await club.submit('alice', { scenario: 'Skirmish' });
  const text = club.discord
    .channelMessages()
    .map((message) => message.text)
    .join();
  expect(text).toContain('Secrets come by DM');
  expect(text).not.toContain('cards');
});
