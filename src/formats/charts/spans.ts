import type { Span } from '../../engine/charts/charts.ts';
import { wholeNumber } from '../grid/headings.ts';
import { numbersInDate, unguarded } from './mangled.ts';

const MOST_LISTED = 20;
const NUMBER = String.raw`([-+−]?\d{1,6})`;
const LONGEST_TOTALS = 120;
export const OR_MORE_WORDS = '(?:or|and) (?:more|higher|greater|above|over|up|better)';
export const OR_LESS_WORDS = '(?:or|and) (?:less|fewer|lower|below|under|worse)';

/** On percentile dice, 00 is a hundred. */
const value = (digits = ''): number => (digits === '00' ? 100 : Number(digits.replace('−', '-')));

/** Percentile dice may run from 00, and a d10 up to its 0. */
const range = (low: number, high: number): Span => ({
  low: low === 100 && high < low ? 0 : low,
  high: high === 0 && low > 5 && low < 10 ? 10 : high,
});

const FORMS = (
  [
    // In “1 -2 to hit” the dash is a minus, and in “2 - 2 hits” it parts the total from the result.
    ['#(?! [-–−]\\d+ | [\\p{Pd}−] \\1 ) ?(?:[\\p{Pd}−]|to|\\.\\.\\.?) ?#', range],
    [`#(?:\\+| \\+$| ${OR_MORE_WORDS}|\\+? plus$)`, (low) => ({ low, high: null })],
    ['(?:≥|>=|at least) ?#', (low) => ({ low, high: null })],
    ['(?:>|over|above|more than) ?#', (low) => ({ low: low + 1, high: null })],
    [`#(?:-$| ${OR_LESS_WORDS})`, (high) => ({ low: null, high })],
    ['(?:≤|<=|up to) ?#', (high) => ({ low: null, high })],
    ['(?:<|under|below|less than) ?#', (high) => ({ low: null, high: high - 1 })],
  ] satisfies [string, (first: number, second: number) => Span][]
).map(([form, span]) => ({ pattern: new RegExp(`^${form.replaceAll('#', NUMBER)}(?![\\p{L}\\d])`, 'iu'), span }));
const SEVERAL = /^[-+−]?\d{1,6}(?:(?: ?[,/&] ?| or )\d{1,6}){0,20}(?![\p{L}\d])/iu;

/** The totals that a text begins with, such as `1-2`, `4+` or `1, 3 or 5`, and the words after them. */
export function leadingSpans(text: string): { spans: Span[]; rest: string } | undefined {
  for (const { pattern, span } of FORMS) {
    const found = pattern.exec(text);
    if (found) return { spans: [span(value(found[1]), value(found[2]))], rest: text.slice(found[0].length) };
  }
  const several = SEVERAL.exec(text)?.[0];
  if (several === undefined) return undefined;
  const spans: Span[] = [];
  for (const total of several.split(/[,/&]|or/i).map((digits) => value(digits.trim()))) {
    const last = spans.at(-1);
    if (last?.high === total - 1) last.high = total;
    else spans.push({ low: total, high: total });
  }
  return { spans, rest: text.slice(several.length) };
}

function onlySpans(text: string): Span[] | undefined {
  const found = leadingSpans(text);
  return found && /^[.:]?$/.test(found.rest) ? found.spans : undefined;
}

/** The totals in a cell that holds nothing else. A range runs upwards, so a date has only one reading. */
export function spansIn(cell: string): Span[] | undefined {
  if (cell.length > LONGEST_TOTALS || !/\d/.test(cell)) return undefined;
  const text = unguarded(cell.normalize('NFKC'));
  const date = numbersInDate(text);
  if (date) return [{ low: Math.min(...date), high: Math.max(...date) }];
  const whole = text === '00' ? undefined : wholeNumber(text);
  if (whole !== undefined) return [{ low: whole, high: whole }];
  const listed = text.split(/ ?[,/] ?/, MOST_LISTED + 1).map(onlySpans);
  const eachIsRead = listed.length <= MOST_LISTED && listed.every((spans) => spans !== undefined);
  return onlySpans(text) ?? (eachIsRead ? listed.flat() : undefined);
}

export const isTotals = (cell = ''): boolean => spansIn(cell) !== undefined;

export const lowOf = ({ low }: Span): number => low ?? -Infinity;
export const highOf = ({ high }: Span): number => high ?? Infinity;
export const overlap = (one: Span, other: Span): boolean => lowOf(one) <= highOf(other) && lowOf(other) <= highOf(one);
export const byLow = (one: Span, other: Span): number => (one.low ?? -1e9) - (other.low ?? -1e9);
