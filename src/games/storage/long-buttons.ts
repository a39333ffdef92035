import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { UserId } from '../../engine/game.ts';
import { MB } from '../../formats/limits.ts';
import { recordKind, type Store } from '../../store/store.ts';

/** By owner and hash. Format 1's have no owner, and their ids begin with `#`. */
export const longButtons = recordKind<{ text: string; at: number }>({
  name: 'button',
  migrations: [(text: string) => ({ text, at: 0 })],
});

const MOST_BYTES = MB;
const WRITES_BETWEEN_CHECKS = 100;

/** Owns the buttons of the answers that a user is given. A game owns those of its own messages, under its id. */
export const ownerFor = (guild: string | undefined, user: UserId): string => `${guild ?? 'none'}:${user}`;

/** What buttons mean that is too long for Discord to hold. Merely looking makes them, so an owner's oldest give way. */
export class LongButtons {
  readonly #store: Store;
  readonly #owners = new LRUCache<string, { writes: number; checked: number }>({ max: 10_000 });

  constructor(store: Store) {
    this.#store = store;
  }

  /** Resolves to its id. */
  async keep(owner: string, text: string): Promise<string> {
    const id = `${owner}:${hash('sha256', text, 'base64url').slice(0, 22)}`;
    const stored = await this.#store.read(longButtons, id);
    const at = Date.now();
    const recent = this.#owners.get(owner) ?? { writes: 0, checked: at };
    this.#owners.set(owner, recent);
    // One that is still being shown is written again now and then, so that it is never among the oldest.
    if (stored && stored.at >= recent.checked) return id;
    await this.#store.write(longButtons.entry(id, { text, at }));
    if (recent.writes++ % WRITES_BETWEEN_CHECKS === 0) {
      recent.checked = at;
      await this.#prune(owner);
    }
    return id;
  }

  async read(id: string): Promise<string | undefined> {
    return (await this.#store.read(longButtons, id.includes(':') ? id : `#${id}`))?.text;
  }

  async #prune(owner: string): Promise<void> {
    const all: { id: string; bytes: number; at?: number }[] = [];
    for await (const batch of this.#store.list(longButtons, `${owner}:`)) all.push(...batch);
    if (all.reduce((sum, { bytes }) => sum + bytes, 0) <= MOST_BYTES) return;
    for (const button of all) {
      await nextTurn();
      button.at = (await this.#store.read(longButtons, button.id))?.at;
    }
    let room = MOST_BYTES / 2;
    const oldest: string[] = [];
    for (const { id, bytes } of all.sort((one, other) => (other.at ?? 0) - (one.at ?? 0))) {
      room -= bytes;
      if (room < 0) oldest.push(id);
    }
    await Promise.all(oldest.map((id) => this.#store.remove(longButtons, id)));
  }
}
