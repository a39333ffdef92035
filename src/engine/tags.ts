import { LRUCache } from 'lru-cache';
import type { Choice } from '../report/report.ts';
import type { Unit } from './contract/table.ts';
import { matching, sameName } from './names.ts';

type Named = Pick<Unit, 'id' | 'name' | 'tag' | 'hidden'>;

/** What an order would read as something else: a square, a hex or a turn such as `L45`, a bearing, or a direction. */
const RESERVED = /^([A-Z]{0,2}\d+|[NS]?[EW]?|EAST|WEST)$/;

/**
 * Tags for a name, the most telling first: `Camel` is CAM, `Fuel dump` FD, `Panzer 3` PAN3 and `T-34 2` T#2.
 * `counted` is how far each stem's numbers are known to be taken.
 */
function* candidates(name: string, counted: Map<string, number>): Generator<string> {
  const words = name
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}\p{Pd}\s]/gu, '')
    .split(/\s+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const serial = words.length > 1 && /^(\d{1,3}|\p{L})$/u.test(words.at(-1) ?? '') ? (words.pop() ?? '') : '';
  const [first = '', ...rest] = words;
  const stem = /\d{1,3}\p{L}{0,2}|\p{L}{1,3}/u.exec(first)?.[0] ?? 'U';
  const initials = words.flatMap((word) => /[\p{L}\p{N}]/u.exec(word) ?? []).slice(0, 3);
  const numbered = (start: string, end: string): string =>
    /^\d/.test(end) && (RESERVED.test(start + end) || /\d$/.test(start)) ? `${start}#${end}` : start + end;
  if (rest.length === 0 && !serial && /^[\p{L}\p{N}]{1,4}$/u.test(first)) yield first;
  if (rest.length > 0 && !serial && !/^\d/.test(stem)) yield initials.join('');
  yield numbered(stem, serial);
  for (const letter of [...initials.slice(1), ...[...words.join('')].slice(3)])
    if (/\p{L}/u.test(letter)) yield numbered([...stem].slice(0, 2).join('') + letter, serial);
  // A name that is such a tag is taken for everybody else, but not for its own unit.
  for (let count = name.startsWith(`${stem}#`) ? 2 : (counted.get(stem) ?? 2); ; count++) {
    counted.set(stem, count);
    yield `${stem}#${count}`;
  }
}

// A preview checks each of its buttons, and every check asks for the same tags.
const tagged = new LRUCache<string, ReadonlyMap<string, string>>({ max: 20 });

/**
 * Each unit's tag, by id: a few capitals that stand for it on the map and wherever its name can be typed.
 * Give it all the units of a view, so that it tells nothing that the view does not. Earlier units choose first.
 */
export function tagsOf(units: readonly Named[]): ReadonlyMap<string, string> {
  const key = units.map(({ id, name, tag = '' }) => `${id}\0${name}\0${tag}`).join('\0');
  const tags = tagged.get(key) ?? chooseTags(units);
  tagged.set(key, tags);
  return tags;
}

function chooseTags(units: readonly Named[]): Map<string, string> {
  const taken = new Set(units.flatMap(({ name, tag }) => tag ?? name));
  const counted = new Map<string, number>();
  const choose = (name: string): string => {
    const options = candidates(name, counted);
    let tag: string;
    do tag = options.next().value;
    while (RESERVED.test(tag) || (taken.has(tag) && tag !== name));
    taken.add(tag);
    return tag;
  };
  return new Map(units.map(({ id, name, tag }) => [id, tag ?? choose(name)]));
}

/** Call this before a unit is renamed or removed, which would otherwise change its tag or its namesakes'. */
export function fixTags(units: readonly Named[]): void {
  const open = units.filter(({ hidden }) => !hidden);
  const tags = tagsOf(open);
  for (const unit of open) unit.tag = tags.get(unit.id);
}

/** Such as `Camel (CAM)`, for a list. A name that is its own tag is left alone. */
export const withTag = (name: string, tag: string | undefined): string =>
  tag === undefined || sameName(name, tag) ? name : `${name} (${tag})`;

/** Choices for beneath a map, with a tag after each name that does not begin with it: `Strafe North gun (NG)`. */
export function withTags(choices: readonly Choice[], units: readonly Named[]): Choice[] {
  const tags = tagsOf(units);
  const shown = new Map(
    units.map(({ id, name }) => {
      const tag = tags.get(id) ?? '';
      return [name, name.toUpperCase().startsWith(tag) ? name : withTag(name, tag)];
    }),
  );
  // The longest first, so that `Royal Battery` is not taken for `Battery`.
  const names = [...shown.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w\s]/g, '\\$&'));
  const named = new RegExp(`(?<=^| )(?:${names.join('|')})(?=$|[ ,:…])`, 'g');
  return choices.map((choice) => ({
    ...choice,
    label: choice.label.replace(named, (name) => shown.get(name) ?? name),
  }));
}

/** The item whose tag was typed. A whole name comes first, unless it differs from what was typed and the tag does not. */
export function taggedAs<Item extends { name: string; id?: string }>(
  items: readonly Item[],
  typed: string,
  units: readonly Named[],
): Item | undefined {
  if (items.some(({ name }) => name === typed)) return undefined;
  const [id, tag] = [...tagsOf(units)].find(([, each]) => sameName(each, typed)) ?? [];
  // In small letters it may as well be the start of another's name.
  const namesOthers = tag !== typed && matching(items, typed, ({ name }) => name).some((item) => item.id !== id);
  if (id === undefined || namesOthers) return undefined;
  return items.find((item) => item.id === id);
}
