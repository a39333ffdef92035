import { type Dice, within } from '../../toolkit.ts';

export const BANDS = {
  slow: { upTo: 18, turns: 3 },
  medium: { upTo: 24, turns: 2 },
  fast: { upTo: 30, turns: 1 },
} as const;
export type Band = keyof typeof BANDS;

export const LEAST_SPEED = 12;
export const TOP_SPEED = BANDS.fast.upTo;
export const SHARPEST_TURN = 45;
export const RUDDER_NEEDS = 4;

/** The band comes from the distance flown, so that a crawling aircraft cannot claim a fast one's protection. */
export function bandOf(inches: number): Band {
  if (within(inches, BANDS.slow.upTo)) return 'slow';
  return within(inches, BANDS.medium.upTo) ? 'medium' : 'fast';
}

/** With a damaged rudder each turn is tried by itself. A failure uses the turn, and the aircraft carries straight on. */
export function tryTurns(turns: number, dice: Dice): boolean[] {
  return Array.from({ length: turns }, () => {
    const turned = dice.roll(6, 'Rudder') >= RUDDER_NEEDS;
    dice.means(turned ? 'turns' : 'carries straight on');
    return turned;
  });
}
