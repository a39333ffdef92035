import Papa from 'papaparse';
import { parse } from 'yaml';
import type { CardStack } from '../engine/decks.ts';
import type { RuleSet } from '../engine/rule-set.ts';
import type { Scenario } from '../engine/scenario.ts';
import { packageFiles } from './package-files.ts';

export interface Shipped {
  scenarios: { name: string; scenario: Scenario }[];
  decks: { role: string; cards: CardStack[] }[];
}

const loaded = new Map<RuleSet, Shipped>();

function readDeck(text: string): CardStack[] {
  const { data } = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
  return data.map(({ name = '', count, text, effect }) => ({
    name,
    count: Number(count),
    ...(text && { text }),
    ...(effect && { effect }),
  }));
}

function load({ name: rules, map, decks }: RuleSet): Shipped {
  const folder = `scenarios/${rules}`;
  return {
    scenarios: map
      ? packageFiles(folder, '.yaml').map(({ name, text }) => ({ name, scenario: map.schema.parse(parse(text)) }))
      : [],
    decks: (decks ? packageFiles(folder, '.csv') : [])
      .filter(({ name }) => decks?.roles.includes(name))
      .map(({ name, text }) => ({ role: name, cards: readDeck(text) })),
  };
}

/** The scenarios and decks that come with a rule set. They are read when first wanted. */
export function shippedWith(rules: RuleSet): Shipped {
  const shipped = loaded.get(rules) ?? load(rules);
  loaded.set(rules, shipped);
  return shipped;
}
