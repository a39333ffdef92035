import { does, type Limits, refuse } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { combined, EFFECT_NAMES, type Evasion, type Harm, UNHARMED } from '../resolvers/damage.ts';
import { BANDS, type Band, bandOf, LEAST_SPEED, SHARPEST_TURN, TOP_SPEED } from '../resolvers/flight.ts';
import { FRONT_ARC } from '../resolvers/shooting.ts';
import { type Aircraft, CREW, type Crewman, MUNITIONS, type Sighted, type TgwUnit } from '../state.ts';

/** An aircraft is lost from the fatal hit, though it crashes later. */
export const isLost = (unit: TgwUnit): boolean =>
  unit.kind === 'aircraft' ? unit.harm.doom !== undefined || unit.where === 'crashed' : unit.models === 0;

export const onTheGround = (unit: TgwUnit): boolean => unit.kind !== 'aircraft' || unit.where === 'landed';

export const enemiesOf = ({ view, areEnemies }: TgwTable, { seat }: TgwUnit): TgwUnit[] =>
  view.units.filter(
    (unit) => areEnemies(unit.seat, seat) && !isLost(unit) && !(unit.kind === 'aircraft' && unit.where === 'off-table'),
  );

/** Troops move unreported on the players' own table, so an attack may find them in cover that the game does not know of. */
export const mayHaveTakenCover = (unit: TgwUnit): boolean => unit.kind === 'troops' && !unit.pose && !unit.cover;

export const asSeen = (unit: TgwUnit, cover: boolean | undefined): TgwUnit =>
  cover && unit.kind === 'troops' && mayHaveTakenCover(unit) ? { ...unit, cover } : unit;

/** What a blast can catch. */
export const isExposed = (unit: TgwUnit): boolean => onTheGround(unit) && !isLost(unit);

export const isFalling = (unit: Aircraft): boolean => unit.harm.doom !== undefined && unit.where !== 'crashed';

/** The worse of the evasion that it is flying and the one that it owes. */
export const evasionOf = ({ harm, evading }: Aircraft): Evasion =>
  combined(harm, { ...UNHARMED, evasion: evading }).evasion;

export function beginEvasion(aircraft: Aircraft): void {
  aircraft.evading = evasionOf(aircraft);
  aircraft.harm.evasion = 'none';
}

export const crewOf = ({ fit }: Aircraft): Crewman[] => CREW.slice(0, fit.crew);

export const freeCrew = (aircraft: Aircraft): Crewman[] =>
  crewOf(aircraft).filter((man) => !aircraft.thisTurn.acted.includes(man));

export const gunsOf = ({ fit }: Aircraft, man: Crewman): number => (man === 'pilot' ? fit.guns : fit.rearGuns);

export const arcOf = (man: Crewman): Sighted['arc'] => (man === 'pilot' ? 'fixed' : 'rear');

/** All guns fire from the end of the move, so a target that was ahead for one man is not astern for another. */
export function liesInOtherArc(
  { thisTurn }: Aircraft,
  man: Crewman,
  id: string | undefined,
  options: Options,
): boolean {
  const arcsMeet = FRONT_ARC + options['rear-arc'] >= 360;
  return !arcsMeet && (thisTurn.sighted ?? []).some(({ target, arc }) => target === id && arc !== arcOf(man));
}

export const isFast = ({ where, speed }: Aircraft): boolean =>
  where !== 'landed' && speed !== null && bandOf(speed) === 'fast';

/** Whether a turn parked would reload anything. */
export const wantsRearming = ({ left, fit }: Aircraft, options: Options): boolean =>
  options.rearming && MUNITIONS.some((kind) => left[kind] < fit[`${kind}s`]);

export function turnsAllowed(band: Band, aircraft?: Aircraft): number {
  if (aircraft && evasionOf(aircraft) !== 'none') return 0;
  return Math.max(0, BANDS[band].turns - (aircraft?.harm.ailerons ?? 0));
}

export const turnsLeft = (aircraft: Aircraft): number =>
  Math.max(0, turnsAllowed(bandOf(aircraft.speed ?? 0), aircraft) - aircraft.thisTurn.turns);

function speedLimit(aircraft: Aircraft | undefined, landing: boolean): { most: number; why?: string } {
  const slow = BANDS.slow.upTo;
  if (landing || aircraft?.where === 'landed') return { most: slow, why: 'Aircraft land and take off at slow speed.' };
  if (aircraft?.where === 'off-table') return { most: slow, why: 'An aircraft returns to the table at slow speed.' };
  const most = aircraft?.harm.topSpeed ?? TOP_SPEED;
  return most < TOP_SPEED ? { most, why: 'Its engine is damaged.' } : { most };
}

function turnLimit(aircraft: Aircraft | undefined): string | undefined {
  if (aircraft && evasionOf(aircraft) !== 'none') return 'Its pilot is evading, and must fly straight.';
  return aircraft?.harm.ailerons ? 'Its ailerons are damaged.' : undefined;
}

/** What the next move may be. With no aircraft, for one that is undamaged. */
export function limitsOf(aircraft: Aircraft | undefined, landing: boolean): Limits {
  const { most, why } = speedLimit(aircraft, landing);
  const bands = ['slow', 'medium', 'fast'] as const;
  return {
    least: LEAST_SPEED,
    most,
    turns: bands.map((band) => ({ upTo: BANDS[band].upTo, turns: turnsAllowed(band, aircraft) })),
    turnAngle: SHARPEST_TURN,
    because: [why, turnLimit(aircraft)].filter(Boolean).join(' ') || undefined,
  };
}

export function refuseLost(unit: TgwUnit): void {
  if (!isLost(unit)) return;
  if (unit.kind !== 'aircraft') refuse(`${does(unit.name, 'has', 'have')} been destroyed.`);
  if (!unit.harm.doom || !isFalling(unit)) refuse(`${unit.name} has crashed.`);
  refuse(`${unit.name} is going down (${EFFECT_NAMES[unit.harm.doom]}). It can only crash, and cannot be attacked.`);
}

/** Why nobody aboard may attack this turn, as the rest of a sentence about the aircraft. */
export function attackBar(aircraft: Aircraft, attack: 'fire' | 'drop', options: Options): string | undefined {
  const { where, thisTurn } = aircraft;
  if (thisTurn.usedRunway) return 'may not attack in a turn when it lands or takes off';
  if (where === 'landed') return 'is on the ground, and can attack only in flight';
  if (evasionOf(aircraft) === 'straight-no-attacks') return 'is evading, and may not attack until it has flown a turn';
  if (where === 'off-table' && !(attack === 'drop' && thisTurn.moved && options['drop-when-leaving']))
    return 'is off the table, and may not attack until it returns';
  return undefined;
}

export interface Flown {
  speed: number;
  turns: number;
  ends: Aircraft['where'];
}

export function recordMove(aircraft: Aircraft, { speed, turns, ends }: Flown): void {
  const usedRunway = aircraft.where === 'landed' || ends === 'landed';
  const settled = aircraft.where !== 'flying' || ends !== 'flying' || (aircraft.harm.rudder && turns > 0);
  beginEvasion(aircraft);
  aircraft.thisTurn = { ...aircraft.thisTurn, moved: true, settled, usedRunway, turns };
  aircraft.speed = speed;
  aircraft.where = ends;
}

export function inflict(aircraft: Aircraft, harm: Harm): void {
  aircraft.harm = combined(aircraft.harm, harm);
  // On the ground there is nowhere to fall.
  if (harm.doom && aircraft.where === 'landed') aircraft.where = 'crashed';
}
