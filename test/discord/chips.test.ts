import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandGroups } from '../../commands/index.ts';
import { embedsOf } from '../../src/discord/embeds.ts';
import { markdown } from '../../src/discord/markdown.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { optionName, slash } from '../../src/report/text.ts';
import { Club } from '../support/club.ts';

const body = ({ messages }) => messages[0].body.embeds[0].description;

test('a command is a chip with its top-level command’s id, and its options follow it', async () => {
  const club = await Club.open();
  const refusal = await club.run('alice', '/game status');
  expect(body(refusal)).toContain(`</game new:${refusal.interaction.act.data.id}>`);
  expect(refusal.text).toContain('Make one with /game new.');
  expect(body(await club.run('alice', '/help'))).toMatch(/<\/roll:\d+> `dice:10d6 4\+`/);
});

test('what a user typed is never taken for a command or an option', async () => {
  const club = await Club.open();
  await club.game('free');
  const said = body(await club.run('alice', '/game end winner:/game log or to:.'));
  expect(said).toContain('/game log or to:.');
  expect(said).not.toMatch(/<\/game log|`/);
});

test('marks are left out of titles and of a refusal’s plain message', () => {
  const text = `Use ${slash('/game log')} with ${optionName('page')}.`;
  const ids = new Map([['/game log', '1']]);
  expect(markdown(text, ids)).toBe('Use </game log:1> with `page:`.');
  expect(markdown(text)).toBe('Use `/game log` with `page:`.');
  expect(embedsOf({ headline: text }, ids)[0].title).toBe('Use /game log with page:.');
  expect(new Refusal(text).message).toBe('Use /game log with page:.');
});

test('every command that the source names can be typed', () => {
  const paths = commandGroups
    .flatMap(({ commands }) => commands.filter(({ hidden }) => !hidden))
    .map(({ path }) => path);
  const named = ['src', 'commands']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...readFileSync(file, 'utf8').matchAll(/slash\('\/([^']*)'\)/g)].map(([, typed]) => typed));
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((typed) => !paths.some((path) => `${typed} `.startsWith(`${path} `)))).toEqual([]);
});
