import {
  type CommandGroup,
  command,
  gameCommand,
  inServer,
  openly,
  privately,
  type Suggester,
} from '../src/discord/command.ts';
import { hidden, integer, required, text } from '../src/engine/inputs.ts';
import { enterCampaign } from '../src/engine/lifecycle.ts';
import { campaignReport } from '../src/games/standings.ts';
import { refuse } from '../src/report/refusal.ts';
import { code, plural } from '../src/report/text.ts';

const name = required(text('Which campaign'));
const names: Suggester = async ({ call }) =>
  (await call.games.campaigns.list(inServer(call).guild)).map((campaign) => campaign.name);
const suggest = { name: names };

const found = command({
  path: 'campaign new',
  description: 'Found a campaign in this server',
  inputs: { name: required(text('What to call it')) },
  async run(input, call) {
    const founded = await call.games.campaigns.found(inServer(call).guild, call.id, input.name, call.user);
    return openly({
      headline: `New campaign: ${founded}`,
      next: `Make a game, and use ${code('/campaign add')} before it starts.`,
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
      next: `${code('/campaign show')} gives one’s standings, and ${code('/campaign new')} founds another.`,
    });
  },
});

const finish = command({
  path: 'campaign finish',
  description: 'Close a campaign to new games; its history is kept',
  inputs: { name },
  suggest,
  async run(input, call) {
    const { campaigns } = call.games;
    const { guild } = inServer(call);
    const campaign = await campaigns.find(guild, input.name);
    if (campaign.founder !== call.user && !call.manager)
      refuse('Only its founder or a server manager can finish a campaign.');
    await campaigns.finish(guild, campaign);
    return openly(campaignReport({ ...campaign, finished: true }, await campaigns.history(campaign), 1));
  },
});

export const campaignGroup: CommandGroup = {
  name: 'campaign',
  description: 'Linked games, with standings and veterans',
  commands: [found, add, show, list, finish],
};
