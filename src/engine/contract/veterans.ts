import type { Kit, Play, Unit } from './table.ts';

/** How a unit came out of a battle. */
export interface Service<Kept = unknown> {
  /** Public, such as `5 kills, an ace`. */
  summary: string;
  lost: boolean;
  /** Plain JSON, which nobody is shown. It is stored, so a change to its shape needs a migration. */
  record: Kept;
}

type UnitOf<K extends Kit> = K['state']['units'][number];

/** What a campaign keeps of a rule set's units, and how that applies in their next game. */
export interface VeteranRules<K extends Kit, Kept = unknown> {
  /** A record is its seat's secret. */
  secret?: boolean;
  /** Undefined for a unit that does not carry over. */
  serviceOf(unit: UnitOf<K>, state: K['state']): Service<Kept> | undefined;
  /** Whether the veteran can be this unit: one that bears its name, or a scenario's `spare`. */
  fits(record: Kept, unit: UnitOf<K>, spare: boolean): boolean;
  /** Puts a unit for it on the players' own table. `apply` follows. */
  add(record: Kept, identity: Pick<Unit, 'name' | 'seat'>, play: Play<K>): UnitOf<K>;
  /** Gives the unit its record, and says how it stands now, for everyone to read. */
  apply(record: Kept, unit: UnitOf<K>, play: Play<K>): string;
}
