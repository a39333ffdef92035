import type { Battlefield, Course, InputOf, Limits, Mark, Point, Pose, Terrain } from '../../toolkit.ts';
import {
  bearing,
  does,
  findMark,
  findUnit,
  fly,
  homeEdge,
  hundredths,
  inRange,
  march,
  onEdge,
  onTable,
  optionName,
  pointText,
  poseAlong,
  range,
  readCourse,
  refuse,
  scenarioOf,
  shifted,
  terrainAt,
  terrainName,
  turnBetween,
} from '../../toolkit.ts';
import type { GO_FIELDS } from '../actions/inputs.ts';
import { button } from '../actions/inputs.ts';
import { chargeElevation, checkCharge, moverOf } from '../actions/moving.ts';
import type { EpicTable } from '../kit.ts';
import { carrierOf, isOnTable, passengersOf, requireOnTable, whyNoRoom } from '../records/detachments.ts';
import { type Mover, requireLimits, usualElevation } from '../resolvers/movement.ts';
import { cm, type Elevation, isAirborne, isFlyer, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';

export type GoInput = InputOf<typeof GO_FIELDS>;

/** A charge stops only just inside base contact, so that both counters can be seen. */
const OVERLAP = 0.5;
/** An attack run goes this far past its target, for the same reason. */
const RUN_ON = 10;

interface Way extends Course {
  /** The terrain that halts a ground unit short of its goal. */
  blockedBy?: Terrain;
}

/** One unit's move on the bot's table. */
export interface Route {
  unit: Detachment;
  mover: Mover;
  start: Pose;
  course: Way;
  limits: Limits;
  /** It is at the mover's elevation until `changeAt`, and at this one from there. */
  elevation: Elevation;
  changeAt: number;
  foe?: Detachment;
  boards?: Detachment;
  jumpAt?: number;
}

/** The unit as it will be at a point on its route. */
export function passing(
  { unit, mover, start, course, elevation, changeAt }: Route,
  along: number,
  at: Pose = poseAlong(start, course.legs, along),
): Detachment {
  return { ...unit, at, elevation: along < changeAt ? mover.elevation : elevation, reserve: false, carrier: null };
}

/** Section 4A: a flyer lands only in the open. */
export const badGround = (field: Battlefield, point: Point): Terrain | undefined =>
  terrainAt(field, point).find(({ rough, impassable, obstacle }) => rough || impassable || obstacle);

/** Open ground beside a point, on the side toward the flyer if there is any. */
export function landingGround(field: Battlefield, beside: Point, from: Point): Point | undefined {
  return [5, 12]
    .flatMap((out) => [0, 60, -60, 120, -120, 180].map((off) => shifted(beside, bearing(beside, from) + off, out)))
    .find((point) => onTable(field, point) && !badGround(field, point));
}

// The bot reads hundreds of routes for one decision, so it does without the pieces that are made for drawing.
const marksOf = ({ view }: EpicTable): Mark[] =>
  view.units.filter(isOnTable).map(({ id, name, at }) => ({ id, name, x: at.x, y: at.y }));
const find = (table: EpicTable, typed: string): Mark => findMark(scenarioOf(table).table, marksOf(table), typed);

function startOf(table: EpicTable, unit: Detachment, input: GoInput): Pose {
  if (!unit.reserve) {
    if (input.enter !== undefined)
      refuse(`${does(unit.name, 'is', 'are')} already on the table. Leave out ${optionName('enter')}.`);
    return (carrierOf(table.view, unit) ?? unit).at;
  }
  const scenario = scenarioOf(table);
  const near = input.enter ?? input.to ?? input.charge ?? input.target;
  return onEdge(scenario.table, homeEdge(scenario, unit.seat), near === undefined ? unit.at : find(table, near));
}

function groundCourse(table: EpicTable, start: Pose, limits: Limits, input: GoInput): Way {
  if (input.path !== undefined) refuse(`A ground unit moves in a straight line. Say where with ${optionName('to')}.`);
  const field = scenarioOf(table).table;
  const goal = input.to === undefined ? start : find(table, input.to);
  if (limits.most === 0 && !inRange(start, goal, 0)) refuse(`It cannot move. ${limits.because ?? ''}`.trim());
  const { distance, blockedBy } = march(field, start, goal, Math.min(limits.most, input.distance ?? limits.most));
  const ordered =
    distance > 0 ? [{ turn: hundredths(turnBetween(start.heading, bearing(start, goal))), distance }] : [];
  return { ordered, blockedBy, ...fly(field, start, ordered) };
}

function courseOf(
  table: EpicTable,
  unit: Detachment,
  start: Pose,
  limits: Limits,
  input: GoInput,
  foe?: Detachment,
): Way {
  const aimless = input.to === undefined && input.path === undefined;
  const standOff = table.options['contact-range'] - OVERLAP;
  const contact = foe && pointText(shifted(foe.at, bearing(foe.at, start), Math.min(standOff, range(foe.at, start))));
  const to = aimless ? (contact ?? input.target) : input.to;
  if (!isFlyer(unit)) return groundCourse(table, start, limits, { ...input, to });
  const strafes = unit.kind === 'thruster' && input.target !== undefined && aimless;
  const course = readCourse(
    scenarioOf(table).table,
    marksOf(table),
    {
      name: unit.name,
      start,
      limits,
      goal: (mark) => (strafes ? { over: shifted(mark, bearing(start, mark), RUN_ON) } : { to: mark }),
      offer: (path) =>
        button(`Fly ${path}`, 'go', { ...input, unit: unit.id, to: undefined, distance: undefined, path }),
    },
    { ...input, to },
  );
  // How near it comes to a bare point, or one that the bot chose, is of no interest to its player.
  return aimless || to?.includes(',') ? { ...course, aim: undefined } : course;
}

function alongRoute(option: string, typed: number, { distance }: Course): number {
  return typed <= distance
    ? hundredths(typed)
    : refuse(`${option}: is ${cm(typed)}, but the move is only ${cm(distance)} long.`);
}

function changePoint(mover: Mover, elevation: Elevation, course: Course, typed: number | undefined): number {
  if (isAirborne(mover) && elevation !== 'ground') return alongRoute('change-at', typed ?? 0, course);
  if (typed !== undefined)
    refuse(`A flyer lands at the end of its move, and takes off at the start. Leave out ${optionName('change-at')}.`);
  return isAirborne(mover) ? course.distance : 0;
}

function checkEnding(table: EpicTable, { unit, mover, start, course, elevation, foe }: Route): void {
  const field = scenarioOf(table).table;
  const lands = isAirborne(mover) && elevation === 'ground';
  if (course.leaves && (lands || foe || unit.kind !== 'thruster'))
    refuse(`That path leaves by the ${course.leaves} edge, which only a Thruster may do, and not to land or charge.`);
  const terrain = lands && badGround(field, course.end);
  if (terrain) {
    const spot = landingGround(field, course.end, start);
    const nearby = spot && [button('Land beside it', 'go', { unit: unit.id, order: mover.order, to: pointText(spot) })];
    refuse(`${unit.name} cannot land in ${terrainName(terrain)}. Choose open ground.`, nearby);
  }
  if (foe && !inRange(course.end, foe.at, table.options['contact-range']))
    refuse(
      `${unit.name} cannot reach ${foe.name}: that move ends ${cm(range(course.end, foe.at))} away. Move without ${optionName('charge')}.`,
    );
}

/** The landed transport that troops are sent to, if they get there. */
function boardedBy(table: EpicTable, unit: Detachment, course: Course, to: string | undefined): Detachment | undefined {
  const mark = to === undefined || isFlyer(unit) ? undefined : find(table, to);
  const transport = table.view.units.find(({ id, profile }) => id === mark?.id && profile.carries > 0);
  if (!transport || isAirborne(transport) || whyNoRoom(table.view, transport, unit)) return undefined;
  return inRange(course.end, transport.at, table.options['contact-range']) ? transport : undefined;
}

/** Reads a move, and refuses one that the unit's order or the table forbids. Whose go it is does not enter into it. */
export function routeOf(table: EpicTable, unit: Detachment, order: UnitOrder, input: GoInput): Route {
  const foe = input.charge === undefined ? undefined : requireOnTable(findUnit(table, input.charge));
  const elevation = input.elevation ?? (foe ? chargeElevation(unit, foe) : usualElevation(unit, order));
  const mover = moverOf(unit, order);
  if (unit.reserve && elevation !== 'ground' && input['change-at'] === undefined) mover.elevation = elevation;
  const start = startOf(table, unit, input);
  // A transport that meant to land, and is over ground where it cannot, may fly on as if on Advance.
  const aborts =
    order === 'first-fire' &&
    !unit.reserve &&
    isAirborne(unit) &&
    elevation !== 'ground' &&
    badGround(scenarioOf(table).table, start);
  const limits = requireLimits(
    aborts ? { ...mover, order: 'advance' } : mover,
    { elevation, contact: foe !== undefined },
    table.options,
  );
  if (foe) checkCharge(unit, elevation, foe);
  const course = courseOf(table, unit, start, limits, input, foe);
  const changeAt = changePoint(mover, elevation, course, input['change-at']);
  const route: Route = { unit, mover, start, course, limits, elevation, changeAt, foe };
  checkEnding(table, route);
  route.boards = boardedBy(table, unit, course, input.to);
  if (input['jump-at'] !== undefined) {
    if (!passengersOf(table.view, unit).some(({ kind }) => kind === 'jump-troops'))
      refuse(`${does(unit.name, 'has', 'have')} no jump troops aboard.`);
    route.jumpAt = alongRoute('jump-at', input['jump-at'], course);
  }
  if (input['fire-at'] !== undefined) alongRoute('fire-at', input['fire-at'], course);
  return route;
}
