import { type Call, type CommandGroup, command, gameCommand } from '../../src/discord/command.ts';
import { addChart, useChartAs } from '../../src/engine/charts/in-play.ts';
import { hidden, oneOf, text } from '../../src/engine/contract/inputs.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { bringIn, NAMING, SHEET_FILE } from '../library/importing.ts';
import { exported, inLibrary, type Source, shippedCharts, suggesting } from '../library/sources.ts';
import { chart, chartsHere, findChart } from './finding.ts';
import { roll, show } from './rolling.ts';

const importChart = command({
  path: 'chart import',
  description: 'Bring your own chart, typed or from a spreadsheet',
  heavy: true,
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

const ROLES = [...new Set(ruleSets.flatMap(({ charts }) => Object.keys(charts?.ours ?? {})))];

const toUse = async (call: Call): Promise<Source<'chart'>[]> => [
  ...(await inLibrary(call, 'chart')),
  ...shippedCharts(),
];
const toExport = async (call: Call): Promise<Source<'chart'>[]> => [...(await chartsHere(call)), ...shippedCharts()];

const use = gameCommand({
  path: 'chart use',
  description: 'Copy a chart from the library into this game, or put one in place of ours',
  inputs: {
    chart,
    as: oneOf('The chart of ours that it stands in for', ROLES),
    version: hidden(text('The chart that consent was asked for')),
  },
  suggest: { chart: suggesting(toUse) },
  async change(input, session, _context, call) {
    const found = await findChart(await toUse({ ...call, user: session.user }), input.chart);
    if (input.as) useChartAs(session, found, input.as, input.version);
    else addChart(session, found);
  },
});

const exportChart = command({
  path: 'chart export',
  description: 'Download a chart as CSV: the game’s, the library’s or ours',
  heavy: true,
  inputs: { chart },
  suggest: { chart: suggesting(toExport) },
  run: async (input, call) => exported(await toExport(call), input.chart, 'chart'),
});

export const chartGroup: CommandGroup = {
  name: 'chart',
  description: 'Your own charts: a roll, and what each total means',
  commands: [roll, show, importChart, use, exportChart],
};
