import { setImmediate as nextTurn } from 'node:timers/promises';
import type { UserId } from '../../engine/game.ts';
import { recordKind, type Store } from '../../store/store.ts';
import { SharedRecords } from '../storage/shared-records.ts';
import { Names } from './names.ts';

/** A user's settings in one server. */
export interface Member {
  /** What the server last called them. */
  name?: string;
  /** Hidden cards come by DM. */
  dms: boolean;
  reminders: 'channel' | 'dm' | 'off';
  /** Hours of the day, in an IANA time zone. */
  quiet: { from: number; to: number; zone: string } | null;
  awayUntil: number;
  /** Every game whose record names the user, oldest first. */
  games: string[];
}

export const members = recordKind<Member>({ name: 'member', migrations: [] });
const NEWCOMER: Member = { dms: true, reminders: 'channel', quiet: null, awayUntil: 0, games: [] };

export class Members {
  readonly names: Names<Member>;
  readonly #store: Store;
  readonly #records: SharedRecords<Member>;

  constructor(store: Store) {
    this.#store = store;
    this.#records = new SharedRecords(store, members, NEWCOMER);
    this.names = new Names(this.#records);
  }

  read(guild: string, user: UserId): Promise<Member> {
    return this.#records.read(`${guild}:${user}`);
  }

  change(guild: string, user: UserId, settings: Partial<Member>): Promise<Member> {
    return this.#records.update(`${guild}:${user}`, (old) => ({ ...old, ...settings }));
  }

  async noteGame(guild: string, user: UserId, game: string): Promise<void> {
    await this.#records.update(`${guild}:${user}`, (old) =>
      old.games.includes(game) ? old : { ...old, games: [...old.games, game] },
    );
  }

  /** Takes deleted games off everybody's list. */
  async dropGames(guild: string, games: readonly string[]): Promise<void> {
    const gone = new Set(games);
    for (const id of await this.#store.ids(members, `${guild}:`, games.length === 1 ? `"${games[0]}"` : '')) {
      await nextTurn();
      await this.#records.update(id, (old) =>
        old.games.some((game) => gone.has(game)) ? { ...old, games: old.games.filter((game) => !gone.has(game)) } : old,
      );
    }
  }

  remove(guild: string, user: UserId): Promise<void> {
    this.names.forget(guild, user);
    return this.#records.remove(`${guild}:${user}`);
  }
}
