import { LRUCache } from 'lru-cache';
import type { UserId } from '../../engine/game.ts';
import type { SharedRecords } from '../storage/shared-records.ts';

/** What users are called in each server. A name is stored only once its user has a part in something there. */
export class Names<Member extends { name?: string }> {
  readonly #records: SharedRecords<Member>;
  readonly #heard = new LRUCache<string, { name: string; stored?: boolean }>({ max: 5000 });

  constructor(records: SharedRecords<Member>) {
    this.#records = records;
  }

  /** An interaction has carried this name. It is held in memory alone. */
  hear(guild: string, user: UserId, name: string): void {
    const id = `${guild}:${user}`;
    if (this.#heard.get(id)?.name !== name) this.#heard.set(id, { name });
  }

  /** Stores the name last heard, if it is new. A name is not worth failing a move for, so this never rejects. */
  async keep(guild: string, user: UserId, only?: 'renamed'): Promise<void> {
    const id = `${guild}:${user}`;
    const heard = this.#heard.get(id);
    if (!heard || heard.stored) return;
    const { name } = heard;
    const member = await this.#records
      .update(id, (old) => (old.name === name || (only && old.name === undefined) ? old : { ...old, name }))
      .catch(() => undefined);
    heard.stored = member?.name === name;
  }

  async of(guild: string, user: UserId): Promise<string | undefined> {
    const id = `${guild}:${user}`;
    await this.keep(guild, user, 'renamed');
    return this.#heard.get(id)?.name ?? (await this.#records.read(id)).name;
  }

  forget(guild: string, user: UserId): void {
    this.#heard.delete(`${guild}:${user}`);
  }
}
