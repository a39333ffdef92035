import type { Heading, Hex, Unit } from '../../toolkit.ts';
import type { Handling, Position } from '../map/paths.ts';
import type { FlightPlan, Known } from '../map/plans.ts';
import type { Options } from '../options.ts';
import { type Crew, LOWEST_ABILITY, type Role } from '../resolvers/crew.ts';
import { type AircraftType, fuelBurnt, JU88_FUEL, TYPES, turnAllowance } from '../resolvers/flying.ts';
import type { Bearing, GunName } from '../resolvers/guns.ts';

export const STATUSES = ['flying', 'ready', 'refuelling', 'home', 'lost'] as const;
/** `falling` bombs are yet to be scored. */
export const BOMB_STATES = ['loaded', 'falling', 'gone'] as const;
export const PHOTO_STATES = ['none', 'due', 'taken'] as const;
export const ENGINES = ['port-outer', 'port-inner', 'starboard-inner', 'starboard-outer'] as const;
export type Engine = (typeof ENGINES)[number];

/** What an aircraft has done in this round. */
export interface Go {
  drawn?: boolean;
  /** Its owner has decided, on the bot's table. */
  ordered?: boolean;
  /** It has had its one roll to change speed or height, pull out or land. */
  changed?: boolean;
  /** It has had its one chance to deploy. */
  called?: boolean;
  /** Its owner has let that chance go by, and may think again until the first chit is drawn. */
  keptDown?: boolean;
  moved?: boolean;
  aimed?: boolean;
  mayNudge?: boolean;
  mayDodge?: boolean;
  /** Since the start of the round, or since it moved. */
  fired: GunName[];
  /** The fighters that its gunners have looked for. */
  spotted: string[];
  /** On the players' own table, once they have said so: the ranges of the batteries that have yet to fire at it. */
  flak?: number[];
  /** Likewise, whether its move reached the enemy coast, and ended next to an enemy or lined up on a target. */
  coast?: boolean;
  contact?: boolean;
  linedUp?: boolean;
  /** Likewise, where each enemy that it has `fired` at or `spotted` lies, by id. */
  bearings?: Record<string, Bearing>;
}

/** What anybody at the table can see. */
interface Track {
  status: (typeof STATUSES)[number];
  speed: number;
  height: number;
  /** As noted on the players' own table. */
  heading?: Heading;
  /** On the bot's table. */
  at?: Position;
  trail: Hex[];
  /** On the players' own table: the rivals that it is known not to be next to, until either of the two moves. */
  apart?: string[];
  bombs: (typeof BOMB_STATES)[number];
  photo: (typeof PHOTO_STATES)[number];
  /** Rounds until it has refuelled. */
  refuel: number;
  /** Damage cards from flak and guns. */
  cards: number;
  credits: { why: string; points: number }[];
  /** Operations that its crew flew before this one. */
  operations: number;
  go: Go;
}

/** The pilot's log, which only its seat and the umpire may read. */
interface Log {
  fuel: number;
  crew: Crew;
  /** The crew's ratings when unhurt. */
  ratings: Crew;
  /** A roster's or scenario's own figures for a slower or lower type, such as a Stirling. */
  topSpeed?: number;
  ceiling?: number;
  /** The fuel that a scenario's own type holds. */
  tanks?: number;
  structure: number;
  engines: Engine[];
  /** Extra fuel lost in each move. */
  leak: number;
  controls: boolean;
  bombsight: boolean;
  undercarriage: boolean;
  offCourse: boolean;
  reRoll: boolean;
  /** The names of the cards taken. */
  notes: string[];
  plan?: FlightPlan;
  known?: Known;
}

export interface Seen extends Unit {
  kind: AircraftType;
  track: Track;
  log?: Log;
}

export interface Aircraft extends Seen {
  log: Log;
}

export const newGo = (): Go => ({ fired: [], spotted: [] });

export const fullTanks = (kind: AircraftType, options: Options): number =>
  kind === 'ju88' ? JU88_FUEL : options['lancaster-fuel'];

export const ratingsFor = (kind: AircraftType, options: Options): number[] =>
  [...String(options[`${kind}-crew`])].map((digit) => Math.max(LOWEST_ABILITY, Number(digit)));

/** A Lancaster has just taken off; a JU88 waits on the ground. */
export function newAircraft(unit: Unit & { kind: AircraftType }, crew: Crew, options: Options): Aircraft {
  const bomber = unit.kind === 'lancaster';
  return {
    ...unit,
    track: {
      status: bomber ? 'flying' : 'ready',
      speed: bomber ? TYPES.lancaster.stallingSpeed : 0,
      height: bomber ? 1 : 0,
      trail: [],
      bombs: bomber ? 'loaded' : 'gone',
      photo: 'none',
      refuel: 0,
      cards: 0,
      credits: [],
      operations: 0,
      go: newGo(),
    },
    log: {
      fuel: fullTanks(unit.kind, options),
      crew,
      ratings: { ...crew },
      structure: 0,
      engines: [],
      leak: 0,
      controls: false,
      bombsight: false,
      undercarriage: false,
      offCourse: false,
      reRoll: false,
      notes: [],
    },
  };
}

export const ability = ({ log }: Aircraft, role: Role): number => log.crew[role] ?? LOWEST_ABILITY;
export const isFlying = ({ track }: Seen): boolean => track.status === 'flying';
export const isStalled = ({ kind, track }: Seen): boolean => track.speed < TYPES[kind].stallingSpeed;
export const isGliding = ({ log }: Aircraft): boolean => log.fuel <= 0;

/** What a move at this speed and its present height takes from its tanks. */
export const fuelFor = ({ track, log }: Aircraft, speed: number, wind: number): number =>
  Math.min(log.fuel, Math.max(1, fuelBurnt(speed, track.height) + wind) + log.leak);

/** Fighters and bombers attack only each other, and only another seat's. */
export const rivalsOf = <Of extends Seen>(aircraft: Seen, all: readonly Of[]): Of[] =>
  all.filter((other) => isFlying(other) && other.kind !== aircraft.kind && other.seat !== aircraft.seat);

export const areApart = (one: Seen, other: Seen): boolean =>
  Boolean(one.track.apart?.includes(other.id) || other.track.apart?.includes(one.id));

/** Its model has been moved, so nothing is known of what it is next to. */
export function forgetPlace({ id }: Seen, all: readonly Seen[]): void {
  for (const unit of all)
    unit.track.apart &&= unit.id === id ? undefined : unit.track.apart.filter((other) => other !== id);
}

export function limitsOf({ kind, log }: Aircraft, options: Options): { speed: number; height: number } {
  const { stallingSpeed, topSpeed, ceiling } = TYPES[kind];
  const lost = log.engines.length * options['engine-penalty'];
  const fastest = kind === 'ju88' ? options['ju88-top-speed'] : topSpeed;
  return {
    speed: Math.max(stallingSpeed, Math.min(fastest, log.topSpeed ?? fastest) - lost),
    height: Math.max(1, (log.ceiling ?? ceiling) - lost),
  };
}

export function handlingOf(aircraft: Aircraft): Handling {
  const { track, log } = aircraft;
  const straight = log.controls ? 2 : 1;
  if (track.photo === 'due' || isStalled(aircraft)) return { turns: 0, straight };
  return { turns: log.offCourse ? 1 : turnAllowance(ability(aircraft, 'navigator')), straight };
}

const TURRET_ENGINES: Partial<Record<GunName, Engine>> = {
  front: 'starboard-inner',
  'mid-upper': 'starboard-outer',
  tail: 'port-outer',
};

export const hasPower = ({ log }: Aircraft, gun: GunName): boolean =>
  !log.engines.some((engine) => engine === TURRET_ENGINES[gun]);

/** Either inner engine can work the undercarriage and the bomb doors. */
export const hasHydraulics = ({ log }: Aircraft): boolean =>
  !log.engines.includes('port-inner') || !log.engines.includes('starboard-inner');

export const hasBombsight = ({ log }: Aircraft): boolean => !log.bombsight && !log.engines.includes('port-inner');

export const canBomb = (aircraft: Aircraft): boolean => aircraft.track.bombs === 'loaded' && hasHydraulics(aircraft);
