import { describeExpression } from '../describe.ts';
import type { Reader } from '../reader.ts';
import { pattern } from '../reader.ts';
import {
  bonusOf,
  type Comparison,
  type Expression,
  type Handful,
  joined,
  type Operator,
  type Stage,
} from '../syntax.ts';
import type { Span } from '../unclear.ts';
import { askAbout, withoutFiller } from './label.ts';
import { END, type Role } from './vocabulary.ts';

/** A target, and what its wording tells of how it is meant. */
export interface Step {
  stage: Stage;
  role?: Role;
  /** The role came after the target, as in `3+ to hit`. */
  namedAfter?: boolean;
  /** `symbol` is `>=4` or `t4`, `suffix` is `4+` straight after the dice, and `faces` is `5s` or `5-6`. */
  wording: 'symbol' | 'suffix' | 'faces' | 'versus' | 'on' | 'other';
  /** The symbol may well have been meant for each die, even if no die can pass. */
  counts?: boolean;
  comparison?: { sign: Comparison; target: Expression };
  /** The number, when nothing says whether to roll over it or under. */
  bare?: Span;
  /** The number is a model's own, such as its morale. */
  rated?: boolean;
  span: Span;
}

/** A modifier or a re-roll, which may come before the step that it is for. */
export interface Change {
  /** With no role, it is for the step that was last named when it was read. */
  role: Role | undefined;
  step: number;
  span: Span;
  apply(stage: Stage): void;
}

/** A run of modifiers in words, and what they come to. */
type Bonus = Span & { value: number };

/** What has been said of some dice so far. */
export class Draft {
  readonly reader: Reader;
  total: Expression;
  /** The last dice that were named, which are the ones that words change. */
  handful: Handful;
  readonly steps: Step[] = [];
  readonly changes: Change[] = [];
  /** What is added to the first throw: in symbols, and in words before and after the dice. */
  readonly bonuses: { inSymbols: number; before?: Bonus; after?: Bonus };
  /** Whether a target is for the total or for each die, where that was said outright. */
  scope: 'total' | 'each' | undefined;
  /** A target that is itself rolled or worked out. */
  opposed: { sign: Comparison; target: Expression } | undefined;
  damage: { each: Expression; afterSteps: number } | undefined;
  /** The dice give a number of attacks, as in `d6 shots`. */
  attacks: { span: Span; surely: boolean } | undefined;
  /** Whether a bare number is to be rolled over or under, where that was said apart from it. */
  way: { sign: '<=' | '>=' | '>'; span: Span } | undefined;
  /** How many hits make a success. */
  needed: number | undefined;
  /** How many hits make a kill. */
  hitsEach: number | undefined;
  countsFailures = false;
  /** Words that are plain for one test, and not for a pool: `with a re-roll`, `fail on a 1`. */
  onlyOfTest: Span | undefined;
  /** They were called dice, as a pool is, and not `2d6`. */
  loose = false;
  /** The words being read come before the dice. */
  leading = false;
  times: number | undefined;
  scatters = false;
  readonly unread: Span[] = [];
  /** Where the clause being read began, and where the last one ended. */
  from = 0;
  readTo: number;
  /** Reads symbols, and adds any dice in them to the request. */
  readonly symbols: { sum(): Expression; product(): Expression };

  constructor(reader: Reader, total: Expression, handful: Handful, symbols: Draft['symbols']) {
    this.reader = reader;
    this.total = total;
    this.handful = handful;
    this.symbols = symbols;
    this.readTo = reader.at;
    this.bonuses = { inSymbols: (bonusOf(total, handful) ?? 0) + handful.first.modifier };
  }

  get span(): Span {
    return { from: this.from, to: this.reader.at };
  }

  /** What stands between the last clause and this one. */
  get gap(): string {
    return this.reader.text.slice(this.readTo, this.from);
  }

  get followsName(): boolean {
    return withoutFiller(this.gap) !== '';
  }

  ask(meanings?: string[], span = this.span): never {
    return askAbout(this.reader.text, span, meanings);
  }

  change(role: Role | undefined, apply: Change['apply']): void {
    this.changes.push({ role, step: Math.max(this.steps.length - 1, 0), span: this.span, apply });
  }

  noteBonus(value: number): void {
    const side = this.leading ? 'before' : 'after';
    const { from, value: earlier } = this.bonuses[side] ?? { from: this.from, value: 0 };
    this.bonuses[side] = { from, to: this.reader.at, value: earlier + value };
  }

  /** Does a sum with all that came before it. */
  calculate(operator: Operator, right: Expression): void {
    const { total } = this;
    const binds = (operator === '×' || operator === '÷') && total.kind === 'sum';
    // In `d6/2 halved` the word may only explain the symbol.
    if (binds && total.operator === operator && describeExpression(total.right) === describeExpression(right))
      this.ask([]);
    this.total = joined(binds ? { kind: 'brackets', inner: total } : total, operator, right);
  }
}

/** The named groups that a clause's words matched. */
export type Found = Record<string, string | undefined>;

/** Words, and what they do. `read` returns false to decline them. */
export type Clause = readonly [words: RegExp, read: (found: Found, draft: Draft) => unknown];

export const clause = (words: string, read: Clause[1]): Clause => [pattern(`(?:${words})${END}`), read];
