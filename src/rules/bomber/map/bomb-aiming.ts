import { ahead, HEADINGS, type Heading, type Hex, hexDistance, onGrid, optionName, refuse } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import type { Aircraft, Seen } from '../records/aircraft.ts';
import { flickLength, launchOffset, missBy, STICKS } from '../resolvers/bombs.ts';
import type { Position } from './paths.ts';
import { chartFor, flakRisk, hexOn, occupied, placeOf } from './sky.ts';

const FACES = [1, 2, 3, 4, 5, 6];

export interface BombRun {
  /** The aircraft, after any nudge. */
  from: Position;
  nudge: Heading | 'none';
  launch: Hex;
  aim: Hex;
  distance: number;
  /** What it scores on average. */
  points: number;
}

export const cloudFlick = ({ options, view }: BomberTable): number => (view.weather.cloud ? options['cloud-flick'] : 0);

export const flickFor = (table: BomberTable, { track }: Seen, distance: number): number =>
  flickLength(distance, track.height) + cloudFlick(table);

function meanPoints(table: BomberTable, aim: Hex, flick: number): number {
  const { options } = table;
  const misses = FACES.map((face) => missBy(face, flick, options['bomb-divisor']));
  let points = 0;
  for (const plot of chartFor(table).plots) {
    const ring = hexDistance(aim, plot);
    for (const miss of misses) if (miss === ring) points += options[`points-${plot.building}`] / Math.max(1, 6 * ring);
  }
  return (points * STICKS) / FACES.length;
}

function runsFrom(
  table: BomberTable,
  aircraft: Seen,
  at: Position,
  nudge: BombRun['nudge'],
  aims: readonly Hex[],
): BombRun[] {
  const from = nudge === 'none' ? at : { ...ahead(at, nudge), heading: at.heading };
  const launch = ahead(from, from.heading, launchOffset(aircraft.track.speed, aircraft.track.height));
  return aims.map(({ q, r }) => {
    const aim = { q, r };
    const distance = hexDistance(launch, aim);
    return { from, nudge, launch, aim, distance, points: meanPoints(table, aim, flickFor(table, aircraft, distance)) };
  });
}

/** The mean score of the best aim from a place, without a nudge. */
export const worthFrom = (table: BomberTable, aircraft: Seen, at: Position): number =>
  Math.max(...runsFrom(table, aircraft, at, 'none', chartFor(table).targets).map(({ points }) => points));

/** Every run open to an aircraft that is over the target, the best first. The nudge also picks the photo run's flak. */
export function runsOpen(table: BomberTable, aircraft: Seen, aim?: Hex): BombRun[] {
  const chart = chartFor(table);
  const at = placeOf(aircraft);
  const free = (heading: Heading): boolean => onGrid(chart, ahead(at, heading)) && !occupied(table, ahead(at, heading));
  const nudges = ['none' as const, ...(aircraft.track.go.mayNudge ? HEADINGS.filter(free) : [])];
  const worth = ({ points, from }: BombRun): number =>
    points - flakRisk(table, aircraft, ahead(from, from.heading, aircraft.track.speed)).cards / 2;
  return nudges
    .flatMap((nudge) => runsFrom(table, aircraft, at, nudge, aim ? [aim] : chart.targets))
    .sort((a, b) => worth(b) - worth(a));
}

/** The run that a player asks for. The bomb aimer chooses whatever is left out. */
export function runOrdered(table: BomberTable, aircraft: Aircraft, at?: string, nudge?: BombRun['nudge']): BombRun {
  const [head] = table.view.agenda;
  if (head?.kind !== 'release' || head.unit !== aircraft.id)
    refuse(
      `${aircraft.name} bombs when it ends a move with a target hex straight ahead, no further off than its speed.`,
    );
  const runs = runsOpen(table, aircraft, at === undefined ? undefined : hexOn(chartFor(table), at));
  const why = aircraft.track.go.mayNudge
    ? 'That hex is taken, or off the map. Nudge another way.'
    : `The bomb aimer has not earned a nudge. Leave ${optionName('nudge')} out.`;
  return runs.find((run) => nudge === undefined || run.nudge === nudge) ?? refuse(why);
}
