import { type Card, type Hex, speaksFor, type Viewer } from '../toolkit.ts';
import type { Aircraft, Seen } from './records/aircraft.ts';

type DeckRole = 'damage' | 'gremlin';

/** It lasts for one round. */
export interface Weather {
  /** Extra fuel in each move; negative for a tailwind. */
  wind: number;
  cloud: boolean;
  icing: boolean;
}

/** Cards that are owed, and not yet drawn. */
export interface Deal {
  deck: DeckRole;
  count: number;
  /** A Gremlin picks its victim when it is read. */
  to?: string;
  /** The aircraft whose guns scored them. */
  by?: string;
  /** A Gremlin's damage card, which counts only if it names a system. */
  systemsOnly?: boolean;
}

/** The first card owed, drawn and waiting for the umpire. */
interface Look {
  card: Card;
  /** The names of the cards in its deck. */
  swaps: string[];
}

export type MoveStep = 'orders' | 'pilot' | 'fire' | 'fly' | 'flak' | 'sighting' | 'bomb-run' | 'release';

export interface ChitStep {
  kind: 'chit';
  unit?: undefined;
  /** On the players' own table, the seat that has just moved. It is asked to draw, unless that is done `atOnce`. */
  by?: string;
  atOnce?: boolean;
}

export type Step =
  | ChitStep
  | { kind: 'briefing' | 'muster' | 'gremlin' | 'next-round'; unit?: undefined }
  | { kind: MoveStep; unit: string }
  | { kind: 'spot' | 'dodge'; unit: string; fighter: string };

interface Open {
  weather: Weather;
  /** Gremlins begin once a Lancaster has reached the enemy coast. */
  coastReached: boolean;
  owed: Deal[];
  /** The steps still to come. */
  agenda: Step[];
  /** Where sticks have fallen. */
  fires: Hex[];
}

export interface State extends Open {
  units: Aircraft[];
  look?: Look;
}

export interface View extends Open {
  units: Seen[];
  looking: boolean;
  look?: Look;
}

export const fairWeather = (): Weather => ({ wind: 0, cloud: false, icing: false });

export function newState(): State {
  return { units: [], weather: fairWeather(), coastReached: false, owed: [], agenda: [], fires: [] };
}

export function view(state: State, viewer: Viewer): View {
  const { weather, coastReached, owed, agenda, fires, look } = state;
  return {
    units: state.units.map(({ id, name, tag, seat, kind, track, log }) =>
      speaksFor(viewer, seat) ? { id, name, tag, seat, kind, track, log } : { id, name, tag, seat, kind, track },
    ),
    weather,
    coastReached,
    owed,
    agenda,
    fires,
    looking: look !== undefined,
    look: viewer.umpire ? look : undefined,
  };
}
