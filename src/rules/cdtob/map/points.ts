import {
  type Choice,
  inRange,
  type Landmark,
  MOST_IN_MENU,
  type Order,
  onTable,
  type Point,
  placesOf,
  pointNudges,
  pointText,
  shifted,
} from '../../toolkit.ts';
import { button, orderTo } from '../actions/inputs.ts';
import type { CdtobTable } from '../kit.ts';
import { attacksGround } from '../records/sorties.ts';
import { leadStands } from '../records/stands.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH } from '../resolvers/redirect.ts';
import type { Aircraft, Mission } from '../state.ts';
import { fieldOf, patrollers, patrolsOver, sitedStands, squareOf } from './field.ts';

// The taps that put an aircraft, an alternative point or smoke anywhere. With a point `at`, they are a preview's.

const COMPASS = [0, 45, 90, 135, 180, 225, 270, 315];

/** Points of the table from which nudges lead anywhere: each company, each place, then `more`, then the corners. */
function spotsOf(table: CdtobTable, more: readonly Point[]): Landmark[] {
  const field = fieldOf(table);
  const corners = [0, field.width].flatMap((x) => [0, field.depth].map((y) => ({ x, y })));
  return [
    ...leadStands(sitedStands(table.view)).map(({ seat, company, x, y }) => ({ name: `${seat} ${company}`, x, y })),
    ...placesOf(field),
    ...[...more, ...corners].map((point) => ({ ...point, name: `Square ${squareOf(table, point)}` })),
  ];
}

/** Of points that would read alike, the first. */
export const distinct = (choices: readonly Choice[]): Choice[] =>
  choices.filter(({ label }, index) => choices.findIndex((other) => other.label === label) === index);

interface Jumps {
  allows?(point: Point): boolean;
  more?: readonly Point[];
}

/** A menu that takes a point across the table in one tap. `order` is given it as `x,y`. */
function spotMenu(table: CdtobTable, { allows, more = [] }: Jumps, order: (at: string) => Order): Choice[] {
  const entries = spotsOf(table, more)
    .filter((spot) => allows?.(spot) ?? true)
    .map((spot) => ({ ...order(pointText(spot)), label: spot.name, menu: 'Somewhere else…' }));
  return distinct(entries).slice(0, MOST_IN_MENU);
}

const isBarred = (table: CdtobTable, { seat }: Aircraft, point: Point): boolean =>
  barredBy(patrolsOver(patrollers(table.view), seat, point));

export function sendingPoints(
  table: CdtobTable,
  aircraft: Aircraft,
  mission: Mission,
  at?: Point,
  split?: boolean,
): Choice[] {
  const input = { aircraft: aircraft.id, mission, split };
  const order = (point: string): Order => orderTo('send', { ...input, at: point });
  const allows = (point: Point): boolean => !attacksGround(mission) || !isBarred(table, aircraft, point);
  return [
    ...(at ? pointNudges(fieldOf(table), { at }, order) : []),
    button('Type a point…', 'send', input, { form: ['at'] }),
    ...spotMenu(table, { allows }, order),
  ];
}

export function divertingPoints(table: CdtobTable, aircraft: Aircraft, primary: Point, at?: Point): Choice[] {
  const field = fieldOf(table);
  const order = (point: string): Order => orderTo('divert', { aircraft: aircraft.id, at: point });
  const allows = (point: Point): boolean =>
    onTable(field, point) &&
    // The point is rounded as it goes into the button.
    inRange(primary, point, ALTERNATIVE_REACH - 0.02) &&
    (table.options['divert-under-patrol'] || !isBarred(table, aircraft, point));
  const more = [...COMPASS.map((way) => shifted(primary, way, ALTERNATIVE_REACH - 0.1)), primary];
  return [
    ...(at ? pointNudges(field, { at }, order) : []),
    button('Type a point…', 'divert', { aircraft: aircraft.id }, { form: ['at'] }),
    ...spotMenu(table, { allows, more }, order),
  ];
}

export function smokePoints(table: CdtobTable, at?: Point): Choice[] {
  const order = (point: string): Order => orderTo('mark', { at: point });
  return [
    ...(at ? pointNudges(fieldOf(table), { at }, order) : []),
    button('Type a point…', 'mark', {}, { form: ['at'] }),
    ...spotMenu(table, {}, order),
  ];
}
