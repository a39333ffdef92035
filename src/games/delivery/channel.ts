import { slash } from '../../report/text.ts';
import type { Carrier, Notice, Outcome, Ports, Posted } from '../ports.ts';
import type { LiveMessage, OpenGame, OwedMessage } from '../storage/records.ts';
import { continuation, liveMessage, liveNotice, needsLiveMessage } from './go.ts';
import { noticeOf } from './notices.ts';
import { nonceOf, type Outbox } from './outbox.ts';
import { storyOf } from './story.ts';

/** What became of a batch, and the live message after it. */
export interface Told {
  outcome: Outcome;
  live: LiveMessage | undefined;
  /** The live message before it, if that is to lose its buttons. */
  replaced?: LiveMessage;
}

const UNSHOWN = {
  headline: 'Discord would not show a message',
  reasons: [`Nothing is lost: see ${slash('/game log')}.`],
};

/** Tells a game's channel one batch of messages: as a reply where somebody is waiting for one, else as the bot's own. */
export class ChannelWriter {
  readonly #ports: Ports;
  readonly #outbox: Outbox;
  readonly #open: OpenGame;

  constructor(ports: Ports, outbox: Outbox, open: OpenGame) {
    this.#ports = ports;
    this.#outbox = outbox;
    this.#open = open;
  }

  /** A message that Discord refuses by itself gives way to a pointer, which keeps its ping and the game's buttons. */
  async tell(messages: readonly OwedMessage[]): Promise<Told> {
    const told = await this.#tell(messages);
    const [only, ...others] = messages;
    if (told.outcome !== 'refused' || !only || others.length > 0) return told;
    return this.#tell([{ ...only, id: `${only.id}.unshown`, facts: [{ report: UNSHOWN }] }]);
  }

  async #tell(messages: readonly OwedMessage[]): Promise<Told> {
    const open = this.#open;
    const { live } = open.head;
    if (!messages[0]?.go) {
      const notice = noticeOf(open, this.#outbox.withPictures(messages), this.#ports.log);
      const { outcome } = await this.#post(notice, nonceOf(messages), this.#outbox.carrierOf(messages)?.post);
      return { outcome, live };
    }
    const edited = live && (await this.#continue(live, messages));
    if (edited) return { outcome: 'sent', live: this.#whileNeeded(edited) };
    const told = await this.#begin(messages);
    if (told.outcome !== 'sent') return { ...told, live };
    return live?.id === told.live?.id ? told : { ...told, replaced: live };
  }

  #whileNeeded(live: LiveMessage): LiveMessage | undefined {
    return needsLiveMessage(this.#open.game) ? live : undefined;
  }

  #fits(steps: readonly OwedMessage[]): boolean {
    return this.#ports.delivery.fits(storyOf(this.#outbox.withPictures(steps), true));
  }

  #notice(steps: readonly OwedMessage[], ping: string[]): Notice {
    return liveNotice(this.#open, this.#outbox.withPictures(steps), ping, this.#ports.log);
  }

  async #continue(live: LiveMessage, messages: readonly OwedMessage[]): Promise<LiveMessage | undefined> {
    const steps = continuation(this.#open, messages);
    if (!steps || !this.#fits(steps)) return undefined;
    const ping = live.ping.filter((seat) => this.#open.game.waiting.some((prompt) => prompt.seat === seat));
    const notice = this.#notice(steps, ping);
    const edited =
      (await this.#outbox.carrierOf(messages)?.update(live.id, notice)) || (await this.#edit(live.id, notice));
    return edited ? liveMessage(this.#open, live.id, steps, ping) : undefined;
  }

  async #begin(messages: readonly OwedMessage[]): Promise<Told> {
    const nonce = nonceOf(messages);
    const reply = this.#outbox.carrierOf(messages)?.reply;
    const ping = messages.flatMap((message) => message.ping ?? []);
    const last = messages.at(-1);
    let steps = [...messages];
    // A story that takes several messages could not be edited, so the game's buttons follow in one of their own.
    if (last?.closing && !this.#fits(steps)) {
      const story = steps.map((step) => ({ ...step, closing: undefined }));
      const { outcome } = await this.#post(this.#notice(story, []), `${nonce}s`, reply);
      if (outcome !== 'sent') return { outcome, live: undefined };
      steps = [{ ...last, facts: [], go: {} }];
    }
    const { outcome, id } = await this.#post(this.#notice(steps, ping), nonce, reply);
    return {
      outcome,
      live: id && last?.closing ? this.#whileNeeded(liveMessage(this.#open, id, steps, ping)) : undefined,
    };
  }

  async #post(notice: Notice, nonce: string, reply: Carrier['post'] | undefined): Promise<Posted> {
    const { head } = this.#open;
    const posted = (await reply?.(notice)) ?? (await this.#ports.delivery.post(head.channel, notice, nonce));
    // A reply needs no permission.
    return (posted.outcome === 'blocked' && (await this.#outbox.carrierOf(head.outbox)?.post(notice))) || posted;
  }

  async #edit(id: string, notice: Notice): Promise<boolean> {
    const { head } = this.#open;
    try {
      return await this.#ports.delivery.edit(head.channel, id, notice);
    } catch (error) {
      this.#ports.log.warn({ err: error, game: head.id }, 'A message could not be edited');
      return false;
    }
  }
}
