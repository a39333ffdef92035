import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { describeInBrowser, openPage, serve } from './browser.ts';
import { button, row, smallBot } from './small-bot.ts';

async function statusOf(url: string, headers = {}) {
  const [response] = await once(get(url, { headers }), 'response');
  response.resume();
  return response.statusCode;
}

test('the page’s server and the stand-in refuse other origins and host names', async () => {
  const { discord } = await smallBot((it) => it.reply('ok'));
  const url = await serve(discord);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const run = (origin: string) =>
    fetch(`${url}ask/run`, { method: 'POST', headers: { origin }, body: '{"channel":"table","line":"/go"}' });
  expect((await run('http://other.example')).status).toBe(403);
  expect(discord.channelMessages()).toEqual([]);
  expect((await run(new URL(url).origin)).status).toBe(200);
  for (const address of [url, `${discord.apiUrl}/v10/gateway/bot`]) {
    expect(await statusOf(address, { host: `other.example:${new URL(address).port}` })).toBe(403);
    const socket = new WebSocket(address.replace('http', 'ws'), { origin: 'http://other.example' });
    await expect(once(socket, 'open')).rejects.toThrow('401');
  }
});

test('a file is served only to a user who can see its message', async () => {
  const files = [{ name: 'hand.png', attachment: Buffer.from('png') }];
  const { discord } = await smallBot((it) => it.reply({ files, flags: 64 }));
  const url = await serve(discord);
  const [message] = (await discord.run('alice', '/go')).messages;
  const address = `${url}files/${message.id}/${message.files[0].id}?user=`;
  expect([await statusOf(`${address}alice`), await statusOf(`${address}bob`)]).toEqual([200, 404]);
});

describeInBrowser('the practice page', () => {
  test('builds a command from the picker, with choices, autocomplete and an upload', async () => {
    const { discord } = await smallBot(async (it) => {
      if (it.isAutocomplete()) return it.respond([{ name: 'Sopwith Camel', value: 'Camel' }]);
      const file = await (await fetch(it.options.getAttachment('file').url)).text();
      return it.reply(`${it.options.getString('weapon')} from ${it.options.getString('aircraft')} with ${file}`);
    });
    const { page } = await openPage(await serve(discord));
    await page.getByLabel('Browse commands').click();
    const choosing = page.waitForEvent('filechooser');
    for (const name of ['/plane drop', 'grenade', 'aircraft:', 'Sopwith Camel', 'file:']) {
      await page.getByRole('option', { name }).click();
    }
    await (await choosing).setFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('x,y') });
    await page.getByLabel('Send').click();
    await page.getByText('grenade from Camel with x,y').waitFor();

    const line = page.getByRole('textbox', { name: 'Command' });
    await line.fill('/plane drop weapon:rock');
    await line.press('Enter');
    await page.locator('#notice', { hasText: 'takes bomb or grenade' }).waitFor();
    expect(await line.inputValue()).toBe('/plane drop weapon:rock');
  });

  test('presses buttons, picks from menus and fills in forms', async () => {
    const options = ['Camel', 'Pup'].map((label) => ({ label, value: label }));
    const { discord } = await smallBot((it) => {
      if (it.isStringSelectMenu()) return it.reply({ content: `Picked ${it.values.join('+')}`, flags: 64 });
      if (it.isModalSubmit()) return it.update({ content: `Noted ${it.fields.getTextInputValue('text')}` });
      const components = [
        { type: 18, label: 'Orders', component: { type: 4, custom_id: 'text', style: 2, max_length: 5 } },
      ];
      if (it.isButton()) return it.showModal({ custom_id: 'form', title: 'Write', components });
      const one = { type: 3, custom_id: 'one', options, placeholder: 'One' };
      const two = { type: 3, custom_id: 'two', options, placeholder: 'Several', max_values: 2 };
      return it.reply({ components: [row(button('Write')), row(one), row(two)] });
    });
    await discord.run('bob', '/go');
    const { page } = await openPage(await serve(discord));
    await page.getByText('One', { exact: true }).focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Picked Pup').waitFor();
    expect(discord.everShownTo('alice')).not.toContain('Picked Camel');
    await page.getByText('Dismiss message').click();
    expect(await page.getByText('Picked Pup').count()).toBe(0);
    await page.getByText('Several').click();
    for (const name of ['Camel', 'Pup']) await page.getByRole('checkbox', { name }).check();
    await page.getByRole('button', { name: 'Choose' }).click();
    await page.getByText('Picked Camel+Pup').waitFor();
    await page.getByRole('button', { name: 'Write' }).click();
    for (const [text, result] of [
      ['Too long', 'at most 5 characters'],
      ['Dive', 'Noted Dive'],
    ]) {
      await page.getByLabel('Orders').fill(text);
      await page.getByRole('button', { name: 'Submit' }).click();
      await page.getByText(result).waitFor();
    }
    await page.locator('#users').getByText('bob').click();
    await page.getByText('Noted Dive').waitFor();
    expect(await page.content()).not.toContain('Picked');
  });

  test('shows users’ text as text, within the width of a phone', async () => {
    const { discord, post } = await smallBot(() => {});
    const text = `<img src=x onerror=alert(1)> constructor <:a1:123456789012345678> ${'W'.repeat(80)}`;
    await post({
      content: '[click](javascript:alert(1)) **bold**',
      embeds: [{ title: text, description: text, fields: [{ name: text, value: text }], footer: { text } }],
      components: [row(button('W'.repeat(80)))],
    });
    const { page } = await openPage(await serve(discord));
    const message = page.locator('discord-message');
    expect(await message.getByText('<img src=x onerror=alert(1)> constructor').count()).toBe(5);
    expect(await message.locator('a, img:not([src="/roundel.svg"])').count()).toBe(0);
    expect(await message.locator('strong').textContent()).toBe('bold');
    expect(await page.locator('main .scroller').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  });
});
