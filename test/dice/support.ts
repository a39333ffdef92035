import { expect } from 'vitest';
import { rollNotation } from '../../src/dice/notation/roll.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { plainText } from '../../src/report/text.ts';

/** Rolls with exactly these faces: too few, too many or an impossible one fails the test. */
export function rolled(text, faces) {
  const left = [...faces];
  const report = rollNotation(text, (sides) => {
    expect(left[0]).toBeLessThanOrEqual(sides);
    return left.shift();
  });
  expect(left).toEqual([]);
  return report;
}

export function wordsOf({ headline, dice, reasons = [], sections = [], footnote }) {
  const lines = [headline, dice, ...reasons, ...sections.flatMap(({ title, lines }) => [title, ...lines]), footnote];
  return plainText(lines.filter(Boolean).join('\n'));
}

/** The message of a refusal that came before any die. */
export function refusalOf(text) {
  try {
    rollNotation(text, () => expect.unreachable('A die was thrown'));
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  return expect.unreachable('Nothing was refused');
}
