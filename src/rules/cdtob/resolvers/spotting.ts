import type { Dice } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { Quality } from './hit-results.ts';

/** `still` also stands for moving under concealment, and `exposed` for moving or firing in the open. */
export const POSTURES = ['concealed', 'still', 'firing', 'exposed'] as const;
type Posture = (typeof POSTURES)[number];

export const SPOTTER_EXTRA_RANGE = 10;

export function spottingDistance(vehicle: boolean, posture: Posture, rules: Options): number {
  return rules[`spot-${vehicle ? 'vehicle' : 'personnel'}-${posture}`];
}

/** How far from a spotter aircraft a target can be, by the tape. It counts as recce, so nothing is halved. */
export function spotterReach(vehicle: boolean, posture: Posture, rules: Options): number {
  return spottingDistance(vehicle, posture, rules) - SPOTTER_EXTRA_RANGE;
}

export const BATTERIES = ['organic', 'supporting', 'dedicated'] as const;
type Battery = (typeof BATTERIES)[number];

export interface Request {
  battery: Battery;
  caller: Quality;
  suppressed: boolean;
  rules: Options;
}

const CALLER_SKILL: Record<Quality, number> = {
  green: -1,
  trained: -1,
  regular: 0,
  experienced: 0,
  veteran: 1,
  elite: 1,
};

export function answersOn({ battery, caller, suppressed, rules }: Request): number {
  const skill = CALLER_SKILL[caller] * rules['caller-skill'];
  return rules[`${battery}-answers`] + skill - (suppressed ? rules['caller-suppressed'] : 0);
}

export function callFire(request: Request, dice: Dice): boolean {
  return dice.roll(10, 'Fire request') <= answersOn(request);
}
