import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SeatId } from '../../engine/facts.ts';
import type { Outcome, Ports } from '../ports.ts';
import type { GameStore } from '../storage/game-store.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { ChannelWriter } from './channel.ts';
import { DirectSender } from './direct.ts';
import { needsLiveMessage } from './go.ts';
import type { Retirer } from './retiring.ts';
import { storyOf } from './story.ts';

/** Sends what a game's outbox holds. */
export class OutboxSender {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;
  readonly #direct: DirectSender;
  readonly #retirer: Retirer;

  constructor(ports: Ports, gameStore: GameStore, retirer: Retirer) {
    this.#ports = ports;
    this.#gameStore = gameStore;
    this.#direct = new DirectSender(ports, gameStore);
    this.#retirer = retirer;
  }

  /** The live message is saved with the receipts, so after a crash it is written again with all that it lacks. */
  async #tellChannel(open: OpenGame, messages: OwedMessage[]): Promise<Outcome> {
    const gameStore = this.#gameStore;
    const { outcome, live, replaced } = await new ChannelWriter(this.#ports, gameStore.outbox, open).tell(messages);
    if (live !== open.head.live) {
      const saved = await gameStore.within(open.head.id, (now) => {
        gameStore.outbox.settle(messages, 'sent');
        return gameStore.save(now, { live, past: this.#retirer.pending(now.head, replaced) });
      });
      this.#retirer.start(saved.head);
    }
    return outcome === 'refused' && messages.length === 1 ? 'sent' : outcome;
  }

  #fit(messages: readonly OwedMessage[]): boolean {
    const reports = messages[0]?.go
      ? storyOf(this.#gameStore.outbox.withPictures(messages), true)
      : messages.flatMap(({ facts }) => facts.map(({ report }) => report));
    return this.#ports.delivery.fits(reports);
  }

  /** Sends a recipient's messages in order. Each batch's receipt is saved before the next goes, so a short life gets on. */
  async #drain(id: string, to: SeatId | null): Promise<Outcome> {
    const gameStore = this.#gameStore;
    const { outbox } = gameStore;
    for (;;) {
      const { open, messages } = await gameStore.within(id, async (last) => {
        // Every seat may be owed its own map, so others are let in between one seat and the next.
        if (to !== null) await nextTurn();
        const isTheirs = (message: OwedMessage): boolean => message.to === to;
        const between = outbox.receipts(last.head).some(isTheirs) && outbox.unclaimed(last.head).some(isTheirs);
        const open = between ? await gameStore.save(last) : last;
        return { open, messages: outbox.claimBatch(open.head, to, (batch) => this.#fit(batch)) };
      });
      if (messages.length === 0) return 'sent';
      const outcome = await (to === null
        ? this.#tellChannel(open, messages)
        : this.#direct.send(open, to, messages)
      ).catch((error: unknown) => {
        outbox.settle(messages, 'may-have-gone');
        throw error;
      });
      if (outcome === 'blocked' || outcome === 'gone') {
        outbox.settle(messages, 'unsent');
        return outcome;
      }
      outbox.settle(messages, outcome);
    }
  }

  /** On the players' own table, play can go on with no prompt, and so with no message to take the live one's place. */
  async #retireUnneeded(open: OpenGame): Promise<OpenGame> {
    const { id, live } = open.head;
    if (!live || needsLiveMessage(open.game)) return open;
    return this.#gameStore.within(id, (now) =>
      this.#gameStore.save(now, { live: undefined, past: this.#retirer.pending(now.head, live) }),
    );
  }

  /** Resolves to what became of the channel's messages. It throws if any message should be tried again soon. */
  async flush(id: string): Promise<Outcome> {
    for (;;) {
      const open = await this.#gameStore.within(id, (now) => now);
      const recipients = new Set(this.#gameStore.outbox.unclaimed(open.head).map(({ to }) => to));
      if (recipients.size === 0) {
        this.#retirer.start((await this.#retireUnneeded(open)).head);
        return 'sent';
      }
      for (const result of await Promise.allSettled([...recipients].map((to) => this.#drain(id, to)))) {
        if (result.status === 'rejected') throw result.reason;
        if (result.value !== 'sent') return result.value;
      }
    }
  }
}
