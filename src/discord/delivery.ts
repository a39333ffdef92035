import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type APIChannel, type APIMessage, RESTJSONErrorCodes as Code, Routes } from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Delivery, Notice, Outcome, Place, Posted } from '../games/ports.ts';
import { linkRow } from './components.ts';
import { fitsWithPrompt, type Message, type Typesetter } from './messages.ts';

const GONE: readonly (string | number)[] = [Code.UnknownChannel, Code.UnknownGuild, Code.UnknownUser];
const BLOCKED: readonly (string | number)[] = [
  Code.InvalidActionOnArchivedThread,
  Code.ThreadLocked,
  Code.CannotSendMessagesToThisUser,
];

/** Ordinary messages, to a channel or by DM. */
export class DiscordDelivery implements Delivery {
  readonly #rest: REST;
  readonly #typesetter: Typesetter;
  readonly #log: Logger;
  readonly #dmChannels = new LRUCache<string, string>({ max: 50_000 });

  constructor(rest: REST, typesetter: Typesetter, log: Logger) {
    this.#rest = rest;
    this.#typesetter = typesetter;
    this.#log = log;
  }

  fits = fitsWithPrompt;

  /** Resolves to the id of the last. */
  async #send(channel: string, messages: readonly Message[], nonce: string): Promise<string | undefined> {
    let posted: APIMessage | undefined;
    for (const [index, { body, files }] of messages.entries())
      posted = (await this.#rest.post(Routes.channelMessages(channel), {
        body: { ...body, nonce: `${nonce}.${index}`, enforce_nonce: true },
        files,
      })) as APIMessage;
    return posted?.id;
  }

  async #outcome(sending: () => Promise<unknown>): Promise<Outcome> {
    try {
      await sending();
      return 'sent';
    } catch (error) {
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

  async edit(channel: string, id: string, notice: Notice): Promise<boolean> {
    const [message, ...overflow] = await this.#typesetter.set(notice);
    if (overflow.length > 0) return false;
    return (await this.#outcome(() => this.#rest.patch(Routes.channelMessage(channel, id), message))) === 'sent';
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
