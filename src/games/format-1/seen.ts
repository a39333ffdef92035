import type { Head } from '../storage/records.ts';
import { newestOf } from '../storage/seen.ts';

/** It listed the latest interactions. */
export function seenFromFormat1({ ids = [], floor, presses }: Head['seen'] & { ids?: string[] }): Head['seen'] {
  return { run: '', floor, newest: newestOf([floor, ...ids]), presses };
}
