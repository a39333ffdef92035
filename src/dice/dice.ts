export type ArtilleryFace = 2 | 4 | 6 | 8 | 10 | 'misfire';

export interface ScatterFace {
  hit: boolean;
  /** Degrees clockwise, 0–359. A HIT has one too, along its small arrow. Odds never branch on it. */
  bearing(): number;
}

/**
 * All the chance that a resolver may use. The same resolver runs on real dice, typed dice and every way that dice can
 * fall. `purpose` labels the throw in the report, so an outcome need not carry faces.
 */
export interface Dice {
  roll(sides: number, purpose: string): number;
  /** The faces in rising order. Odds cost one leaf for each distinct hand: 462 for 6d6. */
  pool(count: number, sides: number, purpose: string): number[];
  total(count: number, sides: number, purpose: string): number;
  successes(count: number, sides: number, passes: (face: number) => boolean, purpose: string): number;
  scatter(): ScatterFace;
  artillery(): ArtilleryFace;
  /** Says what the last throw meant, beside its faces in the report. */
  means(meaning: string): void;
  /**
   * Runs a part of a rule. Odds work it out once for each `key` and merge equal results, so the key must hold
   * everything that varies between calls, and the result must be plain JSON that the caller leaves unchanged.
   */
  step<Result>(key: string, part: () => Result): Result;
}

/** Carries a state through `count` steps, such as hit after hit. Odds cost the sum of the steps, not their product. */
export function fold<State>(
  dice: Dice,
  key: string,
  count: number,
  start: State,
  next: (state: State, index: number) => State,
): State {
  if (count <= 0) return start;
  return dice.step(`${key}#${count}`, () => next(fold(dice, key, count - 1, start, next), count - 1));
}

/** Gives a face from 1 to `sides`. */
export type Random = (sides: number) => number;

export const ARTILLERY_FACES: readonly ArtilleryFace[] = [2, 4, 6, 8, 10, 'misfire'];
export const SCATTER_HIT_FACES = 2;
