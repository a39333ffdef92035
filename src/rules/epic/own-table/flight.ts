// A flyer's move, or a charge, is entered whole, but does not end until the shots along it have been taken or declined.
import { does, refuse, type SeatId } from '../../toolkit.ts';
import { bodyName, bodyNamed } from '../actions/fields.ts';
import { makeContact } from '../actions/moving.ts';
import { canFire, gunnerOf, markOf, volleyAt, whyNoShot } from '../actions/volleys.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import { isOnTable, unitsOf } from '../records/detachments.ts';
import { segmentOf, whySilent } from '../resolvers/targeting.ts';
import { type Elevation, isAirborne } from '../resolvers/terms.ts';
import type { Arrival, Detachment, State } from '../state.ts';

const inPlay = ({ units }: State, id: string | null): Detachment | undefined =>
  units.find((unit) => unit.id === id && isOnTable(unit));

/** How the move that a unit is in the middle of will end. */
export const arrivalOf = ({ agenda }: State, id: string | undefined): Arrival | undefined =>
  agenda.filter((step) => step.kind === 'arrive').find(({ unit }) => unit === id);

/** The elevations at which a unit can now fire or be fired at: two, if it is climbing or diving. */
export function heightsOf(state: State, unit: Detachment): Elevation[] {
  const arrival = arrivalOf(state, unit.id);
  return arrival && isAirborne(arrival) ? [...new Set([unit.elevation, arrival.elevation])] : [unit.elevation];
}

/** The unit as it was at the moment of a shot. If that is in doubt, `typed` says, or `ask` refuses. */
export function atHeight(
  state: State,
  unit: Detachment,
  typed: string | undefined,
  option: string,
  ask: (bodies: string[]) => never,
): Detachment {
  const moments = heightsOf(state, unit).map((elevation) => ({ ...unit, elevation }));
  if (typed === undefined) return moments.length > 1 ? ask(moments.map(bodyName)) : unit;
  const claimed = bodyName(bodyNamed(typed, option, 'unit'));
  return (
    moments.find((moment) => bodyName(moment) === claimed) ??
    refuse(`The game knows that ${does(unit.name, 'is', 'are')} no ${claimed}. Leave out ${option}:.`)
  );
}

/** Whether any of a unit's weapons could reach a target at some range. A hidden order is taken for First Fire. */
export function threatens({ view, options }: EpicTable, unit: Detachment, target: Detachment, snap: boolean): boolean {
  if (!isOnTable(unit) || whyNoShot(view, unit, target)) return false;
  const situation = { range: undefined, cover: 'none', snap } as const;
  return canFire(volleyAt(gunnerOf(unit, unit.order ?? 'first-fire'), markOf(view, target), situation, options));
}

/** The snap shots that a seat might have at a moving flyer or a charger, as far as anyone can see. */
export function snapShots(table: EpicTable, seat: SeatId, id: string): { firer: Detachment; target: Detachment }[] {
  const flyer = inPlay(table.view, id);
  const moments = flyer ? heightsOf(table.view, flyer).map((elevation) => ({ ...flyer, elevation })) : [];
  return unitsOf(table.view, seat).flatMap((firer) =>
    moments.filter((target) => threatens(table, firer, target, true)).map((target) => ({ firer, target })),
  );
}

/** The Thruster, if it has still to take the shot that it makes along its path. */
export function strafer({ view, options }: EpicTable, id: string): Detachment | undefined {
  const unit = inPlay(view, id);
  if (!unit?.order || unit.fired.length >= unit.profile.weapons.length) return undefined;
  const gunner = gunnerOf(unit, unit.order);
  return segmentOf(gunner) === 'flight' && !whySilent(gunner, options) ? unit : undefined;
}

export function arrive(play: EpicPlay, { unit: id, elevation, foe: foeId, leaves }: Arrival): void {
  const [unit, foe] = [inPlay(play.state, id), inPlay(play.state, foeId)];
  if (!unit) return;
  unit.elevation = elevation;
  unit.reserve = leaves;
  if (!foe) return;
  const reasons = makeContact(play, unit, foe.id);
  play.tell('everyone', { headline: `${does(unit.name, 'reaches', 'reach')} ${foe.name}`, reasons });
}

/** Blown off course, a flyer can no longer land, leave or make contact as it meant to. */
export function blowOffCourse(state: State, unit: Detachment): void {
  const arrival = arrivalOf(state, unit.id);
  if (!arrival) return;
  arrival.foe = null;
  arrival.leaves = false;
  if (!isAirborne(arrival)) arrival.elevation = unit.elevation;
}
