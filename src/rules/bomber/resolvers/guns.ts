import type { Dice } from '../../toolkit.ts';
import { abilityTest, ROLE_NAMES, type Role } from './crew.ts';
import type { AircraftType } from './flying.ts';

/** The six neighbouring hexes, clockwise from the nose. */
export const BEARINGS = ['ahead', 'ahead-right', 'astern-right', 'astern', 'astern-left', 'ahead-left'] as const;
export type Bearing = (typeof BEARINGS)[number];

/** Where a neighbour is, seen from an aircraft. `above` is negative for one that is lower. */
export interface Aspect {
  bearing: Bearing;
  above: number;
}

export const GUN_NAMES = ['front', 'mid-upper', 'tail', 'cannon', 'upward-cannon', 'rear-mg'] as const;
export type GunName = (typeof GUN_NAMES)[number];

interface Gun {
  name: string;
  on: AircraftType;
  firer: Role;
  dice: number;
  cardsPerHit: number;
  arc: string;
  bears(aspect: Aspect): boolean;
}

export const GUNS: Record<GunName, Gun> = {
  front: {
    name: 'Front turret',
    on: 'lancaster',
    firer: 'bomb-aimer',
    dice: 1,
    cardsPerHit: 1,
    arc: 'the three hexes ahead, up to one level above or below',
    bears: ({ bearing, above }) => bearing.startsWith('ahead') && Math.abs(above) <= 1,
  },
  'mid-upper': {
    name: 'Mid-upper turret',
    on: 'lancaster',
    firer: 'mid-upper',
    dice: 1,
    cardsPerHit: 1,
    arc: 'all round, level or one above, but not dead astern and level',
    bears: ({ bearing, above }) => above === 1 || (above === 0 && bearing !== 'astern'),
  },
  tail: {
    name: 'Tail turret',
    on: 'lancaster',
    firer: 'tail',
    dice: 1,
    cardsPerHit: 2,
    arc: 'the three hexes astern, up to one level above or below',
    bears: ({ bearing, above }) => bearing.startsWith('astern') && Math.abs(above) <= 1,
  },
  cannon: {
    name: 'Forward cannon',
    on: 'ju88',
    firer: 'pilot',
    dice: 2,
    cardsPerHit: 2,
    arc: 'the hex dead ahead, at the same height',
    bears: ({ bearing, above }) => bearing === 'ahead' && above === 0,
  },
  'upward-cannon': {
    name: 'Upward cannon',
    on: 'ju88',
    firer: 'pilot',
    dice: 1,
    cardsPerHit: 2,
    arc: 'the hex dead ahead, one level above',
    bears: ({ bearing, above }) => bearing === 'ahead' && above === 1,
  },
  'rear-mg': {
    name: 'Rear machine gun',
    on: 'ju88',
    firer: 'navigator',
    dice: 1,
    cardsPerHit: 0.5,
    arc: 'the hex dead astern, one level above',
    bears: ({ bearing, above }) => bearing === 'astern' && above === 1,
  },
};

export const gunsThatBear = (type: AircraftType, aspect: Aspect): GunName[] =>
  GUN_NAMES.filter((gun) => GUNS[gun].on === type && GUNS[gun].bears(aspect));

export interface Burst {
  hits: number;
  cards: number;
}

/** Each die is taken from the firer's ability on its own, and what is left is hits. */
export function fire(gun: GunName, ability: number, dice: Dice): Burst {
  const faces = dice.pool(GUNS[gun].dice, 6, GUNS[gun].name);
  const hits = faces.reduce((sum, face) => sum + Math.max(0, ability - face), 0);
  dice.means(`ability ${ability} less ${faces.length > 1 ? 'each' : 'the'} die`);
  return { hits, cards: Math.floor(hits * GUNS[gun].cardsPerHit) };
}

export interface Lookout {
  role?: Role;
  ability: number;
}

export type Warning = 'unseen' | 'too-late' | 'may-dodge';

/** Every gunner who faces the fighter looks for it. If any sees it, the pilot has one chance to react. */
export function spotFighter(lookouts: readonly Lookout[], pilot: number, dice: Dice): Warning {
  const seen = lookouts.map(({ role, ability }) => abilityTest(ability, role ? ROLE_NAMES[role] : 'Gunner', dice));
  if (!seen.includes(true)) return 'unseen';
  return abilityTest(pilot, 'Pilot', dice) ? 'may-dodge' : 'too-late';
}
