import { command, inServer, privately } from '../../src/discord/command.ts';
import { flag, hidden, text, user } from '../../src/engine/contract/inputs.ts';
import { gameTitle } from '../../src/engine/views/status.ts';
import { isFinished } from '../../src/games/storage/stored-games.ts';
import { deleteGames, finishedGames } from '../../src/games/upkeep/deleting.ts';
import { refuse } from '../../src/report/refusal.ts';
import { plural, slash } from '../../src/report/text.ts';

export const deleteCommand = command({
  path: 'game delete',
  description: 'Managers: delete the finished game here; it asks first',
  inputs: {
    all: flag('Every finished game in this server'),
    member: user('Every finished game that they made, or added 1 MB to'),
    asked: hidden(text('What was asked about')),
  },
  async run({ all, member, asked }, call) {
    const { guild, channel } = inServer(call);
    const { games } = call;
    if (!call.manager) refuse('Only a server manager can delete a game.');
    const here =
      all || member ? undefined : ((await games.latest(channel)) ?? refuse('There is no game in this channel.'));
    if (here && !isFinished(here.head)) refuse(`This game has not finished. End it with ${slash('/game end')} first.`);
    const ids = here ? [here.head.id] : await finishedGames(games, guild, member);
    if (ids.length === 0) refuse(`This server has no finished games${member ? ' of theirs' : ''}.`);
    // An old button must not take a game that has finished since.
    const these = `n${ids.reduce((sum, id) => sum + BigInt(id), 0n).toString(36)}`;
    if (asked !== these)
      return privately({
        headline: `Delete ${here ? gameTitle(here) : plural(ids.length, 'finished game')}?`,
        reasons: ['Logs, dice and pictures go for good, with no reopening or export. Campaigns keep their results.'],
        choices: [
          { label: 'Delete for good', style: 'danger', command: 'game delete', input: { all, member, asked: these } },
        ],
      });
    return privately({ headline: `Deleted ${plural(await deleteGames(games, guild, ids), 'game')}` });
  },
});
