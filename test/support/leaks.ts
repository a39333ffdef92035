import { hash } from 'node:crypto';
import { expect } from 'vitest';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from './club.ts';

/** Every command that can be typed, with its options. */
export function typedCommands(discord) {
  const under = (node, path) =>
    node.options?.some(({ type }) => type <= 2)
      ? node.options.flatMap((child) => under(child, `${path} ${child.name}`))
      : [{ path, options: node.options ?? [] }];
  return discord.commands.flatMap((command) => under(command, `/${command.name}`));
}

/** All that reached a user's screen, byte for byte. Messages in different places may arrive in either order. */
function screenOf({ discord }, user, messages = discord.seenBy(user)) {
  const version = ({ body, files }) => ({ body, files: files.map(({ name, bytes }) => [name, hash('sha1', bytes)]) });
  const shown = messages.map((message) => ({
    where: message.where,
    text: message.text,
    versions: [...message.earlier, message].map(version),
  }));
  return shown.toSorted((one, other) => one.where.localeCompare(other.where));
}

/** Each call of the result gives a function that shows a user what has changed on their screen since the last. */
function newsOf(club) {
  const { discord } = club;
  const changes = new Map();
  discord.watch((message, deleted) => changes.set(message.id, deleted && message));
  return () => {
    const ids = [...changes.keys()].sort();
    const gone = [...changes.values()].filter(Boolean);
    changes.clear();
    return (user) => ({
      shown: screenOf(
        club,
        user,
        ids.flatMap((id) => discord.messageFor(user, id) ?? []),
      ),
      deleted: screenOf(
        club,
        user,
        gone.filter(({ to = user }) => to === user),
      ),
    });
  };
}

/**
 * The quick form of the leak test. In one twin the lines that begin with `?` are given, and in the other their user
 * only looks at the game, so that Discord's ids are alike. Returns the twin in which they were given.
 */
export async function expectNoSign(lines, viewers) {
  const twins = [await Club.open(), await Club.open()];
  for (const [variant, club] of twins.entries())
    for (const line of lines.trim().split(/\n\s*/)) {
      const [, secret, user, order] = /^(\??)(\w+): (.*)$/.exec(line);
      if (user === 'hours') await club.pass(Number(order) * 60 * 60 * 1000);
      else await club.script(`${user}: ${secret && !variant ? '/game turn' : order}`);
    }
  for (const viewer of viewers) expect(screenOf(twins[1], viewer), viewer).toEqual(screenOf(twins[0], viewer));
  return twins[1];
}

/** These end the game or the viewer's part in it, so they are tried last. */
const LEAVES = / (end|leave|forget|concede|pause|bot|handover)$/;

/**
 * The leak test. `build(club, variant)` makes two games, variants 0 and 1, that differ only in what the `viewers` may
 * not know. Each viewer then tries every command, autocomplete and some of the buttons in both, and must be shown just
 * the same. `except` matches the commands that may rightly come out differently, such as drawing from a changed pile.
 */
export async function expectNoLeak({ build, viewers, except = /^$/, seed = 1 }) {
  const twins = [await Club.open({ seed }), await Club.open({ seed })];
  const random = seededRandom(seed);
  for (const [variant, club] of twins.entries()) await build(club, variant);
  const [one, other] = await Promise.all(twins.map((club) => club.head()));
  expect([one.game, one.log], 'the twins must differ in some secret').not.toEqual([other.game, other.log]);

  const inBoth = (act) => Promise.all(twins.map(act));
  const news = twins.map(newsOf);
  function compare(what, screens = news.map((latest) => latest())) {
    for (const viewer of viewers) expect(screens[1](viewer), `${viewer} after ${what}`).toEqual(screens[0](viewer));
  }
  const wholeScreens = twins.map((club) => (viewer) => screenOf(club, viewer));

  async function valueFor(viewer, line, { name, type, choices, autocomplete, min_value = 1, max_value = 6 }) {
    if (choices) return pick(random, choices).value;
    if (type === 5) return random(2) === 1;
    if (type === 6) return pick(random, ['alice', 'bob']);
    if (type !== 3) return Math.min(max_value, Math.max(min_value, random(4)));
    if (!autocomplete) return '2d6';
    const [offered, twin] = await inBoth(({ discord }) => discord.suggest(viewer, `${line} ${name}:`));
    expect(twin, `${viewer}: ${line} ${name}:`).toEqual(offered);
    return offered.length > 0 ? pick(random, offered).value : '2d6';
  }

  async function attempt(viewer, { path, options }) {
    let line = path;
    for (const option of options.filter(({ type }) => type !== 11)) {
      const value = await valueFor(viewer, line, option);
      if (option.required || (option.name !== 'rolled' && random(option.autocomplete ? 2 : 4) === 1))
        line += ` ${option.name}:${value}`;
    }
    const answers = await inBoth((club) => club.run(viewer, line));
    compare(line);
    const message = answers[0].messages.at(-1);
    const controls = (message?.body.components ?? []).flatMap((row) => row.components);
    const button = controls.find(
      ({ label, custom_id = '', disabled }) =>
        label && custom_id && !disabled && !skipped(`/${custom_id.split('|')[0]}`),
    );
    if (!button) return;
    await inBoth((club, variant) => club.press(viewer, button.label, { message: answers[variant].messages.at(-1) }));
    compare(`${line}, then ${button.label}`);
  }

  const skipped = (path) => except.test(path) || path.startsWith('/#');
  const others = ruleSets.map(({ name }) => name).filter((name) => name !== one.game.rules);
  const foreign = new RegExp(`^/(${others.join('|')}) `);
  const commands = typedCommands(twins[0].discord)
    .filter(
      ({ path, options }) =>
        !skipped(path) && !foreign.test(path) && !options.some(({ type, required }) => type === 11 && required),
    )
    .sort((a, b) => LEAVES.test(a.path) - LEAVES.test(b.path));
  compare('the set-up', wholeScreens);
  for (const command of commands) for (const viewer of viewers) await attempt(viewer, command);
  compare('them all', wholeScreens);
  for (const viewer of viewers) expect(wholeScreens[0](viewer).length).toBeGreaterThan(commands.length / 2);
}
