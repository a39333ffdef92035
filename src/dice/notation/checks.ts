import { refuse } from '../../report/refusal.ts';
import { describeRange, describeStage } from './describe.ts';
import { grouped } from './reader.ts';
import {
  calculate,
  type Die,
  type Expression,
  type Handful,
  highestFace,
  LIMITS,
  lowestFace,
  type Range,
  type Stage,
  within,
} from './syntax.ts';

function facesWithin(die: Die, range: Range, modifier = 0): number {
  return die.faces
    ? die.faces.filter((face) => within(face + modifier, range)).length
    : Math.min(die.sides, range.high - modifier) - Math.max(1, range.low - modifier) + 1;
}

/** Towards a request's limit. Dice that explode more often than not count with all of their explosions. */
export function diceCounted({ count, die, explode }: Handful): number {
  return explode && facesWithin(die, explode.on) > die.sides / 2 ? count * (1 + explode.times) : count;
}

/** "No" or "Every", when a test cannot tell one face of the die from another. */
function pointless(die: Die, range: Range, modifier = 0): 'No' | 'Every' | undefined {
  const passing = facesWithin(die, range, modifier);
  if (passing <= 0) return 'No';
  return passing === die.sides ? 'Every' : undefined;
}

function totalTest({ low, high }: Range): string {
  if (low === high) return `=${low}`;
  return high === Infinity ? `${low}+` : `<=${high}`;
}

function checkStage({ count, die }: Handful, stage: Stage): void {
  const fault = stage.hit && pointless(die, stage.hit, stage.modifier);
  if (stage.hit && fault) {
    refuse(
      `${fault} face of a ${die.name} passes “${describeStage(stage)}”, so there is nothing to count. ` +
        `To test the total, write ${count}${die.name} vs ${totalTest(stage.hit)}.`,
    );
  }
  if (stage.rerollsMisses && !stage.hit) refuse('Re-rolling misses needs a target, as in 10d6 4+ reroll misses.');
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
  if (first.hit) return { low: 0, high: most };
  const low = lowestFace(die);
  const high = highestFace(die);
  return { low: Math.min(low * fewest, low * most), high: Math.max(high * fewest, high * most) };
}

function checkSum({ operator, left, right }: Extract<Expression, { kind: 'sum' }>): Range {
  const a = checkExpression(left);
  const b = checkExpression(right);
  if (operator === '÷' && within(0, b)) refuse('That could divide by zero. Divide by something always above zero.');
  const lowLow = calculate(operator, a.low, b.low);
  const lowHigh = calculate(operator, a.low, b.high);
  const highLow = calculate(operator, a.high, b.low);
  const highHigh = calculate(operator, a.high, b.high);
  return { low: Math.min(lowLow, lowHigh, highLow, highHigh), high: Math.max(lowLow, lowHigh, highLow, highHigh) };
}

/** Refuses whatever could go wrong once dice are thrown, and gives bounds that the result stays within. */
export function checkExpression(expression: Expression): Range {
  if (expression.kind === 'number') return { low: expression.value, high: expression.value };
  if ('inner' in expression) {
    const inner = checkExpression(expression.inner);
    return expression.kind === 'negative' ? { low: -inner.high, high: -inner.low } : inner;
  }
  const bounds = expression.kind === 'dice' ? checkHandful(expression) : checkSum(expression);
  if (Math.max(-bounds.low, bounds.high) > LIMITS.total) {
    refuse(`That total could be too big: the limit is ${grouped(LIMITS.total)}.`);
  }
  return bounds;
}
