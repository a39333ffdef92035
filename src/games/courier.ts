import { hash } from 'node:crypto';
import { type SeatId, UMPIRE } from '../engine/facts.ts';
import { gameTitle } from '../engine/status.ts';
import { channelMention, code } from '../report/text.ts';
import type { Keeper } from './keeper.ts';
import { noticeOf } from './notices.ts';
import { holderOf } from './outbox.ts';
import type { Outcome, Ports } from './ports.ts';
import type { Letter, OpenGame } from './records.ts';

/** A long run of bots' moves would bury the map under pictures. */
const MOST_PICTURED = 2;

/** Letters to one recipient that go as one notice. */
interface Batch {
  to: SeatId | null;
  letters: Letter[];
}

/** Only those who know that the seat was sent something may hear that it did not arrive. */
function closedDmsLetter(seat: SeatId, letters: readonly Letter[], id: string): Letter | undefined {
  const headline = `${seat} has something secret to read`;
  if (letters.some(({ announced }) => announced)) {
    const reasons = [`The DM could not be delivered. Use ${code('/hand')} to see it privately.`];
    const choices = [{ label: 'Show my hand', command: 'hand', input: {} }];
    return { id, to: null, facts: [{ report: { headline, reasons, choices } }], ping: [seat] };
  }
  if (!letters.some(({ fromUmpire }) => fromUmpire)) return undefined;
  const reasons = [`The DM could not be delivered, and the table has not been told. It is in their ${code('/hand')}.`];
  return { id, to: UMPIRE, facts: [{ report: { headline, reasons } }], asked: true };
}

/** Sends what a game's outbox holds. */
export class Courier {
  readonly #ports: Ports;
  readonly #keeper: Keeper;
  /** The last letter of each batch that failed. It is retried as it was, so that its nonce is the same. */
  readonly #batchEnds = new Set<string>();

  constructor(ports: Ports, keeper: Keeper) {
    this.#ports = ports;
    this.#keeper = keeper;
  }

  #claim({ head }: OpenGame): Batch[] {
    const { claimed } = this.#keeper;
    const waiting = head.outbox.filter(({ id }) => !claimed.has(id));
    return [...new Set(waiting.map(({ to }) => to))].map((to) => {
      const theirs = waiting.filter((letter) => letter.to === to);
      const letters = theirs.slice(0, theirs.findIndex(({ id }) => this.#batchEnds.delete(id)) + 1 || undefined);
      for (const { id } of letters) claimed.add(id);
      return { to, letters };
    });
  }

  #withPictures(letters: readonly Letter[]): Letter[] {
    const { pictured } = this.#keeper;
    const latest = letters.filter(({ id }) => pictured.has(id)).slice(-MOST_PICTURED);
    return letters.map((letter) => ({
      ...letter,
      facts: (latest.includes(letter) && pictured.get(letter.id)) || letter.facts,
    }));
  }

  async #sendSecrets(open: OpenGame, seat: SeatId, letters: Letter[], nonce: string): Promise<Outcome> {
    const { head } = open;
    const user = holderOf(head.game, seat);
    if (user === null) return 'sent';
    const { dms } = await this.#keeper.members.read(head.guild, user);
    const notice = noticeOf(open, dms ? letters : letters.filter(({ asked }) => asked), this.#ports.log);
    const last = notice.reports.pop();
    if (!last) return 'sent';
    // A footnote cannot hold a link to the channel.
    const from = `From ${gameTitle(open)}, in ${channelMention(head.channel)}`;
    notice.reports.push({ ...last, next: [last.next, from].filter(Boolean).join('\n') });
    const outcome = await this.#ports.delivery.direct(user, notice, nonce, head);
    const warning = outcome === 'sent' ? undefined : closedDmsLetter(seat, letters, nonce);
    if (!warning) return 'sent';
    await this.#keeper.within(head.id, (now) => {
      const outbox = now.head.outbox.filter(({ id }) => !letters.some((letter) => letter.id === id));
      return this.#keeper.save(now, { outbox: [...outbox, warning] });
    });
    return 'refused';
  }

  async #send(open: OpenGame, { to, letters }: Batch): Promise<Outcome> {
    const { claimed, delivered } = this.#keeper;
    const nonce = hash('sha256', letters.map(({ id }) => id).join()).slice(0, 20);
    let outcome: Outcome | undefined;
    try {
      outcome = await (to === null
        ? this.#ports.delivery.post(
            open.head.channel,
            noticeOf(open, this.#withPictures(letters), this.#ports.log),
            nonce,
          )
        : this.#sendSecrets(open, to, letters, nonce));
      return outcome;
    } finally {
      const finished = outcome === 'sent' || (outcome === 'refused' && to === null);
      for (const { id } of letters) finished ? delivered.add(id) : claimed.delete(id);
      if (outcome === undefined) this.#batchEnds.add(letters.at(-1)?.id ?? '');
    }
  }

  /** Resolves to what became of the channel's letters. It throws if any letter should be tried again soon. */
  async flush(id: string): Promise<Outcome> {
    for (;;) {
      const { open, batches } = await this.#keeper.within(id, (open) => ({ open, batches: this.#claim(open) }));
      if (batches.length === 0) return 'sent';
      const results = await Promise.allSettled(batches.map((batch) => this.#send(open, batch)));
      for (const result of results) {
        if (result.status === 'rejected') throw result.reason;
        if (result.value === 'blocked' || result.value === 'gone') return result.value;
      }
    }
  }
}
