import { RESTJSONErrorCodes as Code, MessageFlags, PermissionFlagsBits as Right } from 'discord-api-types/v10';
import { malformed, Refused } from '../errors.ts';
import { messageShape } from './message-shapes.ts';
import { existing, type Message, type Messages, type Payload } from './messages.ts';
import { BOT, botRights, type Channel, type World } from './world.ts';

const NONCE_LIFE_MS = 3 * 60_000;
const NO_MUTUAL_GUILDS = 50278;

/** What the bot may do in a channel by its own right, without an interaction. */
export class Posting {
  readonly #world: World;
  readonly #messages: Messages;
  readonly #setting: { now: () => number; strict: boolean };
  readonly #byNonce = new Map<string, Message>();

  constructor(world: World, messages: Messages, setting: { now: () => number; strict: boolean }) {
    this.#world = world;
    this.#messages = messages;
    this.#setting = setting;
  }

  channel(id: string): Channel {
    const channel = this.#world.channels.get(id);
    if (!channel || channel.deleted) throw new Refused(404, Code.UnknownChannel, 'Unknown Channel');
    if (channel.guild?.hasBot === false || !(botRights(channel) & Right.ViewChannel)) {
      throw new Refused(403, Code.MissingAccess, 'Missing Access');
    }
    return channel;
  }

  post(channelId: string, payload: Payload): Message {
    const channel = this.channel(channelId);
    const body = this.#messages.read(messageShape, payload.json);
    if ((body.flags ?? 0) & MessageFlags.Ephemeral) throw malformed('only an interaction’s answer can be ephemeral');
    // Without Embed Links, a message that has something else to show is accepted without its embeds.
    const stripped = !(botRights(channel) & Right.EmbedLinks) && Boolean(body.content || body.components?.length);
    const embeds = body.embeds?.length && !stripped ? Right.EmbedLinks : 0n;
    const extras = embeds | (payload.files.size > 0 ? Right.AttachFiles : 0n);
    if (channel.guild) this.#checkRights(channel, extras);
    else this.#checkInbox(channel);

    const first = body.enforce_nonce ? this.#byNonce.get(String(body.nonce)) : undefined;
    if (first && this.#setting.now() - first.time <= NONCE_LIFE_MS) return first;
    const message = this.#messages.draft(
      { channel },
      stripped ? { ...payload, json: { ...body, embeds: [] } } : payload,
    );
    if (channel.archived) this.#world.change(channel, { archived: false });
    if (!this.#setting.strict) return message;
    if (body.nonce !== undefined && body.nonce !== null) this.#byNonce.set(String(body.nonce), message);
    return this.#messages.show(message);
  }

  /** An ephemeral message cannot be reached through its channel. */
  find(channelId: string, messageId: string): Message {
    const channel = this.channel(channelId);
    const message = this.#messages.byId.get(messageId);
    return existing(message?.channel === channel && !message.onlyFor ? message : undefined);
  }

  edit(channelId: string, messageId: string, payload: Payload): Message {
    const message = this.find(channelId, messageId);
    if (message.channel.archived) throw new Refused(400, Code.InvalidActionOnArchivedThread, 'Thread is archived');
    return this.#messages.edit(message, payload);
  }

  #checkRights(channel: Channel, extras: bigint): void {
    const rights = botRights(channel);
    if (channel.forum) throw new Refused(400, Code.CannotSendAMessageInAForumChannel, 'Cannot post in a forum');
    if (channel.locked) throw new Refused(403, Code.ThreadLocked, 'Thread is locked');
    const shutOut = channel.members?.includes(BOT.username) === false;
    if (channel.parent && (shutOut || !(rights & Right.SendMessagesInThreads))) {
      throw new Refused(403, Code.MissingAccess, 'Missing Access');
    }
    const needed = channel.parent ? extras : extras | Right.SendMessages;
    if ((rights & needed) !== needed) throw new Refused(403, Code.MissingPermissions, 'Missing Permissions');
  }

  #checkInbox({ recipient }: Channel): void {
    if (![...this.#world.guilds.values()].some((guild) => guild.hasBot)) {
      throw new Refused(403, NO_MUTUAL_GUILDS, 'Cannot send messages to this user due to having no mutual guilds');
    }
    if (recipient?.dmsClosed) {
      throw new Refused(403, Code.CannotSendMessagesToThisUser, 'Cannot send messages to this user');
    }
  }
}
