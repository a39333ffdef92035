import {
  ahead,
  hexDistance,
  listed,
  type Order,
  type Question,
  readHex,
  type StandingRules,
  slash,
} from '../../toolkit.ts';
import { type Dodge, dodgesFrom } from '../actions/dodging.ts';
import { orderTo } from '../actions/inputs.ts';
import { hasLog, myAircraft } from '../actions/lookup.ts';
import type { BomberKit, BomberTable } from '../kit.ts';
import { type Aircraft, canBomb, isFlying, rivalsOf, type Seen } from '../records/aircraft.ts';
import { changed, changeIn, chooseChange, nearTarget } from './changes.ts';
import { linedUpOn, overEnemy } from './chart.ts';
import { destinationName } from './destinations.ts';
import { courseFor, goalOf, missionOf } from './pilot.ts';
import { ALARMS, type Alarm, type Autopilot, type FlightPlan, type Known, type StandingOrders } from './plans.ts';
import { chartFor, placeOf, raidOf } from './sky.ts';

/** A JU88 needs a few moves to gain height and speed, so it goes up when a bomber is this near the coast. */
const WARNING_HEXES = 16;

const ALARM_NAMES: Record<Alarm, string> = {
  fighter: 'a fighter',
  damage: 'damage',
  'bomb-run': 'the bomb run',
};

function fightersNear(table: BomberTable, aircraft: Seen): string[] {
  const near = (rival: Seen): boolean =>
    hexDistance(placeOf(rival), placeOf(aircraft)) <= rival.track.speed + 1 &&
    Math.abs(rival.track.height - aircraft.track.height) <= 2;
  return rivalsOf(aircraft, table.view.units)
    .filter(near)
    .map(({ id }) => id);
}

export const newsFor = (table: BomberTable, aircraft: Seen): Known => ({
  cards: aircraft.track.cards,
  fighters: isFlying(aircraft) ? fightersNear(table, aircraft) : [],
});

export function autopilotPlan(table: BomberTable, aircraft: Aircraft, autopilot: Autopilot): FlightPlan {
  const to = goalOf(table, aircraft, autopilot.to);
  return { to, change: chooseChange(table, aircraft, to, autopilot) ?? 'none', bombs: 'drop' };
}

/** What a move flown by hand does to an autopilot that is bound elsewhere, which must not undo it in the next. */
export function overruled(
  table: BomberTable,
  aircraft: Aircraft,
  { to }: FlightPlan,
): { orders: Autopilot | undefined; text: string } | undefined {
  const { autopilot } = table.standing(aircraft);
  if (!autopilot || to === undefined || readHex(to)) return undefined;
  if (goalOf(table, aircraft, to) === goalOf(table, aircraft, autopilot.to)) return undefined;
  if (aircraft.kind === 'ju88' && to === 'home')
    return { orders: undefined, text: `${aircraft.name} gives up its pursuit, and is flown by hand` };
  return {
    orders: { ...autopilot, to },
    text: `${aircraft.name}’s autopilot is now bound for ${destinationName(table, to)}`,
  };
}

function bombsNext(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): boolean {
  const chart = chartFor(table);
  if (!canBomb(aircraft) || !nearTarget(table, aircraft)) return false;
  return [aircraft, changed(aircraft, changeIn(table, aircraft, plan))].some(
    (then) => linedUpOn(chart, courseFor(table, then, plan).end, then.track.speed) !== undefined,
  );
}

/** What has happened, of the things that the player asked to be woken for. */
export function alarmFor(
  table: BomberTable,
  aircraft: Aircraft,
  wake: readonly Alarm[],
  plan: FlightPlan,
): Alarm | undefined {
  // Nothing is left to plan for in the last round, so a raid of ten rounds wakes nobody more than eight times.
  if (aircraft.track.photo === 'due' || table.turn === raidOf(table).rounds) return undefined;
  const { cards = 0, fighters = [] } = aircraft.log.known ?? {};
  const rings: Record<Alarm, () => boolean> = {
    fighter: () => fightersNear(table, aircraft).some((id) => !fighters.includes(id)),
    damage: () => aircraft.track.cards > cards,
    'bomb-run': () => bombsNext(table, aircraft, plan),
  };
  return wake.find((alarm) => rings[alarm]());
}

const fightersOf = (table: BomberTable, { seat }: Seen): Aircraft[] =>
  table.view.units.filter(hasLog).filter((unit) => unit.kind === 'ju88' && unit.seat === seat && needsOrders(unit));

/** The JU88s of a Lancaster's seat that would still be asked about, and those that the bot flies. */
export const idleFighters = (table: BomberTable, aircraft: Seen): Aircraft[] =>
  fightersOf(table, aircraft).filter((unit) => !table.standing(unit).autopilot);
export const pursuers = (table: BomberTable, aircraft: Seen): Aircraft[] =>
  fightersOf(table, aircraft).filter((unit) => table.standing(unit).autopilot);

export const worthDeploying = (table: BomberTable, fighter: Seen): boolean =>
  rivalsOf(fighter, table.view.units).some((rival) => {
    const at = placeOf(rival);
    return overEnemy(chartFor(table), rival.track.bombs === 'loaded' ? ahead(at, 'E', WARNING_HEXES) : at);
  });

function dodgeWayOf(table: BomberTable, aircraft: Seen): StandingOrders['dodge'] {
  const { autopilot, dodge } = table.standing(aircraft);
  return dodge ?? (autopilot || table.options['orders-at-once'] ? 'best' : 'ask');
}

/** The dodge that standing orders choose: `ask` to wait for the player, or nothing to hold the course. */
export function standingDodge(table: BomberTable, aircraft: Aircraft, fighter: Seen): Dodge | 'ask' | undefined {
  const { dodgeLevel = 'best', dodgeOnPhotoRun } = table.standing(aircraft);
  const way = dodgeWayOf(table, aircraft);
  if (way === 'ask') return way;
  if (way === 'never' || (aircraft.track.photo === 'due' && !dodgeOnPhotoRun)) return undefined;
  const dodges = dodgesFrom(table, aircraft, fighter);
  return (
    dodges.find((one) => (way === 'best' || one.way === way) && (dodgeLevel === 'best' || one.level === dodgeLevel)) ??
    dodges[0]
  );
}

function answer(table: BomberTable, { kind, unit }: Question): Order | undefined {
  if (kind !== 'fly' && kind !== 'deploy') return undefined;
  const aircraft = myAircraft(table, unit);
  const { autopilot, queued, grounded } = table.standing(aircraft);
  if (kind === 'deploy') {
    if (!grounded && !autopilot) return undefined;
    return orderTo(!grounded && worthDeploying(table, aircraft) ? 'deploy' : 'stand-by', { aircraft: aircraft.id });
  }
  const plan = queued ?? (autopilot && autopilotPlan(table, aircraft, autopilot));
  const wake = queued ? ALARMS.filter((alarm) => alarm !== 'bomb-run') : (autopilot?.wake ?? []);
  if (!plan || alarmFor(table, aircraft, wake, plan)) return undefined;
  return queued ? orderTo('fly-queued', { aircraft: aircraft.id }) : orderTo('fly', { aircraft: aircraft.id, ...plan });
}

/** A bot's answer to a prompt that is not a plain choice among buttons. */
export function botOrder(table: BomberTable, { kind, unit }: Question): Order | undefined {
  if (kind !== 'fly' && kind !== 'deploy') return undefined;
  const aircraft = myAircraft(table, unit);
  if (kind === 'deploy')
    return orderTo(worthDeploying(table, aircraft) ? 'deploy' : 'stand-by', { aircraft: aircraft.id });
  return orderTo('fly', { aircraft: aircraft.id, to: missionOf(table, aircraft), bombs: 'drop' });
}

function autopilotText({ to, speed, height, wake }: Autopilot, table: BomberTable): string {
  const course = [destinationName(table, to), speed && `speed ${speed}`, height && `height ${height}`].filter(Boolean);
  const alarms = wake.map((alarm) => ALARM_NAMES[alarm]);
  return `Autopilot to ${course.join(', ')}; ${wake.length > 0 ? `wakes you for ${listed(alarms, 'or')}` : 'never wakes you'}`;
}

export const needsOrders = ({ track }: Seen): boolean => track.status !== 'lost' && track.status !== 'home';

export const standing: StandingRules<BomberKit> = {
  describe: {
    autopilot: (orders, table, unit) =>
      unit?.kind === 'ju88' ? `Pursuing ${destinationName(table, orders.to)}` : autopilotText(orders, table),
    queued: ({ to, path }, table) => `Next move: ${to ? `to ${destinationName(table, to)}` : (path ?? 'straight on')}`,
    dodge: (way) => `Dodge: ${way}`,
    dodgeLevel: (level) => `Height in a dodge: ${level}`,
    dodgeOnPhotoRun: () => 'Dodges even on the photo run',
    holdFire: () => 'Holds its fire',
    grounded: () => 'Stays on the ground',
  },
  inPlay: needsOrders,
  unasked: (table, seat) =>
    table.view.units
      .filter((unit) => unit.seat === seat && unit.kind === 'lancaster' && needsOrders(unit))
      .filter((unit) => !table.standing(unit).dodge && dodgeWayOf(table, unit) === 'best')
      .map(({ name }) => `${name} takes the best dodge. To be asked: ${slash('/bomber standing dodge:ask')}`),
  answer,
};
