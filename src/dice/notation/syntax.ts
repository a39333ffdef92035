import type { Forecast } from './forecast.ts';

/** Whole numbers from `low` to `high`. Either end may be infinite. */
export interface Range {
  low: number;
  high: number;
}

export interface Die {
  name: string;
  sides: number;
  /** In rising order. Absent when they run from 1 to `sides`. */
  faces?: readonly number[];
}

/** One throw of a handful. Without `hit`, its faces are added up. */
export interface Stage {
  hit: Range | undefined;
  modifier: number;
  rerolls: Range[];
  rerollsMisses: boolean;
  rerollsHits: boolean;
  /** The dice that fail are the ones that go on. */
  saves: boolean;
  /** A hit that shows `face` scores `extra` more, and may pass the next stage without a throw. */
  critical: { face: number; extra: number; skips: boolean } | undefined;
}

export interface Handful {
  kind: 'dice';
  count: number;
  die: Die;
  first: Stage;
  /** Each throws what the stage before let through. */
  later: Stage[];
  explode: { on: Range; times: number } | undefined;
  keep: { count: number; highest: boolean } | undefined;
}

export type Operator = '+' | '−' | '×' | '÷' | '÷ up' | 'at least' | 'at most';
export type Comparison = '<' | '<=' | '=' | '>=' | '>';

export type Expression =
  | Handful
  | { kind: 'number'; value: number }
  | { kind: 'sum'; operator: Operator; left: Expression; right: Expression }
  /** `each` is rolled `count` times and added up. It holds only sums of numbers and of dice that are all kept. */
  | { kind: 'each'; count: Expression; each: Expression }
  | { kind: 'negative' | 'brackets'; inner: Expression }
  | { kind: 'tagged'; inner: Expression; tag: string };

export type Question =
  | { kind: 'total'; total: Expression }
  /** With `retried`, a failure is thrown once more. */
  | { kind: 'test'; total: Expression; comparison: Comparison; target: Expression; retried?: boolean }
  | { kind: 'artillery' }
  | { kind: 'scatter'; distance: Expression | 'artillery' | undefined };

export interface Roll {
  times: number;
  question: Question;
  label: string;
  /** Kept from its first throw, by `forecastOf`. */
  forecast: Forecast | undefined;
}

export type Rolls = [Roll, ...Roll[]];

export const LIMITS = {
  characters: 1000,
  label: 200,
  parts: 10,
  rolls: 50,
  dice: 10_000,
  sides: 1_000_000,
  ownFaces: 100,
  brackets: 20,
  stages: 6,
  explosions: 20,
  number: 1_000_000_000,
  total: 1_000_000_000_000,
} as const;

export const D66: Die = {
  name: 'd66',
  sides: 36,
  faces: Array.from({ length: 36 }, (_, index) => 10 * Math.floor(index / 6) + (index % 6) + 11),
};

export const D666: Die = {
  name: 'd666',
  sides: 216,
  faces: [100, 200, 300, 400, 500, 600].flatMap((hundreds) => D66.faces?.map((face) => hundreds + face) ?? []),
};

export const newStage = (): Stage => ({
  hit: undefined,
  modifier: 0,
  rerolls: [],
  rerollsMisses: false,
  rerollsHits: false,
  saves: false,
  critical: undefined,
});

export const newHandful = (count: number, die: Die): Handful => ({
  kind: 'dice',
  count,
  die,
  first: newStage(),
  later: [],
  explode: undefined,
  keep: undefined,
});

export const numbered = (value: number): Expression => ({ kind: 'number', value });
export const joined = (left: Expression, operator: Operator, right: Expression): Expression => ({
  kind: 'sum',
  operator,
  left,
  right,
});

export const lowestFace = (die: Die): number => die.faces?.[0] ?? 1;
export const highestFace = (die: Die): number => die.faces?.at(-1) ?? die.sides;

export const within = (value: number, range: Range): boolean => value >= range.low && value <= range.high;

export const isHit = (face: number, stage: Stage): boolean =>
  stage.hit !== undefined && within(face + stage.modifier, stage.hit);

export const goesOn = (face: number, stage: Stage): boolean => isHit(face, stage) !== stage.saves;

export const isCritical = (face: number, stage: Stage): boolean => stage.critical?.face === face && isHit(face, stage);

export function facesWithin(die: Die, range: Range, modifier = 0): number {
  return die.faces
    ? die.faces.filter((face) => within(face + modifier, range)).length
    : Math.min(die.sides, range.high - modifier) - Math.max(1, range.low - modifier) + 1;
}

/** "No" or "Every", when a test cannot tell one face of the die from another. */
export function pointless(die: Die, range: Range, modifier = 0): 'No' | 'Every' | undefined {
  const passing = facesWithin(die, range, modifier);
  if (passing <= 0) return 'No';
  return passing === die.sides ? 'Every' : undefined;
}

export function isRerolled(face: number, stage: Stage): boolean {
  for (const range of stage.rerolls) if (within(face, range)) return true;
  return (stage.rerollsMisses && !isHit(face, stage)) || (stage.rerollsHits && isHit(face, stage));
}

export function rangeOf(comparison: Comparison, target: number): Range {
  if (comparison === '=') return { low: target, high: target };
  if (comparison === '<' || comparison === '<=') {
    return { low: -Infinity, high: comparison === '<' ? target - 1 : target };
  }
  return { low: comparison === '>' ? target + 1 : target, high: Infinity };
}

export function calculate(operator: Operator, left: number, right: number): number {
  if (operator === '+') return left + right;
  if (operator === '−') return left - right;
  if (operator === 'at least') return Math.max(left, right);
  if (operator === 'at most') return Math.min(left, right);
  // Adding zero turns −0 into 0.
  if (operator === '÷ up') return Math.ceil(left / right) + 0;
  return (operator === '×' ? left * right : Math.floor(left / right)) + 0;
}

/** What is added to the dice, when that is all that is done to them. */
export function bonusOf(total: Expression, handful: Handful): number | undefined {
  if (total.kind === 'tagged') return bonusOf(total.inner, handful);
  if (total.kind !== 'sum') return total === handful ? 0 : undefined;
  const { operator, left, right } = total;
  const bonus = operator === '+' || operator === '−' ? bonusOf(left, handful) : undefined;
  return bonus !== undefined && right.kind === 'number' ? calculate(operator, bonus, right.value) : undefined;
}

/** What the result is a number of, when it comes from one pool or from several added together. */
export function unitOf(expression: Expression): 'hits' | 'unsaved' | 'damage' | undefined {
  switch (expression.kind) {
    case 'dice':
      if (!expression.first.hit) return undefined;
      return (expression.later.at(-1) ?? expression.first).saves ? 'unsaved' : 'hits';
    case 'brackets':
    case 'tagged':
      return unitOf(expression.inner);
    case 'each':
      return unitOf(expression.count) ? 'damage' : unitOf(expression.each);
    case 'sum': {
      const unit = expression.operator === '+' ? unitOf(expression.left) : undefined;
      return unit && unit === unitOf(expression.right) ? unit : undefined;
    }
    default:
      return undefined;
  }
}

/** The `each` of an expression, as one throw for all `times`. */
export function multiplied(each: Expression, times: number): Expression {
  if (each.kind === 'sum') return joined(multiplied(each.left, times), each.operator, multiplied(each.right, times));
  return each.kind === 'dice' ? { ...each, count: each.count * times } : joined(each, '×', numbered(times));
}
