import { DIE, OPERAND, pattern } from '../reader.ts';
import { type Comparison, highestFace, lowestFace, newStage, numbered, type Range, rangeOf } from '../syntax.ts';
import type { Clause, Draft, Found, Step } from './draft.ts';
import {
  AMOUNT,
  anyOf,
  DASH,
  DICE_NEXT,
  EITHER_WAY,
  END,
  FACE,
  isSave,
  numberOf,
  ROLE,
  roleOf,
  UNITS,
  whole,
} from './vocabulary.ts';

const MORE = anyOf('more better higher above over greater up(?:wards)?');
export const LESS = anyOf('less lower under below fewer down');
const OR_EQUAL = '(?: than)? or equal(?: to)?';
const EQUAL_OR = '(?:equal(?:s| to)?|at|on|meets?|match) or ';
const COMPARISONS: [Comparison, string][] = [
  ['>=', `>=|=>|≥|at least|no less than|${EQUAL_OR}(?:${MORE}|beats?|exceeds?)(?: than)?|${MORE}${OR_EQUAL}`],
  ['<=', `<=|=<|≤|at most|no more than|not over|${EQUAL_OR}${LESS}(?: than)?|${LESS}${OR_EQUAL}`],
  ['>', `>|over|above|beat(?:s|ing)?|exceed(?:s|ing)?|${MORE} than`],
  ['<', `<|under|below|${LESS} than`],
  ['=', '==?|exactly|equal(?:s| to)?'],
];
const COMPARED = `(?:${COMPARISONS.map(([, words]) => words).join('|')})`;
const SIGNS = COMPARISONS.map(([sign, words]) => [sign, whole(words)] as const);
const signOf = (words = ''): Comparison | undefined => SIGNS.find(([, names]) => names.test(words))?.[0];

export const VERSUS = anyOf('vs?\\.? versus against');
const COUNT = anyOf('count(?:ing)? how_many number_of');
export const NEED = anyOf('need(?:s|ed|ing)? requir(?:es?|ing) want(?:ing)? looking_for must');
export const LINK = `(?:${VERSUS}|${COUNT}|${NEED}|${anyOf('on at of only is are a an single the my any to roll(?:s|ing)? get score be avoid(?:s|ed)? pass(?:es|ing)?')})`;
/** The name of the number to be rolled. */
const RATING = `(?:${EITHER_WAY}|${anyOf(`target(?:_number)? tn dc ac av def diff(?:iculty)? nerve skill casting_value cv
  warp_charge wc`)})`;
/** One face, several, or a run of them. */
export const FACES = `${FACE}(?:(?:${DASH}| to )${FACE}|(?:(?:, ?|,? (?:and|or|&) (?:an? )?|/|(?<=s) (?=\\ds,? (?:and|or|&) ))${FACE}(?!\\+| (?:damage|dmg|to|count|explod|are|auto|score|give|cause|add|generate)))*)`;
const UPWARDS = `\\+\\+?\\+?(?!${OPERAND})(?:['’]?s${END})?| (?:or|and|&) ${MORE}${END}|(?<!s) ?(?:plus|ups?)${END}(?! ${AMOUNT}| \\d*${DIE})`;
const DOWNWARDS = `${DASH}(?! ?${OPERAND}|[a-z])| (?:or|and|&) ${LESS}${END}`;
export const SUFFIX = `(?:(?<up>${UPWARDS})|(?<down>${DOWNWARDS}))`;

const LINKS = `(?:${LINK}:? |to-(?=[a-z]))*`;
const TARGET = pattern(
  `(?<before>${LINKS}(?:(?<role>${ROLE})(?: rolls?)?:? ?${LINKS})?(?:${VERSUS}(?=[\\d<>=≤≥]))?(?:(?<compared>${COMPARED}) ?${LINKS})?` +
    `(?:(?<rating>${RATING})(?: value)?[:=]? ?${LINKS})?)(?<faces>${FACES})(?! ?${DIE})(?:["”″]| inch(?:es)?)?${SUFFIX}?(?<after> (?:needed|required))?(?:(?<=then .*) again)?`,
);
const TARGET_NEXT = pattern(`(?: rolls?)?:? ?(?<linked>${LINKS})(?:${COMPARED} ?)?${FACE}(?! ?${DIE}| (?:damage|dmg))`);
/** After a bare number, these show that it counts things and is no target. */
const THINGS_NEXT = pattern(
  ` (?!pips|fails|${ROLE}:? ${LINKS}${FACE}|plus|minus|re-?rolls)(?:[a-z]{2,}s|${UNITS}|men|infantry|cavalry|dice|hit|success)${END}`,
);
const COLUMN_NEXT = pattern(` (?:${UNITS}|odds|attack|leader)`);
const ONLY = / only\b/iy;
const SO = /\b(?:so|ie|i\.e|net|mak(?:es|ing)|becomes|giv(?:es|ing)|now)\b|=/i;
const THEN = /\b(?:then|followed by|into)\b|>|→/i;
const STEP_NEXT = /(?<= [2-6]) (?:then|followed by) (?:an? )?\d(?:[+s]|$)/iy;
const WORD_NEXT = pattern(' (?!(?:only|in|at|vs|against|because|due)\\b|then|followed|into|re-?roll|rr|and|with)[a-z]');
const MEANING_NEXT = pattern(
  ` (?:(?:is|are|counts? as) (?:an? )?(?:${ROLE}|mortal|fail|miss|pass)|fails?|miss(?:es)?)`,
);
const EACH_FACE = new RegExp(FACE, 'giu');
export const [SAYS_VERSUS, SAYS_COUNT, SAYS_NEED, SAYS_ON] = [VERSUS, COUNT, NEED, 'on'].map(
  (words) => new RegExp(`(?<![a-z])${words}(?![a-z])`, 'i'),
) as [RegExp, RegExp, RegExp, RegExp];

/** The faces that `FACES` matched, each as a range, or a run of them as one. */
function rangesOf(faces: string): Range[] {
  const values = (faces.match(EACH_FACE) ?? []).map(numberOf);
  const [low = 0] = values;
  const high = values.at(-1) ?? low;
  const run = !/[,&/]| (?:and|or) /i.test(faces) || values.every((value, index) => value === low + index);
  return run ? [{ low, high }] : values.map((value) => rangeOf('=', value));
}

/** The faces that `FACES` and `SUFFIX` matched. */
export function facesOf({ faces, up, down, below }: Found): Range[] {
  const value = numberOf(faces ?? '');
  if (below) return [rangeOf(below.includes('=') ? '<=' : '<', value)];
  return up || down ? [rangeOf(up ? '>=' : '<=', value)] : rangesOf(faces ?? '');
}

/** A run that reaches an end of the die goes on past it, so that a modifier cannot push a good face out. */
function runOf(faces: string, counted: boolean, draft: Draft): Range {
  const ranges = rangesOf(faces);
  const [{ low, high } = rangeOf('=', 0)] = ranges;
  const { die } = draft.handful;
  if (ranges.length === 1 && low < high) {
    if (high === highestFace(die)) return rangeOf('>=', low);
    if (low === lowestFace(die)) return rangeOf('<=', high);
    if (high < highestFace(die) && (counted || !/[,&/]|and/i.test(faces))) return { low, high };
  }
  return draft.ask([(faces.match(EACH_FACE) ?? []).map((face) => `${numberOf(face)}+`).join(' then ')]);
}

function addStep(step: Step, draft: Draft): void {
  const { steps, gap } = draft;
  const words = draft.reader.text.slice(step.span.from, step.span.to);
  const last = steps.at(-1);
  if (last && !step.role && (SO.test(gap) || (last.wording === 'versus' && SAYS_NEED.test(words)))) {
    // This is what the last target comes to.
    const stage = { ...last.stage, rerolls: [] };
    for (const change of draft.changes) if (change.step === steps.length - 1 && !change.role) change.apply(stage);
    if (step.stage.hit?.low !== (stage.hit?.low ?? 0) - stage.modifier || step.stage.hit.high !== stage.hit?.high)
      draft.ask([`, then ${words}`]);
    return;
  }
  // In `3-4 shock 5-6 kill` the faces of one throw are shared out.
  const [one, other] = [last?.stage.hit, step.stage.hit];
  const apart = one && other && (one.high < other.low || other.high < one.low);
  if (apart && step.wording === 'faces' && !isSave(step.role) && !THEN.test(gap)) draft.ask([`, then ${words}`]);
  const namedNext = draft.reader.sees(ROLE_NEXT);
  if (steps.length > 0 && !step.role && (step.rated || !namedNext)) {
    // A third number could be a save, and one after a strange word could be anything.
    const chained = THEN.test(gap) || (steps.length === 1 && step.wording !== 'versus' && !step.bare);
    if (!chained || step.rated || draft.followsName)
      draft.ask([`, then ${words}`, `, save ${words.replace(SAYS_VERSUS, '')}`]);
  }
  steps.push(step);
}

function readTarget(found: Found, draft: Draft): boolean {
  const { before = '', compared, rating, faces = '', up, down, after } = found;
  const { reader } = draft;
  const [counted, versus, on] = [SAYS_COUNT.test(before), SAYS_VERSUS.test(before), SAYS_ON.test(before)];
  const plural = /s$/i.test(faces);
  const several = (faces.match(EACH_FACE)?.length ?? 0) > 1;
  const said = signOf(compared) ?? (up ? '>=' : down ? '<=' : undefined);
  const any = /\b(?:any|single|looking for an?) $/i.test(before);
  const announced = any || counted || versus || on || rating || found.role || after || SAYS_NEED.test(before);
  const opens =
    (plural &&
      !(draft.leading && draft.followsName) &&
      draft.steps.length < (draft.followsName ? 1 : 2) &&
      !reader.sees(WORD_NEXT)) ||
    (draft.steps.length === 0 && (reader.sees(MEANING_NEXT) || (several && !draft.leading && !/\w/.test(draft.gap))));
  const linked = THEN.test(draft.gap) || (!draft.leading && !draft.followsName && reader.sees(STEP_NEXT));
  const chained = linked || reader.sees(ROLE_NEXT) || opens;
  if (!said && !announced && !(plural && before) && !chained) return false;
  const value = numberOf(faces);
  // A plural so far beyond the dice is more likely a name, as in `8d4 303s`.
  if (plural && !SAYS_NEED.test(before) && value > Math.max(12, highestFace(draft.handful.die))) return false;
  const plain = !up && !down && !plural;
  if (plain && !said && /^(?:damage|dmg):? ?$/i.test(before) && !draft.steps.length) return false;
  if (plain && reader.sees(several ? COLUMN_NEXT : THINGS_NEXT)) return false;
  if (plain && !several && !said && !announced && !linked && !reader.sees(MEANING_NEXT) && !reader.sees(/ to /iy))
    return false;
  // In “at least 2 or less”, one half must be a slip.
  if ((compared && (up || down) && said !== (up ? '>=' : '<=')) || (several && said)) draft.ask();

  const [first = 0, second = 0, third] = (faces.match(EACH_FACE) ?? []).map(numberOf);
  const { die } = draft.handful;
  const isRun = second === first + 1 && (first === lowestFace(die) || second === highestFace(die));
  if (/s (?:and|&) /i.test(faces) && !counted && third === undefined && !isRun && draft.steps.length === 0) {
    // “3s and 4s” is to hit and to wound.
    for (const face of [first, second]) {
      draft.steps.push({ stage: { ...newStage(), hit: rangeOf('>=', face) }, wording: 'faces', span: draft.span });
    }
    return true;
  }
  // “3 dice, need a 6” may ask for just one.
  const lone = draft.steps.length === 0 && reader.done && plain && !said && !several && !any && !found.role;
  const pool = draft.handful.count > 2 && draft.total === draft.handful && value <= highestFace(die);
  if (lone && pool && SAYS_NEED.test(before) && /\ban? $/i.test(before)) draft.ask([`${value}+`, `any ${value}`]);
  const only = plural && (/\bonly\b/i.test(before) || reader.take(ONLY)) && !on && !found.role;
  const exact = counted || only || (value === lowestFace(draft.handful.die) && !versus);
  const sign = said ?? (exact ? '=' : '>=');
  const stage = { ...newStage(), hit: several ? runOf(faces, counted, draft) : rangeOf(sign, value) };
  let wording: Step['wording'] = versus ? 'versus' : on ? 'on' : 'other';
  if (plural || counted || several) wording = 'faces';
  let role = roleOf(found.role);
  if (up?.startsWith('++')) role = up.startsWith('+++') ? 'ward' : 'invulnerable';
  // Against armour, it is the attacker who rolls.
  if (draft.steps.length === 0 && versus && /^(?:armou?r|defen[cs]e)$/i.test(found.role ?? '')) role = 'wound';
  const step: Step = { stage, role, wording, span: draft.span };
  if (!several) step.comparison = { sign, target: numbered(value) };
  if (!said && !plural && !several) step.bare = { from: reader.at, to: reader.at };
  if (rating) step.rated = true;
  if (any && (!plural || reader.done) && !counted && draft.steps.length === 0) draft.needed = 1;
  const [earlier, another] = draft.steps;
  const restated = counted && !another && earlier?.stage.hit?.low === value && value === highestFace(die);
  if (!restated) addStep(step, draft);
  return true;
}

const ROLE_AFTER = `(?<to>to[ -]|for |is an? |are |counts? as (?:an? )?)?(?<role>${ROLE})(?: rolls?)?`;
const ROLE_NEXT = pattern(` ${ROLE_AFTER}`);

const ALL_NAMED_AFTER = pattern(`(?: \\d\\+ ${ROLE})+(?!:? ${LINKS}\\d\\+| on | \\ds)(?<!damage|dmg)`);

/** In `3+ wound 4+` the word belongs to the target after it, and in `3+ hit 4+ wound` to the one before. */
function nameLastStep({ to, role: words }: Found, draft: Draft): boolean {
  const { steps, reader } = draft;
  const step = steps.at(-1);
  const role = roleOf(words);
  if (!step || draft.gap.trim() !== '') return false;
  const end = reader.at;
  const next = reader.match(TARGET_NEXT);
  reader.at = end;
  if (step.role) return !next && step.role === role;
  const namedAfter = steps.at(-2)?.namedAfter || reader.sees(ALL_NAMED_AFTER);
  if (next && !to && role !== 'hit' && (next.groups?.linked || !namedAfter)) return false;
  step.role = role;
  step.namedAfter = true;
  if (steps.length === 1 && reader.done && !to) draft.unread.push(draft.span);
  return true;
}

/** A target with dice or arithmetic in it. */
const WORKED_OUT = `(?=[(]|${DASH}\\d|\\d* ?${DIE}|\\d+(?:[+*×/]| [+*×/] )${OPERAND}(?![+\\d]*\\+))`;

function readOpposed({ compared, names }: Found, draft: Draft): boolean {
  if (draft.opposed || draft.leading || draft.steps.length > 0) return false;
  const { handful, reader } = draft;
  if (handful.die.sides === 20 && handful.count > 1 && !handful.keep && !draft.scope && reader.sees(DICE_NEXT)) {
    draft.ask([';', `in total ${reader.text.slice(draft.from, reader.at)}`]);
  }
  if (names) draft.unread.push({ from: reader.at - names.length, to: reader.at });
  draft.opposed = { sign: signOf(compared) ?? '>=', target: draft.symbols.sum() };
  return true;
}

export const TARGET_CLAUSES: Clause[] = [
  [pattern(ROLE_AFTER), nameLastStep],
  [
    pattern(
      `(?=\\S)(?:${VERSUS} ?|(?=${COMPARED}))(?<compared>${COMPARED})? ?(?:(?<= )(?<names>(?:(?!\\d*${DIE})[a-zÀ-ɏ'’-]+ ){1,3})(?=\\d*${DIE})|${WORKED_OUT}|(?=\\d+ ?[+*]? ?${DASH} ?[1-3](?![\\d])(?<!\\+ ?${DASH} ?\\d)))`,
    ),
    readOpposed,
  ],
  [TARGET, readTarget],
  [
    pattern(
      `(?:${NEED} (?:to )?)?(?:roll(?:ing)? |or |(?=equal|at |\\w+ or equal))(?:${EQUAL_OR})?(?:(?<low>low|${LESS})|high|${MORE})(?:${OR_EQUAL})?${END}`,
    ),
    ({ low }, draft) => {
      draft.way = { sign: low ? '<=' : '>=', span: draft.span };
    },
  ],
  [
    pattern('(?<=then )t(?<low>l)?(?<face>\\d+)'),
    ({ low, face }, draft) => {
      const stage = { ...newStage(), hit: rangeOf(low ? '<=' : '>=', Number(face)) };
      draft.steps.push({ stage, wording: 'symbol', span: draft.span });
    },
  ],
];
