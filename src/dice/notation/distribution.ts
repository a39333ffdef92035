import { calculate, type Operator, type Range, within } from './syntax.ts';

/** Values in rising order, and the chance of each. The first and last are the true extremes, however unlikely. */
export interface Distribution {
  values: number[];
  chances: number[];
}

/** Values rarer than this are left out, which keeps thousands of dice quick and changes no printed figure. */
const NEGLIGIBLE = 1e-14;
/** The least that an extreme is given, so that it never underflows to impossible. */
const REMOTE = 1e-100;

/** The costs, in multiplications, of storing one value in a list and in a map. */
export const LIST_COST = 25;
const MAP_COST = 200;

export class TooMuchWork extends Error {}

/** Counts multiplications rather than time, so that the same request always gets the same answer. */
export class Budget {
  #left: number;

  constructor(multiplications: number) {
    this.#left = multiplications;
  }

  spend(multiplications: number): void {
    if (multiplications > this.#left) throw new TooMuchWork();
    this.#left -= multiplications;
  }
}

export const certain = (value: number): Distribution => ({ values: [value], chances: [1] });
export const least = ({ values }: Distribution): number => values[0] ?? 0;
export const greatest = ({ values }: Distribution): number => values.at(-1) ?? 0;

/** From the chances of `low`, `low + 1` and so on, where both ends can happen. */
export function fromDense(low: number, dense: ArrayLike<number>): Distribution {
  const values: number[] = new Array(dense.length);
  const chances: number[] = new Array(dense.length);
  let kept = 0;
  for (let index = 0; index < dense.length; index++) {
    const chance = dense[index] ?? 0;
    if (chance < NEGLIGIBLE && index > 0 && index < dense.length - 1) continue;
    values[kept] = low + index;
    chances[kept++] = Math.max(chance, REMOTE);
  }
  if (kept < dense.length) return { values: values.slice(0, kept), chances: chances.slice(0, kept) };
  return { values, chances };
}

/** Merges the chances of equal values, in whatever order they come. */
export function gather(fill: (add: (value: number, chance: number) => void) => void): Distribution {
  const byValue = new Map<number, number>();
  fill((value, chance) => byValue.set(value, (byValue.get(value) ?? 0) + chance));
  const values = Array.from(Float64Array.from(byValue.keys()).sort());
  return { values, chances: values.map((value) => Math.max(byValue.get(value) ?? 0, REMOTE)) };
}

export function each({ values, chances }: Distribution, visit: (value: number, chance: number) => void): void {
  for (let index = 0; index < values.length; index++) visit(values[index] ?? 0, chances[index] ?? 0);
}

export function mapped(from: Distribution, change: (value: number) => number, budget: Budget): Distribution {
  budget.spend(from.values.length * MAP_COST);
  return gather((add) => each(from, (value, chance) => add(change(value), chance)));
}

export function only(from: Distribution, wanted: (value: number) => boolean): Distribution {
  const { values, chances } = from;
  return { values: values.filter(wanted), chances: chances.filter((_, index) => wanted(values[index] ?? 0)) };
}

/** Joins cases that exclude each other. */
export function merged(parts: readonly Distribution[], budget: Budget): Distribution {
  for (const part of parts) budget.spend(part.values.length * MAP_COST);
  return gather((add) => {
    for (const part of parts) each(part, add);
  });
}

function convolved(a: Distribution, b: Distribution, width: number): Distribution {
  const dense = new Float64Array(width);
  const offsets = new Int32Array(b.values.map((value) => value - least(b)));
  const weights = new Float64Array(b.chances);
  each(a, (value, chance) => {
    const start = (value - least(a)) | 0;
    for (let index = 0; index < offsets.length; index++) {
      const at = start + (offsets[index] ?? 0);
      dense[at] = (dense[at] ?? 0) + chance * (weights[index] ?? 0);
    }
  });
  return fromDense(least(a) + least(b), dense);
}

export function combined(operator: Operator, a: Distribution, b: Distribution, budget: Budget): Distribution {
  if (operator === '−') {
    const negated = { values: b.values.map((value) => 0 - value).reverse(), chances: b.chances.toReversed() };
    return combined('+', a, negated, budget);
  }
  const pairs = a.values.length * b.values.length;
  const width = greatest(a) - least(a) + greatest(b) - least(b) + 1;
  if (operator === '+' && width < pairs * LIST_COST) {
    budget.spend(pairs + 2 * width + (a.values.length + b.values.length) * LIST_COST * 2);
    return convolved(a, b, width);
  }
  budget.spend(pairs * MAP_COST);
  return gather((add) =>
    each(a, (left, first) => each(b, (right, second) => add(calculate(operator, left, right), first * second))),
  );
}

/** The sum of `count` independent copies, by repeated doubling. */
export function repeated(one: Distribution, count: number, budget: Budget): Distribution {
  if (count <= 1) return count === 1 ? one : certain(0);
  const half = repeated(one, count >> 1, budget);
  const doubled = combined('+', half, half, budget);
  return count % 2 ? combined('+', doubled, one, budget) : doubled;
}

/** The chances of 0 to `count` successes, worked outwards from the likeliest so that nothing overflows. */
export function binomial(count: number, chance: number): number[] {
  const weights: number[] = new Array(count + 1).fill(0);
  const likeliest = Math.min(count, Math.floor((count + 1) * chance));
  const ratio = chance / (1 - chance);
  let sum = 1;
  weights[likeliest] = 1;
  for (let hits = likeliest, weight = 1; hits < count && weight > REMOTE; hits++) {
    weight *= (ratio * (count - hits)) / (hits + 1);
    weights[hits + 1] = weight;
    sum += weight;
  }
  for (let hits = likeliest, weight = 1; hits > 0 && weight > REMOTE; hits--) {
    weight *= hits / (ratio * (count - hits + 1));
    weights[hits - 1] = weight;
    sum += weight;
  }
  for (let hits = 0; hits <= count; hits++) weights[hits] = (weights[hits] ?? 0) / sum;
  return weights;
}

export function mean({ values, chances }: Distribution): number {
  return values.reduce((sum, value, index) => sum + value * (chances[index] ?? 0), 0);
}

/** The chance of a value in the range. It is 1 only when nothing else can happen. */
export function chanceWithin({ values, chances }: Distribution, range: Range): number {
  let sum = 0;
  let always = true;
  for (let index = 0; index < values.length; index++) {
    if (within(values[index] ?? 0, range)) sum += chances[index] ?? 0;
    else always = false;
  }
  return always ? 1 : Math.min(sum, 1 - 1e-11);
}
