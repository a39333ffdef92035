import { refuse } from '../../report/refusal.ts';
import { filled, type Grid } from './grid.ts';
import { type Headings, wholeNumber } from './headings.ts';
import { headingIn } from './titles.ts';

const SEPARATOR = /[,;|\t]/;

export const nothingBelow = (row = 1): string => `There is nothing below the headings in row ${row}. Add some rows.`;

/** Refuses an empty template, whose one line would pass for a list. A single word that was `typed` is an entry. */
export function checkNotOnlyHeadings({ rows }: Grid, headings: Headings, typed: boolean): void {
  const [last, title, more] = rows.map((row) => filled(row).join(',')).reverse();
  const row = rows.at(-1);
  if (!row || !last || more || SEPARATOR.test(title ?? '')) return;
  const cells = row.cells.length > 1 ? filled(row) : last.split(SEPARATOR.exec(last)?.[0] ?? ',').filter(Boolean);
  const roles = new Set(cells.flatMap((cell) => headings(cell.trim()) ?? []));
  // A spreadsheet puts no space after a separator, and a list does.
  const named = roles.has('name') && !cells.some((cell) => /^ |[,;|]/.test(cell) || wholeNumber(cell) !== undefined);
  const isHeading =
    cells.length > 1
      ? named || roles.size === cells.length
      : !typed && !title && (named || headingIn(last) !== undefined);
  if (isHeading) refuse(nothingBelow(row.number));
}
