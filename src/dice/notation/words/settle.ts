import { refuse } from '../../../report/refusal.ts';
import { describeStage } from '../describe.ts';
import {
  bonusOf,
  type Expression,
  type Handful,
  highestFace,
  joined,
  LIMITS,
  newHandful,
  numbered,
  pointless,
  type Question,
  type Range,
  rangeOf,
  unitOf,
} from '../syntax.ts';
import { asLabel, rewritten, Unclear, wordsOf } from '../unclear.ts';
import type { Change, Draft, Step } from './draft.ts';
import { withoutFiller } from './label.ts';
import { EITHER_WAY, isSave, OF_A_TOTAL } from './vocabulary.ts';

const D6 = { name: 'd6', sides: 6 };
const SAYS_EITHER_WAY = new RegExp(`\\b(?:${EITHER_WAY}|bs|cc)(?![a-z])`, 'i');
const ROLLED_UNDER = /^(?:on )?(?:bs|ph|wip)(?![a-z])/i;
const SAYS_COUNT = /\b(?:count|how many)/i;
const DEFENDS = /^ (?:to [a-z]|tough|cover|shield|eva[ds]|resist|negat|deflect|protect|surviv|soak|avoid|stop|def)/i;
const EACH_NEXT = /^[,:]? (?:with |and )?each(?! di[ec])/i;
const SAYS_TOTAL = new RegExp(`\\b${OF_A_TOTAL}(?![a-z])`, 'i');

function askScope(draft: Draft, step: Step, likeliest: 'total' | 'each', message?: string): never {
  const { text } = draft.reader;
  const end = { from: draft.reader.at, to: draft.reader.at };
  const scopes = likeliest === 'total' ? ['in total', 'on each die'] : ['on each die', 'in total'];
  throw new Unclear(
    message ?? 'Is that target for the total, or for each die?',
    scopes.map((scope) => rewritten(text, end, scope)),
    step.wording === 'symbol' || step.wording === 'suffix' ? undefined : asLabel(text, step.span),
  );
}

function totalTest({ low, high }: Range): string {
  if (low === high) return `=${low}`;
  return high === Infinity ? `${low}+` : `<=${high}`;
}

/** Whether a lone target is for the total or for each die. It asks when players would differ. */
function scopeOf(draft: Draft, step: Step, hit: Range): 'total' | 'each' {
  const { handful, total } = draft;
  const { die } = handful;
  const { wording, stage, role } = step;
  const count = handful.keep?.count ?? handful.count;
  const bonus = bonusOf(total, handful);
  const fault = pointless(die, hit) && pointless(die, hit, stage.modifier + (count > 3 ? (bonus ?? 0) : 0));
  const target = Number.isFinite(hit.low) ? hit.low : hit.high;
  const attached = wording === 'symbol' || wording === 'suffix';
  if (!attached && (count === 1 || bonus === undefined))
    return step.comparison && !stage.rerollsHits ? 'total' : 'each';
  if (fault && wording === 'versus') return 'total';
  if (fault && !(isSave(role) && count > 2)) {
    if (!step.counts && (count <= 3 || target > 2 * highestFace(die)) && (count > 1 || !attached)) return 'total';
    const advice = `To test the total, write ${handful.count}${die.name} vs ${totalTest(hit)}.`;
    askScope(draft, step, 'total', `${fault} face of a ${die.name} passes “${describeStage(stage)}”. ${advice}`);
  }
  // So many dice could hardly fail to add up to one die's face.
  if (count === 1 || count > 3) return 'each';
  // Two or three dice are thrown both ways, so only the words can tell.
  const words = wordsOf(draft.reader.text);
  const ofTotal = SAYS_TOTAL.test(words);
  const ofPool = draft.loose || die.sides === 20 || step.counts;
  if (count === 3) {
    const doubtful = wording === 'versus' ? target > 4 : (ofTotal || bonus) && wording !== 'faces' && !role;
    return doubtful && !ofPool ? askScope(draft, step, 'each') : 'each';
  }
  if (wording === 'versus' || (handful.keep && !attached && !role)) return 'total';
  if (ofPool && (!ofTotal || die.sides === 20)) return 'each';
  if (ofPool) return bonus ? 'total' : askScope(draft, step, 'total');
  // Notation that starts with its dice counts them, so a label alone must not make it a total.
  const notation = attached && /^\W*\d/.test(words);
  if (ofTotal && notation && !bonus) askScope(draft, step, 'total');
  if (ofTotal || (bonus && !role) || (hit.low === -Infinity && die.sides === 6 && !attached)) return 'total';
  const counts = attached ? notation || die.sides !== 6 : wording === 'faces' || wording === 'on';
  // Games that add two dice also say “2d6, need 6s to hit”. They seldom need less than 5.
  if (role === 'hit' && target > 4 && die.sides === 6 && (step.comparison || wording === 'suffix'))
    askScope(draft, step, 'total');
  return counts && !bonus && (attached || role || SAYS_COUNT.test(words)) ? 'each' : askScope(draft, step, 'total');
}

function stepFor({ role, step }: Change, steps: readonly Step[]): Step | undefined {
  if (!role) return steps[step];
  const named = steps.find((other) => other.role === role);
  // Steps that are not named come in the usual order.
  const usual = steps[['hit', 'wound'].indexOf(role)];
  return named ?? (usual?.role ? undefined : usual);
}

function applyChanges(draft: Draft): void {
  const { steps, handful } = draft;
  for (const change of draft.changes) {
    const stage =
      stepFor(change, steps)?.stage ??
      (steps.length === 0 && !change.role ? handful.first : draft.ask([], change.span));
    change.apply(stage);
    const next = steps[steps.findIndex((step) => step.stage === stage) + 1];
    const skipsWrongly =
      stage.critical?.skips &&
      (change.role === 'hit' ? !next || isSave(next.role) : !isSave(next?.role) || next?.role === 'ward');
    if (stage.critical && (handful.keep || handful.explode || (skipsWrongly && change.role)))
      draft.ask([], change.span);
  }
}

/** On a d20 these are always rolled under. A modifier could be for the die or for the number, and so leaves a doubt. */
function impliedWay({ steps: [step, another], handful, total, changes, reader }: Draft): Draft['way'] {
  if (!step?.bare || another || handful.die.sides !== 20 || handful.keep || total !== handful || changes.length > 0)
    return undefined;
  return ROLLED_UNDER.test(reader.text.slice(step.span.from, step.span.to))
    ? { sign: '<=', span: step.span }
    : undefined;
}

function applyWay(draft: Draft): void {
  const { way, steps } = draft;
  if (!way) return;
  const [step, another] = steps;
  if (!step?.comparison || another || step.comparison.target.kind !== 'number') draft.ask([], way.span);
  const agrees = step.comparison.sign.startsWith(way.sign.charAt(0));
  if (!step.bare && !agrees) draft.ask([], way.span);
  if (!step.bare) return;
  step.comparison.sign = way.sign;
  step.stage.hit = rangeOf(way.sign, step.comparison.target.value);
}

/** Many games roll 2d6 under a number, and the name in `rally 2d6 vs 7` could be from one of them. */
function isUnknownTest({ handful, unread, changes, reader }: Draft, { wording, role, rated, stage }: Step): boolean {
  if (wording !== 'versus' || role || rated || (stage.hit?.low ?? 0) >= 12) return false;
  if (handful.count !== 2 || handful.die.sides !== 6 || handful.keep) return false;
  // The words after a modifier only give its reason.
  return unread.some(
    ({ from, to }) => withoutFiller(reader.text.slice(from, to)) && !changes.some(({ span }) => span.to === from),
  );
}

function checkSteps(draft: Draft): void {
  const { steps, reader, handful } = draft;
  if (steps.length > LIMITS.stages) refuse(`That chain is too long: the limit is ${LIMITS.stages} steps.`);
  const kinds = steps.map(({ role }) => (role === 'invulnerable' ? 'save' : role));
  steps.forEach((step, index) => {
    const { bare, span, role, wording } = step;
    const repeated = role && kinds.indexOf(kinds[index]) < index;
    if (repeated && !/then,? $/i.test(reader.text.slice(0, span.from))) draft.ask([], span);
    // In some games these name a save, as may any purpose that is not known.
    if (index > 0 && !role && DEFENDS.test(reader.text.slice(span.to))) {
      const words = reader.text.slice(span.from, span.to);
      draft.ask([`${words},`, `${words} save,`], span);
    }
    const skill = handful.die.sides > 6 || (!role && wording !== 'faces');
    // Percentages and handfuls of d20s are most often rolled under.
    const oftenUnder =
      handful.die.sides === 100 ||
      (handful.die.sides === 20 && handful.count > 1 && !handful.keep && draft.total === handful);
    if (!bare || draft.way) return;
    const askWay = (ways: string[], labelled?: string): never => {
      const readings = ways.map((way) => rewritten(reader.text, bare, way));
      throw new Unclear('Must the dice roll under that number, or over it?', readings, labelled);
    };
    if (oftenUnder || (skill && SAYS_EITHER_WAY.test(wordsOf(reader.text))))
      askWay(['or less', 'or more'], asLabel(reader.text, span));
    if (isUnknownTest(draft, step)) askWay(['or more', 'or less']);
  });
}

/** In `2d6+2 (+1 flank +1 charge)` the words may only explain the bonus. */
function checkRestated(draft: Draft): void {
  const { inSymbols, before, after } = draft.bonuses;
  for (const [worded, other] of [
    [before, inSymbols],
    [after, inSymbols],
    [before, after?.value],
  ] as const) {
    if (worded?.value && worded.value === other)
      draft.ask([`also ${draft.reader.text.slice(worded.from, worded.to)}`], worded);
  }
}

/** Whether the dice give the number of attacks, as in `d6 shots`, and are not the attacks themselves. */
function rollsAttacks(draft: Draft): boolean {
  const { attacks, total, handful } = draft;
  if (!attacks) return false;
  // In `d6 hits, each killing on 2+` it is each hit that is meant, and not each die.
  if (draft.scope === 'each' && !EACH_NEXT.test(draft.reader.text.slice(attacks.span.to))) return false;
  if (draft.loose && !attacks.surely && total !== handful) draft.ask([], attacks.span);
  if (attacks.surely || total !== handful || handful.count === 1 || handful.die.sides === 3) return true;
  const words = draft.reader.text.slice(attacks.span.from, attacks.span.to);
  if (handful.count === 2 && (/shots/i.test(words) || draft.steps[0]?.role === 'wound')) return true;
  return handful.count <= 4 && draft.ask([`random ${words}`, 'each die'], attacks.span);
}

function chain(draft: Draft, first: Step): Expression {
  const { steps, damage, handful } = draft;
  // Saves that are thrown by themselves count those that are made, like any other pool.
  const alone = steps.length === 1 && !damage && !draft.attacks;
  if (draft.countsFailures && !alone && !steps.some(({ role }) => isSave(role))) draft.ask([], first.span);
  if (draft.onlyOfTest && !draft.countsFailures && handful.count > 1) draft.ask(undefined, draft.onlyOfTest);
  const stages = steps.map(({ stage, role }) =>
    Object.assign(stage, { saves: alone ? draft.countsFailures : isSave(role) }),
  );
  const pool = (dice: Handful, [head = dice.first, ...later]: typeof stages): Handful =>
    Object.assign(dice, { first: head, later });
  // Only a ward is taken against each point of damage.
  const wards = damage ? steps.findIndex(({ role }, index) => index >= damage.afterSteps && role === 'ward') : -1;
  const afterDamage = wards < 0 ? [] : stages.splice(wards);
  let total = draft.total;
  const attached = first.stage === handful.first;
  if (!attached && rollsAttacks(draft)) total = { kind: 'each', count: total, each: pool(newHandful(1, D6), stages) };
  else {
    const bonus = attached ? 0 : (bonusOf(total, handful) ?? draft.ask([], first.span));
    if (draft.attacks) draft.unread.push(draft.attacks.span);
    first.stage.modifier += bonus;
    if (!attached) first.stage.rerolls.push(...handful.first.rerolls);
    pool(handful, stages);
    if (bonus) total = handful;
  }
  if (damage && !unitOf(total)) draft.ask([], first.span);
  if (damage) total = { kind: 'each', count: total, each: damage.each };
  return afterDamage.length > 0
    ? { kind: 'each', count: total, each: pool(newHandful(1, handful.die), afterDamage) }
    : total;
}

function test(draft: Draft, step: Step, { low, high }: Range): Question {
  const { handful } = draft;
  const { modifier, rerolls, rerollsMisses, critical } = step.stage;
  if (critical || step.stage.rerollsHits || (low !== high && Number.isFinite(high - low))) {
    draft.ask([], draft.changes.at(-1)?.span ?? step.span);
  }
  const all = step.stage === handful.first ? rerolls : [...handful.first.rerolls, ...rerolls];
  handful.first = { ...handful.first, hit: undefined, modifier: 0, rerolls: all, rerollsMisses: false };
  const total = modifier ? joined(draft.total, modifier < 0 ? '−' : '+', numbered(Math.abs(modifier))) : draft.total;
  const sign = low === high ? '=' : high === Infinity ? '>=' : '<=';
  const { sign: comparison, target } = step.comparison ?? { sign, target: numbered(high === Infinity ? low : high) };
  return { kind: 'test', total, comparison, target, retried: rerollsMisses };
}

/** Turns all that was said into one question, or asks. */
export function settle(draft: Draft): Question {
  const { steps, opposed, attacks } = draft;
  const [first] = steps;
  draft.way ??= impliedWay(draft);
  checkSteps(draft);
  checkRestated(draft);
  applyWay(draft);
  applyChanges(draft);
  const hit = first?.stage.hit;
  if (!first || !hit) {
    const { handful } = draft;
    if (
      draft.countsFailures ||
      (draft.scope === 'each' && (opposed || handful.keep || bonusOf(draft.total, handful) === undefined))
    ) {
      refuse('Say what each die needs, as in 10d6 4+.');
    }
    if (draft.scope === 'each' && handful.count === 1 && !draft.times)
      refuse('Say how many rolls, as in 3 1d6, or put ; between them.');
    if (draft.scope === 'each') [draft.times, handful.count] = [handful.count * (draft.times ?? 1), 1];
    const retried = handful.first.rerollsMisses;
    if (opposed) handful.first.rerollsMisses = false;
    else if (draft.onlyOfTest) draft.ask(undefined, draft.onlyOfTest);
    if (attacks) draft.unread.push(attacks.span);
    if (draft.scope === 'total' && !opposed && draft.times && draft.times <= LIMITS.rolls) {
      const once = draft.total;
      for (; draft.times > 1; draft.times--) draft.total = joined(draft.total, '+', once);
    }
    if (opposed) return { kind: 'test', total: draft.total, comparison: opposed.sign, target: opposed.target, retried };
    return { kind: 'total', total: draft.total };
  }
  if (opposed) draft.ask([], first.span);
  const chained = steps.length > 1 || draft.damage || attacks || draft.needed || draft.hitsEach || draft.countsFailures;
  if (chained && draft.scope === 'total') draft.ask([], (steps[1] ?? first).span);
  const scope = chained ? 'each' : (draft.scope ?? scopeOf(draft, first, hit));
  if (scope === 'total') return test(draft, first, hit);
  const hits = chain(draft, first);
  const total = draft.hitsEach ? joined(hits, '÷', numbered(draft.hitsEach)) : hits;
  return draft.needed
    ? { kind: 'test', total, comparison: '>=', target: numbered(draft.needed) }
    : { kind: 'total', total };
}
