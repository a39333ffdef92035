/** Discord takes 10 MiB in a file, and more than that in a message. */
export const MOST_EXPORT_BYTES = 10_000_000;
/** Of JSON that is parsed in one go, which can take many times its own size in memory. */
export const MOST_PARSED_BYTES = 30_000_000;

/** `tallyho verify` has none of these, since it keeps nothing of what it has read. */
export const MOST_IMPORTED = {
  parts: 10,
  unpackedBytes: 200_000_000,
  gameBytes: 10_000_000,
  pictures: 5000,
  entries: 100_000,
  logBytes: 50_000_000,
};

export const megabytes = (bytes: number): string => `${bytes / 1e6} MB`;
