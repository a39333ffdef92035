import { setImmediate as nextTurn } from 'node:timers/promises';
import { type RecordKind, type Store, skipUnreadable } from '../../store/store.ts';
import { campaignLists, histories } from '../campaigns/records.ts';
import { catalogues, contents } from '../library/records.ts';
import { type Holding, NOBODY, type Owner } from '../storage/accounts.ts';
import { guilds } from '../storage/guild-index.ts';
import { scenarios } from '../storage/records.ts';
import { GAME_PARTS, heads } from '../storage/stored-games.ts';

interface Found extends Pick<Holding, 'kind' | 'channels'> {
  id: string;
  owner: Owner;
  bytes: number;
}

/** Format 1 kept no list of a server's finished games, and no sizes. */
export async function storedInFormat1(store: Store, guild: string): Promise<Found[]> {
  async function measure(id: string, kinds: RecordKind<unknown>[]): Promise<number> {
    let sum = 0;
    for (const kind of kinds)
      for await (const batch of store.list(kind, id))
        for (const part of batch) if (part.id.split(':')[0] === id) sum += part.bytes;
    return sum;
  }

  const found: Found[] = [];
  // Only a server that has had a game has an index.
  for (const id of (await store.read(guilds, guild)) ? await store.ids(heads, '', `"guild":"${guild}"`) : []) {
    await nextTurn();
    const head = await store.read(heads, id).catch(skipUnreadable);
    if (head && head.guild !== guild) continue;
    const bytes = await measure(id, [heads, scenarios, ...GAME_PARTS]);
    found.push({ id, kind: 'game', owner: NOBODY, bytes, channels: head ? [head.channel] : [] });
  }
  const { items = [], pending = [] } = (await store.read(catalogues, guild)) ?? {};
  for (const { id, author } of [...items, ...pending])
    found.push({ id, kind: 'item', owner: author, bytes: await measure(id, [contents]), channels: [] });
  for (const { id } of (await store.read(campaignLists, guild)) ?? [])
    found.push({ id, kind: 'campaign', owner: NOBODY, bytes: await measure(id, [histories]), channels: [] });
  return found;
}
