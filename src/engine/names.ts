import { refuse } from '../report/refusal.ts';
import { listed, quoted } from '../report/text.ts';

export const LONGEST_NAME = 40;
const MOST_LISTED = 8;
/** In characters, where no name counts for less than the longest. */
const ROOM_FOR_FOLDINGS = 5000 * LONGEST_NAME;

// Each new or typed name is held against every unit's, so the same few are folded again and again.
const foldings = new Map<string, string>();
let roomLeft = ROOM_FOR_FOLDINGS;

/** A name without case, accents, spaces, hyphens or apostrophes, so that `bu-181` equals `Bü‑181`. */
export function folded(name: string): string {
  const known = foldings.get(name);
  if (known !== undefined) return known;
  const plain = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Pd}\s−'‘’ʼ`´]/gu, '');
  foldings.set(name, plain);
  roomLeft -= Math.max(name.length, LONGEST_NAME);
  if (roomLeft < 0) {
    foldings.clear();
    roomLeft = ROOM_FOR_FOLDINGS;
  }
  return plain;
}

export const sameName = (one: string, other: string): boolean => one === other || folded(one) === folded(other);

/** The exact matches if there are any, otherwise the partial ones. */
export function matching<Item>(items: readonly Item[], typed: string, nameOf: (item: Item) => string): Item[] {
  const literal = items.filter((item) => nameOf(item) === typed);
  if (literal.length > 0) return literal;
  const wanted = folded(typed);
  const partial = wanted ? items.filter((item) => folded(nameOf(item)).includes(wanted)) : [];
  const exact = partial.filter((item) => folded(nameOf(item)) === wanted);
  return exact.length > 0 ? exact : partial;
}

export function someNames(names: readonly string[], conjunction: 'and' | 'or' = 'or'): string {
  const more = names.length - MOST_LISTED;
  return listed(more > 0 ? [...names.slice(0, MOST_LISTED), `${more} more`] : names, conjunction);
}

/** The one item that a typed name means. `what` names the kind of thing in the refusal, such as `deck`. */
export function findBy<Item>(
  items: readonly Item[],
  typed: string,
  what: string,
  nameOf: (item: Item) => string,
): Item {
  const found = matching(items, typed, nameOf);
  const names = [...new Set(found.map(nameOf))];
  if (names.length > 1) refuse(`${quoted(typed)} could be ${someNames(names)}. Type more of the name.`);
  if (found[0] !== undefined) return found[0];
  const known = [...new Set(items.map(nameOf))];
  return refuse(
    `There is no ${what} called ${quoted(typed)}. ${known.length > 0 ? `Choose ${someNames(known)}.` : 'There are none yet.'}`,
  );
}

export function findNamed<Item extends { name: string }>(items: readonly Item[], typed: string, what: string): Item {
  return findBy(items, typed, what, (item) => item.name);
}

/** A new name, on one line and short enough for a button. */
export function checkedName(typed: string, what: string, longest = LONGEST_NAME): string {
  const name = typed.replace(/\s+/g, ' ').trim();
  if (!folded(name)) refuse(`The ${what} needs a name.`);
  if (name.length > longest)
    refuse(`${quoted(name)} is too long a name for the ${what}: the limit is ${longest} characters.`);
  return name;
}
