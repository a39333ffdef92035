import type { UserId } from '../../engine/game.ts';
import { sameName } from '../../engine/names.ts';
import type { Kept } from '../../formats/content.ts';
import { refuse } from '../../report/refusal.ts';
import { optionName, quoted, slash } from '../../report/text.ts';

export const MOST_ITEMS = 200;
export const MOST_ITEMS_EACH = 50;
export const MOST_PENDING = 30;
export const MOST_PENDING_EACH = 3;

/** All that anybody on the server may know of an item. Its content is a record of its own, which never changes once it is saved. */
export interface Item {
  /** The interaction that brought it. */
  id: string;
  kind: Kept['kind'];
  name: string;
  author: UserId;
  /** Only its author may read or use it. */
  secret: boolean;
  /** The rule set of a roster or scenario. */
  rules?: string;
  /** A scenario's own title, by which it can be started too. */
  title?: string;
}

export interface Catalogue {
  items: Item[];
  /** Read and shown back, but not yet confirmed; the oldest first. */
  pending: Item[];
  /** Contents that nothing names any more, noted here so that a crash cannot strand them. */
  litter: string[];
}

export interface Member {
  guild: string;
  user: UserId;
  manager: boolean;
}

export const mayRead = ({ secret, author }: Item, { user }: Pick<Member, 'user'>): boolean =>
  !secret || author === user;
export const mayChange = ({ author }: Item, { user, manager }: Pick<Member, 'user' | 'manager'>): boolean =>
  manager || author === user;

/** The item that saving this one would replace. It refuses if the member may not save it. */
export function replacedBy({ items }: Catalogue, { kind, name }: Item, member: Member): Item | undefined {
  const old = items.find((item) => item.kind === kind && sameName(item.name, name));
  if (old && !mayChange(old, member))
    refuse(
      `The ${kind} ${quoted(old.name)} is somebody else’s: only its author or a server manager may replace it. Give yours another ${optionName('name')}.`,
    );
  if (old) return old;
  if (items.length >= MOST_ITEMS)
    refuse(`This server’s library is full, at ${MOST_ITEMS} items. Make room with ${slash('/library remove')}.`);
  if (!member.manager && items.filter(({ author }) => author === member.user).length >= MOST_ITEMS_EACH)
    refuse(
      `You have ${MOST_ITEMS_EACH} items in this library, which is the limit. Make room with ${slash('/library remove')}.`,
    );
  return undefined;
}

/** The oldest unconfirmed uploads give way, the author's own first. */
export function withPending(catalogue: Catalogue, item: Item): Catalogue {
  const all = [...catalogue.pending.filter(({ id }) => id !== item.id), item];
  const surplus = all.filter(({ author }) => author === item.author).slice(0, -MOST_PENDING_EACH);
  return { ...catalogue, pending: all.filter((each) => !surplus.includes(each)).slice(-MOST_PENDING) };
}
