// How one piece of plain JSON differs from another. Keys keep their order, since reports list things by it.

type Key = string | number;
/** A new value, or changes to some of its parts. An array's `length` is one of its parts. */
export type Changes = { to: unknown } | [Key, Changes][];
type Parts = Record<Key, unknown>;

const hasParts = (value: unknown): value is Parts => typeof value === 'object' && value !== null;

function changesInArray(before: readonly unknown[], after: readonly unknown[]): Changes | undefined {
  const changes: Changes = before.length === after.length ? [] : [['length', { to: after.length }]];
  let replaced = 0;
  for (let index = 0; index < after.length; index++) {
    const change = changesBetween(before[index], after[index]);
    if (!change) continue;
    changes.push([index, change]);
    if ('to' in change) replaced++;
  }
  if (changes.length === 0) return undefined;
  return replaced > after.length / 2 ? { to: after } : changes;
}

function changesInObject(before: Parts, after: Parts): Changes | undefined {
  const keys = Object.keys(before);
  let changes: [Key, Changes][] | undefined;
  let index = 0;
  for (const key in after) {
    if (key !== keys[index++]) return { to: after };
    const was = before[key];
    const now = after[key];
    if (was === now) continue;
    // JSON has no place for an undefined value, so its key comes or goes.
    if (was === undefined || now === undefined) return { to: after };
    const change = changesBetween(was, now);
    if (!change) continue;
    changes ??= [];
    changes.push([key, change]);
  }
  return index === keys.length ? changes : { to: after };
}

/** Undefined if they are alike. */
export function changesBetween(before: unknown, after: unknown): Changes | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return changesInArray(before, after);
  if (hasParts(before) && hasParts(after) && !Array.isArray(before) && !Array.isArray(after))
    return changesInObject(before, after);
  return { to: after ?? null };
}

/** Shares all that is unchanged with `before`, and leaves that as it was. */
export function withChanges(before: unknown, changes: Changes): unknown {
  if ('to' in changes) return changes.to;
  const after = (Array.isArray(before) ? [...before] : { ...(before as Parts) }) as Parts;
  for (const [key, change] of changes) after[key] = withChanges(after[key], change);
  return after;
}
