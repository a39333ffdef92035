import type { Dice } from '../../toolkit.ts';
import { abilityTest, JU88_ROLES, LANCASTER_ROLES } from './crew.ts';

export const TYPES = {
  lancaster: { name: 'Lancaster', die: 6, stallingSpeed: 4, topSpeed: 11, ceiling: 11, roles: LANCASTER_ROLES },
  ju88: { name: 'JU88', die: 8, stallingSpeed: 5, topSpeed: 13, ceiling: 13, roles: JU88_ROLES },
} as const;
export type AircraftType = keyof typeof TYPES;

export const JU88_FUEL = 200;
export const LANDING_SPEED = 4;

export const CHANGES = {
  faster: { factor: 'speed', by: 1 },
  slower: { factor: 'speed', by: -1 },
  climb: { factor: 'height', by: 1 },
  descend: { factor: 'height', by: -1 },
} as const;
export type Change = keyof typeof CHANGES;
export const CHANGE_NAMES = Object.keys(CHANGES) as Change[];

export interface Attempt {
  type: AircraftType;
  change: Change;
  /** The speed or height now. */
  current: number;
  pilot: number;
}

/** Going up, the die plus the pilot's ability must beat the present value. Going down, the die less it must be under. */
export function attemptChange({ type, change, current, pilot }: Attempt, dice: Dice): boolean {
  const up = CHANGES[change].by > 0;
  const works = (face: number): boolean => (up ? face + pilot > current : face - pilot < current);
  const changed = dice.successes(1, TYPES[type].die, works, `Pilot’s D${TYPES[type].die}`) > 0;
  dice.means(up ? `plus ${pilot}, needs over ${current}` : `less ${pilot}, needs under ${current}`);
  return changed;
}

/** Touching down is the last descent, from height 1 to 0. */
export const touchDown = (pilot: number, dice: Dice): boolean =>
  attemptChange({ type: 'lancaster', change: 'descend', current: 1, pilot }, dice);

export type Dive = { result: 'recovered' } | { result: 'diving'; height: number } | { result: 'crashed' };

export function pullOut({ pilot, height, drop }: { pilot: number; height: number; drop: number }, dice: Dice): Dive {
  if (abilityTest(pilot, 'Pilot', dice)) return { result: 'recovered' };
  return height > drop ? { result: 'diving', height: height - drop } : { result: 'crashed' };
}

export const turnAllowance = (navigator: number): number => Math.max(1, navigator);

export const fuelBurnt = (speed: number, height: number): number => speed + height;

export type Deployment = { deployed: false } | { deployed: true; speed: number; height: number };

/** A club's own type may be slower or lower than the dice. */
export function deploy(
  dice: Dice,
  { topSpeed = 8, ceiling = 8 }: { topSpeed?: number; ceiling?: number } = {},
): Deployment {
  const d8 = dice.roll(8, 'D8');
  const deployed = d8 < dice.total(2, 6, '2D6');
  dice.means('the D8 must be lower');
  if (!deployed) return { deployed };
  const speed = Math.max(TYPES.ju88.stallingSpeed, dice.roll(8, 'Speed'));
  dice.means(`at least ${TYPES.ju88.stallingSpeed}`);
  return { deployed: true, speed: Math.min(speed, topSpeed), height: Math.min(dice.roll(8, 'Height'), ceiling) };
}

export const roundsToRefuel = (dice: Dice): number => dice.total(2, 6, 'Rounds to refuel');
