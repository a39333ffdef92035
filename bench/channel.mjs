// `node bench/channel.mjs` counts what a whole game of each scenario does to its channel, alone and with company.
import { pino } from 'pino';
import { startBot } from '../dist/bin/bot.js';
import { readSettings } from '../dist/bin/settings.js';
import { shippedWith } from '../dist/src/formats/shipped.js';
import { StandIn } from '../dist/src/practice/stand-in.js';
import { ruleSets } from '../dist/src/rules/index.js';
import { scratch } from './measure.mjs';
import { playThrough } from './playthrough.mjs';

let time = Date.now();
const discord = await StandIn.listen({ now: () => time });
const bot = await startBot(
  readSettings({
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: `sqlite://${scratch}/channel.sqlite`,
  }),
  { log: pino({ level: 'error' }), onLost: console.error, clock: { now: () => time, after: () => () => {} } },
);
await discord.ready();

async function settled(asking) {
  const answer = await asking;
  await bot.idle();
  // Nobody taps as fast as this, and the bot rations the pictures of anybody who does.
  time += 5000;
  return answer;
}

const table = {
  discord,
  run: (...request) => settled(discord.run(...request)),
  press: (...request) => settled(discord.press(...request)),
  head: async (channel) => (await bot.games.latest(discord.channelId(channel))).head,
};

console.log(
  '| Scenario | Players | Turns | New messages a turn | Of all, with a ping | With live buttons | Taps a move |',
);
console.log('|---|---|---|---|---|---|---|');
const games = ruleSets.flatMap((rules) =>
  shippedWith(rules).scenarios.flatMap(({ name, scenario }) =>
    (rules.map.seats(scenario).filter(({ bot }) => !bot).length > 1 ? [1, 4] : [1]).map((players) => ({
      rules: rules.name,
      scenario: name,
      players,
    })),
  ),
);
games.push({ rules: 'bomber', scenario: 'short-raid', players: 4, option: 'orders-at-once' });
for (const [index, game] of games.entries()) {
  const { humans, turns, messages, pings, live, taps } = await playThrough(table, { ...game, channel: `game${index}` });
  const title = [game.rules, game.scenario, game.option].filter(Boolean).join(' ');
  const cells = [title, humans, turns, (messages / turns).toFixed(1), `${pings} of ${messages}`, live];
  console.log(`| ${[...cells, [...new Set(taps)].sort().join(' or ')].join(' | ')} |`);
}
await bot.stop();
await discord.close();
