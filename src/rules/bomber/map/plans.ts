import type { Change } from '../resolvers/flying.ts';

export const BOMB_ORDERS = ['ask', 'drop', 'hold'] as const;
export const DODGE_WAYS = ['left', 'right', 'ahead'] as const;
export const DODGE_LEVELS = ['climb', 'dive', 'level'] as const;
export const ALARMS = ['fighter', 'damage', 'bomb-run'] as const;
export type DodgeWay = (typeof DODGE_WAYS)[number];
export type DodgeLevel = (typeof DODGE_LEVELS)[number];
export type Alarm = (typeof ALARMS)[number];

/** `target`, `home`, `hunt` (the nearest rival), an aircraft's id or a hex's name. */
export type Destination = string;

/** One move, decided before the dice say how fast it will be. */
export type FlightPlan = {
  to?: Destination;
  /** As typed, such as `3 L 4`. */
  path?: string;
  /** Left to the pilot unless given. */
  change?: Change | 'none';
  bombs?: (typeof BOMB_ORDERS)[number];
  aim?: string;
  'hold-fire'?: boolean;
};

export interface Cruise {
  speed?: number;
  height?: number;
}

export interface Autopilot extends Cruise {
  to: Destination;
  wake: Alarm[];
}

/** What the player knew when the last order was given, so that only news wakes them. */
export interface Known {
  cards: number;
  fighters: string[];
}

export interface StandingOrders {
  autopilot?: Autopilot;
  /** The next move, given out of turn. */
  queued?: FlightPlan;
  dodge?: DodgeWay | 'best' | 'ask' | 'never';
  dodgeLevel?: DodgeLevel | 'best';
  dodgeOnPhotoRun?: boolean;
  holdFire?: boolean;
  grounded?: boolean;
}
