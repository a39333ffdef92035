import { Autoplay } from './autoplay.ts';
import type { Campaigns } from './campaigns.ts';
import { Courier } from './courier.ts';
import type { Keeper } from './keeper.ts';
import { MOST_LETTERS } from './outbox.ts';
import type { Ports } from './ports.ts';
import type { OpenGame } from './records.ts';
import { HOUR } from './rest.ts';
import { Timers } from './timers.ts';
import { Uptime } from './uptime.ts';

const TIDY_DELAY = 250;
const FIRST_RETRY = 2000;

/** What a game does between commands: bots' moves, timers, its outbox, its campaign, and then tidying up. */
export class Chores {
  /** Servers that have removed the bot. Their games are kept, and do nothing. */
  readonly absentGuilds = new Set<string>();
  readonly #ports: Ports;
  readonly #keeper: Keeper;
  readonly #campaigns: Campaigns;
  readonly #courier: Courier;
  readonly #autoplay: Autoplay;
  readonly #uptime: Uptime;
  readonly #timers: Timers;
  readonly #running = new Map<string, Promise<void>>();
  readonly #wokenAgain = new Set<string>();
  /** Each game's next waking: for a timer, or with `retry`, the delay since something failed. */
  readonly #alarms = new Map<string, { retry?: number; cancel(): void }>();
  readonly #untidy = new Map<string, NodeJS.Timeout>();
  #stopped = false;

  constructor(ports: Ports, keeper: Keeper, campaigns: Campaigns) {
    this.#ports = ports;
    this.#keeper = keeper;
    this.#campaigns = campaigns;
    this.#courier = new Courier(ports, keeper);
    this.#autoplay = new Autoplay(ports, keeper);
    this.#uptime = new Uptime(ports);
    this.#timers = new Timers(ports, keeper, this.#autoplay, this.#uptime);
    this.#uptime.start();
  }

  /** Never rejects: what fails is tried again later. */
  wake(id: string): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    this.#wokenAgain.add(id);
    const running = this.#running.get(id) ?? this.#run(id);
    this.#running.set(id, running);
    return running;
  }

  async #run(id: string): Promise<void> {
    let mended = true;
    while (this.#wokenAgain.delete(id)) {
      try {
        mended = await this.#work(id);
      } catch (error) {
        this.#ports.log.warn(
          { err: error, game: id },
          'A game’s messages or bots are held up, and will be tried again',
        );
        mended = false;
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
      return this.#keeper.save(open, { owesCampaign: false });
    }
    return this.#isActive(open) ? ((await this.#autoplay.playNext(open)) ?? this.#timers.fire(open)) : undefined;
  }

  /** Resolves to false if the channel would not take its letters. */
  async #work(id: string): Promise<boolean> {
    const keeper = this.#keeper;
    try {
      for (;;) {
        const open = await keeper.within(id, (now) => this.#step(now));
        if (!open) break;
        // Bots' moves are gathered into one message, but a long run of them must not overflow the outbox.
        if (open.head.outbox.length >= MOST_LETTERS / 2) await this.#courier.flush(id);
      }
    } catch (error) {
      // What was committed before the failure is still owed.
      await this.#courier.flush(id);
      throw error;
    }
    if (!this.#stopped && !this.#isActive(await keeper.read(id))) return true;
    const outcome = await this.#courier.flush(id);
    if (outcome === 'gone') await keeper.within(id, (open) => keeper.save(open, { gone: true }));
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

  /** Saves receipts and sets the timer. It waits a moment first, since the game's next commit would make both needless. */
  tidySoon(id: string): void {
    if (!this.#untidy.get(id)?.refresh()) this.#untidy.set(id, setTimeout(() => this.#tidy(id), TIDY_DELAY).unref());
  }

  async #tidy(id: string): Promise<void> {
    const keeper = this.#keeper;
    clearTimeout(this.#untidy.get(id));
    this.#untidy.delete(id);
    try {
      await keeper.within(id, async (last) => {
        const open = last.head.outbox.some((letter) => keeper.delivered.has(letter.id))
          ? await keeper.save(last)
          : last;
        const { head } = open;
        if (head.game.ending && head.outbox.length === 0 && !head.owesCampaign) await keeper.index.remove(head);
        const next = this.#isActive(open) ? await this.#timers.nextTime(open) : Infinity;
        if (this.#alarms.get(id)?.retry === undefined) this.#setAlarm(id, Math.max(0, next - this.#ports.clock.now()));
      });
    } catch (error) {
      this.#ports.log.warn({ err: error, game: id }, 'A game’s receipts were not saved, and will be tried again');
      this.#retryLater(id);
    }
  }

  /** Resolves when nothing is left to do but wait for a timer. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values());
    await Promise.all([...this.#untidy.keys()].map((id) => this.#tidy(id)));
    await this.#uptime.lastOutage();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const { cancel } of this.#alarms.values()) cancel();
    await this.idle();
    await this.#uptime.stop();
  }
}
