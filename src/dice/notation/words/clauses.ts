import { readShortForm } from '../handful.ts';
import { DIE, pattern } from '../reader.ts';
import { LABEL_MARK } from '../unclear.ts';
import { ARITHMETIC_CLAUSES } from './arithmetic.ts';
import { CRITICAL_CLAUSES } from './criticals.ts';
import { ATTACKS_CLAUSE, DAMAGE_CLAUSES } from './damage.ts';
import { type Clause, clause, type Draft } from './draft.ts';
import { IDIOM_CLAUSES } from './idioms.ts';
import { KEEPING_CLAUSES } from './keeping.ts';
import { REROLL_CLAUSES } from './rerolls.ts';
import { TARGET_CLAUSES } from './targets.ts';
import { AMOUNT, END, MISSES, NUMBER, numberOf } from './vocabulary.ts';

/** How often the dice are thrown, and what is done with them. */
const READING_CLAUSES: Clause[] = [
  clause(
    `(?:every|each) (?<amount>[2-9]) hits (?:is|=|makes?|causes?|kills?|removes?) (?:an?|one|1)(?: (?:kill|casualty|wound|model))?|(?:an?|one|1) (?:kill|casualty) (?:per|for every) (?<per>[2-9])(?: hits)?`,
    ({ amount, per }, draft) => {
      if (draft.steps.length !== 1 || !draft.reader.done) return false;
      draft.hitsEach = Number(amount ?? per);
      return true;
    },
  ),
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
    `(?:(?:in|as a|for a) )?total(?:led|ling)?|sum(?:med)?(?: them)?|add(?:ed)?(?: them)? (?:up|together)|added$`,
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
      // After `three times`, a bare “each” is each roll.
      if (!draft.times || !/each$/i.test(draft.reader.text.slice(0, draft.reader.at))) draft.scope = 'each';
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

const TARGETS = [...IDIOM_CLAUSES, ...TARGET_CLAUSES];
const withNumber = (words: string): RegExp => new RegExp(`\\d|\\b${NUMBER}|${words}`, 'i');

/**
 * Each subject's clauses, after a cue that all of them hold. They are slow to compile, and most rolls need few of them.
 * Damage and criticals hold numbers that look like targets, and so are tried before them.
 */
const SUBJECTS: [cue: RegExp, clauses: Clause[]][] = [
  [/dam|dmg|each|every|per|apiece|wounds|hits|d ?d?\d/i, DAMAGE_CLAUSES],
  [/explod|extra|additional|bonus|again|count|scor|are |do|cause|=|auto|lethal|sustained|dev/i, CRITICAL_CLAUSES],
  [withNumber('[(<>=≤≥]|\\bd(?:\\W|f|av)|roll|or |equal|beat|exceed|either|any|fail|miss'), TARGETS],
  [/re[- ]?rol|rr/i, REROLL_CLAUSES],
  [/high|low|best|better|top|larg|bigg|wors|bottom|small|keep|drop|dis|adv/i, KEEPING_CLAUSES],
  [withNumber('[(%[]|\\bd(?:f|av)|hal[fv]|doubl|tr[ie][pb]l|round'), ARITHMETIC_CLAUSES],
  [
    /count|many|twice|thrice|times|total|sum|add|each|every|per |separate|individ|one |show|read|list|scatter|di[cer]/i,
    READING_CLAUSES,
  ],
  [/shots|attacks|hits|wounds/i, [ATTACKS_CLAUSE]],
];

const SEPARATOR = /[ ,:&]+|\.(?!\d)|(?<=\+ ?)\/|->|→/y;
const JOINED = pattern(`['’]?s${END}|["”″]|''|(?:cm|in)${END}`);
const LOOSE = pattern(` dice${END}`);
const WORD = /[^ ,:#()]+|./y;
const MARK = new RegExp(LABEL_MARK, 'y');
const MORE_DICE = pattern(` ?\\+ ?\\(*\\d*${DIE}`);

function readClause(draft: Draft, subjects: Clause[][], end: number): boolean {
  const { reader } = draft;
  for (const clauses of subjects) {
    for (const [words, read] of clauses) {
      const found = reader.match(words);
      if (found && reader.at <= end && read(found.groups ?? {}, draft) !== false) return true;
      reader.at = draft.from;
    }
  }
  return false;
}

/** Reads words as far as `end`, a marked label, another pool or, when `bracketed`, a closing bracket. */
export function readClauses(draft: Draft, end: number, bracketed: boolean): void {
  const { reader, unread } = draft;
  const passOver = (): void => {
    if (draft.from > draft.readTo && draft.gap.trim()) unread.push({ from: draft.readTo, to: draft.from });
  };
  const rest = reader.text.slice(reader.at);
  // A word alone can name a target that came before it.
  const subjects = SUBJECTS.filter(
    ([cue, clauses]) => cue.test(rest) || (clauses === TARGETS && draft.steps.length > 0),
  ).map(([, clauses]) => clauses);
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
    else if (readClause(draft, subjects, end)) {
      passOver();
      draft.readTo = reader.at;
    } else if (reader.take(WORD)) reader.at = Math.min(reader.at, end);
  }
  draft.from = Math.min(reader.at, end);
  passOver();
}
