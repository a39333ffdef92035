import { joined, newHandful, numbered } from '../syntax.ts';
import { type Clause, clause, type Draft, type Found } from './draft.ts';
import { AMOUNT, DICE_NEXT, numberOf, ROLE } from './vocabulary.ts';

const DAMAGE = `(?:(?<count>\\d{1,3})?d(?<sides>[1-9]\\d{0,2})(?: ?\\+ ?(?<bonus>\\d{1,3})(?![\\d+]))?|(?<flat>${AMOUNT}))(?![+\\d])`;
const EACH = ` (?:each|apiece|(?:per|for each|for every)(?: (?:unsaved|failed))?(?: ${ROLE})?)`;

function readDamage({ count = '1', sides, bonus, flat = '' }: Found, draft: Draft): boolean {
  if (draft.steps.length === 0 || draft.damage) return false;
  let each = sides ? newHandful(Number(count), { name: `d${sides}`, sides: Number(sides) }) : numbered(numberOf(flat));
  if (bonus) each = joined(each, '+', numbered(Number(bonus)));
  draft.damage = { each, afterSteps: draft.steps.length };
  return true;
}

/** In `3d6 cannon hits 4+`, the word is a verb. */
const TARGET_NEXT = /(?<=hits|wounds) \d/iy;

function readAttacks({ surely }: Found, draft: Draft): boolean {
  const { leading, reader, steps, handful } = draft;
  if (
    (leading && (!reader.sees(DICE_NEXT) || / times\b/i.test(reader.text))) ||
    steps.length > 0 ||
    handful.die.sides > 6
  )
    return false;
  if (draft.followsName && reader.sees(TARGET_NEXT)) return false;
  draft.attacks = { span: draft.span, surely: surely !== undefined };
  return true;
}

export const DAMAGE_CLAUSES: Clause[] = [
  // Here the word is no verb: a d3 is not thrown to hit, and the target has a name of its own.
  clause(
    `(?<=d3(?:\\+\\d)? (?:\\w+ )?)(?:hits|wounds)(?=,? \\d)|(?:hits|wounds)(?=,? \\d\\+ (?:to )?${ROLE}(?! \\d| on ))`,
    (_, draft) => {
      if (draft.leading || draft.steps.length > 0 || draft.handful.count > 3) return false;
      draft.attacks = { span: draft.span, surely: false };
      return true;
    },
  ),
  clause(
    `(?:each|every)(?: (?:unsaved|failed))?(?: ${ROLE})? (?:does|doing|deals?|dealing|causes|causing|inflicts|becomes|is) ${DAMAGE}(?: (?:damage|dmg|wounds?|hits))?`,
    readDamage,
  ),
  clause(
    `(?:(?:doing|dealing|for) )?${DAMAGE} ?(?:(?:damage|dmg|dam)(?! on| \\d)(?:${EACH})?|(?: ?(?:mortals?|wounds?|hits))*${EACH}|(?<=d[36] )wounds$)`,
    readDamage,
  ),
  clause(`(?:damage|dmg|dam|d(?=[12](?!\\d)| ?d\\d))[:=]? ?${DAMAGE}(?! or )(?:${EACH})?`, readDamage),
];

export const ATTACKS_CLAUSE = clause(
  `(?<surely>random |auto(?:matic)?[- ]?)?(?:shots|attacks|hits(?! on| need| at)|wounds(?! on| need| at))(?=[,:]? .*\\d|.* on )`,
  readAttacks,
);
