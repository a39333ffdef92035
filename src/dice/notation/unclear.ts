import { Refusal } from '../../report/refusal.ts';

/** A stretch of a roll's text. */
export interface Span {
  from: number;
  to: number;
  /** Its numbers only show how one that the roll uses was reached. */
  working?: boolean;
}

/** A roll that could mean several things. Each is given as the text that would say it plainly. */
export class Unclear extends Refusal {
  /** The likeliest first. */
  readings: string[];
  /** With the doubtful words as a label. */
  labelled: string | undefined;

  constructor(message: string, readings: string[], labelled?: string) {
    super(message);
    this.readings = readings;
    this.labelled = labelled;
  }
}

/** Where a label that is marked as one begins. */
export const LABEL_MARK = /(?: ?#| ! | \/\/ )/;

/** What comes before any marked label. */
export function wordsOf(text: string): string {
  const mark = text.search(LABEL_MARK);
  return mark < 0 ? text : text.slice(0, mark);
}

export const rewritten = (text: string, { from, to }: Span, words: string): string =>
  `${text.slice(0, from)} ${words} ${text.slice(to)}`.replace(/ +/g, ' ').trim();

export function asLabel(text: string, span: Span): string {
  const rest = rewritten(text, span, '');
  const mark = LABEL_MARK.exec(rest);
  const label = `${text.slice(span.from, span.to).trim()} ${mark ? rest.slice(mark.index + mark[0].length).trim() : ''}`;
  return `${rest.slice(0, mark?.index)} # ${label.trim()}`;
}
