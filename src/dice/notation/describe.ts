import { listed, signed } from '../../report/text.ts';
import type { Comparison, Expression, Handful, Question, Range, Stage } from './syntax.ts';

export const numeral = (value: number): string => (value < 0 ? `−${-value}` : `${value}`);

export function describeRange({ low, high }: Range): string {
  if (low === high) return numeral(low);
  return high === Infinity ? `${numeral(low)} or more` : `${numeral(high)} or less`;
}

export function describeStage({ hit, modifier, rerolls, rerollsMisses }: Stage): string {
  const test = hit
    ? `each die${modifier ? ` ${signed(modifier)},` : ''} ${hit.low === hit.high ? 'exactly ' : ''}${describeRange(hit)}`
    : '';
  if (rerolls.length === 0 && !rerollsMisses) return test;
  const faces = [...rerolls.map(describeRange), ...(rerollsMisses ? ['misses'] : [])];
  return `${test}${test && ', '}re-rolling ${listed(faces)} once`;
}

function describeHandful({ count, die, first, later, explode, keep }: Handful, alone: boolean): string {
  let rules = '';
  if (explode) {
    const often = explode.times === 1 ? 'once' : `up to ${explode.times} times`;
    rules += `, exploding ${often} on ${describeRange(explode.on)}${keep ? ' into the same die' : ''}`;
  }
  if (keep) rules += `, keeping the ${keep.highest ? 'highest' : 'lowest'} ${keep.count}`;
  const stage = describeStage(first);
  if (stage) rules += `, ${stage}`;
  for (const next of later) rules += `, then the hits again, ${describeStage(next)}`;
  const text = `${count}${die.name}${rules}`;
  return alone || !rules ? text : `(${text})`;
}

export function describeExpression(expression: Expression, alone = true): string {
  switch (expression.kind) {
    case 'number':
      return `${expression.value}`;
    case 'dice':
      return describeHandful(expression, alone);
    case 'negative':
      return `−${describeExpression(expression.inner, false)}`;
    case 'brackets':
      return `(${describeExpression(expression.inner)})`;
    case 'tagged':
      return `${describeExpression(expression.inner, false)} [${expression.tag}]`;
    case 'sum': {
      const { left, operator, right } = expression;
      const rounding = operator === '÷' ? ' (rounded down)' : '';
      return `${describeExpression(left, false)} ${operator} ${describeExpression(right, false)}${rounding}`;
    }
  }
}

export const COMPARISON_WORDS: Record<Comparison, string> = {
  '<': 'under',
  '<=': 'at most',
  '=': 'exactly',
  '>=': 'at least',
  '>': 'over',
};

/** How a roll was understood, in words that leave no doubt. */
export function describeQuestion(question: Question): string {
  switch (question.kind) {
    case 'total':
      return describeExpression(question.total);
    case 'test': {
      const { total, comparison, target } = question;
      return `${describeExpression(total, false)}, total ${COMPARISON_WORDS[comparison]} ${describeExpression(target, false)}`;
    }
    case 'artillery':
      return 'the artillery die';
    case 'scatter': {
      const { distance } = question;
      if (!distance) return 'the scatter die';
      return `the scatter die, with ${distance === 'artillery' ? 'the artillery die' : describeExpression(distance, false)} for distance`;
    }
  }
}

/** To one decimal. The nudge keeps a sum that should be exactly 2.25 from rounding down. */
export function tenths(value: number): string {
  const rounded = Math.round(Math.abs(value) * 10 + 1e-7);
  return `${value < 0 && rounded > 0 ? '−' : ''}${Math.floor(rounded / 10)}.${rounded % 10}`;
}
