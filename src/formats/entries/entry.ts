import { type Detail, detailsText, LONGEST_DETAILS } from '../../engine/contract/details.ts';
import { someNames } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { wholeNumber } from '../grid/headings.ts';

/** A card or a unit, from a row of a table or an item of a list. */
export interface Entry {
  number: number;
  /** By known column. Empty cells are left out. */
  cells: Map<string, string>;
  /** Its other columns. */
  details: Detail[];
  /** The known columns' headings, as written. */
  headings?: ReadonlyMap<string, string>;
  /** The line that heads its part of the file. */
  section?: string;
}

export const COUNT_HEADINGS =
  'qty, quantity, quant, copies, amount, amt, how many, cnt, frequency, freq, anzahl, quantité, cantidad'.split(', ');

const COUNT_FIRST = /^[([]?(-?\d+(?:[.,]\d+)?) ?(?:[×*] ?|[xX][)\]]?(?: |$)|x(?=\p{L}))(.*)$|^[x×](\d+) (.+)$/u;
const COUNT_LAST = /^(.+?),?(?: [-–—])? [([]?(?:(?:× ?|x ?|X)(\d+)|(\d+) ?(?:[x×]|cop(?:y|ies)|cards?))[)\]]?$/;

/** `3`, `3x` or `x3`. */
export const countIn = (cell = ''): number | undefined => wholeNumber(cell.replace(/^[x×] ?| ?[x×]$/i, ''));

/** `3x Holed` or `Holed x3`. Without the x a number is part of the name, as in `3 of Hearts`. */
export function splitCount(typed: string): { name: string; count?: number } {
  const item = typed.replace(/\s+/g, ' ').trim();
  const first = COUNT_FIRST.exec(item);
  const last = first ? null : COUNT_LAST.exec(item);
  const count = first?.[1] ?? first?.[3] ?? last?.[2] ?? last?.[3];
  if (count === undefined) return { name: item };
  if (!/^\d+$/.test(count) || Number(count) < 1)
    refuse(`The count in ${quoted(item)} must be a whole number, at least 1.`);
  return { name: first?.[2] ?? first?.[4] ?? last?.[1] ?? '', count: Number(count) };
}

export const isTotal = (cell = ''): boolean =>
  /^(?:grand |sub-?|deck )?(?:totals?|sum)(?: (?:of |in )?(?:cards|chits|deck|units|points|cost))?:?$/i.test(cell);

export const mentionsTotal = (cell: string): boolean => /\b(?:sub-?)?(?:totals?|sum)\b/i.test(cell);

/** Whether numbers might be serial numbers: all different, and rising or many. */
export function mayBeSerial(numbers: readonly number[]): boolean {
  const rising = numbers.every((number, index) => number > (numbers[index - 1] ?? -1));
  return new Set(numbers).size === numbers.length && numbers.length > 1 && (rising || numbers.length >= 8);
}

/** An export heads the club's own columns in square brackets, so that none is read as a column of ours. */
export const isOwnLabel = (label: string): boolean => /^\[.+\]$/.test(label);

export function checkedDetails(given: readonly Detail[]): { details?: Detail[] } {
  const details = given.map(({ label, value }) => ({ label: isOwnLabel(label) ? label.slice(1, -1) : label, value }));
  if (detailsText(details).length > LONGEST_DETAILS)
    refuse(`Its other columns come to over ${LONGEST_DETAILS} characters. Shorten or delete some.`);
  return details.length > 0 ? { details } : {};
}

export function detailsNote(things: readonly { details?: Detail[] }[]): string[] {
  const labels = labelsOf(things).map(quoted);
  return labels.length > 0 ? [`Shown beside the name, but used by no rule: ${someNames(labels, 'and')}.`] : [];
}

const labelsOf = (things: readonly { details?: Detail[] }[]): string[] => [
  ...new Set(things.flatMap(({ details = [] }) => details.map(({ label }) => label))),
];

/** The labels of all their details, and each one's values under them. */
export function detailColumns(things: readonly { details?: Detail[] }[]): { labels: string[]; cells: string[][] } {
  const labels = labelsOf(things);
  const cellsOf = (details: Detail[] = []): string[] =>
    labels.map((label) => details.flatMap((each) => (each.label === label ? each.value : [])).join(', '));
  return { labels: labels.map((label) => `[${label}]`), cells: things.map(({ details }) => cellsOf(details)) };
}
