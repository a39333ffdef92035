import { Client, Events, GatewayDispatchEvents, GatewayIntentBits, Options } from 'discord.js';
import type { APIInteraction, GatewayGuildCreateDispatchData, GatewayReadyDispatchData } from 'discord-api-types/v10';
import type { Logger } from 'pino';

export interface GatewaySettings {
  token: string;
  api: string;
  shardIds?: number[];
  shardCount?: number;
}

export interface GatewayListeners {
  interaction(interaction: APIInteraction): void;
  /** A server has become available: at login, after an outage, or on adding the bot. */
  guild(id: string): void;
  guildLeft(id: string): void;
  channelDeleted(id: string): void;
  /** Discord has closed the connection for good. */
  lost(error: Error): void;
}

export interface Gateway {
  client: Client;
  application: string;
}

export async function logIn(
  { token, api, shardIds, shardCount }: GatewaySettings,
  on: GatewayListeners,
  log: Logger,
): Promise<Gateway> {
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api },
    ...(shardCount ? { shardCount, shards: shardIds ?? [...Array(shardCount).keys()] } : { shards: 'auto' }),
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
  client.ws.on(GatewayDispatchEvents.GuildDelete, ({ id }: { id: string }) => on.guildLeft(id));
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete])
    client.ws.on(event, ({ id }: { id: string }) => on.channelDeleted(id));
  client.on(Events.Error, (error) => log.warn({ err: error }, 'The Discord client reported an error'));
  client.on(Events.ShardDisconnect, ({ code }) =>
    on.lost(new Error(`Discord closed the connection for good, with code ${code}.`)),
  );
  const ready = new Promise<GatewayReadyDispatchData>((resolve) =>
    client.ws.once(GatewayDispatchEvents.Ready, resolve),
  );
  await client.login(token);
  return { client, application: (await ready).application.id };
}
