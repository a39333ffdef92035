import { type Store, skipUnreadable } from '../../store/store.ts';
import type { Campaign, StoredCampaign } from '../campaigns/history.ts';
import { playersIn } from '../campaigns/history.ts';
import { histories } from '../campaigns/records.ts';
import { readHead } from '../storage/stored-games.ts';

/** Format 1 had no admission, so everybody in a campaign's history or its `running` games is a member. */
export async function withMembers(store: Store, stored: StoredCampaign[], running: string[]): Promise<Campaign[]> {
  const heads = await Promise.all(running.map((id) => readHead(store, id).catch(skipUnreadable)));
  return Promise.all(
    stored.map(async ({ format1: _format1, ...campaign }) => {
      const history = (await store.read(histories, campaign.id).catch(skipUnreadable)) ?? [];
      const playing = heads.flatMap((head) => (head?.game.campaign?.id === campaign.id ? head.game.players : []));
      const members = [...campaign.members, ...history.flatMap(playersIn), ...playing].flatMap((user) => user ?? []);
      return { ...campaign, members: [...new Set(members)] };
    }),
  );
}
