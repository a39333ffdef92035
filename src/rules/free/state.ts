import { sameName, type Unit } from '../toolkit.ts';
import type { Contact, GameMap, Placing } from './map/state.ts';

export const MOST_TRACKS = 30;
export const MOST_CONDITIONS = 20;
export const LONGEST_LABEL = 40;

/** The condition that takes a unit out of play, whatever its tracks say. It is never secret. */
export const LOST = 'lost';

/** A named number on a unit. */
export interface Track {
  name: string;
  value: number;
  /** What it began as, so that a card can show `8/12`. */
  full: number;
  /** Even its name is known only to its seat and the umpire. */
  secret: boolean;
  /** The unit is lost at this value, or past it. */
  limit?: { at: number; rising: boolean };
  /** Added when its seat's turn ends. */
  eachTurn?: number;
}

export interface Condition {
  name: string;
  secret: boolean;
}

/** What is written on a unit's card. */
export interface RecordCard {
  tracks: Track[];
  conditions: Condition[];
}

export interface FreeUnit extends Unit, RecordCard, Placing {
  kind: 'unit';
}

export interface State {
  units: FreeUnit[];
  map?: GameMap;
  contacts?: Contact[];
}

const isAtLimit = ({ value, limit }: Track): boolean =>
  limit !== undefined && (limit.rising ? value >= limit.at : value <= limit.at);

/** Of a whole card: a view's may lack the track that tells. */
export const isLost = ({ tracks, conditions }: RecordCard): boolean =>
  tracks.some(isAtLimit) || conditions.some(({ name }) => sameName(name, LOST));
