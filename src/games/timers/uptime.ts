import { recordKind } from '../../store/store.ts';
import { pulseFromFormat1 } from '../format-1/waits.ts';
import type { Ports } from '../ports.ts';
import { MINUTE } from './durations.ts';
import type { Outage, Pulse } from './records.ts';

const pulses = recordKind<Pulse>({ name: 'pulse', migrations: [pulseFromFormat1] });
/** With no pulse, as after a change of shards, nobody knows when the bot was last up. */
const NO_PULSE: Pulse = { at: 0, outages: [] };
const BEAT = 10 * MINUTE;
const LONGEST_GAP = 1.5 * BEAT;
const MOST_OUTAGES = 200;

function withOutage(outages: readonly Outage[], { from, to }: Outage): Outage[] {
  const last = outages.at(-1);
  const all = last && last.to >= from ? outages.with(-1, { from: last.from, to }) : [...outages, { from, to }];
  // Joining the oldest two can only put a deadline back.
  const [first, second, ...rest] = all;
  return first && second && all.length > MOST_OUTAGES ? [{ from: first.from, to: second.to }, ...rest] : all;
}

/** Notices when the bot has been down, asleep or cut off from Discord or its database, so that nobody is timed out for it. */
export class Uptime {
  readonly #ports: Ports;
  #pulse: Pulse | undefined;
  /** All was well at the last look. */
  #well = false;
  #beating: Promise<void> = Promise.resolve();
  #cancel = (): void => {};

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** The time between two looks is an outage unless all was well at both, and they were close together. */
  #look(last: Pulse): Pulse {
    const at = this.#ports.clock.now();
    const listening = this.#ports.isListening();
    const up = at <= last.at || (this.#well && listening && at - last.at <= LONGEST_GAP);
    this.#well = listening;
    this.#pulse = { at, outages: up ? last.outages : withOutage(last.outages, { from: last.at, to: at }) };
    return this.#pulse;
  }

  async outages(): Promise<Outage[]> {
    await this.#beating;
    return this.#pulse ? this.#look(this.#pulse).outages : [{ from: 0, to: this.#ports.clock.now() }];
  }

  async #beat(): Promise<void> {
    const { store, log, shards } = this.#ports;
    try {
      const pulse = this.#look(this.#pulse ?? (await store.read(pulses, shards)) ?? NO_PULSE);
      await store.write(pulses.entry(shards, pulse));
    } catch (error) {
      this.#well = false;
      log.warn({ err: error }, 'The bot’s pulse could not be saved');
    }
  }

  start(): void {
    this.#beating = this.#beat();
    this.#cancel = this.#ports.clock.after(BEAT, () => this.start());
  }

  async stop(): Promise<void> {
    this.#cancel();
    await this.#beating;
    await this.#beat();
  }
}
