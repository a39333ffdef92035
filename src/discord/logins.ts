import type { APIGatewaySessionStartLimit } from 'discord-api-types/v10';

/** Kept back for the reconnections of bots that are running. */
const RESERVE = 50;

/**
 * How long to wait before logging in that many shards. Discord resets the token of a bot that uses up its day's logins,
 * as one that crashes and restarts would. So once half have gone, the rest are spread over what is left of the day.
 */
export function loginDelay({ total, remaining, reset_after }: APIGatewaySessionStartLimit, shards: number): number {
  if (remaining > total / 2) return 0;
  const starts = Math.floor((remaining - RESERVE) / shards);
  return Math.ceil(reset_after / Math.max(1, starts));
}
