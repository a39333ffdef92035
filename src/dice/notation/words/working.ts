import { DASHES, DIE } from '../reader.ts';
import { ROLE, THROWN, UNITS } from './vocabulary.ts';

const SO = /\b(?:so|makes|gives|giving)\b|(?<![<>])=(?= ?\d)/i;
const TERM = new RegExp(`((?:[+${DASHES}] ?|plus |minus )?)(\\d+) ?`, 'gi');
const MEASURES = new RegExp(`\\d+ ?${UNITS}\\b`, 'gi');
/** A number that counts things, is a target or belongs to a short form is no term of a sum. */
const NO_TERM =
  /^[^a-z]*$|^\d|[*/×÷]|(?<![+-] ?)\b\d+ (?:\w+ )?(?!minus|plus|pins)[a-z]{2,}s\b|\d(?:[a-z]|\+(?!\d)| or )|(?<!ld|bs|cv|ph)(?<=[a-z])\d/i;
const DICE = new RegExp(`\\d* ?${DIE}\\d*`, 'gi');
const BONUS = /^\S*?d\d+ ?([+-]) ?(\d+)/i;
/** In `5 marines 10 shots` the dice are already shared out, and the first number only tells who throws them. */
const THROWERS = new RegExp(
  `^[a-z ]*?(?<!\\b(?:on|a|need\\w*|vs|plus|minus|ap|rend) )(\\d+)(?= (?!${ROLE}|${THROWN}|or |and )[a-z][a-z ,:-]* (\\d+)d\\d+\\D+\\d)(?!.*\\b(?:each(?! die)|per|apiece))`,
  'i',
);

/**
 * Players show their working: `gunnery 4 +2 range so 6s, 2d6`. This gives where it ends, or 0 if there is none.
 * It counts as working only if it comes to a number that the roll goes on to use.
 */
export function endOfWorking(words: string, dice: number): number {
  if (!/\d/.test(words.slice(0, dice))) return 0;
  const [lead = '', throwers, count] = THROWERS.exec(words) ?? [];
  if (Number(count) > Math.max(Number(throwers), 3) && Number(count) % Number(throwers) === 0) return lead.length;

  const so = SO.exec(words.slice(0, dice));
  const end = so ? so.index + so[0].length : dice;
  if (so && /\d/.test(words.slice(end).replace(DICE, '')) && /^ ?(?:[2-9]|\d\d+)d/i.test(words.slice(end))) return end;
  const working = words.slice(0, end).replace(MEASURES, 'x');
  if (NO_TERM.test(working)) return 0;
  let [sum, rated] = [0, false];
  for (const { 0: term, 1: sign = '', 2: size, index } of working.matchAll(TERM)) {
    const less = /^[^+p]/i.test(sign) || working.startsWith('pin', index + term.length);
    sum += less ? -Number(size) : Number(size);
    rated ||= sign === '';
  }
  const [, sign, bonus] = BONUS.exec(words.slice(dice)) ?? [];
  if (sum === Number(`${sign}${bonus}`)) return end;
  return rated && words.slice(end).replace(DICE, ' ').match(/\d+/g)?.includes(`${sum}`) ? end : 0;
}
