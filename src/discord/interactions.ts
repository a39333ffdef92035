import { hash } from 'node:crypto';
import path from 'node:path';
import {
  type APIApplicationCommandInteractionDataOption,
  type APIAttachment,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ApplicationIntegrationType,
  ChannelType,
  ComponentType,
  InteractionType,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import type { Input, Value } from '../report/report.ts';
import type { ButtonIds, Pressed } from './button-ids.ts';
import type { Call, Upload } from './command.ts';
import { lacking } from './permissions.ts';

const MANAGER = PermissionFlagsBits.ManageGuild | PermissionFlagsBits.Administrator;
const THREADS: readonly (ChannelType | undefined)[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];
const NO_UPLOADS: Call['uploads'] = new Map();

/** What an interaction asks for. */
export interface Request extends Pick<Call, 'order' | 'button' | 'uploads'> {
  /** The option being typed, in autocomplete. */
  focused?: string;
  /** The button opens a form first. */
  form?: Pressed;
  /** The options of the form that it came from. */
  asked?: string[];
}

interface CommandData {
  name: string;
  options?: APIApplicationCommandInteractionDataOption[];
  resolved?: APIInteractionDataResolved & { messages?: unknown };
}

/** Discord strips accents and other alphabets from `filename`, and then gives the name, less its extension, as `title`. */
function uploadOf({ filename, title, size, url }: APIAttachment): Upload {
  return { name: title ? title + path.extname(filename) : filename, size, url };
}

export function readCommand({ name, options = [], resolved }: CommandData): Request {
  const [first] = options;
  if (first?.type === OptionType.Subcommand || first?.type === OptionType.SubcommandGroup)
    return readCommand({ name: `${name} ${first.name}`, options: first.options, resolved });
  const input: Record<string, Value> = {};
  const request: Request = { order: { command: name, input }, uploads: NO_UPLOADS };
  for (const option of options) {
    if (!('value' in option)) continue;
    const file = option.type === OptionType.Attachment ? resolved?.attachments?.[option.value] : undefined;
    input[option.name] = file?.filename ?? option.value;
    if ('focused' in option && option.focused) request.focused = option.name;
    if (file) request.uploads = new Map([...request.uploads, [option.name, uploadOf(file)]]);
  }
  return request;
}

/** What was entered in a form, over what its id holds. */
function readForm(
  { data }: APIModalSubmitInteraction,
  held: Input,
): Pick<Call, 'uploads'> & { input: Input; asked: string[] } {
  const controls = data.components.flatMap((part) => (part.type === ComponentType.Label ? [part.component] : []));
  const input = { ...held };
  const uploads = new Map<string, Upload>();
  for (const control of controls) {
    const name = control.custom_id;
    const value = 'values' in control ? control.values[0] : control.value;
    const file = control.type === ComponentType.FileUpload ? data.resolved?.attachments?.[String(value)] : undefined;
    if (file) uploads.set(name, uploadOf(file));
    if (typeof value === 'boolean') input[name] = value || held[name];
    else input[name] = file?.filename ?? (value?.trim() || undefined);
  }
  return { input, uploads, asked: controls.map(({ custom_id }) => custom_id) };
}

export async function readPress(
  interaction: APIMessageComponentInteraction | APIModalSubmitInteraction,
  ids: ButtonIds,
): Promise<Request> {
  const { data, message } = interaction;
  const picked = 'values' in data ? data.values?.[0] : undefined;
  const pressed = await ids.read(picked ?? data.custom_id);
  const submitted = interaction.type === InteractionType.ModalSubmit ? readForm(interaction, pressed.input) : undefined;
  const input = submitted?.input ?? pressed.input;
  const press = hash('sha1', `${message?.id} ${pressed.command} ${JSON.stringify(input)}`, 'base64url').slice(0, 10);
  return {
    order: { command: pressed.command, input },
    button: { game: pressed.game, prompt: pressed.prompt, press },
    uploads: submitted?.uploads ?? NO_UPLOADS,
    form: pressed.form && pressed,
    asked: submitted?.asked,
  };
}

export const userOf = ({ member, user }: APIInteraction): string => (member?.user ?? user)?.id ?? '';

/** Undefined in a DM, and in a server that has not added the bot. */
export const serverOf = ({ guild_id, authorizing_integration_owners: installs }: APIInteraction): string | undefined =>
  installs[ApplicationIntegrationType.GuildInstall] === undefined ? undefined : guild_id;

export function callOf(
  interaction: APIInteraction,
  request: Request,
  { games, commands }: Pick<Call, 'games' | 'commands'>,
): Call {
  const { id, member, channel } = interaction;
  return {
    id,
    order: request.order,
    button: request.button,
    uploads: request.uploads,
    user: userOf(interaction),
    guild: serverOf(interaction),
    channel: channel?.id ?? '',
    below: (channel && 'last_message_id' in channel && channel.last_message_id) || '0',
    manager: (BigInt(member?.permissions ?? 0) & MANAGER) !== 0n,
    lacks: lacking(BigInt(interaction.app_permissions), THREADS.includes(channel?.type)),
    games,
    commands,
  };
}
