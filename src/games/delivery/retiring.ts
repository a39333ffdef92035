import { LRUCache } from 'lru-cache';
import type { Ports } from '../ports.ts';
import type { GameStore } from '../storage/game-store.ts';
import type { Head, LiveMessage, PastMessage } from '../storage/records.ts';
import { HOUR } from '../timers/durations.ts';
import { pastNotice } from './go.ts';

/** Past this the oldest keeps its buttons, which are harmless: a stale one changes nothing. */
export const MOST_PAST = 20;
const FIRST_RETRY = 2000;

/** What takes a game up again. */
interface Waker {
  wake(id: string): unknown;
  tidySoon(id: string): void;
}

/** Takes the buttons and map off the messages of past goes, apart from the outbox so that no answer waits for it. */
export class Retirer {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;
  readonly #waker: Waker;
  readonly #running = new Map<string, Promise<void>>();
  /** The next write of a head's list drops these. After a crash before then, they are only edited again. */
  readonly #done = new LRUCache<string, true>({ max: 10_000 });
  /** Games whose last try failed. One with `cancel` is waiting out its delay. */
  readonly #failing = new Map<string, { delay: number; cancel?(): void }>();
  #stopped = false;

  constructor(ports: Ports, gameStore: GameStore, waker: Waker) {
    this.#ports = ports;
    this.#gameStore = gameStore;
    this.#waker = waker;
  }

  /** What a head should store as its past messages, with one more if it has been `replaced`. */
  pending({ past = [] }: Head, replaced?: LiveMessage): PastMessage[] | undefined {
    const left = past.filter(({ id }) => !this.#done.has(id));
    if (replaced) left.push({ id: replaced.id, steps: replaced.steps });
    return left.length > 0 ? left.slice(-MOST_PAST) : undefined;
  }

  start(head: Head): void {
    const { id } = head;
    if (this.#running.has(id) || this.#failing.get(id)?.cancel || !this.pending(head)) return;
    this.#running.set(id, this.#run(id));
  }

  async #run(id: string): Promise<void> {
    try {
      for (;;) {
        const open = await this.#gameStore.queue(id, (now) => now);
        const next = open && this.pending(open.head)?.[0];
        if (!next || this.#stopped) break;
        const notice = pastNotice(open, this.#gameStore.outbox.withPictures(next.steps));
        if ((await this.#ports.delivery.retire(open.head.channel, next.id, notice)) === 'blocked')
          throw new Error('The bot may not edit it');
        this.#done.set(next.id, true);
      }
      this.#failing.delete(id);
    } catch (error) {
      this.#ports.log.warn({ err: error, game: id }, 'An old message keeps its buttons, and will be tried again');
      this.#retryLater(id);
    }
    this.#running.delete(id);
    this.#waker.tidySoon(id);
  }

  #retryLater(id: string): void {
    if (this.#stopped) return;
    const delay = Math.min(HOUR, (this.#failing.get(id)?.delay ?? FIRST_RETRY / 2) * 2);
    const cancel = this.#ports.clock.after(delay, () => {
      this.#failing.set(id, { delay });
      this.#waker.wake(id);
    });
    this.#failing.set(id, { delay, cancel });
  }

  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values());
  }

  /** What is left is stored, and is taken up after the restart. */
  stop(): void {
    this.#stopped = true;
    for (const { cancel } of this.#failing.values()) cancel?.();
  }
}
