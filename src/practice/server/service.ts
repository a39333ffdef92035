import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type APIApplication, RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import { Refused } from '../errors.ts';
import { Activity } from './activity.ts';
import type { Command } from './command-shapes.ts';
import { Gateway } from './gateway.ts';
import { isOurs, readPayload, sendJson } from './http.ts';
import { type Ids, idsFromClock, idsFromSeed } from './ids.ts';
import { type Act, actJson, eventText, Interaction } from './interaction.ts';
import { mediaType } from './media.ts';
import { Messages } from './messages.ts';
import { type Mishap, Mishaps } from './mishaps.ts';
import { Posting } from './posting.ts';
import { DISCORD_LIMITS, type Limits, RateLimits } from './rate-limits.ts';
import { APPLICATION, type Call, type Route, routesOf } from './routes.ts';
import { Volleys } from './volleys.ts';
import { BOT, World } from './world.ts';

export interface ServiceOptions {
  /** Makes every id depend on the seed and the users' actions alone. */
  seed?: string | number;
  /** The clock for the 3 s and 15 min limits, nonces, timestamps and unseeded ids. */
  now?: () => number;
  /** False for benchmarks: shapes are not checked, and requests and the bot's own posts are not kept. */
  strict?: boolean;
  /** How many shards the bot is advised to run. */
  shards?: number;
  /** How many of them may log in within five seconds. Any number, if absent. */
  maxConcurrency?: number;
  /** The application's settings, where they differ from those that the manual asks for. */
  portal?: Partial<APIApplication>;
  /** How long each of the bot's own posts takes, in milliseconds. */
  postMs?: number;
  /** Discord's own if true, and none if absent. */
  rateLimits?: true | Partial<Limits>;
}

export interface Exchange {
  /** Such as `POST /channels/123/messages`. */
  request: string;
  status: number;
  code?: number;
}

const INTERACTION_TOKEN = /^\w+ \/(?:interactions|webhooks)\/\d+\/([^/]+)/;
const ATTACHMENT_ID = /^\/attachments\/(\d+)\//;

/** The side of the stand-in that faces the bot. */
export class Service {
  /** Shaped like a real token, whose first part encodes the bot's id. It opens nothing but a stand-in. */
  readonly token = `${Buffer.from(BOT.id).toString('base64url')}.practice.table`;
  readonly faults: string[] = [];
  readonly exchanges: Exchange[] = [];
  readonly activity = new Activity();
  readonly mishaps = new Mishaps();
  readonly volleys: Volleys = new Volleys(this);
  readonly gateway: Gateway = new Gateway(this.token, () => ({
    ready: { user: BOT, application: APPLICATION, resume_gateway_url: this.gatewayUrl },
    guilds: [...this.world.guilds.values()].filter((it) => it.hasBot).map((it) => this.world.guildJson(it)),
  }));
  readonly world: World = new World(this.gateway);
  readonly interactions = new Map<string, Interaction>();
  readonly gatewayUrl: string;
  readonly shards: number;
  readonly portal: Partial<APIApplication>;
  readonly ids: Ids;
  readonly messages: Messages;
  readonly posting: Posting;
  commands: Command[] = [];
  registrations = 0;
  expireNext = false;
  readonly #now: () => number;
  readonly #postMs: number;
  readonly #strict: boolean;
  readonly #routes: Route[];
  readonly #rateLimits?: RateLimits;

  constructor(
    host: string,
    {
      seed,
      now = Date.now,
      strict = true,
      shards = 1,
      maxConcurrency,
      portal = {},
      postMs = 0,
      rateLimits,
    }: ServiceOptions,
  ) {
    this.gatewayUrl = `ws://${host}`;
    this.shards = shards;
    this.gateway.maxConcurrency = maxConcurrency;
    this.portal = portal;
    this.#rateLimits =
      rateLimits && new RateLimits(rateLimits === true ? DISCORD_LIMITS : { ...DISCORD_LIMITS, ...rateLimits });
    this.ids = seed === undefined ? idsFromClock(now) : idsFromSeed(seed);
    this.messages = new Messages({ ids: this.ids, now, strict, origin: `http://${host}` });
    this.posting = new Posting(this.world, this.messages, { now, strict });
    this.#now = now;
    this.#postMs = postMs;
    this.#strict = strict;
    this.#routes = routesOf(this);
  }

  begin(act: Act): Interaction {
    const interaction = new Interaction(this.ids.forInteraction(), act, this.messages, this.#now);
    interaction.expired = this.expireNext;
    this.expireNext = false;
    this.interactions.set(interaction.token, interaction);
    if (!this.deliver(interaction)) interaction.reach('failed');
    return interaction;
  }

  deliver({ id, token, act }: Interaction): boolean {
    const event = eventText(id, token, JSON.stringify(actJson(act, this.messages)));
    return this.gateway.dispatch(act.channel.guild?.id, 'INTERACTION_CREATE', event);
  }

  async handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = '', query = ''] = (incoming.url ?? '').split('?');
    const file = this.messages.attachments.get(ATTACHMENT_ID.exec(path)?.[1] ?? '');
    const request = `${incoming.method} ${path.replace(/^\/api\/v10/, '').replace('%40', '@')}`;
    const token = INTERACTION_TOKEN.exec(request)?.[1];
    const interaction = this.interactions.get(token ?? '');
    const mishap = this.mishaps.take(request);
    this.activity.begin();
    interaction?.activity.begin();
    try {
      if (!isOurs(incoming)) throw new Refused(403, Code.GeneralError, 'Only the bot may call the stand-in');
      const call = { ...(await readPayload(incoming)), query, interaction };
      const wait = this.#rateLimits?.charge(request, response);
      if (wait) {
        if (this.#strict) this.exchanges.push({ request, status: 429 });
        return sendJson(response, 429, { message: 'You are being rate limited.', ...wait });
      }
      if (this.#postMs && request.startsWith('POST /channels/')) await sleep(this.#postMs);
      if (mishap) this.#strike(mishap, request, call, response);
      if (file) response.writeHead(200, { 'content-type': mediaType(file.name) }).end(file.bytes);
      else if (token && this.volleys.owns(token)) {
        sendJson(response, 200, this.volleys.answer(token, request.endsWith('/callback'), call));
      } else {
        if (!token && incoming.headers.authorization !== `Bot ${this.token}`) {
          throw new Refused(401, Code.GeneralError, '401: Unauthorized');
        }
        sendJson(response, 200, this.#route(request, call));
        if (this.#strict) this.exchanges.push({ request, status: response.statusCode });
      }
    } catch (error) {
      const refusal = error instanceof Refused ? error : new Refused(500, Code.GeneralError, String(error), true);
      this.#refuse(refusal, request, response, mishap);
      // The client tries again after a 429 or a 5xx, and after nothing else.
      const final = refusal.status < 500 && refusal.status !== 429;
      if (
        final &&
        interaction &&
        interaction.stage !== 'answered' &&
        refusal.code !== Code.InteractionHasAlreadyBeenAcknowledged
      ) {
        interaction.reach('failed');
      }
    } finally {
      this.activity.end();
      interaction?.activity.end();
    }
  }

  #route(request: string, call: Call): unknown {
    for (const { pattern, handle } of this.#routes) {
      const parts = pattern.exec(request);
      if (parts) return handle(call, parts[1] ?? '', parts[2] ?? '');
    }
    throw new Refused(404, Code.GeneralError, 'The practice table has no such route', true);
  }

  #strike(mishap: Mishap, request: string, call: Call, response: ServerResponse): never {
    if (call.interaction) call.interaction.disturbed = true;
    if (mishap.afterAccepting) this.#route(request, call);
    if (mishap.status === 429) response.setHeader('retry-after', retryAfter(mishap));
    throw new Refused(mishap.status, mishap.code ?? Code.GeneralError, 'An injected failure');
  }

  #refuse(
    { status, code, message, isFault }: Refused,
    request: string,
    response: ServerResponse,
    mishap?: Mishap,
  ): void {
    if (isFault) this.faults.push(`${request}: ${message}`);
    if (this.#strict) this.exchanges.push({ request, status, code });
    const limit = mishap?.status === 429 ? { retry_after: retryAfter(mishap), global: false } : {};
    sendJson(response, status, { code, message, ...limit });
  }
}

function retryAfter(mishap: Mishap): number {
  return mishap.retryAfter ?? 0.05;
}
