import type { z } from 'zod';
import type { Choice, Report } from '../../report/report.ts';
import type { Scene } from '../../report/scene.ts';
import type { SeatId } from '../facts.ts';
import type { Kit, Play, Table } from './table.ts';

/** How much of a map to show. With neither, it is the action. */
export interface Framing {
  whole?: boolean;
  /** A unit, a place or a region, as it was typed. */
  around?: string;
}

/** Moves that are written in secret, and made together. Each `table` is the seat's own. */
interface PlotRules<K extends Kit> {
  /** Players can move in no other way, so every turn asks for their plots. It is no secret. */
  areCompulsory(state: K['state']): boolean;
  /** A line for each. */
  of(table: Table<K>, seat: SeatId): string[];
  /** The ways to plot one. */
  choices(table: Table<K>, seat: SeatId): Choice[];
  make(play: Play<K>, always?: 'tell the table'): void;
  /** For the umpire to write a report from: the seat's moves in this turn, and what it has in sight. */
  outcome(table: Table<K>, seat: SeatId): string[];
}

/** A map that the players lay out and move on, in a game that is otherwise on their own table. */
export interface OwnMapRules<K extends Kit> {
  /** Whether there is a map is no secret. */
  isLaid(state: K['state']): boolean;
  scene(table: Table<K>, framing: Framing): Scene;
  measure(table: Table<K>, from: string, to: string): Report;
  plots: PlotRules<K>;
  /** Brings what each seat can see up to date. */
  lookAround(play: Play<K>): void;
  /** The names of places, for autocomplete beside the units. */
  places(table: Table<K>): string[];
  /** Checks a saved set-up, which is a scenario file that only fills in a new game. It spreads `scenarioFields`. */
  schema: z.ZodType<K['scenario']>;
  /** The position as the viewer has it, with the key of its map's picture. */
  save(table: Table<K>, title: string): { setUp: K['scenario']; picture?: string };
  seats(setUp: K['scenario']): SeatId[];
  holdsSecrets(setUp: K['scenario']): boolean;
  /** It yields after each unit, so that other games need not wait for them all. */
  layOut(play: Play<K>, setUp: K['scenario'], picture: string | undefined): Iterable<void>;
}
