import type { Dice } from '../../toolkit.ts';

export interface Volley {
  men: number;
  veteran: boolean;
  cover: boolean;
}

/** A die hits on 5 or more. Cover makes that one harder, and a veteran finds it one easier. */
export const needs = ({ veteran, cover }: Volley): number => 5 + Number(cover) - Number(veteran);

/** Each man rolls a die. */
export const hitsOf = (volley: Volley, dice: Dice): number =>
  dice.successes(volley.men, 6, (face) => face >= needs(volley), 'To hit');
