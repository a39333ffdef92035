import { recordKind } from '../store/store.ts';
import type { Ports } from './ports.ts';
import { DAY, MINUTE } from './rest.ts';

export interface Outage {
  ended: number;
  length: number;
}

interface Pulse {
  at: number;
  outage: Outage;
}

const pulses = recordKind<Pulse>({ name: 'pulse', migrations: [] });
const BEAT = 10 * MINUTE;
const LONGEST_GAP = 1.5 * BEAT;

/** Notices when the bot has been down, asleep or cut off from Discord or its database, so that nobody is timed out for it. */
export class Uptime {
  readonly #ports: Ports;
  #pulse: Pulse | undefined;
  #beating: Promise<void> = Promise.resolve();
  #cancel = (): void => {};

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  #now(last: Pulse | undefined): Pulse {
    const at = this.#ports.clock.now();
    // With no pulse, as after a change of shards, nobody knows how long it has been.
    const length = last ? at - last.at : DAY;
    return { at, outage: last && length <= LONGEST_GAP ? last.outage : { ended: at, length } };
  }

  async lastOutage(): Promise<Outage> {
    await this.#beating;
    return this.#now(this.#pulse).outage;
  }

  start(): void {
    const { store, clock, log, shards, isListening } = this.#ports;
    const beat = async (): Promise<void> => {
      if (this.#pulse && !isListening()) return;
      const pulse = this.#now(this.#pulse ?? (await store.read(pulses, shards)));
      await store.write(pulses.entry(shards, pulse));
      this.#pulse = pulse;
    };
    this.#beating = beat().catch((error: unknown) => log.warn({ err: error }, 'The bot’s pulse could not be saved'));
    this.#cancel = clock.after(BEAT, () => this.start());
  }

  async stop(): Promise<void> {
    this.#cancel();
    await this.#beating;
  }
}
