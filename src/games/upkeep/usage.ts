import type { Row } from '../../store/database.ts';
import type { Account } from '../storage/accounts.ts';
import type { Presence } from './presences.ts';

export interface Usage {
  guild: string;
  games: number;
  bytes: number;
  presence?: Presence;
  /** What counts towards each member's quota. */
  members?: Account['bytes'];
}

/** The kinds of record whose ids begin with their server's. The rest begin with a game's, a campaign's or an item's. */
const BY_SERVER = [
  'guild',
  'member',
  'library',
  'campaigns',
  'presence',
  'account',
  'holding',
  'picture',
  'picture-use',
];
const READ = ['game', 'channel', 'campaigns', 'library', 'presence', 'account'];
const UNOWNED = 'no server';

type Named = { id: string }[];

/** What each server stores, largest first. A damaged record counts, and does not hide the rest. */
export async function usageIn(snapshot: AsyncIterable<Row[]>): Promise<Usage[]> {
  // Discord's ids are all different, so a server's and a game's can share these.
  const stems = new Map<string, Omit<Usage, 'guild'>>();
  const owners = new Map<string, string>();

  function add({ key, value }: Row): void {
    const [kind = '', id = ''] = key.split(':');
    const data = READ.includes(kind) ? dataIn(value) : undefined;
    const stem = kind === 'channel' && data ? data.game : kind === 'button' && id.startsWith('#') ? UNOWNED : id;
    const sum = stems.get(stem) ?? { games: 0, bytes: 0 };
    stems.set(stem, sum);
    sum.games += Number(kind === 'game');
    sum.bytes += Buffer.byteLength(value);
    if (BY_SERVER.includes(kind)) owners.set(id, id);
    if (!data) return;
    if (kind === 'game') owners.set(id, data.guild);
    if (kind === 'presence') sum.presence = data;
    if (kind === 'account') sum.members = data.bytes;
    const named: Named = kind === 'library' ? [...data.items, ...data.pending] : kind === 'campaigns' ? data : [];
    for (const each of named) owners.set(each.id, id);
  }

  for await (const batch of snapshot) for (const row of batch) add(row);
  const servers = new Map<string, Usage>();
  for (const [stem, part] of stems) {
    const guild = owners.get(stem) ?? UNOWNED;
    const sum = servers.get(guild) ?? { guild, games: 0, bytes: 0 };
    servers.set(guild, { ...sum, ...part, games: sum.games + part.games, bytes: sum.bytes + part.bytes });
  }
  return [...servers.values()].sort((one, other) => other.bytes - one.bytes);
}

/** Whichever of these its kind has. */
type Data = { guild: string; game: string; items: Named; pending: Named } & Named & Presence & Account;

function dataIn(value: string): Data | undefined {
  try {
    return JSON.parse(value).value.data;
  } catch {
    return undefined;
  }
}
