import { MessageFlags } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';

const isPrivate = ({ messages }) => messages.every(({ body }) => body.flags & MessageFlags.Ephemeral);

async function playing() {
  const club = await Club.open();
  await club.game('free');
  return club;
}

test('a question is private and leaves the game as it was, and its buttons roll', async () => {
  const club = await playing();
  const before = structuredClone((await club.head()).game);
  const asked = await club.run('alice', '/roll dice:5d6 km3');
  expect(asked.text).toContain('What did you mean by “km3”?');
  expect(isPrivate(asked)).toBe(true);
  expect((await club.head()).game).toEqual(before);

  const message = asked.messages[0];
  const likeliest = await club.press('alice', 0, { message });
  expect(likeliest.text).toContain('Read as 5d6, keeping the highest 3');
  expect(isPrivate(likeliest)).toBe(false);
  expect((await club.press('alice', 2, { message })).text).toMatch(/\d+ · km3/);
});

test.each([0, 1, 2])('button %i keeps a roll secret', async (button) => {
  const club = await playing();
  const asked = await club.run('alice', '/roll dice:5d6+777 km3 secret:true');
  const rolled = await club.press('alice', button, { message: asked.messages[0] });
  expect(rolled.text).toContain('777');
  const log = (await club.run('bob', '/game log')).text;
  expect(log).toContain('rolls in secret');
  expect(log).not.toContain('777');
});

test('/odds asks too, and answers with odds', async () => {
  const club = await Club.open();
  const asked = await club.run('alice', '/odds dice:2d6 vs Ld 8');
  expect((await club.press('alice', 0, { message: asked.messages[0] })).text).toContain('72.2% chance of success');
});

test('options typed inside the dice do what was meant', async () => {
  const club = await playing();
  const odds = await club.run('alice', '/roll dice:10d6 4+ odds:true');
  expect(odds.text).toContain('Average 5.0 hits');
  expect(isPrivate(odds)).toBe(true);

  const secret = await club.run('alice', '/roll dice:d6+777 Secret: True');
  expect(secret.text).toContain('Read as 1d6 + 777');
  expect(isPrivate({ messages: [secret.messages[0]] })).toBe(true);
  const log = (await club.run('bob', '/game log')).text;
  expect(log).toContain('rolls in secret');
  expect(log).not.toMatch(/777|10d6/);
});
