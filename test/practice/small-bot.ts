import { Client, GatewayIntentBits, type Interaction, Routes } from 'discord.js';
import { onTestFinished } from 'vitest';
import { StandIn } from '../../src/practice/stand-in.ts';

const option = (type: number, name: string, more = {}) => ({ type, name, description: `The ${name}`, ...more });

export const COMMANDS = [
  { name: 'go', description: 'Does what the test says' },
  { name: 'admin', description: 'For managers', default_member_permissions: '32', contexts: [0] },
  {
    name: 'plane',
    description: 'Aircraft',
    options: [
      option(1, 'drop', {
        options: [
          option(3, 'weapon', {
            required: true,
            choices: ['bomb', 'grenade'].map((value) => ({ name: value, value })),
          }),
          option(4, 'speed', { min_value: 1, max_value: 36 }),
          option(3, 'aircraft', { autocomplete: true }),
          option(5, 'odds'),
          option(6, 'to'),
          option(11, 'file'),
        ],
      }),
    ],
  },
];

export async function logIn(discord: StandIn, options = {}) {
  const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: discord.apiUrl }, ...options });
  onTestFinished(() => client.destroy());
  await client.login(discord.token);
  await client.rest.put(Routes.applicationCommands(discord.applicationId), { body: COMMANDS });
  return client;
}

export async function listen(options: Parameters<typeof StandIn.listen>[0] = {}) {
  // A stopped clock keeps a busy machine from missing Discord's three seconds.
  const start = Date.now();
  const discord = await StandIn.listen({ now: () => start, ...options });
  onTestFinished(() => discord.close());
  return discord;
}

/** A real discord.js bot on a fresh stand-in. `errors` gathers the codes that its handler threw. */
export async function smallBot(
  handle: (interaction: Interaction) => unknown,
  options: Parameters<typeof listen>[0] = {},
) {
  const discord = await listen(options);
  const client = await logIn(discord);
  const errors: unknown[] = [];
  const handling: Promise<unknown>[] = [];
  client.on('interactionCreate', (interaction) => {
    handling.push((async () => handle(interaction))().catch((error) => errors.push(error.code ?? error)));
  });
  await discord.ready();
  const post = (body: object, channel = 'table') =>
    client.rest.post(Routes.channelMessages(discord.channelId(channel)), { body });
  return { discord, client, errors, post, handled: () => Promise.all(handling) };
}

export const button = (label: string, custom_id = label) => ({ type: 2, style: 1, label, custom_id });
export const row = (...components: object[]) => ({ type: 1, components });
