import type { Point, SeatId, Unit } from '../toolkit.ts';
import type { AircraftProfile } from './resolvers/aircraft.ts';
import type { Target } from './resolvers/attack.ts';
import type { Ground } from './resolvers/eligibility.ts';
import type { Gun } from './resolvers/flak.ts';
import type { Quality } from './resolvers/hit-results.ts';

export const MISSIONS = ['attack', 'strafe', 'patrol', 'spot', 'home'] as const;
export type Mission = (typeof MISSIONS)[number];

/** An aircraft's one turn over the table. */
export interface Sortie {
  /** Null until it is placed. */
  mission: Mission | null;
  /** Null until redirection is rolled. */
  point: 'primary' | 'alternative' | null;
  penalty: number;
  shotAt: boolean;
  /** `acted` is an attack made, a fight fought or fire called; `barred` is a patrol's doing. */
  end: 'aborted' | 'barred' | 'acted' | null;
  /** On the bot's table: where it is, and the defender's point while that is pending. */
  at?: Point;
  alternative?: Point;
  /** On the bot's table: both attacks go at the closest target. */
  concentrate?: boolean;
  /** On the players' own table: the id of the patrol that its own overlaps, or null once it is known to overlap none. */
  foe?: string | null;
  /** Likewise, the ids of the guns whose range to it the defender has still to give, having given that of others. */
  unmeasured?: string[];
  /** Likewise, both sides' patrols cover its target point, so two of them must overlap. */
  contested?: boolean;
}

/** A line of an arrival roster: it comes on a d10 of `on` or less, each turn from `from` to `until`. */
export interface Arrival {
  on: number;
  from: number;
  until: number;
}

export interface Aircraft extends Unit {
  kind: 'aircraft';
  profile: AircraftProfile;
  pilot: Quality;
  /** Without one, it comes whenever its owner uses it. */
  arrival: Arrival | null;
  sortie: Sortie | null;
  lost: boolean;
  kills: number;
}

/** What lasts until the end of the turn. */
export const MARKS = ['moving', 'fired', 'suppressed', 'forced-back', 'near-strike', 'must-test', 'tested'] as const;
export type Mark = (typeof MARKS)[number];

export const FATES = ['in play', 'eliminated', 'routed', 'exited'] as const;

export interface Stand extends Unit, Target {
  kind: 'stand';
  quality: Quality;
  ground: Ground;
  company: string;
  morale: number;
  gun: Gun | null;
  /** A forward air controller or air liaison officer. */
  controller: boolean;
  fate: (typeof FATES)[number];
  marks: Mark[];
  /** The last turn in which it is pinned. */
  pinnedUntil: number;
  /** On the bot's table. */
  at?: Point;
  march?: March;
}

export interface March {
  /** Inches a turn. */
  speed: number;
  /** Where it heads when its side advances. */
  goal: Point | null;
  /** What it scores by leaving over the enemy's edge. With none, it cannot leave. */
  exit: number;
}

export const FLAK_PRIORITIES = ['nearest', 'anti-armour', 'bombers'] as const;

export type FlakPriority = (typeof FLAK_PRIORITIES)[number];

export interface Decision {
  kind: 'spot' | 'smoke' | 'move' | 'fighters' | 'attack' | 'divert' | 'fire';
  seat: SeatId;
}

export type Step = Decision | { kind: 'arrivals' | 'strikes' | 'command'; seat?: undefined };

export interface Side {
  seat: SeatId;
  /** The one battery that may mark targets with smoke, if the scenario allows it. */
  battery: string | null;
  smoke: 'marked' | 'failed' | null;
  smokeAt?: Point;
  /** On the players' own table: the steps that it has declined or finished this turn. */
  passed?: Decision['kind'][];
  /** What its guns fire at first, when they have a choice. */
  priority: FlakPriority;
}

export interface State {
  units: (Aircraft | Stand)[];
  profiles: AircraftProfile[];
  gunProfiles: { name: string; gun: Gun }[];
  /** In inches; null when unlimited. */
  visibility: number | null;
  /** Air side B. */
  superiority: SeatId | null;
  /** This turn's ground side A. */
  initiative: SeatId | null;
  arrivalsRolled: boolean;
  sides: Side[];
  /** The rest of the turn. */
  agenda: Step[];
  /** On the bot's table: where the last strikes fell. */
  bursts: Point[];
}

export const newState = (): State => ({
  units: [],
  profiles: [],
  gunProfiles: [],
  visibility: null,
  superiority: null,
  initiative: null,
  arrivalsRolled: false,
  sides: [],
  agenda: [],
  bursts: [],
});

export const newSortie = (): Sortie => ({ mission: null, point: null, penalty: 0, shotAt: false, end: null });

const newSide = (seat: SeatId): Side => ({
  seat,
  battery: null,
  smoke: null,
  priority: 'nearest',
});

export const sideRecord = (state: State, seat: SeatId): Side =>
  state.sides.find((side) => side.seat === seat) ?? newSide(seat);

export function changeSide(state: State, seat: SeatId, change: Partial<Side>): void {
  state.sides = [...state.sides.filter((side) => side.seat !== seat), { ...sideRecord(state, seat), ...change }];
}

export const opponentOf = (seats: readonly SeatId[], seat: SeatId): SeatId =>
  seats.find((other) => other !== seat) ?? seat;

export const LAST_TURN = 999;
