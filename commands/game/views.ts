import { command, inServer, privately, type Suggester, viewCommand } from '../../src/discord/command.ts';
import { flag, hidden, integer, required, text } from '../../src/engine/contract/inputs.ts';
import { tableOf } from '../../src/engine/loaded.ts';
import { gameTitle, mapOf, statusReport, turnReport, waitingReport } from '../../src/engine/views/status.ts';
import { withFirstPreview } from '../../src/engine/views/suggestion.ts';
import { refuseEarlierGame } from '../../src/games/calls.ts';
import { gameList } from '../../src/games/members/personal.ts';
import { recapReports } from '../../src/games/recap.ts';
import { detailsReport, logReport } from '../../src/games/storage/log.ts';
import type { OpenGame } from '../../src/games/storage/records.ts';
import { refuse } from '../../src/report/refusal.ts';

function refuseNoMap({ scenario }: OpenGame): never {
  refuse(
    scenario
      ? 'The map is laid out when the game starts.'
      : 'This game is on your own table, so the bot has no map of it.',
  );
}

export const status = viewCommand({
  path: 'game status',
  description: 'Show everybody the seats, units and decks',
  inputs: {},
  audience: 'everyone',
  show: (_input, open) => [statusReport(open), waitingReport(open) ?? []].flat(),
});

export const turn = viewCommand({
  path: 'game turn',
  description: 'See what the game wants from you, with the good moves',
  inputs: { prompt: hidden(text('Which of your decisions')) },
  audience: 'caller',
  show({ prompt }, open, viewer, { button, user, games }) {
    const decision = turnReport(open, viewer, prompt);
    const context = { rules: open.rules, loaded: open, user, random: games.ports.random };
    return [button && prompt === undefined ? withFirstPreview(decision, context) : decision];
  },
});

export const map = viewCommand({
  path: 'game map',
  description: 'Draw the map as you may see it',
  heavy: true,
  inputs: { whole: flag('All of it, not just the action') },
  audience: 'caller',
  show: ({ whole = false }, open, viewer) => [
    {
      headline: `${gameTitle(open)}, turn ${open.game.board.turn}`,
      scene: mapOf(open, viewer, whole) ?? refuseNoMap(open),
      choices: [{ label: whole ? 'Close up' : 'Whole map', command: 'game map', input: { whole: !whole } }],
    },
  ],
});

const things: Suggester = ({ open, table }) =>
  table?.scenario && table.view.units.length > 0
    ? [...table.view.units.map(({ name }) => name), ...(open?.rules.map?.places(table) ?? [])]
    : [];

export const measure = viewCommand({
  path: 'game measure',
  description: 'Distance, bearing and sight between two things on the map',
  inputs: { from: required(text('A unit, a place or a grid reference')), to: required(text('Another')) },
  suggest: { from: things, to: things },
  audience: 'caller',
  show({ from, to }, open, viewer) {
    if (!open.scenario || !open.rules.map || open.game.board.state.units.length === 0) refuseNoMap(open);
    return [open.rules.map.measure(tableOf(open, viewer), from, to)];
  },
});

export const log = viewCommand({
  path: 'game log',
  description: 'Read what has happened, as you may know it',
  inputs: { page: integer('1 is the latest', 1, 10_000) },
  audience: 'caller',
  show: async ({ page = 1 }, { head }, viewer, { games }) => [await logReport(games.ports.store, head, viewer, page)],
});

export const details = viewCommand({
  path: 'game details',
  description: 'The rolls and reasons behind a message',
  hidden: true,
  inputs: { from: required(integer('The first step', 1, 1e9)), to: required(integer('The last', 1, 1e9)) },
  audience: 'caller',
  async show(steps, open, viewer, { games, button }) {
    refuseEarlierGame(open, button);
    return [await detailsReport(games.ports.store, open.head, viewer, steps)];
  },
});

export const recap = viewCommand({
  path: 'game recap',
  description: 'What has happened since you last acted',
  inputs: {},
  audience: 'caller',
  show: (_input, open, viewer, { games }) => recapReports(games.ports.store, open, viewer),
});

export const list = command({
  path: 'game list',
  description: 'Your games in this server, and which wait on you',
  inputs: {},
  run: async (_input, call) => privately(await gameList(call.games, inServer(call))),
});
