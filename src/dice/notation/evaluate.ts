import type { Random } from '../dice.ts';
import {
  calculate,
  D66,
  type Die,
  type Expression,
  goesOn,
  type Handful,
  isCritical,
  isHit,
  isRerolled,
  multiplied,
  type Stage,
  within,
} from './syntax.ts';

/** How one stage of a handful fell. */
export interface Fall {
  die: Die;
  stage: Stage;
  count: number;
  /** Every face that stood, in the order thrown. The other lists go by its indexes. */
  faces: number[];
  /** The face that a re-roll replaced. */
  replaced: Map<number, number> | undefined;
  exploded: Set<number> | undefined;
  /** Set when only some dice are kept, and then an exploded die is judged whole. */
  fates: ('dropped' | 'kept' | 'hit')[] | undefined;
  result: number;
  /** How many of the result pass the next stage without a throw. */
  skipping: number;
}

function throwDie(die: Die, random: Random): number {
  if (!die.faces) return random(die.sides);
  if (die === D66) return 10 * random(6) + random(6);
  return die.faces[random(die.sides) - 1] ?? 0;
}

const score = (value: number, stage: Stage): number => (stage.hit ? Number(goesOn(value, stage)) : value);

function keepSome(fall: Fall, keep: NonNullable<Handful['keep']>): void {
  const { faces, exploded, stage } = fall;
  const values: number[] = [];
  for (let index = 0, value = 0; index < faces.length; index++) {
    value += faces[index] ?? 0;
    if (exploded?.has(index)) continue;
    values.push(value);
    value = 0;
  }
  const direction = keep.highest ? -1 : 1;
  const ranks = new Float64Array(values.map((value) => value * direction)).sort();
  const worst = ranks[keep.count - 1] ?? 0;
  let ties = keep.count - ranks.indexOf(worst);
  fall.fates = [];
  for (const value of values) {
    const kept = value * direction < worst || (value * direction === worst && ties-- > 0);
    if (kept) fall.result += score(value, stage);
    const keptFate = isHit(value, stage) ? 'hit' : 'kept';
    do fall.fates.push(kept ? keptFate : 'dropped');
    while (exploded?.has(fall.fates.length - 1));
  }
}

function throwStage(handful: Handful, stage: Stage, count: number, random: Random): Fall {
  const { die } = handful;
  const explode = stage === handful.first ? handful.explode : undefined;
  const keep = stage === handful.first ? handful.keep : undefined;
  const rerolls = stage.rerollsMisses || stage.rerollsHits || stage.rerolls.length > 0;
  const faces: number[] = [];
  const fall: Fall = {
    die,
    stage,
    count,
    faces,
    replaced: undefined,
    exploded: undefined,
    fates: undefined,
    result: 0,
    skipping: 0,
  };
  for (let thrown = 0, explosions = 0; thrown < count; ) {
    let face = throwDie(die, random);
    if (rerolls && isRerolled(face, stage)) {
      fall.replaced ??= new Map();
      fall.replaced.set(faces.length, face);
      face = throwDie(die, random);
    }
    if (explode && explosions < explode.times && within(face, explode.on)) {
      fall.exploded ??= new Set();
      fall.exploded.add(faces.length);
      explosions++;
    } else {
      explosions = 0;
      thrown++;
    }
    faces.push(face);
    if (!keep) fall.result += score(face, stage);
    if (stage.critical && isCritical(face, stage)) {
      fall.result += stage.critical.extra;
      if (stage.critical.skips) fall.skipping++;
    }
  }
  if (keep) keepSome(fall, keep);
  return fall;
}

/** Rolls an expression from left to right, adding each throw to `falls`. */
export function evaluate(expression: Expression, random: Random, falls: Fall[]): number {
  switch (expression.kind) {
    case 'number':
      return expression.value;
    case 'negative':
      return 0 - evaluate(expression.inner, random, falls);
    case 'brackets':
    case 'tagged':
      return evaluate(expression.inner, random, falls);
    case 'sum': {
      const left = evaluate(expression.left, random, falls);
      return calculate(expression.operator, left, evaluate(expression.right, random, falls));
    }
    case 'each':
      return evaluate(multiplied(expression.each, evaluate(expression.count, random, falls)), random, falls);
    case 'dice': {
      let fall = throwStage(expression, expression.first, expression.count, random);
      falls.push(fall);
      for (const stage of expression.later) {
        const { result, skipping } = fall;
        fall = throwStage(expression, stage, result - skipping, random);
        fall.result += skipping;
        falls.push(fall);
      }
      return fall.result;
    }
  }
}
