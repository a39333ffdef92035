import { refuse } from '../../../report/refusal.ts';
import { select } from '../handful.ts';
import { DIE, pattern } from '../reader.ts';
import { type Clause, clause, type Draft, type Found } from './draft.ts';
import { AMOUNT, anyOf, DASH, DICE_NEXT, END, numberOf, whole } from './vocabulary.ts';

const KEEP = anyOf('keep(?:ing)? tak(?:e|ing) pick(?:ing)? choos(?:e|ing) us(?:e|ing) count(?:ing)? select(?:ing)?');
const DROP = anyOf('drop(?:ping)? discard(?:ing)? ignor(?:e|ing) remov(?:e|ing) lose minus without');
const HIGH = anyOf('highest higher high best better top largest larger biggest bigger');
const LOW = anyOf('lowest lower low worst worse bottom smallest smaller');
const IS_HIGH = whole(HIGH);
const DIE_WORD = '(?: (?:one|die|dice|rolls?|results?|scores?))?';
const CLAUSE_OVER = pattern(`$|[,)]| ?[+#]| ${DASH}| (?:vs|need|and|plus|for|of|\\d)`);

function readSelection({ keep, drop, end, first, second, dropped }: Found, draft: Draft): boolean {
  const { handful, reader } = draft;
  const count = first ?? second;
  // With no verb, “high” may start a name, and with no end, only “keep” and “drop” have a usual one.
  if (!keep && !drop && !dropped && !(/st$/i.test(end ?? '') || count)) return false;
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

export const KEEPING_CLAUSES: Clause[] = [
  clause('(?:the )?high(?:est|er)?(?: roll| total| score)? wins', (_, { handful }) => handful.count === 1),
  clause(
    `(?:(?<keep>${KEEP}) |(?<drop>${DROP}) )?(?:only )?(?:the )?(?:single )?(?:(?<first>${AMOUNT}) )?(?<end>${HIGH}|${LOW})${END}(?: (?<second>${AMOUNT})(?!\\+| or | times| ?${DIE}))?${DIE_WORD}(?: (?:only|counts|kept)| (?<dropped>dropped|discarded))?(?: out)?(?: of)?`,
    readSelection,
  ),
  clause(`(?:(?<keep>${KEEP})|(?<drop>${DROP})) ?(?<first>${AMOUNT})(?!\\+)${DIE_WORD}`, readSelection),
  clause('(?:adv(?:antage)?|(?<worse>dis(?:adv(?:antage)?)?))', readAdvantage),
];
