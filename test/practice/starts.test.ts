import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { describeInBrowser, openPage, serve } from './browser.ts';

const CARDS = /Engine fire|Fuel leak|Jammed guns|Torn rudder/;

describeInBrowser('the one-click starts', () => {
  test('the card that the umpire deals to one player appears nowhere in the other’s page', async () => {
    const { discord } = await Club.open();
    const url = await serve(discord);
    const bob = await openPage(url, 'bob');
    const { page } = await openPage(url);
    await page.locator('#intro').getByText('Deal a hidden card').click();
    await page.locator('#unread').click();
    const [card] = (await page.locator('#dms').getByText(CARDS).first().textContent()).match(CARDS);

    await bob.page.getByRole('button', { name: 'Channels and starts' }).click();
    await bob.page.getByRole('link', { name: 'hidden-card-1' }).click();
    await bob.page.getByText('deck deal').waitFor();
    await bob.page.getByRole('textbox', { name: 'Command' }).fill('/hand');
    await bob.page.getByLabel('Send').click();
    await bob.page.getByText('Only you can see this').last().waitFor();
    await discord.quiet();
    expect(bob.received.join()).toContain('/hand');
    expect(bob.received.join() + (await bob.page.content())).not.toContain(card);

    await page.getByLabel('Close direct messages').click();
    await page.locator('#users').getByText('bob').click();
    await page.getByText('deck deal').waitFor();
    expect(await page.content()).not.toContain(card);
  });
});
