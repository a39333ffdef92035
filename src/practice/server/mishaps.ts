/** A failure to inject into the bot's next requests. */
export interface Mishap {
  /** Tested against the method and path, such as `POST /channels/123/messages`. Any request, if absent. */
  match?: RegExp;
  status: number;
  code?: number;
  /** How many requests it strikes: one by default, or `Infinity` until it is called off. */
  times?: number;
  /** Carry the request out, and then report failure all the same. */
  afterAccepting?: boolean;
  /** In seconds, for a 429. */
  retryAfter?: number;
}

export class Mishaps {
  readonly #left = new Map<Mishap, number>();

  /** Returns a function that calls it off. */
  add(mishap: Mishap): () => void {
    const own = { ...mishap };
    this.#left.set(own, mishap.times ?? 1);
    return () => void this.#left.delete(own);
  }

  take(request: string): Mishap | undefined {
    for (const [mishap, left] of this.#left) {
      if (left <= 0 || (mishap.match && request.search(mishap.match) < 0)) continue;
      this.#left.set(mishap, left - 1);
      return mishap;
    }
    return undefined;
  }
}
