import { pattern } from '../reader.ts';
import { highestFace, LIMITS, rangeOf } from '../syntax.ts';
import { type Clause, clause, type Draft, type Found } from './draft.ts';
import { FACES, facesOf, SUFFIX } from './targets.ts';
import { AMOUNT, FACE, numberOf, ROLE, type Role } from './vocabulary.ts';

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

const TARGET_NEXT = pattern(
  `(?::? \\(?on (?:an? )?|(?<=[a-z]):? ?\\(?)${FACE}(?!\\+? (?:to )?${ROLE}(?! \\d| on ))\\+?`,
);

function critical(
  draft: Draft,
  role: Role | undefined,
  effect: { extra?: number; skips?: true },
  face?: string,
): boolean {
  const top = highestFace(draft.handful.die);
  if ((face && numberOf(face) !== top) || (effect.extra ?? 0) < 0) return false;
  // In `lethal 5+` the number may be the face that sets the rule off, and not the next step.
  const next = face ? undefined : draft.reader.match(TARGET_NEXT);
  if (next) draft.ask([`${draft.reader.text.slice(draft.from, next.index)}, then ${next[0]}`]);
  draft.change(role, (stage) => {
    stage.critical = { face: top, extra: 0, skips: false, ...stage.critical, ...effect };
  });
  return true;
}

export const CRITICAL_CLAUSES: Clause[] = [
  clause(
    `(?:explod(?:ing|e)(?: on)? |(?:each|every|any|natural) )?(?<face>${FACE})(?: to hit)?(?: explode)?,? \\(?(?:(?:gives?|scores?|adds?|causes?|generates?|is|are|for|=) )?(?:(?<extra>${AMOUNT}) |an? )?(?:extra|additional|bonus) (?:hits?|success(?:es)?)\\)?`,
    ({ face, extra = '1' }, draft) => critical(draft, 'hit', { extra: numberOf(extra) }, face),
  ),
  clause(
    `(?:(?:natural|nat|unmodified|any) )?(?<faces>${FACES})${SUFFIX}? (?:explod(?:e|es|ing)|roll again and add)(?<once> once)?`,
    (found, draft) => /s$/i.test(found.faces ?? '') && readExplosion(found, draft),
  ),
  clause(
    `(?:(?:natural|nat|unmodified) )?(?<face>${FACE})(?: to hit)? (?:(?:count|counts|counting|score|scoring|are|do|cause|=)(?: as| for)? |(?<=s )(?=double$))(?:double(?: hits)?|twice|(?<hits>${AMOUNT})(?: hits| successes)?(?! \\w*(?:extra|damage|mortal|wound)))`,
    ({ face, hits = '2' }, draft) => critical(draft, 'hit', { extra: numberOf(hits) - 1 }, face),
  ),
  clause(
    `(?<face>${FACE})(?: to hit)? (?:auto(?:matically)?[- ]?wounds?|wound automatically)(?:,? (?:else|otherwise|(?:the )?(?:others|rest)))?|lethal(?: hits|s)?`,
    ({ face }, draft) => critical(draft, 'hit', { skips: true }, face),
  ),
  clause(
    `explod(?:e|es|ing)(?: dice)?(?<once> once)?(?:(?: on(?: an?)?)? (?<faces>${FACES})${SUFFIX}?)?`,
    readExplosion,
  ),
  clause(`sustained(?: hits)?(?: (?<extra>${AMOUNT})(?!\\+))?`, ({ extra = '1' }, draft) =>
    critical(draft, 'hit', { extra: numberOf(extra) }),
  ),
  clause('dev(?:astating)? wounds', (_, draft) => critical(draft, 'wound', { skips: true })),
];
