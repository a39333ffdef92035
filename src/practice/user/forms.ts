import { ComponentType, InteractionType } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import { type FormField, fieldsOf, type Modal } from '../server/component-shapes.ts';
import type { Act } from '../server/interaction.ts';
import type { World } from '../server/world.ts';
import { checkLength, listed } from './command-line.ts';
import { byLabel, checkCount } from './controls.ts';
import { nameOfId } from './plain-text.ts';
import { type Actor, Resolved } from './resolved.ts';

/** By each field's custom id, or its label or part of it. */
export type FormValues = Record<string, string | string[]>;

function entered({ label, input }: FormField, given: string[] | undefined, resolved: Resolved, world: World): object {
  const required = input.required ?? true;
  if (input.type === ComponentType.Checkbox) {
    return { value: given ? /^(true|yes)$/i.test(given.join()) : (input.default ?? false) };
  }
  if (input.type === ComponentType.TextInput) {
    const value = given?.join('\n') ?? input.value ?? '';
    if (!value && required) throw new CannotDo(`"${label}" must be filled in.`);
    if (value) checkLength(value, input.min_length ?? 0, input.max_length ?? 4000, `"${label}"`);
    return { value };
  }
  if (input.type === ComponentType.FileUpload) {
    const typed = resolved.hasFile(input.custom_id) ? [label] : (given ?? []);
    checkCount(typed.length, required ? 1 : 0, input.max_values ?? 1, `"${label}"`);
    return { values: typed.map((it) => resolved.file(input.custom_id, it)) };
  }
  if (input.type === ComponentType.UserSelect) {
    const names = given ?? (input.default_values ?? []).map(({ id }) => nameOfId(id, world));
    checkCount(names.length, required ? 1 : 0, input.max_values ?? 1, `"${label}"`);
    return { values: names.map((name) => resolved.user(name)) };
  }
  const values = (given ?? input.options.filter((it) => it.default).map((it) => it.value)).map((typed) => {
    const option = input.options.find((it) => it.value === typed) ?? byLabel(input.options, typed);
    if (!option) throw new CannotDo(`"${label}" takes ${listed(input.options.map((it) => it.label))}, not "${typed}".`);
    return option.value;
  });
  const single = input.type === ComponentType.RadioGroup;
  const usualMost = input.type === ComponentType.CheckboxGroup ? input.options.length : 1;
  const [least, most] = single ? [1, 1] : [input.min_values ?? 1, input.max_values ?? usualMost];
  if (required || values.length > 0) checkCount(values.length, least, most, `"${label}"`);
  return single ? { value: values[0] ?? null } : { values };
}

/** `opener` is the act that the modal answered. */
export function submitAct(actor: Actor, opener: Act, modal: Modal, values: FormValues): Act {
  const fields = fieldsOf(modal.components);
  const given = new Map<string, string[]>();
  for (const [name, value] of Object.entries(values)) {
    const field = fields.find((it) => it.input.custom_id === name) ?? byLabel(fields, name);
    if (!field) throw new CannotDo(`The form has no field "${name}". Try ${listed(fields.map((it) => it.label))}.`);
    given.set(field.input.custom_id, [value].flat());
  }
  const resolved = new Resolved(actor);
  const components = modal.components.map((part, index) => {
    const [field] = fieldsOf([part]);
    const id = index * 2 + 1;
    if (!field) return { type: part.type, id };
    const { type, custom_id } = field.input;
    const component = {
      type,
      id: id + 1,
      custom_id,
      ...entered(field, given.get(custom_id), resolved, actor.service.world),
    };
    return {
      type: part.type,
      id,
      ...(part.type === ComponentType.Label ? { component } : { components: [component] }),
    };
  });
  const data = { custom_id: modal.custom_id, components, resolved: resolved.json };
  return { ...opener, type: InteractionType.ModalSubmit, data };
}
