import { setImmediate as nextTick } from 'node:timers/promises';
import type { Database, Row } from './database.ts';
import { Disconnected } from './errors.ts';

/** What keyv asks of a database. Every failure rejects: `undefined` only ever means that there is no such row. */
export interface Adapter {
  get(key: string): Promise<string | undefined>;
  list: Database['list'];
  setMany(rows: readonly Row[]): Promise<void>;
  delete(key: string): Promise<void>;
  disconnect(): Promise<void>;
}

interface Write {
  readonly changes: readonly [string, string | null][];
  resolve(): void;
  reject(error: unknown): void;
}

/** Writes that arrive in one tick, or during a commit, share the next transaction and so one flush to disk. */
export function groupCommitAdapter(database: Database): Adapter {
  const waiting: Write[] = [];
  let draining: Promise<void> | undefined;

  async function commit(group: readonly Write[], earlier?: unknown): Promise<void> {
    try {
      await database.commit(new Map(group.flatMap((write) => write.changes)));
      for (const write of group) write.resolve();
    } catch (error) {
      // The try that broke the connection may have landed, though the next was never sent.
      if (group.length === 1) return group[0]?.reject(error instanceof Disconnected ? (earlier ?? error) : error);
      // One write may have sunk the rest, so each gets a transaction of its own.
      for (const write of group) await commit([write], error);
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      await nextTick();
      await commit(waiting.splice(0));
    }
    draining = undefined;
  }

  function enqueue(changes: Write['changes']): Promise<void> {
    return new Promise((resolve, reject) => {
      waiting.push({ changes, resolve, reject });
      draining ??= drain();
    });
  }

  return {
    get: (key) => database.get(key),
    list: (from, to, holding) => database.list(from, to, holding),
    setMany: (rows) => enqueue(rows.map(({ key, value }) => [key, value])),
    delete: (key) => enqueue([[key, null]]),
    async disconnect(): Promise<void> {
      await draining;
      await database.close();
    },
  };
}
