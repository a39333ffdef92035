import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { keepRoster } from '../../src/practice/roster.ts';
import { runTerminal } from '../../src/practice/terminal.ts';
import { complete } from '../../src/practice/typed/completion.ts';
import { temporaryFolder } from '../support/club.ts';
import { button, listen, row, smallBot } from './small-bot.ts';

async function table() {
  let left = 3;
  const { discord, post } = await smallBot(async (it) => {
    if (it.isAutocomplete()) return it.respond([{ name: 'Camel (Red)', value: 'Camel' }]);
    if (it.isModalSubmit()) return it.reply({ content: `Noted ${it.fields.getTextInputValue('text')}`, flags: 64 });
    if (it.customId === 'Write') {
      const components = [{ type: 18, label: 'Orders', component: { type: 4, custom_id: 'text', style: 1 } }];
      return it.showModal({ custom_id: 'form', title: 'Secret orders', components });
    }
    if (it.commandName === 'plane') {
      const attachment = Buffer.from(await (await fetch(it.options.getAttachment('file').url)).arrayBuffer());
      await it.user.send({ content: 'Ace\x1b[2J', files: [{ name: 'map.png', attachment }] });
      return it.reply('Dealt');
    }
    if (it.isButton() && --left === 0) return it.reply(`${it.user.username} wins`);
    return it.reply({ content: `${left} left`, components: [row(button('Next'), button('Write'))] });
  });
  const folder = temporaryFolder();
  const play = async (options: object) => {
    const output = new PassThrough();
    const code = await runTerminal(discord, { picturesFolder: folder, input: Readable.from([]), output, ...options });
    return { code, text: String(output.read()) };
  };
  const script = (text: string) => {
    writeFileSync(join(folder, 'script.txt'), text);
    return play({ script: join(folder, 'script.txt') });
  };
  return { discord, post, folder, play, script };
}

test('a script plays to the end, labelling who sees what and saving pictures', async () => {
  const { folder, script } = await table();
  writeFileSync(join(folder, 'my map.png'), 'pixels');
  const { code, text } = await script(`# A game
channel north
bob: /plane drop weapon:bomb file:my map.png
/go
press write
submit Orders: dive: now
expect "noted dive"
repeat until "wins": alice: press Nothing | bob: press first`);
  expect(code).toBe(0);
  expect(text).toContain('[DM to bob]\n  Ace[2J');
  expect(text).toContain('Form for bob: Secret orders');
  expect(text).toContain('[#north, private to bob]\n  Noted dive: now');
  expect(text.trimEnd()).toMatch(/1 left\n {2}\[Next\] \[Write\]\n\n\[#north\]\n {2}bob wins$/);
  expect(readFileSync(/Picture: (.*)/.exec(text)[1], 'utf8')).toBe('pixels');
});

test('a script stops at the first line that cannot be done, and gives its number', async () => {
  const { script, play } = await table();
  for (const [line, why] of [
    ['press Join', 'alice can see no buttons'],
    ['repeat until "wins": press Join', 'alice can see no buttons'],
    ['repeat 1001: /go', 'A repeat runs at most 1000'],
    ['expect wins', 'The last answer did not say "wins"'],
    ['/plane drop weapon:bomb file:none.csv', 'Cannot read the file'],
    ['dance', '"dance" is not an action'],
  ]) {
    const { code, text } = await script(`# one\n\n${line}\n/go`);
    expect([code, text.includes('left')]).toEqual([1, false]);
    expect(text).toContain(`line 3: ${why}`);
  }
  expect(await play({ script: 'none.txt' })).toEqual({ code: 1, text: 'Cannot read the script none.txt.\n\n' });
});

test('a script waits for what a busy bot sends after its answer', async () => {
  const { discord, post, script } = await table();
  discord.botIdle = async () => {
    discord.botIdle = undefined;
    await setTimeout(100);
    await post({ content: 'The bot moves' });
  };
  expect((await script('/go\nexpect The bot moves')).code).toBe(0);
});

test('piped lines carry on past a mistake, and closed input ends at once', async () => {
  const { play } = await table();
  const { code, text } = await play({ input: Readable.from(['/og\ncommands\n/go\nquit\npress Next\n']) });
  expect(code).toBe(0);
  expect(text).toMatch(/no command \/og.*\/plane drop +The drop.*3 left/s);
  expect(text).not.toContain('2 left');
  expect(await play({})).toEqual({ code: 0, text: expect.stringContaining('Try these first') });
});

test('beside the page, the end of piped input does not close the table, and quit does', async () => {
  const { discord, play } = await table();
  const stop = new AbortController();
  const until = once(stop.signal, 'abort');
  expect((await play({ until, input: Readable.from(['quit\n']) })).code).toBe(0);
  const playing = play({ until });
  expect(await Promise.race([playing, discord.quiet(300).then(() => 'open')])).toBe('open');
  stop.abort();
  expect((await playing).code).toBe(0);
});

test('completion offers commands, options, choices and the bot’s suggestions', async () => {
  const { discord } = await table();
  const lines = async (text: string) => (await complete(discord, 'alice', 'table', text)).items.map((it) => it.line);
  expect(await lines('/dro')).toEqual(['/plane drop weapon:']);
  expect(await lines('/plane drop weapon:gr')).toEqual(['/plane drop weapon:grenade ']);
  expect(await lines('/plane drop weapon:bomb sp')).toEqual(['/plane drop weapon:bomb speed:']);
  expect(await lines('/plane drop weapon:bomb ')).toHaveLength(5);
  expect(await lines('/plane drop aircraft:Ca')).toEqual(['/plane drop aircraft:Camel weapon:']);
  expect(await lines('/go x')).toEqual([]);
});

test('a later run knows the users and channels of an earlier one by the same ids', async () => {
  const { discord, folder } = await table();
  keepRoster(discord, join(folder, 'names.json'));
  await discord.run('zoe', '/go', { channel: 'north' });
  const later = await listen();
  keepRoster(later, join(folder, 'names.json'));
  expect(later.names).toEqual(discord.names);
  expect(later.names.channels.map((it) => it.name)).toEqual(['table', 'north']);
});
