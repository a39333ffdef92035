// The least that a discord.js bot can do: one fixed embed for each command.
import { Client, Events, GatewayIntentBits } from 'discord.js';

const { DISCORD_API_URL: api, DISCORD_TOKEN: token } = process.env;
if (!api) throw new Error('This bot runs only against the stand-in.');
const bot = new Client({ intents: GatewayIntentBits.Guilds, rest: { api } });
bot.once(Events.ClientReady, ({ application }) => application.commands.set([{ name: 'bare', description: 'Answer' }]));
bot.on(Events.InteractionCreate, (interaction) => interaction.reply({ embeds: [{ title: 'Done' }] }));
await bot.login(token);
