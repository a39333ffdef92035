import type { PageMessage } from '../web/protocol.ts';

const NEAR_THE_END = 40;

/** An edit that only takes the buttons away is no news. */
const wordsOf = ({ body }: PageMessage): string =>
  JSON.stringify([body.content, body.embeds?.map(({ title, description }) => [title, description])]);

/** Scrolls towards the end of a list of messages, but never past the top of the first that has yet to be read. */
export class ReadingPlace {
  readonly #scroller: HTMLElement;
  #words = new Map<string, string>();
  /** The message that is held in view, until the reader scrolls. */
  #held: string | undefined;
  #acted = false;

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
    for (const event of ['wheel', 'touchmove', 'pointerdown', 'keydown'])
      scroller.addEventListener(event, () => (this.#held = undefined), { passive: true });
    // Pictures and components take their size some time after they are added.
    const resizing = new ResizeObserver(() => this.#scroll());
    for (const element of [scroller, ...scroller.children]) resizing.observe(element);
  }

  /** What comes next is the result of the reader's own act, and is shown wherever they have scrolled to. */
  awaitResult(): void {
    this.#held = undefined;
    this.#acted = true;
  }

  /** `draw` puts the messages on the page. A list that is new to the reader opens at the message `opening`. */
  update(messages: readonly PageMessage[], opening: 'first' | 'last', draw: () => void): void {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    const following = this.#acted || scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    const before = this.#words;
    this.#words = new Map(messages.map((message) => [message.id, wordsOf(message)]));
    if (!messages.some(({ id }) => before.has(id))) this.#held = messages.at(opening === 'first' ? 0 : -1)?.id;
    else if (following || this.#held)
      this.#held = messages.find(({ id }) => id === this.#held || before.get(id) !== this.#words.get(id))?.id;
    if (this.#held) this.#acted = false;
    draw();
    if (messages.length === 0) this.#scroller.scrollTop = 0;
    this.#scroll();
  }

  #scroll(): void {
    const held = document.getElementById(`message-${this.#held}`);
    if (held) this.#scroller.scrollTop += held.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
  }
}
