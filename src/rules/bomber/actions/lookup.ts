import { actor, plural, refuse, seatViewer, unitById, unitName } from '../../toolkit.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { type Aircraft, isFlying, type Seen } from '../records/aircraft.ts';
import type { AircraftType } from '../resolvers/flying.ts';

export const ANY_AIRCRAFT = unitName('Your aircraft', 'mine', 'lancaster', 'ju88');
export const A_LANCASTER = unitName('Your Lancaster', 'mine', 'lancaster');
export const A_JU88 = unitName('Your JU88', 'mine', 'ju88');

export const FOR_THE_MAP = 'is for an aircraft on the bot’s table';

export const hasLog = (seen: Seen): seen is Aircraft => seen.log !== undefined;

/** An aircraft that the viewer acts for. */
export function myAircraft(table: BomberTable, typed: string | undefined, ...kinds: AircraftType[]): Aircraft {
  const seen: Seen = actor(table, typed, 'aircraft', ...kinds);
  if (hasLog(seen)) return seen;
  throw new Error('A seat cannot see its own log');
}

export function standingOf({ track }: Seen): string {
  const standings = {
    flying: 'in the air',
    ready: 'on the ground, ready to deploy',
    refuelling: `refuelling for ${plural(track.refuel, 'more round')}`,
    home: 'safely home',
    lost: 'lost',
  };
  return standings[track.status];
}

export function airborne<Of extends Seen>(aircraft: Of): Of {
  return isFlying(aircraft) ? aircraft : refuse(`${aircraft.name} is not in the air: it is ${standingOf(aircraft)}.`);
}

export const myFlying = (table: BomberTable, typed: string | undefined, ...kinds: AircraftType[]): Aircraft =>
  airborne(myAircraft(table, typed, ...kinds));

/** The working copy of an aircraft that was gathered from a view. */
export const inPlay = (play: BomberPlay, { id }: { id: string }): Aircraft => unitById(play.state, id);

export const seenFrom = (play: BomberPlay, { seat }: Seen): BomberTable => play.seenBy(seatViewer(seat));

/** What a resolver is given about the aircraft that it names, when it names one. */
export interface Named {
  aircraft?: Aircraft;
}

export type NamedInGame<Given> = Given & { aircraft: Aircraft };

export const nameOf = ({ aircraft }: Named, otherwise = 'The aircraft'): string => aircraft?.name ?? otherwise;
