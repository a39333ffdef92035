import { type CommandGroup, command, gameCommand } from '../../src/discord/command.ts';
import { addChart } from '../../src/engine/charts/in-play.ts';
import { text } from '../../src/engine/contract/inputs.ts';
import { bringIn, NAMING, SHEET_FILE } from '../library/importing.ts';
import { exported, inLibrary, suggesting } from '../library/sources.ts';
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

const use = gameCommand({
  path: 'chart use',
  description: 'Copy a chart from the library into this game, or update the copy',
  inputs: { chart },
  suggest: { chart: suggesting((call) => inLibrary(call, 'chart')) },
  change: async (input, session, _context, call) =>
    addChart(session, await findChart(await inLibrary(call, 'chart'), input.chart)),
});

const exportChart = command({
  path: 'chart export',
  description: 'Download a chart as CSV',
  heavy: true,
  inputs: { chart },
  suggest: { chart: suggesting(chartsHere) },
  run: async (input, call) => exported(await chartsHere(call), input.chart, 'chart'),
});

export const chartGroup: CommandGroup = {
  name: 'chart',
  description: 'Your own charts: a roll, and what each total means',
  commands: [roll, show, importChart, use, exportChart],
};
