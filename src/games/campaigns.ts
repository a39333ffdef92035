import type { SeatId } from '../engine/facts.ts';
import { playerSeats, type UserId } from '../engine/game.ts';
import { answerableFor } from '../engine/insiders.ts';
import { checkedName, findNamed, sameName } from '../engine/names.ts';
import type { Veteran } from '../engine/rule-set.ts';
import { gameTitle } from '../engine/status.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { recordKind, type Store } from '../store/store.ts';
import type { OpenGame } from './records.ts';
import { SharedRecords } from './shared-records.ts';

const MOST_CAMPAIGNS = 100;

export interface Campaign {
  id: string;
  name: string;
  founder: UserId | null;
  finished: boolean;
}

/** One seat's part in a finished game. */
export interface Part {
  seat: SeatId;
  user: UserId | null;
  outcome: 'won' | 'drew' | 'lost';
  points: number | null;
  veterans: Veteran[];
}

export interface Battle {
  game: string;
  rules: string;
  title: string;
  channel: string;
  began?: number;
  at: number;
  parts: Part[];
}

const campaignLists = recordKind<Campaign[]>({ name: 'campaigns', migrations: [] });
const histories = recordKind<Battle[]>({ name: 'campaign', migrations: [] });

function battleOf(open: OpenGame, at: number): Battle | undefined {
  const { head, game, rules } = open;
  const result = game.ending?.result;
  if (!result) return undefined;
  const survivors = rules.survivors?.(game.board.state) ?? [];
  const parts = game.seats
    .map((seat) => ({ ...seat, holder: answerableFor(game, seat) }))
    .filter(({ name, holder, bot }) => holder !== null || bot || result.winners.includes(name))
    .map(
      ({ name: seat, holder: user }): Part => ({
        seat,
        user,
        outcome: !result.winners.includes(seat) ? 'lost' : result.winners.length > 1 ? 'drew' : 'won',
        points: result.scores.find((score) => score.seat === seat)?.points ?? null,
        veterans: user === null ? [] : survivors.filter((veteran) => veteran.seat === seat),
      }),
    );
  return {
    game: head.id,
    rules: rules.name,
    title: gameTitle(open),
    channel: head.channel,
    began: head.began,
    at,
    parts,
  };
}

/** Each of a user's units as its latest battle left it, the lost included. */
export function veteransOf(history: readonly Battle[], user: UserId, rules?: string): Veteran[] {
  const latest = new Map<string, { veteran: Veteran; at: number }>();
  for (const { rules: playedBy, began = Infinity, at, parts } of history) {
    if ((rules ?? playedBy) !== playedBy) continue;
    for (const veteran of parts.flatMap((part) => (part.user === user ? part.veterans : []))) {
      const key = `${playedBy} ${veteran.name}`;
      const known = latest.get(key);
      // A battle that was already under way when a unit was lost in another does not bring it back.
      if (!known?.veteran.lost || known.at <= began) latest.set(key, { veteran, at });
    }
  }
  return [...latest.values()].map(({ veteran }) => veteran);
}

/** A server's campaigns. Standings and veterans are worked out from the history, so a result cannot count twice. */
export class Campaigns {
  readonly #lists: SharedRecords<Campaign[]>;
  readonly #histories: SharedRecords<Battle[]>;

  constructor(store: Store) {
    this.#lists = new SharedRecords(store, campaignLists, []);
    this.#histories = new SharedRecords(store, histories, []);
  }

  list(guild: string): Promise<Campaign[]> {
    return this.#lists.read(guild);
  }

  async find(guild: string, typed: string): Promise<Campaign> {
    return findNamed(await this.list(guild), typed, 'campaign');
  }

  history({ id }: Pick<Campaign, 'id'>): Promise<Battle[]> {
    return this.#histories.read(id);
  }

  async found(guild: string, id: string, typed: string, founder: UserId): Promise<string> {
    const name = checkedName(typed, 'campaign');
    await this.#lists.update(guild, (old) => {
      if (old.some((campaign) => campaign.id === id)) return old;
      if (old.some((campaign) => sameName(campaign.name, name)))
        refuse(`There is already a campaign called ${quoted(name)}.`);
      if (old.length >= MOST_CAMPAIGNS) refuse(`A server can keep at most ${MOST_CAMPAIGNS} campaigns.`);
      return [...old, { id, name, founder, finished: false }];
    });
    return name;
  }

  async finish(guild: string, { id }: Campaign): Promise<void> {
    await this.#lists.update(guild, (old) =>
      old.map((campaign) => (campaign.id === id ? { ...campaign, finished: true } : campaign)),
    );
  }

  /** Makes the history agree with the game as it stands: one battle if it has a result, and none if it has reopened. */
  async record(open: OpenGame, now: number): Promise<void> {
    const { campaign } = open.game;
    if (!campaign) return;
    const battle = battleOf(open, now);
    await this.#histories.update(campaign.id, (old) => [
      ...old.filter(({ game }) => game !== open.head.id),
      ...(battle ? [battle] : []),
    ]);
  }

  /** The living units that the game's players bring to it, in their seats. */
  async enlisted({ game, rules }: OpenGame): Promise<Veteran[]> {
    if (!game.campaign) return [];
    const history = await this.history(game.campaign);
    return playerSeats(game).flatMap(({ name: seat, holder }) =>
      veteransOf(history, holder ?? '', rules.name)
        .filter(({ lost }) => !lost)
        .map((veteran) => ({ ...veteran, seat })),
    );
  }

  /** Whether anything that the game drew in secret is still in play in its campaign. */
  async keepsSecretsOf(open: OpenGame): Promise<boolean> {
    const { head, game } = open;
    const campaign = (await this.list(head.guild)).find(({ id }) => id === game.campaign?.id);
    if (!campaign || campaign.finished) return false;
    const battle = (await this.history(campaign)).find((one) => one.game === head.id);
    // A game without a result hands nothing on, but what it was brought is as secret as ever.
    const veterans = battle ? battle.parts.flatMap((part) => part.veterans) : await this.enlisted(open);
    return head.owesCampaign || veterans.some(({ secret, lost }) => secret && !lost);
  }

  async forget(guild: string, user: UserId): Promise<void> {
    const anonymous = (part: Part): Part => (part.user === user ? { ...part, user: null, veterans: [] } : part);
    for (const { id } of await this.list(guild))
      await this.#histories.update(id, (old) =>
        old.map((battle) => ({ ...battle, parts: battle.parts.map(anonymous) })),
      );
    await this.#lists.update(guild, (old) =>
      old.some(({ founder }) => founder === user)
        ? old.map((one) => (one.founder === user ? { ...one, founder: null } : one))
        : old,
    );
  }
}
