import { playAutomaticMove } from './autoplay.ts';
import type { Courier } from './courier.ts';
import type { Keeper } from './keeper.ts';
import { MOST_LETTERS } from './outbox.ts';
import type { Ports } from './ports.ts';
import type { OpenGame } from './records.ts';

const RECEIPT_DELAY = 250;
const FIRST_RETRY = 2000;
const LAST_RETRY = 3_600_000;

/** What a game does between commands: bots' moves, then its outbox, then the receipts. */
export class Chores {
  readonly #ports: Ports;
  readonly #keeper: Keeper;
  readonly #courier: Courier;
  readonly #running = new Map<string, Promise<void>>();
  readonly #wokenAgain = new Set<string>();
  readonly #retries = new Map<string, { delay: number; cancel(): void }>();
  readonly #receipts = new Map<string, NodeJS.Timeout>();
  #stopped = false;

  constructor(ports: Ports, keeper: Keeper, courier: Courier) {
    this.#ports = ports;
    this.#keeper = keeper;
    this.#courier = courier;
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
        await this.#playAutomaticMoves(id);
        mended = (await this.#courier.flush(id)) !== 'blocked';
      } catch (error) {
        this.#ports.log.warn(
          { err: error, game: id },
          'A game’s messages or bots are held up, and will be tried again',
        );
        mended = false;
      }
    }
    this.#running.delete(id);
    this.#retryUnless(mended, id);
    this.saveReceiptsSoon(id);
  }

  async #playAutomaticMoves(id: string): Promise<void> {
    const move = (open: OpenGame): Promise<OpenGame | undefined> => playAutomaticMove(open, this.#keeper, this.#ports);
    while (!this.#stopped) {
      const open = await this.#keeper.within(id, move);
      if (!open) return;
      // Bots' moves are gathered into one message, but a long run of them must not overflow the outbox.
      if (open.head.outbox.length >= MOST_LETTERS / 2) await this.#courier.flush(id);
    }
  }

  #retryUnless(mended: boolean, id: string): void {
    const last = this.#retries.get(id);
    last?.cancel();
    this.#retries.delete(id);
    if (mended || this.#stopped) return;
    const delay = Math.min(LAST_RETRY, last ? last.delay * 2 : FIRST_RETRY);
    this.#retries.set(id, { delay, cancel: this.#ports.clock.after(delay, () => this.wake(id)) });
  }

  /** Waits a moment first, since the game's next commit would carry them for nothing. */
  saveReceiptsSoon(id: string): void {
    if (this.#receipts.get(id)?.refresh()) return;
    this.#receipts.set(id, setTimeout(() => this.#saveReceipts(id), RECEIPT_DELAY).unref());
  }

  async #saveReceipts(id: string): Promise<void> {
    const keeper = this.#keeper;
    clearTimeout(this.#receipts.get(id));
    this.#receipts.delete(id);
    try {
      await keeper.within(id, async (open) => {
        const { head } = open.head.outbox.some((letter) => keeper.delivered.has(letter.id))
          ? await keeper.save(open)
          : open;
        if (head.game.status === 'ended' && head.outbox.length === 0) await keeper.index.remove(head);
      });
    } catch (error) {
      this.#ports.log.warn({ err: error, game: id }, 'Receipts were not saved; the game’s next commit carries them');
    }
  }

  async #finishWork(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values());
  }

  /** Resolves when nothing is left to do but wait for a timer. */
  async idle(): Promise<void> {
    await this.#finishWork();
    await Promise.all([...this.#receipts.keys()].map((id) => this.#saveReceipts(id)));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const { cancel } of this.#retries.values()) cancel();
    await this.idle();
  }
}
