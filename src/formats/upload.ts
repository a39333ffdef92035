import { Refusal, refuse } from '../report/refusal.ts';

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** What a file was understood to hold, and every liberty taken in reading it. */
export interface Reading<Content> {
  content: Content;
  notes: string[];
}

export const together = <Part>(readings: readonly Reading<Part[]>[]): Reading<Part[]> => ({
  content: readings.flatMap(({ content }) => content),
  notes: [...new Set(readings.flatMap(({ notes }) => notes))],
});

const utf8 = new TextDecoder('utf-8', { fatal: true });
// What chat adds round pasted text, and the line that tells Excel the separator. Blanking them keeps rows' numbers.
const WRAPPING = /^\ufeff?(?:```\w*|"?sep=."?)[ \t]*(?=\n)|(?<=\n)```\s{0,20}$/g;

export const tidyLines = (text: string): string => text.replace(/\r\n?/g, '\n').replace(WRAPPING, '');

const PILED_ACCENTS = /(?:[\p{M}\uff9e\uff9f][\p{Cc}\p{Cf}]*){40}/u;

/** Putting a run of accents in order takes time in the square of its length, and no language has so long a one. */
export function unpiled(text: string): string {
  return PILED_ACCENTS.test(text) ? refuse('The file has 40 accents piled on one letter. Retype that text.') : text;
}

export function decode(bytes: Uint8Array, wayOut: string): string {
  const text = attempt(() => utf8.decode(bytes), TypeError);
  // UTF-16 without its mark is valid UTF-8, with a zero in every other byte.
  if (typeof text !== 'string' || /\0.\0/s.test(text)) refuse(`This file is not UTF-8 text. ${wayOut}`);
  return tidyLines(text);
}

/** The result, or the error if it is of the expected kind. */
export function attempt<Result, Failure>(
  work: () => Result,
  kind: new (...given: never[]) => Failure,
): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof kind) return error;
    throw error;
  }
}

/** For a `catch`. */
export function ifRefused(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

export const passes = (work: () => unknown): boolean => !(attempt(work, Refusal) instanceof Refusal);

/** Says where a refusal arose, such as `Row 4`. */
export function at<Result>(place: string, work: () => Result): Result {
  const result = attempt(work, Refusal);
  return result instanceof Refusal
    ? refuse(place ? `${place}: ${result.marked}` : result.marked, result.choices)
    : result;
}
