import { refuse } from '../../../report/refusal.ts';
import { quoted } from '../../../report/text.ts';
import { DASHES, DIE, type Reader } from '../reader.ts';
import { LIMITS } from '../syntax.ts';
import { asLabel, rewritten, type Span, Unclear } from '../unclear.ts';
import { anyOf, DESIGNATIONS, DISTANCE, FACE, ROLE, THROWN, UNITS, whole } from './vocabulary.ts';

const CHOOSING = `keep(?:s|ing)? kept drop(?:s|ped|ping)? discard\\w* pick(?:s|ed|ing)? choos(?:e|es|ing) chosen?
  select(?:s|ed|ing)? omit\\w* retain\\w* sort(?:ed)? high top low bottom middle median either both pairs?
  doubles triples boxcars snake any`;
const RANKING = `higher h[ighe]{3,5}st low[erst]{2,4} best worst better worse (?:bigg|larg|small|great|few)e(?:r|st) lesser
  max(?:imum|imi[sz]ed?)? min(?:imum)? (?:dis)?adv(?:ant[aeg]*)? dis k[hlm]? d[hl]`;
const COMPARING = `under over above below beneath less more least most equal\\w* exact(?:ly)? exceed\\w* beat(?:s|ing)?
  match(?:es|ing)? between within need(?:s|ed|ing)? requir(?:e|es|ed|ing) ties? tied compar\\w+ unless except always anything
  otherwise else instead`;
const COUNTING = `count(?:s|ed|ing)? tally successes fail(?:s|ed|ing|ures?)? miss(?:es|ed|ing)? odd evens? each per apiece
  separate(?:ly)? individually once twice thrice again repeat\\w* dozen hundred thousand couple ignor(?:e|es|ed|ing)
  remov(?:e|es|ed|ing) exclud\\w+ cancel\\w* skip\\w* swap\\w* replac(?:e|es|ed|ing) flip\\w* reversed
  re?-?r+o+l+\\w* rr\\w? redo retry rethrow explo?d\\w* ac(?:es|ing) open-ended compound\\w* nat(?:urals?)? unmodified`;
const ARITHMETIC = `plus minus add(?:s|ed|ing)? subtract\\w* deduct\\w* times multipl\\w+ divi(?:de[ds]?|ding) half halv\\w+
  doubl(?:e|ed|ing) tr[ie][pb]l(?:e|ed) quadruple\\w* quartered squared round(?:ed|ing) ceil(?:ing)? average mean difference
  product negative extra additional increas\\w+ decreas\\w+ reduc\\w+ capped boost(?:ed)? [dekrtx]`;
const OPTIONS = 'secret(?:ly)? private(?:ly)? odds chances? probability';
/** Special rules that give a re-roll or make something of a 6, and that players often go on to spell out. */
const NAMED_RULES = `poison(?:ed)? shred vicious elite hatred oath tesla (?:master-?)?crafted preferred ceaseless
  relentless balanced punishing furious`;
/** Special rules that change a pool. */
const RULES = `lethal sustained devastating (?:twin-?)?linked rending rend ap accurate reliable torrent ${NAMED_RULES} crit(?:s|icals?)?
  auto(?:matic(?:ally)?)? successful`;
const INSTRUCTION = whole(`${FACE}|${anyOf([RANKING, COMPARING, COUNTING, ARITHMETIC, OPTIONS].join(' '))}`);
const OF_SEVERAL_DICE = whole(anyOf(CHOOSING));
const OF_A_POOL = whole(anyOf(RULES));
/** These turn round whatever is read next. */
const QUALIFIES = /\b(?:not|no|without|never|don['’]?t|can['’]?t|cannot|if)(?: (?:an?|the|to|i|it))*$/i;

/** What there is for words to act on. With one die there is nothing to choose between. */
export interface Subject {
  severalDice: boolean;
  pool: boolean;
}
const ANYTHING: Subject = { severalDice: true, pool: true };

/** Before a number, these make a short form or a model's characteristic, and not a name. */
const SHORT_FORM = whole(anyOf('i?[er] r[or] tl? c[sf] f s str ap ld bs ws sv tn dc ac av def arm dmg mi ma w'));

const COUNTABLE = whole(`${ROLE}|${THROWN}|up|dice|die|or\\w+`);

/** Names that hold a number or a word of instruction. */
const NAMES = new RegExp(
  `(?<![\\p{L}\\d])${anyOf(`${DESIGNATIONS}_\\d+(?![+\\d]) \\.?\\d+[-_]?${UNITS} (?<=\\p{L}_)\\d{3,4}(?<!00)(?!_?[+%])
    (?:don['’]?t_)?(?:drop|keep)_it(?=$) high_(?:explosive|elf|elves|ground) half[-_]?(?:tracks?|strength|range) remove_(?:suppression|shock|pins?|disorder) auto(?:matic)?[-_](?:rifle|cannon|gun|pistol|weapon)s? drop_pods? under_fire
    crit(?:ical)?s?_(?:check|roll|table|chart|slot|location|hit_(?:table|chart|location))s? pick(?:ing)?[-_](?:up|(?:the_|a_)?lock) pickup
    take_(?:cover|aim|off) low_(?:level|altitude|ammo) (?:odds_)?\\d\\d?(?::|_to_)\\d(?:_odds)? \\d-\\d_(?:odds|attack) \\d+-\\d+_col(?:umn)?
    (?:ac|lrm|srm)[-/_]?\\d+ (?:one|two|[12]|double)[-_]hand(?:ed|er) (?:\\d+x)?\\d+(?:\\.\\d+)?(?:[-_]?in(?:ch)?|["”″])_(?:guns?|secondar(?:y|ies)|salvo|shells?|mortars?|battery|howitzers?) at_the_double under_template (?:over|under|above|below)_the_(?!die|dice|tar|tot|num|sco|res|roll)[a-z]+ (?:extra|additional)_(?:damage|move(?:ment)?|distance)(?=$) low_on opposed_roll
    (?<!charg.*)(?:(?:range|at|from)_\\d+_?${DISTANCE}|\\d+_?${DISTANCE}_(?:range|away))(?!.*charg) (?:pow|range)_\\d+
    no_(?:cover|mod(?:ifier)?s?|re-?rolls?|saves?|ap|rend)`)}(?![\\p{L}\\d])`,
  'giu',
);
const SYMBOLS = new RegExp(
  `(?<![a-z])${DIE}|[+*×÷^<>=≤≥±%]|(?<![\\p{L}\\d])[/${DASHES}] ?\\d|[/⁄]\\d|\\S (?:dice|die) (?:and|&|with)|(?:and|&|with) (?:an? |the )?\\S+ (?:dice|die)\\b`,
  'iu',
);
const WORDS = new RegExp(`[\\p{L}\\p{N}][\\p{L}\\p{N}'’${DASHES}]*`, 'gu');
const DASH = new RegExp(`[${DASHES}]`);

function instructs(word: string, { severalDice, pool }: Subject): boolean {
  const listed = (part: string): boolean =>
    INSTRUCTION.test(part) || (severalDice && OF_SEVERAL_DICE.test(part)) || (pool && OF_A_POOL.test(part));
  const [, letters = '', dash, digits = ''] = /^(\p{L}+)(\P{L}??)(\d+)s?$/u.exec(word) ?? [];
  // Bf-109, M4 and mg42 are names; flak-1, Ld8 and km3 are not.
  if (dash) return digits.length === 1;
  if (digits) return listed(letters) || SHORT_FORM.test(letters) || (Number(digits) <= 20 && /^\p{Ll}/u.test(word));
  // So are 88mm and 3rd; 4up and 6s are not.
  const ending = /^\d+-?(\p{L}{2,})$/u.exec(word)?.[1];
  if (ending) return listed(ending) || SHORT_FORM.test(ending) || COUNTABLE.test(ending);
  if (/^\p{N}/u.test(word)) return true;
  return listed(word) || word.split(DASH).some((part) => part.length > 1 && !/^\d/.test(part) && listed(part));
}

function couldInstruct(words: string, subject = ANYTHING): boolean {
  // Compatibility forms, such as a small plus, look just like the real thing.
  const seen = words.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const doubtful = (text: string): boolean =>
    SYMBOLS.test(text) || (text.match(WORDS) ?? []).some((word) => instructs(word, subject));
  return doubtful(seen) && doubtful(seen.replace(NAMES, ''));
}

/** What words that were not understood most likely meant. */
const GUESSES: [RegExp, ...string[]][] = [
  [/\b(?:ir|re?-?r+o+l+\w*) ?(\d+)s?\b/i, 'reroll $1s'],
  [/\bre-?roll\w* hits\b/i, 'reroll successes', 'reroll misses'],
  [/\bre?-?r+o+l+\w*(?: \w+)?/i, 'reroll misses', 'reroll 1s'],
  [/\btwin(?:-?| )linked\b/i, 'reroll failed wounds', 'reroll failed hits'],
  [/\belite\b/i, 'reroll 1s to hit'],
  [/\b(?:ceaseless|vicious)\b/i, 'reroll 1s'],
  [/\b(?:hatred|relentless|oath(?: of moment)?)\b/i, 'reroll failed hits'],
  [/\bk[a-z]? ?(\d+)\b/i, 'keep highest $1', 'keep lowest $1'],
  [/\b(?:\w+ )?(?:h[ighe]{3,5}st|high|best|top|pick|choose|keep)\b/i, 'keep highest'],
  [/\b(?:\w+ )?(?:low\w*|worst)\b/i, 'keep lowest'],
  [/\b(?:drop|discard)\b/i, 'drop lowest'],
  [/\b(?:fail|miss)\w* on (?:an? )?(?:1|one)s?$/i, '2+ count fails', '2+'],
  [/\bdouble\b/i, 'doubled', 'twice'],
  [/\b(?:secret|private)(?:ly)?\b/i, 'secret:true'],
  [/\b(?:odds|chances?|probability)\b/i, 'odds:true'],
  [/\b[a-z]+-(\d)\b/i, 'minus $1'],
  [new RegExp(`(?<![\\w+-])(?:[a-z]{1,3} ?)??(${FACE})\\+?`, 'iu'), 'then $1 or more', 'plus $1'],
];

/** Asks about words that may have been meant to count, with their likeliest meanings. */
export function askAbout(text: string, span: Span, meanings?: string[]): never {
  const words = text.slice(span.from, span.to).trim();
  const [guess, ...guesses] = GUESSES.find(([kind]) => kind.test(words)) ?? [];
  const readings = meanings ?? guesses.map((meaning) => words.replace(guess ?? '', ` ${meaning} `));
  throw new Unclear(
    `What did you mean by ${quoted(words)}?`,
    readings.map((meaning) => rewritten(text, span, meaning)),
    asLabel(text, span),
  );
}

export function limited(label: string): string {
  return label.length <= LIMITS.label
    ? label
    : refuse(`That label is too long: the limit is ${LIMITS.label} characters.`);
}

const TAG = / ?\[([^[\]]+)\]/y;

export function readTag(reader: Reader): string | undefined {
  const start = reader.at;
  const tag = reader.peek() === '[' ? reader.match(TAG)?.[1] : undefined;
  if (tag === undefined) return undefined;
  if (couldInstruct(tag)) askAbout(reader.text, { from: start, to: reader.at }, [tag]);
  return limited(tag);
}

const FILLER = `(?:[,.:/&()"”″${DASHES}]|(?<![^ ])${anyOf(`@ a an the and but so then followed by into with w/ on at of to for from it is are i i['’]?m we my me
  only please pls let['’]?s roll rolls rolling throw dice die (?<!\\d_)inch(?:es)? in all`)}(?![^ ,.:]))`;
const LEADING_FILLER = new RegExp(`^(?: ?${FILLER})*`, 'iu');
const TRAILING_FILLER = new RegExp(`${FILLER} ?$`, 'iu');

export function withoutFiller(words: string): string {
  let rest = words.replace(LEADING_FILLER, '').trim();
  while (TRAILING_FILLER.test(rest)) rest = rest.replace(TRAILING_FILLER, '').trim();
  return rest;
}

/** In `twin linked 4d6 5+ reroll misses`, the rule's effect is spelled out after its name. */
const EXPLAINED = new RegExp(
  `${anyOf(NAMED_RULES)}.*(?:re-?roll|\\brr|auto)|linked.*(?:re-?roll\\w*|rr) (?:miss|fail|wound)|furious.*(?:extra|double)`,
  'i',
);
const RULE_NAMES = new RegExp(`${anyOf(NAMED_RULES)}|(?:twin-?)?linked`, 'i');
/** In `inspiring reroll 2d6+6` this throw is the re-roll, since it has no target to miss. */
const THROWN_AGAIN = /\bre-?roll(?=:? \d*d\d+(?: ?[+-] ?\d+| dice)?$)/i;
const TERMS = new RegExp(`[\\d%+=${DASHES}]|plus|minus`, 'gi');

/** The words that no clause read. They are a label only if they could not be an instruction. */
export function labelOf(text: string, unread: readonly Span[], verbatim: boolean, subject: Subject): string {
  const names = unread
    .toSorted((a, b) => a.from - b.from)
    .map((span) => {
      const words = text.slice(span.from, span.to).trim();
      if (span.working && !couldInstruct(words.replace(NAMES, '').replace(TERMS, ' '), subject))
        return withoutFiller(words);
      const last = span.to === text.length;
      const qualifies = last ? /\bthen\b/i.test(words) : QUALIFIES.test(words.replace(/\bthen\b/i, ''));
      if (qualifies) askAbout(text, { from: span.from, to: span.to + text.slice(span.to).search(/,| #|$/) }, []);
      let doubtful = EXPLAINED.test(text) ? words.replace(RULE_NAMES, '') : words;
      if (span.from === 0 && THROWN_AGAIN.test(text)) doubtful = doubtful.replace(/\bre-?roll:?$/i, '');
      if (couldInstruct(doubtful, subject)) askAbout(text, span);
      return verbatim ? words.replace(/^[,:] ?|^- /, '') : withoutFiller(words);
    });
  return names.filter(Boolean).join(' ');
}
