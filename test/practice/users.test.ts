import { expect, test } from 'vitest';
import { button, row, smallBot } from './small-bot.ts';

test('a typed command reaches the bot with typed values, users and files', async () => {
  const { discord } = await smallBot(async (it) => {
    const { options } = it;
    const file = await (await fetch(options.getAttachment('file').url)).text();
    const given = [options.getSubcommand(), options.getString('aircraft'), options.getInteger('speed') + 1];
    await it.reply(`${given.join('/')} ${options.getBoolean('odds')} ${options.getUser('to')} ${file}`);
  });
  const answer = await discord.run(
    'alice',
    '/plane drop aircraft:Red note: one weapon:bomb speed:18 odds:true to:@bob',
    {
      files: { file: { name: 'a b.csv', bytes: Buffer.from('x,y') } },
    },
  );
  expect(answer.text).toBe('drop/Red note: one/19 true @bob x,y');
  expect(answer.private).toBe(false);
  expect(answer.messages[0].pinged).toEqual(['bob']);
  expect(discord.faults).toEqual([]);
});

test('what Discord’s app would not send is not sent', async () => {
  const { discord } = await smallBot((it) => it.reply('ok'));
  for (const [line, why] of [
    ['/nothing', 'no command /nothing'],
    ['/plane', 'followed by drop'],
    ['/plane drop', 'needs weapon:'],
    ['/plane drop weapon:rock', 'bomb or grenade'],
    ['/plane drop weapon:bomb sped:3', 'no option "sped"'],
    ['/plane drop wepon:bomb', 'no option "wepon"'],
    ['/plane drop weapon:bomb speed:37', 'at most 36'],
    ['/plane drop weapon:bomb speed:1.5', 'whole number'],
    ['/plane drop weapon:bomb odds:maybe', 'true or false'],
    ['/plane drop weapon:bomb aircraft:', 'needs a value'],
    ['/admin', 'lacks the permission'],
  ]) {
    await expect(discord.run('alice', line), line).rejects.toThrow(why);
  }
  discord.makeManager('alice');
  expect((await discord.run('alice', '/admin')).text).toBe('ok');
  await expect(discord.run('alice', '/admin', { channel: 'dm' })).rejects.toThrow('not offered in DMs');
  expect((await discord.run('alice', '/plane drop bomb', { channel: 'dm' })).messages[0].where).toBe('dm');
});

test('buttons, selects, forms and autocomplete work', async () => {
  const options = ['Camel', 'Pup'].map((label) => ({ label, value: label.toLowerCase() }));
  const { discord, errors } = await smallBot((it) => {
    if (it.isAutocomplete()) return it.respond([{ name: `${it.options.getFocused()}mel`, value: 'camel' }]);
    if (it.isStringSelectMenu()) return it.update({ content: it.values.join('+'), components: [] });
    if (it.isModalSubmit()) {
      return it.reply(`${it.fields.getTextInputValue('text')} ${it.fields.getStringSelectValues('kind')}`);
    }
    if (it.isButton()) {
      return it.showModal({
        custom_id: 'form',
        title: it.customId,
        components: [
          { type: 18, label: 'Your orders', component: { type: 4, custom_id: 'text', style: 2 } },
          { type: 18, label: 'Kind', component: { type: 3, custom_id: 'kind', options } },
        ],
      });
    }
    const select = { type: 3, custom_id: 'pick', options, max_values: 2 };
    return it.reply({ content: 'Choose', components: [row(button('Join Red'), button('Join')), row(select)] });
  });
  expect(await discord.suggest('alice', '/plane drop aircraft:Ca')).toEqual([{ name: 'Camel', value: 'camel' }]);
  const first = await discord.run('alice', '/go');
  expect(first.text).toBe('Choose\n[Join Red] [Join] [Camel] [Pup]');
  expect((await discord.press('bob', 'join')).modal?.title).toBe('Join');
  await expect(discord.submit('bob', { kind: 'Pup' })).rejects.toThrow('"Your orders" must be filled in');
  expect((await discord.submit('bob', { orders: 'Dive', kind: 'Pup' })).text).toBe('Dive pup');
  await expect(discord.submit('bob', {})).rejects.toThrow('no form open');
  expect((await discord.press('bob', ['Camel', 'Pup'])).text).toBe('camel+pup');
  await expect(discord.press('bob', 'Join')).rejects.toThrow('no buttons');
  expect((await discord.press('bob', 'Red', { message: first.messages[0] })).modal?.title).toBe('Join Red');
  expect([errors, discord.faults]).toEqual([[], []]);
});

test('private replies and DMs are seen by one user, and edits are remembered', async () => {
  const { discord, handled } = await smallBot(async (it) => {
    await it.reply('Dealt the Ace');
    await it.editReply('Dealt a card');
    await it.followUp({ content: 'King', flags: 64, components: [row(button('Reveal'))] });
    await it.user.send({ content: 'Queen', files: [{ name: 'card.png', attachment: Buffer.from('png') }] });
  });
  await discord.run('alice', '/go');
  await handled();
  expect(discord.seenBy('alice').map((it) => it.where)).toEqual(['channel', 'private', 'dm']);
  expect(discord.seenBy('bob').map((it) => it.text)).toEqual(['Dealt a card']);
  expect(discord.everShownTo('bob')).toBe('Dealt the Ace\nDealt a card');
  expect(String(discord.dmsOf('alice')[0].files[0].bytes)).toBe('png');
  await expect(discord.press('bob', 'Reveal')).rejects.toThrow('no buttons');
});

test('text is shown as it is read', async () => {
  const { discord, post } = await smallBot(() => {});
  await post({ content: '**Hit *twice*** \\*\\*a\\_b\\*\\* `2*3*4` snake_case_name\n-# __small__ ~~4~~ 2 * 3 * 4' });
  expect(discord.channelMessages()[0].text).toBe('Hit twice **a_b** 2*3*4 snake_case_name\nsmall 4 2 * 3 * 4');
});

test('a prepared command can be fired many times and leaves no record', async () => {
  const { discord } = await smallBot((it) => it.reply(it.id), { strict: false });
  const fire = discord.prepare('alice', '/go');
  const answers = await Promise.all(Array.from({ length: 20 }, fire));
  expect(new Set(answers.map((it) => it.content)).size).toBe(20);
  expect([discord.seenBy('alice'), discord.requests]).toEqual([[], []]);
});
