import { LongButtons } from '../games/storage/long-buttons.ts';
import { refuse } from '../report/refusal.ts';
import type { Choice, Order } from '../report/report.ts';
import type { Store } from '../store/store.ts';

/** All that a button means, so that it works after a restart. */
export interface Pressed extends Order, Pick<Choice, 'prompt' | 'form'> {
  game?: string;
}

const LONGEST_ID = 100;
const STORED = '#';

const escaped = (text: string): string => text.replace(/[%|]/g, encodeURIComponent);

function encode({ command, game = '', prompt = '', form = [], input }: Pressed): string {
  const parts = [command, game, prompt, form.join()];
  for (const name in input) if (input[name] !== undefined) parts.push(`${name}=${input[name]}`);
  return parts.map(escaped).join('|');
}

function decode(id: string): Pressed {
  const [command = '', game, prompt, form, ...values] = id.split('|').map(decodeURIComponent);
  const input = Object.fromEntries(
    values.map((pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)]),
  );
  return {
    command,
    input,
    game: game || undefined,
    prompt: prompt || undefined,
    form: form ? form.split(',') : undefined,
  };
}

/** Turns orders into Discord's hundred-character ids and back. One too long for that is kept in the store. */
export class ButtonIds {
  readonly #long: LongButtons;

  constructor(store: Store) {
    this.#long = new LongButtons(store);
  }

  /** If it has to be kept, it is deleted with its `owner`. */
  async idOf(pressed: Pressed, owner = 'none'): Promise<string> {
    const whole = encode(pressed);
    return whole.length <= LONGEST_ID ? whole : STORED + (await this.#long.keep(owner, whole));
  }

  async read(id: string): Promise<Pressed> {
    if (!id.startsWith(STORED)) return decode(id);
    const whole = await this.#long.read(id.slice(STORED.length));
    return decode(whole ?? refuse('That button is no longer known. Type the command instead.'));
  }
}
