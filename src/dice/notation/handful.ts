import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import { DASHES, DIE, grouped, OPERAND, pattern, type Reader } from './reader.ts';
import { D66, type Die, type Handful, highestFace, LIMITS, type Range, rangeOf, type Stage } from './syntax.ts';

const AVERAGE: Die = { name: 'dAv', sides: 6, faces: [2, 3, 3, 4, 4, 5] };
const PERCENTILE: Die = { name: 'd100', sides: 100 };

const END = "(?![\\p{L}'’])";
const word = (source: string): RegExp => new RegExp(source, 'iyu');
/** A number that is not the count of some dice. */
const PLAIN = `\\d+(?!\\d| ?${DIE})`;
const ON = '(?:(?:(?:hit(?:s|ting)?|wound(?:s|ing)?) )?on |needing )';

const KEEP = word(` ?(k[hl]?|d[hl])(?:(\\d+)|(?<=[hl])${END}|(?<! k)${END})|(d)(\\d+)`);
const KEEP_WORDS = word(
  ` (keep|drop)(?: the)?(?= \\d| high| low)(?: (highest|lowest))?(?: (\\d+))?(?: (highest|lowest))?`,
);
const EXPLODE = word(`(?: ?ie|e| e(?=[\\d<>=]))${END}|!| explod(?:e|es|ing)(?: on)?${END}(?: (?=\\d))?`);
const EXPLODES_ONCE = /^ ?e$/i;
const REROLL = pattern(' ?ro?(?=[\\d<>=≤≥])');
const REROLL_WORD = pattern(',? ?re-?roll(?:ing|s)? ?');
const MISSES = word(`(?:miss(?:es)?|fail(?:s|ures|ed)?)${END}`);
const ONES = word(`ones${END}`);
const PLURAL = word(`['’]?s${END}`);
const ANOTHER_FACE = pattern('(?:, ?| and | or | ?& ?)(?=\\d)');
const TARGET = pattern(' ?tl?(?=\\d)');
const SUFFIXED = pattern(` ${ON}?(\\d+)(\\+(?! ?${OPERAND})|[${DASHES}](?! ?${OPERAND})| or (?:more|less))`);
const WORDED = pattern(` ${ON}(\\d+)s?(?![\\da-z+])`);
const COMPARED = pattern(` ?[<>=≤≥]{1,2} ?[${DASHES}]?${PLAIN}`);
const JOINED_SIGN = pattern(`[+${DASHES}](?=${OPERAND})(?!\\d*d\\d+[<>=≤≥])`);
const MODIFIER = pattern(` ?[+${DASHES}] ?${PLAIN}`);
const THEN = pattern(',? ?then(?= ?[\\d<>=≤≥]| tl?\\d| hit| wound| on )');
const ADVANTAGE = word(` ?(?:with )?(adv(?:antage)?|dis(?:adv(?:antage)?)?)${END}`);
const OWN_FACES = /\[/y;
const COMMA = / ?,/y;
const CLOSE = / ?\]/y;
const PERCENT = /%/y;
const AV = /av/iy;

const newStage = (): Stage => ({ hit: undefined, modifier: 0, rerolls: [], rerollsMisses: false });

function readDie(reader: Reader): Die {
  const sides = reader.digits();
  if (sides === 66) return D66;
  if (sides === 0) refuse('A die needs at least one side, so d0 cannot be rolled. Try d6.');
  if (sides !== undefined) {
    if (sides > LIMITS.sides) refuse(`That die has too many sides: the limit is ${grouped(LIMITS.sides)}.`);
    return { name: `d${sides}`, sides };
  }
  if (reader.take(PERCENT)) return PERCENTILE;
  if (reader.take(AV)) return AVERAGE;
  if (!reader.take(OWN_FACES)) reader.fail('The number of sides belongs there, as in 2d6.');
  const faces: number[] = [];
  do faces.push(reader.signedNumber());
  while (reader.take(COMMA));
  if (!reader.take(CLOSE)) reader.fail('List the faces with commas and close the bracket, as in d[0,0,1,2].');
  if (faces.length > LIMITS.ownFaces) refuse(`That die has too many faces: the limit is ${LIMITS.ownFaces}.`);
  faces.sort((a, b) => a - b);
  return { name: `d[${faces.join(',')}]`, sides: faces.length, faces };
}

function readKeep(reader: Reader, handful: Handful): boolean {
  const short = reader.match(KEEP);
  const long = short ? undefined : reader.match(KEEP_WORDS);
  const found = short ?? long;
  if (!found) return false;
  const letters = short ? (short[1] ?? 'd') : `${found[1]?.[0]}${(found[2] ?? found[4])?.[0] ?? ''}`;
  const [verb, end] = letters.toLowerCase();
  const count = reader.limited(Number((short ? (short[2] ?? short[4]) : found[3]) ?? 1));
  const kept = verb === 'k' ? count : handful.count - count;
  if (handful.keep) reader.fail('Keep or drop only once for each handful of dice.');
  if (kept < 1 || kept > handful.count) {
    const asked = `${verb === 'k' ? 'keep' : 'drop'} ${count} of ${plural(handful.count, 'die', 'dice')}`;
    refuse(`You cannot ${asked}. Keep at least one, and no more than you roll, as in 4d6kh3.`);
  }
  handful.keep = { count: kept, highest: verb === 'k' ? end !== 'l' : end !== 'h' };
  return true;
}

/** Faces written as `>4`, or as a bare number, which stands for the comparison given. */
function readFaces(reader: Reader, bare: '<=' | '=' | '>='): Range | undefined {
  if (reader.text.charAt(reader.at) === ' ') return undefined;
  const comparison = reader.comparison();
  if (comparison) return rangeOf(comparison, reader.signedNumber());
  const face = reader.digits();
  return face === undefined ? undefined : rangeOf(bare, reader.limited(face));
}

function readExplode(reader: Reader, handful: Handful): boolean {
  const found = reader.match(EXPLODE);
  if (!found) return false;
  if (handful.explode) reader.fail('Say only once how the dice explode, as in 3d6e6 or 3d6ie6.');
  const on = readFaces(reader, '>=') ?? rangeOf('>=', highestFace(handful.die));
  if (found[0].length > 3) reader.take(PLURAL);
  handful.explode = { on, times: EXPLODES_ONCE.test(found[0]) ? 1 : LIMITS.explosions };
  return true;
}

function readReroll(reader: Reader, stage: Stage): boolean {
  const short = reader.match(REROLL);
  if (!short && !reader.take(REROLL_WORD)) return false;
  if (reader.take(MISSES)) stage.rerollsMisses = true;
  else if (reader.take(ONES)) stage.rerolls.push(rangeOf('=', 1));
  else {
    do {
      const faces = readFaces(reader, short?.[0].trim().length === 1 ? '<=' : '=');
      stage.rerolls.push(faces ?? reader.fail('Say what to re-roll, as in “reroll 1s” or “reroll misses”.'));
      reader.take(PLURAL);
    } while (reader.take(ANOTHER_FACE));
  }
  return true;
}

function readHit(reader: Reader): Range | undefined {
  if (reader.sees(COMPARED)) {
    const comparison = reader.comparison();
    const hit = comparison && rangeOf(comparison, reader.signedNumber());
    if (reader.sees(JOINED_SIGN)) {
      reader.fail('That could change the target, each die or the count. Write d8<(2+d6), 10d6 4+ +1 or (10d6>=4)+1.');
    }
    if (hit) return hit;
  }
  const target = reader.match(TARGET);
  if (target) return rangeOf(target[0].trim().length === 2 ? '<=' : '>=', reader.number());
  const found = reader.match(SUFFIXED) ?? reader.match(WORDED);
  if (!found) return undefined;
  const suffix = found[2]?.toLowerCase() ?? '+';
  return rangeOf(suffix === '+' || suffix === ' or more' ? '>=' : '<=', reader.limited(Number(found[1])));
}

function readStagePart(reader: Reader, stage: Stage): boolean {
  if (!stage.hit) {
    stage.hit = readHit(reader);
    if (stage.hit) return true;
  } else if (reader.sees(MODIFIER)) {
    stage.modifier += reader.signedNumber();
    return true;
  }
  return readReroll(reader, stage);
}

/** Reads `adv` or `dis`, which may also come after a bonus, as in `1d20+5 adv`. */
export function readAdvantage(reader: Reader, handfuls: readonly Handful[]): boolean {
  const found = reader.match(ADVANTAGE);
  if (!found) return false;
  const [handful] = handfuls;
  if (handful?.count !== 1 || handful.keep || handfuls.length > 1) {
    refuse('Advantage and disadvantage apply to a single die, as in 1d20 adv. For more dice, write 3d6kh2 or 3d6kl2.');
  }
  handful.count = 2;
  handful.keep = { count: 1, highest: found[1]?.[0]?.toLowerCase() === 'a' };
  return true;
}

function readPart(reader: Reader, handful: Handful): boolean {
  const next = reader.peek();
  // Most rolls end here or go on to a bonus, and need try no pattern.
  if (next === '' || (!handful.first.hit && (next === '+' || next === '-'))) return false;
  if (next === 'k' && readKeep(reader, handful)) return true;
  return (
    readStagePart(reader, handful.first) ||
    readAdvantage(reader, [handful]) ||
    readKeep(reader, handful) ||
    readExplode(reader, handful)
  );
}

/** Reads from just after the `d` to the end of all that modifies those dice. */
export function readHandful(reader: Reader, count: number): Handful {
  const die = readDie(reader);
  const handful: Handful = {
    kind: 'dice',
    count,
    die,
    first: newStage(),
    later: [],
    explode: undefined,
    keep: undefined,
  };
  while (readPart(reader, handful));
  while (handful.first.hit && reader.take(THEN)) {
    const stage = newStage();
    while (readStagePart(reader, stage));
    if (!stage.hit) reader.fail('Each step needs a target, as in 10d6 4+ then 3+.');
    if (handful.later.push(stage) >= LIMITS.stages)
      refuse(`That chain is too long: the limit is ${LIMITS.stages} steps.`);
  }
  return handful;
}
