import type { z } from 'zod';
import { readValue } from '../../engine/contract/inputs.ts';
import { type OptionValues, TABLE_OPTIONS } from '../../engine/contract/options.ts';
import type { RuleSet } from '../../engine/contract/rule-set.ts';
import type { Scenario } from '../../engine/contract/scenario.ts';
import { findBy, findNamed } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { cleanText, clip, listed, plural, slash } from '../../report/text.ts';
import { readYaml, type Yaml } from '../grid/yaml.ts';
import { checkSize, MOST_SCENARIO_BYTES } from '../limits.ts';
import { at, decode, type NamedFile } from '../upload.ts';
import { parseMending } from './mending.ts';

const MOST_PROBLEMS = 12;
const WANTED = new Map([
  ['string', 'This must be text. Put quotes round it'],
  ['number', 'This must be a number, such as 6 or 4.5'],
  ['int', 'This must be a whole number'],
  ['boolean', 'This must be yes or no'],
  ['array', 'This must be a list, with a dash before each item'],
  ['object', 'This must be a group of settings, each a name, a colon and a value'],
]);

const COUNTED = new Map([
  ['string', ' characters'],
  ['array', ' in the list'],
]);

export function scenarioText({ bytes }: NamedFile): string {
  checkSize('The scenario', bytes.length, MOST_SCENARIO_BYTES);
  return decode(bytes, 'Save it as UTF-8, and send it again.');
}

function problemLine({ lineOf }: Yaml, issue: z.core.$ZodIssue): string {
  const { path } = issue;
  const where = path.map((step) => (typeof step === 'number' ? `#${step + 1}` : String(step))).join(' › ');
  return clip(cleanText(`Line ${lineOf(path)}${where && `, ${where}`}: ${issue.message.replace(/\.$/, '')}.`), 300);
}

function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys')
    return 'A scenario has no such setting here. Check its spelling and indentation';
  if (issue.input === undefined || issue.input === null) return 'This is missing';
  if (issue.code === 'invalid_value') return `This must be ${listed(issue.values.map(String), 'or')}`;
  if (issue.code === 'too_big') return `The most allowed is ${issue.maximum}${COUNTED.get(issue.origin) ?? ''}`;
  if (issue.code === 'too_small') return `The least allowed is ${issue.minimum}${COUNTED.get(issue.origin) ?? ''}`;
  return issue.code === 'invalid_type' ? WANTED.get(issue.expected) : undefined;
}

function checkedOptions(rules: RuleSet, given: OptionValues, { lineOf }: Yaml): OptionValues {
  const offered = Object.entries(rules.options);
  const pairs = Object.entries(given).map(([typed, value]) =>
    at(`Line ${lineOf(['options', typed])}`, () => {
      const [name, { field }] = findBy(offered, cleanText(typed), `${rules.name} option`, ([key]) => key);
      if (name in TABLE_OPTIONS)
        refuse(`${name} is for the players to choose, with ${slash('/game options')}. Take it out.`);
      return [name, readValue(name, field, value)];
    }),
  );
  return Object.fromEntries(pairs);
}

/** Reads a scenario for whichever of `ruleSets` it names. */
export function readScenario(text: string, ruleSets: readonly RuleSet[]): { rules: RuleSet; scenario: Scenario } {
  const yaml = readYaml(text);
  const { data } = yaml;
  const playable = ruleSets.flatMap((rules) => {
    const schema = (rules.map ?? rules.ownMap)?.schema;
    return schema ? { name: rules.name, rules, schema } : [];
  });
  if (typeof data !== 'object' || data === null || !('rules' in data) || typeof data.rules !== 'string') {
    const names = playable.map(({ name }) => name);
    refuse(
      `A scenario needs a line such as “rules: ${names[0]}” (${listed(names, 'or')}). ${slash('/scenario export')} gives one to start from.`,
    );
  }
  const typed = cleanText(data.rules);
  const { rules, schema } = at(`Line ${yaml.lineOf(['rules'])}`, () => findNamed(playable, typed, 'rule set'));
  const parsed = parseMending(schema, { ...data, rules: rules.name }, yaml, plainly);
  if (!parsed.data || parsed.issues.length > 0) {
    const issues = parsed.issues.toSorted((one, other) => yaml.lineOf(one.path) - yaml.lineOf(other.path));
    const more = issues.length > MOST_PROBLEMS ? [`And ${plural(issues.length - MOST_PROBLEMS, 'more problem')}.`] : [];
    refuse([...issues.slice(0, MOST_PROBLEMS).map((issue) => problemLine(yaml, issue)), ...more].join('\n'));
  }
  const { options } = parsed.data;
  return { rules, scenario: { ...parsed.data, ...(options && { options: checkedOptions(rules, options, yaml) }) } };
}
