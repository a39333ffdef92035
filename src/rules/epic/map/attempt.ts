import { Refusal } from '../../toolkit.ts';

/** What the work gives, or nothing where the rules refuse it. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
