import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import type { WebSocketServer } from 'ws';
import type { Command } from './server/command-shapes.ts';
import { acceptSockets, listenOnLoopback, shutDown } from './server/http.ts';
import { idOfName, shardOfGuild } from './server/ids.ts';
import type { Mishap } from './server/mishaps.ts';
import { type Exchange, Service, type ServiceOptions } from './server/service.ts';
import { BOT, type ChannelState, HOME_CHANNEL, HOME_GUILD, type Place } from './server/world.ts';
import type { Answer } from './user/answer.ts';
import { Users } from './user/users.ts';

export type { Answer } from './user/answer.ts';
export type { SeenMessage } from './user/seen.ts';

const READY_MS = 60_000;

/** Discord's REST API and gateway on loopback, with users to play through it and failures to inject. */
export class StandIn extends Users {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly applicationId = BOT.id;
  /** Each request that was refused through the bot's own fault. A sound bot leaves this empty. */
  readonly faults: string[];
  /** Every API request, with the status that it got. */
  readonly requests: Exchange[];
  /** A bot in this process can say when it has finished, so that `quiet` outlasts its thinking between requests. */
  botIdle?: () => Promise<unknown>;
  /** It can also be stopped, and started again on the same database. */
  restartBot?: () => Promise<unknown>;
  readonly #server: Server;
  readonly #sockets: WebSocketServer;

  static async listen(options: ServiceOptions = {}): Promise<StandIn> {
    const server = createServer({ keepAliveTimeout: 0 });
    return new StandIn(server, await listenOnLoopback(server), options);
  }

  private constructor(server: Server, host: string, options: ServiceOptions) {
    super(new Service(host, options));
    const { service } = this;
    this.apiUrl = `http://${host}/api`;
    this.token = service.token;
    this.faults = service.faults;
    this.requests = service.exchanges;
    this.#server = server.on('request', (request, response) => service.handle(request, response));
    this.#sockets = acceptSockets(server);
    this.#sockets.on('connection', (socket) => service.gateway.accept(socket));
    service.world.channel({});
  }

  get commands(): readonly Command[] {
    return this.service.commands;
  }

  get counts(): Record<'identifies' | 'resumes' | 'crowded' | 'registrations', number> {
    const { gateway, registrations } = this.service;
    return { identifies: gateway.identifies, resumes: gateway.resumes, crowded: gateway.crowded, registrations };
  }

  /** The users and channels that have been named so far. */
  get names(): Record<'users' | 'channels', { id: string; name: string }[]> {
    const { users, channels } = this.service.world;
    const named = ({ id, name }: { id: string; name: string }): { id: string; name: string } => ({ id, name });
    const open = [...channels.values()].filter((it) => it.guild && !it.deleted);
    return { users: [...users.values()].map(named), channels: open.map(named) };
  }

  /** Waits until the bot has registered its commands and is connected on those shards, or on all. */
  async ready(shards?: readonly number[]): Promise<void> {
    const start = performance.now();
    // A bot that has just stopped still looks connected until its socket's closing is heard.
    await this.quiet();
    while (!this.service.gateway.isConnected(shards) || this.commands.length === 0) {
      if (this.faults.length > 0 && this.commands.length === 0) throw new Error(this.faults.join('\n'));
      if (!this.#server.listening || performance.now() - start > READY_MS) {
        throw new Error('The bot did not connect and register its commands.');
      }
      await sleep(5);
    }
  }

  /** Waits until the bot has made no request for that long. */
  async quiet(ms = 30): Promise<void> {
    await this.botIdle?.();
    await this.service.activity.quiet(ms);
  }

  async close(): Promise<void> {
    for (const interaction of this.service.interactions.values()) {
      if (interaction.stage !== 'answered') interaction.reach('failed');
    }
    await shutDown(this.#server, this.#sockets);
  }

  userId(name: string): string {
    return this.service.world.user(name).id;
  }

  channelId(channel = HOME_CHANNEL): string {
    return this.service.world.channel({ channel }).id;
  }

  guildId(name = HOME_GUILD): string {
    return this.service.world.guild(name).id;
  }

  shardOf(guild: string, count = this.service.shards): number {
    return shardOfGuild(idOfName('guild', guild), count);
  }

  /** Makes or changes a channel, thread or forum. */
  setChannel(channel: string, { guild, parent, ...state }: ChannelState & Omit<Place, 'channel'> = {}): void {
    const { world } = this.service;
    world.change(world.channel({ channel, guild, parent }), state);
  }

  deleteChannel(channel: string): void {
    this.service.world.delete(this.service.world.channel({ channel }));
  }

  setDms(user: string, state: 'open' | 'closed'): void {
    this.service.world.user(user).dmsClosed = state === 'closed';
  }

  /** Gives the user Manage Server. */
  makeManager(user: string, guild?: string): void {
    this.service.world.guild(guild).managers.add(this.service.world.user(user));
  }

  setNickname(user: string, nickname: string, guild?: string): void {
    this.service.world.guild(guild).nicknames.set(this.service.world.user(user), nickname);
  }

  removeBot(guild?: string): void {
    this.service.world.setBotPresent(this.service.world.guild(guild), false);
  }

  addBot(guild?: string): void {
    this.service.world.setBotPresent(this.service.world.guild(guild), true);
  }

  /** Cuts the connection. If the session can be resumed, what happens meanwhile is replayed. */
  dropGateway({ resumable = true } = {}): void {
    this.service.gateway.drop(resumable);
  }

  /** Returns a function that calls the failure off. */
  fail(mishap: Mishap): () => void {
    return this.service.mishaps.add(mishap);
  }

  failNextCallback(): void {
    this.fail({ match: /\/callback$/, status: 404, code: Code.UnknownInteraction });
  }

  /** The next interaction reaches the bot with its token already dead. */
  expireNextInteraction(): void {
    this.service.expireNext = true;
  }

  /** Sends the bot an interaction that it has had before. */
  redeliver({ interaction }: Answer): void {
    interaction.disturbed = true;
    this.service.deliver(interaction);
  }
}
