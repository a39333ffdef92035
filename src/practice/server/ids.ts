import { createHash } from 'node:crypto';

const DISCORD_EPOCH = Date.UTC(2015, 0, 1);
const SEEDED_START = Date.UTC(2026, 0, 1);
const SEEDED_STEP_MS = 60_000;
const LOW_BITS = 22n;

function digest(text: string): bigint {
  return createHash('sha256').update(text).digest().readBigUInt64BE();
}

/** The same 18 digits for the same name on every run, so that stored games find their players again. */
export function idOfName(kind: string, name: string): string {
  return String(10n ** 17n + (digest(`${kind} ${name}`) % (9n * 10n ** 17n)));
}

export function shardOfGuild(guildId: string, count: number): number {
  return Number((BigInt(guildId) >> LOW_BITS) % BigInt(count));
}

export interface Ids {
  forInteraction(): string;
  /** `audience` names whoever can see the thing. */
  forAudience(audience: string): string;
}

export function idsFromClock(now: () => number): Ids {
  let last = 0n;
  const next = (): string => {
    const timed = BigInt(Math.floor(now()) - DISCORD_EPOCH) << LOW_BITS;
    last = timed > last ? timed : last + 1n;
    return String(last);
  };
  return { forInteraction: next, forAudience: next };
}

/** Each audience is counted apart, so that an id says nothing of how much was sent to anybody else. */
export function idsFromSeed(seed: string | number): Ids {
  let time = SEEDED_START - DISCORD_EPOCH;
  const counts = new Map<string, number>();
  const at = (offset: number, audience: string): string =>
    String((BigInt(time + offset) << LOW_BITS) | (digest(`${seed} ${audience}`) % (1n << LOW_BITS)));
  return {
    forInteraction(): string {
      time += SEEDED_STEP_MS;
      counts.clear();
      return at(0, 'interaction');
    },
    forAudience(audience: string): string {
      const count = (counts.get(audience) ?? 0) + 1;
      counts.set(audience, count);
      return at(count, audience);
    },
  };
}
