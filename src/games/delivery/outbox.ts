import { LRUCache } from 'lru-cache';
import type { SeatId } from '../../engine/facts.ts';
import { slash } from '../../report/text.ts';
import type { Head, OwedMessage } from '../storage/records.ts';

/** For each recipient. */
export const MOST_OWED = 60;

/** Messages that have piled up for one recipient give way to a pointer to where they can all be read. */
function bounded(outbox: OwedMessage[], inFlight: ReadonlySet<string>): OwedMessage[] {
  if (outbox.length <= MOST_OWED) return outbox;
  let kept = outbox;
  for (const to of new Set(outbox.map((message) => message.to))) {
    const waiting = kept.filter((message) => message.to === to && !inFlight.has(message.id));
    const [oldest, ...dropped] = waiting.length > MOST_OWED ? waiting.slice(0, -MOST_OWED / 2) : [];
    if (!oldest) continue;
    const where = to === null ? slash('/game log') : `${slash('/hand')} and ${slash('/game log')}`;
    const report = {
      headline: 'Some earlier messages could not be delivered',
      reasons: [`Nothing is lost: see ${where}.`],
    };
    const pointer = { ...oldest, facts: [{ report }] };
    kept = kept
      .filter((message) => !dropped.includes(message))
      .map((message) => (message === oldest ? pointer : message));
  }
  return kept;
}

/** A long run of bots' moves would bury the map under pictures. */
const MOST_PICTURED = 2;

/** Messages to one recipient that go as one notice. */
export interface Batch {
  to: SeatId | null;
  messages: OwedMessage[];
}

/** How far each owed message has got. The messages themselves are stored in their games' heads. */
export class Outbox {
  /** Somebody is sending these, or has sent them. */
  readonly #claimed = new Set<string>();
  /** The next write drops these, so a receipt seldom costs a write of its own. */
  readonly #sent = new Set<string>();
  /** Pictures are not stored, so after a restart the words go alone. */
  readonly #pictured = new LRUCache<string, OwedMessage['facts']>({ max: 500 });
  /** The last message of each batch that failed. It is retried as it was, so that its nonce is the same. */
  readonly #batchEnds = new Set<string>();

  unclaimed({ outbox }: Head): OwedMessage[] {
    return outbox.filter(({ id }) => !this.#claimed.has(id));
  }

  /** The messages that have been sent, and are still stored. */
  receipts({ outbox }: Head): OwedMessage[] {
    return outbox.filter(({ id }) => this.#sent.has(id));
  }

  /** What the next write should store. */
  stillOwed({ outbox }: Head): OwedMessage[] {
    return bounded(
      outbox.filter(({ id }) => !this.#sent.has(id)),
      this.#claimed,
    );
  }

  claim(messages: readonly OwedMessage[]): void {
    for (const { id } of messages) this.#claimed.add(id);
  }

  /** Claims a batch for each recipient. */
  claimBatches(head: Head): Batch[] {
    const waiting = this.unclaimed(head);
    return [...new Set(waiting.map(({ to }) => to))].map((to) => {
      const theirs = waiting.filter((message) => message.to === to);
      const messages = theirs.slice(0, theirs.findIndex(({ id }) => this.#batchEnds.delete(id)) + 1 || undefined);
      this.claim(messages);
      return { to, messages };
    });
  }

  /** Ends a claim. Messages that `may-have-gone` are tried again as the same batch. */
  settle(messages: readonly OwedMessage[], fate: 'sent' | 'unsent' | 'may-have-gone'): void {
    for (const { id } of messages) fate === 'sent' ? this.#sent.add(id) : this.#claimed.delete(id);
    if (fate === 'may-have-gone') this.#batchEnds.add(messages.at(-1)?.id ?? '');
  }

  /** These are no longer stored. */
  forget(messages: readonly OwedMessage[]): void {
    for (const { id } of messages) for (const kept of [this.#sent, this.#claimed, this.#pictured]) kept.delete(id);
  }

  keepPictures(message: OwedMessage | undefined): void {
    if (message?.facts.some(({ report }) => report.scene)) this.#pictured.set(message.id, message.facts);
  }

  withPictures(messages: readonly OwedMessage[]): OwedMessage[] {
    const latest = messages.filter(({ id }) => this.#pictured.has(id)).slice(-MOST_PICTURED);
    return messages.map((message) => ({
      ...message,
      facts: (latest.includes(message) && this.#pictured.get(message.id)) || message.facts,
    }));
  }
}
