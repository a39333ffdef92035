import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { UserId } from '../engine/game.ts';
import type { Clock } from '../games/ports.ts';
import { Queues } from '../games/storage/queues.ts';
import { refuse } from '../report/refusal.ts';
import { moment } from '../report/text.ts';

/** Milliseconds of work that a user may owe. */
const ALLOWANCE = 10_000;
/** Each millisecond of work takes this many to be forgotten. */
const RECOVERY = 4;
/** Work this quick, such as a picture from the cache, is free. */
const FREE = 5;
/** So is work this quick, such as an ordinary map, for somebody who waited for their last answer. */
const FREE_IF_PATIENT = 250;

/**
 * Keeps one user's heavy work from crowding out the rest. It is done one piece at a time, with everybody else let in
 * between. Slow pieces are charged, and so are quick ones that come in a flood.
 */
export class Allowances {
  readonly #clock: Pick<Clock, 'now'>;
  readonly #queues = new Queues();
  readonly #inHand = new Map<UserId, number>();
  /** When each user's debt will have been forgotten. */
  readonly #clearAt = new LRUCache<UserId, number>({ max: 10_000 });

  constructor(clock: Pick<Clock, 'now'>) {
    this.#clock = clock;
  }

  refuseIfSpent(user: UserId): void {
    const freeAt = (this.#clearAt.get(user) ?? 0) - ALLOWANCE * RECOVERY;
    if (freeAt > this.#clock.now())
      refuse(
        `You have asked for many odds, pictures or files at once, and others need a turn. Try again ${moment(freeAt + 1000)}.`,
      );
  }

  async spend<Result>(user: UserId, work: () => Promise<Result>): Promise<Result> {
    const ahead = this.#inHand.get(user) ?? 0;
    this.#inHand.set(user, ahead + 1);
    try {
      return await this.#queues.run(user, async () => {
        if (ahead > 0) await nextTurn();
        return this.#charged(user, work, ahead > 0 ? FREE : FREE_IF_PATIENT);
      });
    } finally {
      const left = (this.#inHand.get(user) ?? 1) - 1;
      if (left === 0) this.#inHand.delete(user);
      else this.#inHand.set(user, left);
    }
  }

  async #charged<Result>(user: UserId, work: () => Promise<Result>, free: number): Promise<Result> {
    const start = this.#clock.now();
    const sharers = this.#inHand.size;
    try {
      return await work();
    } finally {
      // In a rush, most of the time goes in waiting for others' work.
      const cost = (this.#clock.now() - start) / Math.max(sharers, this.#inHand.size);
      if (cost > free) this.#clearAt.set(user, Math.max(start, this.#clearAt.get(user) ?? 0) + cost * RECOVERY);
    }
  }
}
