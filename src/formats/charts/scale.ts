import type { Chart, ChartColumn, Span } from '../../engine/charts/charts.ts';
import { ratioOf, withHyphens } from '../../engine/charts/columns.ts';
import { quoted } from '../../report/text.ts';
import { type Answers, ask } from '../questions.ts';
import { numbersInDate, oddsInTime, unguarded } from './mangled.ts';
import { byLow, highOf, lowOf, OR_LESS_WORDS, OR_MORE_WORDS, spansIn } from './spans.ts';

export type Across = NonNullable<Chart['across']>;

/** A mark or a last word after a number, such as `"` or `hexes`. */
const UNIT = /(?<=[\d+])(?:["″”']+|%| ?\p{L}+\.?(?=\)?$| (?:or|and) ))/gu;
const OR_LESS = new RegExp(`^(?:≤|<=?|up to|under|below|less than) ?| ?(?:-|${OR_LESS_WORDS})$`, 'i');
const OR_MORE = new RegExp(`^(?:≥|>=?|over|above|more than) ?| ?(?:\\+|${OR_MORE_WORDS})$`, 'i');
const JUST_OVER = 1e-9;

function oddsSpan(name: string): Span | undefined {
  const ratio = ratioOf(name.replace(OR_LESS, '').replace(OR_MORE, '').replace(/(\d)½/, '$1.5'));
  if (ratio === undefined) return undefined;
  if (OR_LESS.test(name)) return { low: null, high: ratio };
  if (!OR_MORE.test(name)) return { low: ratio, high: ratio };
  return { low: /^(?:>(?!=)|over|above|more)/i.test(name) ? ratio + JUST_OVER : ratio, high: null };
}

/** `7-12"`, `+2, +3`, or `Short (0-6)`. */
function numberSpan(name: string): Span | undefined {
  const plain = spansIn(name) ? name : name.replace(UNIT, '');
  const spans = spansIn(plain) ?? spansIn(/^\p{L}[\p{L} ]*[ (]\(?([^()]+)\)?$/u.exec(plain)?.[1] ?? '');
  const [first, last] = [spans?.sort(byLow)[0], spans?.at(-1)];
  return first && last && { low: first.low, high: last.high };
}

/** Whether they run one way, meeting at most at their ends. */
function inOrder(spans: readonly (Span | undefined)[]): boolean {
  const found = spans.filter((span) => span !== undefined);
  const rises = (all: readonly Span[]): boolean =>
    all.every((span, index) => {
      const next = all[index + 1];
      return (
        lowOf(span) <= highOf(span) &&
        (!next || (highOf(span) <= lowOf(next) && lowOf(span) < highOf(next) + Number(lowOf(span) < lowOf(next))))
      );
    });
  return found.length > 1 && found.length * 2 > spans.length && (rises(found) || rises(found.toReversed()));
}

const ORDERS = ['as', 'turned'] as const;

function typedAs(cell: string, order: 'as' | 'turned' | 'rising', between: string): string {
  const date = numbersInDate(cell);
  if (order === 'rising') date?.sort((one, other) => one - other);
  if (order === 'turned') date?.reverse();
  return date?.join(between) ?? cell;
}

/** Asks which way round a spreadsheet's dates were typed, showing `cells` each way. */
export function askDates(cells: readonly string[], between: string, answers: Answers): (cell: string) => string {
  const options = ORDERS.map((value) => ({
    value,
    label: cells.map((cell) => typedAs(cell, value, between)).join(', '),
  }));
  const text = `A spreadsheet has made dates such as ${quoted(cells.find(numbersInDate) ?? '')}. What was typed?`;
  const order = ask(answers, { id: 'dates', text, options });
  return (cell) => typedAs(cell, order, between);
}

/** Ranges run upwards, so their dates have one reading. Odds have two. */
function undated(names: readonly string[], answers: Answers): string[] {
  const ranges = names.map((name) => typedAs(name, 'rising', '-'));
  return !names.some(numbersInDate) || inOrder(ranges.map(numberSpan))
    ? ranges
    : names.map(askDates(names, '-', answers));
}

/** What a row of headings stands for. Only those that are on its scale have a span. */
export function readAcross(headings: readonly string[], captions: readonly string[], answers: Answers): Across {
  const typed = headings.map((heading) => oddsInTime(unguarded(heading)));
  const names = undated(typed, answers).map((name) => name.replace(/(?<=\d ?)\p{Pd}(?= ?\d)/gu, '-'));
  const columnsWith = (spans: readonly (Span | undefined)[]): ChartColumn[] =>
    names.map((name, index) => (spans[index] ? { name, span: spans[index] } : { name }));
  const plain = names.map(withHyphens);
  const [odds, numbers] = [plain.map(oddsSpan), plain.map(numberSpan)];

  if (
    inOrder(odds) &&
    (!inOrder(numbers) || plain.some((name) => /\d:\d/.test(name)) || /odds|ratio/i.test(captions[0] ?? ''))
  )
    return { scale: 'odds', columns: columnsWith(odds) };
  if (!inOrder(numbers)) return { scale: 'name', columns: columnsWith([]) };
  const share = ({ low, high }: Span): Span => ({ low: low && low / 100, high: high && high / 100 });
  if (plain.every((name) => name.includes('%')))
    return { scale: 'odds', columns: columnsWith(numbers.map((span) => span && share(span))) };
  const signed = plain.some((name) => /(?<![\d"″”] ?|\p{L})[-+]\d/u.test(name));
  return { scale: signed || /\bdiff/i.test(captions.join()) ? 'difference' : 'number', columns: columnsWith(numbers) };
}
