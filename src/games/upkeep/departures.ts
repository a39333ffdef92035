import { recordKind } from '../../store/store.ts';
import type { Games } from '../games.ts';
import { DAY, HOUR } from '../timers/durations.ts';
import { deleteServer } from './deleting.ts';

const departures = recordKind<{ at: number }>({ name: 'departure', migrations: [] });

interface Terms {
  days: number;
  shardIds?: number[];
  shardCount?: number;
}

/** Notes when a server removes the bot, and deletes its data if it has not come back in time. */
export class Departures {
  readonly #games: Games;
  readonly #terms: Terms;
  readonly #present = new Set<string>();
  #working = Promise.resolve();
  #cancel: () => void;
  #stopped = false;

  constructor(games: Games, terms: Terms) {
    this.#games = games;
    this.#terms = terms;
    this.#cancel = this.#sweepAfter(HOUR);
  }

  present(guild: string): void {
    this.#present.add(guild);
  }

  removed(guild: string): void {
    const { store, clock } = this.#games.ports;
    const entry = departures.entry(guild, { at: clock.now() });
    this.#present.delete(guild);
    this.#run(() => store.write(entry));
  }

  #run(work: () => Promise<void>): void {
    this.#working = this.#working.then(work).catch((error: unknown) => this.#warn(error));
  }

  #warn(error: unknown, guild?: string): void {
    this.#games.ports.log.warn({ err: error, guild }, 'A departed server could not be noted or deleted');
  }

  #sweepAfter(delay: number): () => void {
    const { store, clock, isListening } = this.#games.ports;
    return clock.after(delay, () => {
      this.#cancel = this.#sweepAfter(DAY);
      this.#run(async () => {
        for (const guild of await store.ids(departures))
          if (isListening() && this.#isOurs(guild))
            await this.#settle(guild).catch((error) => this.#warn(error, guild));
      });
    });
  }

  /** Only the process with a server's shard would hear of its return. */
  #isOurs(guild: string): boolean {
    const { shardIds, shardCount = 1 } = this.#terms;
    return shardIds?.includes(Number((BigInt(guild) >> 22n) % BigInt(shardCount))) ?? true;
  }

  async #settle(guild: string): Promise<void> {
    const { store, clock, log } = this.#games.ports;
    if (!this.#present.has(guild)) {
      const departure = await store.read(departures, guild);
      if (!departure || clock.now() < departure.at + this.#terms.days * DAY) return;
      const games = await deleteServer(this.#games, guild, () => this.#stopped || this.#present.has(guild));
      log.info({ guild, games }, 'Deleted a departed server’s data');
    }
    if (!this.#stopped) await store.remove(departures, guild);
  }

  idle(): Promise<void> {
    return this.#working;
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#cancel();
    return this.#working;
  }
}
