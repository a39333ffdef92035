import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { DASHES, DIE, type Reader } from './reader.ts';
import { LIMITS } from './syntax.ts';
import { asLabel, rewritten, type Span, Unclear } from './unclear.ts';
import { anyOf, FACE, ROLE, THROWN, whole } from './words.ts';

const CHOOSING = `keep(?:s|ing)? kept drop(?:s|ped|ping)? discard\\w* pick(?:s|ed|ing)? choos(?:e|es|ing) chosen?
  select(?:s|ed|ing)? tak(?:e|es|ing) ignor(?:e|es|ed|ing) remov(?:e|es|ed|ing) omit\\w* exclud\\w+ retain\\w* cancel\\w*
  skip\\w* swap\\w* replac(?:e|es|ed|ing) flip\\w* revers(?:e|ed) sort(?:ed)? high(?:er)? h[ighe]{3,5}st low low[erst]{2,4}
  best worst better worse top bottom (?:bigg|larg|small|great|few)e(?:r|st) lesser middle median max(?:imum|imi[sz]ed?)? min(?:imum)?
  (?:dis)?adv[antge]* dis k[hlm]? d[hl] either both`;
const COMPARING = `under over above below beneath less more least most equal\\w* exact(?:ly)? exceed\\w* beat(?:s|ing)?
  match(?:es|ing)? between within need(?:s|ed|ing)? requir(?:e|es|ed|ing) threshold opposed ties? tied compar\\w+ if unless
  except not no without never don['’]?t only always anything otherwise else instead`;
const COUNTING = `count(?:s|ed|ing)? tally successes successful fail(?:s|ed|ing|ures?)? miss(?:es|ed|ing)? doubles triples pairs?
  odd evens? each per apiece separate(?:ly)? individually once twice thrice again repeat\\w* dozen hundred thousand couple
  re?-?r+o+l+\\w* rr\\w? redo retry rethrow explo?d\\w* ac(?:es|ing) open-ended compound\\w* nat(?:urals?)? unmodified boxcars snake`;
const ARITHMETIC = `plus minus add(?:s|ed|ing)? subtract\\w* deduct\\w* times multipl\\w+ divi[ds]\\w+ half halv\\w+ doubl(?:e|ed|ing)
  tr[ie][pb]l(?:e|ed) quadruple\\w* quarter(?:ed)? squared round(?:ed|ing) floor ceil(?:ing)? average mean difference product
  negative extra additional increas\\w+ decreas\\w+ reduc\\w+ cap(?:ped)? [dekrtx]`;
/** Special rules that change the dice, and options of the command. */
const RULES = `lethal sustained devastating twin(?:-?linked)? rending rend ap poison(?:ed)? shred vicious boost(?:ed)?
  crit(?:s|icals?)? auto(?:matic\\w*)? secret(?:ly)? private(?:ly)? odds chances? probability`;
const INSTRUCTION = whole(`${FACE}|${anyOf([CHOOSING, COMPARING, COUNTING, ARITHMETIC, RULES].join(' '))}`);
/** Before a number, these make a short form or a model's characteristic, and not a name. */
const SHORT_FORM = whole(anyOf('i?[er] r[or] tl? c[sf] f s str ap ld bs ws sv tn dc ac av def arm dmg mi ma w'));

const COUNTABLE = whole(`${ROLE}|${THROWN}|up|dice|die|or\\w+`);

/** Names that hold a number or a word of instruction. */
const NAMES = new RegExp(
  `(?<![\\p{L}\\d])${anyOf(`(?:turn|round|phase|unit|squad|platoon|section|team|hex|mk|mark|no\\.)_\\d+(?![+\\d])
    (?:don['’]?t_)?(?:drop|keep)_it(?=$) high_(?:explosive|elf|elves|ground) half-?_?tracks? drop_pods? under_fire
    crit(?:ical)?s?_(?:check|roll|table|chart|slot|location|hit_(?:table|chart|location))s? pick(?:ing)?[-_](?:up|(?:the_|a_)?lock) pickup
    take_(?:cover|aim|off) low_(?:level|altitude|ammo) (?:odds_)?\\d\\d?(?::|_to_)\\d(?:_odds)? \\d-\\d_(?:odds|attack|column) \\d+_?(?:column|col|fp)
    (?:ac|lrm|srm)[-/_]?\\d+ auto-?_?cannons? hit_location
    no_(?:cover|mod(?:ifier)?s?|re-?rolls?|saves?|ap|rend)`)}(?![\\p{L}\\d])`,
  'giu',
);
const SYMBOLS = new RegExp(`(?<![a-z])${DIE}|[+*×÷^<>=≤≥±%]|(?<![\\p{L}\\d])[/${DASHES}] ?\\d|[/⁄]\\d`, 'iu');
const WORDS = new RegExp(`[\\p{L}\\p{N}][\\p{L}\\p{N}'’${DASHES}]*`, 'gu');
const DASH = new RegExp(`[${DASHES}]`);

function instructs(word: string): boolean {
  const [, letters = '', dash, digits = ''] = /^(\p{L}+)(\P{L}??)(\d+)s?$/u.exec(word) ?? [];
  // Bf-109, M4 and mg42 are names; flak-1, Ld8 and km3 are not.
  if (dash) return digits.length === 1;
  if (digits) return INSTRUCTION.test(letters) || SHORT_FORM.test(letters) || (Number(digits) <= 20 && /^\p{Ll}/u.test(word));
  // So are 88mm and 3rd; 4up and 6s are not.
  const ending = /^\d+-?(\p{L}{2,})$/u.exec(word)?.[1];
  if (ending) return INSTRUCTION.test(ending) || SHORT_FORM.test(ending) || COUNTABLE.test(ending);
  if (/^\p{N}/u.test(word)) return true;
  return INSTRUCTION.test(word) || word.split(DASH).some((part) => part.length > 1 && !/^\d/.test(part) && INSTRUCTION.test(part));
}

function couldInstruct(words: string): boolean {
  // Compatibility forms, such as a small plus, look just like the real thing.
  const seen = words.normalize('NFKC').replace(/\p{Cf}/gu, '').replace(NAMES, '');
  return SYMBOLS.test(seen) || (seen.match(WORDS) ?? []).some(instructs);
}

/** What words that were not understood most likely meant. */
const GUESSES: [RegExp, ...string[]][] = [
  [/\b(?:ir|re?-?r+o+l+\w*) ?(\d+)s?\b/i, 'reroll $1s'],
  [/\bre?-?r+o+l+\w*(?: \w+)?/i, 'reroll misses', 'reroll 1s'],
  [/\btwin(?:-?| )linked\b/i, 'reroll failed wounds', 'reroll failed hits'],
  [/\bk[a-z]? ?(\d+)\b/i, 'keep highest $1', 'keep lowest $1'],
  [/\b(?:\w+ )?(?:h[ighe]{3,5}st|high|best|top|pick|choose|keep)\b/i, 'keep highest'],
  [/\b(?:\w+ )?(?:low\w*|worst)\b/i, 'keep lowest'],
  [/\b(?:drop|discard)\b/i, 'drop lowest'],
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

const FILLER = `(?:[,.:/&@()"”″${DASHES}]|(?<![^ ])${anyOf(`a an the and but so then followed by into with w/ on at of to for from it is are i i['’]?m we my me
  please pls let['’]?s roll rolls rolling throw dice die inch(?:es)? in all`)}(?![^ ,.:]))`;
const LEADING_FILLER = new RegExp(`^(?: ?${FILLER})*`, 'iu');
const TRAILING_FILLER = new RegExp(`${FILLER} ?$`, 'iu');

export function withoutFiller(words: string): string {
  let rest = words.replace(LEADING_FILLER, '').trim();
  while (TRAILING_FILLER.test(rest)) rest = rest.replace(TRAILING_FILLER, '').trim();
  return rest;
}

/** The words that no clause read. They are a label only if they could not be an instruction. */
export function labelOf(text: string, unread: readonly Span[], verbatim: boolean): string {
  const names = unread.map((span) => {
    const words = text.slice(span.from, span.to).trim();
    const unfinished = span.to === text.length && /\bthen\b/i.test(words);
    if (unfinished || couldInstruct(words)) askAbout(text, span);
    return verbatim ? words.replace(/^[,:] ?|^- /, '') : withoutFiller(words);
  });
  return names.filter(Boolean).join(' ');
}
