import { chancesIfExact } from './chances.ts';
import { describeQuestion, tenths } from './describe.ts';
import { type Distribution, mean } from './distribution.ts';
import { type Roll, unitOf } from './syntax.ts';

/** A roll keeps its forecast unless the chances are longer than this, which bounds what recent rolls hold. */
const MOST_RESULTS_KEPT = 200;

export interface Pool {
  chances: Distribution;
  mean: number;
  /** The mean in words, such as `3.5 hits`. */
  expected: string;
}

/** What can be said of a roll before it is thrown. */
export interface Forecast {
  reading: string;
  /** For a pool whose exact chances are affordable. */
  pool: Pool | undefined;
}

/** `share` is the roll's part of its request's work. */
export function forecastOf(roll: Roll, share: number): Forecast {
  if (roll.forecast) return roll.forecast;
  const { question } = roll;
  const forecast: Forecast = { reading: describeQuestion(question), pool: undefined };
  const unit = question.kind === 'total' && unitOf(question.total);
  const chances = unit && chancesIfExact(question.total, share);
  if (chances) {
    const average = mean(chances);
    forecast.pool = { chances, mean: average, expected: `${tenths(average)} ${unit}` };
  }
  if (!chances || chances.values.length <= MOST_RESULTS_KEPT) roll.forecast = forecast;
  return forecast;
}
