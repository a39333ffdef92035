import { refuse } from '../../report/refusal.ts';
import { cleanText, quoted } from '../../report/text.ts';
import { checkExpression, diceCounted } from './checks.ts';
import { readAdvantage, readHandful } from './handful.ts';
import { readLabel, readTag } from './label.ts';
import { DASHES, DIE, grouped, OPERAND, pattern, Reader } from './reader.ts';
import { type Expression, type Handful, LIMITS, type Question, type Roll } from './syntax.ts';

const UNTIDY = /[^ -~]| {2}/;
const REPEATS = pattern(`\\d+ (?=\\d+ ?${DIE}|\\(|scatter|artillery)`);
const SPACED_D = pattern(` (?=${DIE})`);
const TIMES = pattern(` ?(?:[*×]|x(?= ?${OPERAND}))`);
const DIVIDE = / ?[/÷]/y;
const CLOSE = / ?\)/y;
const ARTILLERY = / ?artillery(?: die| dice)?\b/iy;
const SCATTER = / ?scatter(?: die| dice)?\b/iy;
const DISTANCE = pattern(` ${OPERAND}`);
const VERSUS = pattern(` ?(?:vs\\.?|versus)(?= ?(?:[<>=≤≥${DASHES}]|${OPERAND}))`);
const SUFFIXED = pattern(` ?(\\d+)(?:(\\+(?! ?${OPERAND})| or more)|[${DASHES}](?! ?${OPERAND})| or less)`);

const tooManyDice = (): never =>
  refuse(`That is too many dice: the limit is ${grouped(LIMITS.dice)} dice a request. Split it into smaller rolls.`);

class RollParser {
  readonly #reader: Reader;
  readonly handfuls: Handful[] = [];
  #depth = 0;

  constructor(text: string) {
    this.#reader = new Reader(text);
  }

  roll(): Roll {
    const reader = this.#reader;
    const times = reader.sees(REPEATS) ? reader.number() : 1;
    if (times === 0) refuse('Roll at least once: 6 4d6 rolls 4d6 six times.');
    const question = this.#question();
    return { times, question, label: readLabel(reader) };
  }

  #question(): Question {
    const reader = this.#reader;
    if (reader.take(ARTILLERY)) return { kind: 'artillery' };
    if (reader.take(SCATTER)) {
      if (reader.take(ARTILLERY)) return { kind: 'scatter', distance: 'artillery' };
      return { kind: 'scatter', distance: reader.sees(DISTANCE) ? this.#sum() : undefined };
    }
    const total = this.#sum();
    const question = reader.done ? undefined : this.#test(total);
    if (this.handfuls.length === 0) {
      if (!reader.done) reader.fail('Dice belong there, as in 2d6.');
      refuse(`There are no dice in ${quoted(reader.text)}. Write them with a d, as in 2d6 or d20.`);
    }
    return question ?? { kind: 'total', total };
  }

  #test(total: Expression): Question | undefined {
    const reader = this.#reader;
    readAdvantage(reader, this.handfuls);
    const versus = reader.take(VERSUS);
    const suffixed = versus ? reader.match(SUFFIXED) : undefined;
    if (suffixed) {
      const target: Expression = { kind: 'number', value: reader.limited(Number(suffixed[1])) };
      // A modifier after the target, as in `2d6 vs 7+ -1`, belongs to the dice.
      return { kind: 'test', total: this.#sum(total), comparison: suffixed[2] ? '>=' : '<=', target };
    }
    const comparison = reader.comparison();
    if (!comparison && !versus) return undefined;
    return { kind: 'test', total, comparison: comparison ?? '>=', target: this.#sum() };
  }

  #sum(first = this.#product()): Expression {
    let left = first;
    for (let sign = this.#reader.sign(); sign; sign = this.#reader.sign()) {
      left = { kind: 'sum', operator: sign > 0 ? '+' : '−', left, right: this.#product() };
    }
    return left;
  }

  #product(): Expression {
    let left = this.#signed();
    for (;;) {
      const times = this.#reader.take(TIMES);
      if (!times && !this.#reader.take(DIVIDE)) return left;
      left = { kind: 'sum', operator: times ? '×' : '÷', left, right: this.#signed() };
    }
  }

  #signed(): Expression {
    const sign = this.#reader.sign();
    const operand = this.#operand();
    const tag = readTag(this.#reader);
    const inner: Expression = tag === undefined ? operand : { kind: 'tagged', inner: operand, tag };
    return sign === -1 ? { kind: 'negative', inner } : inner;
  }

  #operand(): Expression {
    const reader = this.#reader;
    reader.skipSpace();
    if (reader.peek() === '(') return this.#brackets();
    const count = reader.digits();
    if (count !== undefined) reader.take(SPACED_D);
    const next = reader.text.charAt(reader.at);
    if (next !== 'd' && next !== 'D') {
      const value = count ?? reader.fail('A number or dice belong there, as in 2d6+1. Labels go after the roll.');
      return { kind: 'number', value: reader.limited(value) };
    }
    if (count !== undefined && count > LIMITS.dice) tooManyDice();
    reader.at++;
    const handful = readHandful(reader, count ?? 1);
    this.handfuls.push(handful);
    return handful;
  }

  #brackets(): Expression {
    if (++this.#depth > LIMITS.brackets) refuse(`Those brackets go too deep: the limit is ${LIMITS.brackets}.`);
    this.#reader.at++;
    const inner = this.#sum();
    if (!this.#reader.take(CLOSE)) this.#reader.fail('A closing bracket belongs there.');
    this.#depth--;
    return { kind: 'brackets', inner };
  }
}

function checkQuestion(question: Question): void {
  if ('total' in question) checkExpression(question.total);
  if (question.kind === 'test') checkExpression(question.target);
  if (question.kind === 'scatter' && typeof question.distance === 'object') {
    const { low } = checkExpression(question.distance);
    if (low < 0) refuse('That scatter distance could be below zero. Use dice such as scatter 2d6.');
  }
}

/** Reads and checks a whole request, so that nothing is left to refuse once a die has been thrown. */
export function parseRolls(typed: string): [Roll, ...Roll[]] {
  if (typed.length > LIMITS.characters) {
    refuse(
      `That is too long: the limit is ${grouped(LIMITS.characters)} characters, and ${LIMITS.brackets} nested brackets.`,
    );
  }
  const text = UNTIDY.test(typed) ? cleanText(typed).replace(/\s+/g, ' ') : typed;
  const rolls: Roll[] = [];
  let dice = 0;
  let times = 0;
  for (const untrimmed of text.includes(';') ? text.split(';') : [text]) {
    const part = untrimmed.trim();
    if (part === '') continue;
    const parser = new RollParser(part);
    const roll = parser.roll();
    checkQuestion(roll.question);
    for (const handful of parser.handfuls) dice += diceCounted(handful) * roll.times;
    times += roll.times;
    rolls.push(roll);
  }
  if (dice > LIMITS.dice) tooManyDice();
  if (times > LIMITS.rolls) refuse(`That is too many rolls: the limit is ${LIMITS.rolls} a request.`);
  if (rolls.length > LIMITS.parts) refuse(`That is too many different rolls: the limit is ${LIMITS.parts} a request.`);
  if (rolls.length === 0) refuse('Say what to roll, such as 2d6+1 or 10d6 4+.');
  return rolls as [Roll, ...Roll[]];
}
