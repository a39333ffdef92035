import { ApplicationCommandType, ApplicationCommandOptionType as Kind } from 'discord-api-types/v10';
import { z } from 'zod';
import { distinct, text } from './shapes.ts';

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((it) => it === it.toLowerCase(), 'a name must be in lower case');

const choice = z.object({ name: text(100), value: z.union([z.string().max(100), z.number()]) });

export type Choice = z.infer<typeof choice>;

export const suggestionsShape = z.object({ choices: z.array(choice).max(25) });

export interface CommandOption {
  type: number;
  name: string;
  description: string;
  options?: CommandOption[] | null;
  required?: boolean | null;
  choices?: Choice[] | null;
  autocomplete?: boolean | null;
  min_value?: number | null;
  max_value?: number | null;
  min_length?: number | null;
  max_length?: number | null;
  file_types?: string[] | null;
}

export function isBranch(option: CommandOption): boolean {
  return option.type === Kind.Subcommand || option.type === Kind.SubcommandGroup;
}

export function suitsOption(option: CommandOption, { value }: Choice): boolean {
  if (option.type === Kind.Integer) return Number.isSafeInteger(value);
  return option.type === Kind.Number
    ? typeof value === 'number'
    : option.type === Kind.String && typeof value === 'string';
}

function nestsProperly({ type, options }: CommandOption): boolean {
  if (type === Kind.SubcommandGroup) return (options ?? []).every((it) => it.type === Kind.Subcommand);
  return type === Kind.Subcommand ? !options?.some(isBranch) : !options?.length;
}

const option: z.ZodType<CommandOption> = z
  .looseObject({
    type: z.int().min(Kind.Subcommand).max(Kind.Attachment),
    name,
    description: text(100),
    options: z.lazy(() => siblings).nullish(),
    required: z.boolean().nullish(),
    choices: z.array(choice).max(25).nullish(),
    autocomplete: z.boolean().nullish(),
    min_value: z.number().nullish(),
    max_value: z.number().nullish(),
    min_length: z.int().min(0).max(6000).nullish(),
    max_length: z.int().min(1).max(6000).nullish(),
    file_types: z.array(z.string()).max(10).nullish(),
  })
  .refine(nestsProperly, 'the deepest form is command, group, subcommand, options')
  .refine((it) => !(it.autocomplete && it.choices?.length), 'an option has choices or autocomplete, never both')
  .refine((it) => (it.choices ?? []).every((each) => suitsOption(it, each)), 'a choice is not of its option’s type');

const siblings: z.ZodType<CommandOption[]> = z
  .array(option)
  .max(25)
  .refine((all) => distinct(all.map((it) => it.name)), 'option names are repeated')
  .refine((all) => all.every(isBranch) || !all.some(isBranch), 'subcommands cannot stand beside options')
  .refine(
    (all) => all.every((it, index) => !it.required || index === 0 || all[index - 1]?.required),
    'required options come before optional ones',
  );

function lengthOf(part: Omit<CommandOption, 'type'>): number {
  const choices = (part.choices ?? []).flatMap((it) => [it.name, it.value]);
  const own = [part.name, part.description, ...choices].join('').length;
  return (part.options ?? []).reduce((sum, it) => sum + lengthOf(it), own);
}

const command = z
  .looseObject({
    type: z.literal(ApplicationCommandType.ChatInput).nullish(),
    name,
    description: text(100),
    options: siblings.nullish(),
    contexts: z.array(z.int().min(0).max(2)).nullish(),
    integration_types: z.array(z.int().min(0).max(1)).nullish(),
    default_member_permissions: z.string().regex(/^\d+$/).nullish(),
  })
  .refine((it) => lengthOf(it) <= 8000, 'a command exceeds 8000 characters');

export type Command = z.infer<typeof command>;

export const commandsShape = z
  .array(command)
  .max(100)
  .refine((all) => distinct(all.map((it) => it.name)), 'command names are repeated');
