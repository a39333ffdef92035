import { ApplicationCommandOptionType as Kind } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import { type Choice, type CommandOption, isBranch } from '../server/command-shapes.ts';
import type { StandIn } from '../stand-in.ts';
import { type CommandLine, readCommandLine } from '../user/command-line.ts';
import type { Completion, Completions } from '../web/protocol.ts';

type Part = Omit<CommandOption, 'type'>;

interface Leaf {
  title: string;
  description: string;
  options: CommandOption[];
}

function leavesOf(part: Part, title: string): Leaf[] {
  const options = part.options ?? [];
  if (!options.some(isBranch)) return [{ title, description: part.description, options }];
  return options.flatMap((branch) => leavesOf(branch, `${title} ${branch.name}`));
}

/** Every command that can be run, such as `/tgw drop`. */
export function runnableCommands(discord: StandIn): Leaf[] {
  return discord.commands.flatMap((command) => leavesOf(command, `/${command.name}`));
}

function promptFor(options: readonly CommandOption[]): string {
  const next = options.find((it) => it.required);
  return next ? `${next.name}:` : '';
}

function commandsLike(typed: string, leaves: readonly Leaf[]): Completion[] {
  const starting = leaves.filter((it) => it.title.startsWith(typed));
  const like = starting.length > 0 ? starting : leaves.filter((it) => it.title.includes(typed.slice(1)));
  return like.map(({ title, description, options }) => ({
    label: title,
    description,
    line: `${title} ${promptFor(options)}`,
  }));
}

function fixedValues(option: CommandOption, discord: StandIn): Choice[] {
  const same = (name: string): Choice => ({ name, value: name });
  if (option.type === Kind.Boolean) return ['true', 'false'].map(same);
  if (option.type === Kind.User) return discord.names.users.map((it) => same(it.name));
  return option.choices ?? [];
}

async function withinCommand(
  discord: StandIn,
  user: string,
  channel: string,
  text: string,
  line: CommandLine,
): Promise<Completions> {
  const unused = line.options.filter((it) => !line.values.has(it));
  const optionsAfter = (head: string, start: string): Completion[] =>
    unused
      .filter((it) => it.name.startsWith(start))
      .map(({ name, description, required, type }) => ({
        label: `${name}:`,
        description: required ? `${description} (required)` : description,
        line: `${head}${name}:`,
        upload: type === Kind.Attachment ? name : undefined,
      }));
  const [option, value = ''] = [...line.values].at(-1) ?? [];
  const word = /\S*$/.exec(text)?.[0] ?? '';
  const mayBeName = value !== '' || !option;
  const options = mayBeName ? optionsAfter(text.slice(0, text.length - word.length), word) : [];
  if (!option || (value !== '' && word === '')) return { heading: `${line.title}: options`, items: options };

  const heading = `${option.name}: ${option.description}`;
  if (option.type === Kind.Attachment && value === '') {
    return { heading, items: [{ label: 'Choose a file', description: '', line: text, upload: option.name }] };
  }
  const sought = value.toLowerCase().replace(/^@/, '');
  const choices = option.autocomplete
    ? await discord.suggest(user, text, { channel })
    : fixedValues(option, discord).filter((it) => `${it.value} ${it.name}`.toLowerCase().includes(sought));
  const typed = text.trimEnd();
  const head = typed.slice(0, typed.length - value.length);
  const values = choices.map((it) => ({
    label: it.name,
    description: '',
    line: `${head}${it.value} ${promptFor(unused)}`,
  }));
  return { heading, items: [...values, ...options] };
}

/** What could come next in a slash command, asking the bot where an option has autocomplete. */
export async function complete(discord: StandIn, user: string, channel: string, text: string): Promise<Completions> {
  const leaves = runnableCommands(discord);
  if (!leaves.some((it) => text.startsWith(`${it.title} `)))
    return { heading: 'Commands', items: commandsLike(text, leaves) };
  try {
    return await withinCommand(discord, user, channel, text, readCommandLine(text, discord.commands));
  } catch (error) {
    if (!(error instanceof CannotDo)) throw error;
    // A first word that is not a value may yet grow into an option's name.
    const head = text.replace(/\S+$/, '');
    if (head === text) return { heading: error.message, items: [] };
    const { items } = await complete(discord, user, channel, head);
    const fitting = items.filter((it) => it.line.startsWith(text));
    return { heading: fitting.length > 0 ? 'Options' : error.message, items: fitting };
  }
}
