import { hash } from 'node:crypto';
import { type SeatId, UMPIRE } from '../../engine/facts.ts';
import { gameTitle } from '../../engine/views/status.ts';
import { channelMention, slash } from '../../report/text.ts';
import type { Outcome, Ports } from '../ports.ts';
import type { GameStore } from '../storage/game-store.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { noticeOf } from './notices.ts';
import type { Batch } from './outbox.ts';
import { holderOf } from './recipients.ts';

/** Only those who know that the seat was sent something may hear that it did not arrive. */
function closedDmsWarning(seat: SeatId, messages: readonly OwedMessage[], id: string): OwedMessage | undefined {
  const headline = `${seat} has something secret to read`;
  if (messages.some(({ announced }) => announced)) {
    const reasons = [`The DM could not be delivered. Use ${slash('/hand')} to see it privately.`];
    const choices = [{ label: 'Show my hand', command: 'hand', input: {} }];
    return { id, to: null, facts: [{ report: { headline, reasons, choices } }], ping: [seat] };
  }
  if (!messages.some(({ fromUmpire }) => fromUmpire)) return undefined;
  const reasons = [`The DM could not be delivered, and the table has not been told. It is in their ${slash('/hand')}.`];
  return { id, to: UMPIRE, facts: [{ report: { headline, reasons } }], asked: true };
}

/** Sends what a game's outbox holds. */
export class OutboxSender {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;

  constructor(ports: Ports, gameStore: GameStore) {
    this.#ports = ports;
    this.#gameStore = gameStore;
  }

  async #sendSecrets(open: OpenGame, seat: SeatId, messages: OwedMessage[], nonce: string): Promise<Outcome> {
    const { head } = open;
    const user = holderOf(head.game, seat);
    if (user === null) return 'sent';
    const { dms } = await this.#gameStore.members.read(head.guild, user);
    const notice = noticeOf(open, dms ? messages : messages.filter(({ asked }) => asked), this.#ports.log);
    const last = notice.reports.pop();
    if (!last) return 'sent';
    // A footnote cannot hold a link to the channel.
    const from = `From ${gameTitle(open)}, in ${channelMention(head.channel)}`;
    notice.reports.push({ ...last, next: [last.next, from].filter(Boolean).join('\n') });
    const outcome = await this.#ports.delivery.direct(user, notice, nonce, head);
    const warning = outcome === 'sent' ? undefined : closedDmsWarning(seat, messages, nonce);
    if (!warning) return 'sent';
    await this.#gameStore.within(head.id, (now) => {
      const outbox = now.head.outbox.filter(({ id }) => !messages.some((message) => message.id === id));
      return this.#gameStore.save(now, { outbox: [...outbox, warning] });
    });
    return 'refused';
  }

  async #send(open: OpenGame, { to, messages }: Batch): Promise<Outcome> {
    const { outbox } = this.#gameStore;
    const nonce = hash('sha256', messages.map(({ id }) => id).join()).slice(0, 20);
    let outcome: Outcome | undefined;
    try {
      outcome = await (to === null
        ? this.#ports.delivery.post(
            open.head.channel,
            noticeOf(open, outbox.withPictures(messages), this.#ports.log),
            nonce,
          )
        : this.#sendSecrets(open, to, messages, nonce));
      return outcome;
    } finally {
      const finished = outcome === 'sent' || (outcome === 'refused' && to === null);
      outbox.settle(messages, finished ? 'sent' : outcome === undefined ? 'may-have-gone' : 'unsent');
    }
  }

  /** Resolves to what became of the channel's messages. It throws if any message should be tried again soon. */
  async flush(id: string): Promise<Outcome> {
    for (;;) {
      const { open, batches } = await this.#gameStore.within(id, (open) => ({
        open,
        batches: this.#gameStore.outbox.claimBatches(open.head),
      }));
      if (batches.length === 0) return 'sent';
      const results = await Promise.allSettled(batches.map((batch) => this.#send(open, batch)));
      for (const result of results) {
        if (result.status === 'rejected') throw result.reason;
        if (result.value === 'blocked' || result.value === 'gone') return result.value;
      }
    }
  }
}
