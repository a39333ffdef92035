import type { Kept } from '../../formats/content.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted, slash } from '../../report/text.ts';
import type { Entry, Store } from '../../store/store.ts';
import type { Charge, Holdings } from '../storage/holdings.ts';
import { addPicture, storedPicture } from '../storage/pictures.ts';
import { Queues } from '../storage/queues.ts';
import { bytesOf } from '../storage/sizes.ts';
import { type Catalogue, type Item, type Member, mayChange, mayRead, replacedBy, withPending } from './catalogue.ts';
import { catalogues, contents, type Draft, drafts, type StoredContent } from './records.ts';

/** An item's part in a change to the catalogue. */
interface Addition extends Pick<Charge, 'isNew'> {
  item: Item;
  /** All that is now stored of it, besides its picture. */
  stored: unknown;
  entries: Entry[];
}

/** A scenario's picture is added to the entries, and named in its place. */
function storable(guild: string, content: Kept, entries: Entry[]): StoredContent {
  if (content.kind !== 'scenario' || !content.image) return content;
  return { ...content, image: undefined, picture: addPicture(guild, entries, Buffer.from(content.image, 'base64')) };
}

const idsIn = ({ items, pending }: Catalogue): string[] => [...items, ...pending].map(({ id }) => id);

function refuseNotWaiting(): never {
  refuse('That upload is no longer waiting. Send it again.');
}

function refuseGone(): never {
  refuse(`That item has been replaced or removed. ${slash('/library list')} shows what is there now.`);
}

/** Each server's decks, rosters, charts and scenarios. Games take copies, so nothing here can alter one. */
export class Library {
  readonly #store: Store;
  readonly #holdings: Holdings;
  readonly #queues = new Queues();

  constructor(store: Store, holdings: Holdings) {
    this.#store = store;
    this.#holdings = holdings;
  }

  async #read(guild: string): Promise<Catalogue> {
    return (await this.#store.read(catalogues, guild)) ?? { items: [], pending: [], litter: [] };
  }

  #within<Result>(guild: string, work: (catalogue: Catalogue) => Promise<Result>): Promise<Result> {
    return this.#queues.run(guild, async () => work(await this.#read(guild)));
  }

  async #sweep(guild: string, ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      await Promise.all([this.#store.remove(contents, id), this.#store.remove(drafts, id)]);
      await this.#holdings.release(guild, id);
    }
  }

  async #save(guild: string, old: Catalogue, changed: Catalogue, addition?: Addition): Promise<void> {
    const kept = new Set(idsIn(changed));
    const litter = idsIn(old).filter((id) => !kept.has(id));
    await this.#sweep(guild, old.litter);
    const entry = catalogues.entry(guild, { ...changed, litter });
    if (addition) {
      const { item, stored, entries, isNew } = addition;
      const bytes = (): number => bytesOf([item, stored]);
      await this.#holdings.commit({ guild, id: item.id, kind: 'item', owner: item.author, isNew, bytes }, [
        entry,
        ...entries,
      ]);
    } else await this.#store.write(entry);
    // The change is made. If this fails, the next change sweeps again.
    await this.#sweep(guild, litter).catch(() => undefined);
  }

  async items(guild: string): Promise<Item[]> {
    return (await this.#read(guild)).items.toSorted((one, other) => one.name.localeCompare(other.name, 'en'));
  }

  /** The only way to an item's content. */
  async content(member: Member, item: Item): Promise<Kept> {
    if (!mayRead(item, member))
      refuse(`The ${item.kind} ${quoted(item.name)} is secret: only its author can read or use it.`);
    const { picture, ...content } = (await this.#store.read(contents, item.id)) ?? refuseGone();
    if (!picture || content.kind !== 'scenario') return content;
    const image = await storedPicture(this.#store, { guild: member.guild, id: item.id }, picture);
    return { ...content, image: image ?? refuseGone() };
  }

  /** Keeps an upload until its author confirms it. Returns the item that it would replace. */
  hold(member: Member, item: Item, held: Kept | Draft): Promise<Item | undefined> {
    return this.#within(member.guild, async (catalogue) => {
      const old = replacedBy(catalogue, item, member);
      if (catalogue.items.some(({ id }) => id === item.id)) return old;
      const entries: Entry[] = [];
      const record = 'source' in held ? held : storable(member.guild, held, entries);
      entries.push('source' in record ? drafts.entry(item.id, record) : contents.entry(item.id, record));
      const stored = [record, await this.#store.read(drafts, item.id)];
      // An upload that has been let in is not refused part-way through its questions.
      const isNew = !catalogue.pending.some(({ id }) => id === item.id);
      await this.#save(member.guild, catalogue, withPending(catalogue, item), { item, stored, entries, isNew });
      return old;
    });
  }

  async draft({ guild, user }: Member, id: string): Promise<{ item: Item; draft: Draft }> {
    const item = (await this.#read(guild)).pending.find((each) => each.id === id && each.author === user);
    const draft = item && (await this.#store.read(drafts, id));
    return item && draft ? { item, draft } : refuseNotWaiting();
  }

  /** `replacing` is the item that the author was told would go, so that no other goes unawares. */
  confirm(member: Member, id: string, replacing: string | undefined): Promise<{ item: Item; already: boolean }> {
    const isIt = (item: Item): boolean => item.id === id && item.author === member.user;
    return this.#within(member.guild, async (catalogue) => {
      const saved = catalogue.items.find(isIt);
      if (saved) return { item: saved, already: true };
      const item = catalogue.pending.find(isIt) ?? refuseNotWaiting();
      const stored = (await this.#store.read(contents, id)) ?? refuse('Answer the question about that upload first.');
      const old = replacedBy(catalogue, item, member);
      if (old && old.id !== replacing)
        refuse(`Another ${item.kind} has been saved as ${quoted(old.name)} since. Send yours again to replace it.`);
      const items = [...catalogue.items.filter((each) => each !== old), item];
      const pending = catalogue.pending.filter((each) => each !== item);
      await this.#save(member.guild, catalogue, { ...catalogue, items, pending }, { item, stored, entries: [] });
      // If this fails, the draft goes when the item does.
      await this.#store.remove(drafts, id).catch(() => undefined);
      return { item, already: false };
    });
  }

  cancel({ guild, user }: Member, id: string): Promise<void> {
    return this.#within(guild, async (catalogue) => {
      if (catalogue.items.some((item) => item.id === id))
        refuse(`That upload has been saved already. ${slash('/library remove')} takes it out.`);
      const pending = catalogue.pending.filter((item) => item.id !== id || item.author !== user);
      await this.#save(guild, catalogue, { ...catalogue, pending });
    });
  }

  /** All that they brought goes, confirmed or not. */
  forget({ guild, user }: Pick<Member, 'guild' | 'user'>): Promise<void> {
    return this.#within(guild, (catalogue) =>
      this.#save(guild, catalogue, {
        ...catalogue,
        items: catalogue.items.filter(({ author }) => author !== user),
        pending: catalogue.pending.filter(({ author }) => author !== user),
      }),
    );
  }

  clear(guild: string): Promise<void> {
    return this.#within(guild, async (catalogue) => {
      const litter = [...idsIn(catalogue), ...catalogue.litter];
      const empty = { items: [], pending: [], litter };
      await this.#save(guild, empty, empty);
      await this.#store.remove(catalogues, guild);
    });
  }

  remove(member: Member, id: string): Promise<Item> {
    return this.#within(member.guild, async (catalogue) => {
      const item = catalogue.items.find((each) => each.id === id) ?? refuseGone();
      requireMayRemove(item, member);
      await this.#save(member.guild, catalogue, {
        ...catalogue,
        items: catalogue.items.filter((each) => each !== item),
      });
      return item;
    });
  }
}

export function requireMayRemove(item: Item, member: Member): void {
  if (!mayChange(item, member)) refuse(`Only its author or a server manager may remove ${quoted(item.name)}.`);
}
