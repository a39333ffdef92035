import { REST } from '@discordjs/rest';
import { ApplicationCommandOptionType, InteractionResponseType, MessageFlags } from 'discord-api-types/v10';
import { expect, test, vi } from 'vitest';
import { readCommand } from '../../src/discord/interactions.ts';
import { Responder } from '../../src/discord/responder.ts';
import { Club } from '../support/club.ts';

test.each([
  [{ filename: 'Damage.csv' }, 'Damage.csv'],
  [{ filename: 'Degats.csv', title: 'Dégâts' }, 'Dégâts.csv'],
  [{ filename: '8f1c2a7e.yaml', title: 'Налёт' }, 'Налёт.yaml'],
])('an upload keeps the name that it had on the user’s disk: %j', (attachment, name) => {
  const { uploads } = readCommand({
    name: 'import',
    options: [{ name: 'file', type: ApplicationCommandOptionType.Attachment, value: '1' }],
    resolved: { attachments: { 1: attachment } },
  });
  expect(uploads.get('file').name).toBe(name);
});

test('a large file is sent after a private deferral, and a small one in the callback', async () => {
  async function requestsFor(size) {
    const rest = new REST();
    const request = vi.spyOn(rest, 'request').mockResolvedValue({});
    const files = [{ name: 'game.json', data: Buffer.alloc(size) }];
    await new Responder(rest, { id: '1', application_id: '2', token: 't' }).send({ body: {}, files }, 'private');
    return request.mock.calls.map(([{ method, body, files = [] }]) => [method, body, files.length]);
  }
  const data = { flags: MessageFlags.Ephemeral };
  expect(await requestsFor(1000)).toEqual([
    ['POST', { type: InteractionResponseType.ChannelMessageWithSource, data }, 1],
  ]);
  expect(await requestsFor(5e6)).toEqual([
    ['POST', { type: InteractionResponseType.DeferredChannelMessageWithSource, data }, 0],
    ['PATCH', {}, 1],
  ]);
});

test('a card is still shown to its holder when the public answer landed but every try seemed to fail', async () => {
  const club = await Club.open();
  await club.game('free');
  await club.script('alice: /deck new name:Plots cards:Spy secret:true');
  const before = club.discord.everShownTo('alice').split('Spy').length;
  club.discord.setDms('alice', 'closed');
  club.discord.fail({ match: /\/callback$/, status: 502, afterAccepting: true });
  club.discord.fail({ match: /\/callback$/, status: 502, times: 3 });
  await club.run('alice', '/deck draw deck:Plots');
  expect(club.discord.everShownTo('alice').split('Spy').length).toBeGreaterThan(before);
  expect(club.discord.everShownTo('bob')).not.toContain('Spy');
});
