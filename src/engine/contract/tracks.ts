import type { Audience } from '../facts.ts';
import type { Kit, Play } from './table.ts';

export const LARGEST_TRACK = 1e9;

/** What a club's card or chart says happens to a unit. */
export interface Effect {
  /** Each may be changes, prose or both. */
  texts: readonly string[];
  /** Who has read it. */
  audience: Audience;
}

/** For units whose numbers are named by the club. Its own cards, charts and rolls can then reach them. */
export interface TrackRules<K extends Kit> {
  /** Those that the viewer may know, for `/roll unit:` and `/umpire set`. */
  of(unit: K['view']['units'][number]): readonly { name: string; value: number; secret: boolean }[];
  /** A correction, which the engine has told. */
  set(play: Play<K>, unit: K['state']['units'][number], track: string, value: number): void;
  /** Whether the text is all changes, so that a deck's file can be told from prose. */
  isChange(text: string): boolean;
  /** Makes and tells the changes that it can. The card or die has been seen, so it refuses nothing. */
  apply(play: Play<K>, unit: K['state']['units'][number], effect: Effect): void;
}
