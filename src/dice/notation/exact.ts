import {
  type Budget,
  binomial,
  certain,
  combined,
  type Distribution,
  each,
  fromDense,
  greatest,
  LIST_COST,
  least,
  mapped,
  merged,
  only,
  repeated,
} from './distribution.ts';
import {
  type Die,
  type Expression,
  goesOn,
  type Handful,
  isCritical,
  isRerolled,
  type Stage,
  within,
} from './syntax.ts';

type Score = (value: number) => number;

/** The face that one die ends on, after any re-roll. */
function faceChances(die: Die, stage: Stage, budget: Budget): Distribution {
  budget.spend(die.sides * LIST_COST * 6);
  const values: number[] = [];
  const shares: number[] = [];
  let rerolled = 0;
  for (let side = 0; side < die.sides; side++) {
    const face = die.faces?.[side] ?? side + 1;
    if (isRerolled(face, stage)) rerolled += 1 / die.sides;
    shares.push((values.at(-1) === face ? (shares.pop() ?? 0) : 0) + 1 / die.sides);
    if (values.at(-1) !== face) values.push(face);
  }
  const chances = shares.map((share, index) => share * (rerolled + (isRerolled(values[index] ?? 0, stage) ? 0 : 1)));
  return { values, chances };
}

/** The chance that one die, after any re-roll, ends on a face that is wanted. */
function chanceOf(wanted: typeof goesOn, die: Die, stage: Stage, budget: Budget): number {
  budget.spend(die.sides * 10);
  let faces = 0;
  let standing = 0;
  let rerolled = 0;
  for (let side = 0; side < die.sides; side++) {
    const face = die.faces?.[side] ?? side + 1;
    const counts = Number(wanted(face, stage));
    faces += counts;
    if (isRerolled(face, stage)) rerolled++;
    else standing += counts;
  }
  return (standing + (rerolled * faces) / die.sides) / die.sides;
}

/** Joins cases that exclude each other, each with its chance. */
function mixed(cases: [Distribution, number][], budget: Budget): Distribution {
  const possible = cases.filter(([, weight]) => weight > 0);
  return merged(
    possible.map(([{ values, chances }, weight]) => ({ values, chances: chances.map((chance) => chance * weight) })),
    budget,
  );
}

/** What one die comes to at the end of stages that have critical hits, worked backwards from the last. */
function throughCriticals(die: Die, stages: readonly Stage[], budget: Budget): Distribution {
  let next = certain(1);
  let afterNext = next;
  for (const stage of stages.toReversed()) {
    const { extra = 0, skips = false } = stage.critical ?? {};
    const passes = chanceOf(goesOn, die, stage, budget);
    const critical = chanceOf(isCritical, die, stage, budget);
    const cases: [Distribution, number][] = [
      [certain(0), 1 - passes],
      [next, passes - critical],
      [combined('+', skips ? afterNext : next, repeated(next, extra, budget), budget), critical],
    ];
    [next, afterNext] = [mixed(cases, budget), next];
  }
  return next;
}

/** The sum of a number of copies, when that number is itself rolled. */
function compounded(count: Distribution, one: Distribution, budget: Budget): Distribution {
  const cases: [Distribution, number][] = [];
  let sum = certain(0);
  let copies = 0;
  each(count, (wanted, chance) => {
    sum = combined('+', sum, repeated(one, wanted - copies, budget), budget);
    copies = wanted;
    cases.push([sum, chance]);
  });
  return mixed(cases, budget);
}

/** What one die scores together with every die that it explodes into. */
function oneDie({ die, first, explode }: Handful, score: Score | undefined, budget: Budget): Distribution {
  const faces = faceChances(die, first, budget);
  const scored = (some: Distribution): Distribution => (score ? mapped(some, score, budget) : some);
  let chain = scored(faces);
  if (!explode) return chain;
  const stops = scored(only(faces, (face) => !within(face, explode.on)));
  const explodes = scored(only(faces, (face) => within(face, explode.on)));
  for (let depth = 0; depth < explode.times; depth++)
    chain = merged([stops, combined('+', explodes, chain, budget)], budget);
  return chain;
}

/**
 * The score of the best `kept` of `count` dice. Going from the best value to the worst, it settles how many of the
 * remaining dice show each one. `open[n]` holds the sums so far when n dice are settled and more are still to keep.
 */
function bestOf(
  one: Distribution,
  count: number,
  keep: NonNullable<Handful['keep']>,
  score: Score,
  budget: Budget,
): Distribution {
  const kept = keep.count;
  const scores = mapped(one, score, budget);
  const floor = least(scores);
  const span = greatest(scores) - floor;
  const eachValue = kept * (8 * (count + LIST_COST) + ((kept * span + 1) * (kept + 8)) / 4);
  budget.spend(one.values.length * eachValue + (kept * span + 1) * LIST_COST);
  const open = Array.from({ length: kept }, (_, settled) => new Float64Array(settled * span + 1));
  const done = new Float64Array(kept * span + 1);
  open[0]?.fill(1);

  const worstFirst: { gain: number; share: number }[] = [];
  let remaining = 0;
  const ordered = keep.highest ? one : { values: one.values.toReversed(), chances: one.chances.toReversed() };
  each(ordered, (value, chance) => {
    remaining += chance;
    worstFirst.push({ gain: score(value) - floor, share: chance / remaining });
  });

  for (const { gain, share } of worstFirst.reverse()) {
    // Downwards, so that what this value has just added to is not taken up again.
    for (let settled = kept - 1; settled >= 0; settled--) {
      const from = open[settled] ?? done;
      const wanted = kept - settled;
      const showing = binomial(count - settled, share);
      const enough = showing.reduce((sum, chance, dice) => (dice >= wanted ? sum + chance : sum), 0);
      addShifted(done, from, wanted * gain, enough);
      for (let dice = 1; dice < wanted; dice++)
        addShifted(open[settled + dice] ?? done, from, dice * gain, showing[dice] ?? 0);
      const none = showing[0] ?? 0;
      for (let sum = 0; sum < from.length; sum++) from[sum] = (from[sum] ?? 0) * none;
    }
  }
  return fromDense(kept * floor, done);
}

function addShifted(to: Float64Array, from: Float64Array, shift: number, weight: number): void {
  if (weight === 0) return;
  for (let sum = 0; sum < from.length; sum++) to[sum + shift] = (to[sum + shift] ?? 0) + (from[sum] ?? 0) * weight;
}

/** What is left of some hits when each survives with the given chance. */
function thinned(hits: Distribution, survives: number, budget: Budget): Distribution {
  if (survives === 1) return hits;
  if (survives === 0) return certain(0);
  budget.spend(hits.values.length * (greatest(hits) + 1) * 10);
  const dense = new Float64Array(greatest(hits) + 1);
  each(hits, (count, chance) => addShifted(dense, new Float64Array(binomial(count, survives)), 0, chance));
  return fromDense(0, dense);
}

function handfulChances(handful: Handful, budget: Budget): Distribution {
  const { count, die, first, later, explode, keep } = handful;
  if (!first.hit) {
    const one = oneDie(handful, undefined, budget);
    return keep ? bestOf(one, count, keep, (value) => value, budget) : repeated(one, count, budget);
  }
  if (first.critical || later.some((stage) => stage.critical)) {
    return repeated(throughCriticals(die, [first, ...later], budget), count, budget);
  }
  const hits: Score = (value) => Number(goesOn(value, first));
  const survives = later.reduce((chance, stage) => chance * chanceOf(goesOn, die, stage, budget), 1);
  if (keep) return thinned(bestOf(oneDie(handful, undefined, budget), count, keep, hits, budget), survives, budget);
  if (explode) return repeated(thinned(oneDie(handful, hits, budget), survives, budget), count, budget);
  budget.spend(count * 10);
  const chance = chanceOf(goesOn, die, first, budget) * survives;
  return chance === 0 || chance === 1 ? certain(count * chance) : fromDense(0, binomial(count, chance));
}

/** Throws `TooMuchWork` once the budget is spent. */
export function exactChances(expression: Expression, budget: Budget): Distribution {
  switch (expression.kind) {
    case 'number':
      return certain(expression.value);
    case 'dice':
      return handfulChances(expression, budget);
    case 'each':
      return compounded(exactChances(expression.count, budget), exactChances(expression.each, budget), budget);
    case 'negative':
      return combined('−', certain(0), exactChances(expression.inner, budget), budget);
    case 'brackets':
    case 'tagged':
      return exactChances(expression.inner, budget);
    case 'sum': {
      const { operator, left, right } = expression;
      return combined(operator, exactChances(left, budget), exactChances(right, budget), budget);
    }
  }
}
