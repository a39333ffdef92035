import type { Battlefield, Edge, Point, SeatId, Terrain } from '../../toolkit.ts';
import {
  distanceToEdge,
  homeEdge,
  impassableAt,
  inRange,
  isIntricate,
  march,
  meanOf,
  onEdge,
  ontoTable,
  optionName,
  pointOf,
  pointText,
  refuse,
  scenarioOf,
  shifted,
  terrainName,
  within,
} from '../../toolkit.ts';
import type { CdtobPlay, CdtobTable } from '../kit.ts';
import { isStriker, overTable } from '../records/sorties.ts';
import { mark, standsNamed } from '../records/stands.ts';
import { opponentOf, type Stand } from '../state.ts';
import { movers, whyCannotMove } from './decisions.ts';
import { fieldOf, putStand } from './field.ts';
import { open } from './layout.ts';

const SHORT_STEP = 3;
const FIRST_PACE = 0.5;
/** Over intricate terrain, measuring more marches than this in one move would keep other games waiting. */
const MOST_AT_ONCE = 12;

/** One stand's move. */
export interface Stride {
  id: string;
  from: Point;
  to: Point;
  /** A new goal, which it goes on heading for in later turns. */
  goal?: Point;
  blockedBy?: Terrain;
}

const farEdge = (game: CdtobTable | CdtobPlay, seat: SeatId): Edge =>
  homeEdge(scenarioOf(game), opponentOf(game.seats, seat));

const leavesAt = (game: CdtobTable | CdtobPlay, { march, seat }: Stand, point: Point): boolean =>
  Boolean(march?.exit) && within(distanceToEdge(fieldOf(game), farEdge(game, seat), point), 0);

/** Its goal, unless it is there. */
export const goalAhead = ({ at, march: plan }: Stand): Point | undefined =>
  at && plan?.goal && !inRange(at, plan.goal, 0.1) ? plan.goal : undefined;

/** To a stand that is bound off the table, a goal is a point on its way, which it must not turn back to. */
function passGoal(stand: Stand): void {
  if (stand.march?.exit && !goalAhead(stand)) stand.march = { ...stand.march, goal: null };
}

export function takeStride(game: CdtobTable | CdtobPlay, stand: Stand, { to, goal }: Stride): void {
  // A scenario or the umpire may have set it down on its goal.
  passGoal(stand);
  putStand(game, stand, to);
  mark(stand, 'moving');
  if (goal && stand.march) stand.march = { ...stand.march, goal };
  passGoal(stand);
  if (leavesAt(game, stand, to)) stand.fate = 'exited';
}

/** Its goal until it gets there, and then its way off the table, if it has one. */
export function headingFor(table: CdtobTable, stand: Stand): Point | undefined {
  const { at, march: plan, seat } = stand;
  return goalAhead(stand) ?? (at && plan?.exit ? onEdge(fieldOf(table), farEdge(table, seat), at) : undefined);
}

function strideToward(field: Battlefield, { id, at: from }: Stand, goal: Point | undefined, speed?: number): Stride[] {
  if (!from || !goal) return [];
  if (speed === undefined && !impassableAt(field, goal)) return [{ id, from, to: goal }];
  const { end, blockedBy } = march(field, from, goal, speed);
  return [{ id, from, to: end, blockedBy }];
}

const onward = (table: CdtobTable, stand: Stand): Stride[] =>
  strideToward(fieldOf(table), stand, headingFor(table, stand), stand.march?.speed);

const getsAnywhere = ({ from, to }: Stride): boolean => !inRange(from, to, 0);

/** Whether it would get anywhere. Only a barrier at the very start can stop that, so nothing else is measured. */
function canSetOff(table: CdtobTable, stand: Stand, goal: Point | undefined, speed: number | undefined): boolean {
  const field = fieldOf(table);
  const terrain = field.terrain.filter(({ impassable, kind }) => impassable || kind === 'road');
  return strideToward({ ...field, terrain }, stand, goal, speed && Math.min(speed, FIRST_PACE)).some(getsAnywhere);
}

const canGoOn = (table: CdtobTable, stand: Stand): boolean =>
  canSetOff(table, stand, headingFor(table, stand), stand.march?.speed);

/** Guns stay in action while enemy aircraft are about. */
function advancing(table: CdtobTable, seat: SeatId): Stand[] {
  const threatened = overTable(table.view).some((aircraft) => aircraft.seat !== seat && isStriker(aircraft));
  return movers(table, seat).filter((stand) => !(stand.gun && threatened));
}

export const canAdvance = (table: CdtobTable, seat: SeatId): boolean =>
  advancing(table, seat).some((stand) => canGoOn(table, stand));

/** Each stand heads for its goal. Unless that is `all` of them, the rest are left for another advance. */
export function plannedAdvance(table: CdtobTable, seat: SeatId): { strides: Stride[]; all: boolean } {
  const most = isIntricate(fieldOf(table)) ? MOST_AT_ONCE : Infinity;
  const strides: Stride[] = [];
  for (const stand of advancing(table, seat)) {
    if (!canGoOn(table, stand)) continue;
    if (strides.length === most) return { strides, all: false };
    strides.push(...onward(table, stand).filter(getsAnywhere));
  }
  return { strides, all: true };
}

/** Stands keep their formation, except that all of them make for the edge when they are sent off it. */
function formation(
  table: CdtobTable,
  stands: readonly Stand[],
  target: Point,
): { stand: Stand; goal: Point; speed?: number }[] {
  const field = fieldOf(table);
  const middle = meanOf(stands.flatMap(({ at }) => at ?? []));
  return stands.map((stand) => {
    const { x, y } = stand.at ?? middle;
    const place = ontoTable(field, { x: target.x + x - middle.x, y: target.y + y - middle.y });
    const goal = pointOf(leavesAt(table, stand, target) ? onEdge(field, farEdge(table, stand.seat), place) : place);
    // Where players fight the ground battle by their own rules, they move by them too.
    const speed = table.options['ground-fire'] ? undefined : stand.march?.speed;
    return { stand, goal, speed };
  });
}

const inFormation = (table: CdtobTable, stands: readonly Stand[], target: Point): Stride[] =>
  formation(table, stands, target).flatMap(({ stand, goal, speed }) =>
    strideToward(fieldOf(table), stand, goal, speed).map((stride) => ({ ...stride, goal })),
  );

export const canHeadFor = (table: CdtobTable, stands: readonly Stand[], target: Point): boolean =>
  formation(table, stands, target).some(({ stand, goal, speed }) => canSetOff(table, stand, goal, speed));

/** Where a company's middle ends up when it is sent to a point. */
export const middleAfter = (table: CdtobTable, stands: readonly Stand[], target: Point): Point =>
  meanOf(inFormation(table, stands, target).map(({ to }) => to));

/** A move for a player to start steering from: on toward its goal, or else a short way in any open direction. */
export function firstStep(table: CdtobTable, stands: readonly Stand[]): { to?: string } | undefined {
  if (stands.some((stand) => canGoOn(table, stand))) return {};
  const middle = meanOf(stands.flatMap(({ at }) => at ?? []));
  const step = [0, 90, 180, 270]
    .map((way) => ontoTable(fieldOf(table), shifted(middle, way, SHORT_STEP)))
    .find((point) => !inRange(point, middle, 1) && canHeadFor(table, stands, point));
  return step && { to: pointText(step) };
}

/** The move of one company or one stand: toward `to`, or else on toward the goal that it has. */
export function orderedStrides(table: CdtobTable, seat: SeatId, unit: string, to: string | undefined): Stride[] {
  const stands = standsNamed(table, unit, seat);
  const [first] = stands;
  if (first?.seat !== seat) return refuse(`That company is not ${seat}’s. Name one that is.`);
  const name = stands.length > 1 ? first.company : first.name;
  const able = stands.filter((stand) => !whyCannotMove(table, stand));
  if (able.length === 0) refuse(`${name} ${whyCannotMove(table, first)}.`);
  const strides =
    to === undefined ? able.flatMap((stand) => onward(table, stand)) : inFormation(table, able, open.find(table, to));
  if (strides.some(getsAnywhere)) return strides;
  const barrier = strides.find(({ blockedBy }) => blockedBy)?.blockedBy;
  if (barrier) refuse(`${name} cannot enter ${terrainName(barrier)}. Choose a way round, or a road across.`);
  return refuse(
    `${name} ${to === undefined ? 'has nowhere to head for' : 'is there already'}. Say where with ${optionName('to')}.`,
  );
}
