import { hash } from 'node:crypto';
import type { UserId } from '../../engine/game.ts';
import { refuse } from '../../report/refusal.ts';
import { plural, slash } from '../../report/text.ts';
import { type Entry, recordKind, type Store } from '../../store/store.ts';
import type { Quotas } from '../ports.ts';
import { Queues } from './queues.ts';
import { type Head, type ScenarioRecord, scenarios } from './records.ts';

/** A game that a server keeps, who made it, and the hashes of its scenario's pictures. */
interface Holding {
  game: string;
  by: UserId | null;
  pictures: string[];
}

const holdings = recordKind<Holding[]>({ name: 'holdings', migrations: [] });
/** Each is stored once in a server, for as long as one of its games holds it. */
const pictures = recordKind<string>({ name: 'scenario-picture', migrations: [] });

export async function readScenario(store: Store, { id, guild }: Head): Promise<ScenarioRecord | undefined> {
  const stored = await store.read(scenarios, id);
  if (!stored) return undefined;
  const images: ScenarioRecord['images'] = [];
  for (const image of stored.images) {
    const base64 = 'base64' in image ? image.base64 : await store.read(pictures, `${guild}:${image.hash}`);
    if (base64 === undefined) throw new Error(`The scenario’s picture of game ${id} is missing`);
    images.push({ key: image.key, base64 });
  }
  return { ...stored, images };
}

/** What each server's games hold. Only making a game asks it, so a quota never stops play. */
export class Holdings {
  readonly #store: Store;
  readonly #quotas: Quotas | undefined;
  readonly #queues = new Queues();

  constructor(store: Store, quotas: Quotas | undefined) {
    this.#store = store;
    this.#quotas = quotas;
  }

  #within<Result>(guild: string, work: (held: Holding[]) => Promise<Result>): Promise<Result> {
    return this.#queues.run(guild, async () => work((await this.#store.read(holdings, guild)) ?? []));
  }

  #requireRoom(held: Holding[], maker: UserId): void {
    if (!this.#quotas) return;
    const { user, server } = this.#quotas;
    const remedy = `A server manager can make room with ${slash('/game delete')}.`;
    if (held.length >= server) refuse(`A server can keep ${plural(server, 'game')}. ${remedy}`);
    if (held.filter(({ by }) => by === maker).length >= user)
      refuse(`A member can keep ${plural(user, 'game')} of their making in a server. ${remedy}`);
  }

  /** Refuses a new game that is over a quota. Otherwise `commit` is given the records to write with it. */
  admit<Result>(
    { id, guild }: Head,
    by: UserId,
    record: ScenarioRecord | undefined,
    commit: (named: Entry[]) => Promise<Result>,
  ): Promise<Result> {
    return this.#within(guild, (held) => {
      this.#requireRoom(held, by);
      const named: Entry[] = [];
      const images = (record?.images ?? []).map(({ key, base64 }) => {
        const digest = hash('sha256', base64, 'base64url');
        if (!held.some((holding) => holding.pictures.includes(digest)))
          named.push(pictures.entry(`${guild}:${digest}`, base64));
        return { key, hash: digest };
      });
      if (record) named.push(scenarios.entry(id, { ...record, images }));
      const holding = { game: id, by, pictures: images.map((image) => image.hash) };
      return commit([...named, holdings.entry(guild, [...held, holding])]);
    });
  }

  /** A deleted game gives up its place, and the pictures that no other game holds. */
  release(guild: string, game: string): Promise<void> {
    return this.#within(guild, async (held) => {
      const rest = held.filter((holding) => holding.game !== game);
      await this.#store.write(holdings.entry(guild, rest));
      for (const digest of held.find((holding) => holding.game === game)?.pictures ?? [])
        if (!rest.some((holding) => holding.pictures.includes(digest)))
          await this.#store.remove(pictures, `${guild}:${digest}`);
    });
  }

  forget(guild: string, user: UserId): Promise<void> {
    const anonymous = (holding: Holding): Holding => (holding.by === user ? { ...holding, by: null } : holding);
    return this.#within(guild, async (held) => {
      if (held.some(({ by }) => by === user)) await this.#store.write(holdings.entry(guild, held.map(anonymous)));
    });
  }

  /** For a server whose games have all been deleted. */
  clear(guild: string): Promise<void> {
    return this.#within(guild, async () => {
      await this.#store.remove(holdings, guild);
      for (const id of await this.#store.ids(pictures, `${guild}:`)) await this.#store.remove(pictures, id);
    });
  }
}
