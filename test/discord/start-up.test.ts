import { REST } from '@discordjs/rest';
import { expect, test } from 'vitest';
import { readSettings } from '../../bin/settings.ts';
import { commandGroups } from '../../commands/index.ts';
import { loginDelay } from '../../src/discord/logins.ts';
import { commandNodes, registerIfChanged } from '../../src/discord/registration.ts';
import { Club } from '../support/club.ts';

const DAY = 86_400_000;

test('commands are registered only when they have changed', async () => {
  const club = await Club.open();
  const { discord } = club;
  await club.restart();
  expect(discord.counts.registrations).toBe(1);

  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  const register = (groups) => registerIfChanged(rest, discord.applicationId, groups);
  const [first, ...others] = commandGroups;
  expect(await register(commandGroups.toReversed())).toBe(false);
  for (const changed of [{ description: 'Other words' }, { anywhere: false }, { commands: [] }]) {
    expect(await register([{ ...first, ...changed }, ...others])).toBe(true);
    expect(await register(commandGroups)).toBe(true);
  }
});

test('every command is within Discord’s limits', () => {
  function sizeOf({ name, description, options = [], choices = [], autocomplete, max_length = 1 }, path) {
    const where = `${path} ${name}`;
    const required = options.map((option) => option.required === true);
    expect(name, where).toMatch(/^[-_a-z0-9]{1,32}$/);
    expect(description, where).toMatch(/^.{1,100}$/);
    expect(Math.max(options.length, choices.length), where).toBeLessThanOrEqual(25);
    expect(new Set(options.map((option) => option.name)).size, where).toBe(options.length);
    expect(required, where).toEqual(required.toSorted().reverse());
    expect(Boolean(autocomplete) && choices.length > 0, where).toBe(false);
    expect(max_length, where).toBeLessThanOrEqual(6000);
    const own = [name, description, ...choices.flatMap((choice) => [choice.name, choice.value])].join('').length;
    return options.reduce((size, option) => size + sizeOf(option, where), own);
  }
  const nodes = commandNodes(commandGroups);
  expect(nodes.length).toBeLessThanOrEqual(100);
  for (const node of nodes) expect(sizeOf(node, ''), node.name).toBeLessThanOrEqual(8000);
});

test.each([1, 16])('a bot of %i shards that crashes all day never uses up its logins', (shards) => {
  let remaining = 1000;
  expect(loginDelay({ total: 1000, remaining, reset_after: DAY }, shards)).toBe(0);
  for (let time = 0; ; time += 1000) {
    time += loginDelay({ total: 1000, remaining, reset_after: DAY - time }, shards);
    if (time >= DAY) break;
    remaining -= shards;
  }
  expect(remaining).toBeGreaterThan(0);
  expect(remaining).toBeLessThan(500);
});

test.each([
  ['DISCORD_TOKEN', 'two words'],
  ['DISCORD_API_URL', 'ftp://127.0.0.1'],
  ['SHARD_COUNT', '0'],
  ['SHARD_IDS', 'one'],
  ['HEALTH_PORT', '70000'],
  ['LOG_LEVEL', 'loud'],
])('a bad %s is named', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must `));
});

test('a blank setting is its default, and the health port is off', () => {
  expect(readSettings({ HEALTH_PORT: '', DATABASE_URL: ' ' })).toEqual(readSettings({}));
  expect(readSettings({}).HEALTH_PORT).toBeUndefined();
});
