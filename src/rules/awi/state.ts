import { actionsFor } from '../../engine/actions.ts';
import type { SeatId } from '../../engine/facts.ts';
import type { Scenario } from '../../engine/scenario.ts';
import type { Play, Table, Unit } from '../../engine/table.ts';
import type { AwiOptions } from './options.ts';

export const ARMS = ['foot', 'horse', 'guns'] as const;
export type Arm = (typeof ARMS)[number];

/** What a unit has left of its activation. */
export interface Allowance {
  actions: number;
  /** The leader's action: after a retirement it can only help the unit to recover. */
  leader: 'any' | 'recover' | null;
  freeShot: boolean;
  enemyClose: boolean;
}

/** What is forgotten when a side's turn ends. */
interface ThisTurn {
  activated: boolean;
  allowance: Allowance | null;
  rallied: boolean;
  charged: boolean;
  /** It has been told to retire, and the players have yet to say that anything was in the way. */
  retiring: boolean;
  /** Shots that are paid for but not yet rolled. */
  volleys: number;
  firedDefensively: boolean;
}

export const FRESH_TURN: ThisTurn = {
  activated: false,
  allowance: null,
  rallied: false,
  charged: false,
  retiring: false,
  volleys: 0,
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
  /** Rises with each decision, to tell one prompt from the next. */
  step: number;
}

export interface Leader extends Unit {
  kind: 'leader';
  /** The id of the unit that he is attached to. */
  with: string | null;
  /** He has been with a unit that rolled this turn. */
  used: boolean;
}

export const SYSTEMS = ['bkc', 'pbi', 'dba'] as const;
export type System = (typeof SYSTEMS)[number];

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

export interface State {
  units: Piece[];
  /** Elements lost by each DBA army, which outlast the groups that they were in. */
  armyLosses: Record<SeatId, number>;
}

export interface AwiKit {
  state: State;
  view: State;
  options: AwiOptions;
  scenario: Scenario;
}

export type AwiTable = Table<AwiKit>;
export type AwiPlay = Play<AwiKit>;

export const { resolver, move } = actionsFor<AwiKit>();
