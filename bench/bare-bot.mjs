// The least that a discord.js bot can do: one fixed embed for each command, and one with a fixed file as big as a diagram.
import { Client, Events, GatewayIntentBits } from 'discord.js';

const { DISCORD_API_URL: api, DISCORD_TOKEN: token } = process.env;
if (!api) throw new Error('This bot runs only against the stand-in.');
const embeds = [{ title: 'Done' }];
const answers = {
  bare: { embeds },
  file: { embeds, files: [{ name: 'diagram.png', attachment: Buffer.alloc(48_000) }] },
};
const bot = new Client({ intents: GatewayIntentBits.Guilds, rest: { api } });
bot.once(Events.ClientReady, ({ application }) =>
  application.commands.set(Object.keys(answers).map((name) => ({ name, description: 'Answer' }))),
);
bot.on(Events.InteractionCreate, (interaction) => interaction.reply(answers[interaction.commandName]));
await bot.login(token);
