import { setImmediate as nextTurn } from 'node:timers/promises';
import type { UserId } from '../../engine/game.ts';
import { MB } from '../../formats/limits.ts';
import { skipUnreadable } from '../../store/store.ts';
import { campaignLists } from '../campaigns/records.ts';
import type { Games } from '../games.ts';
import { members } from '../members/members.ts';
import { guilds } from '../storage/guild-index.ts';
import { longButtons } from '../storage/long-buttons.ts';
import { heads, isFinished } from '../storage/stored-games.ts';
import { presences } from './presences.ts';

/** With any whose deletion was cut short. A damaged game is left alone, since a backup may restore it. */
export async function finishedGames({ gameStore, ports }: Games, guild: string, of?: UserId): Promise<string[]> {
  const finished: string[] = [];
  for (const id of await gameStore.holdings.games(guild)) {
    await nextTurn();
    try {
      const head = await ports.store.read(heads, id);
      if (head && !isFinished(head)) continue;
      const theirs =
        !of || head?.game.maker === of || ((await gameStore.holdings.holding(guild, id))?.bytes[of] ?? 0) >= MB;
      if (theirs) finished.push(id);
    } catch (error) {
      skipUnreadable(error);
    }
  }
  return finished;
}

/** Resolves to the number deleted. One that has reopened meanwhile is kept. */
export async function deleteGames(games: Games, guild: string, ids: readonly string[]): Promise<number> {
  const deleted: string[] = [];
  for (const id of ids) if (await games.gameStore.delete(guild, id)) deleted.push(id);
  await games.members.dropGames(guild, deleted);
  return deleted.length;
}

/** Resolves to the number of games deleted. It stops short if `isWanted` turns true, and can be asked for again. */
export async function deleteServer(games: Games, guild: string, isWanted = (): boolean => false): Promise<number> {
  const { store } = games.ports;
  const { holdings } = games.gameStore;
  let deleted = 0;
  for (const id of await holdings.games(guild)) {
    if (isWanted()) break;
    if (await games.gameStore.delete(guild, id, 'running')) deleted++;
  }
  if (isWanted()) return deleted;
  for (const campaign of await games.campaigns.list(guild)) await games.campaigns.delete(guild, campaign);
  await games.library.clear(guild);
  for (const id of await store.ids(members, `${guild}:`)) await games.members.remove(guild, id.slice(guild.length + 1));
  await store.remove(campaignLists, guild);
  await store.remove(guilds, guild);
  await store.removeAll(longButtons, `${guild}:`);
  await holdings.clear(guild);
  await store.remove(presences, guild);
  return deleted;
}
