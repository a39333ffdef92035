import { lengthText } from '../../toolkit.ts';

export const KINDS = [
  'thruster',
  'floater',
  'infantry',
  'jump-troops',
  'skimmer',
  'vehicle',
  'artillery',
  'titan',
] as const;
export type Kind = (typeof KINDS)[number];

export const ELEVATIONS = ['ground', 'low', 'high'] as const;
export type Elevation = (typeof ELEVATIONS)[number];

export const ORDERS = ['first-fire', 'advance', 'charge', 'fall-back'] as const;
export type UnitOrder = (typeof ORDERS)[number];

export const ORDER_NAMES: Record<UnitOrder, string> = {
  'first-fire': 'First Fire',
  advance: 'Advance',
  charge: 'Charge',
  'fall-back': 'Fall Back',
};

export const COVERS = ['none', 'soft', 'hard'] as const;
export type Cover = (typeof COVERS)[number];

/** The three Floaters that the Shokk Attack Gun treats apart. An airship also has a hit table of its own. */
export const HULLS = ['plain', 'airship', 'silver-tower', 'warp-palace'] as const;
export type Hull = (typeof HULLS)[number];

/** What sort of thing a unit is, and how high. */
export interface Body {
  kind: Kind;
  elevation: Elevation;
}

/** A rule's answer to “may it?”, with the reason when it may not. */
export type Verdict<Granted> = ({ allowed: true } & Granted) | { allowed: false; why: string };

export const forbid = (why: string): { allowed: false; why: string } => ({ allowed: false, why });

export const isFlyer = ({ kind }: Pick<Body, 'kind'>): boolean => kind === 'thruster' || kind === 'floater';
export const isTroops = ({ kind }: Pick<Body, 'kind'>): boolean => kind === 'infantry' || kind === 'jump-troops';
export const isAirborne = ({ elevation }: Pick<Body, 'elevation'>): boolean => elevation !== 'ground';
export const isFlyingThruster = (body: Body): boolean => body.kind === 'thruster' && isAirborne(body);
export const isLandedThruster = (body: Body): boolean => body.kind === 'thruster' && !isAirborne(body);

export const CENTIMETRES = { unit: 'cm' } as const;
export const cm = (distance: number): string => lengthText(CENTIMETRES, distance);
