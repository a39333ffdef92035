import type { Choice, SeatId } from '../../toolkit.ts';
import {
  findUnit,
  held,
  matching,
  optionName,
  ownUnit,
  refuse,
  sameName,
  slash,
  speaksFor,
  UNIT_ID_MARK,
  unitById,
  unitsOfKind,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { CdtobTable } from '../kit.ts';
import { type AircraftProfile, ROLE_NAMES } from '../resolvers/aircraft.ts';
import { isVehicle } from '../resolvers/attack.ts';
import { whyGrounded, whyIneligible } from '../resolvers/eligibility.ts';
import type { Quality } from '../resolvers/hit-results.ts';
import { type Aircraft, type Mission, newSortie, opponentOf, type Sortie, type State } from '../state.ts';
import { findProfile, profilesIn } from './profiles.ts';
import { standsInPlay } from './stands.ts';

/** An aircraft as a rule needs it, whether it is a unit in a game or only a type. */
export interface Flyer {
  id?: string;
  seat?: SeatId;
  name: string;
  profile: AircraftProfile;
  pilot: Quality;
  mission: Mission;
}

export function aircraftNames(table: CdtobTable | undefined): string[] {
  const flying = table ? unitsOfKind(table.view, 'aircraft').filter(({ lost }) => !lost) : [];
  return [...flying, ...profilesIn(table?.view)].map(({ name }) => name);
}

/** A unit's whole name comes first, then a type's, then part of a unit's. */
function isUnit({ view }: CdtobTable, typed: string): boolean {
  const units = matching(unitsOfKind(view, 'aircraft'), typed, ({ name }) => name);
  if (typed.startsWith(UNIT_ID_MARK) || units.some(({ name }) => sameName(name, typed))) return true;
  return units.length > 0 && !profilesIn(view).some(({ name }) => sameName(name, typed));
}

export const unitMeant = (table: CdtobTable, typed: string | undefined): Aircraft | undefined =>
  typed !== undefined && isUnit(table, typed) ? findUnit(table, typed, 'aircraft') : undefined;

/** Whether only the game knows this aircraft, as a unit or as one of its own types. */
export function knownToGame({ aircraft }: { aircraft?: string }, table: CdtobTable): boolean {
  if (aircraft === undefined) return false;
  return isUnit(table, aircraft) || table.view.profiles.includes(findProfile(table.view, aircraft));
}

export function usualMission({ role }: Pick<AircraftProfile, 'role'>): Mission {
  if (role === 'fighter') return 'patrol';
  if (role === 'spotter') return 'spot';
  return role === 'strafer' ? 'strafe' : 'attack';
}

export const attacksGround = (mission: Mission | null | undefined): boolean =>
  mission === 'attack' || mission === 'strafe';

export function whyTypeCannot({ name, role, guns }: AircraftProfile, mission: Mission): string | undefined {
  if (mission === 'strafe' && role !== 'spotter') {
    if (role === 'fighter-bomber' || role === 'light')
      return `${name} carries bombs or rockets, so it attacks with those`;
    return guns < 2 ? `${name} has fewer than the two guns that strafing needs` : undefined;
  }
  const usual = usualMission({ role });
  if (mission === usual || mission === 'home') return undefined;
  return `${name} is of the ${ROLE_NAMES[role]} class, and cannot ${mission}. Its mission is to ${usual}`;
}

export function whyCannotFly(state: State, { profile, seat }: Aircraft, mission: Mission): string | undefined {
  const unfit = whyTypeCannot(profile, mission);
  if (unfit || !attacksGround(mission)) return unfit;
  const grounded = whyGrounded(state.visibility ?? Infinity);
  if (grounded) return `No attack can be made: ${grounded}`;
  if (mission !== 'strafe' || profile.role !== 'anti-armour') return undefined;
  const vehicle = standsInPlay(state).find(
    (stand) => stand.seat !== seat && isVehicle(stand.type) && !whyIneligible(stand.ground, false),
  );
  return vehicle && `An anti-armour aircraft strafes only when no enemy vehicle is in the open, and ${vehicle.name} is`;
}

export const overTable = (state: State): Aircraft[] =>
  unitsOfKind(state, 'aircraft').filter(({ sortie, lost }) => sortie && sortie.mission !== 'home' && !lost);

/** The caller's aircraft that are over their own table with such a sortie still to make. An order that names none means them. */
export const ownAloft = ({ view, viewer, scenario }: CdtobTable, fits: (aircraft: Aircraft) => boolean): Aircraft[] =>
  scenario ? [] : overTable(view).filter((each) => speaksFor(viewer, each.seat) && !each.sortie?.end && fits(each));

const ENDS = {
  aborted: 'was driven off by flak',
  barred: 'was turned back by enemy fighters',
  acted: 'has made its one sortie',
};

export function requireFlying({ name, lost, arrival, sortie }: Aircraft): void {
  if (lost) refuse(`${name} has been shot down. If that is wrong, correct it with ${slash('/umpire set')}.`);
  if (arrival && !sortie) {
    refuse(`${name} has not arrived this turn. It comes only by its arrival roll.`, [
      button('Roll arrivals', 'arrivals', {}),
    ]);
  }
  if (sortie?.end) refuse(`${name} ${ENDS[sortie.end]} this turn.`);
  if (sortie?.mission === 'home') refuse(`${name} has gone home this turn.`);
}

/** Air side A, then B: the side with air superiority is B, or else the loser of the initiative. */
export function airOrder(state: State, seats: readonly SeatId[]): SeatId[] | undefined {
  const first = state.superiority === null ? state.initiative : opponentOf(seats, state.superiority);
  return first === null ? undefined : [first, opponentOf(seats, first)];
}

/** Whether it is going to attack the ground, or may yet. */
export function isStriker({ profile, sortie }: Aircraft): boolean {
  return sortie?.mission ? attacksGround(sortie.mission) : profile.role !== 'fighter' && profile.role !== 'spotter';
}

/** A patrol holds for the whole turn, however its fight ends. */
export const patrolsOf = (state: State, seat: SeatId): Aircraft[] =>
  unitsOfKind(state, 'aircraft').filter((each) => each.seat === seat && each.sortie?.mission === 'patrol');

/** Any that arrived this turn, whatever it is doing. One on call that stayed away never did. */
export const enemyFighterOver = (state: State, seat: SeatId): Aircraft | undefined =>
  unitsOfKind(state, 'aircraft').find(
    ({ seat: side, profile, sortie, arrival }) =>
      side !== seat && profile.role === 'fighter' && sortie && (arrival || sortie.mission !== 'home'),
  );

/** A line of an arrival roster, as it is rolled. */
export interface Line {
  id?: string;
  name: string;
  seat?: SeatId;
  on: number;
}

export function linesDue(state: State, turn: number): Line[] {
  return unitsOfKind(state, 'aircraft').flatMap(({ id, name, seat, arrival, lost, sortie }) =>
    arrival && !lost && !sortie && arrival.from <= turn && turn <= arrival.until
      ? [{ id, name, seat, on: arrival.on }]
      : [],
  );
}

export const placeChoice = ({ id, name }: Aircraft, mission?: Mission): Choice =>
  button(`Place ${name}`, 'place', { aircraft: id, ...(mission && { mission }) });

export const flyerOf = ({ id, seat, name, profile, pilot }: Aircraft, mission: Mission): Flyer => ({
  id,
  seat,
  name,
  profile,
  pilot,
  mission,
});

interface TypedFlyer {
  aircraft: string;
  pilot?: Quality;
  strafing?: boolean;
}

/** A fighter that is sent against the ground strafes without being told to; flak is another matter. */
function missionMeant(profile: AircraftProfile, { strafing }: TypedFlyer, doing: 'striking' | 'shot at'): Mission {
  if (strafing || (doing === 'striking' && profile.role === 'fighter')) return 'strafe';
  return doing === 'striking' && profile.role === 'spotter' ? 'attack' : usualMission(profile);
}

/** `unit` is set when the name is a unit's. Without a table it can only be a type. */
export function findFlyer(
  table: CdtobTable | undefined,
  input: TypedFlyer,
  doing: 'striking' | 'shot at',
): { flyer: Flyer; unit?: Aircraft } {
  if (!table || !isUnit(table, input.aircraft)) {
    const profile = findProfile(table?.view, input.aircraft);
    const mission = missionMeant(profile, input, doing);
    const unfit = whyTypeCannot(profile, mission);
    if (unfit) refuse(`${unfit}.`);
    if (input.strafing === false && mission === 'strafe')
      refuse(`${profile.name} can only strafe. Leave out ${optionName('strafing')}.`);
    return { flyer: { name: profile.name, profile, pilot: input.pilot ?? 'regular', mission } };
  }
  const unit = (doing === 'striking' ? ownUnit : findUnit)(table, input.aircraft, 'aircraft');
  requireFlying(unit);
  held(unit, 'pilot', unit.pilot, input.pilot);
  const placed = unit.sortie?.mission;
  if (placed) held(unit, 'mission', placed, input.strafing ? 'strafe' : undefined);
  else if (input.strafing && !speaksFor(table.viewer, unit.seat))
    refuse(`${unit.name} is not placed yet, and only ${unit.seat} or the umpire can say that it strafes.`);
  const mission = placed ?? missionMeant(unit.profile, input, doing);
  held(unit, 'strafing', mission === 'strafe', input.strafing);
  const fault = placed ? undefined : whyCannotFly(table.view, unit, mission);
  if (fault) refuse(`${fault}.`);
  if (doing === 'striking') requireStrikeCanBegin(table.view, unit, mission);
  return { flyer: flyerOf(unit, mission), unit };
}

function requireStrikeCanBegin(state: State, unit: Aircraft, mission: Mission): void {
  if (!attacksGround(mission))
    refuse(`${unit.name} was placed to ${mission}, so it cannot attack the ground this turn.`);
  const grounded = whyGrounded(state.visibility ?? Infinity);
  if (grounded) refuse(`No attack can be made: ${grounded}.`);
}

/** The sortie to change. Using an aircraft places it, if its owner has not done so. */
export function sortieOf(state: State, id: string, mission: Mission): Sortie {
  const aircraft = unitById(state, id, 'aircraft');
  aircraft.sortie ??= newSortie();
  aircraft.sortie.mission ??= mission;
  return aircraft.sortie;
}
