import { LRUCache } from 'lru-cache';
import type { Game, UserId } from '../../engine/game.ts';
import { type Entry, idIn } from '../../store/store.ts';
import type { Caller } from '../calls.ts';
import { Outbox } from '../delivery/outbox.ts';
import { Members } from '../members/members.ts';
import type { Ports } from '../ports.ts';
import { skippedTo } from '../timers/stopwatch.ts';
import { Uptime } from '../timers/uptime.ts';
import { NOBODY } from './accounts.ts';
import { placesAfter } from './boards.ts';
import { GuildIndex } from './guild-index.ts';
import { Holdings } from './holdings.ts';
import { findPicture, pictures, readPicture, readScenario } from './pictures.ts';
import { Queues } from './queues.ts';
import { isOver, requireRoomToPlay } from './quotas.ts';
import { channels, type Head, type OpenGame, type ScenarioRecord } from './records.ts';
import { growthOf, inBlocks } from './sizes.ts';
import { headEntries, heads, isFinished, readHead, removeRecords } from './stored-games.ts';

/** About how many kilobytes a game holds in memory. */
function weight({ game, images }: OpenGame): number {
  const cards = game.board.decks.reduce((sum, deck) => sum + deck.cards.length, 0);
  const imageBytes = [...images.values()].reduce((sum, { length }) => sum + length, 0);
  return Math.ceil(20 + game.board.state.units.length + cards / 4 + imageBytes / 1000);
}

function usersOf({ host, umpires, seats, requests }: Game): (UserId | null)[] {
  return [
    host,
    ...umpires,
    ...seats.flatMap(({ holders }) => holders),
    ...requests.flatMap(({ by, invitee }) => [by, invitee]),
  ];
}

export class MissingGame extends Error {}

/** Reads, caches and writes games, one change at a time for each. */
export class GameStore {
  readonly index: GuildIndex;
  readonly holdings: Holdings;
  readonly members: Members;
  readonly uptime: Uptime;
  readonly outbox = new Outbox();
  readonly #ports: Ports;
  readonly #queues = new Queues();
  readonly #games = new LRUCache<string, OpenGame>({ maxSize: 50_000, sizeCalculation: weight });
  readonly #channels = new LRUCache<string, { game: string | null }>({ max: 5000 });

  constructor(ports: Ports) {
    this.#ports = ports;
    this.index = new GuildIndex(ports.store);
    this.holdings = new Holdings(ports.store, ports.quotas);
    this.members = new Members(ports.store);
    this.uptime = new Uptime(ports);
  }

  /** Another process may have written while the database was out of reach. */
  dropCaches(): void {
    this.#games.clear();
    this.#channels.clear();
    this.holdings.dropCaches();
  }

  opened(head: Head, record: ScenarioRecord | undefined): OpenGame {
    const rules = this.#ports.ruleSets.find(({ name }) => name === head.game.rules);
    if (!rules) throw new Error(`Game ${head.id} is played by rules that this version lacks: ${head.game.rules}`);
    const images = new Map(record?.images.map(({ key, base64 }) => [key, Buffer.from(base64, 'base64')]));
    const { guild, id } = head;
    const picture: OpenGame['picture'] = (key) => findPicture(this.#ports.store, { guild, id }, key);
    return { head, game: head.game, rules, scenario: record?.scenario, images, picture };
  }

  async #withPictures(open: OpenGame): Promise<OpenGame> {
    const missing = (open.head.pictures ?? []).filter((key) => !open.images.has(key));
    if (missing.length === 0) return open;
    const images = new Map(open.images);
    for (const key of missing) images.set(key, await readPicture(this.#ports.store, open.head, key));
    return { ...open, images };
  }

  async #load(id: string): Promise<OpenGame | undefined> {
    const { store } = this.#ports;
    const head = await readHead(store, id);
    if (!head) return undefined;
    const record = head.game.scenario === null ? undefined : await readScenario(store, head);
    if (head.game.scenario !== null && !record) throw new Error(`The scenario of game ${id} is missing`);
    const open = await this.#withPictures(this.opened(head, record));
    this.#games.set(id, open);
    return open;
  }

  /** Joins the game's queue. Only work in the queue may `save`. */
  queue<Result>(id: string, work: (open: OpenGame | undefined) => Result | Promise<Result>): Promise<Result> {
    return this.#queues.run(id, async () => work(this.#games.get(id) ?? (await this.#load(id))));
  }

  /** The same, for a game that is known to exist. */
  within<Result>(id: string, work: (open: OpenGame) => Result | Promise<Result>): Promise<Result> {
    return this.queue(id, (open) => {
      if (!open) throw new MissingGame(`Game ${id} is missing`);
      return work(open);
    });
  }

  /** The last commit, without waiting for the queue if it is cached. */
  read(id: string): OpenGame | Promise<OpenGame> {
    return this.#games.get(id) ?? this.within(id, (open) => open);
  }

  /** Joins the channel's queue, with the id of its latest game. Only work in this queue may `point` it at another. */
  inChannel<Result>(channel: string, work: (game: string | null) => Result | Promise<Result>): Promise<Result> {
    return this.#queues.run(`#${channel}`, async () => {
      const pointer = this.#channels.get(channel) ??
        (await this.#ports.store.read(channels, channel)) ?? { game: null };
      this.#channels.set(channel, pointer);
      return work(pointer.game);
    });
  }

  gameIdIn(channel: string): string | null | Promise<string | null> {
    const pointer = this.#channels.get(channel);
    return pointer ? pointer.game : this.inChannel(channel, (game) => game);
  }

  /** The entry that makes a game its channel's latest. */
  point({ channel, id }: Pick<Head, 'channel' | 'id'>): Entry {
    this.#channels.delete(channel);
    return channels.entry(channel, { game: id });
  }

  /** Deletes one of a server's games for good, and frees its channels. Resolves to false if it was kept. */
  async delete(guild: string, id: string, even?: 'running'): Promise<boolean> {
    await this.holdings.wholeAccount(guild);
    const itsChannels = (await this.holdings.holding(guild, id))?.channels;
    if (!itsChannels) return false;
    const hasMoved = async (): Promise<boolean> =>
      (await this.holdings.holding(guild, id))?.channels.length !== itsChannels.length;
    // Its channels' queues are held first, so that none of them is given to another game meanwhile.
    const holding = ([channel, ...rest]: string[], held: string[]): Promise<boolean | 'again'> =>
      channel === undefined
        ? this.#queues.run(id, async () => ((await hasMoved()) ? 'again' : this.#delete(guild, id, held, even)))
        : this.inChannel(channel, (game) => holding(rest, game === id ? [...held, channel] : held));
    const deleted = await holding(itsChannels.sort(), []);
    return deleted === 'again' ? this.delete(guild, id, even) : deleted;
  }

  /** Its holding goes last, so that if this is cut short the game is still listed, and can be deleted again. */
  async #delete(guild: string, id: string, itsChannels: string[], even?: 'running'): Promise<boolean> {
    const { store } = this.#ports;
    const head = even ? undefined : await store.read(heads, id);
    if (head && !isFinished(head)) return false;
    for (const channel of itsChannels) {
      this.#channels.delete(channel);
      await store.remove(channels, channel);
    }
    this.#games.delete(id);
    await removeRecords(store, id);
    await this.index.remove({ guild, id });
    await this.holdings.release(guild, id);
    return true;
  }

  /** Refuses an order that the caller's quota has no room for. It is asked before the order is carried out. */
  async requireRoom(open: OpenGame, caller: Caller): Promise<void> {
    const { quotas } = this.#ports;
    const { guild, id, revision } = open.head;
    if (!quotas || revision === 0) return;
    const account = await this.holdings.account(guild);
    if (isOver(quotas, account, caller.user))
      requireRoomToPlay(quotas, account, await this.holdings.holding(guild, id), open, caller);
  }

  /** Index entries go first, since they may name a game too many but never one too few. */
  async #write({ revision, game }: Head, head: Head, entries: Entry[]): Promise<void> {
    if (revision === 0 || (game.ending && head.outbox.length > 0)) await this.index.add(head);
    const known = revision === 0 ? [] : usersOf(game);
    for (const user of usersOf(head.game)) {
      if (user === null) continue;
      if (!known.includes(user)) await this.members.noteGame(head.guild, user, head.id);
      await this.members.names.keep(head.guild, user);
    }
    try {
      await this.#ports.store.write(...entries);
    } catch (error) {
      // It may have landed.
      this.#games.delete(head.id);
      throw error;
    }
  }

  /** Commits the next revision of a head, all or nothing with the records that it names. The host pays for what nobody ordered. */
  async save(open: OpenGame, changes: Partial<Head> = {}, named: Entry[] = [], by?: UserId): Promise<OpenGame> {
    const { guild, id, revision } = open.head;
    const head = { ...open.head, ...changes, revision: revision + 1 };
    head.places = placesAfter(open.head, head.game);
    const receipts = this.outbox.receipts(head);
    head.outbox = this.outbox.stillOwed(head);
    // Nobody's time runs while the channel is owed a message.
    if (receipts.some(({ to }) => to === null))
      head.waits = head.waits.map((wait) => skippedTo(wait, this.#ports.clock.now()));
    const stored = headEntries(open.head, head);
    const entries = [...stored, ...named];
    const write = (all: Entry[]): Promise<void> => this.#write(open.head, head, all);
    const isNew = revision === 0;
    const growth = growthOf(open.head, head, stored, named);
    const added = isNew ? growth : inBlocks(growth);
    if (added !== 0 || named.some((entry) => idIn(pictures, entry) ?? idIn(channels, entry))) {
      const owner = by ?? head.game.host ?? NOBODY;
      await this.holdings.commit(
        { guild, id, kind: 'game', owner, isNew, bytes: (old) => old + added },
        entries,
        write,
      );
    } else await write(entries);
    this.outbox.forget(receipts);
    const saved = { ...open, head, game: head.game };
    // The change is made. A picture that cannot be read now is read when the game is next loaded.
    const whole = await this.#withPictures(saved).catch(() => undefined);
    if (whole) this.#games.set(id, whole);
    else this.#games.delete(id);
    return whole ?? saved;
  }
}
