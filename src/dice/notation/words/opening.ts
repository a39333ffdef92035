import { quoted } from '../../../report/text.ts';
import { DASHES, DIE } from '../reader.ts';
import { asLabel, rewritten, Unclear, wordsOf } from '../unclear.ts';
import { AMOUNT, anyOf, BURDENS, DISTANCE, END, FACE, numberOf, ROLE, roleOf, THROWN, UNITS } from './vocabulary.ts';

const search = (source: string): RegExp => new RegExp(source, 'iu');
const START = "(?<![\\p{L}\\d'’.:/+-])";
/** After these, a number is not a number of dice. */
const NOT_A_COUNT =
  '(?<!(?:\\b(?:turn|round|unit|squad|hex|of|on|a|need|needs|needing|vs|under|over|or|least|range|plus|minus)|[+-]) )';

/** After these, a number is a model's own. */
const RATINGS = anyOf('ld bs wip ph tn morale');
/** These words are no part of a name. */
const LEADS_TO_DICE = anyOf(
  'roll(?:s|ing)? throw(?:s|ing)? fir(?:es|ing) shoots takes? gets? does deals add with for and then so me is my the against versus',
);

/** Most rolls start with their dice, and hold nothing that is respelled or asked about here. */
const PLAIN = new RegExp(
  `^(?:\\d+ ?)?${DIE}(?:[\\d+<>=kh]*$|(?!.*(?:[x%]|0-9|0 to 9|percent|boosted| [ekrt]\\d)))`,
  'i',
);
const SYMBOLS_FIRST = search(
  `^(?!\\d+[+-] \\d*d)[\\d ()+*×/÷x${DASHES}]*${DIE}|^(?:\\d+ )?(?:scatter\\b|artillery(?!.*(?:\\d|dice.*dice)))`,
);
/** Dice, with any arithmetic that leads up to them. */
const DICE = search(
  `(?<![\\p{L}\\d'’.])\\(*(?:\\d+(?:[+*×${DASHES}]| [+*×${DASHES}] )\\(*)*(?:\\d+|${START}${NOT_A_COUNT}(?<!\\b${RATINGS} )\\d+ )?${DIE}`,
);
const DAMAGE_BEFORE = search('(?:damage|dmg|dam|does|doing|deals|dealing):? ?$');
const DAMAGE_DICE = search('^\\S+ (?:damage|dmg|dam|mortal|wounds)|^d[123]\\b');
const SPELLED = new RegExp(`${START}((?!\\d)${AMOUNT}|an?|a pair of) (?=${DIE})`, 'giu');
const NAME = `(?:(?!${FACE}|(?:to|on|or|and|with|at|vs|plus|minus|times|inch|inches|handed)${END})[\\p{L}-]+ )`;
const COUNTED = search(
  `${START}(?<!(?:need|needs|needing|least) )(?<count>${AMOUNT}|an?(?= (?:\\S+ )?die)) (?<name>${NAME}{0,2}?)(?:dice|die|(?<thrown>${THROWN}|shot|attack|att|atks?|mortals|(?<=(?:on|for|against|vs) \\S+ )damage))${END}`,
);
const THINGS = search(`${START}${NOT_A_COUNT}(?<count>${AMOUNT})x? (?=${NAME}|\\p{L}+[,:])`);
const TIMES = search(`(?<= )x ?(?<count>\\d+)${END}`);
/** Things that each throw a die, unlike those that a unit has suffered or a distance is measured in. */
const ACTORS = search(
  `^(?:\\S+ )?(?!${BURDENS}|${UNITS}|${DISTANCE}|fires|shoots|hits|needs)\\p{L}{2,}s,? (?:$|\\d[+s]|[^,]*\\d[+s] each|hit|need|fir|shoot|roll|on |at )`,
);
const EACH_OF = search(
  `${START}${NOT_A_COUNT}(${AMOUNT}) (${NAME}{0,2}(?:\\p{L}+s|\\p{L}*men|infantry|cavalry)),? (?:with |firing |at )?(${AMOUNT}) (dice|shots|attacks) (?:each|apiece)`,
);
const TESTS = /^(?:\S+ ){0,2}(?:tests|checks)\b/i;
const EACH_NEXT = /^\S+ (?:each|apiece)\b/i;
const SMALL_TARGET = search(
  `(?:${START}|(?<=${ROLE}))(?:[1-6](?:\\+|['’]?s${END}| or (?:more|better|higher))|(?:twos|threes|fours|fives|sixes))|(?:on|need\\w*) (?:an? )?[1-6]${END}(?!\\d)`,
);
const LARGE_TARGET = /\b(?:[7-9]|1[0-2])s?\b/;
const OF_TWO_DICE = /\b(?:charge|cast\w*|psychic|piloting|psr|gunnery|battle-?shock|nerve|ld|leadership|tn)\b/i;

/** Other ways to write dice. */
const SPELLINGS: [RegExp, string][] = [
  [/(?<![\w+-])(\d+)a\b/i, '$1 attacks'],
  [/\b(\d+) ?@ ?(?=\d)/, '$1 dice at '],
  // A number of dice straight before their target.
  [
    search(`^(${AMOUNT}|\\d+(?=x))(?: ?x ?| (?=at |on )| (?=\\d\\+))(?=(?:at |on )?[2-6][+s](?!\\d))(?!.*${DIE})`),
    '$1 dice ',
  ],
  [search(`^(?=\\d+[ -]?${DISTANCE} charge)(?!.*(?:${DIE}|dice))`), '2d6 '],
  [search(`${START}(${AMOUNT}) (?:lots|sets|rolls) of (\\d*${DIE}[^ ,]*)`), '$2 $1 times,'],
  [search(` (?=each|for)(?<=${DIE}.* )(?:each for|for each of(?: the| my)?) (${AMOUNT}) (?=\\p{L})`), ' $1 times '],
  // A number of things, and as many rolls.
  [
    /(?<![\w+-])(\d+) ([a-z ]+s\b[a-z ,]*) (?:(\d*d\d\S*) x ?\1(?: separately)?|\1 ?x ?(\d*d\d\S*))$/i,
    '$2 $3$4 $1 times',
  ],
  [
    /\bx ?(\d+),? (?:separate(?:ly)?|(?=targets|units|models|locations|(?:[a-z]{4,} )?(?:rolls|tests|checks)))/i,
    '$1 times ',
  ],
  [/\bx ?(\d+) times\b/i, '$1 times'],
  // The extra die of a boost is already there.
  [/\bboosted(?=.* 3d6)| boosted(?<=3d6.*)/i, ''],
  [search(`(?<!\\d[+s] )\\beach (?:on |rolls |rolling )?(\\d*${DIE}[^ ,]*)`), '$1 each'],
  [search(`(?:an? |one )?(\\d*${DIE}\\S*) for each(?: one)?(?=$|,)`), '$1 each'],
  // Each of two sides throws, and adds its own factor.
  [/^([a-z ]+?) ?([+-]\d+) (vs?\.?) ([a-z ]+?) ?([+-]\d+),? (\d*d\d+) each$/i, '$1 $6$2 $3 $4 $6$5'],
  [/^(\D*\b1?d\d+) each(?=\D* vs? \D*$)/i, '$1 twice'],
  [
    search(
      `${START}(${AMOUNT}) (${NAME}{0,2})dice,? (?:as )?(?:normal |plain |ordinary )?\\(?(d\\d+)s?\\)?(?![^ ,])(?! (?:damage|dmg|each))`,
    ),
    '$2$1 $3s',
  ],
  [/^(?!.*artillery)(\D+?),? (scatter (?:die|dice))$/i, '$2, $1'],
  // A die that is thrown for the direction stands in for the scatter die.
  [/\bscatter[,:]? (1?d\d+) (?:for )?direction/i, '$1 scatter direction'],
  [/\baverage (?:dice|die)\b/i, 'dAv'],
  [/(?<!d100 |d% )\bpercentiles?(?: dice| die)?\b(?!.*d(?:100|%))/i, 'd100'],
  [/\bd10,? \(?(?:read )?0(?:-| to )9\)?/i, 'd[0,1,2,3,4,5,6,7,8,9]'],
  [/(?<![\w.+-])(\d\d?) ?(?:%|percent)(?! or|.*(?:so|or under|or less))(?: chance)?/i, '$1% chance'],
  [search(`${START}(\\d+) ?[x×] ?(?=d(?:6|8|10|12|20),? .*(?:\\d\\+|\\d or |on |need|\\ds))`), '$1'],
  [search(`${START}(\\d+)x (\\d*${DIE}[^ ]*)`), '$2 $1 times'],
];
/** Symbols that other dice bots read in other ways, and the plain way to say each. With one way, the other is a name. */
const AMBIGUOUS: [RegExp, ...(string | ((found: string) => string))[]][] = [
  [/^\+(1?d20)\b/i, '$1 adv', '$1'],
  [/(?<![\w.])(\d+) ?x ?(\d*d\d+)/i, '$2 $1 times', '$1*$2'],
  [/(?<!\d)((?:[2-9]|\d\d+)d(\d))x\2(?!\d)/i, '$1*$2', '$1 $2 times', '$1ie$2'],
  [/(?<=d\d.*(?:[kd][hl]?\d*|\d\+|[eo]st) )x ?(\d+)\b/i, '$1 times'],
  [/(?<=d\d[^ ]* )x ?([2-9])\b/i, '$1 times', '* $1'],
  [search(`\\b(skill|quality|strength|toughness|armou?r|target) (\\d+) (?=${DIE})`), '$1 $2', '$1 $2, '],
  // Any name may end in a number, as in `Red 2 d6`.
  [
    search(
      `${START}(?!(?:${LEADS_TO_DICE}|${RATINGS}) )(\\p{L}+\\.?) ${NOT_A_COUNT}(?!1 )(\\d+) (?=${DIE})(?!d\\d+'?s|.*separate)`,
    ),
    '$1 $2',
  ],
  // Hexes and ratings are written in capitals, and short forms seldom are.
  [/(?<=[dD]\d\S* )[EKRT]\d+\b/, (found) => found.toLowerCase()],
  [/(\d+ dice) each(?=,| \d\+| hit | need )/i, '$1 on each die', '$1 twice'],
  // Many games throw one of these for the direction.
  [
    search(
      `\\bscatter[,:]? (\\d?d(?:8|12|20))(?![^ ,]| ${DISTANCE})|\\b(\\d?d(?:8|12|20)),? (?:for )?scatter\\b(?! di[ecr])`,
    ),
    '$1$2[scatter]',
    'scatter ($1$2)',
  ],
];

/** Dice with a name of their own and no target, such as command dice, are as often read one by one as added up. */
const NAMED_DICE = search(`^(\\D*?)${START}(${AMOUNT}) (${NAME}{1,2})dice(?:,? \\(?(d\\d+)s?\\)?)?(\\D*)$`);
const SAYS_HOW = search(`\\b${FACE}|\\b(?:total|sum|add|separate|each|individual|keep|drop|high|low|best|worst)`);

function askIfNamedDice(text: string): void {
  const words = wordsOf(text);
  const [, lead = '', count, name = '', die = 'd6', rest = ''] = NAMED_DICE.exec(words) ?? [];
  if (!count || numberOf(count) < 2 || SAYS_HOW.test(`${lead} ${rest}`) || /average|percentile|sided/i.test(name))
    return;
  const dice = `${lead}${name}${numberOf(count)}${die}`;
  const readings = ['separately', 'in total'].map((how) => `${dice} ${how}${rest}${text.slice(words.length)}`);
  throw new Unclear('Are those dice read one by one, or added up?', readings);
}

const SIDED = search(`(${AMOUNT})[ -]sided(?: dice| die)?`);

const spanOf = ({ index, 0: found }: RegExpExecArray): { from: number; to: number } => ({
  from: index,
  to: index + found.length,
});
const countOf = (words = ''): number => (/^an?\b/i.test(words) ? 1 + Number(/pair/i.test(words)) : numberOf(words));
const withEnding = (text: string, words: string): string =>
  rewritten(text, { from: wordsOf(text).length, to: wordsOf(text).length }, words);

function askIfAmbiguous(text: string): void {
  const words = wordsOf(text);
  for (const [symbols, ...meanings] of AMBIGUOUS) {
    const found = symbols.exec(words);
    if (!found) continue;
    const readings = meanings.map((meaning) =>
      text.replace(symbols, typeof meaning === 'string' ? meaning : meaning(found[0])),
    );
    const labelled = readings.length === 1 ? asLabel(text, spanOf(found)) : undefined;
    throw new Unclear(`${quoted(found[0].trim())} can be read in more than one way.`, readings, labelled);
  }
}

/** A number of things before some dice: `5 rifles 5d6`, `2 saves d20` or `4 lasers 2d6 each`. */
function withThingsCounted(text: string, dice: RegExpExecArray): string {
  const lead = text.slice(0, dice.index);
  const things = THINGS.exec(lead);
  if (!things) return text;
  const count = countOf(things.groups?.count);
  const [names, rest] = [rewritten(lead, spanOf(things), ''), text.slice(dice.index)];
  if (EACH_NEXT.test(rest)) {
    const pooled = /^1?d\d+ \D+\d/i.test(rest);
    return `${names} ${pooled ? `${count}${rest.replace(/^1/, '')}` : rest.replace(/ (?:each|apiece)/i, ` ${count} times`)}`;
  }
  if (count === 1 && /^1?d/i.test(rest)) return `${names} ${rest}`;
  if (TESTS.test(lead.slice(spanOf(things).to)) && !/^1?d/i.test(rest) && Number.parseInt(rest, 10) === 2)
    return withEnding(`${names} ${rest}`, `, ${count} times`);
  // `2 lasers 2d6` may be a roll for each.
  if (Number.parseInt(rest, 10) === count && (count > 2 || /hit|each|^2d(?!6)/i.test(rest))) {
    return COUNTED.test(lead) && / .*\d/.test(rest)
      ? withEnding(`${names} ${rest}`, 'on each die')
      : `${names} ${rest}`;
  }
  return /^1?d/i.test(rest) &&
    (COUNTED.test(lead) || ACTORS.test(lead.slice(spanOf(things).to))) &&
    /\d.*[ <>=].*\d/.test(`${names.replace(/\D/g, ' ')} ${rest}`.trim())
    ? withEnding(`${names} ${count}${rest.replace(/^1/, '')}`, 'on each die')
    : text;
}

function askWhichDice(readings: string[]): never {
  throw new Unclear('Which dice is that on?', readings);
}

/** Where no dice are named, they are ordinary ones: `ten shots`, `8 rifles on 4s`, `dodge 3+`. */
function withOrdinaryDice(text: string): string {
  const words = wordsOf(text);
  const counted = COUNTED.exec(words);
  if (counted) {
    const { count, name = '', thrown = '' } = counted.groups ?? {};
    const dice = `${countOf(count)}d6`;
    if (!thrown) return rewritten(text, spanOf(counted), `${name}${dice} dice`);
    if (roleOf(thrown) === 'save') return rewritten(text, spanOf(counted), `${dice} each die ${name}${thrown}`);
    const written = rewritten(text, spanOf(counted), `${name}${dice} each die`);
    // Hits or wounds that are saved against come to the number that get through.
    return roleOf(thrown) && /\bsav/i.test(words) ? withEnding(written, 'count unsaved') : written;
  }
  if (words.includes('% chance')) return `d100 ${text}`;
  const ofTwoDice = OF_TWO_DICE.test(words);
  if (!SMALL_TARGET.test(words))
    return ofTwoDice && LARGE_TARGET.test(words) ? askWhichDice([`2d6 in total, ${text}`]) : text;
  const things = THINGS.exec(words);
  const many =
    things && (things.index === 0 || /^\p{L}+s\b/u.test(words.slice(spanOf(things).to))) ? things : TIMES.exec(words);
  if (many) return `${countOf(many.groups?.count)}d6 each die, ${rewritten(text, spanOf(many), '')}`;
  if (ofTwoDice) askWhichDice([`2d6 in total, ${text}`, `d6, ${text}`]);
  return `d6, ${text}`;
}

function withDiceWritten(text: string): string {
  const dice = DICE.exec(wordsOf(text));
  if (!dice) return withOrdinaryDice(text);
  const lead = text.slice(0, dice.index);
  const ofDamage = DAMAGE_BEFORE.test(lead) || DAMAGE_DICE.test(text.slice(dice.index)) || / each$/.test(text);
  if (ofDamage && SMALL_TARGET.test(lead)) return withOrdinaryDice(text);
  return withThingsCounted(text, dice);
}

/** A roll's text with its dice written in symbols, and where they start. */
export function openingOf(typed: string): { text: string; start: number } {
  if (PLAIN.test(typed)) return { text: typed, start: 0 };
  askIfNamedDice(typed);
  const words = wordsOf(typed);
  let text =
    SPELLINGS.reduce(
      (rest, [spelling, usual]) => rest.replace(spelling, usual),
      words
        .replace(SIDED, (_, sides: string) => `d${numberOf(sides)}`)
        .replace(
          EACH_OF,
          (_, things: string, name: string, each: string, thrown: string) =>
            `${name} ${numberOf(things) * numberOf(each)} ${thrown}`,
        ),
    ).replace(SPELLED, (_, count: string) => `${countOf(count)}`) + typed.slice(words.length);
  askIfAmbiguous(text);
  if (SYMBOLS_FIRST.test(wordsOf(text))) return { text, start: 0 };
  text = withDiceWritten(text);
  const start = DICE.exec(wordsOf(text))?.index ?? 0;
  // The comma keeps the number of `on 1-2 d6` from being taken for a count.
  if (!/[\d+] $/.test(text.slice(0, start))) return { text, start };
  return { text: `${text.slice(0, start - 1)}, ${text.slice(start)}`, start: start + 1 };
}

const LATER_DICE = new RegExp(`(?<= )(?:\\d*${DIE}|\\d+ dice)`, 'giu');
/** Two pools, and then the target of both. */
const SHARED_TARGET =
  /^(.*\d dice) (?:vs?\.?|against) (\d+ dice),? (?:both |all )?((?:hit\w* |need\w* |on )*\d[+s](?: hits| to hit)?)$/i;
const BREAK = / (?:and|vs?\.?|versus|against|then|\/) |, /gi;
const JOINING = search(`(?:^| )(?:or|with|by|of|from|to|for|${ROLE}) $`);

/** Cuts `red d6 white d6` into two rolls. Dice with only a space between them are never cut. */
export function cutOf(text: string): [string, string] | undefined {
  const words = wordsOf(text);
  const [, mine, theirs, target] = SHARED_TARGET.exec(text) ?? [];
  if (target) return [`${mine} ${target}`, `${theirs} ${target}`];
  const first = DICE.exec(words) ?? COUNTED.exec(words);
  if (!first || /\b(?:bonus|penalty|mod\w*)\b/i.test(words)) return undefined;
  const from = words.indexOf(' ', spanOf(first).to - 1);
  const second = [...words.matchAll(LATER_DICE)].find(({ index }) => index > from);
  if (from < 0 || !second) return undefined;
  const between = words.slice(from - 1, second.index);
  if (/^[^,] $/.test(between) || JOINING.test(between)) return undefined;
  const cut = (to: number, next = to): [string, string] => [text.slice(0, to).trim(), text.slice(next).trim()];
  const marked = [...between.matchAll(BREAK)].at(-1);
  if (marked) return cut(from - 1 + marked.index, from - 1 + marked.index + marked[0].length);
  // Where names come first, the words after the last number name the second roll.
  const namesFirst = first.index > 0 && /[\d)+]$/.test(words);
  return cut(namesFirst ? from - 1 + between.search(/ \D*$/) : second.index);
}
