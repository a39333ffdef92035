import type { Choice } from './report.ts';

/** Bad input or an illegal order. It is shown privately and changes nothing. Name the cause and the way out. */
export class Refusal extends Error {
  readonly choices: Choice[];

  constructor(message: string, choices: Choice[] = []) {
    super(message);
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
