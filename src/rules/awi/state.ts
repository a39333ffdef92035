import type { Point, Pose, SeatId, Unit } from '../toolkit.ts';
import type { System } from './resolvers/bolt-ons.ts';
import type { Arm } from './resolvers/combat.ts';

/** What a unit has left of its activation. */
export interface Allowance {
  actions: number;
  /** The leader's action: after a retirement it can only help the unit to recover. */
  leader: 'any' | 'recover' | null;
  freeShot: boolean;
  /** On the players' own table, unknown until a rule needs it, and again after a move. */
  enemyClose?: boolean;
}

/** What is forgotten when a side's turn ends. */
interface ThisTurn {
  activated: boolean;
  allowance: Allowance | null;
  rallied: boolean;
  charged: boolean;
  /** It has been told to retire, and the players have yet to say how that went. */
  retiring: boolean;
  /** It retires only if an enemy is close, which the players have yet to say. */
  mayHold?: boolean;
  /** Shots that are paid for but not yet rolled. */
  volleys: number;
  /** No enemy was close as it spent its last action. That outlasts its allowance, for a shot still to be rolled. */
  enemyFar?: boolean;
  firedDefensively: boolean;
}

export const FRESH_TURN: ThisTurn = {
  activated: false,
  allowance: null,
  rallied: false,
  charged: false,
  retiring: false,
  mayHold: undefined,
  volleys: 0,
  enemyFar: undefined,
  firedDefensively: false,
};

export interface Troops extends Unit, ThisTurn {
  kind: 'unit';
  arm: Arm;
  quality: number;
  figures?: number;
  brigade?: string;
  disruption: number;
  disordered: boolean;
  lost: boolean;
  /** The melee that its charge will bring when its side's turn ends. */
  contact?: {
    target: string;
    flank: boolean;
    /** On the players' own table, the target has yet to fire at the charge or hold its fire. */
    unanswered?: boolean;
  };
  /** The rest are for the bot's table. */
  at?: Pose;
  /** Where it has been since its side's turn last began. */
  track?: Point[];
}

export interface Leader extends Unit {
  kind: 'leader';
  /** The id of the unit that he is attached to. */
  with: string | null;
  /** He has been with a unit that rolled this turn or, on the bot's table, has ridden to one. */
  used: boolean;
  /** Where he stands on the bot's table while he is unattached. */
  at?: Pose;
}

/** What rolls as one in another game: a BKC command, a PBI platoon or a DBA group. */
export interface Command extends Unit {
  kind: 'command';
  system: System;
  quality: number;
  /** Units, bases or elements, the lost included. */
  size: number;
  losses: number;
  activated: boolean;
}

export type Piece = Troops | Leader | Command;

export const RANKS = ['reform', 'rally', 'advance', 'fire', 'charge', 'withdraw', 'hold', 'auto'] as const;
export type Rank = (typeof RANKS)[number];

/** Orders to be carried out as far as a roll allows. */
export interface Ranked {
  ranks: Rank[];
  /** Where `advance` leads. */
  to?: Point;
  /** The id of the enemy to advance on, fire at and charge. */
  target?: string;
}

/** A unit's standing orders, which are its side's secret. */
export interface StandingRanks extends Ranked {
  /** The player wants to be asked once an enemy is close to the unit. */
  wake: boolean;
  /** An enemy was already close when the orders were given, so the player is not asked in this one turn. */
  despiteTurn?: number;
}

/** `begin` finds out which side goes first, where no scenario says so. */
export type Step = ({ kind: 'begin'; seat?: undefined } | { kind: 'activate' | 'melee' | 'close'; seat: SeatId }) & {
  /** An order to the whole side that has yet to reach every unit. Without `orders`, each goes by its own. */
  underWay?: { orders?: Ranked };
};

export const sideTurn = (seat: SeatId): Step[] =>
  (['activate', 'melee', 'close'] as const).map((kind) => ({ kind, seat }));

export interface State {
  units: Piece[];
  /** Elements lost by each DBA army, which outlast the groups that they were in. */
  armyLosses: Record<SeatId, number>;
  agenda: Step[];
  /** On the players' own table, the side that begins each turn. */
  first?: SeatId;
}

/** What an action can buy. */
export const DEEDS = ['move', 'shoot', 'charge', 'rally', 'reform'] as const;

export type Deed = (typeof DEEDS)[number];
