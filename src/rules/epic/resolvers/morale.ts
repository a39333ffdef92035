import type { Dice } from '../../toolkit.ts';
import type { Options } from '../options.ts';

export type MoraleResult = 'holds' | 'falls back' | 'rallies' | 'routs';

export const isBroken = ({ models, size }: { models: number; size: number }, options: Options): boolean =>
  (size - models) * 100 >= size * options['break-percent'];

/** A first failure gives Fall Back orders; a unit that is already falling back rallies or routs. */
export function testMorale(morale: number, fallingBack: boolean, dice: Dice): MoraleResult {
  const passes = dice.successes(1, 6, (face) => face >= morale, `Morale ${morale}+`) > 0;
  if (fallingBack) return passes ? 'rallies' : 'routs';
  return passes ? 'holds' : 'falls back';
}
