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
/** Discord's three seconds include the upload, which on a home connection takes about one for this many bytes. */
const MOST_BYTES_IN_CALLBACK = 500_000;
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
  #tried = false;
  #answered = false;
  #deferral: Promise<unknown> | undefined;

  constructor(rest: REST, interaction: APIInteraction) {
    this.#rest = rest;
    this.#interaction = interaction;
  }

  /**
   * A deferral fixes the visibility of what replaces it, before the outcome is known. So it is always private: a public
   * answer can follow a private placeholder, but a refusal or a card cannot follow a public one.
   */
  #defer(): void {
    this.#deferral = this.callback(Callback.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    // Whoever sends the answer meets the same failure.
    this.#deferral.catch(() => {});
  }

  deferIfSlow(): void {
    this.#timer = setTimeout(() => this.#defer(), DEFER_AFTER);
  }

  finish(): void {
    clearTimeout(this.#timer);
  }

  /** Resolves to false if Discord had an answer already, as when the library retries a 5xx whose first try landed. */
  async callback(type: Callback, data: object, files?: RawFile[]): Promise<boolean> {
    const { id, token } = this.#interaction;
    this.finish();
    try {
      await this.#rest.post(Routes.interactionCallback(id, token), { body: { type, data }, files, auth: false });
      return true;
    } catch (error) {
      if (error instanceof DiscordAPIError && error.code === Code.InteractionHasAlreadyBeenAcknowledged) return false;
      throw error;
    }
  }

  /** Answers by leaving the message as it is, which clears what was picked in its menu. What is sent next follows. */
  async resetMenu(): Promise<void> {
    await this.callback(Callback.UpdateMessage, { components: this.#interaction.message?.components });
    this.#answered = true;
  }

  async send({ body, files }: Message, visibility: Visibility): Promise<void> {
    const { application_id: application, token } = this.#interaction;
    const flagged = visibility === 'public' ? body : { ...body, flags: MessageFlags.Ephemeral };
    if (this.#answered) {
      await this.#rest.post(Routes.webhook(application, token), { body: flagged, files, auth: false });
      return;
    }
    const isFirst = !this.#tried;
    this.#tried = true;
    const bytes = files.reduce((sum, { data }) => sum + data.length, 0);
    if (isFirst && !this.#deferral && bytes > MOST_BYTES_IN_CALLBACK) this.#defer();
    if (!this.#deferral) {
      const taken = await (visibility === 'in-place'
        ? this.callback(Callback.UpdateMessage, body, files)
        : this.callback(Callback.ChannelMessageWithSource, flagged, files));
      this.#answered = true;
      // What Discord has is an earlier message that seemed to fail, so this one must follow it.
      if (!taken && !isFirst) await this.send({ body, files }, visibility);
      return;
    }
    await this.#deferral;
    const placeholder = visibility === 'public' ? { body: { content: 'Done.' } } : { body, files };
    await this.#rest.patch(Routes.webhookMessage(application, token), { ...placeholder, auth: false });
    this.#answered = true;
    if (visibility === 'public') await this.send({ body, files }, visibility);
  }
}
