import { campaignLists } from '../campaigns/records.ts';
import type { Games } from '../games.ts';
import { libraryIn } from '../library/library.ts';
import { members } from '../members/members.ts';
import { guilds } from '../storage/guild-index.ts';
import { gamesOf } from '../storage/stored-games.ts';

/** Resolves to the number of games deleted. It stops short if `isWanted` turns true, and can be asked for again. */
export async function deleteServer(games: Games, guild: string, isWanted = (): boolean => false): Promise<number> {
  const { store } = games.ports;
  let deleted = 0;
  for (const { id } of await gamesOf(store, guild)) {
    if (isWanted()) break;
    if (await games.gameStore.delete(guild, id, 'running')) deleted++;
  }
  if (isWanted()) return deleted;
  for (const campaign of await games.campaigns.list(guild)) await games.campaigns.delete(guild, campaign);
  await games.gameStore.holdings.clear(guild);
  await libraryIn(store).clear(guild);
  for (const id of await store.ids(members, `${guild}:`)) await games.members.remove(guild, id.slice(guild.length + 1));
  await store.remove(campaignLists, guild);
  await store.remove(guilds, guild);
  return deleted;
}
