import { LARGEST_TRACK, parseNumericRoll, type Random } from '../../toolkit.ts';

export type Sign = '+' | '-' | '=';

/** A number, or dice such as `2d6+1`. */
export type Amount = number | string;

/** A track's new value. The sign goes with the whole roll, so `-d6-2` takes away two less than a die, and never adds. */
export function changed(value: number, sign: Sign, amount: Amount, random: Random): { value: number; dice?: string } {
  const rolled = typeof amount === 'string' ? parseNumericRoll(amount).roll(random) : undefined;
  const total = rolled ? Math.max(0, rolled.total) : Number(amount);
  const exact = sign === '=' ? total : sign === '+' ? value + total : value - total;
  // Tenths must add up to a limit exactly.
  const rounded = Number(exact.toFixed(6));
  return { value: Math.max(-LARGEST_TRACK, Math.min(LARGEST_TRACK, rounded)) + 0, dice: rolled?.line };
}
