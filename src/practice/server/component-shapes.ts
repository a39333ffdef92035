import { ButtonStyle, ComponentType } from 'discord-api-types/v10';
import { z } from 'zod';
import { distinct, text } from './shapes.ts';

// The compiler's target has no literal for the `v` flag.
const EMOJI_FLAGS = 'v';
const ONE_EMOJI = new RegExp('^\\p{RGI_Emoji}$', EMOJI_FLAGS);

const emoji = z
  .object({ id: z.string().nullish(), name: z.string().nullish() })
  .refine(({ id, name }) => id || ONE_EMOJI.test(`${name}`) || ONE_EMOJI.test(`${name}\uFE0F`), 'not an emoji');

const button = z
  .object({
    type: z.literal(ComponentType.Button),
    style: z.int().min(ButtonStyle.Primary).max(ButtonStyle.Link),
    label: z.string().max(80).nullish(),
    emoji: emoji.nullish(),
    custom_id: text(100).nullish(),
    url: z
      .url({ protocol: /^(https?|discord)$/ })
      .max(512)
      .nullish(),
    disabled: z.boolean().nullish(),
  })
  .refine((it) => it.label?.trim() || it.emoji, 'a button needs a label or an emoji')
  .refine(
    (it) => (it.style === ButtonStyle.Link ? it.url && !it.custom_id : it.custom_id && !it.url),
    'a link button has a url alone, and any other a custom_id alone',
  );

const option = z.object({
  label: text(100),
  value: text(100),
  description: z.string().max(100).nullish(),
  emoji: emoji.nullish(),
  default: z.boolean().nullish(),
});

function options(least: number, most: number): z.ZodArray<typeof option> {
  return z
    .array(option)
    .min(least)
    .max(most)
    .refine((all) => distinct(all.map((it) => it.value)), 'option values are repeated');
}

const input = { custom_id: text(100), required: z.boolean().nullish() };

function valueCounts(most: number): Record<'min_values' | 'max_values', z.ZodOptional<z.ZodNullable<z.ZodInt>>> {
  return { min_values: z.int().min(0).max(most).nullish(), max_values: z.int().min(1).max(most).nullish() };
}

const select = z
  .object({
    type: z.literal(ComponentType.StringSelect),
    ...input,
    ...valueCounts(25),
    options: options(1, 25),
    placeholder: z.string().max(150).nullish(),
    disabled: z.boolean().nullish(),
  })
  .refine((it) => (it.min_values ?? 1) <= (it.max_values ?? 1), 'min_values is above max_values')
  .refine((it) => (it.max_values ?? 1) <= it.options.length, 'max_values is above the number of options');

const row = z.object({
  type: z.literal(ComponentType.ActionRow),
  components: z
    .array(z.discriminatedUnion('type', [button, select]))
    .min(1)
    .max(5)
    .refine((all) => all.length === 1 || all.every((it) => it.type === ComponentType.Button), 'a select fills its row'),
});

export const rows = z
  .array(row)
  .max(5)
  .refine(
    (all) => distinct(all.flatMap((it) => it.components.flatMap((control) => control.custom_id ?? []))),
    'a custom_id is repeated',
  );

const textInput = z.object({
  type: z.literal(ComponentType.TextInput),
  ...input,
  style: z.int().min(1).max(2),
  label: text(45).nullish(),
  value: z.string().max(4000).nullish(),
  placeholder: z.string().max(100).nullish(),
  min_length: z.int().min(0).max(4000).nullish(),
  max_length: z.int().min(1).max(4000).nullish(),
});

const formInput = z.discriminatedUnion('type', [
  textInput,
  select.refine((it) => !it.disabled, 'nothing in a modal may be disabled'),
  z.object({
    type: z.literal(ComponentType.UserSelect),
    ...input,
    ...valueCounts(25),
    default_values: z.array(z.object({ type: z.literal('user'), id: z.string().regex(/^\d+$/) })).nullish(),
  }),
  z.object({ type: z.literal(ComponentType.FileUpload), ...input, ...valueCounts(10) }),
  z.object({ type: z.literal(ComponentType.RadioGroup), ...input, options: options(2, 10) }),
  z.object({ type: z.literal(ComponentType.CheckboxGroup), ...input, ...valueCounts(10), options: options(1, 10) }),
  z.object({ type: z.literal(ComponentType.Checkbox), ...input, default: z.boolean().nullish() }),
]);

const formPart = z.discriminatedUnion('type', [
  z.object({
    type: z.literal(ComponentType.Label),
    label: text(45),
    description: z.string().max(100).nullish(),
    component: formInput,
  }),
  z.object({ type: z.literal(ComponentType.ActionRow), components: z.tuple([textInput.extend({ label: text(45) })]) }),
  z.object({ type: z.literal(ComponentType.TextDisplay), content: text(4000) }),
]);

export type Button = z.infer<typeof button>;
export type Select = z.infer<typeof select>;
type FormInput = z.infer<typeof formInput>;
type FormPart = z.infer<typeof formPart>;

export interface FormField {
  label: string;
  description?: string | null;
  input: FormInput;
}

export function fieldsOf(parts: readonly FormPart[]): FormField[] {
  return parts.flatMap((part): FormField[] => {
    if (part.type === ComponentType.TextDisplay) return [];
    if (part.type === ComponentType.ActionRow) return [{ label: part.components[0].label, input: part.components[0] }];
    return [{ label: part.label, description: part.description, input: part.component }];
  });
}

export const modalShape = z.object({
  custom_id: text(100),
  title: text(45),
  components: z
    .array(formPart)
    .min(1)
    .max(5)
    .refine((parts) => distinct(fieldsOf(parts).map((it) => it.input.custom_id)), 'a custom_id is repeated'),
});

export type Modal = z.infer<typeof modalShape>;
