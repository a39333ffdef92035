import type { Choice } from './report.ts';
import { plainText } from './text.ts';

/** Bad input or an illegal order. It is shown privately and changes nothing. Name the cause and the way out. */
export class Refusal extends Error {
  /** For a report. `message` is the same without its marks. */
  readonly marked: string;
  readonly choices: Choice[];

  constructor(marked: string, choices: Choice[] = []) {
    super(plainText(marked));
    this.marked = marked;
    this.name = 'Refusal';
    this.choices = choices;
  }
}

export function refuse(message: string, choices?: Choice[]): never {
  throw new Refusal(message, choices);
}

/** What `work` gives, or nothing if it refuses. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
