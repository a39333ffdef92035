import { expect, test } from 'vitest';
import { guidance } from '../../src/engine/views/guidance.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { runnableCommands } from '../../src/practice/typed/completion.ts';
import { example } from '../../src/rules/example/index.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';
import { Sandbox } from '../support/sandbox.ts';

const SCENARIOS = ruleSets.flatMap((rules) => shippedWith(rules).scenarios.map(({ name }) => [rules.name, name]));

/** Asks for help, which must be private and name only commands that exist. */
async function help(club, user) {
  const answer = await club.run(user, '/help');
  const [{ body, buttons }] = answer.messages;
  const real = runnableCommands(club.discord).map(({ title }) => title);
  const [{ description }] = body.embeds;
  const named = [...description.matchAll(/<(\/[a-z -]+):\d+>/g)].map(([, path]) => path);
  // A command that is not registered is left in a code span.
  expect(description).not.toContain('`/');
  expect(answer.private).toBe(true);
  expect(real).toEqual(expect.arrayContaining(named));
  return { text: answer.text, buttons, named };
}

test.for(SCENARIOS)('/help alone leads a newcomer into the first move of %s %s', async ([rules, scenario]) => {
  const club = await Club.open();
  await club.run('alice', `/game new rules:${rules} scenario:${scenario}`);
  const empty = await help(club, 'alice');
  expect(empty.buttons[0]).toMatch(/^Join as /);
  expect(empty.buttons).not.toContain('Start');
  await club.press('alice', 0);
  if ((await help(club, 'alice')).buttons[0] !== 'Start') await club.script('alice: press Add a bot');
  await club.script('alice: press Start');

  const playing = await help(club, 'alice');
  expect(playing.buttons[0]).toBe('Your move');
  expect(playing.named[0]).toMatch(`/${rules} `);
  const watching = await help(club, 'carol');
  expect(watching.text).toContain('You have no seat');
  expect(watching.named.join()).not.toContain(`/${rules} `);
  expect(club.discord.everShownTo('alice')).not.toContain('Not done');
});

test('/help follows a game on the players’ own table from set-up to its end', async () => {
  const club = await Club.open();
  expect((await help(club, 'alice')).named).toContain('/roll');
  await club.game('tgw');
  const bare = await help(club, 'alice');
  expect(bare.named).toContain('/tgw add');
  expect(bare.named).not.toContain('/tgw dogfight');
  expect(bare.named).not.toContain('/umpire set');
  expect((await help(club, 'umpire')).named).toContain('/umpire set');

  await club.script('alice: /tgw add name:Camel');
  const armed = await help(club, 'alice');
  expect(armed.named).toContain('/tgw dogfight');
  expect(armed.named).not.toContain('/tgw fly');
  expect((await club.press('alice', 'Every /tgw command')).text).toMatch(/\/tgw add.*\/tgw dogfight/s);

  await club.script('umpire: /game pause');
  expect((await help(club, 'alice')).buttons[0]).toBe('Resume');
  await club.script('alice: press Resume\nalice: /game end winner:Red\nalice: press End the game');
  expect((await help(club, 'alice')).buttons).not.toContain('Agree');
  expect((await help(club, 'bob')).buttons).toContain('Agree');
  await club.script('bob: press Agree');
  expect((await help(club, 'bob')).text).toMatch(/The last game here.*Red won/s);
});

test('/help tells a player who is not being waited on what can be done meanwhile', async () => {
  const club = await Club.open();
  await club.game('awi scenario:skirmish');
  const { text, buttons, named } = await help(club, 'bob');
  expect(text).toContain('waits for Congress');
  expect(buttons).not.toContain('Your move');
  expect(named).toContain('/orders queue');
});

test('/help leads to a rule set’s page only if it has one', () => {
  const topic = (pages) => guidance(new Sandbox(example), 'Red', pages).choices.at(-1).input.topic;
  expect([topic(['example']), topic(['tgw'])]).toEqual(['example', 'playing']);
});
