import { setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { Client, Events, GatewayDispatchEvents, GatewayIntentBits, Options, Status } from 'discord.js';
import {
  type APIGatewayBotInfo,
  type APIInteraction,
  GatewayCloseCodes,
  type GatewayGuildCreateDispatchData,
  type GatewayReadyDispatchData,
  Routes,
} from 'discord-api-types/v10';
import type { Logger } from 'pino';
import type { Login } from '../games/upkeep/departures.ts';
import type { TakeTurn } from '../store/database.ts';
import { loginDelay, loginTurns } from './logins.ts';

export const TOKEN_REFUSED =
  'Discord refused DISCORD_TOKEN. Reset the token on the Bot page of the developer portal, and copy it again.';
const CONNECTED: readonly Status[] = [Status.Ready, Status.WaitingForGuilds];

export interface GatewaySettings {
  token: string;
  api: string;
  rest: REST;
  shardIds?: number[];
  shardCount?: number;
  takeTurn?: TakeTurn;
}

export interface GatewayListeners {
  interaction(interaction: APIInteraction): void;
  /** A server has become available: at login, after an outage, or on adding the bot. */
  guild(id: string): void;
  loggedIn(login: Login): void;
  /** Unless the bot was `removed`, it is an outage. */
  guildLeft(id: string, removed: boolean): void;
  channelDeleted(id: string): void;
  /** Discord has closed the connection for good. */
  lost(error: Error): void;
}

export interface Gateway {
  client: Client;
  application: string;
  isConnected(): boolean;
}

async function waitForLogin({ rest, shardIds, shardCount }: GatewaySettings, log: Logger): Promise<void> {
  const { session_start_limit: limit, shards } = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
  const delay = loginDelay(limit, shardIds?.length ?? shardCount ?? shards);
  if (delay === 0) return;
  log.warn(
    `Only ${limit.remaining} of today’s ${limit.total} logins to Discord are left, so this one waits ${Math.ceil(delay / 1000)} s. Is the bot crashing and restarting?`,
  );
  await sleep(delay);
}

function closedBecause(code: number): string {
  if (code === GatewayCloseCodes.AuthenticationFailed) return TOKEN_REFUSED;
  if (code === GatewayCloseCodes.ShardingRequired) return 'Discord needs more shards for this bot. Raise SHARD_COUNT.';
  return `Discord closed the connection for good, with code ${code}.`;
}

export async function logIn(settings: GatewaySettings, on: GatewayListeners, log: Logger): Promise<Gateway> {
  const { token, api, shardIds, shardCount, takeTurn } = settings;
  await waitForLogin(settings, log);
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api },
    ...(shardCount ? { shardCount, shards: shardIds ?? [...Array(shardCount).keys()] } : { shards: 'auto' }),
    ...(shardIds && takeTurn && { ws: { buildIdentifyThrottler: loginTurns(takeTurn, log) } }),
    // Every interaction carries all that a command needs, so caches would only cost memory.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
    }),
  });
  // The raw events, since the client holds its own back until every server has loaded, by when they have expired.
  client.ws.on(GatewayDispatchEvents.InteractionCreate, on.interaction);
  client.ws.on(GatewayDispatchEvents.GuildCreate, ({ id }: GatewayGuildCreateDispatchData) => on.guild(id));
  // A server that is merely unavailable comes back as one that is joined does.
  client.ws.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }: { id: string; unavailable?: boolean }) =>
    on.guildLeft(id, !unavailable),
  );
  client.ws.on(GatewayDispatchEvents.Ready, ({ application, guilds }: GatewayReadyDispatchData, shard: number) =>
    on.loggedIn({
      application: application.id,
      shard,
      shardCount: client.options.shardCount ?? 1,
      guilds: guilds.map(({ id }) => id),
    }),
  );
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete])
    client.ws.on(event, ({ id }: { id: string }) => on.channelDeleted(id));
  client.on(Events.Error, (error) => log.warn({ err: error }, 'The Discord client reported an error'));
  client.on(Events.ShardError, (error, shard) => log.warn({ err: error, shard }, 'The connection to Discord failed'));
  client.on(Events.ShardDisconnect, ({ code }) => on.lost(new Error(closedBecause(code))));
  const ready = new Promise<GatewayReadyDispatchData>((resolve) =>
    client.ws.once(GatewayDispatchEvents.Ready, resolve),
  );
  await client.login(token);
  const isConnected = (): boolean => client.ws.shards.every(({ status }) => CONNECTED.includes(status));
  return { client, application: (await ready).application.id, isConnected };
}
