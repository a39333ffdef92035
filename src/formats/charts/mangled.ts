/** A spreadsheet takes `1-2` for a date and `2:1` for a time. These find what was typed. */

const MONTHS = ['jan', 'feb', 'm[aä]r|mrz', 'a[pv]r', 'ma[iy]', 'jun', 'jul', 'aug', 'sep', 'o[ck]t', 'nov', 'de[cz]'];
const MONTH = `((?:${MONTHS.join('|')})[a-z]{0,6})\\.?`;
const DAY_THEN_MONTH = new RegExp(String.raw`^(\d{1,2})\.?[- ]?${MONTH}(?:[- ]\d{2,4})?$`, 'i');
const MONTH_THEN_DAY = new RegExp(String.raw`^${MONTH}[- ](\d{1,2})$`, 'i');
const ISO_DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]00:00\S*)?$/;
const SHORT_DATE = /^(\d\d?)([-/.])(\d\d?)\2(?:19|20)?[2-9]\d$/;
const TIME = /^(\d{1,3}):(\d\d)(?::00)?(?: ?([ap])m)?$/i;

const monthOf = (name = ''): number => MONTHS.findIndex((month) => new RegExp(`^(?:${month})`, 'i').test(name)) + 1;

/** The two numbers in a date. Which was typed first depends on the typist's country, which the file does not say. */
export function numbersInDate(cell: string): [number, number] | undefined {
  const [, year, month, day] = ISO_DATE.exec(cell) ?? [];
  // No month has a 50th, so 1-50 becomes the first of January 1950.
  if (year) return [Number(month), Number(year) < 2000 && Number(day) === 1 ? Number(year) % 100 : Number(day)];
  const short = SHORT_DATE.exec(cell);
  if (short) return [Number(short[1]), Number(short[3])];
  const dayFirst = DAY_THEN_MONTH.exec(cell);
  if (dayFirst) return [monthOf(dayFirst[2]), Number(dayFirst[1])];
  const monthFirst = MONTH_THEN_DAY.exec(cell);
  return monthFirst ? [monthOf(monthFirst[1]), Number(monthFirst[2])] : undefined;
}

/** `02:01:00` is `2:1`. Anything else is left as it is. */
export function oddsInTime(cell: string): string {
  const [, hours, minutes, half] = TIME.exec(cell) ?? [];
  if (hours === undefined) return cell;
  return `${half?.toLowerCase() === 'p' ? (Number(hours) % 12) + 12 : Number(hours)}:${Number(minutes)}`;
}

/** People write '1-2 or ="1-2" to keep a spreadsheet from making a date of it. */
export const unguarded = (cell: string): string => cell.replace(/^'|^="(.*)"$/s, '$1').replace(/\s+/g, ' ');
