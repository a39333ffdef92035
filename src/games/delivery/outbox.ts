import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { SeatId } from '../../engine/facts.ts';
import { slash } from '../../report/text.ts';
import type { Carrier } from '../ports.ts';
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

export const nonceOf = (messages: readonly OwedMessage[]): string =>
  hash('sha256', messages.map(({ id }) => id).join()).slice(0, 20);

/** An interaction that waits to hear whether its messages were sent. */
interface Offer {
  carrier: Carrier;
  done(sent: boolean): void;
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
  /** Replies are carrying these. */
  readonly #inReplies = new Set<string>();
  readonly #offers = new Map<string, Offer>();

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

  /** Claims a message for its reply, unless that would overtake one that the channel is still owed. */
  claimForReply({ outbox }: Head, message: OwedMessage): boolean {
    const isAhead = ({ id, to }: OwedMessage): boolean =>
      to === null && id !== message.id && !this.#sent.has(id) && !this.#inReplies.has(id);
    if (message.go || outbox.some(isAhead)) return false;
    this.#claimed.add(message.id);
    this.#inReplies.add(message.id);
    return true;
  }

  /** Lets an interaction carry these messages, until `withdraw`. Resolves to whether they were sent. */
  async offer(messages: readonly OwedMessage[], carrier: Carrier): Promise<boolean> {
    const sent = messages.map(({ id }) => new Promise<boolean>((done) => this.#offers.set(id, { carrier, done })));
    return (await Promise.all(sent)).every(Boolean);
  }

  withdraw(messages: readonly OwedMessage[]): void {
    for (const { id } of messages) {
      this.#offers.get(id)?.done(false);
      this.#offers.delete(id);
    }
  }

  carrierOf(messages: readonly OwedMessage[]): Carrier | undefined {
    return messages.flatMap(({ id }) => this.#offers.get(id)?.carrier ?? []).at(-1);
  }

  /** Claims the recipient's next messages, as many as `fit` together. An answer that somebody awaits goes by itself. */
  claimBatch(head: Head, to: SeatId | null, fit: (messages: OwedMessage[]) => boolean): OwedMessage[] {
    const kindOf = ({ id, go }: OwedMessage): string => (go ? 'go' : this.#offers.has(id) ? id : 'plain');
    const batch: OwedMessage[] = [];
    for (const message of this.unclaimed(head).filter((owed) => owed.to === to)) {
      if (batch[0] && (kindOf(batch[0]) !== kindOf(message) || !fit([...batch, message]))) break;
      batch.push(message);
      this.#claimed.add(message.id);
      if (this.#batchEnds.delete(message.id)) break;
    }
    return batch;
  }

  /** Ends a claim. Messages that `may-have-gone` are tried again as the same batch, and `refused` ones each alone. */
  settle(messages: readonly OwedMessage[], fate: 'sent' | 'unsent' | 'may-have-gone' | 'refused'): void {
    for (const { id } of messages) {
      this.#inReplies.delete(id);
      if (fate === 'sent') {
        // It is no longer claimed if its receipt has been saved already.
        if (this.#claimed.has(id)) this.#sent.add(id);
        this.#offers.get(id)?.done(true);
      } else for (const kept of [this.#claimed, this.#sent]) kept.delete(id);
      if (fate === 'refused') this.#batchEnds.add(id);
    }
    if (fate === 'may-have-gone') this.#batchEnds.add(messages.at(-1)?.id ?? '');
  }

  /** These are no longer owed. A go's steps keep their pictures, for the edits to come. */
  forget(messages: readonly OwedMessage[]): void {
    for (const { id, go } of messages) {
      for (const kept of [this.#sent, this.#claimed]) kept.delete(id);
      if (!go) this.#pictured.delete(id);
    }
  }

  keepPictures(messages: readonly OwedMessage[]): void {
    for (const { id, facts } of messages) if (facts.some(({ report }) => report.scene)) this.#pictured.set(id, facts);
  }

  withPictures(messages: readonly OwedMessage[]): OwedMessage[] {
    const latest = messages.filter(({ id }) => this.#pictured.has(id)).slice(-MOST_PICTURED);
    return messages.map((message) => ({
      ...message,
      facts: (latest.includes(message) && this.#pictured.get(message.id)) || message.facts,
    }));
  }
}
