import { type Point, type Pose, type SeatId, speaksFor, type Unit, type Viewer } from '../toolkit.ts';
import type { Profile, Weapon } from './records/profiles.ts';
import type { Elevation, Kind, UnitOrder } from './resolvers/terms.ts';

export const SIDES = ['Red', 'Blue'] as const;

export const SNAP_POLICIES = ['first-chance', 'best-chance', 'transports-only', 'hold'] as const;
type SnapPolicy = (typeof SNAP_POLICIES)[number];

/** A unit is `shaken` from when it breaks until it takes its morale test. */
export const NERVES = ['steady', 'shaken', 'tested', 'falling-back'] as const;

export const HINDRANCES = ['falling back', 'in close combat'] as const;

/** What a unit has done this turn. */
export interface Doings {
  /** Everyone can see that it has an order, though not which until it is revealed. */
  ordered: boolean;
  /** Once revealed. */
  order: UnitOrder | null;
  moved: boolean;
  /** The share of its move that is gone, its own or its transport's or its passengers'. */
  spent: number;
  /** The places in its profile of the weapons that have fired. */
  fired: number[];
  /** The unit that it charged. */
  foe: string | null;
  /** Its charge has been fought out. */
  fought: boolean;
  /** The attacking models that it has fought. */
  faced: number;
}

/** A detachment: models of one profile, which share an order and a path. */
export interface Detachment extends Unit, Doings {
  kind: Kind;
  profile: Profile;
  /** The models with which it began this game. */
  size: number;
  /** A campaign's veteran may begin below it. */
  fullStrength?: number;
  models: number;
  elevation: Elevation;
  reserve: boolean;
  carrier: string | null;
  nerve: (typeof NERVES)[number];
  /** Last turn's morale test is still to take, as it may be in a game that was stored with no agenda. */
  overdue: boolean;
  /** After a drawn dogfight, the attackers that must move before it. */
  waitsFor: string[];
  /** What kept it from taking an objective as the last turn ended. */
  hindered?: (typeof HINDRANCES)[number];
  chaosCards: number;
  /** A Warp Palace that is lost unless its owner spends a card. */
  doomed: boolean;
  kills: number;
  /** On the bot's table: where it is or last was, and its last move. */
  at: Pose;
  track: Point[];
}

/** A seat's secret orders for this turn, by unit id. */
export interface SealedOrders {
  seat: SeatId;
  orders: Record<string, UnitOrder>;
}

/** `snap` and `priority` are a unit's, and the rest a seat's. */
export interface StandingOrders {
  snap: Exclude<SnapPolicy, 'first-chance'>;
  /** The enemy that a unit fires at, unasked, whenever it can. */
  priority: string;
  initiative: 'second' | 'ask';
  chaos: 'ask';
  /** Orders and moves are the suggested ones, until the seat next loses a model. */
  autopilot: boolean;
}

/** A step in which the players have something to do. */
export interface Phase {
  kind: 'orders' | 'initiative' | 'movement' | 'first-fire' | 'advance';
  /** Whose go it is. */
  seat: SeatId;
  /** The seats that have finished. */
  done: SeatId[];
}

/** On the players' own table, a seat's chance to shoot during a flyer's move: at it, or with it. */
export interface InFlight {
  kind: 'snap' | 'strafe';
  seat: SeatId;
  unit: string;
}

/** How that move ends, if the flyer lives. */
export interface Arrival {
  kind: 'arrive';
  seat?: undefined;
  unit: string;
  elevation: Elevation;
  foe: string | null;
  leaves: boolean;
}

export type Step =
  Phase | InFlight | Arrival | { kind: 'roll-initiative' | 'reveal' | 'combat' | 'morale' | 'end'; seat?: undefined };

export const newPhase = (kind: Phase['kind'], seat: SeatId = SIDES[0]): Phase => ({ kind, seat, done: [] });

/** The step in hand, unless the game waits on a Chaos Card. */
export const stepOf = ({ agenda, units }: State): Step | undefined =>
  units.some(({ doomed }) => doomed) ? undefined : agenda[0];

/** The phase in hand, or the next to come. */
export const phaseOf = ({ agenda }: State): Phase => agenda.find((step) => 'done' in step) ?? newPhase('orders');

export interface State {
  units: Detachment[];
  weapons: Weapon[];
  profiles: Profile[];
  objectives: { name: string; seat: SeatId }[];
  agenda: Step[];
  plans: SealedOrders[];
}

export const newState = (): State => ({
  units: [],
  weapons: [],
  profiles: [],
  objectives: [],
  agenda: [],
  plans: [],
});

export function viewOf({ units, weapons, profiles, objectives, agenda, plans }: State, viewer: Viewer): State {
  return { units, weapons, profiles, objectives, agenda, plans: plans.filter(({ seat }) => speaksFor(viewer, seat)) };
}

/** A seat's plan to read. One that the viewer may not see reads as blank. */
export const sealedBy = (state: State, seat: SeatId): SealedOrders =>
  state.plans.find((plan) => plan.seat === seat) ?? { seat, orders: {} };

/** A seat's plan to change. */
export function editSealed(state: State, seat: SeatId): SealedOrders {
  const plan = sealedBy(state, seat);
  if (!state.plans.includes(plan)) state.plans.push(plan);
  return plan;
}
