import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { type Column, headingKey, type Unread, wholeNumber } from './columns.ts';

export const COUNT_HEADINGS = ['qty', 'quantity', 'copies', 'amount', 'how many'];
const ID_HEADING = /^(?:card|unit)?(?:id|ref|reference|serial|index|code|row)$/;
/** Nobody has this many things, each in a different quantity. */
const MOST_DIFFERENT_COUNTS = 12;

/** `3`, `3x` or `x3`. */
export const countIn = (cell: string): number | undefined => wholeNumber(cell.replace(/^[x×] ?| ?[x×]$/i, ''));

export const isNumeric = ({ cells }: Column): boolean =>
  cells.filter((cell) => countIn(cell) !== undefined).length * 2 > cells.length;

const numbersIn = ({ cells }: Column): number[] => cells.flatMap((cell) => wholeNumber(cell) ?? []);
const isRising = (numbers: readonly number[]): boolean =>
  numbers.every((number, index) => number > (numbers[index - 1] ?? -1));

/** Whether numbers might be serial numbers: all different, and in one run, rising down the first column, or many. */
export function mayBeIds(column: Column, first: boolean): boolean {
  const numbers = numbersIn(column);
  if (numbers.length < 2 || new Set(numbers).size < numbers.length) return false;
  const rising = isRising(numbers);
  const run = Math.max(...numbers) - Math.min(...numbers) === numbers.length - 1;
  return (rising && first) || (run && numbers.length >= (rising ? 3 : 5)) || numbers.length >= 8;
}

export function areIds(column: Unread): boolean {
  if (ID_HEADING.test(headingKey(column.heading))) return true;
  const numbers = numbersIn(column);
  return mayBeIds(column, column.index === 0) && (isRising(numbers) || numbers.length > MOST_DIFFERENT_COUNTS);
}

/** For a table with no count column, where leaving out the wrong one would make everything a single. */
export function refusePossibleCounts(unread: readonly Unread[]): void {
  const doubtful = unread.find((column) => isNumeric(column) && !areIds(column));
  if (doubtful)
    refuse(
      `The numbers under ${quoted(doubtful.heading)} may or may not be counts. Head that column count, or add a count column.`,
    );
}

/** Where no heading says which column holds the names, the first one of words does. */
export const firstOfWords = (unread: readonly Unread[]): Unread | undefined =>
  unread.find((column) => !isNumeric(column) && !areIds(column));
