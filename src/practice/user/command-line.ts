import { ApplicationCommandOptionType as Kind } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import { type Command, type CommandOption, isBranch } from '../server/command-shapes.ts';

/** A slash command as it was typed, before its values are checked. */
export interface CommandLine {
  command: Command;
  /** The group and subcommand, where it has them. */
  branches: CommandOption[];
  /** Such as `/tgw drop`. */
  title: string;
  options: CommandOption[];
  values: Map<CommandOption, string>;
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
}

function firstWord(text: string): [word: string, rest: string] {
  const trimmed = text.trimStart();
  const word = trimmed.split(/\s/, 1)[0] ?? '';
  return [word, trimmed.slice(word.length)];
}

export function noSuchOption(name: string, { title, options }: Pick<CommandLine, 'title' | 'options'>): CannotDo {
  const takes = options.length > 0 ? listed(options.map((it) => `${it.name}:`)) : 'no options';
  return new CannotDo(`${title} has no option "${name}". It takes ${takes}.`);
}

/** A value runs up to the next `name:` of an option that has not been given yet. */
function splitValues(text: string, line: Pick<CommandLine, 'title' | 'options'>): CommandLine['values'] {
  const marks: { option: CommandOption; start: number; end: number }[] = [];
  for (const match of text.matchAll(/(?<=\s)([^\s:]+):/g)) {
    const option = line.options.find((it) => it.name === match[1]);
    if (!option || marks.some((it) => it.option === option)) continue;
    marks.push({ option, start: match.index, end: match.index + match[0].length });
  }
  // As in Discord, what is typed before any name goes to the first option, if that is required.
  const [word] = firstWord(text.slice(0, marks[0]?.start));
  if (word) {
    const option = line.options[0];
    if (word.includes(':') || !option?.required || marks.some((it) => it.option === option)) {
      throw noSuchOption(word.replace(/:.*/, ''), line);
    }
    marks.unshift({ option, start: 0, end: 0 });
  }
  return new Map(marks.map(({ option, end }, index) => [option, text.slice(end, marks[index + 1]?.start).trim()]));
}

export function readCommandLine(text: string, commands: readonly Command[]): CommandLine {
  let [title, rest] = firstWord(text);
  const command = commands.find((it) => `/${it.name}` === title);
  if (!command) throw new CannotDo(`There is no command ${title}. Try ${listed(commands.map((it) => `/${it.name}`))}.`);
  const branches: CommandOption[] = [];
  let options = command.options ?? [];
  while (options.some(isBranch)) {
    const [word, after] = firstWord(rest);
    const branch = options.find((it) => it.name === word);
    if (!branch) throw new CannotDo(`${title} must be followed by ${listed(options.map((it) => it.name))}.`);
    branches.push(branch);
    [title, rest, options] = [`${title} ${word}`, after, branch.options ?? []];
  }
  return { command, branches, title, options, values: splitValues(rest, { title, options }) };
}

function checkRange(amount: number, least: number, most: number, subject: string, unit = ''): void {
  if (amount < least) throw new CannotDo(`${subject} must be at least ${least}${unit}.`);
  if (amount > most) throw new CannotDo(`${subject} must be at most ${most}${unit}.`);
}

export function checkLength(text: string, least: number, most: number, subject: string): void {
  checkRange([...text].length, least, most, subject, ' characters long');
}

/** The value of an option that is text, a number, a choice, or true or false. */
export function plainValue(option: CommandOption, text: string): string | number | boolean {
  const subject = `${option.name}:`;
  if (option.choices?.length) {
    const choice =
      option.choices.find((it) => String(it.value) === text) ??
      option.choices.find((it) => it.name.toLowerCase() === text.toLowerCase());
    if (choice) return choice.value;
    throw new CannotDo(`${subject} takes ${listed(option.choices.map((it) => String(it.value)))}, not "${text}".`);
  }
  if (option.type === Kind.Boolean) {
    if (!/^(true|false)$/i.test(text)) throw new CannotDo(`${subject} takes true or false, not "${text}".`);
    return text.toLowerCase() === 'true';
  }
  if (option.type === Kind.String) {
    checkLength(text, option.min_length ?? 1, option.max_length ?? 6000, subject);
    return text;
  }
  const whole = option.type === Kind.Integer;
  if (!(whole ? /^[-+]?\d+$/ : /^[-+]?(\d+\.?\d*|\.\d+)$/).test(text)) {
    throw new CannotDo(`${subject} takes a ${whole ? 'whole ' : ''}number, not "${text}".`);
  }
  const { MIN_SAFE_INTEGER, MAX_SAFE_INTEGER } = Number;
  checkRange(Number(text), option.min_value ?? MIN_SAFE_INTEGER, option.max_value ?? MAX_SAFE_INTEGER, subject);
  return Number(text);
}
