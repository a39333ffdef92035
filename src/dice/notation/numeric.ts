import { Refusal, refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import type { Random } from '../dice.ts';
import type { Chance } from '../odds.ts';
import { chancesIfExact } from './chances.ts';
import { describeExpression } from './describe.ts';
import { evaluate, type Fall } from './evaluate.ts';
import { diceLine } from './faces.ts';
import { parseRolls } from './parse.ts';
import { openingOf } from './words/opening.ts';

const LONGEST_ROLL = 60;

/** One roll that gives a number, such as the roll on a chart. */
export interface NumericRoll {
  /** How it was read, in words. */
  reading: string;
  /** Every result in rising order, with its exact chance. Refuses a roll too big to work out. */
  chances(): Chance<number>[];
  roll(random: Random): { total: number; line: string };
}

export function parseNumericRoll(text: string): NumericRoll {
  const [{ question, times, label }, ...others] = parseRolls(text);
  // This also tells a roll from a heading or a sentence, so no word or stop may be passed over.
  const opening = openingOf(text.trim());
  const alone = opening.start === 0 && opening.text === text.trim() && !/[.,:"”(]\s*$/.test(text);
  if (!alone || question.kind !== 'total' || times > 1 || label || others.length > 0) {
    refuse(`${quoted(text)} is not a single roll that gives a number. Use dice alone, such as d6, 2d6+1 or d66.`);
  }
  return {
    reading: describeExpression(question.total),
    chances() {
      const { values, chances } =
        chancesIfExact(question.total) ??
        refuse(`${quoted(text)} has too many results to list. Use fewer or smaller dice.`);
      return values.map((outcome, index) => ({ outcome, chance: chances[index] ?? 0 }));
    },
    roll(random) {
      const falls: Fall[] = [];
      return { total: evaluate(question.total, random, falls), line: diceLine(falls) };
    },
  };
}

export function isRoll(text: string): boolean {
  if (text.length > LONGEST_ROLL || !/d[\d%f]/i.test(text)) return false;
  try {
    parseNumericRoll(text);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
