import { activeSeat, ownUnit, ownUnits, refuse, unitById, wantActor } from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { arcOf, attackBar, crewOf, freeCrew, gunsOf, limitsOf, recordMove, refuseLost } from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import { findWeapon, MOST } from '../records/profiles.ts';
import { isAt, requireTurn } from '../records/turn.ts';
import { bandOf } from '../resolvers/flight.ts';
import type { Battery, Gunner } from '../resolvers/gunnery.ts';
import type { Aircraft, Crewman, Ground, Step } from '../state.ts';
import { END_TURN, speedButton } from './buttons.ts';

/** One crewman's one action of the turn. */
export interface CrewAction {
  id: string;
  by: Crewman;
  speed: number;
}

/** Whether the sequence has reached an order for the aircraft that was named, or else for the caller's side. */
export const dueAt =
  (...kinds: Step['kind'][]) =>
  ({ aircraft }: { aircraft?: string }, table: TgwTable): boolean =>
    isAt(table, aircraft === undefined ? undefined : ownUnit(table, aircraft, 'aircraft'), ...kinds);

/** The aircraft that was named, or else the only one that fits on the side whose go it is. */
export function aircraftFor(table: TgwTable, typed: string | undefined): Aircraft {
  if (typed !== undefined) return ownUnit(table, typed, 'aircraft');
  const own = ownUnits(table, 'aircraft');
  const inTurn = own.filter(({ seat }) => seat === activeSeat(table.view));
  return wantActor('aircraft', inTurn.length > 0 ? inTurn : own, 'You have no aircraft that can do that.');
}

/** The speed that the game holds for an aircraft, or the typed one while it holds none. */
export function speedOf(aircraft: Aircraft, typed: number | undefined): number | undefined {
  const { name, speed } = aircraft;
  if (speed === null || typed === undefined || typed === speed) return speed ?? typed;
  return refuse(
    `The game has ${name}’s speed as ${inches(speed)}, not ${inches(typed)}. Leave it out, or enter its move.`,
    [speedButton(aircraft)],
  );
}

/** Refuses an aircraft that is not free to attack, and gives its speed. */
export function attacker(
  table: TgwTable,
  aircraft: Aircraft,
  typedSpeed: number | undefined,
  attack: 'fire' | 'drop',
): { aircraft: Aircraft; speed: number } {
  const { name } = aircraft;
  refuseLost(aircraft);
  requireTurn(table, aircraft, 'shoot');
  const bar = attackBar(aircraft, attack, table.options);
  if (bar) refuse(`${name} ${bar}.`);
  const speed =
    speedOf(aircraft, typedSpeed) ?? refuse(`${name} has no speed yet. Enter its move first.`, [speedButton(aircraft)]);
  const { most, because } = limitsOf(aircraft, false);
  if (!aircraft.thisTurn.moved && speed > most)
    refuse(`${name} may now fly at most ${inches(most)}. ${because} Enter its move first.`, [speedButton(aircraft)]);
  return { aircraft, speed };
}

/** The men who could take an action: the one named, or all who have not had theirs. */
export function crewFor(table: TgwTable, aircraft: Aircraft, named: Crewman | undefined): [Crewman, ...Crewman[]] {
  if (named && !crewOf(aircraft).includes(named)) refuse(`${aircraft.name} carries no ${named}.`);
  const [first, ...others] = freeCrew(aircraft).filter((man) => !named || man === named);
  if (first) return [first, ...others];
  const who = named ?? (aircraft.fit.crew === 1 ? 'pilot' : 'whole crew');
  return refuse(
    `${aircraft.name}’s ${who} has already acted. Each crewman has one action a turn.`,
    table.scenario ? [] : [END_TURN],
  );
}

export function spendAction({ id, by, speed }: CrewAction, play: TgwPlay): Aircraft {
  const aircraft = unitById(play.state, id, 'aircraft');
  if (aircraft.speed === null) recordMove(aircraft, { speed, turns: 0, ends: 'flying' });
  aircraft.thisTurn.acted.push(by);
  return aircraft;
}

/** A crewman at his guns, or with the hand weapon if he has none or chooses it. */
export function gunnerOf(table: TgwTable, aircraft: Aircraft, { by, speed }: CrewAction, byHand = false): Gunner {
  const guns = byHand ? 0 : gunsOf(aircraft, by);
  const weapon = findWeapon(guns > 0 ? aircraft.fit.gun : aircraft.fit.handWeapon, table.options, table.view);
  const mount = guns === 0 ? 'hand' : arcOf(by);
  return { weapon, guns: Math.max(1, guns), mount, band: bandOf(speed), ace: aircraft.ace && by === 'pilot' };
}

/** Undefined for a unit with nothing to fire. */
export function batteryOf({ options, view }: TgwTable, troops: Ground): Battery | undefined {
  const firing = Math.min(troops.weapons, troops.models);
  if (troops.weapon === undefined || firing === 0) return undefined;
  const weapon = findWeapon(troops.weapon, options, view);
  return { weapon, shots: Math.min(MOST.shots, weapon.shots * firing), skill: troops.skill ?? options.skill };
}
