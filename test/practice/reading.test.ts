import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { describeInBrowser, openPage, serve } from './browser.ts';
import { button, row, smallBot } from './small-bot.ts';

const tall = (title) => ({ embeds: [{ title, description: 'A line\n'.repeat(60) }] });

async function isInView(locator) {
  const { y } = await locator.boundingBox();
  return y > 90 && y < 700;
}

describeInBrowser('reading the practice page', () => {
  test('an edit shows in place, and the page stops at the result of one’s own act', async () => {
    const { discord } = await smallBot(async (it) => {
      if (!it.isButton()) return it.reply({ ...tall('Your go'), components: [row(button('Fire'))] });
      await it.update({ ...tall('A hit'), components: [] });
      await it.followUp(tall('Their go'));
    });
    await discord.run('alice', '/go');
    const { page } = await openPage(await serve(discord));
    await page.getByRole('button', { name: 'Fire' }).click();
    await page.getByText('Their go').waitFor();
    expect(await page.locator('#messages .title').allTextContents()).toEqual(['A hit', 'Their go']);
    await expect.poll(() => isInView(page.getByText('A hit'))).toBe(true);
  });

  test('pictures are no larger than Discord shows them', async () => {
    const attachment = await sharp({ create: { width: 1200, height: 900, channels: 3, background: 'green' } })
      .png()
      .toBuffer();
    const files = ['plain.png', 'inside.png'].map((name) => ({ name, attachment }));
    const { discord } = await smallBot((it) =>
      it.reply({ files, embeds: [{ image: { url: 'attachment://inside.png' } }] }),
    );
    await discord.run('alice', '/go');
    const { page } = await openPage(await serve(discord));
    const sizes = () =>
      page.locator('.picture img').evaluateAll((all) => all.map(({ width, height }) => [width, height]));
    await expect.poll(async () => (await sizes()).map(([width]) => width > 270 && width < 320)).toEqual([true, true]);
    await page.setViewportSize({ width: 1600, height: 900 });
    await expect.poll(sizes).toEqual([
      [467, 350],
      [400, 300],
    ]);
  });

  test('a chip fills in its command, and a form is filled in by taps', async () => {
    const club = await Club.open();
    await club.run('alice', '/help');
    const { page } = await openPage(await serve(club.discord));
    await page.getByRole('button', { name: '/odds' }).click();
    expect(await page.getByRole('textbox', { name: 'Command' }).inputValue()).toBe('/odds ');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Play against a bot' }).click();
    await page.getByLabel('Scenario').selectOption('tgw dogfight');
    await page.getByRole('radio', { name: 'second' }).check();
    await page.getByRole('button', { name: 'Submit' }).click();
    await page.getByRole('button', { name: 'Start', exact: true }).waitFor();
    expect((await club.head()).game.seats.map(({ bot }) => bot)).toEqual([true, false]);
  });

  test('a channel that a message names opens, and shows a game whose messages are gone', async () => {
    const earlier = await Club.open();
    await earlier.script(
      'alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nalice: /game bot\nalice: /game start',
    );
    await earlier.stop();
    const club = await Club.open({ start: false });
    club.database = earlier.database;
    club.discord.channelId('table');
    await club.start();
    await club.run('alice', '/game list');
    const { page } = await openPage(await serve(club.discord));
    await page.locator('#messages').getByRole('link', { name: '#table' }).click();
    await page.locator('#messages .picture img').waitFor();
    expect(club.discord.seenBy('alice').at(-1).buttons).not.toEqual([]);
  });

  test('a double click makes one game, and a DM stays read after a reload', async () => {
    const { discord } = await Club.open();
    const { page } = await openPage(await serve(discord));
    await page.locator('#intro').getByText('Deal a hidden card').dblclick();
    await page.locator('#unread').click();
    await discord.quiet();
    expect(discord.names.channels.filter(({ name }) => name.startsWith('hidden-card'))).toHaveLength(1);
    await page.reload();
    await page.locator('#dms discord-message').first().waitFor({ state: 'attached' });
    expect(await page.locator('#unread').isHidden()).toBe(true);
  });
});
