import type { Prompt } from '../../../engine/rule-set.ts';
import { ahead, hexDistance } from '../../../geometry/hex.ts';
import type { Order } from '../../../report/report.ts';
import { listed } from '../../../report/text.ts';
import { type Aircraft, canBomb, isFlying, rivalsOf, type Seen } from '../aircraft.ts';
import { type Dodge, dodgesFrom } from '../dodging.ts';
import { hasLog, myAircraft } from '../lookup.ts';
import type { BomberTable } from '../state.ts';
import { changed, changeIn, chooseChange, nearTarget } from './changes.ts';
import { linedUpOn, overEnemy } from './chart.ts';
import { destinationName } from './destinations.ts';
import { courseFor, goalOf, missionOf } from './pilot.ts';
import { ALARMS, type Alarm, type Autopilot, type Plan, type StandingOrders } from './plans.ts';
import { chartFor, placeOf, raidOf } from './sky.ts';

/** A JU88 needs a few moves to gain height and speed, so it goes up when a bomber is this near the coast. */
const WARNING_HEXES = 16;

const ALARM_NAMES: Record<Alarm, string> = {
  fighter: 'a fighter',
  damage: 'damage',
  'bomb-run': 'the bomb run',
};

const order = (action: string, { id }: Seen, input: Plan = {}): Order => ({
  command: `bomber ${action}`,
  input: { aircraft: id, ...input },
});

function fightersNear(table: BomberTable, aircraft: Seen): string[] {
  const near = (rival: Seen): boolean =>
    hexDistance(placeOf(rival), placeOf(aircraft)) <= rival.track.speed + 1 &&
    Math.abs(rival.track.height - aircraft.track.height) <= 2;
  return rivalsOf(aircraft, table.view.units)
    .filter(near)
    .map(({ id }) => id);
}

export const newsFor = (table: BomberTable, aircraft: Seen): StandingOrders['known'] => ({
  cards: aircraft.track.cards,
  fighters: isFlying(aircraft) ? fightersNear(table, aircraft) : [],
});

export function autopilotPlan(table: BomberTable, aircraft: Aircraft, autopilot: Autopilot): Plan {
  const to = goalOf(table, aircraft, autopilot.to);
  return { to, change: chooseChange(table, aircraft, to, autopilot) ?? 'none', bombs: 'drop' };
}

function bombsNext(table: BomberTable, aircraft: Aircraft, plan: Plan): boolean {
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
  plan: Plan,
): Alarm | undefined {
  // Nothing is left to plan for in the last round, so a raid of ten rounds wakes nobody more than eight times.
  if (aircraft.track.photo === 'due' || table.turn === raidOf(table).rounds) return undefined;
  const { cards = 0, fighters = [] } = aircraft.log.orders.known ?? {};
  const rings: Record<Alarm, () => boolean> = {
    fighter: () => fightersNear(table, aircraft).some((id) => !fighters.includes(id)),
    damage: () => aircraft.track.cards > cards,
    'bomb-run': () => bombsNext(table, aircraft, plan),
  };
  return wake.find((alarm) => rings[alarm]());
}

/** The JU88s of a Lancaster's seat that would still be asked about. */
export const idleFighters = ({ view }: BomberTable, { seat }: Seen): Aircraft[] =>
  view.units
    .filter(hasLog)
    .filter((unit) => unit.kind === 'ju88' && unit.seat === seat && unit.track.status !== 'lost')
    .filter(({ log }) => !log.orders.autopilot);

export const worthDeploying = (table: BomberTable, fighter: Seen): boolean =>
  rivalsOf(fighter, table.view.units).some((rival) => {
    const at = placeOf(rival);
    return overEnemy(chartFor(table), rival.track.bombs === 'loaded' ? ahead(at, 'E', WARNING_HEXES) : at);
  });

/** The dodge that standing orders choose: `ask` to wait for the player, or nothing to hold the course. */
export function standingDodge(table: BomberTable, aircraft: Aircraft, fighter: Seen): Dodge | 'ask' | undefined {
  const { autopilot, dodge, dodgeLevel = 'best' } = aircraft.log.orders;
  const way = dodge ?? (autopilot || table.options['orders-at-once'] ? 'best' : 'ask');
  if (way === 'ask') return way;
  if (way === 'never' || (aircraft.track.photo === 'due' && !aircraft.log.orders.dodgeOnPhotoRun)) return undefined;
  const dodges = dodgesFrom(table, aircraft, fighter);
  return (
    dodges.find((one) => (way === 'best' || one.way === way) && (dodgeLevel === 'best' || one.level === dodgeLevel)) ??
    dodges[0]
  );
}

export function standing(table: BomberTable, { kind, unit }: Prompt): Order | undefined {
  if (kind !== 'fly' && kind !== 'deploy') return undefined;
  const aircraft = myAircraft(table, unit);
  const { autopilot, queued, grounded } = aircraft.log.orders;
  if (kind === 'deploy') {
    if (!grounded && !autopilot) return undefined;
    return order(!grounded && worthDeploying(table, aircraft) ? 'deploy' : 'stand-by', aircraft);
  }
  const plan = queued ?? (autopilot && autopilotPlan(table, aircraft, autopilot));
  const wake = queued ? ALARMS.filter((alarm) => alarm !== 'bomb-run') : (autopilot?.wake ?? []);
  if (!plan || alarmFor(table, aircraft, wake, plan)) return undefined;
  return order(queued ? 'fly-queued' : 'fly', aircraft, queued ? {} : plan);
}

/** A bot's answer to a prompt that is not a plain choice among buttons. */
export function botOrder(table: BomberTable, { kind, unit }: Prompt): Order | undefined {
  if (kind !== 'fly' && kind !== 'deploy') return undefined;
  const aircraft = myAircraft(table, unit);
  if (kind === 'deploy') return order(worthDeploying(table, aircraft) ? 'deploy' : 'stand-by', aircraft);
  return order('fly', aircraft, { to: missionOf(table, aircraft), bombs: 'drop' });
}

export function standingLines(table: BomberTable, { kind, log: { orders } }: Aircraft): string[] {
  const { autopilot, queued, dodge, dodgeLevel, dodgeOnPhotoRun, holdFire, grounded } = orders;
  const cruise = [
    autopilot?.speed && `speed ${autopilot.speed}`,
    autopilot?.height && `height ${autopilot.height}`,
  ].filter(Boolean);
  const wake = autopilot?.wake.length
    ? `wakes you for ${listed(
        autopilot.wake.map((alarm) => ALARM_NAMES[alarm]),
        'or',
      )}`
    : 'never wakes you';
  const bound = autopilot && destinationName(table, autopilot.to);
  return [
    autopilot && (kind === 'ju88' ? `Pursuing ${bound}` : `Autopilot to ${[bound, ...cruise].join(', ')}; ${wake}`),
    queued && `Next move: ${queued.to ? `to ${destinationName(table, queued.to)}` : (queued.path ?? 'straight on')}`,
    dodge && `Dodge: ${dodge}`,
    dodgeLevel && `Height in a dodge: ${dodgeLevel}`,
    dodgeOnPhotoRun && 'Dodges even on the photo run',
    holdFire && 'Holds its fire',
    grounded && 'Stays on the ground',
  ].filter((line) => typeof line === 'string');
}
