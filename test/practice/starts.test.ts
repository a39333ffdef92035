import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { describeInBrowser, openPage, serve } from './browser.ts';

const CARDS = /Engine fire|Fuel leak|Jammed guns|Torn rudder/;

const MOST_CLICKS = 150;

/** Opens the page and clicks a start. `clickFirst` then clicks the first button of the newest message that has any. */
async function begin(title) {
  const club = await Club.open();
  const { discord } = club;
  discord.botIdle = () => club.bot.idle();
  const { page } = await openPage(await serve(discord));
  const click = async (target) => {
    const answered = page.waitForResponse(/ask\/(start|press)\?/);
    await target.click();
    expect((await answered).status()).toBe(200);
    await discord.quiet();
  };
  await click(page.locator('#intro').getByText(title));
  const clickFirst = () => {
    const { id, buttons } = discord.seenBy('alice').findLast((it) => it.where !== 'dm' && it.buttons.length > 0);
    return click(page.locator(`#message-${id}`).getByTitle(buttons[0], { exact: true }).first());
  };
  return { club, page, clickFirst };
}

function expectNoRefusal({ discord }) {
  for (const user of ['alice', 'bob', 'umpire']) expect(discord.everShownTo(user)).not.toMatch(/Not done|went wrong/);
}

async function expectLastPictureDrawn(page) {
  const picture = page.locator('#messages .picture img').last();
  await expect.poll(() => picture.evaluate((it) => it.naturalWidth), { timeout: 30_000 }).toBeGreaterThan(400);
}

describeInBrowser('the one-click starts', () => {
  test.for([
    ['Fly a night raid', 'solo-raid-1', ['Red', 'Defence']],
    ['Dogfight against the bot', 'dogfight-1', ['British', 'German']],
  ])('“%s” is played to its score with clicks alone', { timeout: 300_000 }, async ([title, channel, seats]) => {
    const { club, page, clickFirst } = await begin(title);
    const ending = async () => (await club.head(channel)).game.ending;
    for (let clicks = 0; clicks < MOST_CLICKS && !(await ending()); clicks++) await clickFirst();

    expect(await ending()).toMatchObject({ playedOut: true });
    const { scores } = (await ending()).result;
    expect(scores.map(({ seat }) => seat).sort()).toEqual(seats.toSorted());
    const last = await page.locator('discord-embed', { hasText: 'The final position' }).innerText();
    for (const { seat, points } of scores) expect(last).toContain(`${seat} ${points}`);
    await expectLastPictureDrawn(page);
    expectNoRefusal(club);
  });

  test('the quick roll shows its dice and its diagram', async () => {
    const { club, page } = await begin('Drop a bomb');
    await page.getByText(/Scatter: .* Artillery: /).waitFor();
    await expectLastPictureDrawn(page);
    expectNoRefusal(club);
  });

  test('the card that the umpire deals to one player appears nowhere in the other’s page', async () => {
    const club = await Club.open();
    const { discord } = club;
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
    expectNoRefusal(club);
  });
});
