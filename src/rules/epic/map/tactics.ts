import {
  isIntricate,
  lowest,
  objectivesOf,
  offNose,
  type Point,
  range,
  scenarioOf,
  unlessRefused,
} from '../../toolkit.ts';
import { ordersOpenTo } from '../actions/order-rules.ts';
import { gunnerOf } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf, isOnTable, orderOf, passengersOf, unitsOf } from '../records/detachments.ts';
import { segmentOf } from '../resolvers/targeting.ts';
import { isFlyer, isFlyingThruster, isTroops, ORDER_NAMES, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { type Activation, activationOf } from './activation.ts';
import { candidatesFor } from './candidates.ts';
import { bestOf, duelChances, killText, likelyKills, threats, volleyBetween } from './prospects.ts';
import { type GoInput, passing } from './route.ts';
import { worthOf } from './shots.ts';

/* The bot weighs each move in victory points, from its own seat's view. */

export interface Suggestion {
  label: string;
  input: GoInput;
  activation: Activation;
  score: number;
}

function combatValue({ view, options }: EpicTable, unit: Detachment, foe: Detachment): number {
  const order = orderOf(view, foe);
  // A fighter whose order is hidden is probably on Charge too.
  const { wins, loses } = duelChances(unit, foe, order ? order === 'charge' : foe.profile.caf > 3, options);
  const pairs = Math.min(unit.models, foe.models);
  const numbers = Math.sqrt(unit.models / foe.models);
  const shotDenied = isFlyingThruster(foe) && !foe.moved ? 0.5 : 0;
  return (
    pairs * (Math.min(1, wins * numbers) * worthOf(view, foe) - Math.min(1, loses / numbers) * worthOf(view, unit)) +
    shotDenied
  );
}

function fireValue(table: EpicTable, { shot, mover, course, foe }: Activation, after: Detachment): number {
  if (shot) return likelyKills(shot.volley) * worthOf(table.view, shot.target);
  if (foe || course.leaves || segmentOf(gunnerOf(after, mover.order)) === 'flight') return 0;
  const values = enemiesNear(table, after).map(
    (enemy) => likelyKills(volleyBetween(table, after, mover.order, enemy, false)) * worthOf(table.view, enemy),
  );
  return Math.max(0, ...values);
}

/** The worth of having troops at a point: most within reach of an objective that no friend is seeing to. */
function groundValue(table: EpicTable, unit: Detachment, point: Point): number {
  const { view, options } = table;
  const reach = options['objective-range'];
  const friends = unitsOf(view, unit.seat).filter(
    (other) => other.id !== unit.id && isOnTable(other) && !isFlyer(other),
  );
  const values = objectivesOf(scenarioOf(table).table).map((objective) => {
    const away = range(point, objective);
    const covered = friends.some(({ at }) => range(at, objective) <= reach);
    const closeness = away <= reach ? 1 - (0.08 * away) / reach : 0.5 * Math.max(0, 1 - (away - reach) / 150);
    return options['objective-points'] * closeness * (covered ? 0.3 : 1);
  });
  return Math.max(0, ...values);
}

function placeValue(table: EpicTable, activation: Activation, after: Detachment): number {
  const { unit, course, jumpAt } = activation;
  if (course.leaves) return -0.3;
  const aboard = passengersOf(table.view, unit).length > 0;
  if (jumpAt !== undefined) return 1.1 * groundValue(table, unit, passing(activation, jumpAt).at);
  if (!isFlyingThruster(after)) return groundValue(table, unit, after.at) * (isFlyer(unit) && !aboard ? 0.4 : 1);
  const enemies = enemiesOf(table.view, unit.seat);
  const prey = enemies.filter((enemy) => isFlyingThruster(enemy) === unit.profile.caf > 3);
  const goals = aboard ? objectivesOf(scenarioOf(table).table) : (prey.length > 0 ? prey : enemies).map(({ at }) => at);
  const awkward = goals.map(
    (goal) => Math.abs(offNose(after.at, goal)) / 360 + Math.abs(range(after.at, goal) - unit.profile.move * 0.6) / 200,
  );
  return (aboard ? 0.5 * table.options['objective-points'] : 0.4) - Math.min(1, ...awkward);
}

function scoreOf(table: EpicTable, activation: Activation): number {
  const { unit, course, foe } = activation;
  const after = passing(activation, course.distance, course.end);
  const danger = threats(table, activation, true, enemiesNear(table, after)).reduce((sum, { shots }) => {
    const best = bestOf(shots);
    return sum + (best ? likelyKills(best.volley) : 0);
  }, 0);
  // Shuffling about for next to nothing costs the other player a wait.
  const rest = course.distance === 0 && !isFlyer(unit) ? 0.4 : 0;
  const combat = foe ? combatValue(table, unit, foe) : 0;
  return (
    rest +
    combat +
    fireValue(table, activation, after) +
    placeValue(table, activation, after) -
    0.3 * danger * worthOf(table.view, unit)
  );
}

/** A unit's legal moves on an order, the best first. */
export function suggestionsFor(table: EpicTable, unit: Detachment, order: UnitOrder): Suggestion[] {
  return candidatesFor(table, unit, order)
    .flatMap((candidate) => {
      const input = { unit: unit.id, ...candidate.input, ...(!orderOf(table.view, unit) && { order }) };
      const activation = unlessRefused(() => activationOf(table, unit, order, input, true));
      if (!activation) return [];
      const odds = activation.shot ? `, ${killText(activation.shot.volley)}` : '';
      const name = input.order ? `${unit.name} on ${ORDER_NAMES[order]}` : unit.name;
      return [{ label: `${name}: ${candidate.label}${odds}`, input, activation, score: scoreOf(table, activation) }];
    })
    .sort((a, b) => b.score - a.score);
}

/** What an order is worth beyond its best move: being ready for what the enemy's flyers may do. */
function readiness({ view }: EpicTable, unit: Detachment, order: UnitOrder): number {
  const flyers = view.units.filter((other) => other.seat !== unit.seat && other.models > 0 && isFlyer(other));
  if (isFlyingThruster(unit)) {
    const near = flyers.some(
      (other) => isFlyingThruster(other) && range(other.at, unit.at) < other.profile.move + unit.profile.move / 2,
    );
    return order === 'charge' && near && unit.profile.caf > 3 ? 0.6 : order === 'advance' ? 0.05 : 0;
  }
  if (order !== 'first-fire' || isFlyer(unit) || flyers.length === 0 || unit.carrier !== null)
    return order === 'advance' ? 0.01 : 0;
  return unit.profile.weapons.some(({ antiAir }) => antiAir) ? 3 : isTroops(unit) ? 0.6 : 0.2;
}

/** Weighing every move of a big force would keep its player waiting. */
const MOST_UNITS_WEIGHED = 6;
const MOST_ENEMIES_WEIGHED = 8;

/** Lines across intricate terrain take several times as long to measure. */
export const weighable = (table: EpicTable, most: number): number =>
  isIntricate(scenarioOf(table).table) ? Math.ceil(most / 3) : most;

export const unitsWeighed = (table: EpicTable): number => weighable(table, MOST_UNITS_WEIGHED);

/** The enemies whose fire, and whose worth as targets, count toward a move that ends here. */
function enemiesNear(table: EpicTable, { seat, at }: Detachment): Detachment[] {
  const enemies = enemiesOf(table.view, seat);
  const nearest = enemies
    .toSorted((a, b) => range(at, a.at) - range(at, b.at))
    .slice(0, weighable(table, MOST_ENEMIES_WEIGHED));
  return enemies.filter((enemy) => nearest.includes(enemy));
}

/** Suggests orders for one force. Past the first few units, and the first few laden transports, it is by rule of thumb. */
export function orderSuggester(table: EpicTable): (unit: Detachment) => UnitOrder {
  const most = isIntricate(scenarioOf(table).table) ? 1 : MOST_UNITS_WEIGHED;
  const weighed = { transports: 0, others: 0 };
  return (unit) => {
    if (unit.carrier !== null) return 'advance';
    if (unit.profile.move === 0 && !isFlyer(unit)) return 'first-fire';
    const laden = passengersOf(table.view, unit).length > 0;
    const weighs = weighed[laden ? 'transports' : 'others']++ < most;
    const moveValue = (order: UnitOrder): number =>
      weighs ? (suggestionsFor(table, unit, order)[0]?.score ?? Number.NEGATIVE_INFINITY) : 0;
    return lowest(ordersOpenTo(unit), (order) => -moveValue(order) - readiness(table, unit, order)) ?? 'charge';
  };
}
