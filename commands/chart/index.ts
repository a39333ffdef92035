import {
  type Call,
  type CommandGroup,
  command,
  gameCommand,
  inServer,
  openly,
  privately,
  runningGame,
} from '../../src/discord/command.ts';
import { chartOdds, type NamedChart, rollOnChart } from '../../src/engine/charts.ts';
import { addChart, chartsSeenBy, rollChartInGame } from '../../src/engine/charts-in-play.ts';
import { rollsCount } from '../../src/engine/free-rolls.ts';
import { type Game, viewerOf } from '../../src/engine/game.ts';
import { flag, integer, required, text } from '../../src/engine/inputs.ts';
import { findNamed } from '../../src/engine/names.ts';
import type { Reply } from '../../src/games/games.ts';
import { bringIn, NAMING, SHEET_FILE } from '../library/importing.ts';
import { exported, inLibrary, type Source, suggesting } from '../library/sources.ts';

const chart = required(text('Which chart'));
const modifier = integer('Added to the roll', -1000, 1000);

/** The game's own copies come first. */
async function sources(call: Call, game: Game | undefined): Promise<Source<'chart'>[]> {
  const kept = game ? chartsSeenBy(game, viewerOf(game, call.user)) : [];
  return [
    ...kept.map((each): Source<'chart'> => ({ ...each, content: () => ({ kind: 'chart', chart: each }) })),
    ...(await inLibrary(call, 'chart')),
  ];
}

const sourcesHere = async (call: Call): Promise<Source<'chart'>[]> => sources(call, (await runningGame(call))?.game);
const suggest = { chart: suggesting(sourcesHere) };

async function findChart(among: readonly Source<'chart'>[], typed: string): Promise<NamedChart> {
  const { name, secret, content } = findNamed(among, typed, 'chart');
  return { ...(await content()).chart, name, secret };
}

async function oddsReply(call: Call, input: { chart: string; modifier?: number }): Promise<Reply> {
  const found = await findChart(await sourcesHere(call), input.chart);
  const order = { command: 'chart roll', input: { chart: found.name, modifier: input.modifier } };
  const choices = [
    { ...order, label: 'Roll it' },
    { ...order, label: 'Roll in secret', input: { ...order.input, secret: true } },
  ];
  return privately({ ...chartOdds(found, input.modifier ?? 0), choices });
}

const roll = command({
  path: 'chart roll',
  description: 'Roll on a chart',
  inputs: {
    chart,
    modifier,
    secret: flag('Only you, and the umpire, see the chart and the roll'),
    odds: flag('Show the odds; roll nothing'),
  },
  discreet: ({ secret }) => secret === true,
  suggest,
  async run(input, call) {
    const { modifier = 0, secret = false } = input;
    if (input.odds) return oddsReply(call, input);
    const game = (await runningGame(call))?.game;
    if (game && rollsCount(game, call.user))
      return call.games.change(inServer(call), async (session) =>
        rollChartInGame(session, await findChart(await sources(call, session.game), input.chart), modifier, secret),
      );
    const found = await findChart(await sources(call, game), input.chart);
    return (secret ? privately : openly)(rollOnChart(found, modifier, call.games.ports.random));
  },
});

const show = command({
  path: 'chart show',
  description: 'Read a chart, with the odds of each row',
  inputs: { chart, modifier },
  suggest,
  run: (input, call) => oddsReply(call, input),
});

const importChart = command({
  path: 'chart import',
  description: 'Bring your own chart, typed or from a spreadsheet',
  inputs: {
    ...NAMING,
    roll: text('The dice, such as 2d6', { most: 60 }),
    rows: text('In place of a file: 1-2 Evades; 3 Rudder; 4+ Hit', { most: 6000 }),
    ...SHEET_FILE,
  },
  discreet: true,
  neededInForm: ['name', 'rows'],
  run: (input, call) => bringIn(call, 'chart', { ...input, typed: { option: 'rows', text: input.rows } }),
});

const use = gameCommand({
  path: 'chart use',
  description: 'Copy a chart from the library into this game, or update the copy',
  inputs: { chart },
  suggest: { chart: suggesting((call) => inLibrary(call, 'chart')) },
  change: async (input, session, _desk, call) =>
    addChart(session, await findChart(await inLibrary(call, 'chart'), input.chart)),
});

const exportChart = command({
  path: 'chart export',
  description: 'Download a chart as CSV',
  inputs: { chart },
  suggest,
  run: async (input, call) => exported(await sourcesHere(call), input.chart, 'chart'),
});

export const chartGroup: CommandGroup = {
  name: 'chart',
  description: 'Your own charts: a roll, and what each total means',
  commands: [roll, show, importChart, use, exportChart],
};
