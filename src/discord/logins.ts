import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocketOptions } from 'discord.js';
import type { APIGatewaySessionStartLimit } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { Queues } from '../games/storage/queues.ts';
import type { TakeTurn } from '../store/database.ts';

/** Kept back for the reconnections of bots that are running. */
const RESERVE = 50;
/** Discord's five seconds, and time for a login to reach it. */
const TURN = 6000;

/**
 * How long to wait before logging in that many shards. Discord resets the token of a bot that uses up its day's logins,
 * as one that crashes and restarts would. So once half have gone, the rest are spread over what is left of the day.
 */
export function loginDelay({ total, remaining, reset_after }: APIGatewaySessionStartLimit, shards: number): number {
  if (remaining > total / 2) return 0;
  const starts = Math.floor((remaining - RESERVE) / shards);
  return Math.ceil(reset_after / Math.max(1, starts));
}

/** Discord takes one login in five seconds from each bucket of shards, and the library counts only its own process's. */
export function loginTurns(takeTurn: TakeTurn, log: Logger): WebSocketOptions['buildIdentifyThrottler'] {
  const queues = new Queues();
  return async (manager) => {
    const buckets = (await manager.fetchGatewayInformation()).session_start_limit.max_concurrency;
    return {
      waitForIdentify: (shard, signal) =>
        new Promise((proceed, abandon) => {
          const bucket = shard % buckets;
          void queues.run(String(bucket), async () => {
            // Offline, the bot could not even say that the database is down.
            const end = await takeTurn(bucket).catch((error: unknown) =>
              log.warn({ err: error, shard }, 'A shard logs in without waiting for other processes'),
            );
            if (signal.aborted) abandon(signal.reason);
            else {
              proceed();
              await sleep(TURN, undefined, { ref: false });
            }
            await end?.();
          });
        }),
    };
  };
}
