import type { Row } from '../../store/database.ts';

export interface Usage {
  guild: string;
  games: number;
  bytes: number;
}

/** The kinds of record whose ids begin with their server's. The rest begin with a game's, a campaign's or an item's. */
const BY_SERVER = [
  'guild',
  'member',
  'library',
  'campaigns',
  'departure',
  'account',
  'holding',
  'picture',
  'picture-use',
];
const UNOWNED = 'no server';

type Named = { id: string }[];

/** The ids of the records that this one gives to a server. */
function claims(kind: string, id: string, value: string): { guild: string; ids: string[] } | undefined {
  if (!['game', 'campaigns', 'library'].includes(kind)) return undefined;
  try {
    const { data } = JSON.parse(value).value;
    if (kind === 'game') return { guild: data.guild, ids: [id] };
    const named: Named = kind === 'library' ? [...data.items, ...data.pending] : data;
    return { guild: id, ids: named.map((each) => each.id) };
  } catch {
    // A damaged record must not hide the rest.
    return undefined;
  }
}

/** What each server stores, largest first. */
export async function usageIn(snapshot: AsyncIterable<Row[]>): Promise<Usage[]> {
  const stems = new Map<string, Omit<Usage, 'guild'>>();
  const owners = new Map<string, string>();
  for await (const batch of snapshot)
    for (const { key, value } of batch) {
      const [kind = '', id = ''] = key.split(':');
      const stem = BY_SERVER.includes(kind) ? `#${id}` : id;
      if (stem !== id) owners.set(stem, id);
      const { games = 0, bytes = 0 } = stems.get(stem) ?? {};
      stems.set(stem, { games: games + Number(kind === 'game'), bytes: bytes + Buffer.byteLength(value) });
      const claim = claims(kind, id, value);
      if (claim) for (const claimed of claim.ids) owners.set(claimed, claim.guild);
    }
  const servers = new Map<string, Usage>();
  for (const [stem, { games, bytes }] of stems) {
    const guild = owners.get(stem) ?? UNOWNED;
    const sum = servers.get(guild) ?? { games: 0, bytes: 0 };
    servers.set(guild, { guild, games: sum.games + games, bytes: sum.bytes + bytes });
  }
  return [...servers.values()].sort((one, other) => other.bytes - one.bytes);
}
