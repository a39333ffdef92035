import { EventEmitter } from 'node:events';
import { RESTJSONErrorCodes as Code, MessageFlags } from 'discord-api-types/v10';
import type { z } from 'zod';
import { Refused } from '../errors.ts';
import type { Ids } from './ids.ts';
import { mediaType } from './media.ts';
import { checkWholeMessage, type MessageBody, messageShape, type Upload } from './message-shapes.ts';
import { checked } from './shapes.ts';
import { BOT, type Channel, canView, type User } from './world.ts';

export interface Attachment extends Upload {
  id: string;
  description?: string | null;
}

/** A request's JSON and its files, which are keyed by the `n` of `files[n]`. */
export interface Payload {
  json: unknown;
  files: ReadonlyMap<string, Upload>;
}

export interface Version {
  body: MessageBody;
  files: Attachment[];
}

export interface Origin {
  channel: Channel;
  /** Set on an ephemeral message. */
  onlyFor?: User;
  /** Who brought the message about, if it answers an interaction. */
  cause?: { user: User; command?: string };
}

export interface Message extends Origin, Version {
  id: string;
  time: number;
  editedAt?: number;
  earlier: Version[];
  /** User ids, and `everyone`. */
  pinged: string[];
  /** What each user last picked in its menus, which stays picked until it is updated. */
  picked: Map<User, string>;
  loading: boolean;
  deleted: boolean;
}

export function canSee(user: User, message: Message): boolean {
  return (message.onlyFor ?? user) === user && canView(user, message.channel);
}

export function existing(message: Message | undefined): Message {
  if (!message || message.deleted) throw new Refused(404, Code.UnknownMessage, 'Unknown Message');
  return message;
}

function pingedBy({ content, allowed_mentions }: MessageBody, { cause }: Origin): string[] {
  const allowed = allowed_mentions ?? { parse: cause ? ['users'] : ['users', 'everyone'], users: [] };
  const named = new Set(content?.match(/(?<=<@!?)\d+(?=>)/g));
  const users = [...named].filter((id) => allowed.parse?.includes('users') || allowed.users?.includes(id));
  return allowed.parse?.includes('everyone') && /@(everyone|here)/.test(content ?? '') ? [...users, 'everyone'] : users;
}

function audienceOf({ channel, onlyFor }: Origin): string {
  return `${channel.id} ${onlyFor?.id}`;
}

interface Setting {
  ids: Ids;
  now: () => number;
  strict: boolean;
  origin: string;
}

/** Every message that the bot has sent, oldest first, and the files that go with them. */
export class Messages extends EventEmitter<{ change: [Message] }> {
  readonly byId = new Map<string, Message>();
  readonly attachments = new Map<string, Attachment>();
  readonly #setting: Setting;

  constructor(setting: Setting) {
    super();
    this.#setting = setting;
  }

  read<T>(shape: z.ZodType<T>, json: unknown): T {
    return this.#setting.strict ? checked(shape, json) : (json as T);
  }

  /** Makes a message without showing it. With no payload it is the placeholder that follows a deferral. */
  draft(origin: Origin, payload?: Payload): Message {
    const version = payload ? this.#revise(origin, { body: {}, files: [] }, payload) : { body: {}, files: [] };
    return {
      ...origin,
      ...version,
      id: this.#setting.ids.forAudience(audienceOf(origin)),
      time: this.#setting.now(),
      earlier: [],
      pinged: pingedBy(version.body, origin),
      picked: new Map(),
      loading: !payload,
      deleted: false,
    };
  }

  show(message: Message): Message {
    if (!message.onlyFor && !this.byId.has(message.id)) message.channel.lastMessage = message.id;
    this.byId.set(message.id, message);
    for (const file of message.files) this.attachments.set(file.id, file);
    this.emit('change', message);
    return message;
  }

  /** An edit pings nobody, not even the edit that fills a placeholder. */
  edit(message: Message, payload: Payload): Message {
    const version = this.#revise(message, message, payload);
    message.picked.clear();
    if (!message.loading) message.earlier.push({ body: message.body, files: message.files });
    return this.show(Object.assign(message, version, { loading: false, editedAt: this.#setting.now() }));
  }

  delete(message: Message): void {
    this.show(Object.assign(message, { deleted: true }));
  }

  /** Keeps a user's upload for the bot to fetch. */
  hold(user: User, upload: Upload): Attachment {
    const attachment = { ...upload, id: this.#setting.ids.forAudience(`upload ${user.id}`) };
    this.attachments.set(attachment.id, attachment);
    return attachment;
  }

  attachmentJson({ id, name, bytes }: Attachment): object {
    const url = `${this.#setting.origin}/attachments/${id}/${encodeURIComponent(name)}`;
    return { id, filename: name, size: bytes.length, url, proxy_url: url, content_type: mediaType(name) };
  }

  json(message: Message): object {
    return {
      id: message.id,
      channel_id: message.channel.id,
      type: 0,
      author: BOT,
      timestamp: new Date(message.time).toISOString(),
      edited_timestamp: message.editedAt === undefined ? null : new Date(message.editedAt).toISOString(),
      content: message.body.content ?? '',
      embeds: message.body.embeds ?? [],
      components: message.body.components ?? [],
      attachments: message.files.map((file) => this.attachmentJson(file)),
      nonce: message.body.nonce ?? undefined,
      flags: (message.onlyFor ? MessageFlags.Ephemeral : 0) | (message.loading ? MessageFlags.Loading : 0),
      mentions: [],
      mention_roles: [],
      mention_everyone: false,
      pinned: false,
      tts: false,
    };
  }

  #revise(origin: Origin, old: Version, payload: Payload): Version {
    const change = this.read(messageShape, payload.json ?? {});
    const listed = (id: string): { description?: string | null } | undefined =>
      change.attachments?.find((it) => String(it.id) === id);
    const kept = old.files.filter((file) => !change.attachments || listed(file.id));
    const added = [...payload.files].map(([index, upload]) => ({
      ...upload,
      id: this.#setting.ids.forAudience(audienceOf(origin)),
      description: listed(index)?.description,
    }));
    const version = { body: { ...old.body, ...change }, files: [...kept, ...added] };
    if (this.#setting.strict) checkWholeMessage(version.body, version.files);
    return version;
  }
}
