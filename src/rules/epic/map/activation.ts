import type { Report } from '../../toolkit.ts';
import {
  agreeing,
  closestPass,
  cutShort,
  does,
  findUnit,
  fly,
  gridReference,
  hundredths,
  optionName,
  perform,
  poseOf,
  refuse,
  scenarioOf,
  terrainName,
  unitById,
} from '../../toolkit.ts';
import { fire } from '../actions/fire.ts';
import { disembark, embark, finishMove, makeContact } from '../actions/moving.ts';
import { canFire, sightingLine, whyNoShot } from '../actions/volleys.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import {
  carrierOf,
  isAlive,
  isOnTable,
  orderOf,
  passengersOf,
  requireOnTable,
  reveal,
} from '../records/detachments.ts';
import { moveText, spentAfter } from '../resolvers/movement.ts';
import { cm, isAirborne, isFlyer, isFlyingThruster, ORDER_NAMES, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { bestOf, type Opening, strafes, threats, volleyBetween } from './prospects.ts';
import { type GoInput, passing, type Route, routeOf } from './route.ts';
import { seenBy, wholeTable } from './viewpoints.ts';

export interface Activation extends Route {
  shot?: Opening & { target: Detachment };
}

/** A route, with the point from which a Thruster fires: the one typed, or the best. */
export function activationOf(
  table: EpicTable,
  unit: Detachment,
  order: UnitOrder,
  input: GoInput,
  rough = false,
): Activation {
  if (input.target === undefined) {
    if (input['fire-at'] !== undefined) refuse(`${optionName('fire-at')} needs a ${optionName('target')}.`);
    return routeOf(table, unit, order, input);
  }
  if (!isFlyingThruster(unit) || order === 'first-fire')
    refuse(`${does(unit.name, 'fires')} after all moves, not on the move. Leave out ${optionName('target')}.`);
  const target = requireOnTable(findUnit(table, input.target));
  const why = whyNoShot(table.view, unit, target);
  if (why) refuse(why);
  const route = routeOf(table, unit, order, input);
  const best = input['fire-at'] === undefined ? bestOf(strafes(table, route, target, rough)) : undefined;
  const along =
    best?.along ?? hundredths(input['fire-at'] ?? closestPass(route.start, route.course.legs, target.at).along);
  const volley = best?.volley ?? volleyBetween(table, passing(route, along), order, target, false);
  if (!canFire(volley))
    refuse(
      [
        `${does(unit.name, 'has', 'have')} no shot at ${target.name} on that path. After ${cm(along)}:`,
        ...volley.sightings.map(sightingLine),
      ].join('\n'),
    );
  return { ...route, shot: { along, volley, target } };
}

interface Incident {
  along: number;
  happen(unit: Detachment): number | undefined;
}

/** Fires if the shot still stands, and gives the new heading of a target that it redirects. */
function shootNow(play: EpicPlay, firer: Detachment, target: Detachment, snap: boolean): number | undefined {
  const table = wholeTable(play);
  const order = orderOf(play.state, firer);
  if (!order || !isOnTable(firer) || !isOnTable(target)) return undefined;
  const volley = volleyBetween(table, firer, order, target, snap);
  if (!canFire(volley)) return undefined;
  if (!snap || firer.kind !== 'titan') return perform(play, fire, volley).harm.redirected;
  // Section 5A: a titan's guns fire one by one, so those that are not needed are kept for the next flyer.
  const gun = volley.sightings.filter(({ verdict }) => verdict.allowed).slice(0, 1);
  const { redirected } = perform(play, fire, { ...volley, sightings: gun }).harm;
  return shootNow(play, firer, target, snap) ?? redirected;
}

function snapShots(play: EpicPlay, route: Route): Incident[] {
  return threats(wholeTable(play), route, false).flatMap(({ enemy, shots }) => {
    const policy = play.standing(enemy).snap ?? 'first-chance';
    // A Floater that fired could no longer make the charge that it was ordered to.
    const poised = !enemy.moved && orderOf(play.state, enemy) === 'charge';
    if (poised || policy === 'hold' || (policy === 'transports-only' && !route.mover.transport)) return [];
    const shot = policy === 'best-chance' ? bestOf(shots) : shots[0];
    return shot
      ? [
          {
            along: shot.along,
            happen: (unit: Detachment) => shootNow(play, unitById(play.state, enemy.id), unit, true),
          },
        ]
      : [];
  });
}

function ownIncidents(play: EpicPlay, { shot, jumpAt, mover, limits }: Activation): Incident[] {
  const strafe = (unit: Detachment): undefined => {
    if (shot) shootNow(play, unit, unitById(play.state, shot.target.id), false);
  };
  const jump = (unit: Detachment): undefined => {
    for (const troops of passengersOf(play.state, unit).filter(({ kind }) => kind === 'jump-troops')) {
      disembark(troops, unit);
      troops.spent = spentAfter(mover, jumpAt ?? 0, limits.most);
      play.tell('everyone', {
        headline: `${does(troops.name, 'jumps')} at ${gridReference(scenarioOf(play).table, unit.at)}`,
      });
    }
  };
  return [
    ...(shot ? [{ along: shot.along, happen: strafe }] : []),
    ...(jumpAt === undefined ? [] : [{ along: jumpAt, happen: jump }]),
  ];
}

/** Meets each incident in order along the path, the defender's first at any one point. Gives the route as it turned out. */
function walk(play: EpicPlay, unit: Detachment, route: Activation, from = 0): Route {
  const field = scenarioOf(play).table;
  const incidents = [...snapShots(play, route), ...ownIncidents(play, route)].filter(({ along }) => along >= from);
  for (const { along, happen } of incidents.sort((a, b) => a.along - b.along)) {
    const { at, elevation } = passing(route, along);
    Object.assign(unit, { at: poseOf(at), elevation });
    const heading = happen(unit);
    if (isAlive(unit) && heading === undefined) continue;
    const rest = heading === undefined ? [] : [{ turn: heading - at.heading, distance: route.course.distance - along }];
    const ordered = [...cutShort(route.course.legs, along), ...rest];
    const course = { ordered, ...fly(field, route.start, ordered) };
    // Blown off course, it can no longer land or make contact. Only a Thruster is carried off the table.
    if (unit.kind !== 'thruster') delete course.leaves;
    const changed = {
      ...route,
      course,
      foe: undefined,
      elevation: route.elevation === 'ground' || !isAlive(unit) ? elevation : route.elevation,
    };
    return isAlive(unit) ? walk(play, unit, changed, along) : changed;
  }
  return route;
}

export function routeHeadline(
  table: Pick<EpicTable, 'scenario'>,
  { unit, mover, course, elevation, foe, boards }: Route,
): string {
  if (foe) return `${does(unit.name, 'charges')} ${foe.name}`;
  if (boards) return `${does(unit.name, 'boards')} ${boards.name}`;
  if (course.leaves && course.distance < 1) return `${does(unit.name, 'leaves')} by the ${course.leaves} edge`;
  const where = table.scenario && gridReference(table.scenario.table, course.end);
  const travels = course.distance > 0 && !(isFlyer(unit) && elevation === 'ground');
  const ending = course.leaves
    ? `, and ${agreeing(unit.name, 'leaves')} by the ${course.leaves} edge`
    : `, ${travels ? 'to' : 'at'} ${where}`;
  const halt = course.blockedBy ? `, halted by ${terrainName(course.blockedBy)}` : '';
  const opening = unit.carrier !== null ? 'unloads' : mover.order === 'fall-back' ? 'retreats' : undefined;
  const first = opening ? `${agreeing(unit.name, opening)} and ` : '';
  return `${unit.name} ${first}${moveText(unit.name, mover, { elevation }, course.distance)}${ending}${halt}`;
}

/** Makes a move, with the snap fire that it draws and its own shot. */
export function activate(play: EpicPlay, activation: Activation): void {
  const { state } = play;
  const unit = unitById(state, activation.unit.id);
  const planned = { ...activation, unit: { ...unit } };
  // Even a gun that stays silent tells the mover something, so a move within its reach cannot be taken back freely.
  if (threats(seenBy(wholeTable(play), unit.seat), planned, false).length > 0) play.reveal();
  const transport = carrierOf(state, unit);
  if (transport) disembark(unit, transport);
  reveal(state, unit, planned.mover.order);
  unit.reserve = false;
  // The move is told before the shots along it, and is filled in once it is known how it ended.
  const report: Report = { headline: '', reasons: [`Order: ${ORDER_NAMES[planned.mover.order]}`] };
  const eventful = planned.foe ?? planned.shot ?? planned.boards ?? planned.course.leaves ?? transport;
  const plain = !eventful && planned.mover.order !== 'fall-back' && isAirborne(planned) === isAirborne(planned.mover);
  play.tell('everyone', report, plain ? 'routine' : undefined);
  const route = walk(play, unit, planned);
  const { course, foe, boards, mover, limits } = route;
  Object.assign(unit, {
    at: course.end,
    track: course.track,
    elevation: route.elevation,
    reserve: course.leaves !== undefined,
  });
  finishMove(state, unit, spentAfter(mover, course.distance, limits.most), route.elevation);
  if (!isAlive(unit)) {
    report.headline = `${does(unit.name, 'flies', 'fly')} ${cm(course.distance)}, as far as ${gridReference(scenarioOf(play).table, course.end)}`;
    return;
  }
  const caught = foe && isOnTable(unitById(state, foe.id)) ? foe : undefined;
  report.headline = routeHeadline(play, { ...route, foe: caught });
  if (caught) report.reasons?.push(...makeContact(play, unit, caught.id));
  if (boards) embark(unit, unitById(state, boards.id));
  if (course.leaves) report.reasons?.push('It goes into reserve, and may come on from its own edge next turn.');
}
