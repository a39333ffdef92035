import type { Dice } from '../../toolkit.ts';

export const ALTERNATIVE_REACH = 24;

/** The highest d10 that keeps the chosen point. A controller and smoke together are no better than either. */
export const keepsPointOn = (guided: boolean): number => (guided ? 9 : 8);

export function redirect(guided: boolean, dice: Dice): 'primary' | 'alternative' {
  return dice.roll(10, 'Redirection') <= keepsPointOn(guided) ? 'primary' : 'alternative';
}
