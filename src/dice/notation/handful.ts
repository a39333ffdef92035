import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import { DASHES, DIE, grouped, OPERAND, pattern, type Reader } from './reader.ts';
import {
  D66,
  D666,
  type Die,
  type Handful,
  highestFace,
  LIMITS,
  newHandful,
  type Range,
  rangeOf,
  type Stage,
} from './syntax.ts';
import { END } from './words/vocabulary.ts';

const AVERAGE: Die = { name: 'dAv', sides: 6, faces: [2, 3, 3, 4, 4, 5] };
const PERCENTILE: Die = { name: 'd100', sides: 100 };
const FUDGE: Die = { name: 'dF', sides: 3, faces: [-1, 0, 1] };

/** A number that is not the count of some dice. */
const PLAIN = `\\d+(?!\\d| ?${DIE})`;

const KEEP = pattern(` ?(k[hl]?|d[hl])(?:(\\d+)|(?<=[hl])${END}|(?<! k)${END})|(d)(\\d+)`);
const EXPLODE = pattern(`(?: ?ie|e| e(?=[\\d<>=]))${END}|!`);
const REROLL = pattern(' ?ro?(?=[\\d<>=≤≥])');
const PLURAL = pattern(`['’]?s${END}`);
const TARGET = pattern(' ?tl?(?=\\d)');
const SUFFIXED = pattern(` (\\d+)(?:(\\+)(?!\\+(?!\\d))|[${DASHES}])(?! ?${OPERAND})`);
const COUNTED = pattern(' ?cs(?=[<>=≤≥]+\\d)');
const COMPARED = pattern(` ?[<>=≤≥]{1,2} ?[${DASHES}]?${PLAIN}`);
const JOINED_SIGN = pattern(`[+${DASHES}](?=${OPERAND})(?!\\d*d\\d+[<>=≤≥])`);
/** One that words follow is left to them, since they may say which step it is for. */
const MODIFIER = pattern(` ?[+${DASHES}] ?${PLAIN}(?! ?[a-z])`);
const OWN_FACES = /\[/y;
const COMMA = / ?,/y;
const CLOSE = / ?\]/y;
const PERCENT = /%/y;
const AV = /av/iy;
const F = /f/iy;

function readDie(reader: Reader): Die {
  const sides = reader.digits();
  if (sides === 66) return D66;
  if (sides === 666) return D666;
  if (sides === 0) refuse('A die needs at least one side, so d0 cannot be rolled. Try d6.');
  if (sides !== undefined) {
    if (sides > LIMITS.sides) refuse(`That die has too many sides: the limit is ${grouped(LIMITS.sides)}.`);
    return { name: `d${sides}`, sides };
  }
  if (reader.take(PERCENT)) return PERCENTILE;
  if (reader.take(AV)) return AVERAGE;
  if (reader.take(F)) return FUDGE;
  if (!reader.take(OWN_FACES)) reader.fail('The number of sides belongs there, as in 2d6.');
  const faces: number[] = [];
  do faces.push(reader.signedNumber());
  while (reader.take(COMMA));
  if (!reader.take(CLOSE)) reader.fail('List the faces with commas and close the bracket, as in d[0,0,1,2].');
  if (faces.length > LIMITS.ownFaces) refuse(`That die has too many faces: the limit is ${LIMITS.ownFaces}.`);
  faces.sort((a, b) => a - b);
  return { name: `d[${faces.join(',')}]`, sides: faces.length, faces };
}

/** Keeps or drops `count` dice from one end. */
export function select(handful: Handful, keeps: boolean, count: number, highest: boolean): void {
  const kept = keeps ? count : handful.count - count;
  if (handful.keep) refuse('Keep or drop only once for each handful of dice.');
  if (kept < 1 || kept > handful.count) {
    const asked = `${keeps ? 'keep' : 'drop'} ${count} of ${plural(handful.count, 'die', 'dice')}`;
    refuse(`You cannot ${asked}. Keep at least one, and no more than you roll, as in 4d6kh3.`);
  }
  handful.keep = { count: kept, highest: keeps === highest };
}

function readKeep(reader: Reader, handful: Handful): boolean {
  const found = reader.match(KEEP);
  if (!found) return false;
  const [verb, end] = (found[1] ?? 'd').toLowerCase();
  const count = reader.limited(Number(found[2] ?? found[4] ?? 1));
  select(handful, verb === 'k', count, verb === 'k' ? end !== 'l' : end === 'h');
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
  handful.explode = { on, times: found[0].trim().toLowerCase() === 'e' ? 1 : LIMITS.explosions };
  return true;
}

function readReroll(reader: Reader, stage: Stage): boolean {
  const found = reader.match(REROLL);
  const faces = found && readFaces(reader, found[0].trim().length === 1 ? '<=' : '=');
  if (!faces) return false;
  stage.rerolls.push(faces);
  reader.take(PLURAL);
  return true;
}

function readHit(reader: Reader, suffixed: boolean): Range | undefined {
  reader.take(COUNTED);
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
  const found = suffixed ? reader.match(SUFFIXED) : undefined;
  return found && rangeOf(found[2] ? '>=' : '<=', reader.limited(Number(found[1])));
}

/** Reads one of the short forms that keep, explode or re-roll, such as `kh3`. */
export function readShortForm(reader: Reader, handful: Handful, stage: Stage): boolean {
  return readKeep(reader, handful) || readReroll(reader, stage) || readExplode(reader, handful);
}

function readPart(reader: Reader, handful: Handful, suffixed: boolean): boolean {
  const { first } = handful;
  const next = reader.peek();
  // Most rolls end here or go on to a bonus, and need try no pattern.
  if (next === '' || (!first.hit && (next === '+' || next === '-'))) return false;
  if (next === 'k') return readKeep(reader, handful);
  if (!first.hit) {
    first.hit = readHit(reader, suffixed);
    if (first.hit) return true;
  } else if (reader.sees(MODIFIER)) {
    first.modifier += reader.signedNumber();
    return true;
  }
  return readShortForm(reader, handful, first);
}

/** Reads from just after the `d` to the end of the symbols for those dice. With `suffixed`, a `4+` is one of them. */
export function readHandful(reader: Reader, count: number, suffixed: boolean): Handful {
  const handful = newHandful(count, readDie(reader));
  while (readPart(reader, handful, suffixed));
  return handful;
}
