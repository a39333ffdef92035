import { pattern } from '../reader.ts';
import type { Stage } from '../syntax.ts';
import { type Clause, clause, type Draft, type Found } from './draft.ts';
import { FACES, facesOf, SUFFIX } from './targets.ts';
import { END, MISSES, NAMING, ROLE, roleOf } from './vocabulary.ts';

const REROLL = '(?<!no )(?:re[- ]?roll?(?:ing|s|ed|able)?|rr)';
const DICE_WORD = pattern(`(?<!s) (?:die|dice|${MISSES})${END}`);

function readReroll(found: Found, draft: Draft): boolean {
  const { faces, misses, role, also, rolls } = found;
  // “Re-roll one” and “re-roll 2 dice” give a number of dice, and “re-roll hits” may be a penalty.
  if (faces ? /^[a-z]+[^s]$/i.test(faces) || draft.reader.sees(DICE_WORD) : !misses && role && roleOf(role) !== 'wound')
    return false;
  if (found.all && !role && !rolls && draft.steps.length > 1 && !/^miss/i.test(misses ?? '')) draft.ask([]);
  if (!faces && !misses && !role && !found.full) draft.onlyOfTest = draft.span;
  const apply = (stage: Stage): void => {
    if (faces) stage.rerolls.push(...facesOf(found));
    else stage.rerollsMisses = true;
  };
  // Only a throw to hit can miss.
  const implied =
    /^miss/i.test(misses ?? '') && draft.steps.at(-1)?.role && draft.steps[0]?.role === 'hit' ? 'hit' : undefined;
  draft.change(roleOf(rolls ?? role) ?? implied, apply);
  if (also) draft.change(roleOf(also), apply);
  return true;
}

export const REROLL_CLAUSES: Clause[] = [
  clause(`(?:(?:must|forced to) )?${REROLL}(?: all)? success(?:es|ful(?: (?<role>${ROLE}))?)`, ({ role }, draft) =>
    draft.change(roleOf(role), (stage) => {
      stage.rerollsHits = true;
    }),
  ),
  clause(
    `${REROLL} ?(?<all>all )?(?:(?:once|any|the|natural|if|on|a|i|it|is) )*(?:(?<rolls>${ROLE})(?: rolls?)?(?: of)? (?=1|one))?(?:(?<misses>${MISSES})|(?:(?<below><=?|under |below ))?(?<faces>${FACES})${SUFFIX}?)(?: once)?${NAMING}(?: once)?`,
    readReroll,
  ),
  clause(`(?<full>full )?${REROLL}(?! \\d| (?:the|one|success|low|high|best|worst|double))${NAMING}`, readReroll),
];
