import { DIE, OPERAND, pattern } from '../reader.ts';
import { type Expression, highestFace, LIMITS, lowestFace, numbered, rangeOf, type Stage } from '../syntax.ts';
import { type Clause, clause, type Draft, type Found } from './draft.ts';
import { AMOUNT, anyOf, DASH, END, FACE, isSave, NAMING, numberOf, ROLE, roleOf } from './vocabulary.ts';

const PLUS = `\\+ ?|${anyOf('plus add(?:ing)?')} `;
const MINUS = `${DASH} ?|${anyOf('minus subtract(?:ing)? less take_away')} `;
const SIGNED = `(?:${PLUS}|(?<minus>${MINUS}))`;
const PINS = pattern(' (?:for )?pin');
/** A plus for one of these makes the target harder, and is no bonus. */
const HINDRANCE = / \(?(?:for |at |in )?(?:long|range|conceal|gone to|gtg|smoke|night|dark|moved|obscur)/iy;
const NUMBER_LATER = pattern(`[^#]*\\b${FACE}`);
const AFTER_MODIFIER = new RegExp(`(?:\\+|${DASH})\\d+ (?:\\+|${DASH})$`);
const DAMAGE_NEXT = /,? (?:(?:\d*d)?\d+ ?)?(?:dam|dmg)/iy;
const NAME_NEXT = pattern(` (?!then|re-?roll|rr|and|with|${ROLE})[a-z]`);

function readModifier({ further, minus, amount = '', role, also, what }: Found, draft: Draft): void {
  const { steps, reader } = draft;
  const size = numberOf(amount);
  const value = (minus ? -size : size) * (/target/i.test(what ?? '') ? -1 : 1);
  const step = steps.at(-1);
  const signed = (number: number): string => `${minus ? '-' : '+'}${number}`;
  const typed = signed(size);
  if (/each|every|per/i.test(what ?? '')) {
    const { count, keep } = draft.handful;
    // With no target, the dice may still be added up.
    if (!step && count > 1 && !draft.scope && !draft.leading && !reader.sees(NUMBER_LATER))
      draft.ask([signed(size * (keep?.count ?? count)), `${typed} separately`]);
    draft.scope = 'each';
  }
  // In `6d6 4+ -1 -1 cover` the second modifier goes on with the sum, and so the words do not explain it.
  const continues = further || (!draft.bonuses.after && AFTER_MODIFIER.test(reader.text.slice(0, draft.from + 1)));
  if (continues) draft.bonuses.inSymbols = 0;
  else if (steps.length < 2 && (!role || roleOf(role) === 'hit')) draft.noteBonus(value);
  if (!step && (!role || roleOf(role) === 'hit' || (!draft.leading && reader.done))) {
    draft.calculate(value < 0 ? '−' : '+', numbered(size));
    return;
  }
  if (step?.rated && step.comparison?.target.kind === 'number' && !what && (draft.leading || reader.sees(PINS))) {
    // Beside a model's own number, a modifier changes that number.
    step.comparison.target.value += value;
    step.stage.hit = rangeOf(step.comparison.sign, step.comparison.target.value);
    return;
  }
  // This may only be what the earlier modifiers come to.
  if (draft.changes.length > 0 && /\b(?:so|ie|i\.e|net|makes?|giv\w+)\b/i.test(draft.gap))
    draft.ask(['', `, ${typed}`], { from: draft.readTo, to: reader.at });
  if (
    step &&
    !what &&
    ((value > 0 && !role && reader.sees(HINDRANCE)) ||
      ((step.stage.hit?.low === -Infinity || (step.rated && step.bare)) &&
        step.wording !== 'symbol' &&
        step.wording !== 'suffix'))
  ) {
    draft.ask([`${typed} to the target`, `${typed} to the roll`]);
  }
  if (steps.length > 1 && !role && !what && (draft.followsName || (step?.role && reader.sees(NAME_NEXT)))) {
    draft.ask([`${typed} to hit`, `${typed} to the roll`]);
  }
  // A weapon's profile gives its rend between the wound and the damage: `3+ 3+ -2 2 dmg`.
  if (steps.length === 2 && !isSave(step?.role) && minus && !role && !what && reader.sees(DAMAGE_NEXT))
    draft.ask([`rend ${size}`, `${typed} to the roll`]);
  const apply = (stage: Stage): void => {
    stage.modifier += value;
  };
  draft.change(roleOf(role), apply);
  if (also) draft.change(roleOf(also), apply);
}

function readPiercing({ amount = '', sign }: Found, draft: Draft): boolean {
  const size = numberOf(amount);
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
  pattern(words),
  (found, draft) => draft.steps.length === 0 && !draft.opposed && read(found, draft),
];

function roundUp(expression: Expression): boolean {
  if ('inner' in expression) return roundUp(expression.inner);
  if (expression.kind !== 'sum') return false;
  const divides = expression.operator === '÷';
  if (divides) expression.operator = '÷ up';
  return [roundUp(expression.left), roundUp(expression.right)].includes(true) || divides;
}

const PURPOSE = pattern(' (?:to|needed) ');

function readLimit({ most, amount = '' }: Found, draft: Draft): void {
  const { total } = draft;
  const limit = numberOf(amount);
  const { die } = draft.handful;
  const withinDie = limit > lowestFace(die) && limit <= highestFace(die);
  const doubtful =
    draft.reader.sees(PURPOSE) ||
    (total.kind === 'dice' && withinDie && total.count > 1) ||
    (total.kind === 'dice' && most);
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

export const ARITHMETIC_CLAUSES: Clause[] = [
  clause(
    `(?:ap|rend|piercing(?= ?${DASH}))[ :(]?(?<sign>${DASH}|(?<=rend.))?(?<amount>\\d)(?![\\d+])\\)?`,
    readPiercing,
  ),
  clause(`(?<sign>${DASH})(?<amount>\\d) ?(?:ap|rend)`, readPiercing),
  clause(
    `(?<further>also )?${SIGNED}(?<amount>${AMOUNT})(?! ?${DIE}| (?:extra |bonus |more )?(?:die|dice)\\b|\\+(?!\\d)|[*×/]\\d)(?: (?:mod(?:ifier)?|drm|bonus|penalty))?(?: (?<what>(?:(?:to|on|from) )?(?:each|every|per)(?: die| dice| roll)?|(?:to|on|from) (?:the )?(?:roll|dice|total|target(?: number)?))(?! ${ROLE}))?${NAMING}`,
    readModifier,
  ),
  ofTotal(`${SIGNED}(?:an? |another )?(?=${OPERAND})(?!\\d+ (?:\\w+ )?(?:die|dice)\\b)`, ({ minus }, draft) =>
    draft.calculate(minus ? '−' : '+', draft.symbols.product()),
  ),
  // A named term, as in `2d6 + strength 4`.
  ofTotal(
    `(?:${PLUS})(?<name>(?!${ROLE}|re-?roll|rr|${DIE})[a-z]+) (?=${AMOUNT}(?![+]\\D|[+]$| or )|\\d*${DIE})`,
    ({ name = '' }, draft) => {
      const { reader } = draft;
      if (draft.leading || !/\d|d/i.test(reader.peek())) return false;
      draft.unread.push({ from: reader.at - name.length - 1, to: reader.at });
      return draft.calculate('+', draft.symbols.product());
    },
  ),
  // Away from the dice, as in `2d6 location x4`, a cross as often repeats the roll.
  ofTotal(
    `(?:times |multipl(?:y|ied)(?: it)? by |(?:(?<cross>[x×])|\\*) ?)(?<amount>${AMOUNT})`,
    ({ cross, amount = '' }, draft) =>
      cross && numberOf(amount) <= LIMITS.rolls
        ? draft.ask([`${amount} times`, `multiplied by ${amount}`])
        : draft.calculate('×', numbered(numberOf(amount))),
  ),
  ofTotal(`(?:divided?(?: it)? by |[/÷] ?)(?<amount>${AMOUNT})`, ({ amount = '' }, draft) =>
    draft.calculate('÷', numbered(numberOf(amount))),
  ),
  ofTotal(`(?:halved|halve(?: it)?|half(?= (?:of |an? )*\\d*${DIE}|,? round))${END}`, (_, draft) =>
    draft.calculate('÷', numbered(2)),
  ),
  ofTotal(
    `(?:doubled|double (?:it|the (?:result|total|score))|(?<thrice>tripled|trebled))${END}`,
    ({ thrice }, draft) => draft.calculate('×', numbered(thrice ? 3 : 2)),
  ),
  clause('round(?:ed|ing)? (?:(?<up>up)|down)', ({ up }, draft) => !up || roundUp(draft.total)),
  ofTotal(`${LIMIT} (?:on each|per) die`, limitEachDie),
  ofTotal(LIMIT, readLimit),
];
