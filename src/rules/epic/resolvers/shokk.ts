import type { Dice } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { closeCombat } from './close-combat.ts';
import { airshipLocation, type Drift } from './shooting.ts';
import { type Body, type Hull, isAirborne } from './terms.ts';

export interface ShokkTarget extends Body {
  hull: Hull;
  /** Without it, a close combat is left for the players to roll. */
  caf: number | undefined;
}

export type ShokkResult =
  | { result: 'miss' | 'warped' | 'gas bag' | 'engine' | 'destroyed' | 'combat' | 'overrun' | 'repelled' }
  | ({ result: 'strays' } & Drift);

export function whyNoShokk(target: Body, options: Options): string | undefined {
  if (target.kind !== 'thruster' || (!isAirborne(target) && options['shokk-landed-thrusters'])) return undefined;
  return 'Thrusters are too fast for a Shokk Attack Gun. Pick a Floater or a ground unit.';
}

/** The attack fights one model, with no CAF of its own. */
export function overruns(caf: number, options: Options, dice: Dice): boolean {
  const model = { models: 1, charging: false };
  return (
    closeCombat({ attacker: { ...model, caf: 0 }, defender: { ...model, caf }, earlier: 0 }, options, dice).defender > 0
  );
}

/** Section 7. Dice: scatter, 2d6, then the airship table and the close combat where they arise. */
export function fireShokk(target: ShokkTarget, options: Options, dice: Dice): ShokkResult {
  const scatter = dice.scatter();
  const [first = 0, second = 0] = dice.pool(2, 6, 'Shokk dice');
  const double = first === second;
  if (double) dice.means('a double');

  if (!scatter.hit) {
    if (isAirborne(target) || target.hull !== 'plain') return { result: 'miss' };
    return { result: 'strays', bearing: scatter.bearing(), distance: first + second };
  }
  if (target.hull === 'airship') {
    const location = airshipLocation(options, dice);
    if (location !== 'gondola') return { result: location };
  }
  if (double) return { result: 'destroyed' };
  if (target.hull === 'silver-tower' || target.hull === 'warp-palace') return { result: 'warped' };
  if (target.caf === undefined) return { result: 'combat' };
  return { result: overruns(target.caf, options, dice) ? 'overrun' : 'repelled' };
}

export const floater = { kind: 'floater', elevation: 'high' } as const;
