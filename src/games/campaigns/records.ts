import { recordKind } from '../../store/store.ts';
import { campaignsFromFormat1, historyFromFormat1 } from '../format-1/campaign-records.ts';
import type { Battle, StoredCampaign } from './history.ts';

export const campaignLists = recordKind<StoredCampaign[]>({ name: 'campaigns', migrations: [campaignsFromFormat1] });
export const histories = recordKind<Battle[]>({ name: 'campaign', migrations: [historyFromFormat1] });
