import type { UserId } from '../engine/game.ts';
import { recordKind, type Store } from '../store/store.ts';
import { SharedRecords } from './shared-records.ts';

/** A user's settings in one server. */
export interface Member {
  dms: boolean;
}

const members = recordKind<Member>({ name: 'member', migrations: [] });

export class Members {
  readonly #records: SharedRecords<Member>;

  constructor(store: Store) {
    this.#records = new SharedRecords(store, members, { dms: true });
  }

  read(guild: string, user: UserId): Promise<Member> {
    return this.#records.read(`${guild}:${user}`);
  }

  change(guild: string, user: UserId, settings: Partial<Member>): Promise<Member> {
    return this.#records.update(`${guild}:${user}`, (old) => ({ ...old, ...settings }));
  }
}
