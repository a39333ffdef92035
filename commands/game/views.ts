import { command, inServer, privately, type Suggester, viewCommand } from '../../src/discord/command.ts';
import { flag, hidden, integer, required, seatName, text } from '../../src/engine/contract/inputs.ts';
import type { Framing } from '../../src/engine/contract/own-map.ts';
import { ONLOOKER, seatViewer, type Viewer } from '../../src/engine/facts.ts';
import { hasOwnMap, tableOf } from '../../src/engine/loaded.ts';
import { actingSeat } from '../../src/engine/units.ts';
import { gameTitle, mapOf, statusReport, turnReport, waitingSummary } from '../../src/engine/views/status.ts';
import { withFirstPreview } from '../../src/engine/views/suggestion.ts';
import { isDeployed } from '../../src/engine/views/suggestions.ts';
import { refuseEarlierGame } from '../../src/games/calls.ts';
import { gameList } from '../../src/games/members/personal.ts';
import { recapReports } from '../../src/games/recap.ts';
import { detailsReport, logReport } from '../../src/games/storage/log.ts';
import type { OpenGame } from '../../src/games/storage/records.ts';
import { refuse } from '../../src/report/refusal.ts';
import type { Scene } from '../../src/report/scene.ts';
import { optionName, slash } from '../../src/report/text.ts';

function refuseNoMap({ scenario, rules }: OpenGame): never {
  if (rules.ownMap) refuse(`This game has no map yet. Make one with ${slash('/map new')}.`);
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
  show: (_input, open) => {
    const waiting = waitingSummary(open);
    const scene = waiting?.scene || !hasOwnMap(open) ? undefined : mapOf(open, ONLOOKER);
    return [{ ...statusReport(open), scene }, waiting ?? []].flat();
  },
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

const things: Suggester = ({ open, table }) => {
  const rules = open && (hasOwnMap(open) ? open.rules.ownMap : isDeployed(open) ? open.rules.map : undefined);
  return table && rules ? [...table.view.units.map(({ name }) => name), ...rules.places(table)] : [];
};

function sceneOf(open: OpenGame, viewer: Viewer, { whole, around }: Framing): Scene {
  const scene =
    around !== undefined && hasOwnMap(open)
      ? open.rules.ownMap?.scene(tableOf(open, viewer), { around })
      : mapOf(open, viewer, whole);
  if (around !== undefined && open.scenario)
    refuse(`The bot’s table follows the action by itself. Leave out ${optionName('around')}.`);
  return scene ?? refuseNoMap(open);
}

export const map = viewCommand({
  path: 'game map',
  description: 'Draw the map as you may see it',
  heavy: true,
  inputs: {
    whole: flag('All of it, not just the action'),
    around: text('Zoom to a unit, a place, or a region: 0101 to 0808'),
    seat: seatName('For the umpire: as this seat sees it'),
  },
  suggest: { around: things },
  audience: 'caller',
  show({ whole = false, around, seat: typed }, open, viewer) {
    const seat = typed === undefined ? undefined : actingSeat(tableOf(open, viewer), typed);
    const wide = whole && around === undefined;
    const seats = viewer.umpire && hasOwnMap(open) ? [undefined, ...open.game.seats.map(({ name }) => name)] : [];
    const others = seats.filter((each) => each !== seat);
    return [
      {
        headline: `${gameTitle(open)}, turn ${open.game.board.turn}${seat ? `, as ${seat} sees it` : ''}`,
        scene: sceneOf(open, seat ? seatViewer(seat) : viewer, { whole, around }),
        choices: [
          { label: wide ? 'Close up' : 'Whole map', command: 'game map', input: { whole: !wide, seat } },
          ...others.map((each) => ({
            label: each ? `As ${each} sees it` : 'The true map',
            command: 'game map',
            input: { whole, seat: each },
          })),
        ],
      },
    ];
  },
});

export const measure = viewCommand({
  path: 'game measure',
  description: 'Distance, bearing and sight between two things on the map',
  inputs: { from: required(text('A unit, a place or a grid reference')), to: required(text('Another')) },
  suggest: { from: things, to: things },
  audience: 'caller',
  show({ from, to }, open, viewer) {
    if (open.rules.ownMap && hasOwnMap(open)) return [open.rules.ownMap.measure(tableOf(open, viewer), from, to)];
    if (!open.scenario || !open.rules.map || open.game.board.state.units.length === 0) refuseNoMap(open);
    return [open.rules.map.measure(tableOf(open, viewer), from, to)];
  },
});

export const log = viewCommand({
  path: 'game log',
  description: 'Read what has happened, as you may know it',
  inputs: { page: integer('1 is the latest', 1, 10_000) },
  audience: 'caller',
  show: async ({ page = 1 }, open, viewer, { games }) => [await logReport(games.ports.store, open, viewer, page)],
});

export const details = viewCommand({
  path: 'game details',
  description: 'The rolls and reasons behind a message',
  hidden: true,
  inputs: { from: required(integer('The first step', 1, 1e9)), to: required(integer('The last', 1, 1e9)) },
  audience: 'caller',
  async show(steps, open, viewer, { games, button }) {
    refuseEarlierGame(open, button);
    return [await detailsReport(games.ports.store, open, viewer, steps)];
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
