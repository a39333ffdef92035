import { numeral } from './describe.ts';
import { chanceWithin, type Distribution, greatest, least } from './distribution.ts';
import type { Range } from './syntax.ts';

export interface Band extends Range {
  label: string;
  chance: number;
}

/** The chance of each tail that is gathered into one band when there is no room for all of it. */
const TAIL = 0.0005;

function trimmed({ values, chances }: Distribution): number[] {
  let from = 0;
  let to = values.length - 1;
  for (let sum = chances[from] ?? 0; sum < TAIL; sum += chances[from] ?? 1) from++;
  for (let sum = chances[to] ?? 0; sum < TAIL; sum += chances[to] ?? 1) to--;
  return values.slice(from, to + 1);
}

function evenRanges(low: number, high: number, most: number): Range[] {
  const rough = (high - low + 1) / (most - 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  const ranges: Range[] = [];
  for (let from = Math.floor(low / width) * width; from <= high; from += width)
    ranges.push({ low: from, high: from + width - 1 });
  return ranges;
}

function rangesOf(distribution: Distribution, most: number): Range[] {
  const exactly = (value: number): Range => ({ low: value, high: value });
  if (distribution.values.length <= most) return distribution.values.map(exactly);
  const likely = trimmed(distribution);
  const ranges = likely.length <= most ? likely.map(exactly) : evenRanges(likely[0] ?? 0, likely.at(-1) ?? 0, most);
  const first = ranges[0];
  const last = ranges.at(-1);
  if (first) first.low = first.low > least(distribution) ? -Infinity : least(distribution);
  if (last) last.high = last.high < greatest(distribution) ? Infinity : greatest(distribution);
  return ranges;
}

function labelOf({ low, high }: Range): string {
  if (low === -Infinity) return high === Infinity ? 'any' : `≤${numeral(high)}`;
  if (high === Infinity) return `${numeral(low)}+`;
  return low === high ? numeral(low) : `${numeral(low)}${low < 0 ? ' to ' : '–'}${numeral(high)}`;
}

/** A distribution in `most` bands or fewer, each a single value wherever there is room. */
export function bandsOf(distribution: Distribution, most: number): Band[] {
  return rangesOf(distribution, most).map((range) => ({
    ...range,
    label: labelOf(range),
    chance: chanceWithin(distribution, range),
  }));
}
