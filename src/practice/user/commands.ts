import { InteractionContextType, InteractionType, ApplicationCommandOptionType as Kind } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import type { CommandOption } from '../server/command-shapes.ts';
import { idOfName } from '../server/ids.ts';
import type { Act } from '../server/interaction.ts';
import { memberRights } from '../server/world.ts';
import { type CommandLine, noSuchOption, plainValue, readCommandLine } from './command-line.ts';
import { type Actor, Resolved } from './resolved.ts';

function openCommand({ service, user, channel }: Actor, text: string): CommandLine {
  const line = readCommandLine(text, service.commands);
  const { contexts, default_member_permissions: rights } = line.command;
  if (contexts && !contexts.includes(channel.guild ? InteractionContextType.Guild : InteractionContextType.BotDM)) {
    throw new CannotDo(`${line.title} is not offered in ${channel.guild ? 'a server' : 'DMs'}.`);
  }
  if (rights && channel.guild && (rights === '0' || BigInt(rights) & ~memberRights(user, channel.guild))) {
    throw new CannotDo(`${user.name} lacks the permission to use ${line.title}.`);
  }
  return line;
}

function optionValue(option: CommandOption, text: string, resolved: Resolved): string | number | boolean {
  if (option.type === Kind.User || option.type === Kind.Mentionable) return resolved.user(text);
  if (option.type === Kind.Channel) return resolved.channel(text);
  if (option.type === Kind.Attachment) {
    const extensions = option.file_types?.every((it) => it.startsWith('.')) ? option.file_types : [];
    return resolved.file(option.name, text, extensions);
  }
  return plainValue(option, text);
}

function commandData({ command, branches }: CommandLine, given: object[], resolved: Resolved): object {
  const options = branches.reduceRight((inner, { type, name }): object[] => [{ type, name, options: inner }], given);
  return { id: idOfName('command', command.name), type: 1, name: command.name, options, resolved: resolved.json };
}

export function commandAct(actor: Actor, text: string): Act {
  const line = openCommand(actor, text);
  const resolved = new Resolved(actor);
  for (const name of Object.keys(actor.context.files ?? {})) {
    const option = line.options.find((it) => it.name === name && it.type === Kind.Attachment);
    if (!option) throw noSuchOption(name, line);
    line.values.set(option, name);
  }
  const given = [...line.values].map(([option, typed]) => {
    if (typed === '') throw new CannotDo(`${option.name}: needs a value.`);
    try {
      return { type: option.type, name: option.name, value: optionValue(option, typed, resolved) };
    } catch (error) {
      // A misspelt option has become the tail of the value before it.
      const stray = /\s([^\s:]+):/.exec(typed)?.[1];
      throw stray && !line.options.some((it) => it.name === stray) ? noSuchOption(stray, line) : error;
    }
  });
  const missing = line.options.find((it) => it.required && !line.values.has(it));
  if (missing) throw new CannotDo(`${line.title} needs ${missing.name}: (${missing.description}).`);
  const { user, channel } = actor;
  const data = commandData(line, given, resolved);
  return { type: InteractionType.ApplicationCommand, user, channel, data, command: line.title };
}

/** The last option is the one being typed. Others that are not yet valid are left out, as Discord leaves them. */
export function autocompleteAct(actor: Actor, text: string): Act {
  const line = openCommand(actor, text);
  const resolved = new Resolved(actor);
  const focused = [...line.values.keys()].at(-1);
  if (!focused?.autocomplete) throw new CannotDo(`The last option of "${text}" has no autocomplete.`);
  const given = [...line.values].flatMap(([option, typed]): object[] => {
    const { type, name } = option;
    if (option === focused) return [{ type, name, value: typed, focused: true }];
    try {
      return type === Kind.Attachment ? [] : [{ type, name, value: optionValue(option, typed, resolved) }];
    } catch {
      return [];
    }
  });
  const { user, channel } = actor;
  const data = commandData(line, given, resolved);
  return { type: InteractionType.ApplicationCommandAutocomplete, user, channel, data, command: line.title, focused };
}
