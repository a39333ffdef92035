import type { z } from 'zod';
import { folded } from '../../engine/names.ts';
import type { Value } from '../../report/report.ts';
import type { Yaml } from '../grid/yaml.ts';

const MOST_MENDED = 5000;
/** Each round can uncover the next: a setting is renamed, and then its value is read. */
const ROUNDS = 4;

/** Our words for settings and values, and what else people call them. */
const SYNONYMS: Readonly<Record<string, string>> = {
  title: 'name',
  summary: 'description briefing',
  seat: 'side player',
  kind: 'type',
  at: 'position',
  heading: 'facing',
  depth: 'height',
  wood: 'forest trees copse',
  town: 'village building',
  ruins: 'ruin rubble',
  marsh: 'swamp bog',
  craters: 'crater',
  water: 'lake pond sea',
  stream: 'river brook',
  road: 'track lane',
  hedge: 'hedgerow',
  in: 'inch',
};

const singulars = (word: string): string[] => [word, word.replace(/s$/, ''), word.replace(/es$/, '')];

function ourWord(typed: string): string {
  const forms = singulars(folded(typed));
  const isFor = (others: string): boolean => others.split(' ').some((other) => forms.includes(other));
  return Object.entries(SYNONYMS).find(([, others]) => isFor(others))?.[0] ?? folded(typed);
}

/** YAML guesses a value's type from its looks, as in `name: 88`, `turns: "8"` and `bot: yes`. The schema knows better. */
function retyped(typed: string, issue: z.core.$ZodIssue): Value | undefined {
  if (issue.code === 'invalid_value') {
    const meant = [...singulars(folded(typed)), ourWord(typed)];
    return issue.values.map(String).find((value) => meant.includes(folded(value)));
  }
  const expected = issue.code === 'invalid_type' && issue.expected;
  if (expected === 'string') return typed;
  if (expected === 'number') return /^-?\d+(?:\.\d+)?$/.test(typed) ? Number(typed) : undefined;
  return expected === 'boolean' && /^(?:yes|no|true|false)$/i.test(typed) ? /^[yt]/i.test(typed) : undefined;
}

export interface Mended<Data> {
  data?: Data;
  issues: z.core.$ZodIssue[];
}

/** Takes the obvious meaning of what the schema objects to. Unknown settings are set aside, so that the rest is checked too. */
export function parseMending<Data>(
  schema: z.ZodType<Data>,
  data: object,
  yaml: Yaml,
  error: z.core.$ZodErrorMap,
): Mended<Data> {
  const holderAt = (path: readonly PropertyKey[]): object =>
    path.reduce<object>((node, step) => Object(Reflect.get(node, step)), data);
  const renamed = new Map<string, string>();
  const unknown: z.core.$ZodIssue[] = [];

  function mend(issue: z.core.$ZodIssue): boolean {
    if (issue.code !== 'unrecognized_keys') {
      const typed =
        yaml.typedAt(issue.path) ?? yaml.typedAt([...issue.path.slice(0, -1), renamed.get(issue.path.join()) ?? '']);
      const value = typed === undefined ? undefined : retyped(typed, issue);
      return value !== undefined && Reflect.set(holderAt(issue.path.slice(0, -1)), issue.path.at(-1) ?? '', value);
    }
    const holder = holderAt(issue.path);
    for (const key of issue.keys) {
      const [ours, written] = [ourWord(key), renamed.get([...issue.path, key].join())];
      if (written === undefined && !(ours in holder)) {
        Reflect.set(holder, ours, Reflect.get(holder, key));
        renamed.set([...issue.path, ours].join(), key);
      } else unknown.push({ ...issue, path: [...issue.path, written ?? key] });
      Reflect.deleteProperty(holder, key);
    }
    return true;
  }

  let parsed = schema.safeParse(data, { error });
  for (let round = 0; round < ROUNDS && parsed.error?.issues.slice(0, MOST_MENDED).filter(mend).length; round++)
    parsed = schema.safeParse(data, { error });
  return { data: parsed.data, issues: [...unknown, ...(parsed.error?.issues ?? [])] };
}
