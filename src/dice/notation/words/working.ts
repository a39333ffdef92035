import { DASHES, DIE } from '../reader.ts';
import { ROLE, THROWN } from './vocabulary.ts';

const SO = /\b(?:so|makes|gives|giving)\b|=(?<![<>]=)(?= ?\d)/i;
/** A number that is signed, or follows a name. One that counts things, or is a target, is no term of a sum. */
const TERM = new RegExp(
  `(?:(?<minus>[${DASHES}] ?|minus )|\\+ ?|plus |(?<base>(?<=[a-z] |ld|bs|cv|ph)))(?<size>\\d+)(?![\\da-z]|\\+(?!\\d)| or )`,
  'gi',
);
const THINGS = /(?<![+-] ?)\b\d+ (?:\w+ )?[a-z]{2,}s\b(?<!minus|plus)/i;
const DICE = new RegExp(`\\d* ?${DIE}\\d*`, 'gi');
/** In `5 marines 10 shots` the dice are already shared out, and the first number only tells who throws them. */
const THROWERS = new RegExp(
  `^([a-z ]*?)(?<!\\b(?:on|a|need\\w*|vs|plus|minus|ap|rend) )(\\d+)(?= (?!${ROLE}|${THROWN}|or |and )[a-z][a-z ,:-]* (\\d+)d\\d+\\D+\\d)(?!.*\\b(?:each(?! die)|per|apiece))`,
  'i',
);
const NUMBERS = /\d+/g;

/**
 * Players show their working: `gunnery 4 +2 range so 6s, 2d6`. This gives where it ends, or 0 if there is none.
 * It counts as working only if it adds up to a number that the roll goes on to use.
 */
export function endOfWorking(words: string, dice: number): number {
  if (!/\d/.test(words.slice(0, dice))) return 0;
  const [lead = '', , throwers, count] = THROWERS.exec(words) ?? [];
  if (Number(count) > Math.max(Number(throwers), 3) && Number(count) % Number(throwers) === 0) return lead.length;
  const so = SO.exec(words.slice(0, dice));
  const end = so ? so.index + so[0].length : dice;
  const working = words.slice(0, end);
  const terms = [...working.matchAll(TERM)].map(({ groups }) => groups ?? {});
  const bases = terms.filter(({ base }) => base !== undefined).length;
  if (bases === 0 || terms.length !== working.match(NUMBERS)?.length || THINGS.test(working)) return 0;
  const sum = terms.reduce((total, { minus, size }) => total + (minus ? -1 : 1) * Number(size), 0);
  return words.slice(end).replace(DICE, ' ').match(NUMBERS)?.includes(`${sum}`) ? end : 0;
}
