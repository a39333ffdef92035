import { pattern } from '../reader.ts';
import { type Comparison, lowestFace, newStage, numbered, rangeOf } from '../syntax.ts';
import type { Clause, Draft, Step } from './draft.ts';
import { LESS, LINK, NEED, SAYS_NEED, VERSUS } from './targets.ts';
import { AMOUNT, DASH, DISTANCE, END, FACE, numberOf } from './vocabulary.ts';

function plainStep(draft: Draft, sign: Comparison, value: number, wording: Step['wording'] = 'other'): boolean {
  if (draft.steps.length > 0) return false;
  const stage = { ...newStage(), hit: rangeOf(sign, value) };
  draft.steps.push({ stage, wording, comparison: { sign, target: numbered(value) }, span: draft.span });
  return true;
}

/** Targets that are not given as a face to reach: `need 5 hits`, `a 9 inch charge`, `anything but a 1`. */
export const IDIOM_CLAUSES: Clause[] = [
  [
    pattern(
      `(?:(?:${NEED}) )?(?:at least )?(?<amount>${AMOUNT})(?: or more|\\+(?= \\w+s(?: to|$)))?(?<=\\D.*) (?:(?:hits?|success(?:es)?)${END}(?! on| ${FACE})(?: needed)?|(?=[2-9](?:\\+|s\\b)|six|fives|6$))`,
    ),
    ({ amount = '' }, draft) => {
      const words = draft.reader.text.slice(draft.from, draft.reader.at);
      const ofHits = draft.steps.length > 0 === !words.endsWith(' ');
      if (!ofHits || !(SAYS_NEED.test(words) || /least/i.test(words))) return false;
      draft.needed = numberOf(amount);
      return draft.reader.sees(/6$|six$/iy) && draft.reader.take(/6|six/iy) ? plainStep(draft, '>=', 6) : true;
    },
  ],
  [
    pattern(
      `(?:${NEED} )?(?:an? )?(?:(?<=charge )(?:at |of |from )?|(?=\\S+ (?:\\S+ )?charge))(?<inches>${AMOUNT})[ -]?${DISTANCE}(?! ?(?:\\+|plus))`,
    ),
    ({ inches = '' }, draft) => plainStep(draft, '>=', numberOf(inches), 'versus'),
  ],
  [
    pattern(`(?:(?:${LINK}) )*double (?<face>1|one|6|six)(?:e?s)?${END}(?! (?:always|auto|fail|miss|is|are))`),
    ({ face = '' }, draft) => {
      const { total, handful } = draft;
      if (
        total !== handful ||
        handful.count !== 2 ||
        handful.die.sides !== 6 ||
        !plainStep(draft, '=', 2 * numberOf(face))
      )
        return false;
      draft.scope = 'total';
      return true;
    },
  ],
  [
    pattern(`(?:${VERSUS} )?(?<chance>\\d+)% chance`),
    ({ chance }, draft) => draft.handful.die.sides === 100 && plainStep(draft, '<=', Number(chance)),
  ],
  [
    pattern(
      `(?:anything (?:but|except)|(?:do)?(?:n['’]?|no)t(?: roll)?|(?:only )?(?:fail(?:s|ing)?|miss(?:es|ing)?)(?: only)? on) (?:an? )?(?:(?:1|one)s?|(?:1${DASH})?(?<most>\\d+)(?:(?<=${DASH}\\d+)| or ${LESS}))(?![\\d+]| or| and|${DASH})${END}`,
    ),
    ({ most = '1' }, draft) => {
      if (!plainStep(draft, '>=', Number(most) + 1)) return false;
      if (!/^(?:anything|do|not)/i.test(draft.reader.text.slice(draft.from))) draft.onlyOfTest = draft.span;
      return true;
    },
  ],
  [
    pattern(`(?:(?:is|are) (?:an? )?)?(?:fail(?:s|ures?)?|miss(?:es)?)${END}(?! on)`),
    (_, draft) => {
      const [step, another] = draft.steps;
      const hit = step?.stage.hit;
      if (!hit || another || step.role || step.bare || draft.gap.trim() || draft.changes.length > 0) return false;
      const lowest = hit.low <= lowestFace(draft.handful.die);
      if (!lowest && hit.high !== Infinity) return false;
      const [sign, value] = lowest ? (['>=', hit.high + 1] as const) : (['<=', hit.low - 1] as const);
      step.stage.hit = rangeOf(sign, value);
      step.comparison = { sign, target: numbered(value) };
      draft.onlyOfTest = { from: step.span.from, to: draft.reader.at };
      return true;
    },
  ],
  [
    pattern(`on (?:either|any)(?: one)?(?: die| dice| of them)?${END}(?! \\d)`),
    (_, draft) => {
      if (draft.steps.length === 0) return false;
      draft.needed = 1;
      return true;
    },
  ],
  [
    pattern(`(?:${NEED} (?:to )?)?(?:beat|exceed) (?:it|that)${END}`),
    (_, draft) => {
      draft.way = { sign: '>', span: draft.span };
    },
  ],
];
