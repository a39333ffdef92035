import { CannotDo } from '../errors.ts';
import { FILE_LIMIT, type Upload } from '../server/message-shapes.ts';
import type { Service } from '../server/service.ts';
import { type Channel, channelJson, memberJson, type Place, type User, userJson } from '../server/world.ts';

/** Where a user acts, and the files to hand. */
export interface Context extends Place {
  /** By the name of the option or the form's field. */
  files?: Record<string, Upload>;
  /** Finds a file by what was typed for it. */
  openFile?: (typed: string) => Upload;
}

export interface Actor {
  service: Service;
  user: User;
  channel: Channel;
  context: Context;
}

export function checkName(name: string): string {
  if (/^[\p{L}\p{N}_.-]{1,32}$/u.test(name)) return name;
  throw new CannotDo(`"${name}" will not do as a name. Use up to 32 letters, digits and hyphens.`);
}

/** Gathers the users, channels and files that an interaction names by id. */
export class Resolved {
  readonly json: Partial<Record<'users' | 'members' | 'channels' | 'attachments', Record<string, object>>> = {};
  readonly #actor: Actor;

  constructor(actor: Actor) {
    this.#actor = actor;
  }

  user(typed: string): string {
    const user = this.#actor.service.world.user(checkName(typed.replace(/^@/, '')));
    const { guild } = this.#actor.channel;
    if (guild) this.#add('members', user.id, { ...memberJson(user, guild), user: undefined });
    return this.#add('users', user.id, userJson(user));
  }

  channel(typed: string): string {
    const channel = this.#actor.service.world.channel({ channel: typed.replace(/^#/, '') });
    return this.#add('channels', channel.id, channelJson(channel));
  }

  hasFile(field: string): boolean {
    return Object.hasOwn(this.#actor.context.files ?? {}, field);
  }

  file(field: string, typed: string, extensions: readonly string[] = []): string {
    const { service, user, context } = this.#actor;
    const upload = this.hasFile(field) ? context.files?.[field] : context.openFile?.(typed);
    if (!upload) throw new CannotDo(`Attach a file for ${field}.`);
    if (upload.bytes.length > FILE_LIMIT) throw new CannotDo(`${upload.name} is over Discord's limit of 10 MiB.`);
    if (extensions.length > 0 && !extensions.some((it) => upload.name.toLowerCase().endsWith(it))) {
      throw new CannotDo(`${field} takes a file that ends in one of ${extensions.join(' ')}.`);
    }
    const attachment = service.messages.hold(user, upload);
    return this.#add('attachments', attachment.id, service.messages.attachmentJson(attachment));
  }

  #add(kind: keyof Resolved['json'], id: string, json: object): string {
    this.json[kind] = { ...this.json[kind], [id]: json };
    return id;
  }
}
