import type { PageMessage } from '../web/protocol.ts';
import { button } from './dom.ts';
import { ReadingPlace } from './reading-place.ts';

const PAGE_OF_MESSAGES = 50;

/** Shows the newest of a channel's messages, and draws each again only when it has changed. */
export class MessageList {
  readonly place: ReadingPlace;
  readonly #host: HTMLElement;
  readonly #draw: (message: PageMessage) => HTMLElement;
  readonly #drawn = new WeakMap<PageMessage, HTMLElement>();
  #limit = PAGE_OF_MESSAGES;

  constructor(host: HTMLElement, draw: (message: PageMessage) => HTMLElement) {
    this.place = new ReadingPlace(host.closest('.scroller') as HTMLElement);
    this.#host = host;
    this.#draw = draw;
  }

  show(messages: readonly PageMessage[], opening: 'first' | 'last' = 'last'): void {
    this.place.update(messages, opening, () => this.#fill(messages));
  }

  #fill(messages: readonly PageMessage[]): void {
    const elements = messages.slice(-this.#limit).map((message) => {
      const element = this.#drawn.get(message) ?? this.#draw(message);
      this.#drawn.set(message, element);
      return element;
    });
    const showMore = (): void => {
      this.#limit += PAGE_OF_MESSAGES;
      this.#fill(messages);
    };
    if (messages.length > this.#limit)
      elements.unshift(button({ className: 'earlier', onclick: showMore }, 'Show earlier messages'));

    // Elements that stay are left in place, so that an open menu stays open.
    for (const child of [...this.#host.children]) if (!elements.includes(child as HTMLElement)) child.remove();
    for (const [index, element] of elements.entries()) {
      const there = this.#host.children[index] ?? null;
      if (there !== element) this.#host.insertBefore(element, there);
    }
  }
}
