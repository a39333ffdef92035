import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { MOST_COLUMNS, MOST_SHEET_BYTES } from '../limits.ts';
import { type Answers, askWhether } from '../questions.ts';
import { type Grid, refuseTooLarge, rowsOf } from './grid.ts';

type Settings = Record<string, unknown>;

const isGroup = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function cellOf(value: unknown, key = ''): string {
  if (Array.isArray(value))
    return value.map((part) => cellOf(part)).join(key === 'range' && value.length === 2 ? '-' : ', ');
  if (!isGroup(value)) return String(value ?? '');
  return cellOf(Object.entries(value).map(([key, part]) => `${key} ${cellOf(part)}`));
}

const asGroup = (item: unknown): Settings => (isGroup(item) ? item : { name: item });

/** `Ambush: 3`, `Ambush: Fire first` or `Ambush: { count: 3 }`. */
const keyed = ([name, value]: [string, unknown]): Settings =>
  isGroup(value)
    ? { [value.name ? 'id' : 'name']: name, ...value }
    : { name, [typeof value === 'number' ? 'count' : 'text']: value };

/** Divisions that each list their units may stand for those units, but units that each list their weapons do not. */
function opened(groups: Settings[], answers: Answers, id = 'inner'): Settings[] {
  const holdsGroups = (value: unknown): value is Settings[] => Array.isArray(value) && value.some(isGroup);
  const keys = new Set(groups.flatMap((group) => Object.keys(group).filter((key) => holdsGroups(group[key]))));
  const key = [...keys].find((each, index) =>
    askWhether(
      answers,
      `${id}-${index + 1}`,
      `Is each of the ${quoted(each)} an entry?`,
      'a row for each',
      'they are details',
    ),
  );
  if (key === undefined) return groups;
  let budget = MOST_SHEET_BYTES;
  const inner = groups.flatMap(({ [key]: items, ...outer }) => {
    if (!Array.isArray(items) || items.length === 0) return outer;
    budget -= JSON.stringify(outer).length * items.length;
    if (budget < 0) refuseTooLarge();
    return items.map(asGroup).map((item) => {
      const shared = Object.entries(outer).map(([name, value]) => [name in item ? `Group ${name}` : name, value]);
      return { ...item, ...Object.fromEntries(shared) };
    });
  });
  return opened(inner, answers, `${id}-0`);
}

function gridOfItems(items: readonly unknown[], answers: Answers): Grid {
  if (!items.some(isGroup))
    return { rows: rowsOf(items.map((item) => [item].flat().map((part) => cellOf(part)))), notes: [] };
  const groups = opened(items.map(asGroup), answers);
  const keys = [...new Set(groups.flatMap(Object.keys))];
  if (keys.length > 1 && groups.every((group) => Object.keys(group).length === 1))
    return gridOfItems(groups.flatMap(Object.entries).map(keyed), answers);
  if (keys.length > MOST_COLUMNS) refuseTooLarge();
  const cells = groups.map((group) => keys.map((key) => (Object.hasOwn(group, key) ? cellOf(group[key], key) : '')));
  return { rows: rowsOf([keys, ...cells]), notes: [], header: 1, records: true };
}

/** What JSON or YAML holds: a list, things by name, or either under a key such as `cards`. Each list is a grid. */
export function gridsOfData(data: unknown, answers: Answers): Grid[] {
  if (Array.isArray(data)) return [gridOfItems(data, answers)];
  if (!isGroup(data)) refuse('The file holds no list. Put a dash before each item, or send it as CSV.');
  const entries = Object.entries(data);
  const nested = entries.filter(([, value]) => typeof value === 'object' && value !== null);
  const lists = nested.filter(([, value]) => Array.isArray(value));
  const wanted = lists.length === 0 && nested.length === 1 ? nested : lists;
  if (wanted.length === 0) return [gridOfItems(entries.map(keyed), answers)];
  const rest = entries.filter((entry) => !wanted.includes(entry));
  const left = rest.slice(0, 10).map(([key]) => quoted(key));
  const notes = rest.length > 0 ? [`Not entries, being outside the list: ${left.join(', ')}.`] : [];
  return wanted.map(([name, value]) => ({
    ...gridOfItems(Array.isArray(value) ? value : Object.entries(Object(value)).map(keyed), answers),
    notes,
    captions: rest.map(([, caption]) => cellOf(caption)),
    ...(wanted.length > 1 && { name }),
  }));
}
