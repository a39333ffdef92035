import { refuse } from '../../report/refusal.ts';
import { clip, quoted } from '../../report/text.ts';
import { type Comparison, LIMITS } from './syntax.ts';

/** For character classes: the hyphen, and all that phones and word processors turn it into. */
export const DASHES = '\\-−‐‑‒–—';
/** What follows the count of some dice. */
export const DIE = 'd(?:[\\d%[]|(?:av|f)(?![a-z]))';
/** The start of a number, dice or brackets. */
export const OPERAND = `(?:[\\d(]|${DIE})`;

export const pattern = (source: string): RegExp => new RegExp(source, 'iy');

const COMPARISON = / ?(?:[<>]=?|=[<>=]?|[≤≥])/y;
const SPELLINGS = new Map<string, Comparison>([
  ['≤', '<='],
  ['=<', '<='],
  ['≥', '>='],
  ['=>', '>='],
  ['==', '='],
]);
const SIGN = pattern(` ?[+${DASHES}]`);

export const grouped = (value: number): string => value.toLocaleString('en-GB');

/** A place in one roll's text, in which spaces come singly. */
export class Reader {
  readonly text: string;
  at = 0;

  constructor(text: string) {
    this.text = text;
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** The next character after any space. */
  peek(): string {
    const next = this.text.charAt(this.at);
    return next === ' ' ? this.text.charAt(this.at + 1) : next;
  }

  skipSpace(): void {
    if (this.text.charAt(this.at) === ' ') this.at++;
  }

  sees(sticky: RegExp): boolean {
    sticky.lastIndex = this.at;
    return sticky.test(this.text);
  }

  take(sticky: RegExp): boolean {
    if (this.done || !this.sees(sticky)) return false;
    this.at = sticky.lastIndex;
    return true;
  }

  match(sticky: RegExp): RegExpExecArray | undefined {
    sticky.lastIndex = this.at;
    const found = sticky.exec(this.text);
    if (found) this.at = sticky.lastIndex;
    return found ?? undefined;
  }

  /** Digits right here, if there are any. */
  digits(): number | undefined {
    const start = this.at;
    let value = 0;
    for (; !this.done; this.at++) {
      const digit = this.text.charCodeAt(this.at) - 48;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    return this.at === start ? undefined : value;
  }

  limited(value: number): number {
    return value <= LIMITS.number ? value : refuse(`That number is too big: the limit is ${grouped(LIMITS.number)}.`);
  }

  number(): number {
    this.skipSpace();
    return this.limited(this.digits() ?? this.fail('A number belongs there.'));
  }

  sign(): 1 | -1 | undefined {
    if (!this.take(SIGN)) return undefined;
    return this.text.charAt(this.at - 1) === '+' ? 1 : -1;
  }

  signedNumber(): number {
    return (this.sign() ?? 1) * this.number() + 0;
  }

  comparison(): Comparison | undefined {
    const start = this.at;
    if (!this.take(COMPARISON)) return undefined;
    const typed = this.text.slice(start, this.at).trim();
    return SPELLINGS.get(typed) ?? (typed as Comparison);
  }

  fail(advice: string): never {
    const read = this.text.slice(0, this.at).toWellFormed();
    const before = read.length > 40 ? `…${[...read].slice(-39).join('')}` : read;
    const rest = this.text.slice(this.at);
    const where = rest ? `at ${quoted(rest.trim())}` : 'at its end';
    return refuse(`I cannot read that roll ${where}: ${before}▸${clip(rest, 20)}\n${advice}`);
  }
}
