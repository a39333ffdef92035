import type { Span } from '../../engine/charts/charts.ts';
import { quoted } from '../../report/text.ts';
import { filled, type Row, rowsNote, textOf } from '../grid/grid.ts';
import { type Answers, askWhether } from '../questions.ts';
import { overlap } from './spans.ts';

export interface Entry {
  /** Of its row in the file, or of its column if the totals run along the top. */
  number: number;
  spans: Span[];
  cells: string[];
}

/** A list or a table, with its totals found and put down the side. */
export interface Layout {
  entries: Entry[];
  /** One over each of an entry's cells, if there are any. */
  headings?: string[];
  /** The heading of the totals and then the titles, the nearest first. They may name the dice, or the columns. */
  captions: string[];
  /** Headings of parts, footnotes, and any further table. */
  rest: Row[];
  notes: string[];
}

export const captionsOf = (rows: readonly Row[]): string[] => rows.toReversed().flatMap(filled);

/** `partsOf` gives a row's totals and cells; or its cells alone, if they may be more of the row above. */
export function readBody(
  rows: readonly Row[],
  partsOf: (row: Row, adjoins: boolean) => Partial<Entry>,
  answers: Answers,
): Pick<Layout, 'entries' | 'rest' | 'notes'> {
  const [entries, joined, rest]: [Entry[], number[], Row[]] = [[], [], []];
  const goesOn = (line: string): boolean =>
    /^\p{Ll}/u.test(line) ||
    askWhether(answers, 'loose', `Is ${quoted(line)} more of the row above?`, 'join such lines', 'they are notes');
  for (const [index, row] of rows.entries()) {
    const [last, previous] = [entries.at(-1), rows[index - 1]];
    const afterNote = previous !== undefined && previous === rest.at(-1);
    const adjoins = !afterNote && previous?.number === row.number - 1;
    const { spans, cells } = partsOf(row, adjoins);
    // Below a break, totals that start again or have a sign are another table, such as the modifiers.
    const isTaken = (span: Span): boolean => entries.some((entry) => entry.spans.some((own) => overlap(span, own)));
    const isModifier = !adjoins && /^[-+−]\d/.test(textOf(row)) && (last?.spans[0]?.low ?? 0) > 0;
    if (isModifier || (afterNote && spans?.some(isTaken))) {
      rest.push(...rows.slice(index));
      break;
    }
    if (spans && cells) entries.push({ number: row.number, spans, cells });
    else if (cells && last && !afterNote && (!last.cells[0] || goesOn(textOf(row)))) {
      last.cells = last.cells.map((cell, column) => `${cell} ${cells[column]}`.trim());
      joined.push(row.number);
    } else rest.push(row);
  }
  return { entries, rest, notes: rowsNote('Joined to the row above', joined) };
}
