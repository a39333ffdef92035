import type { UserId } from '../../engine/game.ts';
import type { Veteran } from '../../engine/lifecycle/veterans.ts';
import type { Loaded } from '../../engine/loaded.ts';
import { checkedName, findNamed, sameName } from '../../engine/names.ts';
import { gameTitle } from '../../engine/views/status.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted, slash } from '../../report/text.ts';
import type { Store } from '../../store/store.ts';
import { withMembers } from '../format-1/members.ts';
import { NOBODY } from '../storage/accounts.ts';
import type { GuildIndex } from '../storage/guild-index.ts';
import type { Holdings } from '../storage/holdings.ts';
import { Queues } from '../storage/queues.ts';
import type { OpenGame } from '../storage/records.ts';
import { SharedRecords } from '../storage/shared-records.ts';
import { bytesOf } from '../storage/sizes.ts';
import { resultFor } from './battles.ts';
import type { Battle, Campaign, StoredCampaign } from './history.ts';
import { playersIn, veteransIn } from './history.ts';
import { campaignLists, histories } from './records.ts';

const MOST_CAMPAIGNS = 100;
export const MOST_FOR_A_MEMBER = 10;

/** Buttons name a campaign by its id, since a deleted one's name can be used again. */
const ID_MARK = '~';
export const campaignTag = ({ id }: Campaign): string => ID_MARK + id;

interface Founding {
  id: string;
  guild: string;
  user: UserId;
  manager: boolean;
}

/** A server's campaigns. Standings and veterans are worked out from the history, so a result cannot count twice. */
export class Campaigns {
  readonly #store: Store;
  readonly #index: GuildIndex;
  readonly #holdings: Holdings;
  readonly #lists: SharedRecords<StoredCampaign[]>;
  readonly #histories: SharedRecords<Battle[]>;
  /** By server, so that a result does not bring back the history of a campaign that is being deleted. */
  readonly #queues = new Queues();

  constructor(store: Store, index: GuildIndex, holdings: Holdings) {
    this.#store = store;
    this.#index = index;
    this.#holdings = holdings;
    this.#lists = new SharedRecords(store, campaignLists, []);
    this.#histories = new SharedRecords(store, histories, []);
  }

  async list(guild: string): Promise<Campaign[]> {
    const isOld = (list: StoredCampaign[]): boolean => list.some(({ format1 }) => format1);
    const stored = await this.#lists.read(guild);
    if (!isOld(stored)) return stored;
    const upgraded = await withMembers(this.#store, stored, await this.#index.games(guild));
    return this.#lists.update(guild, (now) => (isOld(now) ? upgraded : now));
  }

  async find(guild: string, typed: string): Promise<Campaign> {
    const all = await this.list(guild);
    const tagged = all.find((campaign) => campaignTag(campaign) === typed);
    if (!tagged && /^~\d{17,}$/.test(typed)) refuse('That campaign has been deleted.');
    return tagged ?? findNamed(all, typed, 'campaign');
  }

  /** The game's campaign, unless it has been finished or deleted. */
  async open(guild: string, { game }: Loaded): Promise<Campaign | undefined> {
    if (!game.campaign) return undefined;
    return (await this.list(guild)).find(({ id, finished }) => id === game.campaign?.id && !finished);
  }

  history({ id }: Pick<Campaign, 'id'>): Promise<Battle[]> {
    return this.#histories.read(id);
  }

  async found({ id, guild, user, manager }: Founding, typed: string): Promise<string> {
    const name = checkedName(typed, 'campaign');
    await this.list(guild);
    await this.#lists.update(guild, (old) => {
      if (old.some((campaign) => campaign.id === id)) return old;
      if (old.some((campaign) => sameName(campaign.name, name)))
        refuse(`There is already a campaign called ${quoted(name)}.`);
      if (!manager && old.filter(({ founder }) => founder === user).length >= MOST_FOR_A_MEMBER)
        refuse(
          `A member can keep ${MOST_FOR_A_MEMBER} campaigns in a server. Make room with ${slash('/campaign delete')}.`,
        );
      if (old.length >= MOST_CAMPAIGNS)
        refuse(
          `A server can keep ${MOST_CAMPAIGNS} campaigns. A server manager can make room with ${slash('/campaign delete')}.`,
        );
      return [...old, { id, name, founder: user, finished: false, members: [user] }];
    });
    return name;
  }

  async #change(guild: string, { id }: Campaign, change: (old: Campaign) => Partial<Campaign>): Promise<void> {
    await this.#lists.update(guild, (old) => old.map((one) => (one.id === id ? { ...one, ...change(one) } : one)));
  }

  finish(guild: string, campaign: Campaign): Promise<void> {
    return this.#change(guild, campaign, () => ({ finished: true }));
  }

  admit(guild: string, campaign: Campaign, users: readonly UserId[]): Promise<void> {
    return this.#change(guild, campaign, ({ members }) => ({ members: [...new Set([...members, ...users])] }));
  }

  async strike({ id }: Campaign, game: string, struck: boolean): Promise<void> {
    await this.#histories.update(id, (old) => old.map((one) => (one.game === game ? { ...one, struck } : one)));
  }

  /** The history goes first, so that if this is cut short it can be asked for again. */
  delete(guild: string, { id }: Campaign): Promise<void> {
    return this.#queues.run(guild, async () => {
      await this.#histories.remove(id);
      await this.#holdings.release(guild, id);
      await this.#lists.update(guild, (old) => old.filter((campaign) => campaign.id !== id));
    });
  }

  /** Makes the history agree with the game as it stands: one battle if it has a result, and none if it has reopened. */
  record(open: OpenGame, at: number): Promise<void> {
    return this.#queues.run(open.head.guild, () => this.#record(open, at));
  }

  async #record(open: OpenGame, at: number): Promise<void> {
    const { id: game, guild, channel, began } = open.head;
    const campaign = await this.open(guild, open);
    if (!campaign) return;
    const result = resultFor(open, campaign);
    const { ownScenario } = open.game;
    const battle = result && {
      game,
      rules: open.rules.name,
      title: gameTitle(open),
      ownScenario,
      channel,
      began,
      at,
      ...result,
    };
    const history = await this.#histories.update(campaign.id, (old) => {
      // Reopening a game neither lifts a striking out nor hides it.
      if (old.some((one) => one.game === game && one.struck)) return old;
      return [...old.filter((one) => one.game !== game), ...(battle ? [battle] : [])];
    });
    // A result is never refused, but it counts towards the server's quota, since it outlasts its game.
    const bytes = (): number => bytesOf(history);
    await this.#holdings.commit({ guild, id: campaign.id, kind: 'campaign', owner: NOBODY, bytes }, []);
  }

  /** Everybody's units that have fought by the game's rules in its campaign. */
  async veterans(guild: string, loaded: Loaded): Promise<Veteran[]> {
    const campaign = await this.open(guild, loaded);
    return campaign ? veteransIn(await this.history(campaign), loaded.rules.name) : [];
  }

  /** Whether anything that the game drew in secret is still in play in its campaign. */
  async keepsSecretsOf(open: OpenGame): Promise<boolean> {
    const { head, game, rules } = open;
    const campaign = await this.open(head.guild, open);
    if (!campaign) return false;
    const battle = (await this.history(campaign)).find((one) => one.game === head.id);
    // A game that does not count hands nothing on, but what it was brought is as secret as ever.
    const brought = (!battle || battle.struck) && game.veterans.some(({ unit }) => unit !== null);
    const carried = brought || battle?.veterans.some(({ lost }) => !lost);
    return head.owesCampaign || Boolean(rules.records.veterans?.secret && carried);
  }

  /** A campaign that was only ever theirs goes with them. */
  async forget(guild: string, user: UserId): Promise<void> {
    const anonymous = (battle: Battle): Battle => ({
      ...battle,
      parts: battle.parts.map((part) => (part.user === user ? { ...part, user: null } : part)),
      veterans: battle.veterans.filter(({ owner }) => owner !== user),
    });
    for (const campaign of await this.list(guild)) {
      await this.#histories.update(campaign.id, (old) =>
        old.some((battle) => playersIn(battle).includes(user)) ? old.map(anonymous) : old,
      );
      if (campaign.founder === user && campaign.members.every((member) => member === user))
        await this.delete(guild, campaign);
      else if (campaign.members.includes(user))
        await this.#change(guild, campaign, ({ founder, members }) => ({
          founder: founder === user ? null : founder,
          members: members.filter((member) => member !== user),
        }));
    }
  }
}
