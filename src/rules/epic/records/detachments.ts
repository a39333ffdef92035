import { does, plural, refuse, slash, type Unit } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { Victim } from '../resolvers/shooting.ts';
import { type Elevation, isAirborne, isFlyer, isTroops, type UnitOrder } from '../resolvers/terms.ts';
import { type Detachment, type Doings, editSealed, type State, sealedBy } from '../state.ts';
import type { Profile } from './profiles.ts';

export function freshDoings(fallingBack: boolean): Doings {
  const order = fallingBack ? 'fall-back' : null;
  return {
    ordered: fallingBack,
    order,
    moved: false,
    spent: 0,
    fired: [],
    foe: null,
    fought: false,
    faced: 0,
  };
}

export interface Deployment {
  models?: number;
  elevation?: Elevation;
  reserve?: boolean;
}

/** Section 2: refuses a deployment that the rules forbid. */
export function checkStart(profile: Profile, { elevation, reserve }: Deployment): void {
  if (reserve && profile.kind !== 'thruster') refuse('Only Thrusters may be held in reserve.');
  if (!isFlyer(profile) && elevation && elevation !== 'ground') refuse('Only a flyer can be low or high.');
  if (profile.kind === 'thruster' && elevation === 'ground' && (profile.carries === 0 || reserve))
    refuse('Only a transport Thruster on the table may be on the ground. Make it low or high.');
}

export function newDetachment(
  unit: Omit<Unit, 'kind'>,
  profile: Profile,
  given: Deployment,
  options: Options,
): Detachment {
  const { models = profile.models, elevation = isFlyer(profile) ? 'high' : 'ground', reserve = false } = given;
  return {
    ...unit,
    ...freshDoings(false),
    kind: profile.kind,
    profile,
    size: models,
    models,
    elevation,
    reserve,
    carrier: null,
    nerve: 'steady',
    overdue: false,
    waitsFor: [],
    chaosCards: profile.hull === 'warp-palace' ? options['chaos-cards'] : 0,
    doomed: false,
    kills: 0,
    at: { x: 0, y: 0, heading: 0 },
    track: [],
  };
}

export const isAlive = ({ models }: Detachment): boolean => models > 0;
export const isOnTable = (unit: Detachment): boolean => isAlive(unit) && !unit.reserve && unit.carrier === null;

export function requireAlive(unit: Detachment): Detachment {
  if (unit.doomed)
    refuse(
      `${unit.name}’s owner must first say whether to spend a Chaos Card. ${slash('/game turn')} has the buttons.`,
    );
  return isAlive(unit) ? unit : refuse(`${does(unit.name, 'has', 'have')} been destroyed.`);
}

export function requireOnTable(unit: Detachment): Detachment {
  requireAlive(unit);
  if (unit.reserve) refuse(`${does(unit.name, 'is', 'are')} in reserve, and must first move onto the table.`);
  return unit.carrier === null
    ? unit
    : refuse(`${does(unit.name, 'is', 'are')} aboard a transport, and must unload first.`);
}

export const unitsOf = (state: State, seat: string): Detachment[] =>
  state.units.filter((unit) => unit.seat === seat && isAlive(unit));

export const enemiesOf = (state: State, seat: string): Detachment[] =>
  state.units.filter((unit) => unit.seat !== seat && isOnTable(unit));

export const carrierOf = (state: State, { carrier }: Detachment): Detachment | undefined =>
  carrier === null ? undefined : state.units.find(({ id }) => id === carrier);

export const passengersOf = (state: State, { id }: Detachment): Detachment[] =>
  state.units.filter((unit) => unit.carrier === id && isAlive(unit));

const standsAboard = (state: State, unit: Detachment): number =>
  passengersOf(state, unit).reduce((sum, { models }) => sum + models, 0);

/** Why these troops cannot ride in that transport, if they cannot. */
export function whyNoRoom(
  state: State,
  transport: Detachment,
  troops: Pick<Detachment, 'kind' | 'seat' | 'models'>,
): string | undefined {
  if (!isTroops(troops)) return 'Only infantry and jump troops ride in transports.';
  if (troops.seat !== transport.seat) return `${does(transport.name, 'belongs')} to ${transport.seat}.`;
  const room = transport.profile.carries * transport.models - standsAboard(state, transport);
  if (troops.models <= room) return undefined;
  return `${does(transport.name, 'has', 'have')} room for ${plural(Math.max(room, 0), 'more stand')}, not ${troops.models}.`;
}

/** The units that it is in close combat with. */
export const opponentsOf = (state: State, unit: Detachment): Detachment[] =>
  state.units.filter((other) => (other.foe === unit.id || unit.foe === other.id) && isOnTable(other));

/** The charges that have yet to be fought out. */
export const contactsOf = ({ units }: State): { attacker: Detachment; defender: Detachment }[] =>
  units
    .filter((unit) => unit.foe !== null && !unit.fought && isOnTable(unit))
    .flatMap((attacker) =>
      units.filter((unit) => unit.id === attacker.foe && isOnTable(unit)).map((defender) => ({ attacker, defender })),
    );

export const isEngaged = (state: State, unit: Detachment): boolean => opponentsOf(state, unit).length > 0;

/** Its order, if it has one that this board shows. */
export const orderOf = (state: State, unit: Detachment): UnitOrder | undefined =>
  unit.order ?? sealedBy(state, unit.seat).orders[unit.id];

/** Turns its order face up. `order` is for a unit that was given none in secret. */
export function reveal(state: State, unit: Detachment, order?: UnitOrder): void {
  unit.order = orderOf(state, unit) ?? order ?? null;
  unit.ordered = unit.order !== null;
  delete editSealed(state, unit.seat).orders[unit.id];
}

/** Gives or lifts Fall Back orders for the present turn, to suit its morale, unless it has already acted. */
export function settleOrder(state: State, unit: Detachment): void {
  const fallingBack = unit.nerve === 'falling-back';
  if (unit.moved || unit.fired.length > 0 || fallingBack === (unit.order === 'fall-back')) return;
  delete editSealed(state, unit.seat).orders[unit.id];
  unit.order = fallingBack ? 'fall-back' : null;
  unit.ordered = fallingBack;
}

/** Such as a supply dump, which no order would change. */
export const isInert = (unit: Detachment): boolean =>
  !isFlyer(unit) && unit.profile.move === 0 && unit.profile.weapons.length === 0;

export const hasFacing = (unit: Detachment): boolean => !isTroops(unit) && !isInert(unit);

export const everyWeapon = ({ profile }: Detachment): number[] => profile.weapons.map((_, index) => index);

export function victimOf(state: State, unit: Detachment): Victim {
  const { save, hull } = unit.profile;
  return { models: unit.models, save, hull, airborne: isAirborne(unit), stands: standsAboard(state, unit) };
}
