import type { REST } from '@discordjs/rest';
import {
  InteractionContextType as Context,
  ApplicationIntegrationType as Install,
  ApplicationCommandOptionType as OptionType,
  Routes,
} from 'discord-api-types/v10';
import type { Field } from '../engine/contract/inputs.ts';
import { clip } from '../report/text.ts';
import type { Command, CommandGroup } from './command.ts';
import type { CommandIds } from './markdown.ts';

/** A command, subcommand or option in Discord's terms. */
export interface Node {
  name: string;
  description: string;
  type?: number;
  options?: Node[];
  required?: boolean;
  autocomplete?: boolean;
  choices?: { name: string; value: string }[];
  min_value?: number;
  max_value?: number;
  max_length?: number;
  contexts?: number[];
  integration_types?: number[];
}

const MOST_CHOICES = 25;
const OPTION_TYPES: Record<Field['type'], OptionType> = {
  text: OptionType.String,
  integer: OptionType.Integer,
  number: OptionType.Number,
  flag: OptionType.Boolean,
  user: OptionType.User,
  file: OptionType.Attachment,
};

function optionNode(command: Command, name: string, field: Field): Node {
  const { type, description, required, least, most, choices, suggestions, unit, seat } = field;
  const node = { name, description: clip(description, 100), type: OPTION_TYPES[type], required };
  if (type !== 'text') return { ...node, min_value: least, max_value: most };
  if (choices && choices.length <= MOST_CHOICES)
    return { ...node, choices: choices.map((value) => ({ name: String(value), value: String(value) })) };
  return {
    ...node,
    max_length: most,
    autocomplete: Boolean(choices || suggestions || unit || seat || command.suggest?.[name]),
  };
}

function optionNodes(command: Command): Node[] {
  return Object.entries(command.inputs)
    .filter(([, field]) => !field.hidden)
    .map(([name, field]) => optionNode(command, name, field))
    .sort((one, other) => Number(other.required ?? false) - Number(one.required ?? false));
}

function childNodes(commands: readonly Command[], depth: number): Node[] {
  const [first] = commands;
  const wordOf = ({ path }: Command): string | undefined => path.split(' ')[depth];
  if (first && wordOf(first) === undefined) return optionNodes(first);
  return [...new Set(commands.flatMap((command) => wordOf(command) ?? []))].map((name) => {
    const under = commands.filter((command) => wordOf(command) === name);
    const leaf = under.find(({ path }) => path.split(' ').length === depth + 1);
    const type = leaf ? OptionType.Subcommand : OptionType.SubcommandGroup;
    return { name, type, description: clip(leaf?.description ?? name, 100), options: childNodes(under, depth + 1) };
  });
}

export function commandNodes(groups: readonly CommandGroup[]): Node[] {
  return groups.map(({ name, description, anywhere, commands }) => ({
    name,
    description,
    options: childNodes(
      commands.filter(({ hidden }) => !hidden),
      1,
    ),
    contexts: anywhere ? [Context.Guild, Context.BotDM, Context.PrivateChannel] : [Context.Guild],
    integration_types: anywhere ? [Install.GuildInstall, Install.UserInstall] : [Install.GuildInstall],
  }));
}

/** What we set, leaving out the ids that Discord adds and the defaults that it drops. */
function essence(node: Node): unknown[] {
  const { name, description, type = 1, required, autocomplete, choices = [], options = [] } = node;
  const limits = [
    node.min_value,
    node.max_value,
    node.max_length,
    node.contexts?.toSorted(),
    node.integration_types?.toSorted(),
  ];
  return [
    name,
    description,
    type,
    !required,
    !autocomplete,
    choices.map(({ value }) => value),
    limits,
    options.map(essence),
  ];
}

const fingerprint = (nodes: readonly Node[]): string =>
  nodes
    .map((node) => JSON.stringify(essence(node)))
    .sort()
    .join();

export async function areRegistered(
  rest: REST,
  application: string,
  groups: readonly CommandGroup[],
): Promise<boolean> {
  const registered = (await rest.get(Routes.applicationCommands(application))) as Node[];
  return fingerprint(registered) === fingerprint(commandNodes(groups));
}

/** Discord rations registration, so it is done only when the commands differ. Resolves to whether they did. */
export async function registerIfChanged(
  rest: REST,
  application: string,
  groups: readonly CommandGroup[],
): Promise<boolean> {
  if (await areRegistered(rest, application, groups)) return false;
  await rest.put(Routes.applicationCommands(application), { body: commandNodes(groups) });
  return true;
}

/** A subcommand has no id of its own: its chip takes that of the top-level command. */
export async function readCommandIds(
  rest: REST,
  application: string,
  groups: readonly CommandGroup[],
): Promise<CommandIds> {
  const registered = (await rest.get(Routes.applicationCommands(application))) as { id: string; name: string }[];
  return new Map(
    registered.flatMap(({ id, name }) =>
      (groups.find((group) => group.name === name)?.commands ?? [])
        .filter(({ hidden }) => !hidden)
        .map(({ path }) => [`/${path}`, id] as const),
    ),
  );
}
