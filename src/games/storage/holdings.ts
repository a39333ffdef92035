import { LRUCache } from 'lru-cache';
import type { UserId } from '../../engine/game.ts';
import { BATCH_ROWS } from '../../store/database.ts';
import { type Entry, idIn, type Store, skipUnreadable, UnreadableRecord } from '../../store/store.ts';
import { storedInFormat1 } from '../format-1/holdings.ts';
import type { Quotas } from '../ports.ts';
import { type Account, accounts, type Holding, holdings, NOBODY, type Owner, sumOf } from './accounts.ts';
import { type PictureUse, pictures, pictureUses } from './pictures.ts';
import { Queues } from './queues.ts';
import { requireRoom } from './quotas.ts';
import { channels } from './records.ts';
import { bytesOf } from './sizes.ts';

/** What a write adds to a game, a library item or a campaign. */
export interface Charge extends Pick<Holding, 'kind'> {
  guild: string;
  id: string;
  owner: Owner;
  /** The owner's part of it, given what that was. Pictures are counted apart. */
  bytes(before: number): number;
  /** It is something new, which a quota may refuse. So is any picture. */
  isNew?: boolean;
}

const newAccount = (): Account => ({ total: 0, bytes: {}, whole: false });
const empty = (kind: Holding['kind']): Holding => ({ kind, bytes: {}, pictures: [], channels: [] });

function add(account: Account, owner: Owner, bytes: number): void {
  account.total += bytes;
  account.bytes[owner] = (account.bytes[owner] ?? 0) + bytes;
  if (account.bytes[owner] === 0) delete account.bytes[owner];
}

function setPart(account: Account, holding: Holding, owner: Owner, bytes: number): void {
  add(account, owner, bytes - (holding.bytes[owner] ?? 0));
  if (bytes > 0) holding.bytes[owner] = bytes;
  else delete holding.bytes[owner];
}

/** A picture counts once for each member who brought it, or one could tell that another had sent it in secret. */
function addUse(account: Account, { holders }: PictureUse, bytes: number): void {
  for (const each of new Set(Object.values(holders))) add(account, each, bytes);
}

function setHolder(account: Account, use: PictureUse, id: string, owner: Owner | undefined): void {
  addUse(account, use, -use.bytes);
  if (owner === undefined) delete use.holders[id];
  else use.holders[id] = owner;
  addUse(account, use, use.bytes);
}

/** What each server stores, and whose it is. The figures are written in one commit with what they count. */
export class Holdings {
  readonly #store: Store;
  readonly #quotas: Quotas | undefined;
  readonly #queues = new Queues();
  readonly #accounts = new LRUCache<string, Account>({ max: 5000 });

  constructor(store: Store, quotas: Quotas | undefined) {
    this.#store = store;
    this.#quotas = quotas;
  }

  dropCaches(): void {
    this.#accounts.clear();
  }

  async #read(guild: string): Promise<Account> {
    const stored = (): Promise<Account | undefined> =>
      this.#store.read(accounts, guild).catch((error: unknown) => {
        if (error instanceof UnreadableRecord && error.reason === 'corrupt') return this.#recount(guild);
        throw error;
      });
    const account = this.#accounts.get(guild) ?? (await stored()) ?? newAccount();
    this.#accounts.set(guild, account);
    return account;
  }

  /** Every order in a server needs its account, which is only a sum. So a damaged one is worked out again. */
  async #recount(guild: string): Promise<Account> {
    const store = this.#store;
    const account = newAccount();
    for (const id of await store.ids(holdings, `${guild}:`)) {
      const holding = await store.read(holdings, id).catch(skipUnreadable);
      for (const [owner, bytes] of Object.entries(holding?.bytes ?? {})) add(account, owner, bytes);
    }
    for (const id of await store.ids(pictureUses, `${guild}:`)) {
      const use = await store.read(pictureUses, id).catch(skipUnreadable);
      if (use) addUse(account, use, use.bytes);
    }
    return account;
  }

  /** As it stands, which may be without what format 1 stored. */
  account(guild: string): Account | Promise<Account> {
    return this.#accounts.get(guild) ?? this.#queues.run(guild, () => this.#read(guild));
  }

  holding(guild: string, id: string): Promise<Holding | undefined> {
    return this.#store.read(holdings, `${guild}:${id}`);
  }

  /** `work` changes a copy of the account, and returns the records to write with it. */
  #change(
    guild: string,
    work: (account: Account) => Promise<Entry[]>,
    write = (entries: Entry[]): Promise<void> => this.#store.write(...entries),
  ): Promise<void> {
    return this.#queues.run(guild, async () => {
      const old = await this.#read(guild);
      const account = { ...old, bytes: { ...old.bytes } };
      const entries = await work(account);
      // A write that fails may have landed.
      this.#accounts.delete(guild);
      await write([...entries, accounts.entry(guild, account)]);
      this.#accounts.set(guild, account);
    });
  }

  /** The account, with what format 1 stored. That takes a search, which is made once and never for a move. */
  wholeAccount(guild: string): Promise<Account> {
    return this.#queues.run(`whole ${guild}`, async () => {
      if ((await this.account(guild)).whole) return this.account(guild);
      const found = await storedInFormat1(this.#store, guild);
      do
        await this.#change(guild, async (account) => {
          const entries: Entry[] = [];
          for (const { id, kind, owner, bytes, channels } of found.splice(0, BATCH_ROWS)) {
            const holding = (await this.holding(guild, id)) ?? empty(kind);
            setPart(account, holding, owner, (holding.bytes[owner] ?? 0) + Math.max(0, bytes - sumOf(holding)));
            holding.channels = [...new Set([...holding.channels, ...channels])];
            entries.push(holdings.entry(`${guild}:${id}`, holding));
          }
          account.whole = found.length === 0;
          return entries;
        });
      while (found.length > 0);
      return this.account(guild);
    });
  }

  /** The ids of a server's games, running or finished. */
  async games(guild: string): Promise<string[]> {
    await this.wholeAccount(guild);
    return (await this.#store.ids(holdings, `${guild}:`, '"kind":"game"')).map((id) => id.slice(guild.length + 1));
  }

  /** Writes the entries with their charge, leaving out any picture that the server has already. */
  async commit(charge: Charge, entries: readonly Entry[], write?: (entries: Entry[]) => Promise<void>): Promise<void> {
    const { guild, id, owner } = charge;
    if (charge.isNew || entries.some((entry) => idIn(pictures, entry) ?? idIn(channels, entry)))
      await this.wholeAccount(guild);
    const work = async (account: Account): Promise<Entry[]> => {
      if (charge.isNew) requireRoom(this.#quotas, account, owner, 'This was not kept.');
      const holding = (await this.holding(guild, id)) ?? empty(charge.kind);
      const written: Entry[] = [];
      const before = { ...account, bytes: { ...account.bytes } };
      for (const entry of entries) {
        const channel = idIn(channels, entry);
        if (channel && !holding.channels.includes(channel)) holding.channels.push(channel);
        const picture = idIn(pictures, entry);
        if (!picture) written.push(entry);
        else {
          requireRoom(this.#quotas, before, owner, 'The picture was not kept, and nothing was changed.');
          if (holding.pictures.includes(picture)) continue;
          holding.pictures.push(picture);
          const use = (await this.#store.read(pictureUses, picture)) ?? { bytes: bytesOf(entry), holders: {} };
          if (Object.keys(use.holders).length === 0) written.push(entry);
          setHolder(account, use, id, owner);
          written.push(pictureUses.entry(picture, use));
        }
      }
      setPart(account, holding, owner, Math.max(0, charge.bytes(holding.bytes[owner] ?? 0)));
      return [...written, holdings.entry(`${guild}:${id}`, holding)];
    };
    await this.#change(guild, work, write);
  }

  async #uses({ pictures: ids }: Holding): Promise<[string, PictureUse][]> {
    const uses: [string, PictureUse][] = [];
    for (const id of ids) {
      const use = await this.#store.read(pictureUses, id);
      if (use) uses.push([id, use]);
    }
    return uses;
  }

  /** For something deleted. Its pictures go if nothing else holds them. If this is cut short, it can be done again. */
  async release(guild: string, id: string): Promise<void> {
    const store = this.#store;
    await this.wholeAccount(guild);
    if (!(await this.holding(guild, id))) return;
    let unheld: string[] = [];
    const work = async (account: Account): Promise<Entry[]> => {
      const holding = await this.holding(guild, id);
      if (!holding) return [];
      for (const owner in holding.bytes) setPart(account, holding, owner, 0);
      const uses = await this.#uses(holding);
      for (const [, use] of uses) setHolder(account, use, id, undefined);
      unheld = uses.filter(([, { holders }]) => Object.keys(holders).length === 0).map(([picture]) => picture);
      return [holdings.entry(`${guild}:${id}`, holding), ...uses.map((use) => pictureUses.entry(...use))];
    };
    await this.#change(guild, work, async (entries) => {
      await store.write(...entries);
      for (const picture of unheld) {
        await store.remove(pictures, picture);
        await store.remove(pictureUses, picture);
      }
      await store.remove(holdings, `${guild}:${id}`);
    });
  }

  /** What they leave behind counts for the server alone. */
  async forget(guild: string, user: UserId): Promise<void> {
    const store = this.#store;
    for (const key of await store.ids(holdings, `${guild}:`, `"${user}"`))
      await this.#change(guild, async (account) => {
        const holding = await store.read(holdings, key);
        if (!holding) return [];
        setPart(account, holding, NOBODY, (holding.bytes[NOBODY] ?? 0) + (holding.bytes[user] ?? 0));
        setPart(account, holding, user, 0);
        return [holdings.entry(key, holding)];
      });
    for (const picture of await store.ids(pictureUses, `${guild}:`, `"${user}"`))
      await this.#change(guild, async (account) => {
        const use = await store.read(pictureUses, picture);
        if (!use) return [];
        for (const id in use.holders) if (use.holders[id] === user) setHolder(account, use, id, NOBODY);
        return [pictureUses.entry(picture, use)];
      });
  }

  /** For a server whose games, campaigns and library have all been deleted. */
  clear(guild: string): Promise<void> {
    return this.#queues.run(guild, async () => {
      this.#accounts.delete(guild);
      for (const kind of [pictures, pictureUses, holdings]) await this.#store.removeAll<unknown>(kind, `${guild}:`);
      await this.#store.remove(accounts, guild);
    });
  }
}
