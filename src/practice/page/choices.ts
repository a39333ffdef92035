import type { Select } from '../server/component-shapes.ts';
import { make } from './dom.ts';

/** Tick boxes or radio buttons, and a way to read which are chosen. */
export function tickList(
  name: string,
  type: 'checkbox' | 'radio',
  options: Select['options'],
): { list: HTMLElement; chosen: () => string[] } {
  const boxes = options.map((it) => make('input', { type, name, value: it.value, checked: it.default === true }));
  const labels = options.map((it, index) =>
    make('label', {}, boxes[index], it.label, it.description && make('small', {}, it.description)),
  );
  return {
    list: make('div', { className: 'ticks' }, ...labels),
    chosen: () => boxes.filter((it) => it.checked).map((it) => it.value),
  };
}

export function dropDown(options: Select['options'], prompt: string): HTMLSelectElement {
  const entries = options.map(({ label, description, value, default: selected }) =>
    make('option', { value, defaultSelected: selected === true }, description ? `${label} · ${description}` : label),
  );
  return make('select', { ariaLabel: prompt }, make('option', { value: '' }, prompt), ...entries);
}
