import { listed, signed } from '../../report/text.ts';
import {
  type Comparison,
  type Die,
  type Expression,
  type Handful,
  pointless,
  type Question,
  type Range,
  type Stage,
  unitOf,
} from './syntax.ts';

export const numeral = (value: number): string => (value < 0 ? `−${-value}` : `${value}`);

export function describeRange({ low, high }: Range): string {
  if (low === high) return numeral(low);
  if (Number.isFinite(high - low)) return `${numeral(low)} to ${numeral(high)}`;
  return high === Infinity ? `${numeral(low)} or more` : `${numeral(high)} or less`;
}

export function describeStage({ hit, modifier, rerolls, rerollsMisses, rerollsHits, saves }: Stage): string {
  const test = hit
    ? `each die${modifier ? ` ${signed(modifier)},` : ''} ${hit.low === hit.high ? 'exactly ' : ''}${describeRange(hit)}`
    : '';
  if (rerolls.length === 0 && !rerollsMisses && !rerollsHits) return test;
  const faces = [
    ...rerolls.map(describeRange),
    ...(rerollsMisses ? [saves ? 'failures' : 'misses'] : []),
    ...(rerollsHits ? ['successes'] : []),
  ];
  return `${test}${test && ', '}re-rolling ${listed(faces)} once`;
}

function describeStep(die: Die, stage: Stage): string {
  const { hit, modifier, saves, critical } = stage;
  let text = describeStage(stage);
  const sure = hit && pointless(die, hit, modifier);
  if (sure) text += ` (so ${sure === 'No' ? 'none can' : 'all'} ${saves ? 'save' : 'hit'})`;
  if (critical?.extra) text += `, a ${critical.face} scoring ${1 + critical.extra} hits`;
  if (critical?.skips) text += `, a ${critical.face} passing the next step unthrown`;
  return saves ? `as saves, ${text}, keeping the failures` : text;
}

function describeHandful({ count, die, first, later, explode, keep }: Handful, alone: boolean): string {
  let rules = '';
  if (explode) {
    const often = explode.times === 1 ? 'once' : `up to ${explode.times} times`;
    rules += `, exploding ${often} on ${describeRange(explode.on)}${keep ? ' into the same die' : ''}`;
  }
  if (keep) rules += `, keeping the ${keep.highest ? 'highest' : 'lowest'} ${keep.count}`;
  const stage = describeStep(die, first);
  if (stage) rules += `, ${stage}`;
  for (const next of later) rules += `, then ${next.saves ? '' : 'the hits again, '}${describeStep(die, next)}`;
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
    case 'each': {
      const [count, each] = [describeExpression(expression.count), describeExpression(expression.each)];
      let text = `${count}, then ${each} damage for each`;
      if (unitOf(expression.each)) text = `${count}, then for each of that many, ${each}`;
      return alone ? text : `(${text})`;
    }
    case 'sum': {
      const { left, operator, right } = expression;
      const [first, second] = [describeExpression(left, false), describeExpression(right, false)];
      if (operator === '÷' || operator === '÷ up') {
        return `${first} ÷ ${second} (rounded ${operator === '÷' ? 'down' : 'up'})`;
      }
      if (operator.length === 1) return `${first} ${operator} ${second}`;
      return alone ? `${first}, but ${operator} ${second}` : `(${first}, but ${operator} ${second})`;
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
      return `${describeExpression(total, false)}, total ${COMPARISON_WORDS[comparison]} ${describeExpression(target, false)}${question.retried ? ', re-rolling a failure once' : ''}`;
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
