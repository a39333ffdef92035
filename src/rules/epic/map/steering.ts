import type { Choice, Order, Point } from '../../toolkit.ts';
import {
  alongNudges,
  goalChoices,
  legsText,
  MOST_IN_MENU,
  march,
  pathNudges,
  placesOf,
  pointNudges,
  pointText,
  range,
  scenarioOf,
  unlessRefused,
} from '../../toolkit.ts';
import { button, orderTo } from '../actions/inputs.ts';
import { orderLabel, ordersOpenTo } from '../actions/order-rules.ts';
import { whyNoShot } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf, isOnTable, orderOf, passengersOf, whyNoRoom } from '../records/detachments.ts';
import { isAirborne, isFlyer, isFlyingThruster } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { mustMove, unmoved } from '../turn-order.ts';
import { type Activation, activationOf } from './activation.ts';
import { bestOf, killText, type Opening, strafes } from './prospects.ts';
import type { GoInput } from './route.ts';
import { weighable } from './tactics.ts';

export interface Going {
  activation: Activation;
  input: GoInput;
}

/** The order for the same move with nothing left for the bot to plan, so that one part can change and the rest stay. */
function spelledOut({ activation: { unit, mover, start, course, elevation, shot }, input }: Going): GoInput {
  const way = isFlyer(unit) ? { to: undefined, path: legsText(course.ordered) } : { to: pointText(course.end) };
  return {
    ...input,
    ...way,
    distance: undefined,
    target: shot?.target.id,
    ...(isFlyer(unit) && { elevation }),
    ...(unit.reserve && { order: mover.order, enter: pointText(start) }),
  };
}

/** The best shot at each enemy that a Thruster could make along this route. */
export function shotsAlong(table: EpicTable, route: Activation): (Opening & { target: Detachment })[] {
  if (!isFlyingThruster(route.unit) || route.mover.order === 'first-fire') return [];
  return enemiesOf(table.view, route.unit.seat).flatMap((target) => {
    const best = whyNoShot(table.view, route.unit, target) ? undefined : bestOf(strafes(table, route, target));
    return best ? [{ ...best, target }] : [];
  });
}

function wayNudges(table: EpicTable, { unit, start, course, limits }: Activation, same: GoInput): Choice[] {
  const field = scenarioOf(table).table;
  if (isFlyer(unit)) return pathNudges(field, limits, course.ordered, (path) => orderTo('go', { ...same, path }));
  const reach = (goal: Point): Point => march(field, start, goal, limits.most).end;
  return pointNudges(field, { at: course.end, from: start, reach, steps: [5, 1] }, (to) =>
    orderTo('go', { ...same, to }),
  );
}

function goals(table: EpicTable, { activation }: Going, same: GoInput): Choice[] {
  const { unit, mover, start, shot, foe } = activation;
  const { order, enter, last, elevation } = same;
  const afresh = { unit: unit.id, order, enter, last };
  const shots = shotsAlong(table, activation)
    .filter(({ target }) => target.id !== shot?.target.id)
    .map(({ target, volley }) =>
      button(`Fire at ${target.name}: ${killText(volley)}`, 'go', { ...same, target: target.id, 'fire-at': undefined }),
    );
  const enemies = enemiesOf(table.view, unit.seat);
  const charges = (mover.order === 'charge' ? enemies : [])
    .filter(({ id }) => id !== foe?.id)
    .filter(({ id }) => unlessRefused(() => activationOf(table, unit, 'charge', { ...afresh, charge: id })))
    .toSorted((a, b) => range(start, a.at) - range(start, b.at))
    .map(({ id, name }) => button(`Charge ${name}`, 'go', { ...afresh, charge: id }));
  const transports = table.view.units.filter(
    (other) => isOnTable(other) && !isAirborne(other) && !whyNoRoom(table.view, other, unit),
  );
  const marks = [
    ...[...enemies, ...transports].map(({ id, name, at }) => ({ id, name, ...at })),
    ...placesOf(scenarioOf(table).table),
  ];
  const headFor = (to: string): Order => orderTo('go', { ...afresh, elevation, to });
  const menu = goalChoices(start, mover.move > 0 ? marks : [], headFor, [...shots, ...charges], 'Attack, or head for…');
  // A preview tries out every entry.
  return menu.slice(0, weighable(table, MOST_IN_MENU));
}

/** When things happen along the path, and where a reserve comes on. */
function timings(table: EpicTable, route: Activation, same: GoInput): Choice[] {
  const { unit, mover, start, course, elevation, changeAt, jumpAt, shot } = route;
  const field = scenarioOf(table).table;
  const along = (verb: string, option: 'fire-at' | 'change-at' | 'jump-at', at: number | undefined): Choice[] =>
    at === undefined
      ? []
      : alongNudges(field, { verb, along: at, length: course.distance }, (to) =>
          orderTo('go', { ...same, [option]: to }),
        );
  const changes = isAirborne(mover) && isAirborne(route) && elevation !== mover.elevation;
  // Only along the edge does an entry point move.
  const onSide = start.heading % 180 !== 0;
  const entries = (unit.reserve ? [-10, 10, -1, 1] : []).map((by) => {
    const way = onSide ? (by < 0 ? 'north' : 'south') : by < 0 ? 'west' : 'east';
    const enter = pointText(onSide ? { x: start.x, y: start.y + by } : { x: start.x + by, y: start.y });
    return button(`Come on ${Math.abs(by)} cm further ${way}`, 'go', { ...same, enter });
  });
  return [
    ...along('Fire', 'fire-at', shot?.along),
    ...along(elevation === 'high' ? 'Climb' : 'Dive', 'change-at', changes ? changeAt : undefined),
    ...along('Jump', 'jump-at', jumpAt),
    ...entries,
  ];
}

const ENDINGS = { high: 'End high', low: 'End low', ground: 'Land' } as const;

function variations({ view }: EpicTable, route: Activation, same: GoInput): Choice[] {
  const { unit, mover, course, elevation } = route;
  const vary = (label: string, change: Partial<GoInput>): Choice => button(label, 'go', { ...same, ...change });
  const others = (units: readonly Detachment[]): boolean => units.some(({ id }) => id !== unit.id);
  const mayFinish = others(unmoved(view, unit.seat)) && !others(mustMove(view, unit.seat));
  const jumpers = passengersOf(view, unit).some(({ kind }) => kind === 'jump-troops') && isAirborne(unit);
  return [
    mayFinish && vary(same.last ? 'Move others after it' : 'Move no other unit', { last: !same.last }),
    ...(isFlyer(unit) ? (['high', 'low', 'ground'] as const) : [])
      .filter((to) => to !== elevation)
      .map((to) => vary(ENDINGS[to], { elevation: to, 'change-at': undefined })),
    route.shot && vary('Hold fire', { target: undefined, 'fire-at': undefined }),
    route.foe && button('Do not charge', 'go', { unit: unit.id, order: same.order, enter: same.enter }),
    jumpers && route.jumpAt === undefined && vary('Drop the jump troops', { 'jump-at': course.distance }),
    route.jumpAt !== undefined && vary('Keep the jump troops aboard', { 'jump-at': undefined }),
    ...(orderOf(view, unit) ? [] : ordersOpenTo(unit))
      .filter((order) => order !== mover.order)
      .map((order) => button(`Order: ${orderLabel(unit, order)}`, 'go', { unit: unit.id, enter: same.enter, order })),
  ].filter((choice): choice is Choice => Boolean(choice));
}

/** The ways to change a previewed move. */
export function goNudges(table: EpicTable, going: Going): Choice[] {
  const { activation } = going;
  const same = spelledOut(going);
  const options = [...variations(table, activation, same), ...timings(table, activation, same)];
  return [
    ...wayNudges(table, activation, same),
    ...goals(table, going, same),
    ...options.map((choice) => ({ ...choice, menu: 'Height, timing and more…' })),
  ];
}
