import { seededRandom } from '../random.ts';
import { Budget, type Distribution, gather, TooMuchWork } from './distribution.ts';
import { evaluate } from './evaluate.ts';
import { exactChances } from './exact.ts';
import type { Expression } from './syntax.ts';

const MOST_MULTIPLICATIONS = 20_000_000;
const MOST_SIMULATED_DICE = 200_000;
const MOST_TRIALS = 20_000;
/** Of a request's work: a few milliseconds. */
const BRIEF_SHARE = 1 / 5;

/** Undefined when it would take more than a `share` of one request's work. */
export function chancesIfExact(expression: Expression, share = 1): Distribution | undefined {
  try {
    return exactChances(expression, new Budget(MOST_MULTIPLICATIONS * share));
  } catch (error) {
    if (error instanceof TooMuchWork) return undefined;
    throw error;
  }
}

const terms = (expression: Expression): number => {
  if (expression.kind === 'sum') return terms(expression.left) + terms(expression.right);
  if (expression.kind === 'each') return terms(expression.count) + terms(expression.each);
  return 'inner' in expression ? terms(expression.inner) : 1;
};

/** A roll's part of its request's work. If it must be `brief`, chances that would take long throw `TooMuchWork`. */
export interface Effort {
  share: number;
  brief?: boolean;
}

/** Exact where that is affordable. Otherwise simulated, and `trials` is set. */
export function chancesOf(
  expression: Expression,
  { share, brief }: Effort,
): { distribution: Distribution; trials?: number } {
  const exact = chancesIfExact(expression, brief ? share * BRIEF_SHARE : share);
  if (exact) return { distribution: exact };
  if (brief) throw new TooMuchWork();
  const seeded = seededRandom(1);
  let work = 0;
  const random = (sides: number): number => {
    work++;
    return seeded(sides);
  };
  const overhead = 5 * terms(expression);
  const results: number[] = [];
  for (; results.length < MOST_TRIALS * share && work < MOST_SIMULATED_DICE * share; work += overhead) {
    results.push(evaluate(expression, random, []));
  }
  const distribution = gather((add) => {
    for (const result of results) add(result, 1 / results.length);
  });
  return { distribution, trials: results.length };
}
