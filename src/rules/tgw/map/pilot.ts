import type { Goal, Limits, Point, Pose } from '../../toolkit.ts';
import {
  compassText,
  distance,
  endOf,
  headsInward,
  inArc,
  manoeuvres,
  offNose,
  pathLabel,
  planPath,
  scenarioOf,
  shifted,
} from '../../toolkit.ts';
import { gunnerOf } from '../actions/attacker.ts';
import type { TgwTable } from '../kit.ts';
import { enemiesOf, evasionOf, freeCrew, isLost, limitsOf, onTheGround, wantsRearming } from '../records/aircraft.ts';
import { BANDS, LEAST_SPEED } from '../resolvers/flight.ts';
import { aimFromAir } from '../resolvers/gunnery.ts';
import { FRONT_ARC } from '../resolvers/shooting.ts';
import type { Aircraft, TgwUnit } from '../state.ts';
import { type Attack, airAttacks, groundShots, volleyValue } from './attacks.ts';
import {
  afterFlying,
  attackGoal,
  carriesLoad,
  cleared,
  flightOf,
  nearestRunway,
  obstruction,
  type Route,
} from './flights.ts';
import { headingToCentre } from './fly.ts';
import { placeOf } from './layout.ts';
import { worthOf } from './score.ts';

interface Candidate extends Route {
  /** The enemy that it was planned toward. */
  quarry?: TgwUnit;
  /** One of the plain turns and straights, rather than a path planned toward something. */
  plain?: boolean;
}

export interface Judged extends Candidate {
  label: string;
  score: number;
  /** What the move is for: its best attack, or a drop on the same target. */
  attack?: Attack;
}

/** How much a point that the enemy might score weighs against one of our own. */
const CAUTION = 0.5;
const MOST_QUARRIES = 4;
/** Bounds the time that a move takes to choose on a crowded table. */
const MOST_GROUND_UNITS_WEIGHED = 12;
const MOST_ENEMY_AIRCRAFT_WEIGHED = 6;
/** The distance from which an attack is easiest to make next turn. */
const RUN_IN = 15;

/** In bases. Any closer, and two aircraft cannot be told apart on the map. */
const ELBOW_ROOM = 3;
const COST_OF_CROWDING = 3;

function startsOf(table: TgwTable, aircraft: Aircraft): Pose[] {
  const from = placeOf(aircraft);
  if (aircraft.where === 'flying') return [from];
  const inward = headingToCentre(table, from);
  return [0, -45, 45]
    .map((off) => ({ ...from, heading: (inward + off + 360) % 360 }))
    .filter((start) => headsInward(scenarioOf(table).table, start));
}

/** The enemies most worth a planned path: the nearest for their value. */
function quarriesOf(table: TgwTable, aircraft: Aircraft): TgwUnit[] {
  const appeal = (unit: TgwUnit): number => {
    const suited = onTheGround(unit) === carriesLoad(aircraft) ? 2 : 1;
    return (worthOf(unit.kind, table.options) * suited) / (RUN_IN + distance(placeOf(aircraft), placeOf(unit)));
  };
  return enemiesOf(table, aircraft)
    .sort((a, b) => appeal(b) - appeal(a))
    .slice(0, MOST_QUARRIES);
}

function candidates(table: TgwTable, aircraft: Aircraft, quarries: readonly TgwUnit[]): Candidate[] {
  const field = scenarioOf(table).table;
  const limits = limitsOf(aircraft, false);
  const slow: Limits = { ...limits, most: Math.min(limits.most, BANDS.slow.upTo) };
  const hasCauseToLand = aircraft.where !== 'landed' && wantsRearming(aircraft, table.options);
  const runway = hasCauseToLand && nearestRunway(table, placeOf(aircraft), aircraft.seat);
  return startsOf(table, aircraft).flatMap((start) => {
    const planned = (within: Limits, goal: Goal, land = false): Route => ({
      start,
      land,
      legs: planPath(field, start, within, goal),
    });
    return [
      ...quarries.map((quarry) => {
        const goal = attackGoal(aircraft, quarry);
        return { ...planned('over' in goal ? slow : limits, goal), quarry };
      }),
      ...manoeuvres(field, start, limits).map(({ legs }) => ({ start, legs, land: false, plain: true })),
      ...(runway ? [planned(slow, { to: runway }, true)] : []),
    ];
  });
}

/** Names a move for what it does, which may be less than it was planned to do. */
function labelOf(table: TgwTable, aircraft: Aircraft, { start, legs, land, quarry }: Candidate): string {
  if (land) return 'Land to rearm';
  const shape = pathLabel(scenarioOf(table).table, legs);
  const setOff = aircraft.where === 'flying' ? '' : `Head ${compassText(start.heading)}. `;
  if (evasionOf(aircraft) !== 'none') return `${setOff}Evade: ${shape.toLowerCase()}`;
  const facesQuarry = quarry && inArc(endOf(start, legs), placeOf(quarry), FRONT_ARC);
  return facesQuarry ? `Toward ${quarry.name}` : setOff + shape;
}

/** Roughly the closest range from which an enemy could fire at a point after its next move. */
function closingRange(enemy: Aircraft, point: Point): number {
  const from = placeOf(enemy);
  const [apart, off] = [distance(from, point), Math.abs(offNose(from, point))];
  if (evasionOf(enemy) !== 'none') return off < 10 ? Math.abs(apart - BANDS.medium.upTo) : Infinity;
  if (off > 150) return apart + LEAST_SPEED / 2;
  const reach = BANDS[off < 60 ? 'fast' : off < 100 ? 'medium' : 'slow'].upTo;
  return Math.max(apart - Math.min(reach, enemy.harm.topSpeed), LEAST_SPEED - apart, 0);
}

function danger(table: TgwTable, flown: Aircraft): number {
  if (flown.where === 'off-table') return 0;
  let sum = 0;
  for (const enemy of enemiesOf(table, flown)) {
    if (enemy.kind !== 'aircraft') sum += groundShots(table, enemy, [flown])[0]?.value ?? 0;
    else if (enemy.where === 'flying' && evasionOf(enemy) !== 'straight-no-attacks') {
      const gunner = gunnerOf(table, enemy, { id: enemy.id, by: 'pilot', speed: LEAST_SPEED });
      const aim = aimFromAir(gunner, { aloft: true, range: closingRange(enemy, placeOf(flown)) }, table.options);
      // It has others to choose from.
      if (!('barred' in aim)) sum += volleyValue(aim, flown, table) / 2;
    }
  }
  return sum;
}

/** The best attack of each crewman, where a drop takes anybody's place. */
function promise(attacks: readonly Attack[], crew: number): number {
  const men = new Set<string | undefined>();
  let [sum, actions] = [0, crew];
  for (const { by, value } of attacks) {
    if (actions === 0 || value <= 0 || men.has(by)) continue;
    men.add(by);
    sum += value;
    actions--;
  }
  return sum;
}

function awkwardness(pose: Pose, quarry: TgwUnit | undefined): number {
  if (!quarry) return 0;
  const point = placeOf(quarry);
  return Math.max(0, distance(pose, point) - RUN_IN) / 40 + Math.abs(offNose(pose, point)) / 1500;
}

/** The table without the ground units and enemy aircraft that are furthest from where the aircraft is going. */
function surroundings(table: TgwTable, aircraft: Aircraft, quarries: readonly TgwUnit[]): TgwTable {
  const { view } = table;
  const from = placeOf(aircraft);
  const ahead = shifted(from, from.heading, LEAST_SPEED);
  const beyond = (most: number, wanted: (unit: TgwUnit) => boolean): TgwUnit[] =>
    view.units
      .filter((unit) => wanted(unit) && !isLost(unit))
      .sort((a, b) => distance(ahead, placeOf(a)) - distance(ahead, placeOf(b)))
      .slice(most);
  const far = new Set([
    ...beyond(MOST_GROUND_UNITS_WEIGHED, ({ kind }) => kind !== 'aircraft'),
    ...beyond(
      MOST_ENEMY_AIRCRAFT_WEIGHED,
      ({ kind, seat }) => kind === 'aircraft' && table.areEnemies(seat, aircraft.seat),
    ),
  ]);
  const units = view.units.filter(
    (unit) => quarries.includes(unit) || !(far.has(unit) || (unit.kind !== 'aircraft' && isLost(unit))),
  );
  return { ...table, view: { ...view, units } };
}

/** An aircraft's likely moves, the best first. */
export function judgeMoves(whole: TgwTable, aircraft: Aircraft): Judged[] {
  const quarries = quarriesOf(whole, aircraft);
  const table = surroundings(whole, aircraft, quarries);
  const room = ELBOW_ROOM * table.options.base;
  return candidates(table, aircraft, quarries)
    .flatMap((candidate): Judged[] => {
      const plan = cleared(whole, aircraft, cleared(whole, aircraft, candidate, room));
      const flown = afterFlying(table, aircraft, plan);
      if (plan.land && flown.where !== 'landed') return [];
      const attacks = airAttacks(table, flown);
      const hoped = promise(attacks, freeCrew(flown).length);
      const crowding = obstruction(whole, aircraft, flightOf(table, plan), room) ? COST_OF_CROWDING : 0;
      const costs = CAUTION * danger(table, flown) + awkwardness(placeOf(flown), quarries[0]) + crowding;
      const score = hoped - costs - (plan.land ? 1 : 0);
      const drop = attacks.find(({ by, target }) => !by && target === attacks[0]?.target);
      return [
        {
          ...candidate,
          ...plan,
          label: labelOf(table, aircraft, { ...candidate, ...plan }),
          score,
          attack: drop ?? attacks[0],
        },
      ];
    })
    .sort((a, b) => b.score - a.score);
}
