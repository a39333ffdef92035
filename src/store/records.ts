import { messageOf, UnreadableRecord } from './errors.ts';

/** Well inside what PostgreSQL can index, at three bytes a character. */
const LONGEST_ID = 500;

/** Turns a record of one format into the next. It declares the old shape as its parameter. */
type Migration = (old: never) => unknown;

interface Versioned {
  readonly format: number;
  readonly data: unknown;
}

/** A record that is ready for `Store.write`. */
export interface Entry {
  readonly key: string;
  readonly value: Versioned;
}

export interface RecordKind<T> {
  key(id: string): string;
  entry(id: string, value: T): Entry;
  /** Brings what was stored up to today's format. */
  unpack(key: string, stored: unknown): T;
}

/** Declares a kind of record. To change its shape, append a migration: the first turns format 1 into format 2. */
export function recordKind<T>({ name, migrations }: { name: string; migrations: readonly Migration[] }): RecordKind<T> {
  const format = migrations.length + 1;

  function key(id: string): string {
    if (id.length > LONGEST_ID || id.includes('\0') || !id.isWellFormed()) {
      throw new RangeError(`The id of a ${name} record must be plain text of at most ${LONGEST_ID} characters.`);
    }
    return `${name}:${id}`;
  }

  function entry(id: string, data: T): Entry {
    if (data === undefined) throw new TypeError(`The record ${key(id)} needs a value.`);
    return { key: key(id), value: { format, data } };
  }

  function unpack(key: string, stored: unknown): T {
    if (!isVersioned(stored)) throw new UnreadableRecord(key, 'corrupt', 'it is corrupt');
    if (stored.format > format) {
      const why = `a newer Tallyho wrote it in format ${stored.format}, and this one reads up to format ${format}`;
      throw new UnreadableRecord(key, 'newer', why);
    }
    try {
      return migrations.slice(stored.format - 1).reduce((data, migrate) => migrate(data as never), stored.data) as T;
    } catch (error) {
      throw new UnreadableRecord(key, 'corrupt', `it does not fit format ${stored.format} (${messageOf(error)})`);
    }
  }

  return { key, entry, unpack };
}

/** The entry's id, if it is of that kind. */
export function idIn(kind: RecordKind<unknown>, { key }: Entry): string | undefined {
  const stem = kind.key('');
  return key.startsWith(stem) ? key.slice(stem.length) : undefined;
}

function isVersioned(stored: unknown): stored is Versioned {
  if (typeof stored !== 'object' || stored === null || !('format' in stored && 'data' in stored)) return false;
  return typeof stored.format === 'number' && Number.isInteger(stored.format) && stored.format >= 1;
}
