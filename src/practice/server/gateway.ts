import { randomUUID } from 'node:crypto';
import { GatewayCloseCodes as Close, GatewayIntentBits, GatewayOpcodes as Op } from 'discord-api-types/v10';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { shardOfGuild } from './ids.ts';

const HEARTBEAT_MS = 41_250;
const IDENTIFY_WINDOW_MS = 5000;
const EVENTS_KEPT_FOR_REPLAY = 2000;
const PRIVILEGED = GatewayIntentBits.GuildMembers | GatewayIntentBits.GuildPresences | GatewayIntentBits.MessageContent;

const identify = z.object({
  token: z.string(),
  intents: z.int(),
  shard: z.tuple([z.int().min(0), z.int().min(1)]).default([0, 1]),
});
const resume = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const frameShape = z.discriminatedUnion('op', [
  z.object({ op: z.literal(Op.Identify), d: identify }),
  z.object({ op: z.literal(Op.Resume), d: resume }),
  z.object({ op: z.literal([Op.Heartbeat, Op.PresenceUpdate]) }),
]);

interface Session {
  id: string;
  shard: number;
  count: number;
  socket?: WebSocket;
  sequence: number;
  sent: Map<number, string>;
}

interface Welcome {
  ready: object;
  guilds: { id: string }[];
}

function serves(session: Session, guildId: string | undefined): boolean {
  return (guildId === undefined ? 0 : shardOfGuild(guildId, session.count)) === session.shard;
}

function readFrame(text: string): z.infer<typeof frameShape> | undefined {
  try {
    return frameShape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export class Gateway {
  identifies = 0;
  resumes = 0;
  /** Logins that were refused for coming too soon after another. */
  crowded = 0;
  /** Discord's `max_concurrency`. Without it, logins may come as fast as they like. */
  maxConcurrency?: number;
  readonly #identifiedAt = new Map<number, number>();
  #sessions: Session[] = [];
  readonly #token: string;
  readonly #welcome: () => Welcome;

  constructor(token: string, welcome: () => Welcome) {
    this.#token = token;
    this.#welcome = welcome;
  }

  /** Whether a bot is connected on those shards, or else on every shard of the count that it gave. */
  isConnected(shards?: readonly number[]): boolean {
    const live = this.#sessions.filter((it) => it.socket);
    if (shards) return shards.every((shard) => live.some((it) => it.shard === shard));
    return live.length === live[0]?.count;
  }

  accept(socket: WebSocket): void {
    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => this.#receive(socket, String(data)));
    socket.on('close', (code) => {
      const session = this.#sessions.find((it) => it.socket === socket);
      if (!session) return;
      session.socket = undefined;
      if (code === 1000 || code === 1001) this.#sessions = this.#sessions.filter((it) => it !== session);
    });
    socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: HEARTBEAT_MS } }));
  }

  /** Sends an event to the guild's shard, or to shard 0 for a DM. False if no session is there to take it. */
  dispatch(guildId: string | undefined, event: string, json: string): boolean {
    const session = this.#sessions.find((it) => serves(it, guildId));
    if (session) this.#send(session, event, json);
    return session !== undefined;
  }

  drop(resumable: boolean): void {
    for (const session of this.#sessions) {
      session.socket?.close(Close.UnknownError);
      session.socket = undefined;
    }
    if (!resumable) this.#sessions = [];
  }

  #send(session: Session, event: string, json: string): void {
    const frame = `{"op":${Op.Dispatch},"s":${++session.sequence},"t":"${event}","d":${json}}`;
    session.sent.set(session.sequence, frame);
    session.sent.delete(session.sequence - EVENTS_KEPT_FOR_REPLAY);
    session.socket?.send(frame);
  }

  #receive(socket: WebSocket, text: string): void {
    const frame = readFrame(text);
    if (!frame) socket.close(Close.DecodeError);
    else if ('d' in frame && frame.d.token !== this.#token) socket.close(Close.AuthenticationFailed);
    else if (frame.op === Op.Identify) this.#identify(socket, frame.d);
    else if (frame.op === Op.Resume) this.#resume(socket, frame.d);
    else if (frame.op === Op.Heartbeat) socket.send(JSON.stringify({ op: Op.HeartbeatAck }));
  }

  /** In real time, since that is what the client waits in. */
  #isCrowded(shard: number): boolean {
    if (!this.maxConcurrency) return false;
    const [bucket, now] = [shard % this.maxConcurrency, performance.now()];
    if (now - (this.#identifiedAt.get(bucket) ?? -Infinity) < IDENTIFY_WINDOW_MS) return true;
    this.#identifiedAt.set(bucket, now);
    return false;
  }

  #identify(socket: WebSocket, { intents, shard: [shard, count] }: z.infer<typeof identify>): void {
    if (intents & PRIVILEGED || shard >= count) {
      socket.close(shard >= count ? Close.InvalidShard : Close.DisallowedIntents);
      return;
    }
    if (this.#isCrowded(shard)) {
      this.crowded++;
      socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
      return;
    }
    this.identifies++;
    const session: Session = { id: randomUUID(), shard, count, socket, sequence: 0, sent: new Map() };
    this.#sessions = [session, ...this.#sessions.filter((it) => it.count === count && it.shard !== shard)];
    const welcome = this.#welcome();
    const guilds = welcome.guilds.filter((guild) => serves(session, guild.id));
    const awaited = guilds.map(({ id }) => ({ id, unavailable: true }));
    const ready = { ...welcome.ready, v: 10, session_id: session.id, shard: [shard, count], guilds: awaited };
    this.#send(session, 'READY', JSON.stringify(ready));
    for (const guild of guilds) this.#send(session, 'GUILD_CREATE', JSON.stringify(guild));
  }

  #resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resume>): void {
    const session = this.#sessions.find((it) => it.id === session_id);
    if (!session || session.sequence - seq > EVENTS_KEPT_FOR_REPLAY) {
      socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
      return;
    }
    this.resumes++;
    session.socket = socket;
    for (const [sequence, frame] of session.sent) if (sequence > seq) socket.send(frame);
    this.#send(session, 'RESUMED', '{}');
  }
}
