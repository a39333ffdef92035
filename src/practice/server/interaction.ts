import { EventEmitter, once } from 'node:events';
import {
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import { z } from 'zod';
import { malformed, Refused } from '../errors.ts';
import { Activity } from './activity.ts';
import { type Choice, type CommandOption, suggestionsShape, suitsOption } from './command-shapes.ts';
import { type Modal, modalShape } from './component-shapes.ts';
import { FILE_LIMIT } from './message-shapes.ts';
import { existing, type Message, type Messages, type Origin, type Payload } from './messages.ts';
import { BOT, botRights, type Channel, channelJson, memberJson, type User, userJson } from './world.ts';

export const FIRST_RESPONSE_MS = 3000;
const TOKEN_LIFE_MS = 15 * 60_000;

const flagged = z.looseObject({ flags: z.int().nullish() }).nullish();
const callbackShape = z.object({ type: z.int(), data: flagged });

export type CallbackBody = z.infer<typeof callbackShape>;

/** What a user did, before it is given an id. */
export interface Act {
  type: InteractionType;
  user: User;
  channel: Channel;
  data: object;
  /** Such as `/tgw drop`, if a command was typed. */
  command?: string;
  /** The message whose component was used. */
  message?: Message;
  focused?: CommandOption;
}

/** The event's fields, other than its id and token. */
export function actJson({ type, user, channel, data, message }: Act, messages: Messages): object {
  const { guild } = channel;
  const caller = guild
    ? { guild_id: guild.id, guild_locale: 'en-GB', member: memberJson(user, guild) }
    : { user: userJson(user) };
  return {
    type,
    data,
    ...caller,
    application_id: BOT.id,
    version: 1,
    locale: 'en-GB',
    context: guild ? 0 : 1,
    channel_id: channel.id,
    channel: channelJson(channel),
    message: message && messages.json(message),
    app_permissions: String(botRights(channel)),
    attachment_size_limit: FILE_LIMIT,
    entitlements: [],
    authorizing_integration_owners: { 0: guild?.id ?? '0' },
  };
}

/** Puts an id and a token into the text of `actJson`, which need then be made only once. */
export function eventText(id: string, token: string, actText: string): string {
  return `{"id":"${id}","token":"${token}",${actText.slice(1)}`;
}

function suits(type: number, act: Act): boolean {
  if (act.type === InteractionType.ApplicationCommandAutocomplete) {
    return type === Callback.ApplicationCommandAutocompleteResult;
  }
  if (type === Callback.Modal) return act.type !== InteractionType.ModalSubmit;
  if (type === Callback.UpdateMessage || type === Callback.DeferredMessageUpdate) return act.message !== undefined;
  return type === Callback.ChannelMessageWithSource || type === Callback.DeferredChannelMessageWithSource;
}

/** One interaction, from the user's act to the end of its token. */
export class Interaction extends EventEmitter<{ progress: [] }> {
  readonly id: string;
  readonly token: string;
  readonly act: Act;
  readonly activity = new Activity();
  /** Each message that it made or changed, as it left it. */
  readonly shown = new Map<string, Message>();
  stage: 'waiting' | 'deferred' | 'answered' | 'failed' = 'waiting';
  callbackType?: number;
  /** It was answered by an update that changes nothing, but clears the message's menus. */
  cleared = false;
  modal?: Modal;
  choices: Choice[] = [];
  expired = false;
  /** After an injected failure or a second delivery, a second acknowledgement is no fault of the bot's. */
  disturbed = false;
  #original?: Message;
  readonly #messages: Messages;
  readonly #age: () => number;

  constructor(id: string, act: Act, messages: Messages, now: () => number) {
    super();
    const created = now();
    this.id = id;
    this.token = `interaction-${id}`;
    this.act = act;
    this.#messages = messages;
    this.#age = () => now() - created;
  }

  get isLate(): boolean {
    return this.expired || this.#age() > FIRST_RESPONSE_MS;
  }

  /** Resolves at the next change of stage, or after `ms`. */
  async progress(ms: number): Promise<void> {
    const timer = setTimeout(() => this.emit('progress'), ms);
    await once(this, 'progress');
    clearTimeout(timer);
  }

  reach(stage: Interaction['stage']): void {
    this.stage = stage;
    this.emit('progress');
  }

  acknowledge({ json, files }: Payload): Message | undefined {
    if (this.callbackType !== undefined) {
      const why = 'Interaction has already been acknowledged';
      throw new Refused(400, Code.InteractionHasAlreadyBeenAcknowledged, why, !this.disturbed);
    }
    if (this.isLate) throw new Refused(404, Code.UnknownInteraction, 'Unknown interaction');
    if (this.act.channel.locked) throw new Refused(403, Code.ThreadLocked, 'Thread is locked');
    const { type, data } = this.#messages.read(callbackShape, json);
    if (!suits(type, this.act)) throw malformed(`callback type ${type} cannot answer this interaction`);
    this.#original = this.#respond(type, data, files);
    this.callbackType = type;
    const deferred = type === Callback.DeferredChannelMessageWithSource || type === Callback.DeferredMessageUpdate;
    this.reach(deferred || this.cleared ? 'deferred' : 'answered');
    return this.#original;
  }

  /** Straight after a deferral this fills the placeholder, which keeps the visibility that it had. */
  followUp(payload: Payload): Message {
    this.#checkToken();
    if (this.#original?.loading && !this.#original.deleted) return this.edit('@original', payload);
    const origin = this.#origin(this.#messages.read(flagged, payload.json)?.flags);
    return this.#answered(this.#messages.show(this.#messages.draft(origin, payload)));
  }

  find(messageId: string): Message {
    this.#checkToken();
    if (messageId === '@original' || messageId === this.#original?.id) return existing(this.#original);
    return existing(this.shown.has(messageId) ? this.#messages.byId.get(messageId) : undefined);
  }

  edit(messageId: string, payload: Payload): Message {
    return this.#answered(this.#messages.edit(this.find(messageId), payload));
  }

  delete(messageId: string): void {
    const message = this.find(messageId);
    this.#messages.delete(message);
    this.shown.delete(message.id);
    this.reach('answered');
  }

  #respond(type: number, data: CallbackBody['data'], files: Payload['files']): Message | undefined {
    const messages = this.#messages;
    const source = this.act.message && messages.byId.get(this.act.message.id);
    switch (type) {
      case Callback.ChannelMessageWithSource:
        return this.#record(messages.show(messages.draft(this.#origin(data?.flags), { json: data, files })));
      case Callback.DeferredChannelMessageWithSource:
        if ((data?.flags ?? 0) & ~MessageFlags.Ephemeral) throw malformed('a deferral takes only the ephemeral flag');
        return messages.show(messages.draft(this.#origin(data?.flags)));
      case Callback.UpdateMessage:
        this.cleared = Object.keys(data ?? {}).length === 0;
        if (!this.cleared) return this.#record(messages.edit(existing(source), { json: data, files }));
        existing(source).picked.clear();
        return source;
      case Callback.DeferredMessageUpdate:
        return source;
      case Callback.Modal:
        this.modal = messages.read(modalShape, data);
        return source;
      default:
        this.#suggest(messages.read(suggestionsShape, data).choices);
        return undefined;
    }
  }

  #suggest(choices: Choice[]): void {
    const { focused } = this.act;
    if (focused && !choices.every((it) => suitsOption(focused, it))) throw malformed('a choice is of the wrong type');
    this.choices = choices;
  }

  #origin(flags: number | null | undefined): Origin {
    const { user, channel, command } = this.act;
    return { channel, cause: { user, command }, onlyFor: (flags ?? 0) & MessageFlags.Ephemeral ? user : undefined };
  }

  #record(message: Message): Message {
    this.shown.set(message.id, { ...message, earlier: [...message.earlier] });
    return message;
  }

  #answered(message: Message): Message {
    this.#record(message);
    this.reach('answered');
    return message;
  }

  #checkToken(): void {
    if (this.callbackType === undefined) throw new Refused(404, Code.UnknownWebhook, 'Unknown Webhook');
    if (this.expired || this.#age() > TOKEN_LIFE_MS) {
      throw new Refused(401, Code.InvalidWebhookToken, 'Invalid Webhook Token');
    }
    if (this.act.channel.deleted) throw new Refused(404, Code.UnknownChannel, 'Unknown Channel');
  }
}
