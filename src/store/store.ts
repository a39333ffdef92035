import { setImmediate as nextTurn } from 'node:timers/promises';
import { Keyv } from 'keyv';
import type { Adapter } from './adapter.ts';
import { BATCH_ROWS, type Row } from './database.ts';
import { Disconnected, messageOf, StoreUnavailable, UncertainCommit } from './errors.ts';
import type { Entry, RecordKind } from './records.ts';

export type { Adapter } from './adapter.ts';
export { StoreUnavailable, skipUnreadable, UnreadableRecord } from './errors.ts';
export { type Entry, idIn, type RecordKind, recordKind } from './records.ts';

const REMOVED_AT_ONCE = 25;

/** Versioned JSON records. Each record has one writer, who awaits one change to it before making the next. */
export class Store {
  readonly #keyv: Keyv;
  readonly #adapter: Adapter;
  readonly #running = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
    this.#keyv = new Keyv({
      store: {
        get: (key: string) => adapter.get(key),
        set: (key: string, value: string) => writeRows(adapter, [{ key, value }]),
        setMany: (rows: Row[]) => writeRows(adapter, rows),
        delete: (key: string) => adapter.delete(key),
        clear: () => Promise.reject(new Error('The store is never cleared.')),
        disconnect: () => adapter.disconnect(),
      },
      throwOnErrors: true,
      useKeyPrefix: false,
      serialize: JSON.stringify,
      deserialize,
    });
  }

  /** Resolves to `undefined` only when there is no such record. */
  async read<T>(kind: RecordKind<T>, id: string): Promise<T | undefined> {
    const key = kind.key(id);
    const stored = await this.#run(() => this.#keyv.get<unknown>(key));
    return stored === undefined ? undefined : kind.unpack(key, stored);
  }

  /**
   * All or nothing, and durable when it resolves. The values are serialised before it returns.
   * If it rejects, nothing was written, unless the error is an `UncertainCommit`.
   */
  async write(...entries: Entry[]): Promise<void> {
    await this.#run(() => this.#keyv.setMany(entries));
  }

  async remove<T>(kind: RecordKind<T>, id: string): Promise<void> {
    await this.#run(() => this.#keyv.delete(kind.key(id)));
  }

  /** The records whose ids begin so, and whose JSON holds that text, a batch at a time. */
  async *list<T>(kind: RecordKind<T>, prefix = '', holding = ''): AsyncGenerator<{ id: string; bytes: number }[]> {
    const [stem, end] = [kind.key('').length, `${kind.key(prefix)}\u{10FFFF}`];
    for (let from = kind.key(prefix); ; ) {
      const rows = await this.#run(() => this.#adapter.list(from, end, holding));
      yield rows.filter(({ holds }) => holds).map(({ key, bytes }) => ({ id: key.slice(stem), bytes }));
      if (rows.length < BATCH_ROWS) return;
      from = `${rows.at(-1)?.key}\u0001`;
      // SQLite answers without waiting, so a long list would otherwise hold up every game.
      await nextTurn();
    }
  }

  async ids<T>(kind: RecordKind<T>, prefix = '', holding = ''): Promise<string[]> {
    const ids: string[] = [];
    for await (const batch of this.list(kind, prefix, holding)) ids.push(...batch.map(({ id }) => id));
    return ids;
  }

  /** Removes the records whose ids begin so, in transactions small enough to hold nobody up. */
  async removeAll<T>(kind: RecordKind<T>, prefix: string): Promise<void> {
    for await (const batch of this.list(kind, prefix))
      while (batch.length > 0)
        await Promise.all(batch.splice(0, REMOVED_AT_ONCE).map(({ id }) => this.remove(kind, id)));
  }

  isAnswering(): Promise<boolean> {
    return this.#run(() => this.#keyv.get('probe')).then(
      () => true,
      () => false,
    );
  }

  /** Finishes the work in hand, then gives up the lock. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#running).then(() => this.#keyv.disconnect());
    return this.#closing;
  }

  async #run<T>(start: () => Promise<T>): Promise<T> {
    if (this.#closing) throw new StoreUnavailable('The store is closed.');
    const work = start();
    this.#running.add(work);
    try {
      return await work;
    } finally {
      this.#running.delete(work);
    }
  }
}

/** A write can land and still report a failure, as when a connection breaks. Reading it back settles which it did. */
async function writeRows(adapter: Adapter, rows: readonly Row[]): Promise<void> {
  try {
    await adapter.setMany(rows);
  } catch (error) {
    if (error instanceof Disconnected) throw error;
    const stored = await Promise.all(rows.map(({ key }) => adapter.get(key))).catch(() => {
      throw new UncertainCommit(messageOf(error));
    });
    if (rows.some(({ value }, index) => stored[index] !== value)) throw error;
  }
}

/** Keyv takes an envelope with no value for a missing record, so damage becomes null, which no kind accepts. */
function deserialize<Value>(text: string): { value: Value } {
  try {
    return { value: JSON.parse(text).value ?? null };
  } catch {
    // The parser's message quotes the text, which may hold a hidden card.
    return { value: null as Value };
  }
}
