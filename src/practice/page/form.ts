import { ComponentType, TextInputStyle } from 'discord-api-types/v10';
import type { FormField, Select } from '../server/component-shapes.ts';
import type { Names, PageForm } from '../web/protocol.ts';
import { dropDown, tickList } from './choices.ts';
import { button, type Child, make } from './dom.ts';
import { markdown } from './markdown.ts';
import type { Files } from './server.ts';

interface Entry {
  control: HTMLElement;
  values?: () => string[];
  file?: () => File | undefined;
}

/** Stays open, showing why, if `submit` throws. */
export function openDialog(title: string, parts: Child[], submit: () => Promise<void>): void {
  const problem = make('p', { className: 'problem', role: 'alert' });
  const send = make('button', { className: 'primary' }, 'Submit');
  const cancel = button({ onclick: () => dialog.close() }, 'Cancel');
  const form = make('form', {}, make('h2', {}, title), ...parts, problem, make('footer', {}, cancel, send));
  const dialog: HTMLDialogElement = make('dialog', { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = (error as Error).message;
      send.disabled = false;
    }
  };
  document.body.append(dialog);
  dialog.showModal();
}

export function labelled(label: string, control: HTMLElement, description?: string | null): HTMLElement {
  control.ariaLabel = label;
  return make(
    'div',
    { className: 'field' },
    make('strong', {}, label),
    description && make('small', {}, description),
    control,
  );
}

function menuEntry(options: Select['options'], required: boolean): Entry {
  const control = Object.assign(dropDown(options, required ? 'Make a selection' : 'None'), { required });
  return { control, values: () => (control.value ? [control.value] : []) };
}

function entryFor({ input }: FormField, { users }: Names): Entry {
  const required = input.required ?? true;
  if (input.type === ComponentType.TextInput) {
    const control = make(input.style === TextInputStyle.Paragraph ? 'textarea' : 'input', {
      required,
      value: input.value ?? '',
      placeholder: input.placeholder ?? '',
    });
    return { control, values: () => [control.value] };
  }
  if (input.type === ComponentType.FileUpload) {
    const control = make('input', { type: 'file', required });
    return { control, file: () => control.files?.[0] };
  }
  if (input.type === ComponentType.Checkbox) {
    const control = make('input', { type: 'checkbox', checked: input.default === true });
    return { control, values: () => [String(control.checked)] };
  }
  if (input.type === ComponentType.UserSelect) {
    const [first] = input.default_values ?? [];
    return menuEntry(
      users.map(({ id, name }) => ({ label: name, value: name, default: id === first?.id })),
      required,
    );
  }
  if (input.type === ComponentType.StringSelect && (input.max_values ?? 1) === 1)
    return menuEntry(input.options, required);
  const type = input.type === ComponentType.RadioGroup ? 'radio' : 'checkbox';
  const { list, chosen } = tickList(input.custom_id, type, input.options);
  return { control: list, values: chosen };
}

export function openForm(
  form: PageForm,
  names: Names,
  submit: (values: [string, string[]][], files: Files) => Promise<void>,
): void {
  const entries = new Map<string, Entry>();
  const parts = form.parts.map((field) => {
    if (typeof field === 'string') return markdown(field, names);
    const entry = entryFor(field, names);
    entries.set(field.input.custom_id, entry);
    return labelled(field.label, entry.control, field.description);
  });
  openDialog(form.title, parts, () => {
    const values: [string, string[]][] = [];
    const files = new Map<string, File>();
    for (const [id, entry] of entries) {
      const file = entry.file?.();
      if (file) files.set(id, file);
      if (entry.values) values.push([id, entry.values()]);
    }
    return submit(values, files);
  });
}
