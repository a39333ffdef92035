import type { Battlefield, Point, SeatId, Setting, Terrain } from '../../toolkit.ts';
import {
  byNearness,
  contains,
  coverAt,
  depthIn,
  gridReference,
  inRange,
  maskWithin,
  ontoTable,
  pointOf,
  range,
  scenarioOf,
  shifted,
  sightBlocker,
  underSquare,
  within,
} from '../../toolkit.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import { overTable } from '../records/sorties.ts';
import { has, standsInPlay } from '../records/stands.ts';
import { type Cover, isVehicle, type Weapon } from '../resolvers/attack.ts';
import { type Ground, whyIneligible } from '../resolvers/eligibility.ts';
import { PATROL_RADIUS, type Patrols } from '../resolvers/fighters.ts';
import { type Gun, MASKING_DISTANCE, reachOf, whyGunIsSilent } from '../resolvers/flak.ts';
import { spotterReach, spottingDistance } from '../resolvers/spotting.ts';
import { type Aircraft, type Stand, type State, sideRecord } from '../state.ts';

export const fieldOf = (game: Setting<CdtobKit>): Battlefield => scenarioOf(game).table;
export const squareOf = (game: Setting<CdtobKit>, point: Point): string => gridReference(fieldOf(game), point);

/** A copy of a unit that can be measured to. */
export type Sited<Of> = Of & Point;

export const sitedStands = (state: State): Sited<Stand>[] =>
  standsInPlay(state).flatMap((stand) => (stand.at ? [{ x: stand.at.x, y: stand.at.y, ...stand }] : []));

export const sitedAircraft = (state: State): Sited<Aircraft>[] =>
  overTable(state).flatMap((aircraft) => (aircraft.sortie?.at ? [{ ...aircraft, ...aircraft.sortie.at }] : []));

export const patrollers = (state: State): Sited<Aircraft>[] =>
  sitedAircraft(state).filter(({ sortie }) => sortie?.mission === 'patrol');

export function patrolsOver(fighters: readonly Sited<Aircraft>[], seat: SeatId, point: Point): Patrols {
  const covering = fighters.filter((fighter) => inRange(fighter, point, PATROL_RADIUS));
  const friendly = covering.filter((fighter) => fighter.seat === seat).length;
  return { friendly, enemy: covering.length - friendly };
}

function groundAt(game: Setting<CdtobKit>, point: Point): Ground {
  const isIn = (wanted: (terrain: Terrain) => boolean): boolean =>
    fieldOf(game).terrain.some((terrain) => wanted(terrain) && contains(terrain, point));
  if (isIn(({ hidesFromAir }) => hidesFromAir)) {
    if (isIn(({ kind, hidesFromAir }) => ['road', 'stream', 'water'].includes(kind) && !hidesFromAir)) return 'route';
    const edge = game.options['cover-edge'];
    return isIn((terrain) => terrain.hidesFromAir && contains(terrain, point) && !within(depthIn(terrain, point), edge))
      ? 'hidden'
      : 'edge';
  }
  if (isIn(({ cover }) => cover === 'fortified')) return 'works';
  return isIn(({ blocksSight, cover }) => blocksSight && cover !== 'none') ? 'open-topped' : 'open';
}

const COVER: Record<ReturnType<typeof coverAt>, Cover> = {
  none: 'open',
  soft: 'medium',
  hard: 'hard',
  fortified: 'fortified',
};

/** Sets a stand down, with the cover that the terrain there gives it. */
export function putStand(game: Setting<CdtobKit>, stand: Stand, point: Point): void {
  stand.at = pointOf(point);
  stand.ground = groundAt(game, stand.at);
  stand.cover = COVER[coverAt(fieldOf(game), stand.at)];
}

const canSee = (table: CdtobTable, from: Point, to: Point): boolean =>
  inRange(from, to, table.view.visibility ?? Infinity) && !sightBlocker(fieldOf(table), from, to);

const controllersOf = ({ view }: CdtobTable, seat: SeatId): Sited<Stand>[] =>
  sitedStands({
    ...view,
    units: view.units.filter((unit) => unit.kind === 'stand' && unit.controller && unit.seat === seat),
  });

function spottedByController(table: CdtobTable, seat: SeatId, stand: Sited<Stand>): boolean {
  const distance = spottingDistance(isVehicle(stand.type), has(stand, 'moving') ? 'still' : 'concealed', table.options);
  return controllersOf(table, seat).some((controller) => {
    const hampered =
      has(controller, 'suppressed') || controller.pinnedUntil >= table.turn || isVehicle(controller.type);
    return inRange(controller, stand, hampered ? distance / 2 : distance) && canSee(table, controller, stand);
  });
}

export const whyHiddenFrom = (table: CdtobTable, seat: SeatId, stand: Sited<Stand>): string | undefined =>
  whyIneligible(stand.ground, stand.ground === 'edge' && spottedByController(table, seat, stand));

/** The stands of either side that this seat's aircraft can hurt. */
export const exposedTo = (table: CdtobTable, seat: SeatId): Sited<Stand>[] =>
  sitedStands(table.view).filter((stand) => !whyHiddenFrom(table, seat, stand));

/** Points from which a weapon's square just takes in a stand, for attacking round the edge of a patrol. */
export function cornersAbout(table: CdtobTable, stand: Point, { square }: Weapon): Point[] {
  const diagonal = (square / 2 - 0.02) * Math.SQRT2;
  return [45, 135, 225, 315].map((heading) => ontoTable(fieldOf(table), shifted(stand, heading, diagonal)));
}

/** Those in a weapon's square, closest first, in groups that tie. */
export const inSquare = (stands: readonly Sited<Stand>[], point: Point, { square }: Weapon): Sited<Stand>[][] =>
  byNearness(point, underSquare(stands, point, square));

export function guideTo(table: CdtobTable, seat: SeatId, point: Point): 'smoke' | 'a controller' | undefined {
  if (controllersOf(table, seat).some((controller) => canSee(table, controller, point))) return 'a controller';
  const { smoke, smokeAt } = sideRecord(table.view, seat);
  return smoke === 'marked' && smokeAt && inRange(smokeAt, point, table.options['smoke-reach']) ? 'smoke' : undefined;
}

/** `screens` is the terrain near enough to mask it, found once, when first wanted, because advice weighs many points. */
export type Flak = Sited<Stand> & { gun: Gun; screens?: Terrain[] };

export const asFlak = (stand: Sited<Stand>, gun: Gun): Flak => ({ ...stand, gun });

/** The enemy guns that still have their shot. */
export const gunsAgainst = (table: CdtobTable, seat: SeatId): Flak[] =>
  sitedStands(table.view).flatMap((stand) =>
    stand.gun && stand.seat !== seat && !has(stand, 'fired') ? asFlak(stand, stand.gun) : [],
  );

function isMasked(field: Battlefield, stand: Flak, point: Point): boolean {
  stand.screens ??= field.terrain.filter((each) => each.blocksSight && contains(each, stand, MASKING_DISTANCE));
  const terrain = stand.screens;
  return terrain.length > 0 && maskWithin({ ...field, terrain }, stand, point, MASKING_DISTANCE) !== undefined;
}

export function whySilentAt(table: CdtobTable, stand: Flak, point: Point): string | undefined {
  const masked = inRange(stand, point, reachOf(stand.gun)) && isMasked(fieldOf(table), stand, point);
  return whyGunIsSilent(stand.gun, { range: range(stand, point), moving: has(stand, 'moving'), masked });
}

/** Those that can fire at a point, nearest first. */
export const bearingOn = (table: CdtobTable, guns: readonly Flak[], point: Point): Flak[] =>
  guns
    .filter((gun) => inRange(gun, point, reachOf(gun.gun)) && !whySilentAt(table, gun, point))
    .sort((one, other) => range(one, point) - range(other, point));

/** Fire is called before anything moves, so every target is still. */
export const reachToSpot = ({ options }: CdtobTable, { type, ground }: Stand): number =>
  spotterReach(isVehicle(type), ground === 'edge' || ground === 'hidden' ? 'concealed' : 'still', options);

export const spotterSees = (table: CdtobTable, from: Point, stand: Sited<Stand>): boolean =>
  inRange(from, stand, reachToSpot(table, stand)) && canSee(table, from, stand);
