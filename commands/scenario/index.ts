import { type Call, type CommandGroup, command } from '../../src/discord/command.ts';
import { file, required, text } from '../../src/engine/contract/inputs.ts';
import { bringIn, NAMING } from '../library/importing.ts';
import { exported, inLibrary, type Source, shippedScenarios, suggesting } from '../library/sources.ts';

const sources = async (call: Call): Promise<Source<'scenario'>[]> => [
  ...(await inLibrary(call, 'scenario')),
  ...shippedScenarios(),
];

const importScenario = command({
  path: 'scenario import',
  description: 'Bring your own scenario',
  heavy: true,
  inputs: {
    file: required(file('The scenario, in YAML')),
    image: file('A map to lie under the grid: PNG, JPEG or WebP'),
    ...NAMING,
  },
  discreet: true,
  run: (input, call) => bringIn(call, 'scenario', input),
});

const exportScenario = command({
  path: 'scenario export',
  description: 'Download a scenario, the library’s or ours, to start from',
  heavy: true,
  inputs: { scenario: required(text('Which scenario')) },
  suggest: { scenario: suggesting(sources) },
  run: async (input, call) => exported(await sources(call), input.scenario, 'scenario'),
});

export const scenarioGroup: CommandGroup = {
  name: 'scenario',
  description: 'Your own scenarios for the bot’s table',
  commands: [importScenario, exportScenario],
};
