import type { Leg, Pose, SeatId, Unit } from '../toolkit.ts';
import type { Fit, Profile, Weapon } from './records/profiles.ts';
import type { ClubCharts, Evasion, Harm } from './resolvers/damage.ts';

export const CREW = ['pilot', 'observer', 'gunner'] as const;
export type Crewman = (typeof CREW)[number];

export const WHEREABOUTS = ['flying', 'off-table', 'landed', 'crashed'] as const;

export const MUNITIONS = ['grenade', 'bomb'] as const;
export type Munition = (typeof MUNITIONS)[number];

export const EXPLOSIVES = [...MUNITIONS, 'crash'] as const;
export type Explosive = (typeof EXPLOSIVES)[number];

/** An explosion on the players' own table, with the ids of the units that it has been resolved on. */
export interface Marker {
  weapon: Explosive;
  caught: string[];
}

export const ARCS = ['fixed', 'rear'] as const;

export interface Sighted {
  target: string;
  arc: (typeof ARCS)[number];
}

/** What an aircraft has done since its side's turn last ended. */
export interface Sortie {
  moved: boolean;
  /** The move returned to the table or rolled dice, so it cannot be entered again. */
  settled: boolean;
  /** It landed or took off. */
  usedRunway: boolean;
  turns: number;
  acted: Crewman[];
  markers?: Marker[];
  /** On the players' own table, the units that its guns have fired at, and so the arc that each lies in. */
  sighted?: Sighted[];
  /** On the players' own table, the game has gone on without its move. */
  waved?: boolean;
}

export interface Aircraft extends Unit {
  kind: 'aircraft';
  fit: Fit;
  left: Record<Munition, number>;
  ace: boolean;
  kills: number;
  where: (typeof WHEREABOUTS)[number];
  /** The inches ordered in its last move, which set its band until the next. Null until one is known. */
  speed: number | null;
  harm: Harm;
  /** The evasion that it is flying now. `harm.evasion` is one that has yet to begin. */
  evading: Evasion;
  thisTurn: Sortie;
  /** On the bot's table. Off the table, it is where the aircraft left. */
  pose?: Pose;
  lastFlight?: { start: Pose; legs: Leg[] };
}

export const PINNINGS = ['no', 'this-turn', 'next-turn'] as const;

/** Troops, or a target such as a dump, whose models are its parts. */
export interface Ground extends Unit {
  kind: 'troops' | 'target';
  models: number;
  /** These two follow the game's options unless set. */
  toughness?: number;
  skill?: number;
  weapon?: string;
  /** How many of that weapon; a model works at most one. */
  weapons: number;
  /** On the bot's table the terrain decides. */
  cover: boolean;
  pinned: (typeof PINNINGS)[number];
  fired: boolean;
  moved: boolean;
  pose?: Pose;
}

export type TgwUnit = Aircraft | Ground;

export const HANDLINGS = ['ask', 'auto'] as const;
export type StandingOrders = Record<'flying' | 'attacks' | 'troops', (typeof HANDLINGS)[number]>;

export type Step =
  | { kind: 'crash' | 'fly' | 'attack' | 'ground-fire' | 'close'; seat: SeatId }
  | { kind: 'blast'; seat: SeatId; weapon: Explosive }
  | { kind: 'first' | 'next-turn'; seat?: undefined };

/** Nothing in these rules is secret, so this is every viewer's view as well. */
export interface State {
  units: TgwUnit[];
  weapons: Weapon[];
  profiles: Profile[];
  charts?: ClubCharts;
  agenda: Step[];
  /** The side that goes first in each turn. */
  first?: SeatId;
  /** Hits scored on the enemy, which break a tie on the bot's table. */
  hits: Record<SeatId, number>;
}
