import { Refusal, refuse } from '../../report/refusal.ts';
import { cleanText } from '../../report/text.ts';
import { checkExpression, diceCounted } from './checks.ts';
import { grouped } from './reader.ts';
import { RollParser, tooManyDice } from './roll-parser.ts';
import { type Expression, LIMITS, type Question, type Roll, type Rolls, unitOf } from './syntax.ts';
import { Unclear } from './unclear.ts';
import { cutOf } from './words/opening.ts';

const UNTIDY = /[^ -~]| {2}/;
const FULL_WIDTH = /[０-９＋－＊／＜＝＞Ｄｄ]/g;

/** Checks a question, and gives the dice that it counts for. */
function checkQuestion(question: Question): number {
  const check = (expression: Expression): number => {
    checkExpression(expression);
    return diceCounted(expression);
  };
  if (question.kind === 'total') return check(question.total);
  if (question.kind === 'test') return check(question.total) + check(question.target);
  return question.kind === 'scatter' && typeof question.distance === 'object' ? check(question.distance) : 0;
}

const isSum = ({ question }: Roll): boolean => question.kind === 'total' && !unitOf(question.total);
const isPool = (roll: Roll): boolean => roll.question.kind === 'total' && !isSum(roll);

/** One roll or, failing that, up to `most` that stand side by side, as in `red d6, white d6`. */
function rollsIn(text: string, most: number): Roll[] {
  try {
    return [new RollParser(text).roll()];
  } catch (error) {
    const cut = error instanceof Refusal && most > 1 ? cutOf(text) : undefined;
    if (!cut) throw error;
    try {
      const [first, others] = [new RollParser(cut[0]).roll(), rollsIn(cut[1], most - 1)];
      // Dice after a pool may be what each of its hits does.
      if (isPool(first) ? !others.some(isSum) : !(isSum(first) && others.some(isPool))) return [first, ...others];
    } catch (other) {
      if (!(other instanceof Refusal)) throw other;
    }
    throw error;
  }
}

/** Reads one of a request's parts. The answers to a doubt about it are whole requests. */
function parsePart(parts: string[], index: number, part: string): Roll[] {
  try {
    return rollsIn(part, LIMITS.parts);
  } catch (error) {
    if (error instanceof Unclear) {
      const whole = (answer: string): string => parts.with(index, answer).join(';');
      error.readings = error.readings.map(whole);
      error.labelled &&= whole(error.labelled);
    }
    throw error;
  }
}

const tidied = (typed: string): string =>
  cleanText(typed)
    .replace(/\s+/g, ' ')
    .replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));

/** Reads and checks a whole request, so that nothing is left to refuse once a die has been thrown. */
export function parseRolls(typed: string): Rolls {
  if (typed.length > LIMITS.characters) {
    refuse(
      `That is too long: the limit is ${grouped(LIMITS.characters)} characters, and ${LIMITS.brackets} nested brackets.`,
    );
  }
  const text = UNTIDY.test(typed) ? tidied(typed) : typed;
  const rolls: Roll[] = [];
  let dice = 0;
  let times = 0;
  const parts = text.includes(';') ? text.split(';') : [text];
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]?.trim();
    if (!part) continue;
    for (const roll of parsePart(parts, index, part)) {
      dice += checkQuestion(roll.question) * roll.times;
      times += roll.times;
      rolls.push(roll);
    }
  }
  if (dice > LIMITS.dice) tooManyDice();
  if (times > LIMITS.rolls) refuse(`That is too many rolls: the limit is ${LIMITS.rolls} a request.`);
  if (rolls.length > LIMITS.parts) refuse(`That is too many different rolls: the limit is ${LIMITS.parts} a request.`);
  if (rolls.length === 0) refuse('Say what to roll, such as 2d6+1 or 10d6 4+.');
  return rolls as Rolls;
}
