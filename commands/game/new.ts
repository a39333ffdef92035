import { type Call, command, inServer, privately } from '../../src/discord/command.ts';
import { flag, oneOf, required, text } from '../../src/engine/contract/inputs.ts';
import { TABLE_OPTIONS } from '../../src/engine/contract/options.ts';
import type { RuleSet } from '../../src/engine/contract/rule-set.ts';
import { refuseHastyDeadline } from '../../src/engine/lifecycle/option-changes.ts';
import { layOutSetUp } from '../../src/engine/lifecycle/set-ups.ts';
import { newGame } from '../../src/engine/lifecycle/starting.ts';
import { findNamed, sameName } from '../../src/engine/names.ts';
import type { Session } from '../../src/engine/session.ts';
import { gameTitle } from '../../src/engine/views/status.ts';
import { scenarioIn } from '../../src/formats/off-thread.ts';
import { isShipped, readShipped, shippedWith } from '../../src/formats/shipped.ts';
import type { Reply } from '../../src/games/calls.ts';
import { keepMapPicture } from '../../src/games/storage/pictures.ts';
import type { ScenarioRecord } from '../../src/games/storage/records.ts';
import { MOST_IN_MENU } from '../../src/report/report.ts';
import { SCENARIO_IMAGE } from '../../src/report/scene.ts';
import { quoted, slash } from '../../src/report/text.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { inTurns } from '../../src/threads/steps.ts';
import { inLibrary, type Source, usableBy } from '../library/sources.ts';

const rulesField = required(
  oneOf(
    'The rule set; free is for any other game',
    ruleSets.map(({ name }) => name),
  ),
);

export async function ownScenarios(call: Call, wanted: readonly RuleSet[]): Promise<Source<'scenario'>[]> {
  return (await inLibrary(call, 'scenario')).filter(({ rules }) => wanted.some(({ name }) => name === rules));
}

/** One of ours or the server's own, as the copy that the game keeps. */
export async function findScenario(call: Call, rules: RuleSet, typed: string): Promise<ScenarioRecord> {
  const { scenarios } = shippedWith(rules);
  const named = scenarios.find(({ name }) => name === typed);
  const all = named ? [named] : [...scenarios, ...(await ownScenarios(call, [rules]))];
  const titled = () =>
    all.find((each) => sameName(('scenario' in each ? each.scenario : each.item)?.title ?? '', typed));
  const found =
    all.find(({ name }) => sameName(name, typed)) ?? titled() ?? findNamed(all, typed, `${rules.name} scenario`);
  if ('scenario' in found) return { scenario: found.scenario, images: [] };
  const { text, image } = await found.content();
  return {
    scenario: await scenarioIn(text),
    images: image ? [{ key: SCENARIO_IMAGE, base64: image }] : [],
  };
}

export function makeGame(
  call: Call,
  rules: RuleSet,
  record: ScenarioRecord | undefined,
  { umpire = false, pace }: { umpire?: boolean; pace?: string },
  takeSeats?: (session: Session) => void,
): Promise<Reply> {
  const { decks } = shippedWith(rules);
  const [scenario, setUp] = rules.map ? [record?.scenario] : [undefined, record?.scenario];
  const newKey = (): string => call.games.ports.entropy(16);
  const game = newGame({ rules, scenario, decks, newKey, host: call.user, umpire });
  refuseHastyDeadline(game.options);
  if (scenario && !isShipped(scenario)) game.ownScenario = true;
  if (pace) game.options = { ...game.options, pace };
  return call.games.create(inServer(call), game, scenario && record, async (session, context) => {
    if (setUp) {
      const [picture] = (record?.images ?? []).map(({ base64 }) =>
        keepMapPicture(context, Buffer.from(base64, 'base64')),
      );
      await inTurns(layOutSetUp(session, setUp, picture));
    }
    session.tell('everyone', {
      headline: `New game: ${gameTitle(session)}`,
      reasons: [
        scenario?.summary ??
          (setUp && `From the set-up ${quoted(setUp.title)}, whose secrets the host may know. ${setUp.summary}`) ??
          `You move and measure on your own table, and the bot keeps the record. ${slash('/help')} lists the commands.`,
      ],
    });
    takeSeats?.(session);
  });
}

export const create = command({
  path: 'game new',
  description: 'Make a game in this channel',
  heavy: true,
  inputs: {
    rules: rulesField,
    scenario: text('Play this on the bot’s map; leave it out for your own table'),
    umpire: flag('You umpire: you see everything and hold no seat'),
    pace: TABLE_OPTIONS.pace.field,
  },
  suggest: {
    async scenario({ typed, call }) {
      const wanted = ruleSets.filter(({ name }) => (typed.rules ?? name) === name);
      const ours = await readShipped(wanted);
      const theirs = usableBy(call, await ownScenarios(call, wanted));
      return [
        ...theirs.map(({ name }) => name),
        ...ours.map(({ name, scenario }) => ({ name: scenario.title, value: name })),
      ];
    },
  },
  async run(input, call) {
    const rules = findNamed(ruleSets, input.rules, 'rule set');
    const record = input.scenario === undefined ? undefined : await findScenario(call, rules, input.scenario);
    return makeGame(call, rules, record, input);
  },
});

export const browse = command({
  path: 'game browse',
  description: 'The ways to play a rule set',
  hidden: true,
  inputs: { rules: rulesField },
  async run(input, call) {
    const rules = findNamed(ruleSets, input.rules, 'rule set');
    const scenarios = await readShipped([rules]);
    const theirs = call.guild === undefined ? [] : usableBy(call, await ownScenarios(call, [rules]));
    return privately({
      headline: rules.title,
      reasons: [rules.description],
      sections: scenarios.map(({ scenario }) => ({ title: scenario.title, lines: [scenario.summary] })),
      choices: [
        ...scenarios.map(({ name, scenario }) => ({
          label: scenario.title,
          command: 'game new',
          input: { ...input, scenario: name },
        })),
        { label: 'On our own table', command: 'game new', input },
        ...theirs.slice(0, MOST_IN_MENU).map(({ name }) => ({
          label: name,
          command: 'game new',
          input: { ...input, scenario: name },
          menu: 'This server’s own',
        })),
      ],
    });
  },
});
