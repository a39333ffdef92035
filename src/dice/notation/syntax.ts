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
}

export interface Handful {
  kind: 'dice';
  count: number;
  die: Die;
  first: Stage;
  /** Each throws the hits of the stage before. */
  later: Stage[];
  explode: { on: Range; times: number } | undefined;
  keep: { count: number; highest: boolean } | undefined;
}

export type Operator = '+' | '−' | '×' | '÷';
export type Comparison = '<' | '<=' | '=' | '>=' | '>';

export type Expression =
  | Handful
  | { kind: 'number'; value: number }
  | { kind: 'sum'; operator: Operator; left: Expression; right: Expression }
  | { kind: 'negative' | 'brackets'; inner: Expression }
  | { kind: 'tagged'; inner: Expression; tag: string };

export type Question =
  | { kind: 'total'; total: Expression }
  | { kind: 'test'; total: Expression; comparison: Comparison; target: Expression }
  | { kind: 'artillery' }
  | { kind: 'scatter'; distance: Expression | 'artillery' | undefined };

export interface Roll {
  times: number;
  question: Question;
  label: string;
}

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

export const lowestFace = (die: Die): number => die.faces?.[0] ?? 1;
export const highestFace = (die: Die): number => die.faces?.at(-1) ?? die.sides;

export const within = (value: number, range: Range): boolean => value >= range.low && value <= range.high;

export const isHit = (face: number, stage: Stage): boolean =>
  stage.hit !== undefined && within(face + stage.modifier, stage.hit);

export function isRerolled(face: number, stage: Stage): boolean {
  for (const range of stage.rerolls) if (within(face, range)) return true;
  return stage.rerollsMisses && !isHit(face, stage);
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
  // Adding zero turns −0 into 0.
  return (operator === '×' ? left * right : Math.floor(left / right)) + 0;
}

/** The handful, when an expression is nothing but a pool counted for hits. */
export function poolOf(expression: Expression): Handful | undefined {
  if ('inner' in expression) return expression.kind === 'negative' ? undefined : poolOf(expression.inner);
  return expression.kind === 'dice' && expression.first.hit ? expression : undefined;
}

/** Whether the result is a number of hits: one pool, or several added together. */
export function countsHits(expression: Expression): boolean {
  if (expression.kind !== 'sum') return poolOf(expression) !== undefined;
  return expression.operator === '+' && countsHits(expression.left) && countsHits(expression.right);
}
