import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { refuse } from '../report/refusal.ts';
import type { Choice, Order } from '../report/report.ts';
import { recordKind, type Store } from '../store/store.ts';

/** All that a button means, so that it works after a restart. */
export interface Pressed extends Order, Pick<Choice, 'prompt' | 'form'> {
  game?: string;
}

const LONGEST_ID = 100;
const STORED = '#';

// Keyed by their own hash, so any process may write one, and it never changes.
const longButtons = recordKind<string>({ name: 'button', migrations: [] });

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
  readonly #store: Store;
  readonly #stored = new LRUCache<string, string>({ max: 2000 });

  constructor(store: Store) {
    this.#store = store;
  }

  async idOf(pressed: Pressed): Promise<string> {
    const whole = encode(pressed);
    if (whole.length <= LONGEST_ID) return whole;
    const id = STORED + hash('sha256', whole, 'base64url');
    if (!this.#stored.has(id)) await this.#store.write(longButtons.entry(id, whole));
    this.#stored.set(id, whole);
    return id;
  }

  async read(id: string): Promise<Pressed> {
    if (!id.startsWith(STORED)) return decode(id);
    const whole = this.#stored.get(id) ?? (await this.#store.read(longButtons, id));
    return decode(whole ?? refuse('That button is no longer known. Type the command instead.'));
  }
}
