import { LRUCache } from 'lru-cache';
import { parseRolls } from './parse.ts';
import type { Rolls } from './syntax.ts';

/** By what was typed. A hundred of the longest requests hold about 12 MB. */
export const recent = new LRUCache<string, Rolls>({ max: 100 });

/** Players make the same few rolls all evening, so each is read once. The result is shared: leave it unchanged. */
export function recentRolls(typed: string): Rolls {
  let rolls = recent.get(typed);
  if (!rolls) {
    rolls = parseRolls(typed);
    recent.set(typed, rolls);
  }
  return rolls;
}
