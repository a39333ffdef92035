import { Refusal, refuse } from '../../report/refusal.ts';
import { cleanText, quoted } from '../../report/text.ts';
import { checkExpression, diceCounted } from './checks.ts';
import { readClauses } from './clauses.ts';
import { Draft } from './draft.ts';
import { readHandful } from './handful.ts';
import { labelOf, limited, readTag } from './label.ts';
import { cutOf, openingOf } from './opening.ts';
import { DASHES, DIE, grouped, OPERAND, pattern, Reader } from './reader.ts';
import { settle } from './settle.ts';
import { type Expression, type Handful, joined, LIMITS, numbered, pointless, unitOf, type Question, type Roll, type Rolls } from './syntax.ts';
import { LABEL_MARK, type Span, Unclear } from './unclear.ts';

const UNTIDY = /[^ -~]| {2}/;
const FULL_WIDTH = /[０-９＋－＊／＜＝＞Ｄｄ]/g;
const REPEATS = pattern(`\\d+ (?=\\d+ ?${DIE}|\\(|scatter|artillery)`);
const SPACED_D = pattern(` (?=${DIE})`);
const TIMES = pattern(` ?(?:[*×]|x(?= ?${OPERAND}))`);
/** Not the stroke between the steps of `3+/4+`. */
const DIVIDE = pattern(` ?[/÷](?! ?\\d+\\+(?! ?${OPERAND}))`);
const CLOSE = / ?\)/y;
const ARTILLERY = / ?artillery(?: die| dice)?\b/iy;
const SCATTER = / ?scatter(?: die| dice)?\b/iy;
const DISTANCE = pattern(`[,:]? (?:(?:and|with|plus|\\+) )?(?=${OPERAND})`);
/** A sign that belongs to the words after it, as in `2d6 - morale` and `10d6 +1 to wound`. */
const WORDED_SIGN = pattern(` ?[+${DASHES}] ?(?:(?!${DIE})[a-z]|\\d+ (?:to (?:wound|save)|(?:to |on |per )?each|per))`);
const MODIFIER = pattern(` ?[+${DASHES}] ?\\d+(?!\\d| ?${DIE})`);
const MARK = new RegExp(LABEL_MARK, 'y');
const DICE_NEXT = pattern(`,? (?:and )?\\d* ?${DIE}\\S*(?!\\S| (?:damage|dmg|each))`);
const STUCK_ON = /(?!(?:s|cm|in|vs?|rr|adv|dis|min|max)(?![a-z]))[a-z]|[.,]\d+(?![\d+])/iy;
const SUM_BEFORE = new RegExp(`[+${DASHES}] ?$`);
const PLUS = / ?\+/y;

const tooManyDice = (): never =>
  refuse(`That is too many dice: the limit is ${grouped(LIMITS.dice)} dice a request. Split it into smaller rolls.`);

class RollParser {
  readonly #reader: Reader;
  /** Where the dice start, after any words. */
  readonly #start: number;
  #last: Handful | undefined;
  /** The last dice inside brackets that have closed. */
  #closed: Handful | undefined;
  #depth = 0;
  #times = 1;
  readonly #subject = { severalDice: false, pool: false };
  #unread: Span[] = [];
  /** Whether all the words are one stretch after the roll, and so a label just as it was typed. */
  #verbatim = true;

  constructor(typed: string) {
    const { text, start } = openingOf(typed);
    this.#reader = new Reader(text);
    this.#reader.at = this.#start = start;
  }

  roll(): Roll {
    const reader = this.#reader;
    if (reader.sees(REPEATS)) this.#times = reader.number();
    const question = this.#question();
    if (this.#times === 0) refuse('Roll at least once: 6 4d6 rolls 4d6 six times.');
    return { times: this.#times, question, label: this.#label() };
  }

  #label(): string {
    const reader = this.#reader;
    if (reader.done && this.#unread.length === 0) return '';
    const mark = LABEL_MARK.exec(reader.text.slice(reader.at));
    const end = reader.at + (mark?.index ?? reader.text.length);
    if (!reader.done && end > reader.at) this.#unread.push({ from: reader.at, to: end });
    const marked = mark ? reader.text.slice(end + mark[0].length) : '';
    return limited(`${labelOf(reader.text, this.#unread, this.#verbatim, this.#subject)} ${marked.trim()}`.trim());
  }

  #question(): Question {
    const reader = this.#reader;
    if (reader.take(ARTILLERY)) return { kind: 'artillery' };
    if (!reader.take(SCATTER)) return this.#phrase(false);
    if (reader.take(ARTILLERY)) return { kind: 'scatter', distance: 'artillery' };
    return reader.take(DISTANCE) ? this.#phrase(true) : { kind: 'scatter', distance: undefined };
  }

  /** Symbols, and the words that go with them. */
  #phrase(scatters: boolean): Question {
    const reader = this.#reader;
    const from = reader.at;
    const total = this.#sum();
    const handful = this.#last;
    if (!handful) {
      if (this.#depth > 0) return { kind: 'total', total };
      if (!reader.done) reader.fail('Dice belong there, as in 2d6.');
      refuse(`There are no dice in ${quoted(reader.text)}. Write them with a d, as in 2d6 or d20.`);
    }
    const { hit } = handful.first;
    const leads = this.#depth === 0 && from > 0 && from === this.#start;
    const over = reader.done || reader.sees(this.#depth > 0 ? CLOSE : MARK);
    if (over && !leads && !scatters && !(hit && pointless(handful.die, hit))) return { kind: 'total', total };

    const draft = this.#readWords(total, handful, from, leads);
    const question = settle(draft);
    this.#unread.push(...draft.unread);
    this.#subject.severalDice ||= handful.count > 1 || total !== handful && diceCounted(total) > 1 || this.#times > 1 || draft.times !== undefined;
    this.#subject.pool ||= question.kind === 'total' && draft.steps.length > 0;
    this.#times *= draft.times ?? 1;
    if (question.kind === 'total' && draft.steps.length > 0 && reader.take(PLUS)) {
      return { kind: 'total', total: joined(question.total, '+', this.#totalOf(this.#phrase(false))) };
    }
    if (!scatters && !draft.scatters) return question;
    const distance = this.#totalOf(question);
    return { kind: 'scatter', distance: checkExpression(distance).low < 0 ? joined(distance, 'at least', numbered(0)) : distance };
  }

  #readWords(total: Expression, handful: Handful, from: number, leads: boolean): Draft {
    const reader = this.#reader;
    if (!handful.first.hit && reader.sees(DICE_NEXT)) reader.fail('Put + between dice to add them, or ; to roll them separately.');
    if (reader.sees(STUCK_ON)) {
      const fraction = /[.,]/.test(reader.peek());
      reader.fail(fraction ? 'Use whole numbers. For one and a half times, write *3/2.' : 'Check the notation with /help, or leave a space before a label.');
    }
    const draft = new Draft(reader, total, handful, { sum: () => this.#sum(), product: () => this.#product() });
    const end = reader.at;
    // A pool in brackets is finished with, and is only a number to the words outside.
    if (handful.first.hit && this.#closed !== handful) {
      const wording = /[<>=≤≥t]/i.test(reader.text.slice(from, end)) ? 'symbol' : 'suffix';
      draft.steps.push({ stage: handful.first, wording, span: { from: end, to: end } });
    }
    if (leads) {
      reader.at = 0;
      draft.leading = true;
      readClauses(draft, from, false);
      draft.leading = false;
      if (reader.at > from) draft.ask([], { from: 0, to: from });
      reader.at = end;
    }
    readClauses(draft, reader.text.length, this.#depth > 0);
    if (leads || draft.unread.length > 1 || draft.unread[0]?.to !== reader.at) this.#verbatim = false;
    return draft;
  }

  #totalOf(question: Question): Expression {
    return question.kind === 'total' ? question.total : this.#reader.fail('A test cannot be part of a sum or a distance.');
  }

  #sign(): 1 | -1 | undefined {
    const reader = this.#reader;
    if (reader.done || reader.sees(WORDED_SIGN)) return undefined;
    return this.#last?.first.hit && this.#last !== this.#closed && reader.sees(MODIFIER) ? undefined : reader.sign();
  }

  #sum(): Expression {
    let left = this.#product();
    for (let sign = this.#sign(); sign; sign = this.#sign()) left = joined(left, sign > 0 ? '+' : '−', this.#product());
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
    const from = reader.at;
    const count = reader.digits();
    if (count !== undefined) reader.take(SPACED_D);
    const next = reader.text.charAt(reader.at);
    if (next !== 'd' && next !== 'D') {
      const value = count ?? reader.fail('A number or dice belong there, as in 2d6+1. Labels go after the roll.');
      return { kind: 'number', value: reader.limited(value) };
    }
    if (count !== undefined && count > LIMITS.dice) tooManyDice();
    reader.at++;
    // In `3+2d6 8+` the target is for the whole sum, and in `2d6 4+ + 2d8 7+` for the second pool.
    const alone = this.#last?.first.hit !== undefined || !SUM_BEFORE.test(reader.text.slice(this.#start, from));
    this.#last = readHandful(reader, count ?? 1, alone);
    return this.#last;
  }

  #brackets(): Expression {
    if (++this.#depth > LIMITS.brackets) refuse(`Those brackets go too deep: the limit is ${LIMITS.brackets}.`);
    this.#reader.at++;
    const before = this.#last;
    this.#last = undefined;
    const inner = this.#totalOf(this.#phrase(false));
    this.#closed = this.#last ??= before;
    if (!this.#reader.take(CLOSE)) this.#reader.fail('A closing bracket belongs there.');
    this.#depth--;
    return { kind: 'brackets', inner };
  }
}

/** Checks a question, and gives the dice that it counts for. */
function checkQuestion(question: Question): number {
  const check = (expression: Expression): number => checkExpression(expression) && diceCounted(expression);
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
  cleanText(typed).replace(/\s+/g, ' ').replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));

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
