// A secret step is kept as its edits to the board, so that it can be taken back, or kept, apart from the steps round it.

/** A value that changed. One that is missing was added or removed. */
export interface Edit {
  path: string[];
  from?: unknown;
  to?: unknown;
}

type Parts = Map<string, unknown>;

/** As in `state › units › a unit › tracks`, where a list is still taken apart, but a plot or a place is one value. */
const UNIT_FIELD = 4;

export function same(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => same(item, other[index]));
  const [ours, theirs] = [one, other] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in ours) if (!same(ours[key], theirs[key])) return false;
  for (const key in theirs) if (ours[key] === undefined && theirs[key] !== undefined) return false;
  return true;
}

function keyOf(item: unknown): string {
  const { id, name, seat, orders } = Object(item);
  // A seat has one set of sealed orders.
  return id ?? name ?? (orders ? seat : JSON.stringify(item));
}

function partsOf(value: unknown, depth: number): Parts | undefined {
  if (Array.isArray(value)) return depth > UNIT_FIELD ? undefined : new Map(value.map((item) => [keyOf(item), item]));
  return typeof value === 'object' && value !== null && depth < UNIT_FIELD ? new Map(Object.entries(value)) : undefined;
}

const TAKEN_APART = ['state', 'decks'];

export function editsBetween(from: unknown, to: unknown, path: string[] = []): Edit[] {
  if (same(from, to)) return [];
  // A list that was not there is an empty one, so that two seats can each begin it.
  const [before, after] = [from ?? (Array.isArray(to) ? [] : from), to].map((value) => partsOf(value, path.length));
  if (!before || !after || !TAKEN_APART.includes(path[0] ?? 'state')) return [{ path, from, to }];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    editsBetween(before.get(key), after.get(key), [...path, key]),
  );
}

export const reversed = (edits: readonly Edit[]): Edit[] =>
  edits.map(({ path, from, to }) => ({ path, from: to, to: from }));

const CLASH = Symbol('clash');

function edited(value: unknown, edit: Edit, depth: number): unknown {
  const key = edit.path[depth];
  if (key === undefined) return [edit.from, edit.to].some((expected) => same(value, expected)) ? edit.to : CLASH;
  const holder = value ?? (depth === 2 ? [] : undefined);
  const parts = partsOf(holder, depth);
  const part = parts ? edited(parts.get(key), edit, depth + 1) : CLASH;
  if (!parts || part === CLASH) return CLASH;
  if (part === undefined) parts.delete(key);
  else parts.set(key, part);
  return Array.isArray(holder) ? [...parts.values()] : Object.fromEntries(parts);
}

/** Undefined if something that they change is no longer as it was. */
export function withEdits<Whole>(whole: Whole, edits: readonly Edit[]): Whole | undefined {
  const result = edits.reduce<unknown>((value, edit) => (value === CLASH ? CLASH : edited(value, edit, 0)), whole);
  return result === CLASH ? undefined : (result as Whole);
}
