import { recordKind, type Store } from '../../store/store.ts';
import type { Head } from './records.ts';
import { SharedRecords } from './shared-records.ts';

export const guilds = recordKind<{ games: string[] }>({ name: 'guild', migrations: [] });

/** A server's games that are running or owe a message. It may name a game too many, never one too few. */
export class GuildIndex {
  readonly #records: SharedRecords<{ games: string[] }>;

  constructor(store: Store) {
    this.#records = new SharedRecords(store, guilds, { games: [] });
  }

  async games(guild: string): Promise<string[]> {
    return (await this.#records.read(guild)).games;
  }

  async add({ guild, id }: Head): Promise<void> {
    await this.#records.update(guild, (old) => (old.games.includes(id) ? old : { games: [...old.games, id] }));
  }

  async remove({ guild, id }: Pick<Head, 'guild' | 'id'>): Promise<void> {
    await this.#records.update(guild, (old) =>
      old.games.includes(id) ? { games: old.games.filter((game) => game !== id) } : old,
    );
  }
}
