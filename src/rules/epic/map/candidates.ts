import type { Landmark, Point } from '../../toolkit.ts';
import { homeEdge, legsText, manoeuvres, objectivesOf, onEdge, pointText, range, scenarioOf } from '../../toolkit.ts';
import { chargeElevation, moverOf, whyNoCharge } from '../actions/moving.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf, passengersOf } from '../records/detachments.ts';
import { limitsOf, usualElevation } from '../resolvers/movement.ts';
import { isAirborne, isFlyer, isFlyingThruster, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { badGround, type GoInput, landingGround } from './route.ts';

/** A move worth weighing. It may turn out to be illegal. */
export interface Candidate {
  label: string;
  input: Omit<GoInput, 'unit'>;
}

const NEAREST = 3;

const nearestFew = <Thing>(from: Point, things: readonly Thing[], at: (thing: Thing) => Point): Thing[] =>
  things.toSorted((a, b) => range(from, at(a)) - range(from, at(b))).slice(0, NEAREST);

/** Where a unit is, or where it would come on or unload. */
function whereabouts(table: EpicTable, unit: Detachment): Detachment['at'] {
  const scenario = scenarioOf(table);
  if (unit.reserve) return onEdge(scenario.table, homeEdge(scenario, unit.seat), unit.at);
  return table.view.units.find(({ id }) => id === unit.carrier)?.at ?? unit.at;
}

function landings(table: EpicTable, from: Point, objectives: readonly Landmark[]): Candidate[] {
  const field = scenarioOf(table).table;
  const beside = objectives.flatMap((objective) => {
    const spot = landingGround(field, objective, from);
    return spot ? [{ label: `land by ${objective.name}`, input: { to: pointText(spot) } }] : [];
  });
  return [...beside, { label: 'land at once', input: {} }];
}

function plainFlights(table: EpicTable, unit: Detachment, order: UnitOrder): Candidate[] {
  const verdict = limitsOf(
    moverOf(unit, order === 'first-fire' ? 'advance' : order),
    { elevation: unit.elevation, contact: false },
    table.options,
  );
  if (!verdict.allowed) return [];
  return manoeuvres(scenarioOf(table).table, whereabouts(table, unit), verdict.limits).map(({ label, legs }) => ({
    label: label.toLowerCase(),
    input: { path: legsText(legs), elevation: 'high' },
  }));
}

function attacks(table: EpicTable, unit: Detachment, order: UnitOrder, from: Point): Candidate[] {
  const enemies = enemiesOf(table.view, unit.seat);
  if (order === 'charge') {
    const reach = 2 * unit.profile.move + table.options['contact-range'];
    const foes = enemies.filter(
      (foe) => !whyNoCharge(unit, chargeElevation(unit, foe), foe) && range(from, foe.at) <= reach,
    );
    return nearestFew(from, foes, ({ at }) => at).map((foe) => ({
      label: `charge ${foe.name}`,
      input: { charge: foe.id },
    }));
  }
  const targets = nearestFew(
    from,
    enemies.filter((enemy) => !isFlyingThruster(enemy)),
    ({ at }) => at,
  );
  if (unit.kind !== 'thruster')
    return targets.slice(0, 1).map(({ id, name }) => ({ label: `toward ${name}`, input: { to: id } }));
  return targets.flatMap(({ id, name }) =>
    (['high', 'low'] as const).map((elevation) => ({
      label: `attack ${name}${elevation === 'low' ? ' low' : ''}`,
      input: { target: id, elevation },
    })),
  );
}

function jumps(table: EpicTable, unit: Detachment, from: Point, objectives: readonly Landmark[]): Candidate[] {
  if (!passengersOf(table.view, unit).some(({ kind }) => kind === 'jump-troops')) return [];
  return objectives.map((objective) => ({
    label: `drop troops on ${objective.name}`,
    input: { to: pointText(objective), 'jump-at': Math.floor(range(from, objective)) },
  }));
}

export function candidatesFor(table: EpicTable, unit: Detachment, order: UnitOrder): Candidate[] {
  const from = whereabouts(table, unit);
  const objectives = nearestFew(from, objectivesOf(scenarioOf(table).table), (point) => point);
  const hold = { label: unit.carrier === null ? 'stay put' : 'unload', input: {} };
  if (isFlyer(unit) && order === 'first-fire') {
    if (usualElevation(unit, order) === 'ground')
      return [
        ...landings(table, from, objectives),
        ...(badGround(scenarioOf(table).table, from) ? plainFlights(table, unit, order) : []),
      ];
    const away = objectives.map((objective) => ({
      label: `take off toward ${objective.name}`,
      input: { to: pointText(objective), elevation: 'high' as const },
    }));
    return [{ label: 'take off', input: { elevation: 'high' } }, ...away];
  }
  if (order === 'first-fire' || unit.profile.move === 0 || (isFlyer(unit) && !isAirborne(unit))) return [hold];
  const toward = objectives.map((objective) => ({
    label: `toward ${objective.name}`,
    input: { to: pointText(objective) },
  }));
  const rest = unit.kind === 'thruster' ? plainFlights(table, unit, order) : [hold];
  return [...attacks(table, unit, order, from), ...jumps(table, unit, from, objectives), ...toward, ...rest];
}
