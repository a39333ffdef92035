import {
  type Call,
  type CommandGroup,
  command,
  gameCommand,
  inServer,
  openly,
  privately,
  type Suggester,
} from '../src/discord/command.ts';
import { flag, hidden, integer, required, text, user } from '../src/engine/contract/inputs.ts';
import type { Game } from '../src/engine/game.ts';
import { enterCampaign } from '../src/engine/lifecycle/starting.ts';
import * as powers from '../src/engine/people/powers/index.ts';
import { gameTitle } from '../src/engine/views/status.ts';
import { campaignTag, MOST_FOR_A_MEMBER } from '../src/games/campaigns/campaigns.ts';
import { admitButton } from '../src/games/campaigns/following.ts';
import type { Battle, Campaign } from '../src/games/campaigns/history.ts';
import { playersIn } from '../src/games/campaigns/history.ts';
import { battleLine, campaignReport } from '../src/games/campaigns/standings.ts';
import type { OpenGame } from '../src/games/storage/records.ts';
import { refuse } from '../src/report/refusal.ts';
import { MOST_IN_MENU } from '../src/report/report.ts';
import { channelMention, listed, plural, slash, userMention } from '../src/report/text.ts';

const name = required(text('Which campaign'));
const names: Suggester = async ({ call }) =>
  (await call.games.campaigns.list(inServer(call).guild)).map((campaign) => campaign.name);
const suggest = { name: names };

async function unfinished(call: Call, typed: string): Promise<Campaign> {
  const campaign = await call.games.campaigns.find(inServer(call).guild, typed);
  return campaign.finished ? refuse(`${campaign.name} has finished, and its standings are final.`) : campaign;
}

const found = command({
  path: 'campaign new',
  description: `Found a campaign in this server; a member can keep ${MOST_FOR_A_MEMBER}`,
  inputs: { name: required(text('What to call it')) },
  async run(input, call) {
    const founded = await call.games.campaigns.found(inServer(call), input.name);
    await call.games.members.names.keep(inServer(call).guild, call.user);
    return openly({
      headline: `New campaign: ${founded}`,
      next: `Make a game, and use ${slash('/campaign add')} before it starts. ${slash('/campaign admit')} lets a player in, and so does starting their game yourself.`,
    });
  },
});

const add = gameCommand({
  path: 'campaign add',
  description: 'Make this channel’s game count in a campaign, before it starts',
  inputs: { name },
  suggest,
  change: async (input, session, { open }, { games }) =>
    enterCampaign(session, await games.campaigns.find(open.head.guild, input.name)),
});

const join = command({
  path: 'campaign join',
  description: 'Ask to be admitted to a campaign',
  inputs: { name },
  suggest,
  async run(input, call) {
    const campaign = await unfinished(call, input.name);
    if (campaign.members.includes(call.user)) refuse(`You are already in ${campaign.name}.`);
    const request = {
      headline: `A player asks to join ${campaign.name}`,
      reasons: [`Its founder or a server manager can admit ${userMention(call.user)}.`],
      choices: [admitButton(campaign, call.user, 'Admit')],
    };
    return { everyone: { reports: [request], ping: campaign.founder ? [campaign.founder] : [] } };
  },
});

const admit = command({
  path: 'campaign admit',
  description: 'Let a player’s games count in a campaign',
  inputs: { name, player: required(user('Whom to admit')) },
  suggest,
  async run({ name, player }, call) {
    const campaign = await unfinished(call, name);
    powers.runCampaign(call, campaign, 'admit a player');
    if (campaign.members.includes(player)) refuse(`That player is already in ${campaign.name}.`);
    await call.games.campaigns.admit(inServer(call).guild, campaign, [player]);
    await call.games.members.names.keep(inServer(call).guild, player);
    return openly({
      headline: `${campaign.name} has a new player`,
      reasons: [`${userMention(call.user)} admits ${userMention(player)}, whose games count from now on.`],
    });
  },
});

function resultLabel({ title, at, parts }: Battle, number: number): string {
  const best = parts.filter(({ outcome }) => outcome !== 'lost');
  const day = new Date(at).toISOString().slice(0, 10);
  return `#${number} ${day}: ${listed([...new Set(best.map(({ seat }) => seat))])} ${best[0]?.outcome ?? 'nobody won'}, ${title}`;
}

const strike = command({
  path: 'campaign strike',
  description: 'Strike out a result, openly; it stays listed in the history',
  inputs: {
    name,
    result: integer('Its number in the history; leave it out for a menu', 1, 1_000_000),
    restore: flag('Let a struck result count again'),
    game: hidden(text('The game that was picked')),
  },
  suggest,
  async run({ name, result, restore = false, game }, call) {
    const { campaigns } = call.games;
    const campaign = await unfinished(call, name);
    powers.runCampaign(call, campaign, 'strike out a result or restore one');
    const history = await campaigns.history(campaign);
    const verb = restore ? 'restore' : 'strike out';
    if (result === undefined && game === undefined) {
      const choices = history.flatMap((battle, index) => {
        const input = { name: campaignTag(campaign), game: battle.game, restore };
        const choice = { label: resultLabel(battle, index + 1), menu: 'Result', command: 'campaign strike', input };
        return Boolean(battle.struck) === restore ? [choice] : [];
      });
      if (choices.length === 0) refuse(`${campaign.name} has no result to ${verb}.`);
      return privately({ headline: `Which result do you ${verb}?`, choices: choices.slice(-MOST_IN_MENU).reverse() });
    }
    const battle =
      history.find((one, index) => (game === undefined ? index + 1 === result : one.game === game)) ??
      refuse(`${campaign.name} has no such result. ${slash('/campaign show')} lists them.`);
    if (Boolean(battle.struck) !== restore)
      refuse(`That result ${restore ? 'already counts' : 'is already struck out'}.`);
    await campaigns.strike(campaign, battle.game, !restore);
    const announcement = {
      headline: `A result in ${campaign.name} is ${restore ? 'restored' : 'struck out'}`,
      reasons: [
        battleLine({ ...battle, struck: false }),
        `By order of ${userMention(call.user)}, its points and what it did to veterans ${restore ? 'count again' : 'no longer count'}.`,
      ],
    };
    return { everyone: { reports: [announcement], ping: playersIn(battle) } };
  },
});

const show = command({
  path: 'campaign show',
  description: 'Standings, veterans and history',
  inputs: { name, page: hidden(integer('Of the history', 1, 10_000)) },
  suggest,
  async run(input, call) {
    const { campaigns } = call.games;
    const campaign = await campaigns.find(inServer(call).guild, input.name);
    return openly(campaignReport(campaign, await campaigns.history(campaign), input.page ?? 1));
  },
});

const list = command({
  path: 'campaign list',
  description: 'This server’s campaigns',
  inputs: {},
  async run(_input, call) {
    const all = await call.games.campaigns.list(inServer(call).guild);
    return privately({
      headline: `This server has ${plural(all.length, 'campaign')}`,
      reasons: all.map((campaign) => `${campaign.name}${campaign.finished ? ' (finished)' : ''}`),
      next: `${slash('/campaign show')} gives one’s standings, and ${slash('/campaign new')} founds another.`,
    });
  },
});

async function runningGames(call: Call, campaign: Campaign): Promise<OpenGame[]> {
  const { gameStore } = call.games;
  const ids = await gameStore.index.games(inServer(call).guild);
  const all = await Promise.all(ids.map((id) => gameStore.queue(id, async (open) => open ?? [])));
  return all.flat().filter(({ head, game }) => game.campaign?.id === campaign.id && !game.ending && !head.gone);
}

const gamesOf = (running: readonly OpenGame[]): Game[] => running.map(({ game }) => game);

const uncounted = (running: readonly OpenGame[]): string[] =>
  running.map((open) => `${gameTitle(open)} in ${channelMention(open.head.channel)} plays on, and will not count.`);

const finish = command({
  path: 'campaign finish',
  description: 'Make a campaign’s standings final; games still running no longer count',
  inputs: { name, confirm: hidden(flag('Already asked')) },
  suggest,
  async run(input, call) {
    const { campaigns } = call.games;
    const { guild } = inServer(call);
    const campaign = await campaigns.find(guild, input.name);
    const running = await runningGames(call, campaign);
    powers.closeCampaign(call, campaign, gamesOf(running), 'finish it');
    if (!input.confirm) {
      const confirmed = { name: campaignTag(campaign), confirm: true };
      return privately({
        headline: `Finish ${campaign.name}?`,
        reasons: ['Its standings become final.', ...uncounted(running)],
        choices: [{ label: 'Finish the campaign', style: 'danger', command: 'campaign finish', input: confirmed }],
      });
    }
    await campaigns.finish(guild, campaign);
    return openly(campaignReport({ ...campaign, finished: true }, await campaigns.history(campaign), 1));
  },
});

const remove = command({
  path: 'campaign delete',
  description: 'Delete a campaign with its history and veterans; it asks first',
  inputs: { name, confirm: hidden(flag('Already asked')) },
  suggest,
  async run(input, call) {
    const { campaigns } = call.games;
    const { guild } = inServer(call);
    const campaign = await campaigns.find(guild, input.name);
    const history = await campaigns.history(campaign);
    powers.deleteCampaign(call, campaign, gamesOf(await runningGames(call, campaign)), history.flatMap(playersIn));
    const playOn = 'Its running games play on, and count in no campaign.';
    if (!input.confirm) {
      const confirmed = { name: campaignTag(campaign), confirm: true };
      return privately({
        headline: `Delete ${campaign.name}?`,
        reasons: [
          `Its standings, its veterans and its history of ${plural(history.length, 'game')} go for good.`,
          playOn,
        ],
        choices: [{ label: 'Delete the campaign', style: 'danger', command: 'campaign delete', input: confirmed }],
      });
    }
    await campaigns.delete(guild, campaign);
    return openly({ headline: `${campaign.name} is deleted`, reasons: [`By ${userMention(call.user)}. ${playOn}`] });
  },
});

export const campaignGroup: CommandGroup = {
  name: 'campaign',
  description: 'Linked games, with standings and veterans',
  commands: [found, add, join, admit, show, list, strike, finish, remove],
};
