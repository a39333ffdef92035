import { setTimeout as sleep } from 'node:timers/promises';

const TURN_MS = 3;

/** Counts requests, so that a caller can wait for the bot to fall silent. */
export class Activity {
  #begun = 0;
  #ended = 0;

  begin(): void {
    this.#begun++;
  }

  end(): void {
    this.#ended++;
  }

  /** Silence is counted in short sleeps, so that time spent off the processor does not pass for it. */
  async quiet(ms: number): Promise<void> {
    for (let silent = 0; silent < ms; ) {
      const before = this.#begun;
      await sleep(TURN_MS);
      silent = before === this.#begun && before === this.#ended ? silent + TURN_MS : 0;
    }
  }
}
