import { ahead, type Heading, headingAlong, hexDistance, onGrid, sixthsBetween, turned } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import type { Position } from '../map/paths.ts';
import { DODGE_WAYS, type DodgeLevel, type DodgeWay } from '../map/plans.ts';
import { chartFor, occupied, placeOf } from '../map/sky.ts';
import type { Options } from '../options.ts';
import { type Aircraft, isGliding, isStalled, limitsOf, type Seen } from '../records/aircraft.ts';
import { type Aspect, BEARINGS, gunsThatBear } from '../resolvers/guns.ts';

export interface Dodge {
  way: DodgeWay;
  level: DodgeLevel;
}

export const LEVELS: Record<DodgeLevel, number> = { level: 0, climb: 1, dive: -1 };

/** How one aircraft sees another in the next hex. */
export function aspectOf(from: Position, height: number, other: Position, otherHeight: number): Aspect | undefined {
  const heading = hexDistance(from, other) === 1 ? headingAlong(from, other) : undefined;
  const bearing = heading && BEARINGS[sixthsBetween(from.heading, heading)];
  return bearing && { bearing, above: otherHeight - height };
}

export const aspectBetween = (from: Seen, other: Seen): Aspect | undefined =>
  aspectOf(placeOf(from), from.track.height, placeOf(other), other.track.height);

/** What rules out any dodge at all. Everyone can see it. */
export function dodgeFault(aircraft: Seen, options: Options): string | undefined {
  if (isStalled(aircraft)) return `${aircraft.name} is in an uncontrolled dive, and cannot dodge`;
  if (aircraft.track.photo === 'due' && options['photo-dodge'] === 'forbidden')
    return `${aircraft.name} must fly straight and level for the photograph, and cannot dodge`;
  return undefined;
}

export const headingAfter = (heading: Heading, way: DodgeWay): Heading =>
  turned(heading, { left: -1, ahead: 0, right: 1 }[way]);

export function dodgedTo(from: Position, way: DodgeWay): Position {
  const heading = headingAfter(from.heading, way);
  return { ...ahead(from, heading), heading };
}

export function choiceFault(table: BomberTable, aircraft: Aircraft, { way, level }: Dodge): string | undefined {
  const height = aircraft.track.height + LEVELS[level];
  const ceiling = limitsOf(aircraft, table.options).height;
  if (level !== 'level' && (height < 1 || height > ceiling))
    return `${aircraft.name} must stay between heights 1 and ${ceiling}.`;
  if (level === 'climb' && (table.view.weather.icing || isGliding(aircraft)))
    return `${aircraft.name} cannot climb now.`;
  if (!table.scenario) return undefined;
  const end = dodgedTo(placeOf(aircraft), way);
  return onGrid(chartFor(table), end) && !occupied(table, end)
    ? undefined
    : 'That hex is taken, or off the map. Dodge another way.';
}

/** The legal dodges on the bot's table: first those that leave the fighter's arcs, and of those, the ones that hold the course. */
export function dodgesFrom(table: BomberTable, aircraft: Aircraft, fighter: Seen): (Dodge & { clear: boolean })[] {
  const levels = Object.keys(LEVELS) as DodgeLevel[];
  return DODGE_WAYS.toReversed()
    .flatMap((way) => levels.map((level) => ({ way, level })))
    .filter((dodge) => !choiceFault(table, aircraft, dodge))
    .map((dodge) => {
      const end = dodgedTo(placeOf(aircraft), dodge.way);
      const aspect = aspectOf(placeOf(fighter), fighter.track.height, end, aircraft.track.height + LEVELS[dodge.level]);
      return { ...dodge, clear: !aspect || gunsThatBear('ju88', aspect).length === 0 };
    })
    .sort((a, b) => Number(b.clear) - Number(a.clear));
}
