import { refuse } from '../../report/refusal.ts';
import { DASHES, DIE, pattern, type Reader } from './reader.ts';
import { LIMITS } from './syntax.ts';

const MARKED = / ?#| ! /y;
const DICE_NEXT = pattern(`,? (?:and )?\\d* ?${DIE}`);
const TARGET_NEXT = / (?:[a-z]+ on )?\d+\+/iy;

const LOOKS_LIKE_NOTATION = new RegExp(
  [
    `(?<![a-z])${DIE}`,
    // Signs and numbers, though not the hyphen of a name such as Bf-109.
    `[+*×/÷^<>=≤≥±] ?[\\d(]|\\d ?\\+|(?<![a-z])[${DASHES}] ?\\d|[${DASHES}]\\d(?!\\d)`,
    '\\b(?:k[hl]?|d[hl]|i?e|r[or]?|tl?|x|f) ?\\d{1,2}s?\\b|\\bd \\d',
    '\\b(?:vs\\.?|versus|then|plus|minus|times|keep|drop|on|x) \\d',
    '\\b(?:keep|drop) (?:the )?(?:high|low|best|worst)',
    '\\bre-?roll|\\bexplod(?:e|ing)\\b|\\b(?:adv|dis|disadv|advantage|disadvantage|k[hl])\\b',
  ].join('|'),
  'i',
);
const STARTS_LIKE_NOTATION = new RegExp(
  `^(?:[+*×/÷^<>=≤≥±!%.,)[\\]${DASHES}]|\\d(?!\\d*(?:st|nd|rd|th|mm|cm)\\b)|(?:vs|then|[dekrtx])$)`,
  'i',
);

/** Compatibility forms, such as a full-width plus, look just like the real thing. */
const lookalike = (text: string): string => text.normalize('NFKC').replace(/\p{Cf}/gu, '');

function limited(label: string): string {
  return label.length <= LIMITS.label
    ? label
    : refuse(`That label is too long: the limit is ${LIMITS.label} characters.`);
}

const TAG = / ?\[([^[\]]+)\]/y;

export function readTag(reader: Reader): string | undefined {
  const start = reader.at;
  const tag = reader.peek() === '[' ? reader.match(TAG)?.[1] : undefined;
  if (tag === undefined) return undefined;
  if (LOOKS_LIKE_NOTATION.test(lookalike(tag))) {
    reader.at = start;
    reader.fail('That tag looks like part of the roll. Move it out of the square brackets, or put it last, after a #.');
  }
  return limited(tag);
}

/** The text after a roll. Unless marked as a label, it must hold nothing that may have been meant to count. */
export function readLabel(reader: Reader): string {
  if (reader.done) return '';
  if (reader.take(MARKED)) return limited(reader.text.slice(reader.at).trim());
  if (reader.sees(DICE_NEXT)) reader.fail('Put + between dice to add them, or ; to roll them separately.');
  if (reader.sees(TARGET_NEXT)) {
    reader.fail('Count hits with 10d6 4+, modify each die with 10d6 4+ -1, or test a total with 2d6+1 vs 7+.');
  }
  const rest = reader.text.slice(reader.at);
  if (/^[.,]\d/.test(rest)) reader.fail('Use whole numbers. For one and a half times, write *3/2.');
  if (!rest.startsWith(' ')) reader.fail('Check the notation with /help, or leave a space before a label.');
  const label = rest.slice(1);
  const seen = lookalike(label);
  if (STARTS_LIKE_NOTATION.test(seen) || LOOKS_LIKE_NOTATION.test(seen)) {
    reader.fail('That looks like part of the roll. Put modifiers straight after the dice, or a # before a label.');
  }
  return limited(label);
}
