import type { Input } from '../../report/report.ts';
import type { Battle, Campaign, Part, StoredCampaign } from '../campaigns/history.ts';

interface OldBattle extends Omit<Battle, 'parts' | 'veterans'> {
  parts: (Part & { veterans: { name: string; summary: string; lost?: boolean; record: Input }[] })[];
}

const CREW_ORDER = ['pilot', 'engineer', 'navigator', 'wireless', 'bomb-aimer', 'mid-upper', 'tail'];

const parsed = (json: unknown): unknown => JSON.parse(String(json));

function crewOf(digits: unknown): object {
  const ratings = String(digits).split(' ');
  return Object.fromEntries(CREW_ORDER.map((role, index) => [role, Number(ratings[index])]));
}

/** Format 1 held a veteran's record as flat options, with anything deeper in a string. */
const RECORDS: Record<string, (old: Input) => unknown> = {
  awi({ kind, quality, arm, figures, brigade, disruption, system, size, lost }) {
    if (kind === 'unit') return { kind, quality, arm, figures, brigade, disruption };
    return kind === 'command' ? { kind, system, quality, size: Number(size) - Number(lost) } : { kind };
  },
  bomber: ({ operations, crew, ratings }) => ({ operations, crew: crewOf(crew), ratings: crewOf(ratings) }),
  cdtob: ({ unit }) => parsed(unit),
  epic: ({ profile, models, size, kills }) => ({ profile: parsed(profile), models, fullStrength: size, kills }),
  tgw: ({ kind, ownWeapons, ...input }) => ({ kind, input, weapons: parsed(ownWeapons) }),
};

export const historyFromFormat1 = (history: OldBattle[]): Battle[] =>
  history.map((battle) => ({
    ...battle,
    parts: battle.parts.map(({ veterans: _veterans, ...part }) => part),
    veterans: battle.parts.flatMap(({ user: owner, veterans }) =>
      veterans.flatMap(({ name, summary, lost = false, record }) =>
        owner === null ? [] : [{ owner, name, summary, lost, record: RECORDS[battle.rules]?.(record) }],
      ),
    ),
  }));

export const campaignsFromFormat1 = (campaigns: Omit<Campaign, 'members'>[]): StoredCampaign[] =>
  campaigns.map((campaign) => ({ ...campaign, members: campaign.founder ? [campaign.founder] : [], format1: true }));
