import { refuse } from '../../report/refusal.ts';
import type { Clause, Draft } from './draft.ts';
import { readShortForm, select } from './handful.ts';
import { DIE, OPERAND, pattern } from './reader.ts';
import {
  type Expression,
  highestFace,
  joined,
  LIMITS,
  lowestFace,
  newHandful,
  numbered,
  type Range,
  rangeOf,
  type Stage,
} from './syntax.ts';
import { FACES, rangesOf, SUFFIX, TARGET_CLAUSES } from './targets.ts';
import { LABEL_MARK } from './unclear.ts';
import { AMOUNT, anyOf, DASH, END, FACE, numberOf, phrase, ROLE, type Role, roleOf,  whole } from './words.ts';

type Found = Parameters<Clause[1]>[0];
const clause = (words: string, read: Clause[1]): Clause => [phrase(`(?:${words})${END}`), read];

// Keeping and dropping

const KEEP = anyOf('keep(?:ing)? tak(?:e|ing) pick(?:ing)? choos(?:e|ing) us(?:e|ing) count(?:ing)? select(?:ing)?');
const DROP = anyOf('drop(?:ping)? discard(?:ing)? ignor(?:e|ing) remov(?:e|ing) lose minus without');
const HIGH = anyOf('highest higher high best better top largest larger biggest bigger');
const LOW = anyOf('lowest lower low worst worse bottom smallest smaller');
const IS_HIGH = whole(HIGH);
const DIE_WORD = '(?: (?:one|die|dice|rolls?|results?|scores?))?';
const CLAUSE_OVER = phrase(`$|[,)]| ?[+#]| ${DASH}| (?:vs|need|and|plus|for|of|\\d)`);

function readSelection({ keep, drop, end, first, second, dropped }: Found, draft: Draft): boolean {
  const { handful, reader } = draft;
  const count = first ?? second;
  // With no verb, “high” may start a name, and with no end, only “keep” and “drop” have a usual one.
  if (!keep && !drop && !dropped && !(/st$/i.test(end ?? '') || count) ) return false;
  if (!keep && !drop && !dropped && !count && !reader.sees(CLAUSE_OVER) && !reader.sees(DICE_NEXT)) return false;
  if (!end && !(count && /^(?:keep|drop|discard)/i.test(keep ?? drop ?? ''))) return false;
  if (draft.times) {
    if (handful.count > 1) draft.ask([]);
    [handful.count, draft.times] = [draft.times, undefined];
  }
  if (handful.count === 1 || handful.keep || draft.steps.length > 1) draft.ask([]);
  const keeps = !drop && !dropped;
  select(handful, keeps, count ? numberOf(count) : 1, end ? IS_HIGH.test(end) : keeps);
  return true;
}

function readAdvantage({ worse }: Found, { handful, total }: Draft): void {
  const otherDice = total.kind === 'sum' && total.right === handful && total.left.kind !== 'number';
  if (handful.count !== 1 || handful.keep || otherDice) {
    refuse('Advantage and disadvantage apply to a single die, as in 1d20 adv. For more dice, write 3d6kh2 or 3d6kl2.');
  }
  handful.count = 2;
  select(handful, true, 1, !worse);
}

// Re-rolls, explosions and critical hits

const REROLL = '(?:re[- ]?roll(?:ing|s|ed)?|rr)';
const MISSES = anyOf('miss(?:es|ed)? fail(?:s|ures?|ed)?');
/** The step that something is for, unless the word goes on to give that step's target. */
const forStep = (name: string): string =>
  `(?:(?:to|on|for)(?: the)? )?(?<${name}>${ROLE})(?: rolls?)?(?! (?:on |need\\w* )(?:an? )?${FACE})`;
const NAMING = `(?: (?=(?:to|on|for) |\\w+(?: rolls?)?(?:$|,| (?!\\d)))${forStep('role')}(?: (?:and|&) ${forStep('also')}(?! \\d))?)?`;

function facesOf({ faces, up, down, below }: Found): Range[] {
  const value = numberOf(faces ?? '');
  if (below) return [rangeOf(below.includes('=') ? '<=' : '<', value)];
  return up || down ? [rangeOf(up ? '>=' : '<=', value)] : rangesOf(faces ?? '');
}

function readReroll(found: Found, draft: Draft): boolean {
  const { faces, misses, role, also, rolls } = found;
  // “Re-roll one” and “re-roll 2 dice” give a number of dice, and “re-roll hits” may be a penalty.
  if (faces ? /^[a-z]+[^s]$/i.test(faces) || draft.reader.sees(DICE_WORD) : !misses && role && roleOf(role) !== 'wound') return false;
  if (!faces && !misses && !role) draft.onlyOfTest = draft.span;
  const apply = (stage: Stage): void => {
    if (faces) stage.rerolls.push(...facesOf(found));
    else stage.rerollsMisses = true;
  };
  // Only a throw to hit can miss.
  const implied = /^miss/i.test(misses ?? '') && draft.steps.at(-1)?.role && draft.steps[0]?.role === 'hit' ? 'hit' : undefined;
  draft.change(roleOf(rolls ?? role) ?? implied, apply);
  if (also) draft.change(roleOf(also), apply);
  return true;
}
const DICE_WORD = phrase(`(?<!s) (?:die|dice|${MISSES})${END}`);
const DICE_NEXT = pattern(` (?:of )?\\d*${DIE}`);

function readExplosion(found: Found, draft: Draft): boolean {
  const { handful } = draft;
  const top = highestFace(handful.die);
  const [on = rangeOf('>=', top), another] = found.faces ? facesOf(found) : [];
  if (handful.explode || another || draft.steps.length > 1) return false;
  // As with `e5`, “explode on 5” takes in the faces above.
  const upwards = on.high === top || (on.low === on.high && /\d$/.test(found.faces ?? ''));
  handful.explode = { on: upwards ? rangeOf('>=', on.low) : on, times: found.once ? 1 : LIMITS.explosions };
  return true;
}

function critical(draft: Draft, role: Role | undefined, effect: { extra?: number; skips?: true }, face?: string): boolean {
  const top = highestFace(draft.handful.die);
  if ((face && numberOf(face) !== top) || (effect.extra ?? 0) < 0) return false;
  draft.change(role, (stage) => {
    stage.critical = { face: top, extra: 0, skips: false, ...stage.critical, ...effect };
  });
  return true;
}

// Modifiers and arithmetic

const PLUS = `\\+ ?|${anyOf('plus add(?:ing)?')} `;
const MINUS = `${DASH} ?|${anyOf('minus subtract(?:ing)? less take_away')} `;
const SIGNED = `(?:${PLUS}|(?<minus>${MINUS}))`;
const PINS = phrase(' (?:for )?pin');
const NAME_NEXT = phrase(` (?!then|re-?roll|rr|and|with|${ROLE})\\p{L}`);

function readModifier({ minus, amount = '', role, also, what }: Found, draft: Draft): void {
  const { steps, reader } = draft;
  const size = numberOf(amount);
  const value = (minus ? -size : size) * (/target/i.test(what ?? '') ? -1 : 1);
  if (/each|every|per/i.test(what ?? '')) draft.scope = 'each';
  const step = steps.at(-1);
  if (!step && (!role || roleOf(role) === 'hit')) return draft.calculate(value < 0 ? '−' : '+', numbered(size));
  if (step?.rated && step.comparison?.target.kind === 'number' && !what && (draft.leading || reader.sees(PINS))) {
    // Beside a model's own number, a modifier changes that number.
    step.comparison.target.value += value;
    step.stage.hit = rangeOf(step.comparison.sign, step.comparison.target.value);
    return;
  }
  const typed = `${minus ? '-' : '+'}${size}`;
  if (step && !what && (step.stage.hit?.low === -Infinity || step.rated && step.bare) && step.wording !== 'symbol' && step.wording !== 'suffix') {
    draft.ask([`${typed} to the target`, `${typed} to the roll`]);
  }
  if (steps.length > 1 && !role && !what && (draft.followsName || (step?.role && reader.sees(NAME_NEXT)))) {
    draft.ask([`${typed} to hit`, `${typed} to the roll`]);
  }
  const apply = (stage: Stage): void => {
    stage.modifier += value;
  };
  draft.change(roleOf(role), apply);
  if (also) draft.change(roleOf(also), apply);
}

function readPiercing({ amount = '', other = amount, sign }: Found, draft: Draft): boolean {
  const size = numberOf(other);
  // In older games “AP 4” is the best save that it ignores.
  if (!sign && size > 2) return false;
  if (size === 0) return true;
  draft.change('save', (stage) => {
    stage.modifier -= size;
  });
  return true;
}

/** A sum that is done to the total, and so must come before any target. */
const ofTotal = (words: string, read: Clause[1]): Clause => [
  phrase(words),
  (found, draft) => draft.steps.length === 0 && !draft.opposed && read(found, draft),
];

function roundUp(expression: Expression): boolean {
  if ('inner' in expression) return roundUp(expression.inner);
  if (expression.kind !== 'sum') return false;
  const divides = expression.operator === '÷';
  if (divides) expression.operator = '÷ up';
  return [roundUp(expression.left), roundUp(expression.right)].includes(true) || divides;
}

const PURPOSE = phrase(' (?:to|needed) ');

function readLimit({ most, amount = '' }: Found, draft: Draft): void {
  const { total } = draft;
  const limit = numberOf(amount);
  const { die } = draft.handful;
  const withinDie = limit > lowestFace(die) && limit <= highestFace(die);
  const doubtful = draft.reader.sees(PURPOSE) || (total.kind === 'dice' && withinDie && (total.count > 1 || most));
  if (doubtful && !/total/i.test(draft.gap + draft.reader.text.slice(draft.from))) {
    const words = `${most ? 'max' : 'min'} ${limit}`;
    draft.ask([`${words} on each die`, `${words} in total`, `${limit} or ${most ? 'less' : 'more'}`]);
  }
  draft.calculate(most ? 'at most' : 'at least', numbered(limit));
}

function limitEachDie({ most, amount = '' }: Found, { handful }: Draft): boolean {
  const { sides, faces: own } = handful.die;
  if (sides > LIMITS.ownFaces) return false;
  const limited = (face: number): number => (most ? Math.min : Math.max)(face, numberOf(amount));
  const faces = Array.from({ length: sides }, (_, side) => limited(own?.[side] ?? side + 1));
  handful.die = { name: `d[${faces.join(',')}]`, sides, faces };
  return true;
}
const LIMIT = `(?:(?:to|with) an? )?(?:min(?:imum)?|(?<most>max(?:imum)?|capped at))(?: of)? ?(?<amount>${AMOUNT})`;

// Damage

const DAMAGE = `(?:(?<count>\\d{1,3})?d(?<sides>[1-9]\\d{0,2})(?: ?\\+ ?(?<bonus>\\d{1,3})(?![\\d+]))?|(?<flat>${AMOUNT}))(?![+\\d])`;
const EACH = ` (?:each|apiece|(?:per|for each|for every)(?: (?:unsaved|failed))?(?: ${ROLE})?)`;

function readDamage({ count = '1', sides, bonus, flat = '' }: Found, draft: Draft): boolean {
  if (draft.steps.length === 0 || draft.damage) return false;
  let each = sides ? newHandful(Number(count), { name: `d${sides}`, sides: Number(sides) }) : numbered(numberOf(flat));
  if (bonus) each = joined(each, '+', numbered(Number(bonus)));
  draft.damage = { each, afterSteps: draft.steps.length };
  return true;
}

function readAttacks({ surely }: Found, draft: Draft): boolean {
  if (draft.leading || draft.steps.length > 0 || draft.followsName || draft.handful.die.sides > 6) return false;
  draft.attacks = { span: draft.span, surely: surely !== undefined };
  return true;
}

/** The first that matches is tried first. */
const CLAUSES: Clause[] = [
  clause(`(?:explod(?:ing|e)(?: on)? |(?:each|every|any|natural) )?(?<face>${FACE})(?: to hit)?(?: explode)?,? \\(?(?:(?:gives?|scores?|adds?|causes?|generates?|is|are|for|=) )?(?:(?<extra>${AMOUNT}) |an? )?(?:extra|additional|bonus) (?:hits?|success(?:es)?)\\)?`, ({ face, extra = '1' }, draft) => critical(draft, 'hit', { extra: numberOf(extra) }, face)),
  clause(`(?:(?:must|forced to) )?${REROLL}(?: all)? success(?:es|ful(?: (?<role>${ROLE}))?)`, ({ role }, draft) =>
    draft.change(roleOf(role), (stage) => {
      stage.rerollsHits = true;
    }),
  ),
  clause('(?:the )?high(?:est|er)?(?: roll| total| score)? wins', (_, { handful }) => handful.count === 1),
  clause(`(?:each|every)(?: (?:unsaved|failed))?(?: ${ROLE})? (?:does|doing|deals?|dealing|causes|causing|inflicts|is) ${DAMAGE}(?: (?:damage|dmg|wounds?))?`, readDamage),
  clause(`(?:count(?:ing)?|how many)(?: the)? (?:${MISSES}|unsaved|get through)(?: saves)?`, (_, draft) => {
    draft.countsFailures = true;
  }),
  clause(`(?:(?:doing|dealing|for) )?${DAMAGE} ?(?:(?:damage|dmg|dam)(?! on| \\d)(?:${EACH})?|(?: ?(?:mortals?|wounds?))*${EACH})`, readDamage),
  clause(`(?:damage|dmg|dam|d(?=[12](?!\\d)| ?d\\d))[:=]? ?${DAMAGE}(?! or )(?:${EACH})?`, readDamage),
  clause(`(?:(?:natural|nat|unmodified|any) )?(?<faces>${FACES})${SUFFIX}? (?:explod(?:e|es|ing)|roll again and add)(?<once> once)?`, (found, draft) => /s$/i.test(found.faces ?? '') && readExplosion(found, draft)),
  clause(`(?:(?:natural|nat|unmodified) )?(?<face>${FACE})(?: to hit)? (?:(?:count|counts|counting|score|scoring|are|do|cause|=)(?: as| for)?) (?:double(?: hits)?|twice|(?<hits>${AMOUNT})(?: hits| successes)?(?! \\w*(?:extra|damage|mortal|wound)))`, ({ face, hits = '2' }, draft) => critical(draft, 'hit', { extra: numberOf(hits) - 1 }, face)),
  clause(`(?<face>${FACE})(?: to hit)? auto(?:matically)?[- ]?wounds?|lethal(?: hits|s)?`, ({ face }, draft) => critical(draft, 'hit', { skips: true }, face)),
  ...TARGET_CLAUSES,
  clause(`${REROLL} ?(?:(?:all|any|the|natural|if|on|a|i|it|is) )*(?:(?<rolls>${ROLE})(?: rolls?)?(?: of)? (?=1|one))?(?:(?<misses>${MISSES})|(?:(?<below><=?|under |below ))?(?<faces>${FACES})${SUFFIX}?)(?: once)?${NAMING}(?: once)?`, readReroll),
  clause(`(?:full )?${REROLL}(?! \\d| (?:the|one|success|low|high|best|worst|double))${NAMING}`, readReroll),
  clause(`(?:(?<keep>${KEEP}) |(?<drop>${DROP}) )?(?:only )?(?:the )?(?:single )?(?:(?<first>${AMOUNT}) )?(?<end>${HIGH}|${LOW})${END}(?: (?<second>${AMOUNT})(?!\\+| or | times| ?${DIE}))?${DIE_WORD}(?: (?:only|counts?|kept)| (?<dropped>dropped|discarded))?(?: out)?(?: of)?`, readSelection),
  clause(`(?:(?<keep>${KEEP})|(?<drop>${DROP})) ?(?<first>${AMOUNT})(?!\\+)${DIE_WORD}`, readSelection),
  clause('(?:adv(?:antage)?|(?<worse>dis(?:adv(?:antage)?)?))', readAdvantage),
  clause(`explod(?:e|es|ing)(?: dice)?(?<once> once)?(?:(?: on(?: an?)?)? (?<faces>${FACES})${SUFFIX}?)?`, readExplosion),
  clause(`sustained(?: hits)?(?: (?<extra>${AMOUNT})(?!\\+))?`, ({ extra = '1' }, draft) => critical(draft, 'hit', { extra: numberOf(extra) })),
  clause('dev(?:astating)? wounds', (_, draft) => critical(draft, 'wound', { skips: true })),
  clause(`(?:ap|rend|piercing(?= ?${DASH}))[ :(]?(?<sign>${DASH}|(?<=rend.))?(?<amount>\\d)(?![\\d+])\\)?`, readPiercing),
  clause(`(?<sign>${DASH})(?<amount>\\d) ?(?:ap|rend)`, readPiercing),
  clause(`${SIGNED}(?<amount>${AMOUNT})(?! ?${DIE}|\\+(?!\\d)|[*×/]\\d)(?: (?:mod(?:ifier)?|drm|bonus|penalty))?(?: (?<what>(?:(?:to|on|from) )?(?:each|every|per)(?: die| dice| roll)?|(?:to|on|from) (?:the )?(?:roll|dice|total|target(?: number)?))(?! ${ROLE}))?${NAMING}`, readModifier),
  ofTotal(`${SIGNED}(?:an? |another )?(?=${OPERAND})`, ({ minus }, draft) => draft.calculate(minus ? '−' : '+', draft.symbols.product())),
  ofTotal(`(?:times |multipl(?:y|ied)(?: it)? by |[x×*] ?)(?<amount>${AMOUNT})`, ({ amount = '' }, draft) => draft.calculate('×', numbered(numberOf(amount)))),
  ofTotal(`(?:divided?(?: it)? by |[/÷] ?)(?<amount>${AMOUNT})`, ({ amount = '' }, draft) => draft.calculate('÷', numbered(numberOf(amount)))),
  ofTotal(`(?:halved|halve(?: it)?|half(?= (?:of |an? )*\\d*${DIE}|,? round))${END}`, (_, draft) => draft.calculate('÷', numbered(2))),
  ofTotal(`(?:doubled|double (?:it|the (?:result|total|score))|(?<thrice>tripled|trebled))${END}`, ({ thrice }, draft) => draft.calculate('×', numbered(thrice ? 3 : 2))),
  clause('round(?:ed|ing)? (?:(?<up>up)|down)', ({ up }, draft) => !up || roundUp(draft.total)),
  ofTotal(`${LIMIT} (?:on each|per) die`, limitEachDie),
  ofTotal(LIMIT, readLimit),
  clause(`twice|(?<thrice>thrice)|(?<amount>${AMOUNT}) times(?! ${AMOUNT})`, ({ thrice, amount = thrice ? '3' : '2' }, draft) => {
    if (draft.times) return false;
    draft.times = numberOf(amount);
    return true;
  }),
  clause(`(?:(?:in|as a|for a) )?total(?:led|ling)?|sum(?:med)?(?: them)?|add(?:ed)?(?: them)? (?:up|together)`, (_, draft) => {
    if (draft.scope === 'each') return false;
    draft.scope = 'total';
    return true;
  }),
  clause(`(?:on )?each(?: die| dice)?(?! (?!\\d|need|on|at|hit|vs|under|over|\\w+ on )\\p{L})|(?:on )?each die|per die|(?:count(?:ing)?|how many)(?: the)? (?:hits|successes|passes|saves|saved|kills|them)(?! on| at)`, (_, draft) => {
    if (draft.scope === 'total') return false;
    draft.scope = 'each';
    return true;
  }),
  clause(`(?:(?:read|shown?|listed) )?(?:separately|individually)|(?:show|read|list) (?:each|them|both|all)(?: die| dice)?|(?:don['’]?t|do not|not|no) (?:add|sum|total)(?:ed)?(?: them)?(?: up)?`, (_, draft) => {
    draft.scope = 'each';
  }),
  clause(`(?<surely>random |auto(?:matic)?[- ]?)?(?:shots|attacks|hits(?! on| need| at)|wounds(?! on| need| at))(?=[,:]? .*\\d|.* on )`, readAttacks),
  clause('scatter(?: die| dice)?(?! (?:direction|terrain|laser|gun|shot))', (_, draft) => {
    draft.scatters = true;
  }),
];

const SEPARATOR = /[ ,:&]+|\.(?!\d)|(?<=\+ ?)\/|->|→/y;
const JOINED = phrase(`['’]?s${END}|["”″]|''|(?:cm|in)${END}`);
const LOOSE = phrase(` dice${END}`);
const WORD = /[^ ,:#()]+|./y;
const MARK = new RegExp(LABEL_MARK, 'y');
const MORE_DICE = pattern(` ?\\+ ?\\(*\\d*${DIE}`);

function readClause(draft: Draft): boolean {
  const { reader } = draft;
  for (const [words, read] of CLAUSES) {
    const found = reader.match(words);
    if (found && read(found.groups ?? {}, draft) !== false) return true;
    reader.at = draft.from;
  }
  return false;
}

/** Reads words as far as `end`, a marked label, another pool or, when `bracketed`, a closing bracket. */
export function readClauses(draft: Draft, end: number, bracketed: boolean): void {
  const { reader, unread } = draft;
  const passOver = (): void => {
    if (draft.from > draft.readTo && draft.gap.trim()) unread.push({ from: draft.readTo, to: draft.from });
  };
  draft.readTo = reader.at;
  while (reader.at < end && !reader.sees(MARK)) {
    if ((bracketed && reader.peek() === ')') || (draft.steps.length > 0 && reader.sees(MORE_DICE))) break;
    draft.from = reader.at;
    const stage = draft.steps.at(-1)?.stage ?? draft.handful.first;
    const touching = reader.at === draft.readTo && reader.at > 0;
    if (touching && reader.take(LOOSE)) [draft.loose, draft.readTo] = [true, reader.at];
    else if (touching && (reader.take(JOINED) || readShortForm(reader, draft.handful, stage))) draft.readTo = reader.at;
    else if (reader.text[reader.at] === ' ') reader.at++;
    else if (reader.take(SEPARATOR)) continue;
    else if (readClause(draft)) {
      passOver();
      draft.readTo = reader.at;
    } else reader.take(WORD);
  }
  draft.from = Math.min(reader.at, end);
  passOver();
}
