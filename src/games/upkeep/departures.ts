import { setImmediate as nextTurn } from 'node:timers/promises';
import { BATCH_ROWS } from '../../store/database.ts';
import type { Entry } from '../../store/store.ts';
import type { Games } from '../games.ts';
import { DAY, HOUR } from '../timers/durations.ts';
import { deleteServer } from './deleting.ts';
import { presences } from './presences.ts';

/** What Discord says when a shard logs in. Its servers include those that are out of reach. */
export interface Login {
  application: string;
  shard: number;
  shardCount: number;
  guilds: readonly string[];
}

/** Notes when a server has removed the bot, and deletes its data if it has not come back in time. */
export class Departures {
  readonly #games: Games;
  readonly #days: number;
  /** The servers that the bot is in, for each shard that has logged in here. Of any other, nothing is known. */
  readonly #shards = new Map<number, Set<string>>();
  #shardCount = 1;
  #application = '';
  #working = Promise.resolve();
  #cancel: () => void;
  #stopped = false;

  constructor(games: Games, days: number) {
    this.#games = games;
    this.#days = days;
    this.#cancel = this.#sweepAfter(HOUR);
  }

  loggedIn({ application, shard, shardCount, guilds }: Login): void {
    this.#application = application;
    this.#shardCount = shardCount;
    this.#shards.set(shard, new Set(guilds));
    for (let first = 0; first < guilds.length; first += BATCH_ROWS) this.#note(guilds.slice(first, first + BATCH_ROWS));
  }

  present(guild: string): void {
    if (this.#isPresent(guild)) return;
    this.#shardOf(guild)?.add(guild);
    this.#note([guild]);
  }

  removed(guild: string): void {
    this.#shardOf(guild)?.delete(guild);
    this.#note([guild]);
  }

  #shardOf(guild: string): Set<string> | undefined {
    return this.#shards.get(Number((BigInt(guild) >> 22n) % BigInt(this.#shardCount)));
  }

  #isPresent(guild: string): boolean | undefined {
    return this.#shardOf(guild)?.has(guild);
  }

  #run(work: () => Promise<void>): void {
    this.#working = this.#working.then(work).catch((error: unknown) => this.#warn(error));
  }

  #warn(error: unknown, guild?: string): void {
    this.#games.ports.log.warn({ err: error, guild }, 'A departed server could not be noted or deleted');
  }

  /** What fails here is made good by the next sweep. */
  #note(guilds: readonly string[]): void {
    this.#run(async () => {
      await nextTurn();
      const entries: Entry[] = [];
      for (const guild of this.#stopped ? [] : guilds) entries.push(...(await this.#news(guild)));
      if (entries.length > 0) await this.#games.ports.store.write(...entries);
    });
  }

  /** Only the application that was last seen in a server can have left it, so a wrong token deletes nothing. */
  async #news(guild: string): Promise<Entry[]> {
    const { store, clock } = this.#games.ports;
    const application = this.#application;
    const known = await store.read(presences, guild);
    const wasHere = known?.application === application && known.left === undefined;
    const isHere = this.#isPresent(guild);
    if (isHere === undefined || isHere === wasHere) return [];
    return [presences.entry(guild, isHere ? { application } : { application, left: clock.now() })];
  }

  #sweepAfter(delay: number): () => void {
    const { store, clock, isListening } = this.#games.ports;
    return clock.after(delay, () => {
      this.#cancel = this.#sweepAfter(DAY);
      this.#run(async () => {
        const present = [...this.#shards.values()].flatMap((guilds) => [...guilds]);
        for (const guild of new Set([...(await store.ids(presences)), ...present]))
          if (isListening() && !this.#stopped && this.#shardOf(guild))
            await this.#settle(guild).catch((error) => this.#warn(error, guild));
      });
    });
  }

  async #settle(guild: string): Promise<void> {
    const { store, clock, log, isListening } = this.#games.ports;
    await nextTurn();
    const news = await this.#news(guild);
    if (news.length > 0) return store.write(...news);
    const { application, left = Infinity } = (await store.read(presences, guild)) ?? {};
    if (application !== this.#application || clock.now() < left + this.#days * DAY) return;
    const isWanted = (): boolean => this.#stopped || !isListening() || this.#isPresent(guild) !== false;
    log.info({ guild, games: await deleteServer(this.#games, guild, isWanted) }, 'Deleted a departed server’s data');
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
