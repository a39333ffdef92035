import { refuse } from '../../report/refusal.ts';
import { describeRange, describeStage } from './describe.ts';
import { grouped } from './reader.ts';
import {
  calculate,
  type Die,
  type Expression,
  facesWithin,
  type Handful,
  highestFace,
  LIMITS,
  lowestFace,
  pointless,
  type Range,
  type Stage,
  within,
} from './syntax.ts';

const withExtraHits = (count: number, { critical }: Stage): number => count * (1 + (critical?.extra ?? 0));

/** Towards a request's limit. Dice that explode more often than not count with all of their explosions. */
export function diceCounted(expression: Expression): number {
  if (expression.kind === 'number') return 0;
  if ('inner' in expression) return diceCounted(expression.inner);
  if (expression.kind === 'sum') return diceCounted(expression.left) + diceCounted(expression.right);
  if (expression.kind === 'each') {
    return diceCounted(expression.count) + checkExpression(expression.count).high * diceCounted(expression.each);
  }
  const { count, die, explode, first, later } = expression;
  if (explode) return facesWithin(die, explode.on) > die.sides / 2 ? count * (1 + explode.times) : count;
  return later.reduce(withExtraHits, withExtraHits(count, first));
}

function checkStage({ die }: Handful, stage: Stage): void {
  const { hit, modifier, saves } = stage;
  // A modifier may rightly put a target out of reach, and a model may have no save.
  const fault = hit && !saves && pointless(die, hit) && pointless(die, hit, modifier);
  if (fault) refuse(`${fault} face of a ${die.name} passes “${describeStage(stage)}”, so there is nothing to count.`);
  if ((stage.rerollsMisses || stage.rerollsHits) && !hit)
    refuse('Re-rolling misses needs a target, as in 10d6 4+ reroll misses.');
  for (const range of stage.rerolls) checkFaces(die, range, 're-roll');
}

function checkFaces(die: Die, range: Range, verb: string): void {
  const fault = pointless(die, range);
  if (fault) refuse(`${fault} face of a ${die.name} is ${describeRange(range)}. Choose some of its faces to ${verb}.`);
}

function checkHandful(handful: Handful): Range {
  const { die, explode, keep, first, later } = handful;
  checkStage(handful, first);
  for (const stage of later) checkStage(handful, stage);
  if (explode) checkFaces(die, explode.on, 'explode');
  const fewest = keep?.count ?? handful.count;
  const most = fewest * (1 + (explode?.times ?? 0));
  if (first.hit) return { low: 0, high: later.reduce(withExtraHits, withExtraHits(most, first)) };
  const low = lowestFace(die);
  const high = highestFace(die);
  return { low: Math.min(low * fewest, low * most), high: Math.max(high * fewest, high * most) };
}

function checkSum({ operator, left, right }: Extract<Expression, { kind: 'sum' }>): Range {
  const a = checkExpression(left);
  const b = checkExpression(right);
  if (operator.startsWith('÷') && within(0, b))
    refuse('That could divide by zero. Divide by something always above zero.');
  const lowLow = calculate(operator, a.low, b.low);
  const lowHigh = calculate(operator, a.low, b.high);
  const highLow = calculate(operator, a.high, b.low);
  const highHigh = calculate(operator, a.high, b.high);
  return { low: Math.min(lowLow, lowHigh, highLow, highHigh), high: Math.max(lowLow, lowHigh, highLow, highHigh) };
}

function checkEach({ count, each }: Extract<Expression, { kind: 'each' }>): Range {
  if (checkExpression(count).low < 0) refuse('That number of dice could be below zero. Use dice such as d6+1 shots.');
  return checkSum({ kind: 'sum', operator: '×', left: count, right: each });
}

/** Refuses whatever could go wrong once dice are thrown, and gives bounds that the result stays within. */
export function checkExpression(expression: Expression): Range {
  if (expression.kind === 'number') return { low: expression.value, high: expression.value };
  if ('inner' in expression) {
    const inner = checkExpression(expression.inner);
    return expression.kind === 'negative' ? { low: -inner.high, high: -inner.low } : inner;
  }
  let bounds: Range;
  if (expression.kind === 'dice') bounds = checkHandful(expression);
  else bounds = expression.kind === 'sum' ? checkSum(expression) : checkEach(expression);
  if (Math.max(-bounds.low, bounds.high) > LIMITS.total) {
    refuse(`That total could be too big: the limit is ${grouped(LIMITS.total)}.`);
  }
  return bounds;
}
