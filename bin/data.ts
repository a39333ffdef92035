import { randomBytes } from 'node:crypto';
import { SnowflakeUtil } from 'discord.js';
import { pino } from 'pino';
import { cryptoRandom } from '../src/dice/random.ts';
import { campaignLists } from '../src/games/campaigns/records.ts';
import { Games } from '../src/games/games.ts';
import { catalogues } from '../src/games/library/records.ts';
import { members } from '../src/games/members/members.ts';
import { forgetUser } from '../src/games/members/personal.ts';
import { accounts } from '../src/games/storage/accounts.ts';
import { longButtons } from '../src/games/storage/long-buttons.ts';
import { deleteServer } from '../src/games/upkeep/deleting.ts';
import { type Usage, usageIn } from '../src/games/upkeep/usage.ts';
import { plural } from '../src/report/text.ts';
import { ruleSets } from '../src/rules/index.ts';
import { groupCommitAdapter } from '../src/store/adapter.ts';
import { locate } from '../src/store/location.ts';
import { type RecordKind, Store } from '../src/store/store.ts';
import { type Settings, SetUpError } from './settings.ts';

const isId = (text: string): boolean => /^\d{1,20}$/.test(text);
const bytesText = (bytes: number): string => bytes.toLocaleString('en').padStart(16);

function whereabouts({ guild, presence }: Usage): string {
  if (!presence) return isId(guild) ? 'never seen there' : '';
  return presence.left === undefined ? 'there' : `left ${new Date(presence.left).toISOString().slice(0, 10)}`;
}

function serverLines(servers: readonly Usage[]): string[] {
  return [
    `${'Server'.padEnd(21)}  Games           Bytes  The bot`,
    ...servers.map(
      (each) =>
        `${each.guild.padEnd(21)}${String(each.games).padStart(7)}${bytesText(each.bytes)}  ${whereabouts(each)}`,
    ),
  ];
}

function memberLines({ members = {} }: Usage): string[] {
  const largestFirst = Object.entries(members).sort(([, one], [, other]) => other - one);
  return [
    `${'User'.padEnd(31)}Bytes counted`,
    ...largestFirst.map(([user, bytes]) => user.padEnd(28) + bytesText(bytes)),
  ];
}

export async function listUsage({ DATABASE_URL }: Settings, guild: string): Promise<number> {
  if (guild && !isId(guild)) throw new SetUpError('Usage: tallyho usage [SERVER]. A server’s id is Discord’s number.');
  const servers = await usageIn((await locate(DATABASE_URL)).snapshot());
  const server = servers.find((each) => each.guild === guild);
  if (guild && !server) throw new SetUpError(`Nothing of server ${guild} is kept. tallyho usage lists the servers.`);
  console.log((server ? [...serverLines([server]), '', ...memberLines(server)] : serverLines(servers)).join('\n'));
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

/** The servers of the records whose ids begin with a server's and then this user's. */
async function keyedBy(store: Store, kind: RecordKind<unknown>, user: string): Promise<Set<string>> {
  const guilds = new Set<string>();
  for await (const batch of store.list(kind))
    for (const [guild, owner] of batch.map(({ id }) => id.split(':'))) if (guild && owner === user) guilds.add(guild);
  return guilds;
}

async function eraseUser(games: Games, user: string): Promise<string> {
  const { store } = games.ports;
  const guilds = new Set([
    ...(await keyedBy(store, members, user)),
    ...(await store.ids(accounts, '', `"${user}"`)),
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
  for (const guild of await keyedBy(store, longButtons, user)) await store.removeAll(longButtons, `${guild}:${user}:`);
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
  if (!['server', 'user'].includes(whose) || !isId(id) || extra.length > 0)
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
