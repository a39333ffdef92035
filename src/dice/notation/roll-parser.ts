import { refuse } from '../../report/refusal.ts';
import { quoted, slash } from '../../report/text.ts';
import { checkExpression, diceCounted } from './checks.ts';
import { readHandful } from './handful.ts';
import { DASHES, DIE, grouped, OPERAND, pattern, Reader } from './reader.ts';
import {
  type Expression,
  type Handful,
  joined,
  LIMITS,
  numbered,
  pointless,
  type Question,
  type Roll,
} from './syntax.ts';
import { LABEL_MARK, type Span, wordsOf } from './unclear.ts';
import { readClauses } from './words/clauses.ts';
import { Draft } from './words/draft.ts';
import { labelOf, limited, readTag } from './words/label.ts';
import { openingOf } from './words/opening.ts';
import { settle } from './words/settle.ts';
import { endOfWorking } from './words/working.ts';

const REPEATS = pattern(`\\d+ (?=\\d+ ?${DIE}|\\(|scatter|artillery)`);
const SPACED_D = pattern(` (?=${DIE})`);
const TIMES = pattern(` ?(?:[*×]|x(?= ?${OPERAND}))`);
/** Not the stroke between the steps of `3+/4+`. */
const DIVIDE = pattern(` ?[/÷](?! (?!${DIE})[a-z]| ?\\d+\\+(?! ?${OPERAND}))`);
const CLOSE = / ?\)/y;
const ARTILLERY = /,? ?(?:(?:and|with|[+&]) (?:the |an? )?)?artillery(?: die| dice)?\b/iy;
const SCATTER = /,? ?(?:(?:and|with|[+&]) (?:the |an? )?)?scatter(?: die| dice)?\b/iy;
const DISTANCE = pattern(`[,:]? (?:(?:and|with|plus|\\+) )?(?=${OPERAND})`);
/** A sign that belongs to the words after it, as in `2d6 - morale` and `10d6 +1 to wound`. */
const WORDED_SIGN = pattern(
  ` ?[+${DASHES}] ?(?:(?!${DIE})[a-z]|\\d+ (?:(?:\\w+ )?(?:die|dice)\\b(?<!(?:each|per|the|to|on) \\w+)|to[ -](?:wound|save)|(?:to |on |per )?each|per))`,
);
const MODIFIER = pattern(` ?[+${DASHES}] ?\\d+(?!\\d| ?${DIE})`);
const MARK = new RegExp(LABEL_MARK, 'y');
const DICE_NEXT = pattern(`,? (?:and )?\\d* ?${DIE}\\S*(?!\\S| (?:damage|dmg|each))`);
const STUCK_ON = /(?!(?:s|cm|in|vs?|rr|adv|dis|min|max)(?![a-z]))[a-z]|[.,]\d+(?![\d+])/iy;
const SUM_BEFORE = new RegExp(`[+${DASHES}] ?$`);
/** Other dice bots count with these, and some take `<` and `>` to include the number. */
const COUNTS = /t|cs|(?<!=)[<>] ?[67](?!\d)/i;
/** The commonest test, which needs none of the clauses. */
const PLAIN_TEST = / vs (\d{1,9})([+-])$/y;
const PLUS = / ?\+/y;

export const tooManyDice = (): never =>
  refuse(`That is too many dice: the limit is ${grouped(LIMITS.dice)} dice a request. Split it into smaller rolls.`);

/** Reads one roll: its symbols here, and its words through the clauses. */
export class RollParser {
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
    return { times: this.#times, question, label: this.#label(), forecast: undefined };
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
    if (reader.take(ARTILLERY))
      return reader.take(SCATTER) ? { kind: 'scatter', distance: 'artillery' } : { kind: 'artillery' };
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

    const versus = leads || scatters || hit || handful.count > 2 ? undefined : reader.match(PLAIN_TEST);
    if (versus)
      return {
        kind: 'test',
        total,
        comparison: versus[2] === '+' ? '>=' : '<=',
        target: numbered(Number(versus[1])),
        retried: false,
      };

    const draft = this.#readWords(total, handful, from, leads);
    const question = settle(draft);
    this.#unread.push(...draft.unread);
    this.#subject.severalDice ||=
      handful.count > 1 ||
      (total !== handful && diceCounted(total) > 1) ||
      this.#times > 1 ||
      draft.times !== undefined;
    this.#subject.pool ||= question.kind === 'total' && draft.steps.length > 0;
    this.#times *= draft.times ?? 1;
    if (question.kind === 'total' && draft.steps.length > 0 && reader.take(PLUS)) {
      return { kind: 'total', total: joined(question.total, '+', this.#totalOf(this.#phrase(false))) };
    }
    if (!scatters && !draft.scatters) return question;
    const distance = this.#totalOf(question);
    return {
      kind: 'scatter',
      distance: checkExpression(distance).low < 0 ? joined(distance, 'at least', numbered(0)) : distance,
    };
  }

  #readWords(total: Expression, handful: Handful, from: number, leads: boolean): Draft {
    const reader = this.#reader;
    if (!handful.first.hit && reader.sees(DICE_NEXT))
      reader.fail('Put + between dice to add them, or ; to roll them separately.');
    if (reader.sees(STUCK_ON)) {
      const fraction = /[.,]/.test(reader.peek());
      reader.fail(
        fraction
          ? 'Use whole numbers. For one and a half times, write *3/2.'
          : `Check the notation with ${slash('/help')}, or leave a space before a label.`,
      );
    }
    const draft = new Draft(reader, total, handful, { sum: () => this.#sum(), product: () => this.#product() });
    const end = reader.at;
    // A pool in brackets is finished with, and is only a number to the words outside.
    if (handful.first.hit && this.#closed !== handful) {
      const symbols = reader.text.slice(from, end);
      const wording = /[<>=≤≥t]/i.test(symbols) ? 'symbol' : 'suffix';
      draft.steps.push({ stage: handful.first, wording, counts: COUNTS.test(symbols), span: { from: end, to: end } });
    }
    if (leads) {
      reader.at = draft.readTo = endOfWorking(wordsOf(reader.text), from);
      if (reader.at > 0) draft.unread.push({ from: 0, to: reader.at, working: true });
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
    return question.kind === 'total'
      ? question.total
      : this.#reader.fail('A test cannot be part of a sum or a distance.');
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
    const alone =
      from === this.#start ||
      this.#last?.first.hit !== undefined ||
      !SUM_BEFORE.test(reader.text.slice(this.#start, from));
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
