import type { Span } from '../../engine/charts/charts.ts';
import { quoted } from '../../report/text.ts';
import { filled, type Row } from '../grid/grid.ts';
import { type Answers, ask } from '../questions.ts';

export interface Entry {
  /** Of its row in the file, or of its column if the totals run along the top. */
  number: number;
  spans: Span[];
  cells: string[];
}

/** A list or a table, with its totals found and put down the side. */
export interface Layout {
  entries: Entry[];
  /** What the entries are numbered by. */
  unit: 'Row' | 'Column';
  /** One over each of an entry's cells, if there are any. */
  headings?: string[];
  /** The heading of the totals and then the titles, the nearest first. They may name the dice, or the columns. */
  captions: string[];
  footnotes: string[];
  notes: string[];
}

export const captionsOf = (rows: readonly Row[]): string[] => rows.toReversed().flatMap(filled);

/** Set apart below rows that do not run down through zero, “+1 with a leader” or “-1 in cover” is not another row. */
export const isModifier = (text: string, above: readonly Entry[]): boolean =>
  /^[-+−]\d/.test(text) && (above.at(-1)?.spans[0]?.low ?? 0) > 0;

/** Whether lines without a total go on from the row above, as a line in lower case plainly does. */
export function continues(line: string, answers: Answers): boolean {
  if (/^[\p{Ll}(]/u.test(line)) return true;
  const meaning = ask(answers, {
    id: 'loose',
    text: `${quoted(line)} has no total. What are such lines?`,
    options: [
      { value: 'more', label: 'More of the row above' },
      { value: 'notes', label: 'Notes on the whole chart' },
    ],
  });
  return meaning === 'more';
}
