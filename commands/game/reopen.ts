import { type Call, type Command, gameCommand, inServer } from '../../src/discord/command.ts';
import { text } from '../../src/engine/contract/inputs.ts';
import * as ending from '../../src/engine/lifecycle/ending.ts';
import { findNamed } from '../../src/engine/names.ts';
import { gameTitle } from '../../src/engine/views/status.ts';
import type { Work } from '../../src/games/calls.ts';
import { gameTag } from '../../src/games/calls.ts';
import { displacedGames } from '../../src/games/members/personal.ts';
import { refuse } from '../../src/report/refusal.ts';
import { MOST_IN_MENU } from '../../src/report/report.ts';
import { slash } from '../../src/report/text.ts';

const reopenWith =
  ({ games }: Call): Work =>
  (session, { snapshot }) =>
    ending.reopen(session, { snapshot, newKey: () => games.ports.entropy(16) });

async function displaced(call: Call): Promise<{ id: string; name: string }[]> {
  return (await displacedGames(call.games, inServer(call))).map((open) => ({
    id: open.head.id,
    name: `${gameTag(open.head.id)}: ${gameTitle(open)}, turn ${open.game.board.turn}`,
  }));
}

const here = gameCommand({
  path: 'game reopen',
  description: 'Carry on with the game that last ended here, or one of yours that lost its channel',
  even: 'ended',
  inputs: { game: text('A game of yours that lost its channel, to take up in this free one') },
  suggest: { game: async ({ call }) => (await displaced(call)).map(({ name }) => name) },
  change: (_input, session, context, call) => reopenWith(call)(session, context),
});

export const reopen: Command = {
  ...here,
  async run(call) {
    const caller = inServer(call);
    const typed = call.order.input.game;
    if (typed !== undefined) {
      const { id } = findNamed(await displaced(call), String(typed), 'game of yours without a channel');
      return call.games.takeUp(id, caller, (session, context) =>
        session.game.ending ? reopenWith(call)(session, context) : ending.rehouse(session),
      );
    }
    const latest = await call.games.latest(call.channel);
    const { games: theirs } = await call.games.members.read(caller.guild, call.user);
    const others = latest && theirs.includes(latest.head.id) ? [] : await displaced(call);
    if (others.length === 0 || (latest?.game.ending && call.manager)) return here.run(call);
    const free = !latest || latest.game.ending !== null;
    return refuse(
      `This channel has no ended game of yours. One that has lost its channel can be taken up ${free ? 'here' : `with ${slash('/game reopen')} in a free channel or thread`}.`,
      others
        .slice(0, free ? MOST_IN_MENU : 0)
        .map(({ name }) => ({ label: name, menu: 'Take up…', command: 'game reopen', input: { game: name } })),
    );
  },
};
