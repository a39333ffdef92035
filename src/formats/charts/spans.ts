import type { Span } from '../../engine/charts.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { wholeNumber } from '../grid/headings.ts';

const MOST_LISTED = 20;
const NUMBER = String.raw`([-+−]?\d{1,6})`;
const MONTH = '(?:jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}';
const DATE = new RegExp(
  String.raw`^(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}\.?[- ]?${MONTH}(?:[- ]\d{2,4})?|${MONTH}[- ]\d{1,4})$`,
  'i',
);

/** On percentile dice, 00 is a hundred. */
const value = (digits = ''): number => (digits === '00' ? 100 : Number(digits.replace('−', '-')));

const FORMS = (
  [
    // In “1 -2 to hit” the dash is a minus, and in “2 - 2 hits” it parts the total from the result.
    ['#(?! [-–−]\\d+ | [\\p{Pd}−] \\1 ) ?(?:[\\p{Pd}−]|to|\\.\\.\\.?) ?#', (low, high) => ({ low, high })],
    ['#(?:\\+| \\+$| (?:or|and) (?:more|higher|above|over|up|better))', (low) => ({ low, high: null })],
    ['(?:≥|>=) ?#', (low) => ({ low, high: null })],
    ['(?:>|over) ?#', (low) => ({ low: low + 1, high: null })],
    ['#(?:-$| (?:or|and) (?:less|fewer|lower|below|under))', (high) => ({ low: null, high })],
    ['(?:≤|<=|up to) ?#', (high) => ({ low: null, high })],
    ['(?:<|under) ?#', (high) => ({ low: null, high: high - 1 })],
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

function spansIfAny(cell: string): Span[] | undefined {
  // People write '1-2 or ="1-2" to keep a spreadsheet from making a date of it.
  const text = cell
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replace(/^'|^="|"$/g, '');
  const whole = text === '00' ? undefined : wholeNumber(text);
  if (whole !== undefined) return [{ low: whole, high: whole }];
  const listed = text.split(/ ?, ?/, MOST_LISTED + 1).map(onlySpans);
  const eachIsRead = listed.length <= MOST_LISTED && listed.every((spans) => spans !== undefined);
  return onlySpans(text) ?? (eachIsRead ? listed.flat() : undefined);
}

export const looksLikeTotals = (cell: string): boolean => DATE.test(cell) || spansIfAny(cell) !== undefined;

export function readSpans(cell: string): Span[] {
  if (DATE.test(cell))
    refuse(
      `${quoted(cell)} is a date: the spreadsheet changed what was typed. Write a range as 1 to 2, which it leaves alone.`,
    );
  return spansIfAny(cell) ?? refuse(`${quoted(cell)} is not a total or a range. Write 3, 1-2, 4+ or 2 or less.`);
}
