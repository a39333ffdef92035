import { DiscordAPIError, type RawFile, type REST } from '@discordjs/rest';
import {
  type APIInteraction,
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  Routes,
} from 'discord-api-types/v10';
import type { Message } from './messages.ts';

const DEFER_AFTER = 1500;
const DEAD_TOKEN: readonly (string | number)[] = [
  Code.UnknownInteraction,
  Code.UnknownWebhook,
  Code.InvalidWebhookToken,
];

/** Nothing more can be sent for that interaction, and Discord holds it against a bot that tries. */
export const isDeadToken = (error: unknown): boolean =>
  error instanceof DiscordAPIError && DEAD_TOKEN.includes(error.code);

/** `in-place` replaces the private message whose button was pressed. */
export type Visibility = 'public' | 'private' | 'in-place';

/** Answers one interaction: in its callback if that is quick enough, and otherwise after deferring. */
export class Responder {
  readonly #rest: REST;
  readonly #interaction: APIInteraction;
  #timer: NodeJS.Timeout | undefined;
  #answered = false;
  #deferral: Promise<void> | undefined;

  constructor(rest: REST, interaction: APIInteraction) {
    this.#rest = rest;
    this.#interaction = interaction;
  }

  /**
   * A deferral fixes the visibility of what replaces it, before the outcome is known. So it is always private: a public
   * answer can follow a private placeholder, but a refusal or a card cannot follow a public one.
   */
  deferIfSlow(): void {
    this.#timer = setTimeout(() => {
      this.#deferral = this.callback(Callback.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
      // Whoever sends the answer meets the same failure.
      this.#deferral.catch(() => {});
    }, DEFER_AFTER);
  }

  finish(): void {
    clearTimeout(this.#timer);
  }

  async callback(type: Callback, data: object, files?: RawFile[]): Promise<void> {
    const { id, token } = this.#interaction;
    this.finish();
    try {
      await this.#rest.post(Routes.interactionCallback(id, token), { body: { type, data }, files, auth: false });
    } catch (error) {
      // The library retries a 5xx, and is then told that the first try had landed.
      if (!(error instanceof DiscordAPIError && error.code === Code.InteractionHasAlreadyBeenAcknowledged)) throw error;
    }
  }

  async send({ body, files }: Message, visibility: Visibility): Promise<void> {
    const { application_id: application, token } = this.#interaction;
    const flagged = visibility === 'public' ? body : { ...body, flags: MessageFlags.Ephemeral };
    if (this.#answered) {
      await this.#rest.post(Routes.webhook(application, token), { body: flagged, files, auth: false });
      return;
    }
    if (!this.#deferral) {
      await (visibility === 'in-place'
        ? this.callback(Callback.UpdateMessage, body, files)
        : this.callback(Callback.ChannelMessageWithSource, flagged, files));
      this.#answered = true;
      return;
    }
    await this.#deferral;
    const placeholder = visibility === 'public' ? { body: { content: 'Done.' } } : { body, files };
    await this.#rest.patch(Routes.webhookMessage(application, token), { ...placeholder, auth: false });
    this.#answered = true;
    if (visibility === 'public') await this.send({ body, files }, visibility);
  }
}
