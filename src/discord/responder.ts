import { DiscordAPIError, type RawFile, type REST } from '@discordjs/rest';
import {
  type APIInteraction,
  type APIMessage,
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord-api-types/v10';
import type { Clock } from '../games/ports.ts';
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

/** `in-place` replaces the message whose button was pressed. */
export type Visibility = 'public' | 'private' | 'in-place';

/** Answers one interaction: in its callback if that is quick enough, and otherwise after deferring. */
export class Responder {
  readonly #rest: REST;
  readonly #interaction: APIInteraction;
  #cancelDeferral: (() => void) | undefined;
  #tried = false;
  #answered = false;
  #deferral: Promise<boolean> | undefined;
  /** The id of the message that the callback made, if it was asked for. */
  #made: string | undefined;

  constructor(rest: REST, interaction: APIInteraction) {
    this.#rest = rest;
    this.#interaction = interaction;
  }

  get answered(): boolean {
    return this.#answered;
  }

  /** The message whose button was pressed. */
  get source(): { id: string; isPrivate: boolean } | undefined {
    const { message } = this.#interaction;
    return message && { id: message.id, isPrivate: Boolean((message.flags ?? 0) & MessageFlags.Ephemeral) };
  }

  /** It came from a menu, where an entry stays picked, and cannot be picked again, until its message is updated. */
  get isPick(): boolean {
    const { data } = this.#interaction;
    return data !== undefined && 'values' in data;
  }

  get #original(): `/${string}` {
    return Routes.webhookMessage(this.#interaction.application_id, this.#interaction.token);
  }

  /** The route by which this interaction's token edits a message that it made, or updated. */
  routeTo(message: string): `/${string}` {
    const { application_id: application, token } = this.#interaction;
    const isOriginal = message === this.#made || message === this.source?.id;
    return isOriginal ? this.#original : Routes.webhookMessage(application, token, message);
  }

  /**
   * A button needs no placeholder. A command's fixes the visibility of what replaces it, before the outcome is known. So
   * it is always private: a public answer can follow a private placeholder, but a card cannot follow a public one.
   */
  #defer(clearsMenu = this.isPick): Promise<boolean> {
    // An empty update changes nothing, so it cannot undo a newer edit.
    if (clearsMenu) this.#deferral ??= this.callback(Callback.UpdateMessage, {});
    this.#deferral ??= this.source
      ? this.callback(Callback.DeferredMessageUpdate)
      : this.callback(Callback.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    // Whoever sends the answer meets the same failure.
    this.#deferral.catch(() => {});
    return this.#deferral;
  }

  deferIfSlow(clock: Clock): void {
    this.#cancelDeferral = clock.after(DEFER_AFTER, () => this.#defer());
  }

  finish(): void {
    this.#cancelDeferral?.();
  }

  /** Resolves to false if Discord had an answer already, as when the library retries a 5xx whose first try landed. */
  async callback(type: Callback, data?: object, files?: RawFile[], wantsId = false): Promise<boolean> {
    const { id, token } = this.#interaction;
    const query = wantsId ? new URLSearchParams({ with_response: 'true' }) : undefined;
    // An upload may be slow, so the deferral stays due, and Discord takes whichever arrives first.
    if (!files?.length) this.finish();
    try {
      const route = Routes.interactionCallback(id, token);
      const result = await this.#rest.post(route, { body: { type, data }, files, query, auth: false });
      this.finish();
      if (wantsId) this.#made = (result as RESTPostAPIInteractionCallbackWithResponseResult).resource?.message?.id;
      return true;
    } catch (error) {
      if (error instanceof DiscordAPIError && error.code === Code.InteractionHasAlreadyBeenAcknowledged) return false;
      throw error;
    }
  }

  /** Whether a deferral reached Discord ahead of an upload. */
  async #wasOvertaken(): Promise<boolean> {
    this.finish();
    return (await this.#deferral?.catch(() => false)) ?? false;
  }

  /** With `wantsId` it resolves to the new message's id. */
  async send(message: Message, visibility: Visibility, wantsId = false): Promise<string | undefined> {
    const { body, files } = message;
    const { application_id: application, token } = this.#interaction;
    const flagged = visibility === 'public' ? body : { ...body, flags: MessageFlags.Ephemeral };
    if (this.#answered) {
      const route = Routes.webhook(application, token);
      return ((await this.#rest.post(route, { body: flagged, files, auth: false })) as APIMessage).id;
    }
    const isFirst = !this.#tried;
    this.#tried = true;
    const bytes = files.reduce((sum, { data }) => sum + data.length, 0);
    // A message whose id is wanted is a new go, which takes the place of the one with the menu.
    const leavesPick = this.isPick && visibility !== 'in-place' && !wantsId;
    if (isFirst && (leavesPick || bytes > MOST_BYTES_IN_CALLBACK)) void this.#defer();
    if (!this.#deferral) {
      const taken = await (visibility === 'in-place'
        ? this.callback(Callback.UpdateMessage, body, files)
        : this.callback(Callback.ChannelMessageWithSource, flagged, files, wantsId)
      ).catch(async (error: unknown) => {
        if (await this.#wasOvertaken()) return false;
        throw error;
      });
      if (!taken && (await this.#wasOvertaken())) return this.send(message, visibility, wantsId);
      this.#answered = true;
      // What Discord has is an earlier message that seemed to fail, so this one must follow it.
      if (!taken && !isFirst) return this.send(message, visibility);
      if (taken || !wantsId) return this.#made;
      return ((await this.#rest.get(this.#original, { auth: false })) as APIMessage).id;
    }
    await this.#deferral;
    const replaces = visibility === 'in-place' || (visibility === 'private' && !this.source);
    if (replaces || !this.source)
      await this.#rest.patch(this.#original, { ...(replaces ? message : { body: { content: 'Done.' } }), auth: false });
    this.#answered = true;
    return replaces ? undefined : this.send(message, visibility);
  }

  /** The answer is elsewhere, so nothing stays here: no placeholder, and no preview that has been confirmed. */
  async leaveNothing(): Promise<void> {
    if (this.#answered) return;
    const done = { content: 'Done.', embeds: [], components: [], attachments: [], allowed_mentions: { parse: [] } };
    // If the deletion fails, a word is left, where a placeholder would think for ever.
    await (this.source ? this.#defer(false) : this.send({ body: done, files: [] }, 'private'));
    if (this.source?.isPrivate ?? true) await this.#rest.delete(this.#original, { auth: false });
  }
}
