import type { Select } from '../server/component-shapes.ts';
import { button, make } from './dom.ts';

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

/** A message's menu. Unlike a `select`, it picks nothing as the arrow keys pass over its entries. */
export function menu({ options, placeholder }: Select, pick: (value: string) => void): HTMLDetailsElement {
  const entries = options.map(({ label, description, value }) => {
    const onclick = (): void => {
      list.open = false;
      pick(value);
    };
    return button({ role: 'menuitem', onclick }, label, description && make('small', {}, description));
  });
  const summary = make('summary', {}, placeholder ?? 'Make a selection');
  const list = make('details', { className: 'menu' }, summary, make('div', { role: 'menu' }, ...entries));
  list.ontoggle = () => list.open && list.scrollIntoView({ block: 'nearest' });
  list.onkeydown = (event) => {
    if (!['ArrowDown', 'ArrowUp', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    list.open = event.key !== 'Escape';
    const next = entries.indexOf(event.target as HTMLButtonElement) + (event.key === 'ArrowDown' ? 1 : -1);
    (list.open ? (entries[Math.min(next, entries.length - 1)] ?? summary) : summary).focus();
  };
  return list;
}
