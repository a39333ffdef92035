import type { Field } from '../../engine/contract/inputs.ts';
import { someNames } from '../../engine/names.ts';
import { MOST_IN_MENU } from '../../report/report.ts';
import { quoted } from '../../report/text.ts';
import { type Answers, ask } from '../questions.ts';

/** A column that no heading has placed, and the options that every one of its cells would do for. */
export interface Stray {
  label: string;
  values: string[];
  fitting: [option: string, field: Field][];
}

/** Cells that are all among an option's own words, and are not all alike, speak for themselves. */
const evident = ({ values, fitting }: Stray): string | undefined =>
  new Set(values).size > 1
    ? fitting.find(([, field]) => !field.seat && (field.choices ?? field.suggestions))?.[0]
    : undefined;

/** The option that each stray column gives, by its label. Those in doubt are asked about together, until none is wanted. */
export function placeStrays(strays: readonly Stray[], rules: string, answers: Answers): Map<string, string> {
  const placed = new Map(strays.flatMap((stray) => (evident(stray) ? [[stray.label, evident(stray) ?? '']] : [])));
  const dismissed = new Set<string>();
  for (let round = 1; ; round++) {
    const taken = new Set(placed.values());
    const pairs = strays.flatMap(({ label, fitting }, index) =>
      fitting
        .filter(([option]) => !placed.has(label) && !dismissed.has(label) && !taken.has(option))
        .map(([option, { description }]) => ({
          value: `${index + 1}-${option}`,
          label: `${label} is ${option}: ${description}`,
          column: label,
          option,
        })),
    );
    const offered = pairs.slice(0, MOST_IN_MENU - 1);
    const columns = [...new Set(offered.map(({ column }) => column))];
    if (columns.length === 0) return placed;
    const answer = ask(answers, {
      id: `column${round}`,
      text: `For ${rules}, should the rules use ${someNames(columns.map(quoted))}?`,
      options: [{ value: 'no', label: 'No: only show it beside the unit' }, ...offered],
    });
    const chosen = offered.find(({ value }) => value === answer);
    if (chosen) placed.set(chosen.column, chosen.option);
    else for (const column of columns) dismissed.add(column);
  }
}
