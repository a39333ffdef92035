import type { Completion, Completions } from '../web/protocol.ts';
import { button, make, part } from './dom.ts';
import type { Files } from './server.ts';

const TYPING_PAUSE_MS = 60;

interface Commands {
  complete(line: string): Promise<Completions>;
  /** Resolves to whether the command was sent. */
  run(line: string, files: Files): Promise<boolean>;
}

/** The box in which a command is typed, with the picker above it. */
export class Composer {
  readonly #commands: Commands;
  readonly #input = part<HTMLInputElement>('line');
  readonly #files = new Map<string, File>();
  #items: Completion[] = [];
  #selected = -1;
  /** Rises with each change, so that suggestions for an older line are dropped. */
  #turn = 0;

  constructor(commands: Commands) {
    this.#commands = commands;
    const form = part('composer');
    this.#input.oninput = () => this.#suggest(TYPING_PAUSE_MS);
    this.#input.onkeydown = (event) => this.#onKey(event);
    part('slash').onclick = () => this.type(this.#input.value || '/');
    part('picker').onmousedown = (event) => event.preventDefault();
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.#send();
    };
    document.addEventListener('pointerdown', ({ target }) => {
      if (!form.contains(target as Node)) this.#hide();
    });
  }

  type(line: string): void {
    this.#input.value = line;
    this.#input.focus();
    this.#input.scrollLeft = this.#input.scrollWidth;
    void this.#suggest(0);
  }

  reset(placeholder: string): void {
    Object.assign(this.#input, { value: '', placeholder });
    this.#files.clear();
    this.#hide();
  }

  #hide(): void {
    this.#turn++;
    this.#show({ heading: '', items: [] });
  }

  async #suggest(pause: number): Promise<void> {
    const line = this.#input.value.trimStart();
    if (!line.startsWith('/')) return this.#hide();
    const turn = ++this.#turn;
    this.#selected = -1;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (turn !== this.#turn) return;
    const completions = await this.#commands.complete(line).catch((error) => ({ heading: error.message, items: [] }));
    if (turn === this.#turn) this.#show(completions);
  }

  #show({ heading, items }: Completions): void {
    this.#items = items;
    this.#selected = -1;
    part('picker').hidden = heading === '';
    part('picker-heading').textContent = heading;
    part('picker-items').replaceChildren(
      ...items.map((item) =>
        button(
          { role: 'option', tabIndex: -1, onclick: () => this.#accept(item) },
          make('strong', {}, item.label),
          item.description && make('small', {}, item.description),
        ),
      ),
    );
  }

  #accept({ line, upload }: Completion): void {
    this.type(line);
    if (!upload) return;
    const chooser = part<HTMLInputElement>('upload');
    chooser.value = '';
    chooser.onchange = () => {
      const file = chooser.files?.[0];
      if (!file) return;
      this.#files.set(upload, file);
      this.type(`${line}${file.name} `);
    };
    chooser.click();
  }

  #onKey(event: KeyboardEvent): void {
    const count = this.#items.length;
    const chosen = this.#items[event.key === 'Tab' ? Math.max(this.#selected, 0) : this.#selected];
    if (event.key === 'Escape') this.#hide();
    else if (chosen && !event.shiftKey && (event.key === 'Tab' || event.key === 'Enter')) this.#accept(chosen);
    else if (count > 0 && event.key === 'ArrowDown') this.#select((this.#selected + 1) % count);
    else if (count > 0 && event.key === 'ArrowUp') this.#select((Math.max(this.#selected, 0) + count - 1) % count);
    else return;
    event.preventDefault();
  }

  #select(position: number): void {
    this.#selected = position;
    const rows = [...part('picker-items').children];
    for (const [index, row] of rows.entries()) row.ariaSelected = String(index === position);
    rows[position]?.scrollIntoView({ block: 'nearest' });
  }

  /** A line that could not be sent is put back, to be corrected. */
  async #send(): Promise<void> {
    const line = this.#input.value.trim();
    if (line === '') return;
    const files = new Map([...this.#files].filter(([option]) => line.includes(` ${option}:`)));
    this.#input.value = '';
    this.#hide();
    const turn = this.#turn;
    if (await this.#commands.run(line, files)) this.#files.clear();
    else if (turn === this.#turn) this.#input.value = line;
  }
}
