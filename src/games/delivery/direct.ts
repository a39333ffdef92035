import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type SeatId, UMPIRE } from '../../engine/facts.ts';
import { holdersOf, type UserId } from '../../engine/game.ts';
import { gameTitle } from '../../engine/views/status.ts';
import { channelMention, slash } from '../../report/text.ts';
import type { Outcome, Ports } from '../ports.ts';
import type { GameStore } from '../storage/game-store.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { noticeOf } from './notices.ts';
import { nonceOf } from './outbox.ts';

/** Only those who know that the seat was sent something may hear that it did not arrive. */
function closedDmsWarning(seat: SeatId, messages: readonly OwedMessage[], id: string): OwedMessage | undefined {
  const headline = `${seat} has something secret to read`;
  if (messages.some(({ announced }) => announced)) {
    const reasons = [`The DM could not be delivered. Use ${slash('/hand')} to see it privately.`];
    const choices = [{ label: 'Show my hand', command: 'hand', input: {} }];
    return { id, to: null, facts: [{ report: { headline, reasons, choices } }], ping: [seat] };
  }
  return umpiresWarning(seat, messages, id);
}

function umpiresWarning(seat: SeatId, messages: readonly OwedMessage[], id: string): OwedMessage | undefined {
  const headline = `${seat} has something secret to read`;
  if (seat === UMPIRE || !messages.some(({ fromUmpire }) => fromUmpire)) return undefined;
  const reasons = [`The DM could not be delivered, and the table has not been told. It is in their ${slash('/hand')}.`];
  return { id, to: UMPIRE, facts: [{ report: { headline, reasons } }], asked: true };
}

/** Sends a seat's secrets to its room, or else to each of its holders. */
export class DirectSender {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;
  /** Who has had which message, so that trying again for a teammate does not repeat it. */
  readonly #received = new LRUCache<string, true>({ max: 10_000 });

  constructor(ports: Ports, gameStore: GameStore) {
    this.#ports = ports;
    this.#gameStore = gameStore;
  }

  async #sendTo(open: OpenGame, user: UserId, messages: OwedMessage[]): Promise<Outcome> {
    const { head } = open;
    const { dms } = await this.#gameStore.members.read(head.guild, user);
    const receipt = ({ id }: OwedMessage): string => `${id} ${user}`;
    const theirs = messages
      .filter(({ asked, only = [user] }) => (dms || asked) && only.includes(user))
      .filter((message) => !this.#received.has(receipt(message)));
    const notice = noticeOf(open, theirs, this.#ports.log);
    const last = notice.reports.pop();
    if (!last) return 'sent';
    // A footnote cannot hold a link to the channel.
    const from = `From ${gameTitle(open)}, in ${channelMention(head.channel)}`;
    notice.reports.push({ ...last, next: [last.next, from].filter(Boolean).join('\n') });
    // Discord drops a message whose nonce its author has just used, so each holder's differs.
    const nonce = hash('sha256', `${nonceOf(theirs)} ${user}`).slice(0, 20);
    const outcome = await this.#ports.delivery.direct(user, notice, nonce, head);
    if (outcome === 'sent') for (const message of theirs) this.#received.set(receipt(message), true);
    return outcome;
  }

  async #takeNoDms({ head }: OpenGame, users: readonly UserId[]): Promise<boolean> {
    const members = await Promise.all(users.map((user) => this.#gameStore.members.read(head.guild, user)));
    return members.every(({ dms }) => !dms);
  }

  /** Resolves to whether the seat has a room that took them. */
  async #postInRoom(open: OpenGame, seat: SeatId, messages: OwedMessage[]): Promise<boolean> {
    const { room, holders } = open.game.seats.find(({ name }) => name === seat) ?? {};
    if (!room || messages.length === 0 || (await this.#gameStore.gameIdIn(room)) !== open.head.id) return false;
    const notice = { ...noticeOf(open, messages, this.#ports.log), ping: holders };
    return (await this.#ports.delivery.post(room, notice, nonceOf(messages))).outcome === 'sent';
  }

  async send(open: OpenGame, seat: SeatId, owed: OwedMessage[]): Promise<Outcome> {
    const secrets = owed.filter(({ asked }) => !asked);
    const messages = (await this.#postInRoom(open, seat, secrets)) ? owed.filter(({ asked }) => asked) : owed;
    const holders = holdersOf(open.game, seat);
    const results = await Promise.allSettled(holders.map((user) => this.#sendTo(open, user, messages)));
    const outcomes = results.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    });
    if (outcomes.includes('refused') && messages.length > 1) return 'refused';
    const missed = holders.filter((_, index) => outcomes[index] !== 'sent');
    const unheard = messages.filter(({ announced, asked }) => !announced && !asked);
    const warning =
      missed.length > 0
        ? closedDmsWarning(seat, messages, nonceOf(messages))
        : unheard.length > 0 &&
          (await this.#takeNoDms(open, holders)) &&
          umpiresWarning(seat, unheard, nonceOf(messages));
    if (!warning) return 'sent';
    if (warning.ping && holders.length > 1) warning.only = missed;
    await this.#gameStore.within(open.head.id, (now) => {
      this.#gameStore.outbox.settle(messages, 'sent');
      return this.#gameStore.save(now, { outbox: [...now.head.outbox, warning] });
    });
    return 'sent';
  }
}
