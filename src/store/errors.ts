/** The database cannot be used. The message is one line for whoever hosts the bot, and holds no password. */
export class StoreUnavailable extends Error {
  override readonly name: string = 'StoreUnavailable';
}

/** The database is known to be out of reach, so nothing was sent to it. */
export class Disconnected extends StoreUnavailable {
  override readonly name = 'Disconnected';
}

/** A write failed, and so did the read that would tell whether it landed. */
export class UncertainCommit extends StoreUnavailable {
  override readonly name = 'UncertainCommit';
}

/** A record is there, but this version cannot use it. It must be left as it is. */
export class UnreadableRecord extends Error {
  override readonly name = 'UnreadableRecord';
  readonly key: string;
  readonly reason: 'newer' | 'corrupt';

  constructor(key: string, reason: 'newer' | 'corrupt', why: string) {
    super(`The record ${key} cannot be read: ${why}.`);
    this.key = key;
    this.reason = reason;
  }
}

/** For `catch`, where one damaged record must not hide the rest. */
export function skipUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableRecord)) throw error;
}

export function messageOf(error: unknown): string {
  // Node reports a host that refused on each of its addresses as a bundle with no message of its own.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ');
}

/** Says what could not be done and why, unless the error already does. */
export function unavailable(what: string, error: unknown): StoreUnavailable {
  return error instanceof StoreUnavailable ? error : new StoreUnavailable(`${what}: ${messageOf(error)}`);
}
