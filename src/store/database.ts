export interface Row {
  readonly key: string;
  readonly value: string;
}

/** The new text for each key, or null to remove it. */
export type Changes = ReadonlyMap<string, string | null>;

/** A row without its text. */
export interface Listed {
  readonly key: string;
  readonly bytes: number;
  /** It holds the text that was asked for. */
  readonly holds: boolean;
}

/** How many rows a copy or a listing takes at once. */
export const BATCH_ROWS = 200;

/** The table `keyv(key, value)`, open under this process's lock. */
export interface Database {
  get(key: string): Promise<string | undefined>;
  /** The first batch of the rows whose keys are from `from` up to `to`, in the order of their bytes. */
  list(from: string, to: string, holding: string): Promise<Listed[]>;
  /** All or nothing, and durable when it resolves. */
  commit(changes: Changes): Promise<void>;
  /** Loads an empty table in one transaction, and counts the rows. */
  fill(batches: AsyncIterable<Row[]>): Promise<number>;
  close(): Promise<void>;
}

export interface LockOptions {
  /** The shards that this process runs: all of them by default. */
  readonly shardIds?: readonly number[] | undefined;
  /** Without a count, the process claims the whole database. */
  readonly shardCount?: number | undefined;
  /** The connection is back after a break. Records may have changed meanwhile, so caches must go. */
  readonly onLockRegained?: () => void;
  /** Another process took over during a break. This one will never read or write again. */
  readonly onLockLost?: (error: Error) => void;
}

/** Waits until no other process has a turn in that bucket. Resolves to what ends this one. */
export type TakeTurn = (bucket: number) => Promise<() => Promise<void>>;

export const NOT_EMPTY = 'The target database already holds records. Copy into an empty one.';
