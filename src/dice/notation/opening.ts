import { DASHES, DIE } from './reader.ts';
import { LABEL_MARK, rewritten, Unclear } from './unclear.ts';
import { AMOUNT, END, FACE, numberOf, ROLE, THROWN } from './words.ts';

const search = (source: string): RegExp => new RegExp(source, 'iu');
const START = "(?<![\\p{L}\\d'’.-])";

const PLAIN = new RegExp(`^(?:\\d+ ?)?${DIE}`, 'i');
const SYMBOLS_FIRST = search(`^[\\d ()+*×/÷x${DASHES}]*(?:${DIE}|$)|^(?:\\d+ )?(?:scatter|artillery)(?!.*${START}\\d*${DIE})|^(?:\\d+ )?scatter`);
/** The first dice, with any arithmetic that leads up to them. */
const DICE = search(
  `${START}\\(*(?:\\d+(?:[+*×${DASHES}]| [+*×${DASHES}] )\\(*)*(?:\\d+|(?<!(?:turn|round|unit|squad|of|on|need|vs) )\\d+ )?${DIE}`,
);
const DAMAGE_DICE = search(`(?:damage|dmg|dam):? ?$|^\\S+ (?:damage|dmg|dam|each|mortal|wounds)|^d[123]\\b`);
const SPELLED = search(`${START}(?<count>(?!\\d)${AMOUNT}|an?|(?<pair>a pair of)) (?=${DIE})`);
const AVERAGE_DICE = /\baverage (?:dice|die)\b/i;
const COUNTED = search(
  `${START}(?<count>${AMOUNT}|a) (?<name>(?:(?!${FACE}|(?:to|on|or|and|with) )[\\p{L}-]+ ){0,2}?)(?:(?<dice>dice|die)|(?<thrown>${THROWN}|shot|attack))${END}`,
);
const IS_ROLE = search(`^${ROLE}`);

const TIMES_DIE = search(`${START}(\\d+) ?[x×] ?(?=${DIE}\\d*,? .*(?:\\d\\+|\\d or | on |need|\\ds))`);
/** Symbols that other dice bots read in other ways, and the plain way to say each. */
const AMBIGUOUS: [RegExp, ...string[]][] = [
  [/^\+(1?d20)\b/i, '$1 adv', '$1'],
  [/(?<![\w.])(\d+) ?x ?(\d*d\d+)/i, '$2 $1 times', '$1*$2'],
  [/(?<!\d)((?:[2-9]|\d\d+)d(\d))x\2(?!\d)/i, '$1*$2', '$1 $2 times', '$1ie$2'],
  [/(?<=(?:[a-z]\d+[kd][hl]?\d*|\d\+|[eo]st) )x ?(\d+)\b/i, '$1 times'],
];

function askIfAmbiguous(text: string, words: string): void {
  for (const [symbols, ...meanings] of AMBIGUOUS) {
    const found = symbols.exec(words);
    if (!found) continue;
    const readings = meanings.map((meaning) => text.replace(symbols, meaning));
    throw new Unclear(`“${found[0]}” can be read in more than one way.`, readings);
  }
}

/** Writes dice that are counted in words, such as `ten shots`, in the usual way. */
function withDiceWritten(text: string, words: string): string {
  const spelled = SPELLED.exec(words);
  const dice = DICE.exec(words);
  if (spelled && spelled.index < (dice?.index ?? 0)) {
    const { count = '', pair } = spelled.groups ?? {};
    const number = pair ? 2 : Math.max(numberOf(count), /^a/i.test(count) ? 1 : 0);
    return `${text.slice(0, spelled.index)}${number}${text.slice(spelled.index + spelled[0].length)}`;
  }
  const counted = COUNTED.exec(words);
  if (!counted || (dice && dice.index <= counted.index)) return text;
  const { count = '', name = '', thrown } = counted.groups ?? {};
  const number = /^a$/i.test(count) ? 1 : numberOf(count);
  const span = { from: counted.index, to: counted.index + counted[0].length };
  if (dice && !DAMAGE_DICE.test(words.slice(0, dice.index)) && !DAMAGE_DICE.test(words.slice(dice.index))) {
    // `10 shots, 10d6` says it twice.
    return Number.parseInt(dice[0], 10) === number ? rewritten(text, span, `${name}${thrown ?? ''}`) : text;
  }
  const role = /^saves$/i.test(thrown ?? '') && IS_ROLE.test(thrown ?? '') ? thrown : '';
  const lead = name && !role ? name : '';
  return rewritten(text, span, `${lead}${number}d6${thrown ? ` each die ${role && name}${role}` : ''}`);
}

/** A roll's text with its dice written in symbols, and where they start. */
export function openingOf(typed: string): { text: string; start: number } {
  const multiplies = typed.includes('x') || typed.includes('X');
  if (!multiplies && PLAIN.test(typed)) return { text: typed, start: 0 };
  const wordsOf = (text: string): string => text.split(LABEL_MARK, 1)[0] ?? '';
  let text = AVERAGE_DICE.test(wordsOf(typed)) ? typed.replace(AVERAGE_DICE, 'dAv') : typed;
  if (TIMES_DIE.test(wordsOf(text))) text = text.replace(TIMES_DIE, '$1');
  askIfAmbiguous(text, wordsOf(text));
  if (SYMBOLS_FIRST.test(wordsOf(text))) return { text, start: 0 };
  text = withDiceWritten(text, wordsOf(text));
  return { text, start: DICE.exec(wordsOf(text))?.index ?? 0 };
}
