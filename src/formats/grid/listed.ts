import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { MOST_COLUMNS } from '../limits.ts';
import { type Grid, refuseTooLarge, rowsOf } from './grid.ts';

type Settings = Record<string, unknown>;

const isGroup = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join(', ');
  if (!isGroup(value)) return String(value ?? '');
  return cellOf(Object.entries(value).map(([key, part]) => `${key} ${cellOf(part)}`));
}

/** `Ambush: 3`, `Ambush: Fire first` or `Ambush: { count: 3 }`. */
const keyed = ([name, value]: [string, unknown]): Settings =>
  isGroup(value)
    ? { [value.name ? 'id' : 'name']: name, ...value }
    : { name, [typeof value === 'number' ? 'count' : 'text']: value };

function gridOfItems(items: readonly unknown[], notes: string[]): Grid {
  if (!items.some(isGroup))
    return { rows: rowsOf(items.map((item) => (Array.isArray(item) ? item.map(cellOf) : [cellOf(item)]))), notes };
  const groups = items.map((item) => (isGroup(item) ? item : { name: item }));
  const keys = [...new Set(groups.flatMap(Object.keys))];
  if (keys.length > 1 && groups.every((group) => Object.keys(group).length === 1))
    return gridOfItems(groups.flatMap(Object.entries).map(keyed), notes);
  if (keys.length > MOST_COLUMNS) refuseTooLarge();
  const cells = groups.map((group) => keys.map((key) => (Object.hasOwn(group, key) ? cellOf(group[key]) : '')));
  return { rows: rowsOf([keys, ...cells]), notes, header: 1, records: true };
}

/** What JSON or YAML holds: a list, things by name, or either under a key such as `cards`. Each list is a grid. */
export function gridsOfData(data: unknown): Grid[] {
  if (Array.isArray(data)) return [gridOfItems(data, [])];
  if (!isGroup(data)) refuse('The file holds no list. Put a dash before each item, or send it as CSV.');
  const entries = Object.entries(data);
  const nested = entries.filter(([, value]) => typeof value === 'object' && value !== null);
  const lists = nested.filter(([, value]) => Array.isArray(value));
  const wanted = lists.length === 0 && nested.length === 1 ? nested : lists;
  if (wanted.length === 0) return [gridOfItems(entries.map(keyed), [])];
  const rest = entries.filter((entry) => !wanted.includes(entry)).map(([key]) => quoted(key));
  const notes = rest.length > 0 ? [`Left out, being outside the list: ${rest.slice(0, 10).join(', ')}.`] : [];
  return wanted.map(([name, value]) => ({
    ...gridOfItems(Array.isArray(value) ? value : Object.entries(Object(value)).map(keyed), notes),
    ...(wanted.length > 1 && { name }),
  }));
}
