import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CardStack } from '../engine/cards/decks.ts';
import type { RuleSet } from '../engine/contract/rule-set.ts';
import type { Scenario } from '../engine/contract/scenario.ts';
import { readDeck } from './decks/deck.ts';
import { gridOfText } from './grid/text.ts';
import { packageFiles } from './package-files.ts';
import { readRoster } from './rosters/roster.ts';
import type { RosterRow } from './rosters/rows.ts';
import { readScenario } from './scenarios/scenario.ts';
import { at, tidyLines } from './upload.ts';

export interface Shipped {
  /** `text` is the file, comments and all. */
  scenarios: { name: string; scenario: Scenario; text: string }[];
  decks: { role: string; cards: CardStack[] }[];
  roster: RosterRow[];
}

const loaded = new Map<RuleSet, Shipped>();
const ours = new WeakSet<Scenario>();

export const isShipped = (scenario: Scenario): boolean => ours.has(scenario);

function once<Result>(work: () => Result): () => Result {
  let result: Result | undefined;
  return () => {
    result ??= work();
    return result;
  };
}

function scenarioFiles({ map }: RuleSet, folder: string): { name: string; text: string }[] {
  if (map?.scenarios) return Object.entries(map.scenarios).map(([name, text]) => ({ name, text }));
  return map ? packageFiles(folder, '.yaml') : [];
}

/** They go through the same readers as uploads. */
function load(rules: RuleSet): Shipped {
  const folder = `scenarios/${rules.name}`;
  const sheets = (wanted: readonly string[]): { name: string; text: string }[] =>
    wanted.length > 0 ? packageFiles(folder, '.csv').filter(({ name }) => wanted.includes(name)) : [];
  const scenarios = once(() =>
    scenarioFiles(rules, folder).map(({ name, text }) => {
      const scenario = once(() => at(`${folder}/${name}.yaml`, () => readScenario(tidyLines(text), [rules]).scenario));
      return {
        name,
        text,
        get scenario() {
          ours.add(scenario());
          return scenario();
        },
      };
    }),
  );
  const roster = once(() =>
    sheets(rules.records.roster ? ['roster'] : []).flatMap(
      ({ text }) => readRoster(gridOfText(text), {}, rules).content,
    ),
  );
  return {
    decks: sheets(rules.decks?.roles ?? []).map(({ name, text }) => ({
      role: name,
      cards: readDeck(gridOfText(text), {}, [rules]).content,
    })),
    get scenarios() {
      return scenarios();
    },
    get roster() {
      return roster();
    },
  };
}

/** The scenarios, decks and sample roster that come with a rule set. They are read when first wanted. */
export function shippedWith(rules: RuleSet): Shipped {
  const shipped = loaded.get(rules) ?? load(rules);
  loaded.set(rules, shipped);
  return shipped;
}

/** The scenarios of these rule sets, read one at a time so that others are let in between. */
export async function readShipped(wanted: readonly RuleSet[]): Promise<Shipped['scenarios']> {
  const read: Shipped['scenarios'] = [];
  for (const { name, scenario, text } of wanted.flatMap((rules) => shippedWith(rules).scenarios)) {
    read.push({ name, scenario, text });
    await nextTurn();
  }
  return read;
}
