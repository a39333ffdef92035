import { LRUCache } from 'lru-cache';
import type { Clock } from '../games/ports.ts';
import { MINUTE } from '../games/timers/durations.ts';

/** A token lasts fifteen minutes from its interaction, which came a little before the reply. */
const USABLE = 14 * MINUTE;

/** By message id, the routes that edit recent replies with their interactions' tokens, free of the global rate limit. */
export type ReplyRoutes = LRUCache<string, `/${string}`>;

export const replyRoutes = (clock: Pick<Clock, 'now'>): ReplyRoutes =>
  new LRUCache({ max: 10_000, ttl: USABLE, ttlResolution: 0, perf: clock });
