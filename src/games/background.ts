import { Autoplay } from './autoplay.ts';
import type { Campaigns } from './campaigns/campaigns.ts';
import { MOST_OWED } from './delivery/outbox.ts';
import { Retirer } from './delivery/retiring.ts';
import { OutboxSender } from './delivery/sender.ts';
import type { Ports } from './ports.ts';
import { type GameStore, MissingGame } from './storage/game-store.ts';
import type { OpenGame } from './storage/records.ts';
import { HOUR, MINUTE } from './timers/durations.ts';
import { skippedTo } from './timers/stopwatch.ts';
import { Timers } from './timers/timers.ts';
import { countedWaits } from './timers/waits.ts';

const TIDY_DELAY = 250;
const FIRST_RETRY = 2000;
const MOST_TAKEN_UP = 16;
const START_UP = 10 * MINUTE;

/** What a game does between commands: bots' moves, timers, its outbox, its campaign, and then tidying up. */
export class Background {
  /** Servers that have removed the bot, or are out of reach. Their games do nothing. */
  readonly absentGuilds = new Set<string>();
  /** Games whose channel has refused the bot's own messages, and whose players have yet to be told. */
  readonly shutOut = new Set<string>();
  readonly #ports: Ports;
  readonly #gameStore: GameStore;
  readonly #campaigns: Campaigns;
  readonly #retirer: Retirer;
  readonly #sender: OutboxSender;
  readonly #autoplay: Autoplay;
  readonly #timers: Timers;
  readonly #running = new Map<string, Promise<void>>();
  readonly #takenUp = new Set<Promise<unknown>>();
  readonly #wokenAgain = new Set<string>();
  /** Each game's next waking: for a timer, or with `retry`, the delay since something failed. */
  readonly #alarms = new Map<string, { retry?: number; cancel(): void }>();
  readonly #untidy = new Map<string, NodeJS.Timeout>();
  /** When each server came back; 0 for one that has been there since start-up. */
  readonly #reachedAt = new Map<string, number>();
  readonly #started: number;
  #stopped = false;

  constructor(ports: Ports, gameStore: GameStore, campaigns: Campaigns) {
    this.#ports = ports;
    this.#gameStore = gameStore;
    this.#campaigns = campaigns;
    this.#retirer = new Retirer(ports, gameStore, this);
    this.#sender = new OutboxSender(ports, gameStore, this.#retirer);
    this.#autoplay = new Autoplay(ports, gameStore);
    this.#timers = new Timers(ports, gameStore, this.#autoplay, campaigns);
    this.#started = ports.clock.now();
    gameStore.uptime.start();
  }

  /** A server can be reached. If it is back, or was missing at start-up, nobody could play there until now. */
  arrived(guild: string): void {
    const now = this.#ports.clock.now();
    const late = !this.#reachedAt.has(guild) && now - this.#started > START_UP;
    const back = this.absentGuilds.delete(guild) || late;
    if (back || !this.#reachedAt.has(guild)) this.#reachedAt.set(guild, back ? now : 0);
  }

  /** Counts the time so far under a user's old settings, before they change. */
  async countTime(id: string): Promise<void> {
    const gameStore = this.#gameStore;
    await gameStore.within(id, async (open) => {
      if (open.head.waits.length > 0)
        await gameStore.save(open, { waits: await countedWaits(open, this.#ports.clock.now(), gameStore) });
    });
  }

  /** Never rejects: what fails is tried again later. */
  wake(id: string): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    this.#wokenAgain.add(id);
    const running = this.#running.get(id) ?? this.#run(id);
    this.#running.set(id, running);
    return running;
  }

  /** Wakes one of many games, and resolves when there is room for the next, so that a slow channel holds up no other. */
  async takeUp(id: string): Promise<void> {
    const waking: Promise<unknown> = this.wake(id).then(() => this.#takenUp.delete(waking));
    if (this.#takenUp.add(waking).size >= MOST_TAKEN_UP) await Promise.race(this.#takenUp);
  }

  async #run(id: string): Promise<void> {
    let mended = true;
    while (this.#wokenAgain.delete(id)) {
      try {
        mended = await this.#work(id);
      } catch (error) {
        mended = error instanceof MissingGame;
        if (mended) continue;
        this.#ports.log.warn(
          { err: error, game: id },
          'A game’s messages or bots are held up, and will be tried again',
        );
      }
    }
    this.#running.delete(id);
    if (mended) this.#setAlarm(id, Infinity);
    else this.#retryLater(id);
    this.tidySoon(id);
  }

  #isActive({ head }: OpenGame): boolean {
    return !this.#stopped && !head.gone && !this.absentGuilds.has(head.guild);
  }

  async #step(open: OpenGame): Promise<OpenGame | undefined> {
    if (open.head.owesCampaign) {
      await this.#campaigns.record(open, this.#ports.clock.now());
      return this.#gameStore.save(open, { owesCampaign: false });
    }
    const { guild, waits } = open.head;
    const back = this.#reachedAt.get(guild) ?? 0;
    if (waits.some(({ countedTo }) => countedTo < back))
      return this.#gameStore.save(open, { waits: waits.map((wait) => skippedTo(wait, back)) });
    return this.#isActive(open) ? ((await this.#autoplay.playNext(open)) ?? this.#timers.fire(open)) : undefined;
  }

  /** Resolves to false if the channel would not take its messages. */
  async #work(id: string): Promise<boolean> {
    const gameStore = this.#gameStore;
    try {
      for (;;) {
        const open = await gameStore.within(id, (now) => this.#step(now));
        if (!open) break;
        // Bots' moves are gathered into one message, but a long run of them must not overflow the outbox.
        if (open.head.outbox.length >= MOST_OWED / 2) await this.#sender.flush(id);
      }
    } catch (error) {
      // What was committed before the failure is still owed.
      await this.#sender.flush(id);
      throw error;
    }
    if (!this.#stopped && !this.#isActive(await gameStore.read(id))) return true;
    const outcome = await this.#sender.flush(id);
    if (outcome === 'gone') await gameStore.within(id, (open) => gameStore.save(open, { gone: true }));
    if (outcome !== 'blocked') this.shutOut.delete(id);
    else if (!this.shutOut.has(id)) {
      this.shutOut.add(id);
      this.#ports.log.warn({ game: id }, 'The bot may not post in a game’s channel, so its messages are held');
    }
    return outcome !== 'blocked';
  }

  #setAlarm(id: string, delay: number, retry?: number): void {
    this.#alarms.get(id)?.cancel();
    this.#alarms.delete(id);
    if (delay < Infinity && !this.#stopped)
      this.#alarms.set(id, { retry, cancel: this.#ports.clock.after(delay, () => this.wake(id)) });
  }

  #retryLater(id: string): void {
    const delay = Math.min(HOUR, (this.#alarms.get(id)?.retry ?? FIRST_RETRY / 2) * 2);
    this.#setAlarm(id, delay, delay);
  }

  /** The database is back, so what it held up need not wait out its delay. */
  retryNow(): void {
    for (const [id, { retry }] of this.#alarms) if (retry !== undefined) void this.wake(id);
  }

  /** Saves receipts and sets the timer. It waits a moment first, since the game's next commit would make both needless. */
  tidySoon(id: string): void {
    if (!this.#untidy.get(id)?.refresh()) this.#untidy.set(id, setTimeout(() => this.#tidy(id), TIDY_DELAY).unref());
  }

  async #tidy(id: string): Promise<void> {
    const gameStore = this.#gameStore;
    clearTimeout(this.#untidy.get(id));
    this.#untidy.delete(id);
    try {
      await gameStore.within(id, async (last) => {
        const past = this.#retirer.pending(last.head);
        const untidy = gameStore.outbox.receipts(last.head).length > 0 || past?.length !== last.head.past?.length;
        const open = untidy ? await gameStore.save(last, { past }) : last;
        const { head } = open;
        const next = this.#isActive(open) ? await this.#timers.nextTime(open) : Infinity;
        if (head.game.ending && head.outbox.length === 0 && !past && !head.owesCampaign && next === Infinity)
          await gameStore.index.remove(head);
        if (this.#alarms.get(id)?.retry === undefined) this.#setAlarm(id, Math.max(0, next - this.#ports.clock.now()));
      });
    } catch (error) {
      if (error instanceof MissingGame) return this.#setAlarm(id, Infinity);
      this.#ports.log.warn({ err: error, game: id }, 'A game’s receipts were not saved, and will be tried again');
      if (this.#alarms.get(id)?.retry === undefined) this.#retryLater(id);
    }
  }

  /** Resolves when nothing is left to do but wait for a timer. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values());
    await this.#retirer.idle();
    await Promise.all([...this.#untidy.keys()].map((id) => this.#tidy(id)));
    await this.#gameStore.uptime.outages();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#retirer.stop();
    for (const { cancel } of this.#alarms.values()) cancel();
    await this.idle();
    await this.#gameStore.uptime.stop();
  }
}
