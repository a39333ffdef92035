import { between, inRange, lowest, ontoTable, type Point, pointOf, type SeatId, shifted } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { leadStands } from '../records/stands.ts';
import { canHurt } from '../resolvers/attack.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH } from '../resolvers/redirect.ts';
import type { Aircraft, Mission, Stand } from '../state.ts';
import {
  bearingOn,
  cornersAbout,
  exposedTo,
  fieldOf,
  gunsAgainst,
  reachToSpot,
  type Sited,
  sitedStands,
  spotterSees,
} from './field.ts';
import { type Forecast, type Forecaster, forecaster, prizeFor } from './forecast.ts';

const COMPASS = [0, 45, 90, 135, 180, 225, 270, 315];
const MOST_WEIGHED = 24;

const around = (table: CdtobTable, centre: Point, radius: number): Point[] =>
  COMPASS.map((heading) => ontoTable(fieldOf(table), shifted(centre, heading, radius)));

/** An even sample, so that a huge battle costs no more to advise on than a large one. */
function sample<Item>(items: readonly Item[]): Item[] {
  const every = Math.ceil(items.length / MOST_WEIGHED);
  return items.filter((_, index) => index % every === 0);
}

/** On each stand; and for a template, also between neighbours, where it may catch several. */
function aimingPoints({ weapon, exposed }: Forecaster, wanted: (stand: Sited<Stand>) => boolean): Point[] {
  const stands = exposed.filter((stand) => wanted(stand) && canHurt(weapon, stand.type));
  return sample(stands).flatMap((stand) => {
    const near =
      weapon.kind === 'he'
        ? stands.filter((other) => other !== stand && inRange(stand, other, weapon.square * 1.42))
        : [];
    return [stand, ...near.slice(0, 3).map((other) => between(stand, other, 0.5))].map(pointOf);
  });
}

/** The best point against each company that can be attacked, best first. */
export function bestStrikes(
  table: CdtobTable,
  aircraft: Aircraft,
  mission: Mission,
  wanted = (_stand: Stand): boolean => true,
): Forecast[] {
  const forecast = forecaster(table, aircraft, mission);
  const ranked = aimingPoints(forecast, (stand) => stand.seat !== aircraft.seat && wanted(stand))
    .map((point) => forecast.at(point))
    .flatMap((direct) =>
      direct.barred ? cornersAbout(table, direct.at, forecast.weapon).map((point) => forecast.at(point)) : direct,
    )
    .filter(({ targets }) => targets.length > 0)
    .sort((one, other) => other.worth - one.worth);
  return ranked.filter(
    (each) => ranked.find(({ targets }) => targets[0]?.company === each.targets[0]?.company) === each,
  );
}

/** For the defender: the attacker's own troops, then ground that is empty or under the most flak. Worst for him first. */
export function bestDiversions(table: CdtobTable, aircraft: Aircraft, mission: Mission, primary: Point): Forecast[] {
  const forecast = forecaster(table, aircraft, mission);
  const worst = (points: readonly Point[]): Forecast[] => {
    const legal = points
      .filter((point) => inRange(primary, point, ALTERNATIVE_REACH))
      .map((point) => forecast.at(point))
      .filter(({ barred }) => !barred || table.options['divert-under-patrol']);
    const found = lowest(legal, ({ worth }) => worth);
    return found ? [found] : [];
  };
  const friends = worst(aimingPoints(forecast, ({ seat }) => seat === aircraft.seat));
  const elsewhere = worst([...around(table, primary, 8), ...around(table, primary, 18), primary]);
  return [...friends, ...elsewhere].sort((one, other) => one.worth - other.worth);
}

/** The centre of the patrol circle that covers the most of a side's exposed stands, and the company nearest to it. */
export function bestPatrol(
  table: CdtobTable,
  over: SeatId,
  attacker: SeatId,
): { at: Point; company: string } | undefined {
  const stands = exposedTo(table, attacker).filter(({ seat }) => seat === over);
  const leads = sample(leadStands(stands));
  const centres = leads.flatMap((one, index) =>
    leads.slice(index).map((other) => ({ at: pointOf(between(one, other, 0.5)), company: one.company })),
  );
  const covered = ({ at }: { at: Point }): number =>
    stands.reduce((sum, stand) => sum + (inRange(at, stand, PATROL_RADIUS) ? prizeFor(table, stand) : 0), 0);
  return lowest(centres, (centre) => -covered(centre));
}

interface Station {
  at: Point;
  target: Sited<Stand>;
  guns: number;
}

/** For each enemy company that can be spotted, the place to see it from under the least flak. Best first. */
export function bestStations(table: CdtobTable, { seat }: Aircraft): Station[] {
  const guns = gunsAgainst(table, seat);
  const enemies = sitedStands(table.view).filter((stand) => stand.seat !== seat);
  const stations = sample(leadStands(enemies)).flatMap((target) => {
    const points = [...around(table, target, Math.max(0, reachToSpot(table, target) - 0.1)), pointOf(target)];
    const safestFirst = points
      .map((at) => ({ at, target, guns: bearingOn(table, guns, at).length }))
      .sort((one, other) => one.guns - other.guns);
    return safestFirst.find(({ at }) => spotterSees(table, at, target)) ?? [];
  });
  const merit = ({ target, guns }: Station): number => (prizeFor(table, target) / (1 + target.weight)) * 0.8 ** guns;
  return stations.sort((one, other) => merit(other) - merit(one));
}
