import { parse } from 'discord-markdown-parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ButtonIds } from '../../src/discord/button-ids.ts';
import { markdown } from '../../src/discord/markdown.ts';
import { Typesetter } from '../../src/discord/messages.ts';
import { strong } from '../../src/report/text.ts';
import { open, sqliteUrl } from '../store/rig.ts';
import { Club } from '../support/club.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const ID = '123456789012345678';
const MARKUP = [
  '*',
  '**',
  '_',
  '__',
  '~~',
  '`',
  '```',
  '||',
  '\\',
  '\n',
  '> ',
  '>>> ',
  '# ',
  '-# ',
  '[a]',
  '(b)',
  'a',
  ' ',
];
const TOKENS = [`<@${ID}>`, `<@&${ID}>`, `<#${ID}>`, `<:x:${ID}>`, `<a:x:${ID}>`, '<t:1:R>', `</roll:${ID}>`];
const WORDS = ['@everyone', '@here', 'https://a.example/', '<https://a.example>'];
const hostile = fc
  .array(fc.constantFrom(...MARKUP, ...TOKENS, ...WORDS), { maxLength: 12 })
  .map((parts) => `${parts.join('')}z`);

/** What a reader sees, with any formatting named in braces. */
const read = (nodes) =>
  nodes
    .map(({ type, content }) => {
      if (type === 'br' || type === 'newline') return '\n';
      return type === 'text' ? content : `{${type} ${Array.isArray(content) ? read(content) : ''}}`;
    })
    .join('');
const unspaced = (text) => text.replace(/\s/g, '');

test('users’ text reads as it was typed, to an independent parser of Discord’s markdown', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(unspaced(read(parse(markdown(text), 'extended')))).toBe(unspaced(text));
      expect(unspaced(read(parse(markdown(strong(`z${text}`)), 'extended')))).toBe(unspaced(`{strong z${text}}`));
    }),
    SEEDED,
  );
});

test('an emoji’s name stays as it was typed', () => {
  expect(markdown('Odds of 1:100:2')).toBe('Odds of 1\\:100:2');
});

test('nobody is pinged by what a user typed', async () => {
  const club = await Club.open();
  await club.game('free');
  const name = `@everyone <@${club.discord.userId('bob')}>`;
  const [message] = (await club.script(`umpire: /deck new name:${name} cards:Ace`)).messages;
  expect(message.pinged).toEqual([]);
  expect(message.body.allowed_mentions.parse).toEqual([]);
  expect(message.text).toContain('@everyone');
});

test('reports of any length stay within Discord’s limits, and lose nothing', async () => {
  const typesetter = new Typesetter(new ButtonIds(await open(sqliteUrl())), { error: expect.unreachable });
  const long = fc
    .tuple(fc.constantFrom('q', 'q ', '*q', '😀q', 'q\n'), fc.nat(3000))
    .map(([unit, times]) => `q${unit.repeat(times)}`);
  const choices = fc.nat(140).map((count) =>
    Array.from({ length: count }, (_, index) => ({
      label: 'x'.repeat(index + 1),
      command: 'roll',
      input: { index },
    })),
  );
  const report = fc.record({
    headline: long,
    reasons: fc.array(long, { maxLength: 3 }),
    footnote: fc.constant('x'.repeat(3000)),
    choices,
  });
  const count = (text) => text.split('q').length - 1;
  await fc.assert(
    fc.asyncProperty(fc.array(report, { minLength: 1, maxLength: 12 }), async (reports) => {
      const messages = await typesetter.set({ reports });
      for (const { embeds, components } of messages.map(({ body }) => body)) {
        const texts = embeds.flatMap(({ title = '', description = '', footer }) => [
          title,
          description,
          footer?.text ?? '',
        ]);
        const rows = components.map((row) => row.components);
        expect(embeds.length <= 10 && texts.join('').length <= 6000).toBe(true);
        expect(texts.every((text, index) => text.isWellFormed() && text.length <= [256, 4096, 2048][index % 3])).toBe(
          true,
        );
        expect(rows.length <= 5 && rows.every((row) => row.length <= 5)).toBe(true);
        expect(rows.flat().every(({ label = '', options = [] }) => label.length <= 80 && options.length <= 25)).toBe(
          true,
        );
      }
      const [whole] = messages.flatMap(({ files }) => files);
      const shown = whole ? String(whole.data) : JSON.stringify(messages.map(({ body }) => body.embeds));
      expect(count(shown)).toBe(count(reports.flatMap(({ headline, reasons }) => [headline, reasons]).join()));
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test('a button means the same after a restart, whatever its text and length', async () => {
  const store = await open(sqliteUrl());
  const text = fc.string({ unit: fc.constantFrom('|', '%', '%7C', '=', '#', '😀', 'a'), maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(text, async (dice) => {
      const pressed = { command: 'roll', game: 'abc', prompt: '7', form: ['dice'], input: { dice } };
      const id = await new ButtonIds(store).idOf(pressed);
      expect(id.length).toBeLessThanOrEqual(100);
      expect(await new ButtonIds(store).read(id)).toEqual(pressed);
    }),
    { seed: 1, numRuns: 60 },
  );
});
