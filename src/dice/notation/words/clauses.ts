import { readShortForm } from '../handful.ts';
import { DIE, pattern } from '../reader.ts';
import { LABEL_MARK } from '../unclear.ts';
import { ARITHMETIC_CLAUSES } from './arithmetic.ts';
import { CRITICAL_CLAUSES } from './criticals.ts';
import { ATTACKS_CLAUSE, DAMAGE_CLAUSES } from './damage.ts';
import { type Clause, clause, type Draft } from './draft.ts';
import { KEEPING_CLAUSES } from './keeping.ts';
import { REROLL_CLAUSES } from './rerolls.ts';
import { TARGET_CLAUSES } from './targets.ts';
import { AMOUNT, END, MISSES, numberOf } from './vocabulary.ts';

/** How often the dice are thrown, and what is done with them. */
const READING_CLAUSES: Clause[] = [
  clause(`(?:count(?:ing)?|how many)(?: the)? (?:${MISSES}|unsaved|get through)(?: saves)?`, (_, draft) => {
    draft.countsFailures = true;
  }),
  clause(
    `twice|(?<thrice>thrice)|(?<amount>${AMOUNT}) times(?! ${AMOUNT})`,
    ({ thrice, amount = thrice ? '3' : '2' }, draft) => {
      if (draft.times) return false;
      draft.times = numberOf(amount);
      return true;
    },
  ),
  clause(
    `(?:(?:in|as a|for a) )?total(?:led|ling)?|sum(?:med)?(?: them)?|add(?:ed)?(?: them)? (?:up|together)`,
    (_, draft) => {
      if (draft.scope === 'each') return false;
      draft.scope = 'total';
      return true;
    },
  ),
  clause(
    `(?:on )?each(?: die| dice)?(?! (?!\\d|must|need|on|at|hit|vs|under|over|\\w+ on )[a-z])|(?:on )?each die|per die|(?:count(?:ing)?|how many)(?: the)? (?:hits|successes|passes|saves|saved|kills|them)(?! on| at)`,
    (_, draft) => {
      if (draft.scope === 'total') return false;
      draft.scope = 'each';
      return true;
    },
  ),
  clause(
    `(?:(?:read|shown?|listed|keep(?: them)?|kept) )?(?:separate(?:ly)?|one each|individually|one (?:at a time|by one))|(?:show|read|list) (?:each|them|both|all)(?: die| dice| all)?|(?:don['’]?t|do not|not|no) (?:add|sum|total)(?:ed)?(?: them)?(?: up)?`,
    (_, draft) => {
      if (draft.handful.count > 1) draft.scope = 'each';
    },
  ),
  clause(
    '(?:\\+ ?)?(?:scatter(?: die| dice)?(?! (?:direction|terrain|laser|gun|shot))|(?:arrow|direction|deviation) (?:die|dice)|random direction)(?: ?\\+(?=,? ?\\d*d\\d))?|\\+ ?direction',
    (_, draft) => {
      draft.scatters = true;
    },
  ),
];

/** Damage and criticals hold numbers that look like targets, and so are tried before them. */
const CLAUSES = [
  ...DAMAGE_CLAUSES,
  ...CRITICAL_CLAUSES,
  ...TARGET_CLAUSES,
  ...REROLL_CLAUSES,
  ...KEEPING_CLAUSES,
  ...ARITHMETIC_CLAUSES,
  ...READING_CLAUSES,
  ATTACKS_CLAUSE,
];

const SEPARATOR = /[ ,:&]+|\.(?!\d)|(?<=\+ ?)\/|->|→/y;
const JOINED = pattern(`['’]?s${END}|["”″]|''|(?:cm|in)${END}`);
const LOOSE = pattern(` dice${END}`);
const WORD = /[^ ,:#()]+|./y;
const MARK = new RegExp(LABEL_MARK, 'y');
const MORE_DICE = pattern(` ?\\+ ?\\(*\\d*${DIE}`);

function readClause(draft: Draft, end: number): boolean {
  const { reader } = draft;
  for (const [words, read] of CLAUSES) {
    const found = reader.match(words);
    if (found && reader.at <= end && read(found.groups ?? {}, draft) !== false) return true;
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
    else if (readClause(draft, end)) {
      passOver();
      draft.readTo = reader.at;
    } else if (reader.take(WORD)) reader.at = Math.min(reader.at, end);
  }
  draft.from = Math.min(reader.at, end);
  passOver();
}
