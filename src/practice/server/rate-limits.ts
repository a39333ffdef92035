import type { ServerResponse } from 'node:http';

export interface Limit {
  requests: number;
  milliseconds: number;
}

export interface Limits {
  /** For each method and route, in each channel or webhook. */
  route: Limit;
  /** For the whole bot, apart from its answers to interactions. */
  global: Limit;
}

/** Discord publishes the global limit. Its route limits are known only from headers, so this one is a likely figure. */
export const DISCORD_LIMITS: Limits = {
  route: { requests: 5, milliseconds: 5000 },
  global: { requests: 50, milliseconds: 1000 },
};

/** The body of a 429. */
export interface Wait {
  retry_after: number;
  global: boolean;
}

const OWNER = /\/(?:channels\/\d+|webhooks\/\d+\/[^/]+)/;
const UNLIMITED = /^\w+ \/(?:interactions|attachments)\//;

/** Counts requests in windows of real time, since that is what the client waits in. */
export class RateLimits {
  readonly #limits: Limits;
  readonly #windows = new Map<string, { used: number; ends: number }>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  #count(key: string, { requests, milliseconds }: Limit): { left: number; seconds: number } {
    const now = performance.now();
    for (const [old, { ends }] of this.#windows) if (ends <= now) this.#windows.delete(old);
    const window = this.#windows.get(key) ?? { used: 0, ends: now + milliseconds };
    this.#windows.set(key, window);
    return { left: requests - ++window.used, seconds: Math.ceil(window.ends - now) / 1000 };
  }

  /** Sets the headers, and returns how long to wait if the request is over a limit. */
  charge(request: string, response: ServerResponse): Wait | undefined {
    if (UNLIMITED.test(request)) return undefined;
    const refuse = (seconds: number, global: boolean): Wait => {
      response.setHeader('retry-after', seconds).setHeader('x-ratelimit-scope', global ? 'global' : 'user');
      if (global) response.setHeader('x-ratelimit-global', 'true');
      return { retry_after: seconds, global };
    };
    const owner = OWNER.exec(request)?.[0] ?? '';
    if (!owner.startsWith('/webhooks')) {
      const { left, seconds } = this.#count('global', this.#limits.global);
      if (left < 0) return refuse(seconds, true);
    }
    const bucket = request.replace(owner, owner.split('/', 2).join('/')).replace(/\d{17,}|@original/g, ':id');
    const { left, seconds } = this.#count(`${bucket} ${owner}`, this.#limits.route);
    response
      .setHeader('x-ratelimit-bucket', Buffer.from(bucket).toString('base64url'))
      .setHeader('x-ratelimit-limit', this.#limits.route.requests)
      .setHeader('x-ratelimit-remaining', Math.max(left, 0))
      .setHeader('x-ratelimit-reset-after', seconds);
    return left < 0 ? refuse(seconds, false) : undefined;
  }
}
