import { randomBytes } from 'node:crypto';
import { SnowflakeUtil } from 'discord.js';
import { pino } from 'pino';
import { cryptoRandom } from '../src/dice/random.ts';
import { campaignLists } from '../src/games/campaigns/records.ts';
import { Games } from '../src/games/games.ts';
import { catalogues } from '../src/games/library/records.ts';
import { members } from '../src/games/members/members.ts';
import { forgetUser } from '../src/games/members/personal.ts';
import { deleteServer } from '../src/games/upkeep/deleting.ts';
import { usageIn } from '../src/games/upkeep/usage.ts';
import { plural } from '../src/report/text.ts';
import { ruleSets } from '../src/rules/index.ts';
import { groupCommitAdapter } from '../src/store/adapter.ts';
import { locate } from '../src/store/location.ts';
import { Store } from '../src/store/store.ts';
import { type Settings, SetUpError } from './settings.ts';

export async function listUsage({ DATABASE_URL }: Settings): Promise<number> {
  const line = (guild: string, games: unknown, bytes: string): string =>
    guild.padEnd(21) + String(games).padStart(7) + bytes.padStart(16);
  const servers = await usageIn((await locate(DATABASE_URL)).snapshot());
  console.log(line('Server', 'Games', 'Bytes'));
  for (const { guild, games, bytes } of servers) console.log(line(guild, games, bytes.toLocaleString('en')));
  return 0;
}

/** Games that can be changed but do nothing. What they owe their channels waits for the bot. */
async function stoppedGames(store: Store): Promise<Games> {
  const offline = (): Promise<never> => Promise.reject(new Error('Discord is not connected'));
  const games = new Games({
    store,
    ruleSets,
    shards: 'none',
    delivery: { fits: () => true, post: offline, edit: offline, retire: offline, direct: offline },
    isListening: () => false,
    clock: { now: Date.now, after: () => () => {} },
    log: pino({ level: 'error' }),
    random: cryptoRandom,
    entropy: (bytes) => randomBytes(bytes).toString('hex'),
  });
  await games.stop();
  return games;
}

async function eraseUser(games: Games, user: string): Promise<string> {
  const { store } = games.ports;
  const guilds = new Set([
    ...(await store.ids(members)).filter((id) => id.endsWith(`:${user}`)).map((id) => id.slice(0, id.indexOf(':'))),
    ...(await store.ids(catalogues, '', `"${user}"`)),
    ...(await store.ids(campaignLists, '', `"${user}"`)),
  ]);
  const order = { command: 'me forget', input: {} };
  // They may be a manager, who must not become neutral by being forgotten.
  const caller = {
    id: String(SnowflakeUtil.generate()),
    user,
    manager: true,
    channel: '',
    lacks: [],
    below: '0',
    order,
  };
  for (const guild of guilds) await forgetUser(games, { ...caller, guild });
  return `Forgot user ${user} in ${plural(guilds.size, 'server')}.`;
}

async function eraseServer(games: Games, guild: string): Promise<string> {
  return `Nothing of server ${guild} is kept now: ${plural(await deleteServer(games, guild), 'game')} deleted.`;
}

export async function deleteData(
  { DATABASE_URL }: Settings,
  whose: string,
  [id = '', ...extra]: string[],
): Promise<number> {
  if (!['server', 'user'].includes(whose) || !/^\d{1,20}$/.test(id) || extra.length > 0)
    throw new SetUpError('Usage: tallyho delete server ID, or tallyho delete user ID. An id is Discord’s number.');
  const store = new Store(groupCommitAdapter(await (await locate(DATABASE_URL)).openExisting()));
  try {
    const games = await stoppedGames(store);
    console.log(await (whose === 'user' ? eraseUser : eraseServer)(games, id));
    await games.idle();
  } finally {
    await store.close();
  }
  return 0;
}
