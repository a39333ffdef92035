import { DiscordAPIError, type REST } from '@discordjs/rest';
import {
  type APIChannel,
  type APIMessage,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  Routes,
} from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Delivery, Notice, Outcome, Place, Posted } from '../games/ports.ts';
import { Queues } from '../games/storage/queues.ts';
import { linkRow } from './components.ts';
import { fitsWithPrompt, type Message, type Typesetter } from './messages.ts';
import type { ReplyRoutes } from './replies.ts';
import { isDeadToken } from './responder.ts';

const GONE: readonly (string | number)[] = [Code.UnknownChannel, Code.UnknownGuild, Code.UnknownUser];
const BLOCKED: readonly (string | number)[] = [
  Code.InvalidActionOnArchivedThread,
  Code.ThreadLocked,
  Code.CannotSendMessagesToThisUser,
];

/** Being an embed alone, it is refused without Embed Links, and it disturbs nobody. */
const PROBE = { embeds: [{ description: 'Checking permissions…' }], flags: MessageFlags.SuppressNotifications };

/** Discord took a message without its embeds, and so without its words. */
class Stripped extends Error {}

function withoutFiles({ body }: Message): Message {
  const embeds = body.embeds.map((embed) => ({ ...embed, image: undefined }));
  return { body: { ...body, embeds, attachments: [] }, files: [] };
}

interface Clients {
  rest: REST;
  /** Without the global rate limit, for `replies`. */
  unlimited: REST;
  replies: ReplyRoutes;
}

/** Ordinary messages, to a channel or by DM. */
export class DiscordDelivery implements Delivery {
  readonly #rest: REST;
  readonly #unlimited: REST;
  readonly #replies: ReplyRoutes;
  readonly #queues = new Queues();
  readonly #typesetter: Typesetter;
  readonly #log: Logger;
  readonly #dmChannels = new LRUCache<string, string>({ max: 5000 });
  /** Channels that have stripped a message. Trying it again there unchecked would ping its players each time. */
  readonly #stripping = new LRUCache<string, true>({ max: 5000 });

  constructor({ rest, unlimited, replies }: Clients, typesetter: Typesetter, log: Logger) {
    this.#rest = rest;
    this.#unlimited = unlimited;
    this.#replies = replies;
    this.#typesetter = typesetter;
    this.#log = log;
  }

  fits = fitsWithPrompt;

  /** Without Attach Files the words still have to arrive. */
  async #create(channel: string, message: Message, nonce: string): Promise<APIMessage> {
    const { body, files } = message;
    try {
      const request = { body: { ...body, nonce, enforce_nonce: true }, files };
      return (await this.#rest.post(Routes.channelMessages(channel), request)) as APIMessage;
    } catch (error) {
      const forbidden = error instanceof DiscordAPIError && error.code === Code.MissingPermissions;
      if (!forbidden || files.length === 0) throw error;
      const bare = withoutFiles(message);
      if (bare.body.embeds.length === 0)
        bare.body.embeds.push({ description: 'A file needs Attach Files to be shown.' });
      return this.#create(channel, bare, nonce);
    }
  }

  async #takeBack(channel: string, { id }: APIMessage): Promise<void> {
    await this.#rest
      .delete(Routes.channelMessage(channel, id))
      .catch((error: unknown) => this.#log.warn({ err: error }, 'An empty message could not be deleted'));
  }

  async #requireEmbeds(channel: string): Promise<void> {
    const probe = (await this.#rest.post(Routes.channelMessages(channel), { body: PROBE }).catch((error: unknown) => {
      throw error instanceof DiscordAPIError && error.code === Code.CannotSendAnEmptyMessage ? new Stripped() : error;
    })) as APIMessage;
    await this.#takeBack(channel, probe);
    if (probe.embeds.length === 0) throw new Stripped();
    this.#stripping.delete(channel);
  }

  /** Resolves to the id of the last. */
  async #send(channel: string, messages: readonly Message[], nonce: string): Promise<string | undefined> {
    let posted: APIMessage | undefined;
    if (this.#stripping.has(channel)) await this.#requireEmbeds(channel);
    for (const [index, message] of messages.entries()) {
      posted = await this.#create(channel, message, `${nonce}.${index}`);
      if (message.body.embeds.length === 0 || posted.embeds.length > 0) continue;
      this.#stripping.set(channel, true);
      await this.#takeBack(channel, posted);
      throw new Stripped();
    }
    return posted?.id;
  }

  async #outcome(sending: () => Promise<unknown>): Promise<Outcome> {
    try {
      await sending();
      return 'sent';
    } catch (error) {
      if (error instanceof Stripped) return 'blocked';
      if (
        !(error instanceof DiscordAPIError) ||
        error.status === 401 ||
        error.code === Code.OpeningDirectMessagesTooFast
      )
        throw error;
      if (GONE.includes(error.code)) return 'gone';
      if (error.status === 403 || BLOCKED.includes(error.code)) return 'blocked';
      this.#log[error.code === Code.InvalidFormBodyOrContentType ? 'error' : 'warn'](
        { err: error },
        'Discord refused a message',
      );
      return 'refused';
    }
  }

  async post(channel: string, notice: Notice, nonce: string): Promise<Posted> {
    let id: string | undefined;
    const outcome = await this.#outcome(async () => {
      id = await this.#send(channel, await this.#typesetter.set(notice), nonce);
    });
    return { outcome, id };
  }

  /** Resolves to false unless it is a reply whose token still edits it. */
  async #editReply(id: string, message: Message): Promise<boolean> {
    const route = this.#replies.get(id);
    if (!route) return false;
    try {
      await this.#unlimited.patch(route, { ...message, auth: false });
      return true;
    } catch (error) {
      if (!isDeadToken(error)) throw error;
      this.#replies.delete(id);
      return false;
    }
  }

  async #edit(id: string, notice: Notice, inChannel: (message: Message) => Promise<unknown>): Promise<Outcome> {
    const [message, ...overflow] = await this.#typesetter.set(notice);
    if (!message || overflow.length > 0) return 'refused';
    return this.#outcome(async () => (await this.#editReply(id, message)) || inChannel(message));
  }

  async edit(channel: string, id: string, notice: Notice): Promise<boolean> {
    return (
      (await this.#edit(id, notice, (message) => this.#rest.patch(Routes.channelMessage(channel, id), message))) ===
      'sent'
    );
  }

  /** Those that count against the global limit go one at a time, which leaves most of it for answers. */
  retire(channel: string, id: string, notice: Notice): Promise<Outcome> {
    return this.#edit(id, notice, (message) =>
      this.#queues.run('retiring', () => this.#rest.patch(Routes.channelMessage(channel, id), message)),
    );
  }

  direct(user: string, notice: Notice, nonce: string, { guild, channel }: Place): Promise<Outcome> {
    return this.#outcome(async () => {
      const body = { recipient_id: user };
      const dm =
        this.#dmChannels.get(user) ?? ((await this.#rest.post(Routes.userChannels(), { body })) as APIChannel).id;
      this.#dmChannels.set(user, dm);
      const link = linkRow('Go to the game', `https://discord.com/channels/${guild}/${channel}`);
      await this.#send(dm, await this.#typesetter.set(notice, [link]), nonce);
    });
  }
}
