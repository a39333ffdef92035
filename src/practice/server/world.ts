import { ChannelType, PermissionFlagsBits as Right } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import type { Gateway } from './gateway.ts';
import { idOfName } from './ids.ts';

export const BOT = { id: idOfName('bot', 'Tallyho'), username: 'Tallyho', discriminator: '0', avatar: null, bot: true };
export const HOME_GUILD = 'club';
export const HOME_CHANNEL = 'table';
/** Given in place of a channel's name, it means the user's DMs with the bot. */
export const DM = 'dm';

const POSTING = Right.ViewChannel | Right.SendMessages | Right.SendMessagesInThreads | Right.ReadMessageHistory;
const BOT_RIGHTS = POSTING | Right.EmbedLinks | Right.AttachFiles;
const MEMBER_RIGHTS = BOT_RIGHTS | Right.UseApplicationCommands;
const LONG_AGO = '2020-01-01T00:00:00.000Z';

export interface User {
  id: string;
  name: string;
  dmsClosed: boolean;
}

export interface Guild {
  id: string;
  name: string;
  managers: Set<User>;
  nicknames: Map<User, string>;
  hasBot: boolean;
}

export interface ChannelState {
  archived?: boolean;
  locked?: boolean;
  /** Rights that the bot lacks here. A thread takes its parent's. */
  denied?: (keyof typeof Right)[];
  /** The only users who can see it; everybody, if absent. The bot posts in such a thread only if it is named too. */
  members?: string[];
  forum?: boolean;
}

export interface Channel extends ChannelState {
  id: string;
  name: string;
  guild?: Guild;
  parent?: Channel;
  recipient?: User;
  deleted?: boolean;
  /** The newest message that everybody there can see, the users' own talk included. */
  lastMessage?: string;
}

export interface Place {
  channel?: string;
  /** These two count when the channel is first named. A channel with a parent is a thread. */
  guild?: string;
  parent?: string;
}

export function botRights(channel: Channel): bigint {
  return ((channel.parent ?? channel).denied ?? []).reduce((rights, name) => rights & ~Right[name], BOT_RIGHTS);
}

export function canView(user: User, channel: Channel): boolean {
  if (channel.recipient) return channel.recipient === user;
  return (channel.members?.includes(user.name) ?? true) && (!channel.parent || canView(user, channel.parent));
}

export function memberRights(user: User, guild: Guild): bigint {
  return guild.managers.has(user) ? MEMBER_RIGHTS | Right.ManageGuild : MEMBER_RIGHTS;
}

export function userJson({ id, name }: User): object {
  return { id, username: name, global_name: name, discriminator: '0', avatar: null };
}

export function memberJson(user: User, guild: Guild): object {
  const permissions = String(memberRights(user, guild));
  const nick = guild.nicknames.get(user) ?? null;
  return {
    user: userJson(user),
    nick,
    roles: [],
    joined_at: LONG_AGO,
    flags: 0,
    deaf: false,
    mute: false,
    permissions,
  };
}

export function channelJson({ id, name, guild, parent, recipient, ...state }: Channel): object {
  if (recipient) return { id, type: ChannelType.DM, recipients: [userJson(recipient)] };
  const common = { id, name, guild_id: guild?.id, last_message_id: state.lastMessage ?? null };
  if (!parent) {
    const type = state.forum ? ChannelType.GuildForum : ChannelType.GuildText;
    return { ...common, type, position: 0, permission_overwrites: [] };
  }
  return {
    ...common,
    type: state.members ? ChannelType.PrivateThread : ChannelType.PublicThread,
    parent_id: parent.id,
    thread_metadata: {
      archived: state.archived ?? false,
      locked: state.locked ?? false,
      auto_archive_duration: 1440,
      archive_timestamp: LONG_AGO,
    },
  };
}

/** The users, servers and channels, each made when it is first named. All maps are keyed by id. */
export class World {
  readonly users = new Map<string, User>();
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  readonly #gateway: Gateway;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  user(name: string): User {
    const id = idOfName('user', name);
    const known = this.users.get(id);
    if (known) return known;
    const user = { id, name, dmsClosed: false };
    this.users.set(id, user);
    this.inbox(user);
    return user;
  }

  inbox(recipient: User): Channel {
    const id = idOfName('inbox', recipient.name);
    const channel = this.channels.get(id) ?? { id, name: DM, recipient };
    this.channels.set(id, channel);
    return channel;
  }

  guild(name = HOME_GUILD): Guild {
    const id = idOfName('guild', name);
    const known = this.guilds.get(id);
    if (known) return known;
    const guild = { id, name, managers: new Set<User>(), nicknames: new Map<User, string>(), hasBot: false };
    this.guilds.set(id, guild);
    this.setBotPresent(guild, true);
    return guild;
  }

  channel(place: Place): Channel {
    const elsewhere = place.guild !== undefined && place.guild !== HOME_GUILD;
    const name = place.channel ?? (elsewhere ? `${place.guild}-${HOME_CHANNEL}` : HOME_CHANNEL);
    const id = idOfName('channel', name);
    const known = this.channels.get(id);
    if (known && place.guild && known.guild?.name !== place.guild) {
      throw new CannotDo(
        `#${name} is in the server ${known.guild?.name}. Give each server's channels their own names.`,
      );
    }
    if (known) return known;
    const parent = place.parent === undefined ? undefined : this.channel({ channel: place.parent, guild: place.guild });
    const channel = { id, name, parent, guild: parent?.guild ?? this.guild(place.guild) };
    this.channels.set(id, channel);
    this.#announce(channel, 'CREATE');
    return channel;
  }

  change(channel: Channel, state: ChannelState): void {
    Object.assign(channel, state);
    this.#announce(channel, 'UPDATE');
  }

  /** Threads go with their parent, and Discord sends no event for them. */
  delete(channel: Channel): void {
    for (const each of this.channels.values()) if (each === channel || each.parent === channel) each.deleted = true;
    this.#announce(channel, 'DELETE');
  }

  setBotPresent(guild: Guild, present: boolean): void {
    guild.hasBot = present;
    if (present) this.#gateway.dispatch(guild.id, 'GUILD_CREATE', JSON.stringify(this.guildJson(guild)));
    else this.#gateway.dispatch(guild.id, 'GUILD_DELETE', JSON.stringify({ id: guild.id }));
  }

  guildJson(guild: Guild): { id: string } & Record<string, unknown> {
    const listed = [...this.channels.values()].filter((it) => it.guild === guild && !it.deleted && !it.archived);
    return {
      id: guild.id,
      name: guild.name,
      unavailable: false,
      owner_id: idOfName('owner', guild.name),
      joined_at: LONG_AGO,
      preferred_locale: 'en-GB',
      member_count: this.users.size + 1,
      features: [],
      roles: [{ id: guild.id, name: '@everyone', permissions: String(MEMBER_RIGHTS), position: 0, flags: 0 }],
      members: [{ user: BOT, roles: [], joined_at: LONG_AGO, flags: 0 }],
      channels: listed.filter((it) => !it.parent).map(channelJson),
      threads: listed.filter((it) => it.parent).map(channelJson),
    };
  }

  #announce(channel: Channel, what: 'CREATE' | 'UPDATE' | 'DELETE'): void {
    if (!channel.guild?.hasBot) return;
    const event = `${channel.parent ? 'THREAD' : 'CHANNEL'}_${what}`;
    this.#gateway.dispatch(channel.guild.id, event, JSON.stringify(channelJson(channel)));
  }
}
