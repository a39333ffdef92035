import { command, inServer, privately } from '../../src/discord/command.ts';
import { flag, oneOf, required, text } from '../../src/engine/inputs.ts';
import { newGame } from '../../src/engine/lifecycle.ts';
import { findNamed } from '../../src/engine/names.ts';
import { gameTitle } from '../../src/engine/status.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { code, strong } from '../../src/report/text.ts';
import { ruleSets } from '../rule-sets.ts';

const rulesField = required(
  oneOf(
    'The rule set; free is for any other game',
    ruleSets.map(({ name }) => name),
  ),
);

export const create = command({
  path: 'game new',
  description: 'Make a game in this channel',
  inputs: {
    rules: rulesField,
    scenario: text('Play this on the bot’s map; leave it out for your own table'),
    umpire: flag('You umpire: you see everything and hold no seat'),
  },
  suggest: {
    scenario: ({ typed }) =>
      ruleSets
        .filter(({ name }) => (typed.rules ?? name) === name)
        .flatMap((rules) =>
          shippedWith(rules).scenarios.map(({ name, scenario }) => ({ name: scenario.title, value: name })),
        ),
  },
  run(input, call) {
    const rules = findNamed(ruleSets, input.rules, 'rule set');
    const { scenarios, decks } = shippedWith(rules);
    const scenario =
      input.scenario === undefined
        ? undefined
        : findNamed(scenarios, input.scenario, `${rules.name} scenario`).scenario;
    const newKey = (): string => call.games.ports.entropy(32);
    const game = newGame({ rules, scenario, decks, newKey, host: call.user, umpire: input.umpire ?? false });
    return call.games.create(inServer(call), game, scenario && { scenario, images: [] }, (session) =>
      session.tell('everyone', {
        headline: `New game: ${gameTitle(session)}`,
        reasons: [
          scenario?.summary ??
            `You move and measure on your own table, and the bot keeps the record. ${code('/help')} lists the commands.`,
        ],
      }),
    );
  },
});

export const browse = command({
  path: 'game browse',
  description: 'The ways to play a rule set',
  hidden: true,
  inputs: { rules: rulesField },
  run(input) {
    const rules = findNamed(ruleSets, input.rules, 'rule set');
    const { scenarios } = shippedWith(rules);
    return privately({
      headline: rules.title,
      reasons: [
        rules.description,
        ...scenarios.map(({ scenario }) => `${strong(scenario.title)}: ${scenario.summary}`),
      ],
      choices: [
        ...scenarios.map(({ name, scenario }) => ({
          label: scenario.title,
          command: 'game new',
          input: { ...input, scenario: name },
        })),
        { label: 'On our own table', command: 'game new', input },
      ],
    });
  },
});
